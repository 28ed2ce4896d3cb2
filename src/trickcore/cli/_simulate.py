"""Play random games in bulk, and report wins, points and payoffs by seat."""

import argparse
import json
import math
import time
from typing import Any

from rich.table import Table

from trickcore.cli import _common, _games
from trickcore.simulation import Stats, simulate

_Z = 1.96


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _games.add_name(parser)
    parser.add_argument("--games", type=int, default=1_000_000, metavar="N", help="default: 1000000")
    parser.add_argument("--seed", type=int, metavar="N", help="makes the run repeatable")
    parser.add_argument("--threads", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    _games.add_options(parser)


def _wilson(wins: int, games: int) -> tuple[float, float]:
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)


def _summary(stats: Stats) -> dict[str, Any]:
    margins = [_Z * deviation / math.sqrt(max(stats.games - 1, 1)) for deviation in stats.stdev_points]
    means = zip(stats.mean_points, margins, strict=True)
    return {
        "games": stats.games,
        "draws": stats.draws,
        "wins": stats.wins,
        "win_rate_intervals": [_wilson(wins, stats.games) for wins in stats.wins],
        "mean_points": stats.mean_points,
        "mean_points_intervals": [(mean - margin, mean + margin) for mean, margin in means],
        "kernel": stats.kernel,
    }


def run(args: argparse.Namespace) -> int:
    rules = _games.rules_from(args)
    with _common.progress_bar("games", args.games) as report:
        started = time.perf_counter()
        stats = simulate(rules, args.games, args.seed, args.threads, progress=report)
        speed = stats.games / (time.perf_counter() - started)
    has_score = rules.score is not None
    summary = _summary(stats)
    if has_score:
        summary["mean_payoffs"] = stats.mean_payoffs
    if args.json:
        run = {"game": rules.name, "options": rules._arguments(), "seed": args.seed, "threads": args.threads}
        print(json.dumps({**run, **summary, "games_per_second": speed}, indent=2, default=str))
        return 0

    table = Table(box=None, pad_edge=False)
    headings = ["seat", "wins", "win rate", "95% interval", "mean points", "95% interval"]
    for heading in headings + ["payoff"] * has_score:
        table.add_column(heading, justify="right")
    for seat, wins in enumerate(stats.wins):
        rates = summary["win_rate_intervals"][seat]
        points = [limit / rules.unit for limit in summary["mean_points_intervals"][seat]]
        table.add_row(
            str(seat), f"{wins:,}", f"{wins / stats.games:.2%}", f"{rates[0]:.2%} to {rates[1]:.2%}",
            f"{stats.mean_points[seat] / rules.unit:.2f}", f"{points[0]:.2f} to {points[1]:.2f}",
            *[f"{stats.mean_payoffs[seat]:+.3f}"] * has_score,
        )  # fmt: skip
    console = _common.new_console()
    console.print(f"{rules.name}: {stats.games:,} random games, {stats.draws:,} with no winner", style="bold")
    console.print(table)
    console.print(f"{speed:,.0f} games a second; kernel: {stats.kernel}; threads: {args.threads}")
    return 0
