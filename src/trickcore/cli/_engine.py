"""Serve games to another program: JSON-RPC 2.0 on standard input and output, one message a line."""

import argparse
import sys

from trickcore.ai import Model
from trickcore.cli._rpc import Server
from trickcore.cli._tables import MAX_TABLES, Tables


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="FILE",
        help="a model for the tables whose rules it plays; give it again for more",
    )
    parser.epilog = f"The methods are {', '.join(Tables().methods())}. It holds up to {MAX_TABLES:,} tables."


def run(args: argparse.Namespace) -> int:
    Server(Tables(list(map(Model, args.model))).methods()).serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0
