"""Compare two or more players over duplicate deals."""

import argparse
import contextlib
import math
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from typing import Any, cast

from trickcore import ai
from trickcore._plumbing.arguments import whole
from trickcore.cli import _common, _games, _importing, _models, _standings, _workers
from trickcore.errors import PlayerFailed, TrickcoreError, shown
from trickcore.rules import Rules
from trickcore.tournament import Player, arena, league

_PLAYER_HELP = "random, quick, heuristic, expert, a FILE.model for expert to use, or module:callable"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _games.add_name(parser)
    parser.add_argument("first", metavar="A", help=_PLAYER_HELP)
    parser.add_argument("second", metavar="B", help=_PLAYER_HELP)
    parser.add_argument("others", metavar="C", nargs="*", default=[], help="more players, for a league")
    parser.add_argument(
        "--deals", type=int, default=1000, metavar="N", help="each pair plays each twice (default: 1000)"
    )
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--wins", type=int, metavar="N", help="play a match to N wins in place of each deal")
    length.add_argument("--to", type=int, metavar="N", help="likewise, a match to a total score of N")
    parser.add_argument("--seed", type=int, metavar="N", help="makes the run repeatable")
    parser.add_argument("--effort", type=float, default=1.0, metavar="X", help="of expert (default: 1)")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, default=1, metavar="N", help="processes to use (default: 1)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    _games.add_options(parser)


def _player(name: str, rules: Rules, effort: float) -> Player:
    built_in: dict[str, Player] = {
        "random": ai.Random(),
        "quick": ai.Quick(),
        "heuristic": ai.Heuristic(),
        "expert": ai.Expert(0, effort),
    }
    if name.lower().endswith(".model"):
        return ai.Expert(0, effort, _models.for_rules(name, [rules]))
    if not _importing.names_an_object(name):
        if name.lower() not in built_in:
            raise TrickcoreError(f"a player must be {_PLAYER_HELP}, not {shown(name)}")
        return built_in[name.lower()]
    with _importing.blamed(name):
        found = _importing.object_named(name)
        player = found() if isinstance(found, type) else found
    is_callable = callable(player)
    if not is_callable:
        raise TrickcoreError(f"{name} is not callable")
    return cast("Player", player)


def _executor(args: argparse.Namespace) -> contextlib.AbstractContextManager[Executor | None]:
    if args.scheduler:
        return _workers.cluster(args.scheduler)
    workers = whole(args.workers, "--workers", 1, 1024)
    return _workers.processes(workers) if workers > 1 else contextlib.nullcontext()


@contextlib.contextmanager
def _playing(args: argparse.Namespace, pairs: int) -> Iterator[dict[str, Any]]:
    """Yields the keywords that arena and league share."""
    try:
        with _executor(args) as executor, _common.progress_bar("deals", pairs * args.deals) as progress:
            length = {"deals": args.deals, "wins": args.wins, "target": args.to}
            yield {**length, "seed": args.seed, "executor": executor, "progress": progress}
    except PlayerFailed as error:
        raise TrickcoreError(f"{error}\nThe position, for `trickcore replay`:\n{error.record}") from error
    except BrokenExecutor as error:
        raise TrickcoreError(f"a worker died: {error}") from error


def run(args: argparse.Namespace) -> int:
    rules, names = _games.rules_from(args), [args.first, args.second, *args.others]
    players = [_player(name, rules, args.effort) for name in names]
    if args.others:
        with _playing(args, math.comb(len(names), 2)) as keywords:
            table = league(rules, dict(zip(_told_apart(names), players, strict=True)), **keywords)
        print(_standings.of_league(rules, table, args.seed, as_json=args.json))
    else:
        with _playing(args, 1) as keywords:
            report = arena(rules, players[0], players[1], **keywords)
        print(_standings.of_pair(rules, (args.first, args.second), report, args.seed, as_json=args.json))
    return 0


def _told_apart(names: list[str]) -> list[str]:
    """A player that is named again is entered again, as "random #2"."""
    return [
        f"{name} #{names[: i + 1].count(name)}" if name in names[:i] else name for i, name in enumerate(names)
    ]
