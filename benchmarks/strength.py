"""Measures the players: scores, time a move, what more effort buys, and how honest the chances are.

With no arguments it runs everything, which takes over an hour of one core.
"""

import argparse
import functools
import time
from concurrent.futures import ProcessPoolExecutor

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Random, advise

GAMES = {"briscola": tc.Briscola(), "briscola4": tc.Briscola(players=4), "tarocchi": tc.Tarocchi()}
SEED = 2027


def show(name, first, second, deals, pool):
    report = tc.arena(GAMES[name], first, second, deals, SEED, pool)
    low, high = report.interval
    print(
        f"{name}: {first} against {second}: {report.score:.1%} ({low:.1%} to {high:.1%}), {deals} deals",
        flush=True,
    )


def milliseconds_a_move(rules):
    spent = []

    def timed(view):
        started = time.process_time()
        move = Expert()(view)
        spent.append(time.process_time() - started)
        return move

    tc.arena(rules, timed, Heuristic(), 20, SEED)
    return 1e3 * sum(spent) / len(spent)


def scores(name, args, pool):
    show(name, Heuristic(), Random(), 10_000, pool)
    show(name, Expert(effort=args.effort), Heuristic(), args.deals, pool)


def timing(name, args, pool):
    print(f"{name}: Expert takes {milliseconds_a_move(GAMES[name]):.1f} ms a move", flush=True)


def effort(name, args, pool):
    show(name, Expert(effort=args.effort), Expert(effort=args.effort / 30), args.deals, pool)


def forecasts(rules, effort, seed):
    """The chance given for each move of a self-played deal, with the result that followed."""
    game, said = tc.Game(rules, SEED << 32 | seed), []
    while game.turn is not None:
        best = advise(game.view(game.turn), effort=effort)[0]
        said.append((game.turn, best.win_chance))
        game.play(best.move)
    winners = game.result.winners
    return [(chance, seat in winners if winners else 0.5) for seat, chance in said]


def calibration(name, args, pool):
    tenths = [[] for _ in range(10)]
    for deal in pool.map(
        functools.partial(forecasts, GAMES[name], args.effort), range(args.deals), chunksize=10
    ):
        for chance, result in deal:
            tenths[min(int(10 * chance), 9)].append(result - chance)
    gaps = " ".join(f"{100 * sum(errors) / len(errors):+.1f}" for errors in tenths)
    print(f"{name}: points won beyond the chance given, by tenth: {gaps}; {args.deals} deals", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (timing, scores, effort, calibration)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for part in args.parts:
            for name in args.games:
                parts[part](name, args, pool)
