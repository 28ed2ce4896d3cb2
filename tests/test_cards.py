import copy
import operator
import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import trickcore as tc

cards = st.integers(0, 77).map(tc.Card.from_id)
groups = st.frozensets(cards)


class CardSetAgainstFrozenset(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.ours, self.plain = tc.CardSet(), frozenset()

    @rule(other=groups, combine=st.sampled_from([operator.or_, operator.and_, operator.sub, operator.xor]))
    def combine(self, other, combine):
        self.ours, self.plain = combine(self.ours, tc.CardSet(other)), combine(self.plain, other)

    @rule(extra=groups, name=st.sampled_from(["le", "lt", "ge", "gt", "eq", "ne"]))
    def compare(self, extra, name):
        for other in (extra, self.plain | extra, self.plain - extra, self.plain):
            assert getattr(operator, name)(self.ours, tc.CardSet(other)) == getattr(operator, name)(
                self.plain, other
            )
            assert self.ours.isdisjoint(other) == self.plain.isdisjoint(other)

    @rule(card=cards, suit=st.sampled_from(tc.Suit))
    def look(self, card, suit):
        assert (card in self.ours) == (str(card) in self.ours) == (card in self.plain)
        assert set(self.ours.of(suit)) == {held for held in self.plain if held.suit is suit}

    @invariant()
    def agree(self):
        ordered = sorted(self.plain)
        assert list(self.ours) == ordered == [self.ours[i] for i in range(len(self.ours))]
        assert list(reversed(self.ours)) == ordered[::-1] == [self.ours[-i - 1] for i in range(len(ordered))]
        assert self.ours.bits == sum(1 << card.id for card in ordered)
        assert bool(self.ours) == bool(ordered)
        twins = [tc.CardSet.from_bits(self.ours.bits), pickle.loads(pickle.dumps(self.ours))]
        assert len({self.ours, *twins, eval(repr(self.ours), vars(tc))}) == 1


TestCardSet = CardSetAgainstFrozenset.TestCase
TestCardSet.settings = settings(max_examples=30, stateful_step_count=20)


def test_cards_are_interned_and_numbered_in_deck_order():
    king = tc.Card("Re di Denari")
    assert (
        king
        is tc.Card("KD")
        is tc.Card.from_id(13)
        is copy.deepcopy(king)
        is pickle.loads(pickle.dumps(king))
    )
    assert (king.suit, king.rank, str(king), f"{king:>14}") == (
        tc.Suit.DIAMONDS,
        14,
        "king of coins",
        " king of coins",
    )
    named = {0: "ace of coins", 14: "ace of cups", 48: "7 of batons", 56: "fool", 76: "trump 20"}
    assert {number: str(tc.Card.from_id(number)) for number in named} == named


def test_cards_suits_and_bids_are_not_ints():
    for value in (tc.Card.from_id(0), tc.Suit.COINS, tc.Bid.PLAY):
        assert value
        assert value != 0
        with pytest.raises(TypeError):
            operator.index(value)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: tc.Card.from_id(78), tc.InvalidCard),
        (lambda: tc.Card.from_id(-(10**40)), tc.InvalidCard),
        (lambda: tc.Card.from_id(3.0), TypeError),
        (lambda: tc.Card(3), TypeError),
        (lambda: tc.Card.of(tc.Suit.CUPS, 0), tc.InvalidCard),
        (lambda: tc.Card.of(tc.Suit.CUPS, 15), tc.InvalidCard),
        (lambda: tc.Card.of(tc.Suit.TRUMPS, 22), tc.InvalidCard),
        (lambda: tc.Card.of(1, 1), TypeError),
        (lambda: tc.Suit.CUPS < 1, TypeError),
        (lambda: tc.ITALIAN_DECK.without("trumps"), tc.InvalidCard),
        (lambda: tc.ITALIAN_DECK.without("swords 2"), tc.InvalidCard),
        (lambda: tc.ITALIAN_DECK.without("C"), tc.InvalidCard),
        (lambda: tc.ITALIAN_DECK.parse_hand("swords"), tc.InvalidCard),
        (lambda: tc.CardSet.from_bits(1 << 78), tc.InvalidCard),
        (lambda: tc.CardSet("KD"), TypeError),
        (lambda: tc.CardSet([None]), TypeError),
        (lambda: tc.CardSet(["KD"])[1], IndexError),
        (lambda: tc.CardSet() | {1}, TypeError),
        (lambda: tc.ITALIAN_DECK.without("Q"), tc.InvalidCard),
        (lambda: tc.ITALIAN_DECK.parse_hand("KD kd"), tc.InvalidCard),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error):
        call()


def test_decks():
    assert [len(deck.cards) for deck in (tc.ITALIAN_DECK, tc.FRENCH_DECK, tc.TAROT_DECK)] == [40, 52, 78]
    smaller = tc.FRENCH_DECK.without("2 3, ace of spades", tc.Card("KH"))
    assert len(smaller) == 42
    assert smaller == eval(repr(smaller), vars(tc)) == pickle.loads(pickle.dumps(smaller))
    assert "KC" in smaller
    assert "AS" not in smaller


def test_a_deck_without_a_suit():
    deck, swords = tc.ITALIAN_DECK, tc.ITALIAN_DECK.cards.of(tc.Suit.SWORDS)
    for removed in ("swords", "Spade", "♠", tc.Suit.SWORDS, [tc.Suit.SPADES]):
        assert deck.without(removed).cards == deck.cards - swords
    assert len(deck.without("swords, 2")) == 27
    assert len(deck.without("swords cups")) == 20
    assert deck.without("2 swords") == deck.without("spade_2") == deck.without(tc.Card("2S"))
    assert len(tc.TAROT_DECK.without("trumps")) == 56


def test_a_card_is_its_suit_and_its_rank():
    deck = list(tc.TAROT_DECK)
    assert [tc.Card.of(card.suit, card.rank) for card in deck] == deck
    assert sorted(set(deck), key=lambda card: (card.suit, card.rank)) == deck
    assert tc.Suit.TRUMPS > tc.Suit.CLUBS >= tc.Suit.BATONS


def test_printed_numbers():
    def numbers(deck, suit):
        return list(map(deck.number, deck.cards.of(suit)))

    assert numbers(tc.ITALIAN_DECK, tc.Suit.CUPS) == list(range(1, 11))
    assert numbers(tc.ITALIAN_DECK.without("2 3 4 5 6"), tc.Suit.CUPS) == [1, 7, 8, 9, 10]
    assert numbers(tc.FRENCH_DECK, tc.Suit.CUPS) == list(range(1, 14))
    assert numbers(tc.TAROT_DECK, tc.Suit.CUPS) == list(range(1, 15))
    assert numbers(tc.TAROT_DECK, tc.Suit.TRUMPS) == list(range(22))


@pytest.mark.parametrize("cards", [["AS", "AS"], ["AS", "KS", "ace of spades"], "AS KS AS"])
def test_a_deck_refuses_a_card_that_is_listed_twice(cards):
    with pytest.raises(tc.InvalidCard, match="ace of spades is listed twice"):
        tc.Deck("french", cards)
