"""Conditions, an early end and open hands. The conformance suite plays generated ones beside the model."""

import pickle

import pytest
from helpers import after, finished, positions

import trickcore as tc
from trickcore import events
from trickcore.scoring import is_dealer, is_soloist, is_taker, lookup, me, side, soloist, table, takers
from trickcore.stages import Announce, Auction, CallCard, Exchange, Offer

TRICK = tc.TrickRules(
    deck=tc.FRENCH_DECK.without("2 3 4 5 6"),
    order="A K Q J 10 9 8 7",
    follow=tc.Follow.SUIT,
    points={"A": 11},
)
AUCTION = Auction([Offer("low", 1), Offer("hand", 2), Offer("top", 3, when=is_dealer)], once=True)
SOLO = tc.Rules(name="solo", players=3, hand_size=10, trick=TRICK, stages=[AUCTION, Exchange()])
CALLED = SOLO.replace(stages=[AUCTION, CallCard()])


def test_an_offer_is_open_only_to_a_seat_that_meets_its_condition():
    game = tc.Game(SOLO, 1)
    with pytest.raises(tc.IllegalMove, match="you cannot say top: the rules do not allow it") as caught:
        game.play("top")
    assert (caught.value.reason, game) == (tc.Reason.CONDITION_NOT_MET, tc.Game(SOLO, 1))
    assert after(tc.Game(SOLO, 1), "pass", "pass", "top").soloist == game.dealer


def test_a_stock_counts_for_its_side_only_where_the_exchange_is_skipped():
    rules = SOLO.replace(stages=[AUCTION, Exchange(when=~soloist.said("hand"))], stock_side=1)
    skipped, taken = (after(tc.Game(rules, 1), bid, "pass", "pass") for bid in ("hand", "low"))
    assert (skipped.phase, taken.phase) == (tc.Phase.PLAYING, tc.Phase.DISCARDING)
    for game, side_of_rest in ((finished(skipped), 1), (finished(taken), 0)):
        piles = [game.captured(seat) for seat in range(3) if game.side(seat) == side_of_rest]
        assert game.points[side_of_rest] == sum(map(TRICK.points, [*piles, game.discards]))


def test_a_deal_that_ends_early_is_scored_counts_in_a_match_and_keeps_its_secrets():
    rules = SOLO.replace(ends_when=table.tricks == 2, score=10 * me.tricks)
    match = tc.Match(rules, deals=1, seed=1)
    game = finished(match.game)
    assert (game.hand_sizes, sum(game.scores), match.is_over) == ((8, 8, 8), 20, True)
    assert sum(game.points[seat] for seat in (game.soloist, game.soloist - 1)) == TRICK.points(
        card for trick in game.tricks for card in trick.cards
    )
    view = game.view((game.soloist + 1) % 3)
    assert game.discards | game.hand(game.soloist) <= view.unseen
    assert view.events[-1].message().startswith("The deal ends early.")


def test_a_hand_opens_once_the_discards_are_down_and_a_view_must_be_told_it():
    rules = SOLO.replace(open_hands=is_soloist)
    game = after(tc.Game(rules, 1), "low", "pass", "pass")
    game.play(game.legal_moves()[0])
    before = game.view(1)
    game.play(game.legal_moves()[0])
    assert (before.known(0), game.view(1).known(0), game.view(1).known(2)) == (
        tc.CardSet(),
        game.hand(0),
        tc.CardSet(),
    )
    assert game.view(None).events[-1] == game.view(0).events[-1] == events.HandShown(0, game.hand(0))
    assert before.after(None, shown={0: game.hand(0)}) == game.view(1)
    for shown, message in [
        (None, r"shows the hands of seats \[0\]"),
        ({0: game.hand(0)[1:]}, "must list the whole hand of seat 0"),
        ({0: game.hand(1)}, "has already been seen elsewhere"),
    ]:
        with pytest.raises(tc.IllegalMove, match=message):
            before.after(None, shown=shown)


def test_open_briscola_shows_every_hand_and_not_the_stock():
    rules = tc.Briscola(players=3, open_hands=True)
    for game in positions(rules, 1):
        view = game.view(None)
        assert [view.known(seat) for seat in range(3)] == [game.hand(seat) for seat in range(3)]
        assert view.unseen == tc.CardSet(game.stock[:-1])
    game = tc.Game(rules, 1)
    start = rules, 0, game.hand(0), game.turn_up
    assert tc.View.start(*start, shown={1: game.hand(1), 2: game.hand(2)}) == game.view(0)
    with pytest.raises(tc.InvalidDeal, match=r"shows the hands of seats \[1, 2\], but shown has \[1\]"):
        tc.View.start(*start, shown={1: game.hand(1)})
    with pytest.raises(tc.InvalidDeal, match=r"shows the hands of seats \[\]"):
        tc.View.start(tc.Briscola(players=3), *start[1:], shown={1: game.hand(1)})


@pytest.mark.parametrize(
    ("rules", "changes", "message"),
    [
        (SOLO, {"ends_when": side.points > 60}, "ends_when reads side.points, which is hidden: the Exchange"),
        (SOLO, {"open_hands": me.took("A")}, r"open_hands reads me.took\(.*, which is hidden"),
        (SOLO, {"melds": [tc.Meld("x", 1, "AS", when=me.points)]}, r"melds\[0\], Meld: when reads me.points"),
        (CALLED, {"open_hands": is_taker}, "open_hands reads is_taker, which is hidden: the partner"),
        (
            CALLED,
            {"stages": [*CALLED.stages, Announce("x", when=takers.size == 2)]},
            r"stages\[2\], Announce: when reads takers.size, which is hidden",
        ),
        (
            CALLED,
            {"stages": [Auction([Offer("x", 1, when=side.bid)]), CallCard()]},
            "stages, the offer 'x': when reads side.bid, which is hidden",
        ),
        (CALLED, {"ends_when": me.tricks > 5}, "ends_when cannot go with CallCard"),
        (SOLO, {"stages": [Auction([Offer("x", 1)], when=is_dealer)]}, "needs all_pass='dealer'"),
        (SOLO, {"ends_when": me.carry}, "ends_when reads me.carry, but the rules have no carry"),
        (SOLO, {"ends_when": lookup(soloist.size - 1, [1])}, "^ends_when: a lookup .* from -1 to 0"),
        (tc.Briscola(), {"open_hands": is_dealer}, "open_hands with a condition cannot go with unseen draws"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_condition_that_cannot_work_is_refused_by_name(rules, changes, message):
    with pytest.raises(tc.InvalidRules, match=message):
        rules.replace(**changes)


def test_all_the_formulas_together_have_a_limit():
    def long(first):
        return sum((me.tricks * number for number in range(first, first + 80)), me.tricks)

    rules = SOLO.replace(score=long(0), ends_when=long(100))
    assert rules.replace(open_hands=long(100)).open_hands is not False  # equal ones count once
    with pytest.raises(tc.InvalidRules, match="may have at most 512 parts in all"):
        rules.replace(open_hands=long(200))


def test_conditions_are_part_of_equality():
    first, same, other = (Announce("x", when=when) for when in (me.bid > 1, 1 < me.bid, me.bid > 2))  # noqa: SIM300
    assert first == same == pickle.loads(pickle.dumps(first)) != other != Announce("x")
    assert (hash(first), repr(first)) == (hash(same), "Announce('x', when=me.bid > 1)")
    with pytest.raises(TypeError, match="when must be a Formula"):
        Announce("x", when=True)
