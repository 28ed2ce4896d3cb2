"""Four games that need only tricks and points. Each gets views, records, players and environments."""

import trickcore as tc

WHIST = tc.Rules(
    name="whist",
    players=4,
    sides=2,
    hand_size=13,
    trump=tc.Trump.DEALERS_LAST,
    points_per_trick=1,
    trick=tc.TrickRules(deck=tc.FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=tc.Follow.SUIT),
)

SUECA = tc.Rules(
    name="sueca",
    players=4,
    sides=2,
    hand_size=10,
    trump=tc.Trump.DEALERS_LAST,
    trick=tc.TrickRules(
        deck=tc.ITALIAN_DECK,
        order="A 7 K J N 6 5 4 3 2",
        follow=tc.Follow.SUIT,
        points={"A": 11, "7": 10, "K": 4, "J": 3, "N": 2},
    ),
)

# Briscola's cards and tricks, with hands of five and no trump.
BRISCOLONE = tc.Rules(name="briscolone", players=2, hand_size=5, trump=None, trick=tc.Briscola().trick)

# The card play only, counted in thirds of a point.
TRESSETTE = tc.Rules(
    name="tressette",
    players=4,
    sides=2,
    hand_size=10,
    last_trick=3,
    trick=tc.TrickRules(
        deck=tc.ITALIAN_DECK,
        order="3 2 A K N J 7 6 5 4",
        follow=tc.Follow.SUIT,
        points={"A": 3, "3": 1, "2": 1, "K": 1, "N": 1, "J": 1},
    ),
)

if __name__ == "__main__":
    for rules in (WHIST, SUECA, BRISCOLONE, TRESSETTE):
        stats = tc.simulate(rules, 100_000, seed=1)
        print(f"{rules.name}: seat 0's side averages {stats.mean_points[0]:.2f} points")
