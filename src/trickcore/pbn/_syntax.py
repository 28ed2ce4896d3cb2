"""Cuts PBN text into blocks of tags, each with the lines under it. It knows nothing of bridge."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from trickcore.errors import shown
from trickcore.pbn._board import InvalidBoard
from trickcore.pbn._names import MANDATORY_TAGS

MAX_TAGS = 200  # in one board, with those that it inherits
MAX_VALUE = 10_000  # characters. Any number of boards may repeat a value, and each has to read it

# Some programs do not escape a quote, so failing that the value runs to the line's last one.
_TAG = re.compile(r'\[[ \t]*(\w+)[ \t]*"(?:([^"\\]*(?:\\.[^"\\]*)*)|(.*))"[ \t]*\]')
_DATA = re.compile(r'(?:[^\[{;"]|"[^"]*"?)+')
_MARKUP = re.compile(r"[\[{;]")
_SPELLINGS = {name.lower(): name for name in (*MANDATORY_TAGS, "Auction", "Play", "Note")}


class Tag(NamedTuple):
    value: str
    line: int
    rows: list[tuple[int, str]]  # the lines under it, with their numbers


@dataclass
class Block:
    """What stands between two empty lines."""

    line: int
    tags: dict[str, Tag] = field(default_factory=dict)
    notes: dict[str, list[Tag]] = field(default_factory=dict)  # by number; the one tag that may repeat
    comments: list[str] = field(default_factory=list)
    error: InvalidBoard | None = None  # the first

    def refuse(self, line: int, cause: str) -> None:
        self.error = self.error or InvalidBoard(line, cause)


def spelling(name: str) -> str:
    """The usual one of a tag that we know, in whatever case it is written."""
    return _SPELLINGS.get(name.lower(), name)


def is_table(name: str) -> bool:
    return name.lower().endswith("table")


def escaped(name: str, value: str) -> str:
    """For between the quotes. In a table's columns a lone backslash stays, as in "Rank\\2R"."""
    text = re.sub(r'"|\\(?=["\\#]|$)' if is_table(name) else r'["\\]', r"\\\g<0>", value)
    return "\\" + text if value == "#" or value.startswith("##") else text


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\#])', r"\1", text) if "\\" in text else text


class _Reader:
    def __init__(self, text: str) -> None:
        self.lines = re.sub(r"\r\r?\n|\r", "\n", text.removeprefix("\ufeff").rstrip("\x1a")).split("\n")
        self.last_brace = max((n for n, line in enumerate(self.lines, 1) if "}" in line), default=0)
        self.number = 0  # of the line in hand
        self.latest: dict[str, str] = {}  # by tag, what "#" stands for
        self.lasting: dict[str, Tag] = {}  # those that have had a "##", with their latest values
        self.block = Block(1)
        self.rows: list[tuple[int, str]] | None = None  # of the last tag

    def blocks(self) -> Iterator[Block]:
        self.lines.append("")
        while self.number < len(self.lines):
            line = self.lines[self.number].strip()
            self.number += 1
            if not line:
                yield from self._close_block()
            elif line[0] == "%":
                continue
            elif _MARKUP.search(line):
                self._read_parts(line)
            else:
                self._add_row(line)

    def _close_block(self) -> Iterator[Block]:
        """One that only has comments, or tags for later boards, is no board."""
        block, self.rows = self.block, None
        if block.error or not block.tags.keys().isdisjoint(("Board", "Deal", "Auction", "Play")):
            block.tags = self.lasting | block.tags
            yield block
        elif not block.tags:
            block.line = self.number + 1
            return
        self.block = Block(self.number + 1)

    def _read_parts(self, line: str) -> None:
        place = 0
        while place < len(line):
            if line[place] == ";":
                self.block.comments.append(line[place + 1 :].strip())
                return
            if line[place] == "{":
                line, place = self._read_comment(line, place + 1)
            elif found := _TAG.match(line, place):
                self._add_tag(found[1], found[3] if found[2] is None else found[2])
                place = found.end()
            elif found := _DATA.match(line, place):
                self._add_row(found[0].strip())
                place = found.end()
            else:
                self.block.refuse(self.number, f'{shown(line[place:])} is not a tag, such as [Board "1"]')
                return

    def _read_comment(self, line: str, start: int) -> tuple[str, int]:
        """Returns the line that it ends on, and the place after it."""
        parts = []
        while (end := line.find("}", start)) < 0:
            if self.number >= self.last_brace:
                self.block.refuse(self.number, "a comment has no closing brace")
                return "", 0
            parts.append(line[start:])
            line, start = self.lines[self.number], 0
            self.number += 1
        self.block.comments.append("\n".join([*parts, line[start:end]]).strip())
        return line, end + 1

    def _add_row(self, text: str) -> None:
        if text and self.rows is None:
            self.block.refuse(self.number, f"{shown(text)} comes before any tag of its board")
        elif text and self.rows is not None:
            self.rows.append((self.number, text))

    def _add_tag(self, name: str, written: str) -> None:
        block, name = self.block, spelling(name)
        value = self.latest.get(name, "") if written == "#" else _unescaped(written.removeprefix("##"))
        if len(value) > MAX_VALUE:
            block.refuse(self.number, f"a tag's value may have at most {MAX_VALUE:,} characters")
            value = ""
        tag = Tag(value, self.number, [])
        if name == "Note":  # which may stand among the rows of its section
            number, _, text = value.partition(":")
            same = block.notes.setdefault(number.strip(), [])
            same += [tag._replace(value=text)] * (len(same) < 2)  # one for the auction and one for the play
            return
        self.rows = tag.rows
        if name in block.tags:  # the standard ignores it, but that must not lose a board
            if name in ("Deal", "Auction", "Play"):
                block.refuse(self.number, f"a second {name} tag: an empty line must come between boards")
        elif len(block.tags) + len(self.lasting) >= MAX_TAGS:
            block.refuse(self.number, f"a board may have at most {MAX_TAGS} tags")
        else:
            block.tags[name], self.latest[name] = tag, value
            if written.startswith("##") or name in self.lasting:
                self.lasting[name] = tag._replace(rows=[])


def read_blocks(text: str) -> Iterator[Block]:
    return _Reader(text).blocks()
