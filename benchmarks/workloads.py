"""The games, positions and loops that the benchmarks and the guard share. Release 1.0 imports this too."""

import random
import statistics
import time

import trickcore as tc

GAMES = {"briscola": tc.Briscola(), "tarocchi": tc.Tarocchi(all_pass="dealer")}
# Choosing a move must cost next to nothing, or the loops would time the random module.
CHOICES = random.Random(1).randbytes(1 << 16)


def clocked(function, *arguments):
    """Its answer, and the nanoseconds that it took."""
    started = time.perf_counter_ns()
    answer = function(*arguments)
    return answer, time.perf_counter_ns() - started


def timed(name, units, function, *arguments):
    """A turn for take_turns: a call that does `units` of something."""
    return lambda: {name: clocked(function, *arguments)[1] / units}


def medians(names, pairs):
    """Takes a pair of (answer, nanoseconds) for each position."""
    return {
        name: statistics.median(cost for _, cost in results)
        for name, results in zip(names, zip(*pairs, strict=True), strict=True)
    }


def with_cards_left(rules, cards, seed=1):
    game, rng = tc.Game(rules, seed), random.Random(seed)
    while sum(game.hand_sizes) + game.stock_size > cards:
        game.play(rng.choice(game.legal_moves()))
    return game


def after_tricks(rules, tricks, seed=1):
    game, rng = tc.Game(rules, seed), random.Random(seed)
    while len(game.tricks) < tricks:
        game.play(rng.choice(game.legal_moves()))
    return game


def mid_game(rules, seed=1):
    left_out = tc.Game(rules, seed).stock_size if isinstance(rules, tc.OhHell) else 0
    return with_cards_left(rules, (len(rules.deck) + left_out) // 2, seed)


def hardest_view(game):
    """One that is not the soloist's, since that hides the discards too."""
    return game.view(1 if game.soloist != 1 else 2)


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


def simulated_game_cost(name, games):
    return clocked(tc.simulate, GAMES[name], games, 1)[1] / games


def expert_move_cost():
    """In Briscola, while the network decides."""
    views = [game.view(game.turn) for game in (after_tricks(GAMES["briscola"], n) for n in (1, 5, 9))]
    return clocked(list, map(tc.ai.Expert(), views))[1] / len(views)


def solve_tarocchi(tricks, seed):
    """The total, or None if the default limit stops it; and the nanoseconds."""

    def total(game):
        try:
            return tc.solve(game).points
        except tc.SearchLimit:
            return None

    return clocked(total, with_cards_left(GAMES["tarocchi"], 3 * tricks, seed))
