"""TrickRules and CardSet, against the same things written plainly in Python."""

import collections
import random

from workloads import timed

import trickcore as tc

ORDER = "A K Q J 10 9 8 7 6 5 4 3 2"
TRICK = tc.TrickRules(deck=tc.FRENCH_DECK, order=ORDER, follow=tc.Follow.SUIT)
TRUMP = tc.Suit.SPADES
PlainCard = collections.namedtuple("PlainCard", "suit strength")
PLAIN = {card: PlainCard(card.suit.value, TRICK.strength(card, None)) for card in tc.FRENCH_DECK}
DEALS = [random.Random(seed).sample(list(tc.FRENCH_DECK), 17) for seed in range(200)]
ROUNDS = 1000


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


def legal_turn(kind, legal):
    def work(cases):
        for hand, table, trump in cases:
            legal(hand, table, trump)

    return timed(f"legal[{kind}]", len(DEALS), work, positions(kind, 2))


def test_legal(take_turns):
    take_turns(legal_turn("trickcore", TRICK.legal), legal_turn("python", plain_legal), rounds=ROUNDS)


def winner_turn(kind, winner):
    def work(cases):
        for _, table, trump in cases:
            winner(table, trump)

    return timed(f"winner[{kind}]", len(DEALS), work, positions(kind, 4))


def test_winner(take_turns):
    take_turns(winner_turn("trickcore", TRICK.winner), winner_turn("python", plain_winner), rounds=ROUNDS)


def sets_turn(kind):
    def work(cases):
        for a, b, card in cases:
            _ = a | b, a & b, a - b, a <= b, card in a, len(a)

    cases = [(kind(deal[:13]), kind(deal[8:]), deal[0]) for deal in DEALS]
    return timed(f"set_operations[{kind.__name__}]", len(cases), work, cases)


def test_set_operations(take_turns):
    take_turns(sets_turn(tc.CardSet), sets_turn(frozenset), rounds=ROUNDS)
