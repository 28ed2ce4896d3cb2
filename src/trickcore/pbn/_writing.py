"""Writes boards in the order and the layout of PBN's export format."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping

from trickcore.errors import TrickcoreError, shown, wrong_type
from trickcore.game import Game
from trickcore.games.bridge import Vulnerability, bridge_with, vulnerability_of_board
from trickcore.pbn._board import Board
from trickcore.pbn._names import (
    CARDS,
    MANDATORY_TAGS,
    NAMES,
    RANKS,
    SEATS,
    SUITS,
    VULNERABILITIES,
    contract_of,
    count_calls,
)
from trickcore.pbn._syntax import MAX_TAGS, MAX_VALUE, escaped, is_table, spelling
from trickcore.rules import Phase

_CONTROLS = re.compile("\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def write_boards(boards: Iterable[Game | Board]) -> str:
    lines, number = ["% PBN 2.1"], 0
    for item in boards:
        board = item if isinstance(item, Board) else Board(item)
        if not isinstance(board.game, Game):
            raise wrong_type("a board", "a Game or a Board", board.game)
        vulnerable = _vulnerability(board.game)
        number = _next_number(number, board.game.dealer, vulnerable)
        lines += [*_board_lines(board, number, vulnerable), ""]
    return "\n".join(lines)


def _vulnerability(game: Game) -> Vulnerability:
    for vulnerable in VULNERABILITIES:
        if game.rules == bridge_with(vulnerable):
            return vulnerable
    raise TrickcoreError(
        f"PBN holds only games of Bridge with its usual rules, and this is {shown(game.rules.name)}"
    )


def _next_number(last: int, dealer: int, vulnerable: Vulnerability) -> int:
    """For a game with no Board tag: the next board that has its dealer and its vulnerability."""
    numbers = itertools.count(last + 1)
    return next(n for n in numbers if (n - 1) % 4 == dealer and vulnerability_of_board(n) == vulnerable)


def _one_line(text: object, name: str) -> str:
    if not isinstance(text, str):
        raise wrong_type(name, "a str", text)
    return _CONTROLS.sub(" ", text)


def _tag(name: str, value: object) -> str:
    text = _one_line(value, f"the tag {name}")
    if len(text) > MAX_VALUE:
        raise TrickcoreError(f"the tag {name} may have at most {MAX_VALUE:,} characters")
    return f'[{name} "{escaped(name, text)}"]'


def _given_tags(board: Board) -> dict[str, str]:
    if not isinstance(board.tags, Mapping):
        raise wrong_type("tags", "a dict", board.tags)
    for name in board.tags:
        if not isinstance(name, str) or not re.fullmatch(r"\w+", name) or spelling(name) == "Note":
            raise TrickcoreError(f"a tag's name must be letters and digits, and not Note: {shown(name)}")
    return {spelling(name): board.tags[name] for name in sorted(board.tags)}


def _board_lines(board: Board, number: int, vulnerable: Vulnerability) -> Iterator[str]:
    tags = dict.fromkeys(MANDATORY_TAGS, "?") | {"Board": str(number)} | _given_tags(board)
    tags |= _tags_of_game(board, tags) | {"Vulnerable": VULNERABILITIES[vulnerable]}
    if len(tags.keys() | {"Auction", "Play"}) > MAX_TAGS:
        raise TrickcoreError(f"a board may have at most {MAX_TAGS} tags")
    tables = list(filter(is_table, tags))
    if strays := board.tables.keys() - tables:
        raise TrickcoreError(f"the table {shown(min(strays))} needs a tag of that name, which ends in Table")
    yield from (_tag(name, value) for name, value in tags.items() if name not in (*tables, "Auction", "Play"))
    yield from map(_comment, board.comments)
    numbers = itertools.count(1)
    yield from _auction(board, numbers)
    yield from _play(board, numbers)
    for name in tables:
        yield _tag(name, tags[name])
        yield from (" ".join(map(_cell, row)) for row in board.tables.get(name, ()) if row)


def _tags_of_game(board: Board, given: dict[str, str]) -> dict[str, str]:
    game = board.game
    hands = [{*map(game.rules.deck.parse, hand)} for hand in game._deal()[0]]
    written = (
        ".".join("".join(rank for rank in RANKS if CARDS[suit + rank] in hand) for suit in SUITS)
        for hand in hands[game.dealer :] + hands[: game.dealer]
    )
    tags = {"Dealer": SEATS[game.dealer], "Deal": f"{SEATS[game.dealer]}:{' '.join(written)}"}
    if game.phase is Phase.BIDDING:
        return tags | dict.fromkeys(("Declarer", "Contract", "Result"), "?")
    if game.soloist is None:
        return tags | {"Declarer": "", "Contract": "Pass", "Result": ""}
    # After a claim only the tag has the result, and a caret marks one that a director has changed.
    if game.is_over and not str(given["Result"]).startswith("^"):
        tags["Result"] = str(game.points[game.soloist])
    return tags | {"Declarer": SEATS[game.soloist], "Contract": contract_of(game)}


def _comment(text: object) -> str:
    """Nothing can escape a closing brace, but a comment may also run from a semicolon to the line's end."""
    line = _one_line(text, "a comment")
    return f"; {line}" if "}" in line else f"{{{line}}}"


def _cell(text: object) -> str:
    cell = _one_line(text, "a cell of a table").replace('"', "'")
    return cell if re.fullmatch(r"[^\s\[{;%]+", cell) else f'"{cell}"'


class _Section:
    """The auction or the play, with the notes that its moves refer to."""

    def __init__(self, board: Board, numbers: Iterator[int]) -> None:
        self.board, self.history, self.numbers = board, board.game.history, numbers
        self.notes: list[str] = []

    def entry(self, index: int) -> str:
        if index not in self.board.notes:
            return NAMES[self.history[index]]
        number = next(self.numbers)
        self.notes.append(_tag("Note", f"{number}:{_one_line(self.board.notes[index], 'a note')}"))
        return f"{NAMES[self.history[index]]} ={number}="

    def lines(self, name: str, first: int, entries: list[str], is_whole: bool) -> list[str]:
        rows = [" ".join(entries[start : start + 4]) for start in range(0, len(entries), 4)]
        return [_tag(name, SEATS[first]), *rows, *["*"] * (not is_whole), *self.notes] if entries else []


def _auction(board: Board, numbers: Iterator[int]) -> list[str]:
    game, section = board.game, _Section(board, numbers)
    is_whole = game.phase is not Phase.BIDDING
    entries = list(map(section.entry, range(count_calls(game)))) if board.has_auction or not is_whole else []
    return section.lines("Auction", game.dealer, entries, is_whole)


def _play(board: Board, numbers: Iterator[int]) -> list[str]:
    game, section = board.game, _Section(board, numbers)
    tricks = [(trick.leader, trick.cards) for trick in game.tricks] + [(game.leader, game.table)]
    first, index, entries = tricks[0][0], count_calls(game), []
    for leader, cards in tricks:
        row = ["-"] * 4 if cards else []
        for place in range(len(cards)):
            row[(leader + place - first) % 4] = section.entry(index + place)
        entries += row
        index += len(cards)
    return section.lines("Play", first, entries, game.is_over)
