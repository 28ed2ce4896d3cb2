import re
from typing import Any

STRING: re.Pattern[str]

def parse(text: str | bytes | bytearray) -> Any: ...
def decode(text: str | bytes | bytearray, name: str) -> Any: ...
