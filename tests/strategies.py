"""Hypothesis strategies for valid rule sets."""

import model
from helpers import SUITS, to_cards, to_move
from hypothesis import strategies as st

import trickcore as tc

_DECKS = {
    "italian": model.deck_of(model.ITALIAN_RANKS),
    "french": model.deck_of(model.FRENCH_RANKS),
    "tarot": model.TAROT,
}
_CODES = dict(enumerate(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K"], 1))


@st.composite
def rule_sets(draw, two_sided=False, most_cards=78):
    """Rules, and the model's account of them."""
    rng = draw(st.randoms(use_true_random=True))
    family = rng.choice(sorted(_DECKS))
    players = rng.choice([2, 2, 4, 6] if two_sided else [2, 3, 4, *range(2, 9)])
    sides = 2 if two_sided else rng.choice([n for n in range(2, players + 1) if players % n == 0])
    most_tricks = min(len(_DECKS[family]), most_cards) // players
    tricks = rng.choice([most_tricks, rng.randint(1, most_tricks)])
    deck = sorted(rng.sample(_DECKS[family], tricks * players))
    follow = rng.choice(["free", "free", "suit", "suit_or_trump", "overtrump"])
    hand_size = rng.randint(1, tricks) if follow == "free" else tricks
    trump = rng.choice([None, rng.randrange(4), "dealers_last"] + ["turn_up"] * 2 * (hand_size < tricks))

    ranks = sorted({rank for suit, rank in _DECKS[family] if suit < 4})
    orders = [rng.sample(ranks, len(ranks)) for _ in range(4)]
    lifted = rng.sample(deck, min(rng.choice([0, 0, 4]), len(deck)))
    trumps = [card for card in deck if card in lifted or (card[0] == model.TRUMPS and card != model.FOOL)]
    rng.shuffle(trumps)
    values = rng.choice([[0, 0, 1, 2], [0, 0, 0, 0, 3, 11], [-3, 0, 0, 5], [1], [-200, 300]])
    points = {card: rng.choice(values) for card in deck}
    per_trick, last_trick = rng.choice([0, 0, 1, -2]), rng.choice([0, 0, 3, -5])

    trick = tc.TrickRules(
        deck=tc.Deck(family, to_cards(deck)),
        order={SUITS[suit]: " ".join(_CODES[rank] for rank in orders[suit]) for suit in range(4)},
        follow=tc.Follow(follow),
        points={to_move(card): value for card, value in points.items()},
        trumps=to_cards(trumps),
    )
    rules = tc.Rules(
        name="generated",
        players=players,
        sides=sides,
        hand_size=hand_size,
        trump=tc.Trump(trump) if isinstance(trump, str) else None if trump is None else SUITS[trump],
        trick=trick,
        points_per_trick=per_trick,
        last_trick=last_trick,
    )
    spec = model.Spec(
        players, sides, hand_size, deck, orders, points, follow, trump, trumps, per_trick, last_trick
    )
    return rules, spec
