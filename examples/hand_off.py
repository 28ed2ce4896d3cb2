"""Solo Whist, by the hand-off: the bidding is plain Python, and the engine plays the cards.

Its bidding cannot be declared, since one seat may propose a partnership and any other may accept it.
"""

import functools
import random

import trickcore as tc
from trickcore.scoring import is_dealer, side, where

TRICK = tc.TrickRules(deck=tc.FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=tc.Follow.SUIT)
DEALER = 3


@functools.cache
def score_for(is_solo, has_dealer):
    """A formula knows no seat by its number, so it tells the bidders by whether the dealer is among them."""
    needed, stake = (5, 3) if is_solo else (8, 1)
    as_bidder, as_opponent = (
        where(side.tricks >= needed, stake, -stake),
        where(side.tricks > 13 - needed, 1, -1),
    )
    return where(side.sum(is_dealer) == int(has_dealer), as_bidder, as_opponent)


def rules_for(bidders, trump):
    """The card play of one deal. Two bidders need eight tricks, and a lone one five."""
    return tc.Rules(
        name="solo_whist",
        players=4,
        hand_size=13,
        trick=TRICK,
        trump=trump,
        sides=[0 if seat in bidders else 1 for seat in range(4)],
        points_per_trick=1,
        score=score_for(len(bidders) == 1, DEALER in bidders),
    )


def bidders_of(hands, trump):
    """A strong hand plays solo. Failing that, a fair one proposes, and the next fair one accepts."""
    strengths = [sum(card.suit is trump or card.rank == 1 for card in hand) for hand in hands]
    solos = [seat for seat, strength in enumerate(strengths) if strength >= 6]
    fair = [seat for seat, strength in enumerate(strengths) if strength >= 4]
    return solos[:1] or (fair[:2] if len(fair) > 1 else [])


def play_deal(seed, player):
    """Returns the finished game, or None if nobody will play."""
    cards = random.Random(seed).sample(list(TRICK.deck), 52)
    hands, turn_up = [cards[seat::4] for seat in range(4)], cards[-1]
    if not (bidders := bidders_of(hands, turn_up.suit)):
        return None
    game = tc.Game.from_deal(rules_for(bidders, turn_up.suit), hands, dealer=DEALER)
    while not game.is_over:
        view = game.view(game.turn)
        if turn_up in view.unseen:  # everybody saw the dealer's last card
            view = view.assuming(holds={DEALER: [turn_up]})
        game.play(player(view))
    return game


if __name__ == "__main__":
    for seed in range(6):
        game = play_deal(seed, tc.ai.Expert(effort=0.05))
        print(f"Tricks {game.points}, scores {game.scores}" if game else "All pass.")
