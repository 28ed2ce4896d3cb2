"""Where the seats, the cards and their labels go in the picture."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from trickcore._messages import in_series
from trickcore.cards import Card, Suit
from trickcore.drawing._cards import HEIGHT, WIDTH, Painter
from trickcore.drawing._labels import GOLD, PALE, WHITE, label, wrapped
from trickcore.rules import Move, Phase
from trickcore.rules._move_names import label_name, move_name
from trickcore.view import View, _facts
from trickcore.view._events import Ended
from trickcore.view._seat_names import SeatNames

PAGE_WIDTH, PAGE_HEIGHT = 760, 590
_MIDDLE, _MARGIN = PAGE_WIDTH / 2, 16
_CORNER, _CORNER_ROOM = 96, 164  # the middle and the width of what lies at the left and the right
_LONGEST_NAME = 24
_RAISED = 10  # a card that may be played
_SIDE_COLOURS = ("#ffb36b", "#8fd0ff", "#f3a6d0", "#f0e442", "#b8f0a0", "#d0b8ff", "#ffffff", "#7fe8d8")


class _Place(NamedTuple):
    """A seat's name is at (x, y), and the card that it plays is centred on `played`."""

    x: float
    y: float
    room: float
    played: tuple[float, float]


def _places(players: int) -> list[_Place]:
    """Clockwise from the viewer, who is at the bottom."""
    at_top = players - (1 if players < 4 else 3)
    room, reach = (PAGE_WIDTH - 2 * _MARGIN) / max(at_top, 1), 70 + 24 * max(at_top - 1, 0)
    steps = [place - (at_top - 1) / 2 for place in range(at_top)]
    top = [_Place(_MIDDLE + step * room, 28, room - 8, (_MIDDLE + step * 60, 205)) for step in steps]
    left = _Place(_CORNER, 172, _CORNER_ROOM, (_MIDDLE - reach, 258))
    right = _Place(PAGE_WIDTH - _CORNER, 172, _CORNER_ROOM, (_MIDDLE + reach, 258))
    near = _Place(_MIDDLE, 556, PAGE_WIDTH - 2 * _MARGIN, (_MIDDLE, 305))
    return [near, *top] if players < 4 else [near, left, *top, right]


def _cut(name: str | None) -> str | None:
    return name[:_LONGEST_NAME] + "…" if name and len(name) > _LONGEST_NAME else name


class Table:
    def __init__(
        self, view: View, names: Iterable[str | None] | None, language: str, painter: Painter
    ) -> None:
        self.view, self.painter = view, painter
        players = view.rules.players
        given = SeatNames(names, language, players).given
        self.names = SeatNames.marking_reader(given and map(_cut, given), language)
        self.has_details = _facts.has_seat_details(view.rules)
        self.bids = _facts.last_bids(view) if _facts.has_bid_choice(view.rules) else {}
        self.melds = _facts.melds_by_seat(view)
        self.near = view.seat or 0
        self.places = {(self.near + step) % players: place for step, place in enumerate(_places(players))}

    def parts(self) -> Iterator[str]:
        yield f'<rect width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}" rx="18" fill="#174634"/>'
        yield f'<ellipse cx="{_MIDDLE:.0f}" cy="262" rx="200" ry="116" fill="#1f5c45" stroke="#2c7659"/>'
        for seat in self.places:
            side = "" if self.view.side(seat) is None else f' data-side="{self.view.side(seat)}"'
            yield f'<g class="seat" data-seat="{seat}"{side}>{"".join(self.seat(seat))}</g>'
        for part in (self.stock, self.trick, self.last_trick, self.notes, self.result):
            yield from part()

    def say(self, key: str, **values: object) -> str:
        return self.names.say(f"picture.{key}", **values)

    def row(
        self,
        cards: Sequence[Card | None],
        centre: float,
        y: float,
        room: float,
        scale: float,
        moves: Sequence[Move] = (),
    ) -> Iterator[str]:
        """Cards side by side, overlapping if they must. None is a card face down."""
        has_choice = any(card in moves for card in cards)
        step = min((WIDTH + 6) * scale, (room - WIDTH * scale) / max(len(cards) - 1, 1))
        left = centre - (step * (len(cards) - 1) + WIDTH * scale) / 2
        for place, card in enumerate(cards):
            is_playable = card in moves
            where = (
                f"translate({left + place * step:.1f} {y - _RAISED * scale * is_playable:.0f}) scale({scale})"
            )
            is_dimmed = has_choice and not is_playable
            yield self.painter.card(card, where, is_playable=is_playable, is_dimmed=is_dimmed)

    def hand(self, seat: int) -> list[Card | None]:
        view = self.view

        def place(card: Card) -> tuple[bool, str, int]:
            suit = _facts.suit_of(view, card)
            return suit is view.trump, suit.value, view.trick_rules.strength(card, view.trump)

        seen = sorted(view.known(seat), key=place)
        return [*[None] * (self.view.hand_sizes[seat] - len(seen)), *seen]

    def standing(self, seat: int) -> list[str]:
        view = self.view
        has_points = not (self.has_details and _facts.points_are_tricks(view))
        role = _facts.role(view, seat)
        points = [self.say("points", points=_facts.points_by_seat(view)[seat])] * has_points
        parts = [*points, *[self.say("vulnerable")] * (seat in view.rules.vulnerable_seats)]
        return [role.text(self.names.language), *parts] if role else parts

    def progress(self, seat: int) -> list[str]:
        view, parts = self.view, []
        if self.has_details and (view.tricks or view.phase is Phase.PLAYING):
            parts.append(self.say("tricks", count=_facts.tricks_won(view)[seat]))
        if self.melds and self.melds[seat]:
            parts.append(self.say("melds", value=self.melds[seat]))
        if (carry := view.rules._definition.carry) and view.carry[seat]:
            parts.append(self.say("carry", label=label_name(carry.label), amount=view.carry[seat]))
        if seat in self.bids:  # last, since a long word may be cut
            parts.append(self.say("bid", bid=move_name(self.bids[seat], view.rules.deck)))
        return parts

    def seat(self, seat: int) -> Iterator[str]:
        view, (x, y, room, _) = self.view, self.places[seat]
        to_move, side, is_near = seat == view.on_play, view.side(seat), seat == self.near
        colour = _SIDE_COLOURS[side] if side is not None and _facts.role(view, seat) else PALE
        yield label(x, y, "▸ " * to_move + self.names.label(seat), room, GOLD if to_move else WHITE, 16)
        progress = self.progress(seat)
        if standing := self.standing(seat) + (progress if is_near else []):
            yield label(x, y + 18, ", ".join(standing), room, colour)
        if is_near:
            yield from self.row(self.hand(seat), x, y - 24 - HEIGHT, room, 1, view.legal_moves())
        else:
            yield from self.row(self.hand(seat), x, y + 27, min(room, 420), 0.55, view.legal_moves())
            if progress:
                yield label(x, y + 100, ", ".join(progress), room)
        if view.scores and view.rules._definition.program and not view._is_thrown_in:  # in place of the hand
            yield label(
                x, y + (-60 if is_near else 60), self.say("score", score=view.scores[seat]), room, GOLD, 18
            )

    def stock(self) -> Iterator[str]:
        """With the cards that the whole table has been told of: the turn-up, and the called card."""
        view, deck, lines = self.view, self.view.rules.deck, []
        turned = [view.turn_up] if view.turn_up and view.stock_size and not view._is_turn_up_taken else []
        backs = [None] * min(view.stock_size - len(turned), 1)
        yield from self.row([*backs, *turned, *filter(None, [view.called])], _CORNER, 292, _CORNER_ROOM, 0.65)
        if view.stock_size:
            key = "left_out" if _facts.is_stock_left_out(view.rules) else "stock"
            lines.append(self.say(key if view.closed_by is None else "closed", count=view.stock_size))
        if view.trump not in (None, Suit.TRUMPS):
            lines.append(self.say("trump", suit=deck._named(view.trump)))
        if view.called:
            lines.append(self.say("called", card=deck._named(view.called)))
        yield from (label(_CORNER, 376 + 16 * row, line, _CORNER_ROOM) for row, line in enumerate(lines))

    def notes(self) -> Iterator[str]:
        """What else the stages have settled, or are waiting for."""
        view = self.view
        told = view.stage._picture_notes(view, self.names) if view.stage else ()
        notes = [note.text(self.names.language) for note in told]
        if view.soloist is not None and (contract := _facts.standing_bid(view)):
            notes.append(self.say("contract", bid=contract[1]))
        if not view.is_over and (target := _facts.target(view)) is not None:
            notes.append(self.say("target", points=target))
        if words := [move_name(word, view.rules.deck) for word in _facts.announcements(view)]:
            notes.append(self.say("announced", words=in_series(words)))
        if notes:
            yield label(_MIDDLE, 400, "; ".join(notes), 380)

    def trick(self) -> Iterator[str]:
        for seat, card in zip(_facts.trick_seats(self.view), self.view.table, strict=False):
            x, y = self.places[seat].played
            yield from self.row([card], x, y - 0.4 * HEIGHT, WIDTH, 0.8)

    def last_trick(self) -> Iterator[str]:
        x = PAGE_WIDTH - _CORNER
        for trick in self.view.tricks[-1:]:
            yield from self.row(trick.cards, x, 302, _CORNER_ROOM, 0.55)
            yield label(x, 376, self.say("last_trick"), _CORNER_ROOM)
            yield label(x, 392, self.names.label(trick.winner), _CORNER_ROOM)

    def result(self) -> Iterator[str]:
        view, room = self.view, 340
        if view.result is None:
            return
        sentences = cast(Ended, view.events[-1])._result_lines(self.names)
        size = 17 if sum(map(len, sentences)) < 160 else 12
        lines = [line for sentence in sentences for line in wrapped(sentence, room, size)]
        top, step = 267 - (len(lines) - 1) * 0.65 * size, 1.3 * size
        labels = (label(_MIDDLE, top + row * step, line, room, WHITE, size) for row, line in enumerate(lines))
        yield f'<g class="result">{" ".join(labels)}</g>'
