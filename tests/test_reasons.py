"""Every reason that advice gives is a fact."""

import re

import pytest
from helpers import every_rule_set, position, positions
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import rule_sets

import trickcore as tc
from trickcore.ai import Motive, advise

BRISCOLA, FOOL = tc.Briscola(), tc.Card("fool")


def reasons_of(view):
    return {str(item.move): item.reason for item in advise(view, effort=0.001)}


def test_a_reason_in_both_languages():
    view = tc.View.start(BRISCOLA, 1, "2C KC 4S", turn_up="7C").after("AD")
    reasons = {str(item.move): (item.reason, item.message("it")) for item in advise(view, effort=0.05)}
    assert reasons == {
        "2 of cups": (
            "takes 11 points with your lowest trump",
            "prende 11 punti con la tua briscola più bassa",
        ),
        "king of cups": (
            "takes 15 points with your highest trump",
            "prende 15 punti con la tua briscola più alta",
        ),
        "4 of swords": ("gives up a trick worth 11 points", "cede una presa da 11 punti"),
    }


def number_in(reason):
    penalty, digits = re.search(r"(penalty of )?(no|\d+) (card )?point", reason).group(1, 2)
    return 0 if digits == "no" else -int(digits) if penalty else int(digits)


def check_reason(game, item):
    rules, seat, reason = game.rules, game.turn, item.reason
    assert not re.search(r"-\d", reason + item.message("it"))
    assert ("card point" in reason) == (
        getattr(rules, "counting", None) == "threes" and bool(re.search("adds|stake|in hand", reason))
    )
    after = game.copy()
    after.play(item.move)
    if game.phase is tc.Phase.BIDDING:
        assert number_in(reason) == rules.trick.points(game.hand(seat))
    elif game.phase is tc.Phase.DISCARDING:
        assert number_in(reason) == after.points[seat] - game.points[seat]
        assert ("empties" in reason) == (not after.hand(seat).of(item.move.suit))
    elif item.motive is Motive.EXCUSES:
        assert ("keeps" in reason) == (len(game.hand(seat)) > 1) != ("last card" in reason)
    else:
        check_reason_for_a_card(game, after, item)


def check_reason_for_a_card(game, after, item):
    rules, seat, reason = game.rules, game.turn, item.reason
    winning = (game.leader + rules.trick.winner([*game.table, item.move], game.trump)) % rules.players
    assert (winning == seat) == (item.motive not in (Motive.SUPPORTS, Motive.CONCEDES))
    assert (game.side(winning) == game.side(seat)) == (item.motive is not Motive.CONCEDES)
    if reason.startswith("adds"):
        assert number_in(reason) == rules.trick.points([item.move])
    elif not after.table:
        assert number_in(reason) == after.points[winning] - game.points[winning]
    while after.table:
        after.play(max(after.legal_moves(), key=lambda card: rules.trick.strength(card, game.trump)))
    assert after.tricks[-1].winner == seat or item.motive is not Motive.TAKES


def check_reasons(rules, seed):
    """Returns the motives that came up."""
    motives = set()
    for game in list(positions(rules, seed))[:-1]:
        for item in advise(game.view(game.turn), effort=0.001):
            check_reason(game, item)
            motives.add(item.motive)
    return motives


@every_rule_set
def test_reasons_are_true(rules):
    motives = set().union(*(check_reasons(rules, seed) for seed in range(2, 7)))
    assert motives >= {Motive.LEADS, Motive.TAKES, Motive.CONCEDES}


@settings(max_examples=60)
@given(rule_sets(most_cards=30), st.integers(0, 1000))
def test_reasons_are_true_in_generated_rules(generated, seed):
    assert check_reasons(generated[0], seed)


def test_the_fool_as_a_last_card_keeps_nothing():
    game = position(tc.Tarocchi(), 0, 75)
    while game.hand(game.turn) != tc.CardSet([FOOL]):
        game.play(next(card for card in game.legal_moves() if card is not FOOL))
    assert reasons_of(game.view(game.turn)) == {"fool": "is your last card, and cannot win the trick"}


@pytest.mark.parametrize(("counting", "points"), [("cards", "3 points"), ("threes", "1 point")])
def test_a_trick_is_worth_what_the_count_makes_of_it(counting, points):
    hand = [f"T{number}" for number in range(1, 22)] + ["AD", "9D", "2S", "3S"]
    view = tc.View.start(tc.Tarocchi(counting=counting), 1, hand)
    for move in ["play", None, None, None, "5D", "4D"]:
        view = view.after(move)
    assert reasons_of(view) == {
        "ace of coins": f"takes {points} with a plain card",
        "9 of coins": f"gives up a trick worth {points}",
    }


def test_negative_points_are_penalties():
    trick = tc.TrickRules(deck=tc.ITALIAN_DECK, order="A 3 K N J 7 6 5 4 2", points={"K": -2})
    view = tc.View.start(tc.Rules(name="kings", players=2, hand_size=2, trick=trick), 1, "AD 2D")
    assert reasons_of(view.after("KD")) == {
        "ace of coins": "takes a penalty of 2 points with a plain card",
        "2 of coins": "leaves an opponent a penalty of 2 points",
    }
