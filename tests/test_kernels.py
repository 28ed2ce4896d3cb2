"""Holds each vector tier equal to the plain path, which runs on the engine's own rules."""

import collections
import contextlib
import random
import re

import pytest
from helpers import LATER_RULE_SETS, RULE_SETS, every_vector_tier, positions, run_python
from hypothesis import given, settings
from hypothesis import strategies as st
from model_bridge import to_rules
from strategies import mixture, rule_sets, solos
from test_french_tarot import taker_with_four_kings_and_15_trumps

import trickcore as tc
from trickcore.simulation._runner import Runner

NAMED = {name: rules for name, (rules, _) in (RULE_SETS | LATER_RULE_SETS).items()}


def assert_same_games(tier, source, seed, first=None, games=100, traced=3):
    """At random and with Quick. Returns the moves that it compared, or None if the kernels decline."""
    compared = []
    for player in (None, tc.ai.Quick(seed)):
        plain, vector = (Runner(source, seed, first, player, name) for name in ("plain", tier))
        assert plain.kernel_name == "plain"
        if vector.kernel_name == "plain":
            return None
        assert vector.kernel_name == tier
        traces = [plain.trace(number) for number in range(seed, seed + 29 * traced, 29)]
        assert [vector.trace(number) for number in range(seed, seed + 29 * traced, 29)] == traces
        assert vector.results(0, 9) == plain.results(0, 9)
        assert vector.run(64, games) == plain.run(64, games)
        compared += [move for _, moves, _, _ in traces for move in moves]
    return compared


def sources_at(game, rng):
    """Each kind of source, some with a first move."""
    first = rng.choice(game.legal_moves())
    yield game, rng.choice([None, first])
    yield game.view(game.turn), rng.choice([None, first])
    yield game.view(rng.choice([None, *range(game.rules.players)])), None


def is_counted_exactly(source):
    """The sampler gives up counting only where six or more hands are unlike."""
    return not isinstance(source, tc.View) or source.rules.players < 5


@every_vector_tier
@pytest.mark.parametrize("name", NAMED)
def test_every_preset_from_every_kind_of_position(tier, name):
    rules, seed = NAMED[name], list(NAMED).index(name)
    assert assert_same_games(tier, rules, seed, games=1500, traced=40)
    rng = random.Random(seed)
    for game in list(positions(rules, seed))[:-1]:
        for source, first in sources_at(game, rng):
            moves = assert_same_games(tier, source, seed, first, games=70, traced=1)
            assert moves or not is_counted_exactly(source)
            assert first is None or not moves or moves[0] == first


@every_vector_tier
def test_a_meld_that_needs_a_discard(tier):
    game = taker_with_four_kings_and_15_trumps()
    for _ in range(3):  # so the discard is made before the kernel starts, and then within it
        for source in (game, game.view(0)):
            assert tc.Call("triple poignée") in assert_same_games(tier, source, 1, traced=200)
        game.undo()


def fits_the_kernels(rules):
    """As the manual's page on performance says."""
    tricks = rules._definition.setting.tricks
    bonuses = [rules.points_per_trick * tricks, rules.last_trick]
    reach = [
        max(
            sum(max(sign * part, 0) for part in (*table, *bonuses))
            for table in rules._definition.point_tables
        )
        for sign in (1, -1)
    ]
    price = rules.trick.points(rules._definition.pips[:1]) if rules.fool is tc.Fool.FRENCH else 0
    reads_pips = re.search(r"(me|soloist)\.points\b|\.took\(|\.held\(|\.matadors", repr(rules.replace()))
    return sum(reach) + 2 * price < 255 and not (reads_pips and rules.fool is tc.Fool.PIP)


def check_generated(tier, rules, seed):
    """Returns the moves that it compared."""
    rng, moves = random.Random(seed), assert_same_games(tier, rules, seed, games=200)
    assert (moves is not None) == fits_the_kernels(rules)
    if moves is None:
        return []
    for game in list(positions(rules, seed))[:-1]:
        if rng.random() < (0.15 if game.stage is None else 0.5):
            for source, first in sources_at(game, rng):
                moves += assert_same_games(tier, source, seed, first, games=40, traced=1) or []
    return moves


@every_vector_tier
def test_generated_rules(tier):
    vectorised = collections.Counter()

    @settings(max_examples=100)
    @given(rule_sets() | solos(), st.integers(0, 1000))
    def check(generated, seed):
        vectorised[generated[1].has_sides_by_auction] += bool(check_generated(tier, generated[0], seed))

    check()
    assert min(vectorised[True], vectorised[False]) >= 10


# As a repr shows them.
PARTS = """
    Auction TrickBids NameTrump CallCard Exchange Announce PassCards Declare DealMore opening_card= bans=
    lowest_wins= threes score= carry= open_hands= side_may_not_exceed KEPT PIP FRENCH SUIT_OR_TRUMP OVERTRUMP
    JASS WIN LEFT_OUT SHOWN when= ends_when= trump_is turned_up auction_round .held( .matadors doubles
    trump_order= trump_points= must_trump_partner= PROPOSED binds= takes= counts= keeps_sides= alone= hold=
    first_bid_wins= rounds= 'stuck' follow_after_stock= dummy= vulnerable pass_is_final= first_of_strain=
    AFTER_SOLOIST on='lead' trump_value= needs_trick= _at_closing
""".split()  # noqa: SIM905


def parts_of(rules, moves):
    declared, words = repr(rules), {str(move) for move in moves}
    said = {"swap", "close"} & words | ({"meld"} if words & {meld.word for meld in rules.melds} else set())
    return said | {rules.fool, rules.trick.follow, rules.stock} | {part for part in PARTS if part in declared}


@every_vector_tier
def test_generated_stages_rules_of_play_and_formulas(tier):
    met = collections.Counter()
    for seed in range(1200):
        with contextlib.suppress(tc.InvalidRules):
            rules = to_rules(*mixture(random.Random(seed), [78, 40, 20, 12][seed % 4]))
            if moves := check_generated(tier, rules, seed):
                met.update(parts_of(rules, moves))
    wanted = (*PARTS, "swap", "close", "meld", *tc.Fool, *tc.Follow, *tc.Stock)
    assert [part for part in wanted if met[part] < 3] == []


@every_vector_tier
@pytest.mark.parametrize("rules", [tc.Briscola(), tc.Briscola(players=4), tc.Tressette()], ids=repr)
def test_views_with_assumptions(tier, rules):
    for game in list(positions(rules, 5))[:-6:3]:
        view, held = game.view(0), game.hand(1)
        view = view.assuming(holds={1: [held[0]]}, lacks={1: list(view.unseen - held)[::2]})
        assert assert_same_games(tier, view, 1)


_ARRAYS = """
import hashlib, random, trickcore as tc
digest = hashlib.sha256()
for rules in tc.Briscola(), tc.Briscola(players=3), tc.Tarocchi(), tc.Hearts(), tc.FrenchTarot():
    game, rng = tc.Game(rules, 1), random.Random(1)
    while moves := game.legal_moves():
        digest.update(bytes(game.view(game.turn).observation()))
        if rules == tc.Briscola() and len(game.history) % 9 == 0:
            digest.update(repr(tc.ai.advise(game.view(game.turn), effort=0.01)).encode())
        game.play(rng.choice(moves))
    batch = tc.Batch(rules, 5, seed=1)
    for _ in range(90):
        digest.update(bytes(batch.observations) + bytes(batch.masks))
        batch.step(batch.masks.argmax(1))
stats = tc.simulate(tc.Tarocchi(), 500, seed=1)
print(digest.hexdigest(), stats.wins, stats.mean_payoffs, stats.kernel)
"""


@every_vector_tier
def test_each_tier_can_be_forced_and_gives_the_same_observations_and_advice(tier):
    plain, vector = (
        run_python("-c", _ARRAYS, env={"TRICKCORE_KERNEL": name}).stdout.split() for name in ("plain", tier)
    )
    assert (plain.pop(), vector.pop()) == ("plain", tier)
    assert plain == vector
