"""Serve games to another program: JSON-RPC 2.0 on standard input and output, one message a line."""

import argparse
import sys

from trickcore.cli._rpc import Server
from trickcore.cli._tables import MAX_TABLES, Tables


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"The methods are {', '.join(Tables().methods())}. It holds up to {MAX_TABLES:,} tables."


def run(args: argparse.Namespace) -> int:
    Server(Tables().methods()).serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0
