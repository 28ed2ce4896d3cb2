"""From a seat's events back to the arguments of View.start and View.after, for records and pickles."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trickcore.rules import Rules
from trickcore.view._events import Drew, Event, HandShown, HolderFound, Melded


class Step(NamedTuple):
    """With moves and cards as their names. Pickles hold these, as plain tuples."""

    move: str | None
    drew: list[str]
    shown: dict[int | None, list[str]] | None
    turn: int | None


def steps_in(told: Sequence[Event], rules: Rules, seat: int | None) -> Iterator[tuple[int, Step]]:
    """One for the deal and one for each move, with the place of its first event."""
    starts = [0, *(place for place, event in enumerate(told) if event._moves()), len(told)]
    for start, stop in itertools.pairwise(starts):
        group, shown = told[start:stop], dict[int | None, list[str]]()
        for event in group:
            if isinstance(event, (HandShown, Melded)):
                shown[event.seat] = list(map(str, event.cards))
            elif isinstance(event, Drew) and event.card and rules._definition.shows_stock:
                shown.setdefault(None, []).append(str(event.card))
        move = next(iter(group[0]._moves()), None)
        drew = [str(card) for event in group for card in event._cards_for(seat)]
        turn = next((event.seat for event in group if isinstance(event, HolderFound)), None)
        yield start, Step(None if move is None else str(move), drew, shown or None, turn)
