"""The rule sets under test, and ways to reach positions in them."""

import functools
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import declared_games
import model
import model_games
import numpy as np
import pytest
from model import KING, KNAVE, KNIGHT
from model_bridge import to_cards as to_cards

import trickcore as tc
from trickcore._engine.simulate.dispatch import available

ROOT = Path(__file__).parent.parent
LANGUAGES = ("en", "it", "es", "fr", "de")

_BRISCOLAS = [{}, {"players": 3}, {"players": 4}, {"players": 6}]
_BRISCOLAS += [{"players": 4, "partners_look": True}, {"players": 6, "partners_look": True}]
_TAROCCHIS = [{}, {"all_pass": "dealer"}, {"counting": "threes"}, {"target": 66}]
_TAROCCHIS += [{"high_trumps_from": 2}, {"high_trumps_from": 21, "angel_high": True}]


def _named(game, options):
    return "-".join([game, *(f"{name}={value}" for name, value in options.items())])


_BRISCOLONE = model_games.briscola()
_BRISCOLONE.hand_size, _BRISCOLONE.trump = 5, None
# By name: rules that release 1.0 could express, and the model's own account of them.
RULE_SETS = {
    **{_named("briscola", o): (tc.Briscola(**o), model_games.briscola(**o)) for o in _BRISCOLAS},
    **{_named("tarocchi", o): (tc.Tarocchi(**o), model_games.tarocchi(**o)) for o in _TAROCCHIS},
    "whist": (
        declared_games.WHIST,
        model_games.simple(
            4, 2, 13, model_games.ACES_HIGH, {}, follow="suit", trump="dealers_last", per_trick=1
        ),
    ),
    "sueca": (
        declared_games.SUECA,
        model_games.simple(
            4,
            2,
            10,
            [1, 7, KING, KNAVE, KNIGHT, 6, 5, 4, 3, 2],
            {1: 11, 7: 10, KING: 4, KNAVE: 3, KNIGHT: 2},
            follow="suit",
            trump="dealers_last",
        ),
    ),
    "briscolone": (declared_games.BRISCOLONE, _BRISCOLONE),
    "tressette": (
        declared_games.TRESSETTE,
        model_games.simple(
            4,
            2,
            10,
            [3, 2, 1, KING, KNIGHT, KNAVE, 7, 6, 5, 4],
            {1: 3, 3: 1, 2: 1, KING: 1, KNIGHT: 1, KNAVE: 1},
            follow="suit",
            last_trick=3,
        ),
    ),
}
every_rule_set = pytest.mark.parametrize("rules", [rules for rules, _ in RULE_SETS.values()], ids=RULE_SETS)
_MAIN = ["briscola", "briscola-players=4-partners_look=True", "tarocchi", "whist"]
main_rule_sets = pytest.mark.parametrize("rules", [RULE_SETS[name][0] for name in _MAIN], ids=_MAIN)

_CHIAMATAS = [{}, {"auction": "points"}]
_HEARTS = [{}, {"passing": "none"}, {"jack_of_diamonds": True, "clean_first_trick": False, "moon": "self"}]
_OH_HELLS = [{}, {"players": 3, "tricks": 17}, {"players": 7, "tricks": 1}]
_OH_HELLS += [{"tricks": 13, "hook": False, "scoring": "exact"}]
_TRESSETTES = [{}, {"players": 2}, {"accusi": False}]
_FRENCH_TAROTS = [{}, {"players": 3}, {"players": 5}]
# Likewise, the later presets.
LATER_RULE_SETS = {
    **{_named("chiamata", o): (tc.Chiamata(**o), model_games.chiamata(**o)) for o in _CHIAMATAS},
    **{_named("hearts", o): (tc.Hearts(**o), model_games.hearts(**o)) for o in _HEARTS},
    **{_named("oh_hell", o): (tc.OhHell(**o), model_games.oh_hell(**o)) for o in _OH_HELLS},
    **{_named("tressette_scored", o): (tc.Tressette(**o), model_games.tressette(**o)) for o in _TRESSETTES},
    **{
        _named("french_tarot", o): (tc.FrenchTarot(**o), model_games.french_tarot(**o))
        for o in _FRENCH_TAROTS
    },
    **{f"brisca-{n}": (tc.Brisca(players=n), model_games.brisca(n)) for n in (2, 3, 4, 6)},
    "spades": (tc.Spades(), model_games.spades()),
    "briscola-open": (tc.Briscola(open_hands=True), model_games.briscola(open_hands=True)),
    "euchre": (tc.Euchre(), model_games.euchre()),
    "belote": (tc.Belote(), model_games.belote()),
    "skat": (tc.Skat(), model_games.skat()),
    "schnapsen": (tc.Schnapsen(), model_games.schnapsen()),
    "bridge": (tc.Bridge(vulnerable="ew"), model_games.bridge([1, 3])),
}


# A skip, with its reason, for each vector tier that this machine or this build lacks.
every_vector_tier = pytest.mark.parametrize(
    "tier",
    [
        pytest.param(
            tier, marks=pytest.mark.skipif(tier not in available(), reason=f"no {tier} kernels here")
        )
        for tier in ("simd128", "avx2", "avx512")
    ],
)


def scrambled_choice(observations, masks):
    """A legal action that depends on the whole of its own row, and on no other."""
    picks = observations @ (1 + np.arange(observations.shape[1])) % masks.sum(1)
    return (masks.cumsum(1) > picks[:, None]).argmax(1)


POLICY = tc.ai.Policy(scrambled_choice)


def counted(calls):
    """A Policy like that, which adds the number of rows of each call to the list."""

    def choose(observations, masks):
        calls.append(len(masks))
        return scrambled_choice(observations, masks)

    return tc.ai.Policy(choose)


@functools.cache
def schema_validator():
    return pytest.importorskip("jsonschema_rs").Draft202012Validator(tc.record_schema())


def games_in(batch):
    return [batch.game(row) for row in range(len(batch))]


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


def finished(game, pick=0):
    """Plays the legal move at that place until the end."""
    while not game.is_over:
        game.play(game.legal_moves()[pick])
    return game


def finished_at_random(game, seed):
    rng = random.Random(seed)
    while moves := game.legal_moves():
        game.play(rng.choice(moves))
    return game


def finished_by_heuristic(match):
    player = tc.ai.Heuristic()
    while not match.is_over:
        game = match.next_game() if match.game.is_over else match.game
        game.play(player(game.view(game.turn)))
    return match


def replays_of(name):
    """Each game of that name that another engine played, finished here, with the scores that it gave."""
    path = ROOT.parent / "shared" / "data" / "more-games.jsonl"
    if not path.exists():
        pytest.skip("the other engines' games are not beside this checkout")
    records = [record for record in map(json.loads, path.read_text().splitlines()) if record["game"] == name]
    assert len(records) >= 40
    for record in records:
        rules = getattr(tc, name)(**record["options"])
        game = tc.Game.from_deal(rules, record["hands"], record["stock"], record["dealer"])
        yield after(game, *record["moves"]), tuple(record["scores"])


def given_cards(rules, hands, stock="", **options):
    """A game in which the hands have at least these cards, and the stock ends with those."""
    *hands, stock = (list(map(rules.deck.parse, cards.split())) for cards in (*hands, stock))
    rest = [card for card in rules.deck if not any(card in cards for cards in (*hands, stock))]
    hands += [[] for _ in range(rules.players - len(hands))]
    for hand in hands:
        hand += [rest.pop() for _ in range(rules.hand_size - len(hand))]
    return tc.Game.from_deal(rules, hands, rest + stock, **options)


def refusal_of(game, move):
    with pytest.raises(tc.IllegalMove) as caught:
        game.play(move)
    return caught.value.reason


def trick_seats(game, leader):
    seats = [(leader + step) % game.rules.players for step in range(game.rules.players)]
    return [seat for seat in seats if seat not in game.sitting_out]


def some_carry(rules, seed):
    if not (carry := rules.carry):
        return None
    amounts = random.Random(seed).choices(range(carry.least, carry.most + 1), k=rules.players)
    side = tc.Game(rules, 0).side
    owners = {"seat": lambda seat: seat, "side": side, "table": lambda seat: 0}
    return [amounts[owners[carry.shared_by](seat)] for seat in range(rules.players)]


def positions(rules, seed):
    """A copy of a random game at every move, from the deal to the end."""
    game = tc.Game(rules, seed=seed, dealer=seed % rules.players, carry=some_carry(rules, seed))
    rng = random.Random(seed)
    yield game.copy()
    while not game.is_over:
        game.play(rng.choice(game.legal_moves()))
        yield game.copy()


def position(rules, seed, moves_left):
    """A random game with that many cards still to be played."""
    game, rng = tc.Game(rules, seed=seed), random.Random(seed)
    if game.phase is tc.Phase.BIDDING:
        for bid in ["pass"] * (seed % 3) + ["play"]:
            game.play(bid)
    for _ in range(sum(game.hand_sizes) + game.stock_size - moves_left):
        game.play(rng.choice(game.legal_moves()))
    return game


def brute_force(game, seat, goal="points"):
    """A seat's points or payoff when its side plays for that, and the other side against it."""
    if game.is_over:
        return game.points[seat] if goal == "points" else game.result.payoffs[seat]
    values = [brute_force(after(game.copy(), move), seat, goal) for move in game.legal_moves()]
    return max(values) if game.side(game.turn) == game.side(seat) else min(values)


PRESETS = [tc.Briscola(), tc.Briscola(players=4), tc.Tarocchi(), tc.Brisca(), tc.Chiamata(), tc.Tressette()]
PRESETS += [tc.FrenchTarot(), tc.Hearts(), tc.OhHell(), tc.Spades(), tc.Euchre(), tc.Belote(), tc.Skat()]
PRESETS += [tc.Schnapsen(), tc.Bridge()]
every_preset = pytest.mark.parametrize("rules", PRESETS, ids=lambda rules: rules.name)


def heuristic_positions(rules, seed):
    """A copy of a game between Heuristic players before each of its moves."""
    game = tc.Game(rules, seed)
    while not game.is_over:
        yield game.copy()
        game.play(tc.ai.Heuristic()(game.view(game.turn)))


def run_python(*arguments, env=None, check=True, **options):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=600,
        **options,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def run_command(*arguments, **options):
    return run_python("-m", "trickcore", *arguments, **options)


def make_deal(spec, rng, lopsided):
    """Hands and a stock for the model. A lopsided deal gives one seat the strong cards, or whole suits."""
    deck = rng.sample(spec.deck, len(spec.deck))
    if lopsided:
        by_strength = {card: spec.points[card] + 2 * (card in spec.trumps) for card in deck}
        noise = rng.choice([0, 1, 4])
        key = rng.choice([by_strength.get, lambda card: card[0], lambda card: card[0] == model.TRUMPS])
        deck.sort(key=lambda card: key(card) + noise * rng.random(), reverse=rng.random() < 0.7)
        if model.FOOL in deck:
            deck.remove(model.FOOL)
            deck.insert(rng.randrange(len(deck)), model.FOOL)
    hands = [deck[seat * spec.hand_size :][: spec.hand_size] for seat in range(spec.players)]
    rng.shuffle(hands)
    return hands, deck[spec.players * spec.hand_size :]
