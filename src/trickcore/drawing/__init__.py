"""A view as a picture."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from trickcore.drawing._table import PAGE_HEIGHT, PAGE_WIDTH, Table, escaped
from trickcore.errors import wrong_type
from trickcore.view import View

__all__ = ["svg"]


class _Picture(str):
    def _repr_svg_(self) -> str:
        return str(self)


def svg(view: View, *, names: Iterable[str] | None = None, language: str = "en") -> str:
    """The table as the view's seat sees it, as SVG text that also shows inline in a notebook.

    :param names: the players, by seat, each cut to 24 characters. Like the rules' name, they are escaped.
    :param language: of the labels, such as ``"en"`` or ``"it"``.
    """
    if not isinstance(view, View):
        raise wrong_type("view", "a View, such as game.view(seat)", view)
    table = Table(view, names, language)
    return _Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {PAGE_WIDTH} {PAGE_HEIGHT}" '
        f'width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}" role="img" font-family="Georgia, serif">'
        f"<title>{escaped(view.rules.name)}</title>"
        f'<rect width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}" rx="18" fill="#1f5c45"/>'
        + "\n".join(
            itertools.chain(table.seats(), table.stock(), table.trick(), table.last_trick(), table.notes())
        )
        + "</svg>\n"
    )
