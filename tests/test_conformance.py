import collections
import contextlib
import importlib.util
import random
import re

import conformance
import pytest
from helpers import LATER_RULE_SETS, RULE_SETS
from hypothesis import given, settings
from hypothesis import strategies as st
from model_bridge import to_rules
from strategies import mixture, mixtures, rule_sets

import trickcore as tc

HAS_VALIDATOR = bool(importlib.util.find_spec("jsonschema_rs"))
NAMED = RULE_SETS | LATER_RULE_SETS
FIELDS = "stages|stock|hand_size|trump|leader|opening_card|bans|fool|counting|partners_look|score|lowest_wins"
FIELDS += "|trick|melds|swaps|carry|ends_when|open_hands|follow_after_stock|may_close|dummy|vulnerable_seats"


@pytest.mark.parametrize("name", NAMED)
def test_agrees_with_the_model_move_for_move(name):
    for seed in range(12):
        assert conformance.play_beside_model(*NAMED[name], seed).phase == "over"


@pytest.mark.parametrize("name", NAMED)
@pytest.mark.parametrize("check", conformance.CHECKS)
def test_conforms(name, check):
    # Each variant of a game has a deal of its own.
    check(NAMED[name][0], list(NAMED).index(name))


def assert_conforms(rules, spec, seed):
    """Returns the finished models."""
    for check in conformance.CHECKS:
        if check is not conformance.fits_the_schema or HAS_VALIDATOR:  # whose skip would end the whole test
            check(rules, seed)
    return [conformance.play_beside_model(rules, spec, seed + number) for number in range(4)]


@settings(max_examples=25)
@given(rule_sets(), st.integers(0, 1000))
def test_generated_rules_conform(generated, seed):
    assert_conforms(*generated, seed)


def parts_of(deal):
    """What a finished model met. A stage counts only if the cards were played after it."""
    spec = deal.spec
    if not deal.tricks:
        return deal.notes
    parts = {type(stage).__name__ for stage in spec.stages} - (
        {"PassCards"} if "no pass" in deal.notes else set()
    )
    fields = ("left_out", "shown_draws", "seating", "opening_card", "bans", "threes", "score", "lowest_wins")
    fields += ("carry", "trump_order", "trump_points")
    return {*parts, *deal.notes, f"fool {spec.fool}", *(field for field in fields if getattr(spec, field))}


@pytest.mark.parametrize("examples", [50, pytest.param(150, marks=[pytest.mark.slow, pytest.mark.mixes])])
def test_any_mix_of_parts_is_refused_by_field_or_conforms(examples):
    met = collections.Counter()

    @settings(max_examples=examples)
    @given(mixtures(), st.integers(0, 1000))
    def check(mix, seed):
        try:
            rules = to_rules(*mix)
        except tc.InvalidRules as error:
            assert re.match(FIELDS, str(error))
            met["refused"] += 1
        else:
            met.update(set().union(*map(parts_of, assert_conforms(rules, mix[0], seed + examples))))

    check()
    assert met.keys() >= {
        *("Auction", "TrickBids", "NameTrump", "CallCard", "Exchange", "Announce", "PassCards"),
        *("left_out", "opening_card", "bans", "score", "lowest_wins", "refused", "alone", "partnered"),
    }


@pytest.mark.slow
@pytest.mark.mixes
def test_generated_rules_meet_each_rare_part_and_conform():
    """A mix takes the whole suite only if its deals meet a part that is still wanted."""
    wanted = collections.Counter(
        3
        * [
            *(
                "shown_draws",
                "seating",
                "stock counted",
                "pair",
                "fool kept",
                "fool french",
                "misdeal",
                "swap",
            ),
            *("last resort", "called from a tier", "excuse wins"),
            *("carry", "capped bid", "meld of trumps", "ended early", "open hand", "hand opened"),
            *("spared", "top trump kept", "trump_order", "trump_points"),
            *("Declare", "trick selected", "trump offered"),
            *("keeps_sides", "first_bid_wins", "later round", "stuck", "bid held", "sits out"),
            *("DealMore", "turn-up dealt", "turn_up taken", "idle discards", "late meld", "bound"),
            *("closed", "late duty", "had to win", "meld at a lead", "ended by a meld"),
            *("bid after a pass", "double", "redouble", "first of the strain", "dummy"),
            *(f"{stage} skipped" for stage in ("Auction", "CallCard", "Exchange")),
        ]
    )
    for seed in range(20_000):
        spec, *rest = mixture(random.Random(seed), 20)
        with contextlib.suppress(tc.InvalidRules):
            rules = to_rules(spec, *rest)
            if met := wanted.keys() & parts_of(conformance.play_beside_model(rules, spec, seed)):
                assert_conforms(rules, spec, seed)
                wanted -= collections.Counter(met)
        if not wanted:
            break
    assert not wanted
