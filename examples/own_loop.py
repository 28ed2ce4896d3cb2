"""The card play of Mendikot, in a loop of its own on CardSet and TrickRules.

Rules cannot describe it: there is no trump until a seat cannot follow suit, and its card names one.
"""

import random

import trickcore as tc

TRICK = tc.TrickRules(deck=tc.FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=tc.Follow.SUIT)


def play_tricks(hands, rng):
    """Plays at random from seat 0, and yields each trick's winner, its cards and the trump suit."""
    hands, seats, trump = list(hands), list(range(len(hands))), None
    while hands[0]:
        table = []
        for seat in seats:
            table.append(rng.choice(TRICK.legal(hands[seat], table, trump)))
            hands[seat] -= tc.CardSet(table)
            if trump is None and table[-1].suit is not table[0].suit:
                trump = table[-1].suit
        best = TRICK.winner(table, trump)
        yield seats[best], table, trump
        seats = seats[best:] + seats[:best]


if __name__ == "__main__":
    rng = random.Random(1)
    cards = rng.sample(list(TRICK.deck), 52)
    for winner, table, _ in play_tricks([tc.CardSet(cards[seat::4]) for seat in range(4)], rng):
        print(f"seat {winner} takes {' '.join(map(TRICK.deck.code, table))}")
