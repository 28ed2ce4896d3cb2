__all__ = ["STATE_SIZE", "VERSION", "address", "table"]

VERSION: int
STATE_SIZE: int

def table(version: int) -> object: ...
def address(name: str, version: int) -> int: ...
