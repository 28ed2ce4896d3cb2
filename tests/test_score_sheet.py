"""Labels on the parts of a score, and the sheet that is told from them."""

import pickle

import pytest
from helpers import positions

import trickcore as tc
from trickcore.scoring import Formula, highest, is_dealer, me, side, soloist, table, takers, where

BASE = tc.OhHell().replace(sides=2)
FIVE = Formula(5).labelled("five")


@pytest.mark.parametrize(
    ("score", "sheet"),
    [
        (FIVE + 1, [("five", 5), ("other", 1)]),
        (2 - 3 * FIVE, [("five", -15), ("other", 2)]),
        (-(FIVE * table.size), [("five", -20)]),
        (side.sum(FIVE) + FIVE, [("five", 15)]),
        (table.sum(where(is_dealer, FIVE, Formula(1).labelled("one"))), [("five", 5), ("one", 3)]),
        ((FIVE + 1).labelled("six"), [("six", 6)]),
        (FIVE // 2 + highest(FIVE) + (FIVE > 1), [("score", 8)]),
        (FIVE - FIVE, [("score", 0)]),
        (Formula(7), [("score", 7)]),
    ],
    ids=repr,
)
def test_a_line_has_what_its_part_adds_to_the_score(score, sheet):
    *earlier, game = positions(BASE.replace(score=score), 1)
    assert list(game.view(0).score_sheet()) == sheet
    assert earlier[-1].view(0).score_sheet() == game.view(None).score_sheet() == ()


@pytest.mark.parametrize("group", [me, side, soloist, takers, table], ids=repr)
def test_a_line_is_summed_over_the_same_seats_as_the_score(group):
    *_, game = positions(tc.Chiamata().replace(score=group.sum((me.points + 1).labelled("points"))), 1)
    assert game.tricks
    assert [game.view(seat).score_sheet() for seat in range(5)] == [(("points", n),) for n in game.scores]


def test_without_a_formula_the_sheet_is_the_payoff():
    *_, game = positions(tc.Briscola(), 1)
    assert game.view(0).score_sheet("es") == (("puntuación", game.result.payoffs[0]),)
    with pytest.raises(tc.TrickcoreError, match="language"):
        game.view(0).score_sheet("xx")


def test_labels_are_saved_and_make_no_other_game():
    rules = tc.OhHell().replace(
        score=me.tricks.labelled("tricks") + (10 * (me.tricks == me.bid)).labelled("bid")
    )
    assert (rules, hash(rules)) == (tc.OhHell(), hash(tc.OhHell()))
    for again in (rules, tc.loads(tc.dumps(rules)), pickle.loads(pickle.dumps(rules))):
        assert (
            repr(again.score) == "me.tricks.labelled('tricks') + (10 * (me.tricks == me.bid)).labelled('bid')"
        )


@pytest.mark.parametrize(
    ("label", "error"), [("", tc.InvalidRules), ("x" * 41, tc.InvalidRules), (3, TypeError)]
)
def test_a_label_is_a_short_text(label, error):
    with pytest.raises(error, match="a label must be"):
        me.tricks.labelled(label)


def test_a_remainder_is_printed_as_one():
    assert repr(BASE.replace(score=(me.tricks + 1) % 3 * 2).score) == "(me.tricks + 1) % 3 * 2"
