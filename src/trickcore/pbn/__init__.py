"""Portable Bridge Notation (PBN), the text format in which bridge programs exchange boards."""

import json
from collections.abc import Callable, Iterable

from trickcore.errors import InvalidRecord, wrong_type
from trickcore.game import Game
from trickcore.match import Match
from trickcore.pbn._board import Board, InvalidBoard
from trickcore.pbn._reading import read_board
from trickcore.pbn._syntax import read_blocks
from trickcore.pbn._writing import write_boards

__all__ = ["Board", "InvalidBoard", "dumps", "loads"]

MAX_SIZE = 32 * 2**20  # about 50,000 boards with their play


def loads(
    text: str | bytes | bytearray, on_error: Callable[[InvalidBoard], object] | None = None
) -> list[Board]:
    """The boards of a PBN file. Bytes are read as Unicode, so decode a Latin-1 file yourself.

    :param on_error: it gets each bad board's error, and the board is skipped. By default the first is raised.
    :raises InvalidBoard: with the line and the cause.
    :raises InvalidRecord: for a text that is longer than 32 MiB, or bytes that are not Unicode.
    """
    if not isinstance(text, (str, bytes, bytearray)):
        raise wrong_type("PBN", "a str or bytes", text)
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function", on_error)
    if len(text) > MAX_SIZE:
        raise InvalidRecord(f"the PBN is longer than the limit of {MAX_SIZE // 2**20} MiB")
    try:
        text = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        raise InvalidRecord(f"the PBN is not Unicode; if it is Latin-1, decode it first: {error}") from None
    boards = []
    for block in read_blocks(text):
        try:
            boards.append(read_board(block))
        except InvalidBoard as error:
            if on_error is None:
                raise
            on_error(error)
    return boards


def dumps(boards: Game | Board | Match | Iterable[Game | Board]) -> str:
    """PBN 2.1 for games of :class:`~trickcore.Bridge`, finished or not. It shows every hand.

    The tags that a game settles are written from the game. In any other, a line break becomes a space.
    """
    if isinstance(boards, Match):
        boards = boards.games
    if isinstance(boards, (Game, Board)):
        boards = [boards]
    if isinstance(boards, (str, bytes)) or not isinstance(boards, Iterable):
        raise wrong_type("boards", "a Game, a Board, a Match or a list", boards)
    return write_boards(boards)
