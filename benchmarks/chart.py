"""Draws docs/ratios.svg from the last `make bench`."""

import json
import math
from pathlib import Path

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / ".benchmarks" / "ratios.json"
LEFT, WIDTH, ROW = 360, 420, 20
LOWEST, HIGHEST = 1 / 16, 512
INK = "#7b8794"  # readable on light and dark pages


def x_of(ratio):
    return LEFT + WIDTH * math.log(ratio / LOWEST) / math.log(HIGHEST / LOWEST)


def text(x, y, words, anchor):
    return f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}" fill="{INK}">{words}</text>'


def chart(rows):
    bottom = ROW * len(rows) + 8
    parts = []
    for ratio in (0.25, 1, 4, 16, 64, 256):
        parts.append(f'<path d="M{x_of(ratio):.0f} 0V{bottom}" stroke="{INK}" opacity=".3"/>')
        parts.append(text(x_of(ratio), bottom + 14, f"{ratio}x", "middle"))
    for number, (work, peer, ratio, target) in enumerate(rows):
        y = ROW * number + 6
        parts.append(text(LEFT - 8, y + 12, f"{work} / {peer.split('[')[0]}".replace("_", " "), "end"))
        parts.append(
            f'<rect x="{LEFT}" y="{y}" width="{x_of(ratio) - LEFT:.0f}" height="15" fill="#2f8f6b"/>'
        )
        parts.append(f'<path d="M{x_of(target):.0f} {y - 2}v19" stroke="#e0902b" stroke-width="3"/>')
    parts.append(
        text(LEFT + WIDTH / 2, bottom + 32, "times the peer's speed; the orange mark is the target", "middle")
    )
    frame = f'viewBox="0 0 {LEFT + WIDTH + 10} {bottom + 40}" font-family="sans-serif" font-size="12"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>\n"])


if __name__ == "__main__":
    (ROOT / "docs" / "ratios.svg").write_text(
        chart([row for row in json.loads(RESULTS.read_text()) if row[3]])
    )
