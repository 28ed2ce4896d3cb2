from collections.abc import Callable
from typing import final

from trickcore.rules import Move, Rules
from trickcore.view import View
from trickcore.view._position import Position

_Floats = tuple[float, ...]

@final
class Runner:
    def __new__(
        cls,
        origin: Rules | Position,
        seed: int | None,
        first: Move | str | None = None,
        player: Callable[[View], Move | str] | None = None,
        tier_name: str | None = None,
    ) -> Runner: ...
    @property
    def kernel_name(self) -> str: ...
    @property
    def chunk(self) -> int: ...
    def call_off(self) -> None: ...
    def results(self, first: int, games: int) -> list[tuple[int, list[int], list[float]]]: ...
    def run(self, first: int, games: int) -> list[int]: ...
    def summarise(
        self, games: int, sums: list[int]
    ) -> tuple[int, int, tuple[int, ...], _Floats, _Floats, str, _Floats]: ...
    def trace(self, number: int) -> tuple[tuple[int, ...], tuple[Move, ...], list[int], int]: ...
