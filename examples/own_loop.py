"""The card play of Euchre, in a loop of its own on CardSet and TrickRules.

Rules cannot describe it: the trump suit changes the ranks, and a lone maker's partner sits out.
"""

import random

import trickcore as tc

DECK = tc.FRENCH_DECK.without("2 3 4 5 6 7 8")
# By trump suit: its jack and the other jack of that colour, which are the two best trumps.
BOWERS = {tc.Suit.CLUBS: "JC JS", tc.Suit.SPADES: "JS JC", tc.Suit.HEARTS: "JH JD", tc.Suit.DIAMONDS: "JD JH"}


def play_tricks(hands, trump, rng):
    """Plays at random, and yields each trick's winner and cards. `hands` maps seats, from the leader on."""
    trick = tc.TrickRules(deck=DECK, order="A K Q J 10 9", follow=tc.Follow.SUIT, trumps=BOWERS[trump])
    hands, seats = dict(hands), list(hands)
    while hands[seats[0]]:
        table = []
        for seat in seats:
            table.append(rng.choice(trick.legal(hands[seat], table, trump)))
            hands[seat] -= tc.CardSet(table)
        best = trick.winner(table, trump)
        yield seats[best], table
        seats = seats[best:] + seats[:best]


if __name__ == "__main__":
    rng = random.Random(1)
    cards = rng.sample(list(DECK), 20)
    hands = {seat: tc.CardSet(cards[seat::4]) for seat in (0, 1, 3)}  # seat 0 goes alone
    for winner, table in play_tricks(hands, tc.Suit.HEARTS, rng):
        print(f"seat {winner} takes {' '.join(map(DECK.code, table))}")
