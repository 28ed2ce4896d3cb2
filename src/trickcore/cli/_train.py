"""Train a model for the expert player by self-play."""

import argparse
import os
import sys
from collections.abc import Callable

from trickcore.cli import _common, _games, _signals
from trickcore.training import train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _games.add_name(parser)
    parser.add_argument("--out", required=True, metavar="FILE", help="where to write the model")
    parser.add_argument("--overwrite", action="store_true", help="replace that file if it exists")
    parser.add_argument("--games", type=int, default=100_000, metavar="N", help="default: 100000")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument("--start", metavar="FILE", help="a model to go on from")
    _games.add_options(parser)


def _announcing_calibration(show: Callable[[int], None], games: int) -> Callable[[int], None]:
    """The bar is full by then, and a run would seem to hang. Only that step repeats the full count."""
    times_full = 0

    def progress(played: int) -> None:
        nonlocal times_full
        times_full += played == games
        if times_full == 2:
            print(
                "Expert now plays itself to calibrate its chances, which may take minutes.", file=sys.stderr
            )
        show(played)

    return progress


def run(args: argparse.Namespace) -> int:
    # The matrices are so small that NumPy's threads would only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    rules = _games.rules_from(args)
    try:
        with _signals.raised(), _common.progress_bar("games", args.games) as show:
            progress = _announcing_calibration(show, args.games)
            model = train(
                rules,
                args.out,
                args.games,
                args.seed,
                start=args.start,
                progress=progress,
                overwrite=args.overwrite,
            )
    except KeyboardInterrupt:
        print("The same command goes on from the last checkpoint.", file=sys.stderr)
        raise
    size = os.path.getsize(model.path) / 1000
    print(
        _common.printable(f"{model.path}: {rules.name}, {model.games:,} games of self-play, {size:,.0f} kB")
    )
    return 0
