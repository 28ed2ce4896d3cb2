"""Measures the players: time a move, scores, what more effort buys, chances, bids and reviews.

With no arguments it runs everything, which takes several hours of one core.
"""

import argparse
import functools
import itertools
import math
import statistics
import time
from concurrent.futures import ProcessPoolExecutor

import rivals
import self_play
from releases import built_release

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Random

GAMES = {
    "briscola": tc.Briscola(),
    "briscola4": tc.Briscola(players=4),
    "tarocchi": tc.Tarocchi(),
    "tarocchi_dealer": tc.Tarocchi(all_pass="dealer"),
    "chiamata": tc.Chiamata(),
    "hearts": tc.Hearts(),
    "oh_hell": tc.OhHell(),
    "spades": tc.Spades(),
    "brisca": tc.Brisca(),
    "tressette": tc.Tressette(),
    "french_tarot": tc.FrenchTarot(),
    "euchre": tc.Euchre(),
    "belote": tc.Belote(),
    "skat": tc.Skat(),
    "schnapsen": tc.Schnapsen(),
    "bridge": tc.Bridge(),
}


def show(name, first, second, deals, seed, pool):
    report = tc.arena(GAMES[name], first, second, deals, seed, pool)
    low, high = report.interval
    payoff, margin = statistics.fmean(report.payoffs), 1.96 * statistics.stdev(report.payoffs) / deals**0.5
    result = f"{report.score:.1%} ({low:.1%} to {high:.1%}), payoff {payoff:+.2f} ± {margin:.2f}"
    print(
        f"{name}: {first} against {getattr(second, '__name__', second)}: {result}, {deals} deals", flush=True
    )


def milliseconds_a_move(rules, player):
    spent = []

    def timed(view):
        started = time.process_time()
        move = player(view)
        spent.append(time.process_time() - started)
        return move

    tc.arena(rules, timed, Heuristic(), 12, seed=2027)
    return 1e3 * statistics.fmean(spent)


def timing(name, args, pool):
    spent = milliseconds_a_move(GAMES[name], Expert(effort=args.effort))
    print(f"{name}: Expert takes {spent:.1f} ms a move", flush=True)


def scores(name, args, pool):
    show(name, Heuristic(), Random(), 10_000, args.seed, pool)
    show(name, Expert(effort=args.effort), Heuristic(), args.deals, args.seed, pool)


def outsiders(name, args, pool):
    expert = Expert(effort=args.effort)
    if name in ("briscola4", "tarocchi_dealer"):
        built_release("1.0")  # before the workers, which would each build it
        show(name, expert, rivals.expert_of_release_1_0, args.deals, args.seed, pool)
    elif name in ("hearts", "oh_hell"):
        ours, trial = (milliseconds_a_move(GAMES[name], player) for player in (expert, rivals.ISMCTS(200)))
        rival = rivals.ISMCTS(math.ceil(200 * 2 * ours / trial))
        theirs = milliseconds_a_move(GAMES[name], rival)
        print(f"{name}: Expert takes {ours:.1f} ms a move, and {rival} {theirs:.1f}", flush=True)
        show(name, expert, rival, args.deals, args.seed, pool)


def effort(name, args, pool):
    show(name, Expert(effort=args.effort), Expert(effort=args.effort / 30), args.deals, args.seed, pool)


def seeds(args):
    return range(args.seed << 32, (args.seed << 32) + args.deals)


def calibration(name, args, pool):
    forecasts = functools.partial(self_play.forecasts, GAMES[name], args.effort, args.turned_down)
    games, made, turned_down = zip(*pool.map(forecasts, seeds(args), chunksize=10), strict=True)
    for moves, by_deal, bands in (("made", made, 10), ("turned down", turned_down, 5)):
        if any(by_deal):
            gaps = " ".join(self_play.gaps(by_deal, bands))
            print(f"{name}, moves {moves}: wins beyond the chance given, by band: {gaps}", flush=True)
    if bidding := self_play.contracts(games):
        print(f"{name}: Expert {bidding}", flush=True)


def bidding(name, args, pool):
    for player, deals in ((Heuristic(), 10_000), (Expert(effort=args.effort), args.deals)) * (
        name == "bridge"
    ):
        first = args.seed << 32
        judged = pool.map(
            functools.partial(self_play.bridge_contract, player), range(first, first + deals), chunksize=10
        )
        games, far_down = (
            [flag for flag in column if flag is not None] for column in zip(*judged, strict=True)
        )
        print(
            f"{name}: {player} reaches a game on {statistics.fmean(games):.1%} of {len(games)} strong deals, "
            f"and goes down more than three in {statistics.fmean(far_down):.1%} of {len(far_down)} contracts",
            flush=True,
        )


def reviews(name, args, pool):
    for player in (Expert(seed=1, effort=args.effort), Heuristic(), Random()):
        reviewed = functools.partial(self_play.reviewed, GAMES[name], player, args.effort)
        choices = list(itertools.chain(*pool.map(reviewed, seeds(args))))
        others, mistakes = (statistics.fmean(column) for column in zip(*choices, strict=True))
        print(
            f"{name}: {player}: {len(choices)} choices, {others:.1%} differ, {mistakes:.1%} mistakes",
            flush=True,
        )


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (timing, scores, outsiders, effort, calibration, reviews, bidding)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--turned-down", type=int, default=0, help="moves a deal to play out for calibration")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for part in args.parts:
            for name in args.games:
                parts[part](name, args, pool)
