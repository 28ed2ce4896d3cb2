"""Measures the players: scores, time a move, what more effort buys, and how honest the chances are.

With no arguments it runs everything, which takes over an hour of one core.
"""

import argparse
import functools
import itertools
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Random, advise

GAMES = {
    "briscola": tc.Briscola(),
    "briscola4": tc.Briscola(players=4),
    "tarocchi": tc.Tarocchi(),
    "chiamata": tc.Chiamata(),
    "hearts": tc.Hearts(),
    "oh_hell": tc.OhHell(),
    "brisca": tc.Brisca(),
    "tressette": tc.Tressette(),
    "french_tarot": tc.FrenchTarot(),
}
SEED = 2027


def show(name, first, second, deals, pool):
    report = tc.arena(GAMES[name], first, second, deals, SEED, pool)
    low, high = report.interval
    payoff = statistics.fmean(report.payoffs)
    result = f"{report.score:.1%} ({low:.1%} to {high:.1%}), mean payoff {payoff:+.2f}"
    print(f"{name}: {first} against {second}: {result}, {deals} deals", flush=True)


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


def result_for(game, seat):
    winners = game.result.winners
    return seat in winners if winners else 0.5


def forecasts(rules, effort, seed):
    """Chances given in a self-played deal, each with the result that followed: for every move made, and for
    two of the moves turned down, which are then played out in the same way."""
    game, made, turned_down = tc.Game(rules, SEED << 32 | seed), [], []
    while (seat := game.turn) is not None:
        best, *others = advise(game.view(seat), effort=effort)
        made.append((seat, best.win_chance))
        turned_down += [(game.copy(), other) for other in others]
        game.play(best.move)
    tried = []
    for position, other in random.Random(seed).sample(turned_down, 2) if game.tricks else ():
        seat = position.turn
        position.play(other.move)
        while position.turn is not None:
            position.play(Expert(effort=effort)(position.view(position.turn)))
        tried.append((other.win_chance, result_for(position, seat)))
    return [(chance, result_for(game, seat)) for seat, chance in made], tried


def calibration(name, args, pool):
    deals = pool.map(functools.partial(forecasts, GAMES[name], args.effort), range(args.deals), chunksize=10)
    made, turned_down = zip(*deals, strict=True)
    for moves, by_deal, parts in (("made", made, 10), ("turned down", turned_down, 5)):
        errors = [[] for _ in range(parts)]
        for chance, result in itertools.chain(*by_deal):
            errors[min(int(parts * chance), parts - 1)].append(result - chance)
        gaps = " ".join(f"{100 * statistics.fmean(part):+.1f}" if part else "-" for part in errors)
        print(f"{name}, moves {moves}: wins beyond the chance given, in {parts} bands: {gaps}", flush=True)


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
