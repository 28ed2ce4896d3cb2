"""Train a model for the expert player by self-play."""

import argparse
import contextlib
import logging
import os
import sys
from collections.abc import Callable

from trickcore.cli import _common, _family, _games, _signals, _workers
from trickcore.training import train

_GAMES_WORTH_A_NOTICE = 200
_NO_LOG = logging.NullHandler()  # the command prints the trials itself


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _games.add_name(parser)
    parser.add_argument("--out", required=True, metavar="FILE", help="where to write the model")
    parser.add_argument("--overwrite", action="store_true", help="replace that file if it exists")
    parser.add_argument("--games", type=int, default=100_000, metavar="N", help="default: 100000")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument("--start", metavar="FILE", help="a model to go on from")
    parser.add_argument("--wide", action="store_true", help="a larger critic, for millions of games")
    parser.add_argument(
        "--threads",
        type=int,
        default=min(os.cpu_count() or 1, 256),
        metavar="N",
        help="default: one for each core",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play the games on this Dask cluster")
    _family.add_arguments(parser)
    _games.add_options(parser, takes_lists=True)


def _announcing_calibration(show: Callable[[int], None], games: int) -> Callable[[int], None]:
    """The bar is full by then, and a run would seem to hang. Only that step repeats the full count."""
    times_full = 0

    def progress(played: int) -> None:
        nonlocal times_full
        times_full += played == games
        if times_full == 2 and games >= _GAMES_WORTH_A_NOTICE:
            print(
                "Expert now plays, to calibrate the model and to see if it helps. That may take minutes.",
                file=sys.stderr,
            )
        show(played)

    return progress


def run(args: argparse.Namespace) -> int:
    # The matrices are so small that NumPy's threads would only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    listed = _family.rules_from(args)
    logging.getLogger("trickcore").addHandler(_NO_LOG)
    cluster = _workers.cluster(args.scheduler) if args.scheduler else contextlib.nullcontext()
    try:
        with _signals.raised(), cluster as executor, _common.progress_bar("games", args.games) as show:
            model = train(
                listed,
                args.out,
                args.games,
                args.seed,
                threads=args.threads,
                executor=executor,
                wide=args.wide,
                start=args.start,
                progress=_announcing_calibration(show, args.games),
                overwrite=args.overwrite,
            )
    except KeyboardInterrupt:
        print("The same command goes on from the last checkpoint.", file=sys.stderr)
        raise
    learnt = listed[0].name + f" in {len(listed):,} rule sets" * (len(listed) > 1)
    size = os.path.getsize(model.path) / 1000
    lines = [
        f"{model.path}: {learnt}, {model.games:,} games of self-play, {size:,.0f} kB",
        *map(str, model.trials),
    ]
    print(_common.printable("\n".join(lines)))
    return 0
