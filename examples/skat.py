"""Skat, by the hand-off: the auction and the game's value are plain Python, and the engine plays the cards.

It has suit games, grand and null, with the skat always picked up: no hand games, and nothing announced.
"""

import argparse
import itertools
import random

import trickcore as tc
from trickcore.scoring import side, table, where

DECK = tc.FRENCH_DECK.without("2 3 4 5 6")
JACKS = [DECK.parse(code) for code in ("JC", "JS", "JH", "JD")]
WITH_TRUMPS = tc.TrickRules(
    deck=DECK,
    order="A 10 K Q J 9 8 7",
    follow=tc.Follow.SUIT,
    points={"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2},
    trumps=JACKS,
)
WITHOUT_TRUMPS = tc.TrickRules(deck=DECK, order="A K Q J 10 9 8 7", follow=tc.Follow.SUIT)
SUITS = {
    "diamonds": tc.Suit.DIAMONDS,
    "hearts": tc.Suit.HEARTS,
    "spades": tc.Suit.SPADES,
    "clubs": tc.Suit.CLUBS,
}
BASE_VALUES = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12, "grand": 24}
NULL_VALUE = 23
BIDS = sorted({NULL_VALUE, *(base * level for base in BASE_VALUES.values() for level in range(2, 15))})

# These tell the players what to aim for. The declarer is the side of one.
IS_DECLARER = side.size == 1
STAKE = where(IS_DECLARER, 2, -1)
FOR_61_POINTS = STAKE * where(table.sum(IS_DECLARER * side.points) > 60, 1, -1)
FOR_NO_TRICK = STAKE * where(table.sum(IS_DECLARER * side.tricks) == 0, 1, -1)


def rules_for(contract, declarer, forehand):
    """The card play of one deal."""
    is_null = contract == "null"
    return tc.Rules(
        name="skat",
        players=3,
        hand_size=10,
        trick=WITHOUT_TRUMPS if is_null else WITH_TRUMPS,
        trump=SUITS.get(contract),
        sides=[0 if seat == declarer else 1 for seat in range(3)],
        leader=forehand,
        stock_side=0,
        score=FOR_NO_TRICK if is_null else FOR_61_POINTS,
    )


def play_cards(game, declarer, player):
    """The declarer knows the skat, since it put the cards there."""
    while not game.is_over:
        view = game.view(game.turn)
        if game.turn == declarer:
            view = view.assuming(holds={None: game.stock})
        game.play(player(view))


def trumps_of(contract):
    """From the highest."""
    suit = DECK.cards.of(SUITS[contract]) - tc.CardSet(JACKS) if contract in SUITS else []
    return JACKS + sorted(suit, key=lambda card: -WITH_TRUMPS.strength(card, None))


def plain_value(contract, cards, extras=0):
    """The multiplier is one for the game, one for each extra, and one for each matador: the top trumps that
    the declarer has, or lacks, in an unbroken run."""
    if contract == "null":
        return NULL_VALUE
    _, matadors = next(itertools.groupby(card in cards for card in trumps_of(contract)))
    return BASE_VALUES[contract] * (len(list(matadors)) + 1 + extras)


def score_of(contract, bid, cards, points, tricks):
    """What the declarer writes down. `cards` are its twelve, and `points` include the skat."""
    if contract == "null":
        return NULL_VALUE if not tricks else -2 * NULL_VALUE
    schneider, schwarz = points >= 90 or points <= 30, tricks in (0, 10)
    value = plain_value(contract, cards, schneider + schwarz)
    if value < bid:  # an overbid game is lost, at the least multiple that covers the bid
        return -2 * BASE_VALUES[contract] * -(-bid // BASE_VALUES[contract])
    return value if points > 60 else -2 * value


def strength(contract, cards):
    """A rough count, by which 0 or more is worth playing."""
    if contract == "null":
        ranks = [sorted(WITHOUT_TRUMPS.strength(c, None) for c in cards.of(suit)) for suit in SUITS.values()]
        return 1 - sum(rank > 2 * place + 1 for suit in ranks for place, rank in enumerate(suit))
    trumps = cards & tc.CardSet(trumps_of(contract))
    tops = sum(WITH_TRUMPS.points([card]) / 10 for card in cards - trumps if card.rank in (1, 10))
    return tops + (1.5 * len(trumps) - 8.5 if contract == "grand" else len(trumps) - 7.5)


def highest_bid(hand):
    contracts = [contract for contract in (*BASE_VALUES, "null") if strength(contract, hand) >= 0]
    return max((plain_value(contract, hand) for contract in contracts), default=0)


def auction(limits, forehand):
    """Middlehand names rising values to forehand, and rearhand to whoever is left. Returns the declarer and
    its bid, or None if all pass."""
    holder, bid = forehand, 0
    for challenger in ((forehand + 1) % 3, (forehand + 2) % 3):
        for value in BIDS:
            if bid < value <= limits[challenger]:
                bid = value
                if value > limits[holder]:
                    holder = challenger
                    break
    return (holder, max(bid, BIDS[0])) if limits[holder] else None


def declare(cards, bid):
    """From the declarer's twelve cards: a contract that covers the bid if one does, and the two discards."""

    def promise(plan):
        contract, skat = plan
        banked = 0 if contract == "null" else WITH_TRUMPS.points(skat) / 20
        return plain_value(contract, cards) >= bid, strength(contract, cards - tc.CardSet(skat)) + banked

    contracts = [*BASE_VALUES, *["null"] * (bid <= NULL_VALUE)]
    return max(itertools.product(contracts, itertools.combinations(cards, 2)), key=promise)


def play_deal(rng, forehand, player):
    """Returns each seat's score."""
    cards = rng.sample(list(DECK), len(DECK))
    hands = [tc.CardSet(cards[10 * seat :][:10]) for seat in range(3)]
    if not (won := auction([highest_bid(hand) for hand in hands], forehand)):
        print("All pass.")
        return [0, 0, 0]
    declarer, bid = won
    twelve = hands[declarer] | tc.CardSet(cards[30:])
    contract, skat = declare(twelve, bid)
    hands[declarer] = twelve - tc.CardSet(skat)
    print(f"Seat {declarer} wins the auction at {bid}, and plays {contract}.")

    game = tc.Game.from_deal(rules_for(contract, declarer, forehand), hands, skat)
    if contract != "null":  # the solver plays for points
        best = tc.solve(game).points
        print(
            f"  With every card open, it would take {best if game.turn == declarer else 120 - best} points."
        )
    play_cards(game, declarer, player)

    points, tricks = game.points[declarer], sum(trick.winner == declarer for trick in game.tricks)
    score = score_of(contract, bid, twelve, points, tricks)
    print(f"  It takes {tricks} of the tricks and {points} points, and scores {score}.")
    return [score if seat == declarer else 0 for seat in range(3)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=6)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--effort", type=float, default=0.3)
    args = parser.parse_args()
    rng, expert = random.Random(args.seed), tc.ai.Expert(effort=args.effort)
    sheet = [play_deal(rng, number % 3, expert) for number in range(args.deals)]
    print("Totals:", *map(sum, zip(*sheet, strict=True)))
