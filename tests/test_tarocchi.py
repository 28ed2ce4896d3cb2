import random

import model
import model_games
import pytest
from conformance import assert_same_position, play_beside_model
from helpers import position
from model import FOOL, TAROT, TRUMPS, Model, is_pip
from model_bridge import to_cards, to_move

import trickcore as tc
from trickcore import events

RULES = tc.Tarocchi()


def fool_early(plain, rng):
    legal = plain.legal()
    return FOOL if FOOL in legal and rng.random() < 0.3 else rng.choice(legal)


def test_the_deck_holds_130_points_and_78_in_threes():
    assert RULES.trick.points(RULES.deck.cards) == 130
    assert sum(position(tc.Tarocchi(counting="threes"), 0, 0).points[:2]) == 78


@pytest.mark.parametrize("counting", ["cards", "threes"])
def test_the_fool_is_led_owed_and_paid_as_in_the_model(counting):
    rules, spec = tc.Tarocchi(counting=counting), model_games.tarocchi(counting=counting)
    notes = set().union(*(play_beside_model(rules, spec, seed, fool_early).notes for seed in range(100)))
    assert notes >= {"fool led", "fool played", "paid at once", "paid later"}


def slam(counting, soloist, discards):
    """Seat 0 has every trump and king, and takes every trick. Seat 1 has the Fool."""
    strong = [card for card in TAROT if card != FOOL and (card[0] == TRUMPS or card[1] == model.KING)]
    rest = [card for card in TAROT if card not in [*strong, *discards, FOOL]]
    hands = [strong, [FOOL, *rest[::2][:24]], [*rest[1::2], rest[-1]]]
    plain = Model(model_games.tarocchi(counting=counting), hands, discards, 1)
    game = tc.Game.from_deal(tc.Tarocchi(counting=counting), map(to_cards, hands), to_cards(discards), 1)
    bids = ["pass"] * ((soloist - 1) % 3) + ["play"]
    script, rng = [*bids, *discards], random.Random(1)
    while plain.phase != "over":
        move = script.pop(0) if script else rng.choice(plain.legal())
        plain.play(move)
        game.play(to_move(move))
        assert_same_position(game, plain)
    assert {trick.winner for trick in game.tricks} == {0}
    assert game.result == plain.result()
    return game, plain.notes


def test_a_soloist_with_no_trick_pays_from_the_discards_at_the_very_end():
    game, notes = slam("cards", 1, [(2, 13), (1, 5), (1, 4)])
    assert "paid from discards" in notes
    assert game.points == (120, 10, 120)
    assert game.view(2).events[-2] == events.PipPaid(1, 0, tc.Card("4 of cups"))
    assert game.view(2).discards == tc.CardSet(["queen of swords", "5 of cups"])
    game.undo()
    assert not any(isinstance(event, events.PipPaid) for event in game.view(2).events)
    assert tc.solve(game).points == (10 if game.turn == 1 else 120)


@pytest.mark.parametrize(("counting", "points"), [("cards", (113, 17, 113)), ("threes", (64, 14, 64))])
def test_the_debt_lapses_with_no_pip_among_the_discards(counting, points):
    discards = [(0, 13), (1, 13), (2, 13)]
    assert not any(map(is_pip, discards))
    game, notes = slam(counting, 1, discards)
    assert "lapsed" in notes
    assert game.points == points
    for _ in range(6):
        game.undo()
        assert tc.solve(game).points == points[game.turn]


def test_allies_with_no_trick_keep_the_fool_and_pay_nothing():
    game, notes = slam("cards", 0, [(0, 1), (0, 2), (0, 3)])
    assert "lapsed" in notes
    assert game.result == ((125, 5, 5), (2, -1, -1), (0,))


@pytest.mark.parametrize(("total", "payoff"), [(60, -2), (61, 2)])
def test_the_soloist_needs_sixty_one(total, payoff):
    games = (position(RULES, seed, 0) for seed in range(10_000))
    game = next(game for game in games if game.points[game.soloist] == total)
    assert game.result.payoffs[game.soloist] == payoff


def test_three_passes():
    thrown_in, forced = tc.Game(RULES, 1, dealer=2), tc.Game(tc.Tarocchi(all_pass="dealer"), 1, dealer=2)
    for seat in (2, 0, 1):
        assert forced.side(seat) is None
        thrown_in.play("pass", seat)
        forced.play(tc.Bid.PASS, seat)
    assert thrown_in.result == ((0, 0, 0), (0, 0, 0), ())
    assert (forced.soloist, forced.leader, [forced.side(seat) for seat in range(3)]) == (2, 1, [1, 1, 0])


@pytest.mark.parametrize(
    "options",
    [
        {"target": 0},
        {"target": 131},
        {"target": 79, "counting": "threes"},
        {"counting": "fours"},
        {"all_pass": "again"},
        {"all_pass": "stuck"},
        {"high_trumps_from": 1},
        {"high_trumps_from": 22},
    ],
)
def test_impossible_options(options):
    with pytest.raises(tc.InvalidRules, match=next(iter(options))):
        tc.Tarocchi(**options)


def test_options_read_back_and_compare_by_value():
    rules = tc.Tarocchi(counting="threes", high_trumps_from=15, angel_high=True)
    assert (rules.target, rules.high_trumps_from, rules.angel_high, rules.all_pass) == (
        40,
        15,
        True,
        "redeal",
    )
    assert eval(repr(rules), vars(tc)) == rules != RULES
    assert len({RULES, tc.Tarocchi(target=61)}) == 1
    with pytest.raises(AttributeError):
        rules.target = 1
