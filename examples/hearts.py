"""Hearts, which cannot be declared as Rules, in a loop of its own on CardSet and TrickRules."""

import random

import trickcore as tc

DECK = tc.FRENCH_DECK
HEARTS = DECK.cards.of(tc.Suit.HEARTS)
PENALTIES = HEARTS | DECK.parse_hand("QS")
OPENING = DECK.parse_hand("2C")
TRICK = tc.TrickRules(
    deck=DECK,
    order="A K Q J 10 9 8 7 6 5 4 3 2",
    follow=tc.Follow.SUIT,
    points=dict.fromkeys(HEARTS, 1) | {"queen of spades": 13},
)


def legal(hand, table, played):
    """The trick's own rule, narrowed by what Hearts adds. `played` is the cards of earlier tricks."""
    cards = TRICK.legal(hand, table, None)
    if not played:
        return (cards - PENALTIES or cards) if table else OPENING
    if not table and played.isdisjoint(HEARTS):
        return cards - HEARTS or cards
    return cards


def play_deal(rng, passing=1):
    """Plays a deal at random, passing three cards that many seats on. Returns each seat's penalty."""
    cards = rng.sample(list(DECK), 52)
    hands = [tc.CardSet(cards[seat::4]) for seat in range(4)]
    passed = [tc.CardSet(rng.sample(list(hand), 3)) for hand in hands]
    hands = [hands[seat] - passed[seat] | passed[(seat - passing) % 4] for seat in range(4)]

    leader = next(seat for seat in range(4) if hands[seat] >= OPENING)
    played, points = tc.CardSet(), [0] * 4
    while hands[leader]:
        table = []
        for seat in ((leader + place) % 4 for place in range(4)):
            table.append(rng.choice(legal(hands[seat], table, played)))
            hands[seat] -= tc.CardSet(table)
        leader = (leader + TRICK.winner(table, None)) % 4
        points[leader] += TRICK.points(table)
        played |= tc.CardSet(table)
    shot_the_moon = 26 in points
    return [26 - taken for taken in points] if shot_the_moon else points


if __name__ == "__main__":
    for passing in (1, 3, 2, 0):  # left, right, across, keep
        print(play_deal(random.Random(passing), passing))
