from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from trickcore._position import Position
from trickcore.cards import Card, CardSet
from trickcore.events import Event
from trickcore.rules import Move, Rules

_Cards: TypeAlias = Iterable[Card | str]
# A mapping's keys are invariant, so each kind is listed.
_ByPlace: TypeAlias = Mapping[int, _Cards] | Mapping[None, _Cards] | Mapping[int | None, _Cards]

def _layout_of(rules: Rules) -> tuple[int, dict[str, int]]: ...

@final
class View(Position):
    @staticmethod
    def start(
        rules: Rules,
        seat: int | None,
        hand: Iterable[Card | str] = (),
        turn_up: Card | str | None = None,
        dealer: int | None = None,
        *,
        turn: int | None = None,
    ) -> View: ...
    def after(
        self,
        move: Move | str | None,
        drew: Iterable[Card | str] = (),
        *,
        shown: _ByPlace | None = None,
        turn: int | None = None,
    ) -> View: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def hand(self) -> CardSet: ...
    def legal_moves(self) -> tuple[Move, ...]: ...
    def known(self, seat: int) -> CardSet: ...
    @property
    def unseen(self) -> CardSet: ...
    @property
    def _unplaced(self) -> CardSet: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    @property
    def key(self) -> bytes: ...
    def observation(self) -> NDArray[np.uint8]: ...
    def _steps(self) -> tuple[list[str], list[tuple[Any, ...]], tuple[int, ...]]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> View: ...
    def __deepcopy__(self, memo: Any, /) -> View: ...
