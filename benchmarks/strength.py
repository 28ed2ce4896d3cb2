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


def show(name, first, second, args, pool, deals=None, **length):
    rules, deals = GAMES.get(name, rivals.FAIR_OH_HELL), deals or args.deals
    report = tc.arena(rules, first, second, deals, args.seed, pool, **length)
    low, high = report.interval
    payoff, margin = statistics.fmean(report.payoffs), 1.96 * statistics.stdev(report.payoffs) / deals**0.5
    result = f"{report.score:.1%} ± {50 * (high - low):.1f}, payoff {payoff:+.2f} ± {margin:.2f}"
    print(
        f"{name}: {first} against {second}: {result}, {deals} {'matches' if length else 'deals'}", flush=True
    )


def milliseconds_a_move(rules, player):
    """Over the turns that have a choice."""
    spent = []

    def timed(view):
        started = time.process_time()
        move = player(view)
        spent.extend([time.process_time() - started] * (len(view.legal_moves()) > 1))
        return move

    tc.arena(rules, timed, Heuristic(), 12, seed=2027)
    return 1e3 * statistics.fmean(spent)


def expert_for(args, **settings):
    return Expert(effort=args.effort, model=args.model, **settings)


def timing(name, args, pool):
    spent = milliseconds_a_move(GAMES[name], expert_for(args))
    print(f"{name}: {expert_for(args)} takes {spent:.1f} ms a move", flush=True)


def scores(name, args, pool):
    show(name, Heuristic(), Random(), args, pool, 10_000)
    show(name, expert_for(args), Heuristic(), args, pool)


def last_release(name, args, pool):
    if rivals.LastExpert.can_play(GAMES[name]):
        built_release("1.1")  # before the workers, which would each build it
        show(name, expert_for(args), rivals.LastExpert(has_models=args.model is None), args, pool)


def outsiders(name, args, pool):
    """Each gets at least as much time as Expert takes."""
    expert = Expert(effort=args.effort, model=False)
    if name == "oh_hell":
        rules, name = rivals.FAIR_OH_HELL, "fair oh_hell"
        ours, trial = (milliseconds_a_move(rules, player) for player in (expert, rivals.ISMCTS(1000)))
        rival = rivals.ISMCTS(math.ceil(1100 * ours / trial))
    elif name in ("skat", "belote", "bridge"):
        rules, expert = GAMES[name], rivals.InCardPlay(expert)
        ours = milliseconds_a_move(rules, expert)
        solvers = (rivals.InCardPlay(rivals.SampleSolver(tricks)) for tricks in range(4, 14))
        rival = next(solver for solver in solvers if milliseconds_a_move(rules, solver) >= ours)
    else:
        return
    print(f"{name}: Expert takes {ours:.1f} ms a move, and {rival} {milliseconds_a_move(rules, rival):.1f}")
    show(name, expert, rival, args, pool)


def matches(name, args, pool):
    if target := {"hearts": 100, "spades": 500, "euchre": 10}.get(name):
        show(name, expert_for(args), rivals.DealByDeal(expert_for(args)), args, pool, target=target)


def skills(name, args, pool):
    for skill in (1, 4, 7, 10) * (name == "briscola"):
        show(name, expert_for(args, skill=skill), Heuristic(), args, pool)


def effort(name, args, pool):
    show(name, expert_for(args), Expert(effort=args.effort / 30, model=args.model), args, pool)


def seeds(args):
    return range(args.seed << 32, (args.seed << 32) + args.deals)


def calibration(name, args, pool):
    forecasts = functools.partial(self_play.forecasts, GAMES[name], args.effort, args.model, args.turned_down)
    games, made, turned_down, bids = zip(*pool.map(forecasts, seeds(args), chunksize=10), strict=True)
    for moves, by_deal, bands in (("made", made, 10), ("turned down", turned_down, 5)):
        if any(by_deal):
            gaps = " ".join(self_play.gaps(by_deal, bands))
            print(f"{name}, moves {moves}: wins beyond the chance given, by band: {gaps}", flush=True)
    if any(map(any, bids)):
        gaps = " ".join(next(self_play.gaps(by_deal, 1)) for by_deal in zip(*bids, strict=True))
        print(f"{name}, bids: wins beyond the chance given, by seat: {gaps}", flush=True)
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
    listed = [timing, scores, last_release, outsiders, matches, skills, effort, calibration, reviews, bidding]
    parts = {part.__name__: part for part in listed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--no-model", dest="model", action="store_const", const=False)
    parser.add_argument("--turned-down", type=int, default=0, help="moves a deal to play out for calibration")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for part in args.parts:
            for name in args.games:
                parts[part](name, args, pool)
