"""A nil, a moon and a side's contract, as Heuristic plays for them and as advice names them."""

import pytest

import trickcore as tc
from trickcore.ai import Heuristic, advise

SPADES, HEARTS = tc.Spades(), tc.Hearts(passing="none")
HAND = "KH 9H 2H AD 5D 4D 3D QC 7C 6C 5C 4S 3S"


def view_after(view, moves):
    for move in moves.split():
        view = view.after(move)
    return view


def reason_for(view, card):
    return next(item.reason for item in advise(view, effort=0.05) if item.move is tc.Card(card))


@pytest.mark.parametrize(
    ("seat", "moves", "card", "plan"),
    [
        (2, "0 3 3 3 8H 5H", "9H", "covers your partner's nil"),
        (1, "3 3 3 0 8H", "KH", "covers your partner's nil"),
        (1, "0 3 3 3 8H", "2H", "leaves the trick to an opponent's nil"),
        (1, "3 0 3 3 10H", "9H", "you are playing for your nil"),
    ],
)
def test_a_nil_is_covered_attacked_or_kept(seat, moves, card, plan):
    view = view_after(tc.View.start(SPADES, seat, HAND), moves)
    assert Heuristic()(view) is tc.Card(card)
    assert plan in reason_for(view, card)


def test_a_bid_of_none_is_called_a_nil_only_where_it_has_a_prize():
    for rules, is_nil in ((SPADES, True), (tc.OhHell(), False)):
        advice = advise(tc.Game(rules, 1).view(0), effort=0.01)
        assert [str(item.move) for item in advice if "nil" in item.reason] == ["0"] * is_nil


def test_tricks_are_counted_against_the_sides_bid():
    """The seat is one over its own bid, and its side is short."""
    view = tc.View.start(SPADES, 0, "AH KH 2H AD 5D 4D 3D QC 7C 6C 5C 4S 3S")
    view = view_after(view, "1 3 2 3 AH 3H 4H 5H KH 6H 7H 8H")
    assert "your side is 1 trick short of its bid of 3" in reason_for(view, "3D")
    assert not any("over your bid" in item.reason for item in advise(view, effort=0.01))


def test_a_contract_says_how_many_tricks_it_needs():
    game = tc.Game(tc.Bridge(), 1)
    for call in ("4S", "pass", "pass", "pass"):
        game.play(call)
    lead = advise(game.view(game.turn), effort=0.01)[0]
    assert "your side needs 4 tricks more to defeat the contract" in lead.reason
    game.play(lead.move)
    assert any(
        "contract needs 10 tricks more" in each.reason for each in advise(game.view(game.turn), 0, 0.01)
    )


def moon_under_way(hands, plays):
    game = tc.Game.from_deal(HEARTS, hands)
    for card in plays.split():
        game.play(card)
    return game.view(game.turn)


# Seat 0 has the top clubs, and seat 3 the ace of hearts.
HANDS = [
    "AC KC QC JC 10C 9C 8C 2C KH QH AD AS KS",
    "3C 2H 3H 4H QS 2D 3D 4D 5D 2S 3S 4S 5S",
    "4C 5H 6H 7H 8H 6D 7D 8D 9D 6S 7S 8S 9S",
    "5C 6C 7C AH JH 10H 9H 10D JD QD KD 10S JS",
]
OPENING = "2C 3C 4C 5C 6C AC QS 8H KC 4H 7H 7C QC 3H 6H 10S JC 2H 5H JS"


def test_a_moon_is_stopped():
    view = moon_under_way(HANDS, OPENING + " QH 2D 6D")
    assert Heuristic()(view) is tc.Card("AH")
    assert "stops an opponent's moon" in reason_for(view, "AH")
    assert "an opponent may shoot the moon" in reason_for(view, "9H")


def test_the_card_that_can_stop_a_moon_is_not_thrown_away():
    assert Heuristic()(moon_under_way(HANDS, OPENING + " 10C 2D 6D")).suit is not tc.Suit.HEARTS


@pytest.mark.parametrize(
    ("rest", "lead"), [("AH KH QH JH AD KD AS KS", "AD"), ("2H 3H 4H AD 2D 3D 2S 3S", "3D")]
)
def test_the_seat_with_the_only_point_goes_on_for_the_moon_if_its_cards_are_good(rest, lead):
    view = tc.View.start(HEARTS, 0, f"2C AC KC QC 9D {rest}")
    view = view_after(view, "2C 3C 4C 5C 6C AC 5H 7C 9D 5D 6D 10D 8D")
    assert Heuristic()(view) is tc.Card(lead)


def test_a_seat_with_every_heart_does_not_lead_the_queen_under_the_ace():
    view = tc.View.start(HEARTS, 2, "5D 8D AH 6H 8H KH 7S QS AC 4C 5C 6C JC", turn=3)
    view = view_after(view, "2C QC 10C AC 8D 6D AD 9D 9C 7C 5C 8C 5S 4S 7S KS 3C 10D KC 6C")
    view = view_after(view, "4D 5D 3D 10H AH 7H JH QH KH 2H 4H 9H 6H 2D 3H 3S 8H 7D 5H 8S")
    assert Heuristic()(view).suit is tc.Suit.CLUBS


@pytest.mark.parametrize("model", [None, False])
def test_a_moon_that_is_there_is_shot_and_named(model):
    hands = [HANDS[0].replace("QH", "AH"), *HANDS[1:3], HANDS[3].replace("AH", "QH")]
    best = advise(moon_under_way(hands, OPENING.replace("10S", "9H").replace("JS", "10H")), model=model)[0]
    assert best.payoff > 15
    assert "plays to shoot the moon" in best.reason


@pytest.mark.parametrize(
    "others",
    ["2H 5H 9H 3D 7D 10D 4C 6C 8C JC", "2H 3H 4H 2D 3D 4D 2C 3C 4C 5C", "AH KH 2H AD 3D 4D KC 3C 4C 5C"],
)
def test_the_jack_is_kept_from_ace_queen_and_jack_of_spades(others):
    view, passed = tc.View.start(tc.Hearts(), 0, f"AS QS JS {others}"), set()
    for _ in range(3):
        passed.add(card := Heuristic()(view))
        view = view.after(card)
    assert {card for card in passed if card.suit is tc.Suit.SPADES} == {tc.Card("AS"), tc.Card("QS")}
