"""Replays random games of OpenSpiel's `spades` in the Spades of spades.py, and checks that they agree."""

import random

import pyspiel
from spades import Spades

import trickcore as tc

RULES = Spades()
# By OpenSpiel's action number: the cards, and then the bids.
MOVES = [RULES.deck.parse(rank + suit) for suit in "CDHS" for rank in "23456789TJQKA"]
MOVES += [tc.Call(str(bid)) for bid in range(14)]


def also_legal(game):
    """What may be legal here and not there: any bid, and any lead once spades are broken."""
    if game.phase is tc.Phase.BIDDING:
        return MOVES[52:]
    broken = any(card.suit is tc.Suit.SPADES for trick in game.tricks for card in trick.cards)
    return game.hand(game.turn) if broken and not game.table else ()


def replay(seed):
    rng, theirs = random.Random(seed), pyspiel.load_game("spades").new_initial_state()
    dealt = rng.sample(range(52), 52)
    for action in dealt:
        theirs.apply_action(action)
    ours = tc.Game.from_deal(RULES, [[MOVES[action] for action in dealt[seat::4]] for seat in range(4)])
    while not theirs.is_terminal():
        actions = theirs.legal_actions()
        assert set(ours.legal_moves()) == {*(MOVES[action] for action in actions), *also_legal(ours)}
        action = rng.choice([action for action in actions if action <= 52 + 4])  # low bids are often made
        ours.play(MOVES[action], seat=theirs.current_player())
        theirs.apply_action(action)
    assert list(ours.scores) == theirs.returns()
    return ours


if __name__ == "__main__":
    for seed in range(5):
        game = replay(seed)
        print(f"bids {game.bids}: both engines score {game.scores[:2]}")
