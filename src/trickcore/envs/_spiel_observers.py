"""What OpenSpiel can observe of a state."""

import abc
import math
from collections.abc import Iterator
from typing import Protocol

import numpy as np

from trickcore.cards import Card, CardSet
from trickcore.envs import _rendering
from trickcore.rules import Rules
from trickcore.view import View, observation_layout

_EVENTS_IN_A_UNIT = 100


class Viewed(Protocol):
    def view(self, seat: int | None) -> View | None:
        """None until all the cards are dealt."""


class Observer(abc.ABC):
    def __init__(self, is_spectator: bool, **shapes: tuple[int, ...]) -> None:
        sizes = list(map(math.prod, shapes.values()))
        self.is_spectator, self.tensor = is_spectator, np.zeros(sum(sizes), np.float32)
        parts = np.split(self.tensor, np.cumsum(sizes)[:-1])
        self.dict = {name: part.reshape(shapes[name]) for name, part in zip(shapes, parts, strict=True)}

    def set_from(self, state: Viewed, player: int) -> None:
        self.tensor[:] = 0
        if (view := state.view(None if self.is_spectator else player)) is not None:
            self._write(view)

    def string_from(self, state: Viewed, player: int) -> str:
        view = state.view(None if self.is_spectator else player)
        return "dealing" if view is None else self._text(view)

    @abc.abstractmethod
    def _write(self, view: View) -> None: ...

    @abc.abstractmethod
    def _text(self, view: View) -> str: ...


class ViewObserver(Observer):
    def __init__(self, rules: Rules, is_spectator: bool) -> None:
        super().__init__(is_spectator, observation=(observation_layout(rules).size,))

    def _write(self, view: View) -> None:
        self.tensor[:] = view.observation()

    def _text(self, view: View) -> str:
        return _rendering.as_text(view)


class RecallingObserver(Observer):
    """An observation forgets the order of things, so this adds it."""

    def __init__(self, rules: Rules, is_spectator: bool) -> None:
        super().__init__(
            is_spectator,
            observation=(observation_layout(rules).size,),
            seat=(rules.players,),
            dealer=(rules.players,),
            moves=(rules._definition.most_moves, len(rules.moves) + 1),  # the last column is for one unseen
            first_seen=(len(rules.deck),),
        )
        self.actions = {move: action for action, move in enumerate((*rules.moves, None))}

    def _write(self, view: View) -> None:
        actions = [self.actions[move] for move in view.history]
        self.dict["observation"][:] = view.observation()
        self.dict["seat"][view.seat or 0] = view.seat is not None
        self.dict["dealer"][view.dealer] = 1
        self.dict["moves"][np.arange(len(actions)), actions] = 1
        for number, card in reversed(list(_sightings(view))):
            self.dict["first_seen"][self.actions[card]] = number / _EVENTS_IN_A_UNIT

    def _text(self, view: View) -> str:
        return view.key.hex()


def _sightings(view: View) -> Iterator[tuple[int, Card]]:
    """Each card that an event names, with the event's number from 1."""
    for number, event in enumerate(view.events, 1):
        for value in vars(event).values():
            cards = value if isinstance(value, CardSet) else [value] if isinstance(value, Card) else ()
            yield from ((number, card) for card in cards)


class PrivateObserver(Observer):
    """A seat's own hand."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(False, hand=(len(rules.deck),))

    def _write(self, view: View) -> None:
        self.tensor[list(map(view.rules.action, view.hand))] = 1

    def _text(self, view: View) -> str:
        return ", ".join(map(str, view.hand))
