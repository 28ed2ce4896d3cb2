"""Print a saved game, match or view, or the boards of a PBN file, trick by trick."""

import argparse
import copy
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from trickcore import events, pbn
from trickcore._messages import Message
from trickcore._plumbing.arguments import whole
from trickcore.ai._model import ModelChoice
from trickcore.cli import _common, _models, _review, _saving
from trickcore.cli._narrator import Narrator
from trickcore.cli._texts import Texts
from trickcore.errors import TrickcoreError, shown
from trickcore.game import Game
from trickcore.match import Match
from trickcore.pbn._names import SEAT_TAGS, count_calls
from trickcore.records import MAX_SIZE, loads
from trickcore.view import View, _facts
from trickcore.view._seat_names import plain_text

_PBN_START = re.compile(rb'(\xef\xbb\xbf)?\s*(%|\[\w+ ")')


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record or a .pbn file, or - for standard input")
    parser.add_argument("--review", type=int, metavar="SEAT", help="also show where that seat went wrong")
    parser.add_argument("--board", metavar="N", help="of a PBN file, only the boards with that number")
    _models.add_argument(parser, "for the review")
    _common.add_language_argument(parser)


def _told(narrator: Narrator, view: View, told: Sequence[events.Event]) -> Iterator[str]:
    yield from narrator.lines(told)
    if view.turn is not None:
        yield narrator.say("unfinished", name=narrator.seats[view.turn])


def _view_lines(narrator: Narrator, view: View) -> Iterator[str]:
    dealt = view.events[0]
    if view.seat is not None and isinstance(dealt, events.Dealt):
        yield narrator.holding(view.seat, dealt.hand)
    yield from _told(narrator, view, view.events)


def _game_lines(narrator: Narrator, game: Game, has_calls: bool = True) -> Iterator[str]:
    hands, stock = game._deal()
    for seat, hand in enumerate(hands):
        yield narrator.holding(seat, map(game.rules.deck.parse, hand))
    if stock:
        key = "left_out" if _facts.is_stock_left_out(game.rules) else "stock"
        yield narrator.say(key, cards=narrator.listed(map(game.rules.deck.parse, stock)))
    told = [event for event in _face_up(game) if has_calls or not isinstance(event, events.BidMade)]
    yield from _told(narrator, game.view(None), told)


def _face_up(game: Game) -> Iterator[events.Event]:
    """A spectator's events with the cards that went face down filled in. The stock tells the draws."""
    moves = iter(game.history)
    for event in game.view(None).events:
        made = next(moves) if event._moves() else None
        if None in event._moves():
            face_up = copy.copy(event)  # which keeps what its message needs
            vars(face_up)[event._move_field] = made
            yield face_up
        elif not isinstance(event, events.Drew):
            yield event


def _check_reviewable(saved: object, seat: int) -> None:
    if not isinstance(saved, (Game, View, Match)):
        raise TrickcoreError("--review needs a saved game, match or view")
    whole(seat, "--review", 0, saved.rules.players - 1)
    if isinstance(saved, View) and saved.seat != seat:
        raise TrickcoreError(f"--review {seat}: this view does not show that seat's hand")


def _deal_lines(
    narrator: Narrator, deal: Game | View, reviewed: int | None, model: ModelChoice
) -> Iterator[str]:
    yield from _game_lines(narrator, deal) if isinstance(deal, Game) else _view_lines(narrator, deal)
    if reviewed is not None:
        # A review sees no more than the seat did, so any deal that fits its view will do.
        yield from _review.lines(
            narrator, deal if isinstance(deal, Game) else Game.from_view(deal, 0), reviewed, model
        )


def _board_lines(say: Texts, board: pbn.Board, reviewed: int | None, model: ModelChoice) -> Iterator[str]:
    game, given = board.game, [board.tags.get(seat, "").strip("? ") for seat in SEAT_TAGS]
    narrator = Narrator(game.rules, say, [name or seat for name, seat in zip(given, SEAT_TAGS, strict=True)])
    if game.rules.vulnerable_seats:
        yield narrator.seats.say(
            "prompt.vulnerable", names=narrator.seats.series(game.rules.vulnerable_seats)
        )
    if game.soloist is not None and (contract := _facts.standing_bid(game.view(None))):
        said = narrator.seats.say("prompt.contract", bid=contract[1])
        yield f"{said} {narrator.seats.say('prompt.soloist_is', name=narrator.seats[game.soloist])}"
    yield from _game_lines(narrator, game, board.has_auction)
    if not game.is_over and re.fullmatch("[0-9]{1,2}", tricks := board.tags.get("Result", "")):
        yield say("claimed", tricks=Message("phrase.tricks", count=int(tricks)))
    if reviewed is not None:
        yield from _review.lines(
            narrator, game, reviewed, model, 0 if board.has_auction else count_calls(game)
        )


def _replay_boards(args: argparse.Namespace, data: bytes) -> int:
    """A bad board is reported, and the others are still shown."""
    console, say, errors = _common.new_console(), Texts(args.lang), list[pbn.InvalidBoard]()
    if args.review is not None:
        whole(args.review, "--review", 0, len(SEAT_TAGS) - 1)
    if len(data) <= pbn.MAX_SIZE:  # only a name could be in another encoding
        boards = pbn.loads(data.decode(json.detect_encoding(data), "replace"), errors.append)
    else:
        boards = pbn.loads(data)
    numbered = [(board.tags.get("Board") or str(place), board) for place, board in enumerate(boards, 1)]
    chosen = [(number, board) for number, board in numbered if args.board in (None, number)]
    model = _models.for_rules(args.model, {board.game.rules for _, board in chosen})
    for number, board in chosen:
        console.print(say("deal", number=plain_text(number)), style="bold")
        console.print("\n".join(_board_lines(say, board, args.review, model)))
    if errors:
        raise TrickcoreError("\n".join(["skipped what cannot be read", *map(str, errors)]))
    if not chosen:
        raise TrickcoreError(
            "the file has no boards" if args.board is None else f"there is no board {shown(args.board)}"
        )
    return 0


def run(args: argparse.Namespace) -> int:
    if args.model and args.review is None:
        raise TrickcoreError("--model needs --review SEAT")
    data = sys.stdin.buffer.read(MAX_SIZE + 1) if args.file == "-" else _saving.read(args.file)
    if args.file.lower().endswith(".pbn") or _PBN_START.match(data):
        return _replay_boards(args, data)
    if args.board is not None:
        raise TrickcoreError("--board needs a PBN file")
    saved, console, say = loads(data), _common.new_console(), Texts(args.lang)
    if args.review is not None:
        _check_reviewable(saved, args.review)
    if not isinstance(saved, (Game, View, Match)):
        console.print(repr(saved))
        return 0
    deals = saved.games if isinstance(saved, Match) else [saved]
    narrator, model = (
        Narrator(saved.rules, say),
        _models.for_rules(args.model, {deal.rules for deal in deals}),
    )
    console.print(saved.rules.name, style="bold")
    if isinstance(saved, Match):
        for number, game in enumerate(saved.games, 1):
            console.print(say("deal", number=number), style="bold")
            console.print("\n".join(_deal_lines(Narrator(game.rules, say), game, args.review, model)))
        lines: Iterable[str] = [saved.view(None).message(language=say.language)]
    else:
        lines = _deal_lines(narrator, saved, args.review, model)
    console.print("\n".join(lines))
    return 0
