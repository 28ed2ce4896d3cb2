"""Text that fits its place in the picture."""

import html
import unicodedata

from trickcore.view._seat_names import plain_text

WHITE, PALE, GOLD = "#ffffff", "#c9e0d2", "#ffd75e"
_SMALLEST_FONT = 10


def escaped(text: str) -> str:
    return html.escape(plain_text(text))


def _width(text: str) -> float:
    """At a font size of 1. The viewer chooses the font, so this errs on the wide side."""
    wide = (c in "MWmw@%…" or unicodedata.east_asian_width(c) in "WF" for c in text)
    return sum(
        1.05 if is_wide else 0.72 if c.isupper() else 0.56 for c, is_wide in zip(text, wide, strict=True)
    )


def label(x: float, y: float, text: str, room: float, colour: str = PALE, size: int = 13) -> str:
    """Centred. One that is too wide is shrunk, and then cut."""
    size = max(min(size, int(room / max(_width(text), 1))), _SMALLEST_FONT)
    while _width(text) * size > room:
        text = text[:-2] + "…"
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}" font-size="{size}" text-anchor="middle">'
        f"{escaped(text)}</text>"
    )


def wrapped(text: str, room: float, size: int) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and _width(f"{lines[-1]} {word}") * size <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
