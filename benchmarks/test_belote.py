"""Belote from the first lead, beside colver, an engine in Rust for Belote with an auction."""

import colver
from workloads import clocked, medians, timed

import trickcore as tc

BELOTE = tc.Belote()
SUITS = "SHDC"
# In colver's order
CARDS = [
    BELOTE.deck.parse(rank + suit) for suit in SUITS for rank in ("7", "8", "9", "J", "Q", "K", "10", "A")
]


def at_the_first_lead(seed):
    """The same position in both libraries. Seat 0 takes, and leads."""
    game = tc.Game(BELOTE, seed, dealer=3)
    game.play("take")
    hands = [[CARDS.index(card) for card in game.hand(seat)] for seat in range(4)]
    peer = colver.Env.deal_with_hands(3, hands)
    peer.set_contract([card.suit for card in CARDS[::8]].index(game.trump), 80, 0, 0)
    peer.set_phase_playing()
    return game, peer


def test_playouts(take_turns):
    positions = [at_the_first_lead(seed) for seed in range(10)]
    take_turns(
        timed(
            "simulate_game[belote]", 200_000, lambda: [tc.simulate(game, 20_000, 1) for game, _ in positions]
        ),
        timed("colver_rollout", 20_000, lambda: [peer.rollout(2000) for _, peer in positions]),
        rounds=60,
    )


def test_solving_every_lead(record):
    """In colver a seat that cannot overtrump need not trump, which changes some totals. It also adds 90 for
    taking every trick."""
    pairs, agreed = [], []
    for game, peer in map(at_the_first_lead, range(51)):
        ours, theirs = clocked(tc.solve_moves, game), clocked(peer.solve_scores)
        agreed += [ours[0][CARDS[card]] == min(total, 162) for card, total in theirs[0]["scores"]]
        pairs.append((ours, theirs))
    assert sum(agreed) > 0.8 * len(agreed)
    record(medians(["solve_moves[belote]", "colver_solve_scores"], pairs))
