"""The games and positions that the benchmarks and the guard share."""

import random

import trickcore as tc

GAMES = {"briscola": tc.Briscola(), "tarocchi": tc.Tarocchi(all_pass="dealer")}
SHARED_GAMES = {"hearts": tc.Hearts(), "oh_hell": tc.OhHell(players=4, tricks=7)}
ALL_GAMES = GAMES | SHARED_GAMES
IN_OPEN_SPIEL = {"hearts": "hearts", "oh_hell": "oh_hell(players=4,num_tricks_fixed=7)"}
# Choosing a move must cost next to nothing, or the loops would time the random module.
CHOICES = random.Random(1).randbytes(1 << 16)


def with_cards_left(rules, cards, seed=1):
    game, rng = tc.Game(rules, seed), random.Random(seed)
    while sum(game.hand_sizes) + game.stock_size > cards:
        game.play(rng.choice(game.legal_moves()))
    return game


def mid_game(rules, seed=1):
    start = tc.Game(rules, seed)
    left_out = start.stock_size if isinstance(rules, tc.OhHell) else 0
    return with_cards_left(rules, (len(rules.deck) + left_out) // 2, seed)


def play_first_moves(rules, games):
    """With no work in choosing, this is the cost of the library alone."""
    for seed in range(games):
        game = tc.Game(rules, seed=seed)
        while moves := game.legal_moves():
            game.play(moves[0])


def play_games(rules, games):
    """Returns the number of moves made."""
    made = 0
    for seed in range(games):
        game = tc.Game(rules, seed=seed)
        while moves := game.legal_moves():
            game.play(moves[CHOICES[made] % len(moves)])
            made += 1
    return made
