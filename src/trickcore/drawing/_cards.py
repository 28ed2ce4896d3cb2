"""Card faces and backs, as SVG fragments with their corner at the origin."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from trickcore._messages import Message
from trickcore.cards import Card, Deck, Suit, _names
from trickcore.drawing._labels import escaped
from trickcore.errors import checked_language, wrong_type

Art: TypeAlias = Callable[[Card | None], str | None] | Mapping[Any, str]

WIDTH, HEIGHT = 68, 104

# Each emblem is drawn about the origin, some 40 units tall: its colour, and its shapes.
_LATIN = {
    Suit.COINS: (
        "#a86f00",
        '<circle r="17" fill="#f0bf3c" stroke="#a86f00" stroke-width="2"/>'
        '<circle r="11" fill="none" stroke="#a86f00"/><path d="M0-8 2-2 8 0 2 2 0 8-2 2-8 0-2-2z"/>',
    ),
    Suit.CUPS: (
        "#b3261e",
        '<path d="M-15-18h30c0 13-5 20-12 22v9l9 6h-24l9-6v-9c-7-2-12-9-12-22z"/>'
        '<path d="M-14-12h28" stroke="#f0bf3c" stroke-width="2.5"/>',
    ),
    Suit.SWORDS: (
        "#24508f",
        '<path d="M0-23 5-15 4 8h-8l-1-23z"/><path d="M0-18v25" stroke="#cfe0f5"/>'
        '<path d="M-11 8h22v4h-9v7h-4v-7h-9z" fill="#7a5a1c"/><circle cy="20" r="3" fill="#7a5a1c"/>',
    ),
    Suit.BATONS: (
        "#2e6b2b",
        '<path d="M-7-17q7-9 14 0l-4 38h-6z" fill="#7b4f24"/>'
        '<path d="M5-3q3-10 12-9-2 9-12 9zM-4 8q-3-10-12-9 2 9 12 9z"/>',
    ),
}
_FRENCH = {
    Suit.DIAMONDS: ("#b3261e", '<path d="M0-20 14 0 0 20-14 0z"/>'),
    Suit.HEARTS: ("#b3261e", '<path d="M0 18C-28-4-12-26 0-9 12-26 28-4 0 18z"/>'),
    Suit.SPADES: ("#222222", '<path d="M0-19C28 2 12 18 2 8l4 11h-12l4-11C-12 18-28 2 0-19z"/>'),
    Suit.CLUBS: (
        "#222222",
        '<circle cy="-10" r="8.5"/><circle cx="-9" cy="4" r="8.5"/><circle cx="9" cy="4" r="8.5"/>'
        '<path d="M0-6 6 19h-12z"/>',
    ),
}
_TRUMP = (
    "#5b2c83",
    '<path d="M0-20 4-9 14-14 9-4 20 0 9 4 14 14 4 9 0 20-4 9-14 14-9 4-20 0-9-4-14-14-4-9z"/>'
    '<circle r="5" fill="#f0bf3c"/>',
)
_FOOL = (
    "#5b2c83",
    '<path d="M-13 14q0-14-7-20 10-2 14 8 0-12 6-20 6 8 6 20 4-10 14-8-7 6-7 20z"/>'
    '<path d="M-13 15h26" stroke="#f0bf3c" stroke-width="4"/>',
)


def _outline(fill: str) -> str:
    return f'<rect width="{WIDTH}" height="{HEIGHT}" rx="7" fill="{fill}" stroke="#3a3428"/>'


def _back() -> str:
    return (
        f'{_outline("#7c2a2a")}<rect x="6" y="6" width="56" height="92" rx="4" fill="none" stroke="#e8cf9a"/>'
        '<path d="M34 26 52 52 34 78 16 52z" fill="none" stroke="#e8cf9a" stroke-width="2"/>'
    )


def _face(card: Card, deck: Deck, language: str) -> str:
    name = deck.name(card, language)
    if card.suit is Suit.TRUMPS:
        colour, emblem = _TRUMP if card.rank else _FOOL
        index, word = (str(card.rank), "") if card.rank else ("", name)
    else:
        colour, emblem = (_FRENCH if deck.family in _names.FRENCH_SUITED else _LATIN)[card.suit]
        index, word = _names.RANK_CODES[card.rank], ""
        if rank := _names.rank_name(card.rank, deck.family):
            index, word = Message(f"corner.{index}").text(language), rank.text(language)
    return (
        f'{_outline("#fdf8ec")}<g fill="{colour}" text-anchor="middle">'
        f'<text x="13" y="19" font-size="15" font-weight="bold">{index}</text>'
        f'<g transform="translate(12 32) scale(.38)">{emblem}</g>'
        f'<g transform="translate(42 56)">{emblem}</g>'
        f'<text x="42" y="96" font-size="{10 if len(word) > 7 else 11}">{word}</text></g>'
    )


class Painter:
    """Draws cards with the caller's art where there is some."""

    def __init__(self, deck: Deck, language: str, art: Art | None) -> None:
        if not (art is None or callable(art) or isinstance(art, Mapping)):
            raise wrong_type("art", "a function or a mapping from a card to a URL", art)
        self.deck, self.language, self.art = deck, checked_language(language), art

    def _image(self, card: Card | None) -> str | None:
        if isinstance(self.art, Mapping):
            url = self.art.get(card, self.art.get(str(card)))
        else:
            url = self.art(card) if self.art else None
        if url is None:
            return None
        if not isinstance(url, str):
            raise wrong_type("what art gives for a card", "a URL or None", url)
        return f'<image href="{escaped(url)}" width="{WIDTH}" height="{HEIGHT}"/>'

    def card(self, card: Card | None, transform: str, *, is_playable: bool, is_dimmed: bool) -> str:
        """None is a card face down."""
        if card is None:
            return f'<g class="back" transform="{transform}">{self._image(None) or _back()}</g>'
        marks = f'data-card="{card}" data-playable="{str(is_playable).lower()}"'
        shade = f'<rect width="{WIDTH}" height="{HEIGHT}" rx="7" opacity=".35"/>' * is_dimmed
        return (
            f'<g class="card{" playable" * is_playable}" {marks} transform="{transform}">'
            f"<title>{self.deck.name(card, self.language)}</title>"
            f"{self._image(card) or _face(card, self.deck, self.language)}{shade}</g>"
        )
