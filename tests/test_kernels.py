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
PLAIN_PRESETS = ["euchre", "belote", "skat", "schnapsen", "bridge"]
# As a repr shows them.
ONLY_ON_THE_PLAIN_PATH = [
    r"when=|trump_is|turned_up|auction_round|\.held\(|\.matadors",
    r"trump_order=|trump_points=|must_trump_partner=|JASS|PROPOSED|'any trick'|binds=",
    r"Declare\(|DealMore\(|takes=|counts=|keeps_sides=|first_bid_wins=|rounds=|hold=|'stuck'",
    r"WIN|follow_after_stock=|may_close=|dummy=|vulnerable|pass_is_final=|AFTER_SOLOIST",
    r"on='lead'|trump_value=|needs_trick=",
]


def assert_same_games(tier, source, seed, first=None, games=100, traced=3):
    """Returns the moves that it compared, or None if the kernels decline."""
    plain, vector = (Runner(source, seed, first, None, name) for name in ("plain", tier))
    assert plain.kernel_name == "plain"
    if vector.kernel_name == "plain":
        return None
    assert vector.kernel_name == tier
    traces = [plain.trace(number) for number in range(seed, seed + 29 * traced, 29)]
    assert [vector.trace(number) for number in range(seed, seed + 29 * traced, 29)] == traces
    assert vector.run(64, games) == plain.run(64, games)
    return [move for _, moves, _, _ in traces for move in moves]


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
@pytest.mark.parametrize("name", [name for name in NAMED if name not in PLAIN_PRESETS])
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
    declared = repr(rules.replace())
    names_trumps = re.search(r"'(\w+ of )?trumps'", declared) and rules._definition.trump_may_vary
    if names_trumps or re.search("|".join(ONLY_ON_THE_PLAIN_PATH), declared):
        return False
    offers = [offer for stage in rules.stages for offer in getattr(stage, "offers", ())]
    if any(offer.trump or offer.trick or offer.alone for offer in offers):
        return False
    tricks = rules._definition.setting.tricks
    parts = [
        *(rules.trick.points([card]) for card in rules.deck),
        rules.points_per_trick * tricks,
        rules.last_trick,
    ]
    price = rules.trick.points(rules._definition.pips[:1]) if rules.fool is tc.Fool.FRENCH else 0
    return sum(map(abs, parts)) + 2 * price < 255 and (rules.score is None or rules.fool is not tc.Fool.PIP)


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


def parts_of(rules, moves):
    words = {str(move) for move in moves}
    fields = ("opening_card", "bans", "lowest_wins", "carry")
    return {
        *(type(stage).__name__ for stage in rules.stages),
        *(field for field in fields if getattr(rules, field)),
        *(rules.fool, rules.trick.follow, rules.stock, rules.counting),
        "score" if rules.score is not None else "no score",
        "hidden hands" if rules.open_hands is False else "open hands",
        "capped bids" if "side_may_not_exceed" in repr(rules.stages) else "free bids",
        "swap" if "swap" in words else "no swap",
        "meld" if words & {meld.word for meld in rules.melds} else "no meld",
    }


@every_vector_tier
def test_generated_stages_rules_of_play_and_formulas(tier):
    met = collections.Counter()
    for seed in range(1200):
        with contextlib.suppress(tc.InvalidRules):
            rules = to_rules(*mixture(random.Random(seed), [78, 40, 20, 12][seed % 4], seed % 10 == 0))
            if moves := check_generated(tier, rules, seed):
                met.update(parts_of(rules, moves))
    stages = ("Auction", "TrickBids", "NameTrump", "CallCard", "Exchange", "Announce", "PassCards")
    others = ("opening_card", "bans", "lowest_wins", "threes", "score", "swap", "meld")
    others += ("carry", "open hands", "capped bids")
    duties = {*tc.Follow} - {tc.Follow.JASS, tc.Follow.WIN}
    assert [part for part in (*stages, *others, *tc.Fool, *duties, *tc.Stock) if met[part] < 3] == []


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
