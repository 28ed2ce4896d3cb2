"""Print a saved game, match or view, trick by trick."""

import argparse
import copy
import sys
from collections.abc import Iterable, Iterator, Sequence

from trickcore import events
from trickcore._plumbing.arguments import whole
from trickcore.cli import _common, _review, _saving
from trickcore.cli._narrator import Narrator
from trickcore.cli._texts import Texts
from trickcore.errors import TrickcoreError
from trickcore.game import Game
from trickcore.match import Match
from trickcore.records import MAX_SIZE, loads
from trickcore.view import View, _facts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")
    parser.add_argument("--review", type=int, metavar="SEAT", help="also show where that seat went wrong")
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


def _game_lines(narrator: Narrator, game: Game) -> Iterator[str]:
    hands, stock = game._deal()
    for seat, hand in enumerate(hands):
        yield narrator.holding(seat, map(game.rules.deck.parse, hand))
    if stock:
        key = "left_out" if _facts.is_stock_left_out(game.rules) else "stock"
        yield narrator.say(key, cards=narrator.listed(map(game.rules.deck.parse, stock)))
    yield from _told(narrator, game.view(None), list(_face_up(game)))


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


def _deal_lines(narrator: Narrator, deal: Game | View, reviewed: int | None) -> Iterator[str]:
    yield from _game_lines(narrator, deal) if isinstance(deal, Game) else _view_lines(narrator, deal)
    if reviewed is not None:
        # A review sees no more than the seat did, so any deal that fits its view will do.
        yield from _review.lines(
            narrator, deal if isinstance(deal, Game) else Game.from_view(deal, 0), reviewed
        )


def run(args: argparse.Namespace) -> int:
    saved = loads(sys.stdin.buffer.read(MAX_SIZE + 1) if args.file == "-" else _saving.read(args.file))
    console, say = _common.new_console(), Texts(args.lang)
    if args.review is not None:
        _check_reviewable(saved, args.review)
    if not isinstance(saved, (Game, View, Match)):
        console.print(repr(saved))
        return 0
    narrator = Narrator(saved.rules, say)
    console.print(saved.rules.name, style="bold")
    if isinstance(saved, Match):
        for number, game in enumerate(saved.games, 1):
            console.print(say("deal", number=number), style="bold")
            console.print("\n".join(_deal_lines(Narrator(game.rules, say), game, args.review)))
        lines: Iterable[str] = [saved.view(None).message(language=say.language)]
    else:
        lines = _deal_lines(narrator, saved, args.review)
    console.print("\n".join(lines))
    return 0
