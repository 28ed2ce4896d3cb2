"""Turns a block of tags into a board, by playing its calls and its cards."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from trickcore.cards import Card
from trickcore.errors import IllegalMove, Reason, shown
from trickcore.game import Game
from trickcore.games.bridge import Vulnerability, bridge_with, vulnerability_of_board
from trickcore.pbn._board import Board, InvalidBoard
from trickcore.pbn._names import BIDS, CALLS, CARDS, DOUBLES, NAMES, SEAT_TAGS, SEATS, SUITS, contract_of
from trickcore.pbn._syntax import Block, Tag, is_table
from trickcore.rules import Bid, Move, Phase

_Value = TypeVar("_Value")

# By what may be written, in capitals.
_SEATS = {name.upper(): seat for names in (SEATS, SEAT_TAGS) for seat, name in enumerate(names)}
_VULNERABILITIES: dict[str, Vulnerability] = {"NONE": "none", "LOVE": "none", "-": "none", "NS": "ns"}
_VULNERABILITIES |= {"EW": "ew", "N-S": "ns", "E-W": "ew", "ALL": "both", "BOTH": "both"}
_BIDS = BIDS | {name[:2]: bid for name, bid in BIDS.items()}
_CALLS = _BIDS | {name.upper(): call for name, call in CALLS.items()}
_CALLS |= {"P": Bid.PASS, "DBL": DOUBLES[0], "RDBL": DOUBLES[1]}
_CARDS = CARDS | {name.replace("T", "10"): card for name, card in CARDS.items()}
_CONTRACTS = {name + "X" * n: NAMES[bid] + "X" * n for name, bid in _BIDS.items() for n in range(3)}
_CONTRACTS |= dict.fromkeys(["PASS", "P", "AP"], "Pass")

_UNKNOWN = ("", "?")
# A star that touches a call is an alert, and one that stands alone ends the section.
_TOKEN = re.compile(r"=\d+=|\$\d+|[!?]+|(?<=\w)\*|-+|[*+]|[^\s=$!?*+-]+|\S")
_CELL = re.compile(r'"([^"]*)"?|(\S+)')
_CAUSES = {
    Reason.GAME_OVER: "the deal is over",
    Reason.CARD_EXPECTED: "the auction is over",
    Reason.NOT_IN_HAND: "that hand does not hold it",
    Reason.MUST_FOLLOW_SUIT: "that hand can follow suit",
    Reason.BID_TOO_LOW: "it does not beat the last bid",
    Reason.CANNOT_DOUBLE: "the last call other than a pass does not allow it",
}


@dataclass
class _Entry:
    """A call or a card, with what is written after it."""

    text: str
    line: int
    annotations: list[str] = field(default_factory=list)


def read_board(block: Block) -> Board:
    if block.error:
        raise block.error
    tags = block.tags
    board = Board(_deal(block), {name: tag.value for name, tag in tags.items()}, comments=block.comments)
    _play_auction(board, block)
    if "Play" in tags:
        _play_cards(board, block)
    for name, tag in tags.items():
        if tag.rows and name not in ("Auction", "Play"):
            if not is_table(name):
                raise InvalidBoard(
                    tag.rows[0][0], f"{shown(tag.rows[0][1])} is under {name}, which is no table"
                )
            board.tables[name] = [_cells(row) for _, row in tag.rows]
    return board


def _cells(row: str) -> list[str]:
    return [quoted or bare for quoted, bare in _CELL.findall(row)] if '"' in row else row.split()


def _value_of(block: Block, name: str, meanings: Mapping[str, _Value], wanted: str) -> _Value | None:
    tag = block.tags.get(name)
    if tag is None or (text := tag.value.replace(" ", "").upper()) in _UNKNOWN:
        return None
    if text not in meanings:
        raise InvalidBoard(tag.line, f"{name} must be {wanted}, not {shown(tag.value)}")
    return meanings[text]


def _seat_of(block: Block, name: str) -> int | None:
    return _value_of(block, name, _SEATS, "N, E, S or W")


def _deal(block: Block) -> Game:
    """The board's number gives the dealer and the vulnerability, if no tag does."""
    tag = block.tags.get("Deal")
    if tag is None or tag.value in _UNKNOWN:
        raise InvalidBoard(tag.line if tag else block.line, "the board has no Deal")
    written = block.tags["Board"].value.strip() if "Board" in block.tags else ""
    number = int(written) if re.fullmatch("[0-9]{1,9}", written) else 1
    vulnerable = _value_of(block, "Vulnerable", _VULNERABILITIES, "None, NS, EW or All")
    dealers = (_seat_of(block, "Dealer"), _first_caller(block), (number - 1) % 4)
    rules = bridge_with(vulnerable or vulnerability_of_board(number))
    return Game.from_deal(rules, _hands(tag), dealer=next(seat for seat in dealers if seat is not None))


def _first_caller(block: Block) -> int | None:
    """Where the columns start with another seat, a dash stands for each that comes before the dealer."""
    if (first := _seat_of(block, "Auction")) is None:
        return None
    start = "".join(row for _, row in block.tags["Auction"].rows[:1]).split()[:3]
    return (first + next((n for n, text in enumerate(start) if text.strip("-")), len(start))) % 4


def _hands(tag: Tag) -> list[list[Card]]:
    first, _, rest = tag.value.upper().partition(":")
    written = rest.split(maxsplit=4)
    if first.strip() not in _SEATS or len(written) != 4:
        raise InvalidBoard(tag.line, f"Deal must be a seat, a colon and four hands, not {shown(tag.value)}")
    if written.count("-") > 1:
        raise InvalidBoard(tag.line, "Deal has more than one unknown hand")
    start = _SEATS[first.strip()]
    hands = [_hand(written[(seat - start) % 4], SEAT_TAGS[seat], tag.line) for seat in range(4)]
    dealt = [card for hand in hands for card in hand]
    if len(held := set(dealt)) < len(dealt):
        twice = next(card for card in dealt if dealt.count(card) > 1)
        raise InvalidBoard(tag.line, f"Deal has {NAMES[twice]} twice")
    return [hand or [card for card in CARDS.values() if card not in held] for hand in hands]


def _hand(text: str, seat: str, line: int) -> list[Card]:
    if text == "-":
        return []
    holdings = text.replace("10", "T").replace("-", "").split(".")
    size = sum(map(len, holdings))
    if len(holdings) != 4 or size != 13:
        problem = f"{size} cards, not 13" if len(holdings) == 4 else f"{len(holdings)} suits, not 4"
        raise InvalidBoard(line, f"Deal gives {seat} {problem}")
    try:
        return [CARDS[suit + rank] for suit, ranks in zip(SUITS, holdings, strict=True) for rank in ranks]
    except KeyError as error:
        raise InvalidBoard(line, f"Deal gives {seat} {shown(error.args[0])}, which is not a card") from None


def _entries(tag: Tag) -> list[_Entry]:
    """Up to the star that ends a section."""
    entries: list[_Entry] = []
    for line, row in tag.rows:
        for found in _TOKEN.finditer(row.upper()):
            text = found[0]
            if text[0] == "^":
                raise InvalidBoard(line, f"{shown(text)} marks an irregularity, which the rules do not allow")
            if text == "*" and not found.string[found.start() - 1 : found.start()].isalnum():
                return entries
            if text[0] in "=$!?*" and entries:
                entries[-1].annotations.append(text)
            else:
                entries.append(_Entry(text, line))
    return entries


def _play(board: Board, block: Block, section: str, entry: _Entry, move: Move | None) -> None:
    game = board.game
    if move is None:
        kind = "call" if section == "Auction" else "card"
        raise InvalidBoard(entry.line, f"{shown(entry.text)} is not a {kind}")
    try:
        game.play(move)
    except IllegalMove as error:
        by = (
            ""
            if game.on_play is None or error.reason is Reason.CARD_EXPECTED
            else f" by {SEAT_TAGS[game.on_play]}"
        )
        raise InvalidBoard(entry.line, f"{NAMES[move]}{by} is illegal: {_CAUSES[error.reason]}") from None
    if entry.annotations and (note := _note_of(block, section, entry)):
        board.notes[len(game.history) - 1] = note


def _note_of(block: Block, section: str, entry: _Entry) -> str:
    """The auction and the play may each number their notes from 1, so one after the section's tag wins."""
    start, written = block.tags[section].line, dict.fromkeys(entry.annotations)
    marks = [text.replace("*", "!") for text in written if text[0] != "="]
    notes = [block.notes.get(text.strip("=")) for text in written if text[0] == "="]
    texts = [next((n for n in each if n.line >= start), each[0]).value for each in notes if each]
    return " ".join([*marks, *texts])


def _play_auction(board: Board, block: Block) -> None:
    game, tag = board.game, block.tags.get("Auction")
    entries = [entry for entry in _entries(tag) if entry.text != "+"] if tag else []
    first = _first_caller(block)
    entries = list(itertools.dropwhile(lambda entry: not entry.text.strip("-"), entries))
    if tag and entries and first not in (None, game.dealer):
        raise InvalidBoard(tag.line, f"the auction must begin with the dealer, {SEAT_TAGS[game.dealer]}")
    for entry in entries:
        if entry.text == "AP":
            _pass_out(game)
        else:
            _play(board, block, "Auction", entry, _CALLS.get(entry.text))
    contract = _value_of(block, "Contract", _CONTRACTS, "such as 4S, 3NTX or Pass")
    declarer = None if contract == "Pass" else _seat_of(block, "Declarer")
    stops_short = game.phase is Phase.BIDDING and contract != contract_of(game) and "Play" in block.tags
    if contract and (stops_short or not entries):
        board.has_auction, board.notes = False, {}
        for _ in game.history:
            game.undo()
        _bid_straight_to(game, contract, declarer, block)
    reached = contract_of(game)
    if contract == reached:  # the last passes are often left out
        _pass_out(game)
    if game.phase is Phase.BIDDING:
        return
    if contract not in (None, reached):
        raise InvalidBoard(
            block.tags["Contract"].line, f"Contract is {contract}, but the auction gives {reached}"
        )
    if game.soloist is not None and declarer not in (None, game.soloist):
        raise InvalidBoard(
            block.tags["Declarer"].line, f"the auction makes {SEAT_TAGS[game.soloist]} the Declarer"
        )


def _pass_out(game: Game) -> None:
    while game.phase is Phase.BIDDING:
        game.play(Bid.PASS)


def _bid_straight_to(game: Game, contract: str, declarer: int | None, block: Block) -> None:
    if contract == "Pass":
        return
    if declarer is None:
        if (leader := _seat_of(block, "Play")) is None:
            return
        declarer = (leader - 1) % 4
    while game.turn != declarer:
        game.play(Bid.PASS)
    for call in (BIDS[contract.rstrip("X")], *DOUBLES[: contract.count("X")]):
        game.play(call)


def _play_cards(board: Board, block: Block) -> None:
    """Each row is a trick, and a seat keeps its column. A card that is not given ends what can be played."""
    game, tag = board.game, block.tags["Play"]
    entries = _entries(tag)
    if not any(entry.text.strip("-+") for entry in entries):
        return
    if game.soloist is None:
        raise InvalidBoard(tag.line, "there is Play, but no contract")
    first = _seat_of(block, "Play")
    first = game.leader if first is None else first
    for start in range(0, len(entries), 4):
        for step in range(leader := game.leader, leader + 4):
            place = start + (step - first) % 4
            if place >= len(entries) or not entries[place].text.strip("-+"):
                return
            _play(board, block, "Play", entries[place], _CARDS.get(entries[place].text))
