"""A view as a picture."""

from __future__ import annotations

import html
import itertools
from collections.abc import Iterable, Iterator

from trickcore._messages import Message
from trickcore.cards import Card, CardSet
from trickcore.drawing import _cards
from trickcore.drawing._cards import HEIGHT, WIDTH
from trickcore.errors import TrickcoreError, checked_language, wrong_type
from trickcore.view import View

__all__ = ["svg"]

_PAGE_WIDTH, _PAGE_HEIGHT = 760, 470
_MARGIN = 24
_LONGEST_LABEL = 24


class _Picture(str):
    def _repr_svg_(self) -> str:
        return str(self)


def svg(view: View, *, names: Iterable[str] | None = None, language: str = "en") -> str:
    """The table as the view's seat sees it, as SVG text that also shows inline in a notebook.

    :param names: the players, by seat, each cut to 24 characters. Like the rules' name, they are escaped.
    :param language: of the labels, such as ``"en"`` or ``"it"``.
    """
    if not isinstance(view, View):
        raise wrong_type("view", "a View, such as game.view(seat)", view)
    table = _Table(view, names, language)
    return _Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_PAGE_WIDTH} {_PAGE_HEIGHT}" '
        f'width="{_PAGE_WIDTH}" height="{_PAGE_HEIGHT}" role="img" font-family="Georgia, serif">'
        f"<title>{_escaped(view.rules.name)}</title>"
        f'<rect width="{_PAGE_WIDTH}" height="{_PAGE_HEIGHT}" rx="18" fill="#1f5c45"/>'
        + "\n".join(itertools.chain(table.seats(), table.stock(), table.trick(), table.last_trick()))
        + "</svg>\n"
    )


def _escaped(text: str) -> str:
    """XML cannot hold control characters even as entities, so they are dropped."""
    return html.escape("".join(filter(str.isprintable, text)))


def _label(x: float, y: float, text: str, colour: str = "#e9f1ea", size: int = 14) -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}" font-size="{size}" text-anchor="middle">'
        f"{_escaped(text)}</text>"
    )


class _Table:
    def __init__(self, view: View, names: Iterable[str] | None, language: str) -> None:
        self.view, self.language = view, checked_language(language)
        players = view.rules.players
        if names is None:
            names = [self.say("seat", seat=seat) for seat in range(players)]
        listed = [] if isinstance(names, str) else list(itertools.islice(names, players + 1))
        if isinstance(names, str) or not all(isinstance(name, str) for name in listed):
            raise wrong_type("names", "a string for each seat", names)
        if len(listed) != players:
            raise TrickcoreError(f"names must have one entry for each of the {players} seats")
        self.names = [name if len(name) <= _LONGEST_LABEL else name[:_LONGEST_LABEL] + "…" for name in listed]

    def say(self, key: str, **values: object) -> str:
        return Message(f"picture.{key}", **values).text(self.language)

    def row(
        self, cards: Iterable[Card | None], centre: float, y: float, room: float, scale: float
    ) -> Iterator[str]:
        """Cards side by side, overlapping if they must. None is a card face down."""
        cards = list(cards)
        step = min((WIDTH + 6) * scale, (room - WIDTH * scale) / max(len(cards) - 1, 1))
        left = centre - (step * (len(cards) - 1) + WIDTH * scale) / 2
        for place, card in enumerate(cards):
            face = _cards.back() if card is None else _cards.face(card, self.view.rules.deck, self.language)
            yield f'<g transform="translate({left + place * step:.1f} {y:.0f}) scale({scale})">{face}</g>'

    def hand(self, seat: int) -> list[Card | None]:
        known: CardSet = self.view.known(seat)
        trick, trump = self.view.rules.trick, self.view.trump
        seen = sorted(
            known, key=lambda card: (card.suit is trump, card.suit.value, trick.strength(card, trump))
        )
        return [*[None] * (self.view.hand_sizes[seat] - len(seen)), *seen]

    def caption(self, seat: int, x: float, y: float) -> Iterator[str]:
        view = self.view
        role = f", {self.say('soloist')}" if seat == view.soloist else ""
        to_move = seat == view.turn
        yield _label(x, y, "▸ " * to_move + self.names[seat], "#ffd75e" if to_move else "#ffffff", 15)
        yield _label(x, y + 17, self.say("points", points=view.points[seat]) + role, "#b9d4c4", 12)

    def seats(self) -> Iterator[str]:
        players = self.view.rules.players
        near = self.view.seat or 0
        room = (_PAGE_WIDTH - 2 * _MARGIN) / (players - 1)
        for step in range(1, players):
            seat, centre = (near + step) % players, _MARGIN + room * (step - 0.5)
            yield from self.caption(seat, centre, 28)
            yield from self.row(self.hand(seat), centre, 55, room - 16, 0.6)
        yield from self.row(self.hand(near), _PAGE_WIDTH / 2, 312, _PAGE_WIDTH - 2 * _MARGIN, 1)
        yield from self.caption(near, _PAGE_WIDTH / 2, 312 + HEIGHT + 24)

    def stock(self) -> Iterator[str]:
        view = self.view
        turned = [view.turn_up] if view.turn_up and view.stock_size else []
        if view.stock_size:
            yield from self.row([None] * min(view.stock_size - len(turned), 1) + turned, 90, 165, 120, 0.8)
            yield _label(90, 268, self.say("stock", count=view.stock_size), size=12)
        if view.trump and view.trump.value != "trumps":
            suit = view.rules.deck.name(view.trump, self.language)
            yield _label(90, 284, self.say("trump", suit=suit), size=12)

    def trick(self) -> Iterator[str]:
        view = self.view
        step = min(WIDTH + 24, 400 / max(len(view.table), 1))
        for place, card in enumerate(view.table):
            centre = _PAGE_WIDTH / 2 + step * (place - (len(view.table) - 1) / 2)
            yield from self.row([card], centre, 152, WIDTH, 1)
            yield _label(
                centre, 152 + HEIGHT + 18, self.names[(view.leader + place) % view.rules.players], size=11
            )

    def last_trick(self) -> Iterator[str]:
        for trick in self.view.tricks[-1:]:
            yield from self.row(trick.cards, _PAGE_WIDTH - 96, 185, 140, 0.55)
            yield _label(_PAGE_WIDTH - 96, 268, self.say("last_trick"), size=12)
            yield _label(_PAGE_WIDTH - 96, 284, self.names[trick.winner], size=12)
