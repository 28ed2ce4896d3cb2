from typing import final

from typing_extensions import disjoint_base

from trickcore.ai._built_in import BuiltIn

@disjoint_base
class ReadyQuick(BuiltIn): ...

@final
class Quick(BuiltIn):
    def __new__(cls, seed: int = 0) -> Quick: ...
    @property
    def seed(self) -> int: ...
