from typing import Any, final

@final
class ArrayPool:
    def __new__(cls, numpy: Any, shape: tuple[int, ...], dtype: Any, slack: int = 0) -> ArrayPool: ...
