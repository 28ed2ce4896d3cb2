"""The errors for a name that is understood, but means nothing in this deck."""

from __future__ import annotations

from trickcore.cards import _names
from trickcore.cards._names import KNAVE, KNIGHT, QUEEN
from trickcore.errors import InvalidCard, shown


def _ambiguous_queen(typed: str, knave: tuple[str, str], knight: tuple[str, str]) -> InvalidCard:
    return InvalidCard(
        f"{shown(typed)} is not in this deck, and is ambiguous: some players mean the {knave[0]}, and "
        f"others the {knight[0]}",
        f"{shown(typed)} non è in questo mazzo, ed è un nome ambiguo: per alcuni è il {knave[1]}, per "
        f"altri il {knight[1]}",
    )


def check_rank(rank: int | None, typed: str, family: str) -> None:
    if (family, rank) == ("italian", QUEEN):
        raise _ambiguous_queen(typed, _names.RANK_NAMES[KNAVE], _names.RANK_NAMES[KNIGHT])


def not_in_deck(card: int, typed: str | None, family: str) -> InvalidCard:
    """A card's own name may surprise whoever typed another, so that is quoted too."""

    def names(card: int) -> tuple[str, str]:
        return _names.card_name(card, "en", family), _names.card_name(card, "it", family)

    if typed and family == "italian" and card < _names.FOOL and _names.rank_of(card) == QUEEN:
        knave, knight = (names(_names.card_id(_names.suit_of(card), rank)) for rank in (KNAVE, KNIGHT))
        return _ambiguous_queen(typed, knave, knight)
    english, italian = names(card)
    notes = [f" ({shown(typed)})" if typed and typed.lower() != name else "" for name in (english, italian)]
    return InvalidCard(
        f"{english} is not in this deck{notes[0]}", f"la carta «{italian}» non è in questo mazzo{notes[1]}"
    )
