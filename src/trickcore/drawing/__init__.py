"""A view as a picture."""

from collections.abc import Iterable

from trickcore.drawing._cards import Art, Painter
from trickcore.drawing._labels import escaped
from trickcore.drawing._table import PAGE_HEIGHT, PAGE_WIDTH, Table
from trickcore.errors import wrong_type
from trickcore.view import View

__all__ = ["svg"]


class _Picture(str):
    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    view: View, *, names: Iterable[str | None] | None = None, language: str = "en", art: Art | None = None
) -> str:
    """The table as the view's seat sees it, as SVG text that also shows inline in a notebook.

    A card that is face up is a ``<g class="card">`` with its canonical name in ``data-card``. Its
    ``data-playable`` is ``"true"``, and it has the class ``playable``, if the seat may play it now. A seat is
    a ``<g class="seat">`` with ``data-seat`` and, where the view knows it, ``data-side``.

    :param names: the players, by seat, each cut to 24 characters. Like the rules' name, they are escaped.
    :param language: of the labels: ``"en"``, ``"it"``, ``"es"``, ``"fr"`` or ``"de"``.
    :param art: a function or a mapping from a card to the URL of its image, and from ``None`` to that of a
        card's back. Where it gives nothing, the built-in drawing is used.
    """
    if not isinstance(view, View):
        raise wrong_type("view", "a View, such as game.view(seat)", view)
    table = Table(view, names, language, Painter(view.rules.deck, language, art))
    return _Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {PAGE_WIDTH} {PAGE_HEIGHT}" '
        f'width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}" role="img" font-family="Georgia, serif">'
        f"<title>{escaped(view.rules.name)}</title>" + "\n".join(table.parts()) + "</svg>\n"
    )
