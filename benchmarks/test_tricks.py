"""TrickRules and CardSet, against the same things written plainly in Python."""

import collections
import random

import pytest

import trickcore as tc

ORDER = "A K Q J 10 9 8 7 6 5 4 3 2"
TRICK = tc.TrickRules(deck=tc.FRENCH_DECK, order=ORDER, follow=tc.Follow.SUIT)
TRUMP = tc.Suit.SPADES
PlainCard = collections.namedtuple("PlainCard", "suit strength")
PLAIN = {card: PlainCard(card.suit.value, TRICK.strength(card, None)) for card in tc.FRENCH_DECK}
DEALS = [random.Random(seed).sample(list(tc.FRENCH_DECK), 17) for seed in range(200)]


def plain_legal(hand, table, trump):
    if not table:
        return list(hand)
    led = table[0].suit
    return [card for card in hand if card.suit == led] or list(hand)


def plain_winner(table, trump):
    led = table[0].suit
    return max(
        range(len(table)), key=lambda i: (table[i].suit == trump, table[i].suit == led, table[i].strength)
    )


def positions(kind, on_table):
    """Hands of 1 to 13 cards, as in a whole deal."""
    pairs = [(deal[: 1 + number % 13], deal[13 : 13 + on_table]) for number, deal in enumerate(DEALS)]
    if kind == "trickcore":
        return [(tc.CardSet(hand), table, TRUMP) for hand, table in pairs]
    return [([PLAIN[c] for c in hand], [PLAIN[c] for c in table], TRUMP.value) for hand, table in pairs]


@pytest.mark.parametrize("kind", ["trickcore", "python"])
def test_legal(measure, kind):
    legal, cases = TRICK.legal if kind == "trickcore" else plain_legal, positions(kind, 2)

    def work():
        for hand, table, trump in cases:
            legal(hand, table, trump)

    measure(work, len(cases))


@pytest.mark.parametrize("kind", ["trickcore", "python"])
def test_winner(measure, kind):
    winner, cases = TRICK.winner if kind == "trickcore" else plain_winner, positions(kind, 4)

    def work():
        for _, table, trump in cases:
            winner(table, trump)

    measure(work, len(cases))


@pytest.mark.parametrize("kind", [tc.CardSet, frozenset])
def test_set_operations(measure, kind):
    cases = [(kind(deal[:13]), kind(deal[8:]), deal[0]) for deal in DEALS]

    def work():
        for a, b, card in cases:
            _ = a | b, a & b, a - b, a <= b, card in a, len(a)

    measure(work, len(cases))
