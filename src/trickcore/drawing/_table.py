"""Where the seats, the cards and their labels go in the picture."""

from __future__ import annotations

import html
import itertools
from collections.abc import Iterable, Iterator

from trickcore._messages import Message
from trickcore.cards import Card, CardSet
from trickcore.drawing import _cards
from trickcore.drawing._cards import HEIGHT, WIDTH
from trickcore.errors import TrickcoreError, checked_language, wrong_type
from trickcore.rules import Phase
from trickcore.rules._move_names import move_name
from trickcore.stages import PassCards
from trickcore.view import View, _facts

PAGE_WIDTH, PAGE_HEIGHT = 760, 470
_MARGIN = 24
_LONGEST_LABEL = 24
_LETTER_WIDTH = 0.6  # at most, on average, for a font size of 1
_SMALLEST_FONT = 8
_PALE, _GOLD = "#b9d4c4", "#ffd75e"


def escaped(text: str) -> str:
    """XML cannot hold control characters even as entities, so they are dropped."""
    return html.escape("".join(filter(str.isprintable, text)))


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def _label(x: float, y: float, text: str, colour: str = "#e9f1ea", size: int = 14) -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}" font-size="{size}" text-anchor="middle">'
        f"{escaped(text)}</text>"
    )


class Table:
    def __init__(self, view: View, names: Iterable[str] | None, language: str) -> None:
        self.view, self.language = view, checked_language(language)
        self.has_details = _facts.has_seat_details(view.rules)
        self.bids = _facts.last_bids(view) if _facts.has_bid_choice(view.rules) else {}
        self.melds = _facts.melds_by_seat(view)
        players = view.rules.players
        if names is None:
            names = [self.say("seat", seat=seat) for seat in range(players)]
        listed = [] if isinstance(names, str) else list(itertools.islice(names, players + 1))
        if isinstance(names, str) or not all(isinstance(name, str) for name in listed):
            raise wrong_type("names", "a string for each seat", names)
        if len(listed) != players:
            raise TrickcoreError(f"names must have one entry for each of the {players} seats")
        self.names = [_cut(name, _LONGEST_LABEL) for name in listed]

    def say(self, key: str, **values: object) -> str:
        return Message(f"picture.{key}", **values).text(self.language)

    def label(
        self, x: float, y: float, text: str, room: float, colour: str = "#e9f1ea", size: int = 12
    ) -> str:
        """Where seats have several labels each, one that would run into the next is shrunk, then cut."""
        if not self.has_details:
            return _label(x, y, text, colour, size)
        size = max(min(size, int(room / _LETTER_WIDTH / max(len(text), 1))), _SMALLEST_FONT)
        return _label(x, y, _cut(text, int(room / _LETTER_WIDTH / size)), colour, size)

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

    def standing(self, seat: int) -> list[str]:
        view = self.view
        has_points = not (self.has_details and _facts.points_are_tricks(view.rules))
        role = _facts.role(view, seat)
        return [self.say("points", points=_facts.points_by_seat(view)[seat])] * has_points + (
            [self.say(role)] if role else []
        )

    def progress(self, seat: int) -> list[str]:
        view, parts = self.view, []
        if seat in self.bids:
            parts.append(self.say("bid", bid=move_name(self.bids[seat], view.rules.deck)))
        if self.has_details and (view.tricks or view.phase is Phase.PLAYING):
            parts.append(self.say("tricks", count=_facts.tricks_won(view)[seat]))
        if self.melds and self.melds[seat]:
            parts.append(self.say("melds", value=self.melds[seat]))
        return parts

    def caption(self, seat: int, x: float, y: float, room: float, parts: list[str]) -> Iterator[str]:
        to_move = seat == self.view.turn
        yield self.label(x, y, "▸ " * to_move + self.names[seat], room, _GOLD if to_move else "#ffffff", 15)
        if parts:
            yield self.label(x, y + 17, ", ".join(parts), room, _PALE)

    def score(self, seat: int, x: float, y: float, room: float) -> Iterator[str]:
        """It takes the place of the hand."""
        view = self.view
        if view.scores and view.tricks and view.rules._definition.score:
            yield self.label(x, y, self.say("score", score=view.scores[seat]), room, _GOLD, 18)

    def seats(self) -> Iterator[str]:
        players = self.view.rules.players
        near, middle, width = self.view.seat or 0, PAGE_WIDTH / 2, PAGE_WIDTH - 2 * _MARGIN
        room = width / (players - 1)
        for step in range(1, players):
            seat, centre = (near + step) % players, _MARGIN + room * (step - 0.5)
            above, *below = [parts for parts in (self.standing(seat), self.progress(seat)) if parts] or [[]]
            yield from self.caption(seat, centre, 28, room, above)
            yield from self.row(self.hand(seat), centre, 55, room - 16, 0.6)
            yield from (self.label(centre, 133, ", ".join(parts), room, _PALE) for parts in below)
            yield from self.score(seat, centre, 92, room)
        yield from self.row(self.hand(near), middle, 312, width, 1)
        yield from self.caption(
            near, middle, 312 + HEIGHT + 24, width, self.standing(near) + self.progress(near)
        )
        yield from self.score(near, middle, 380, width)

    def stock(self) -> Iterator[str]:
        """With the cards that the whole table has been told of: the turn-up, and the called card."""
        view, deck = self.view, self.view.rules.deck
        turned = [view.turn_up] if view.turn_up and view.stock_size else []
        backs = [None] * min(view.stock_size - len(turned), 1)
        yield from self.row([*backs, *turned, *filter(None, [view.called])], 90, 165, 120, 0.8)
        if view.stock_size:
            key = "left_out" if _facts.is_stock_left_out(view.rules) else "stock"
            yield _label(90, 268, self.say(key, count=view.stock_size), size=12)
        if view.trump and view.trump.value != "trumps":
            yield _label(90, 284, self.say("trump", suit=deck._named(view.trump)), size=12)
        if view.called:
            text = self.say("called", card=deck._named(view.called))
            yield self.label(90, 300 if view.stock_size else 268, text, 176)

    def notes(self) -> Iterator[str]:
        """What else the stages have settled, or are waiting for."""
        view, notes = self.view, []
        if isinstance(view.stage, PassCards) and view.seat is not None:
            name = self.names[_facts.receiver(view, view.stage, view.seat)]
            notes.append(self.say("passing", name=name))
        if self.has_details and (target := _facts.target(view)) is not None:
            notes.append(self.say("target", points=target))
        if words := [
            move_name(word, view.rules.deck).text(self.language) for word in _facts.announcements(view)
        ]:
            notes.append(self.say("announced", words=", ".join(words)))
        if notes:
            yield self.label(PAGE_WIDTH / 2, 298, "; ".join(notes), 400, size=13)

    def trick(self) -> Iterator[str]:
        view = self.view
        step = min(WIDTH + 24, 400 / max(len(view.table), 1))
        for place, card in enumerate(view.table):
            centre = PAGE_WIDTH / 2 + step * (place - (len(view.table) - 1) / 2)
            name = self.names[(view.leader + place) % view.rules.players]
            yield from self.row([card], centre, 152, WIDTH, 1)
            yield self.label(centre, 152 + HEIGHT + 18, name, step, size=11)

    def last_trick(self) -> Iterator[str]:
        for trick in self.view.tricks[-1:]:
            yield from self.row(trick.cards, PAGE_WIDTH - 96, 185, 140, 0.55)
            yield _label(PAGE_WIDTH - 96, 268, self.say("last_trick"), size=12)
            yield _label(PAGE_WIDTH - 96, 284, self.names[trick.winner], size=12)
