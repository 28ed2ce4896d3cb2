"""The errors for a name that is understood, but means nothing in this deck."""

from trickcore._messages import Message
from trickcore.cards import _names
from trickcore.cards._names import KNAVE, KNIGHT, QUEEN
from trickcore.errors import InvalidCard, shown


def _ambiguous_queen(typed: str, knave: Message | None, knight: Message | None) -> InvalidCard:
    return InvalidCard(Message("parsing.ambiguous_queen", typed=shown(typed), knave=knave, knight=knight))


def check_rank(rank: int | None, typed: str, family: str) -> None:
    if (family, rank) == ("italian", QUEEN):
        raise _ambiguous_queen(typed, _names.rank_name(KNAVE), _names.rank_name(KNIGHT))


def not_in_deck(card: int, typed: str | None, family: str) -> InvalidCard:
    if typed and family == "italian" and card < _names.FOOL and _names.rank_of(card) == QUEEN:
        knave, knight = (_names.card_id(_names.suit_of(card), rank) for rank in (KNAVE, KNIGHT))
        return _ambiguous_queen(typed, _names.card_name(knave, family), _names.card_name(knight, family))
    name = _names.card_name(card, family)

    def note(language: str) -> str:
        """A card's own name may surprise whoever typed another, so that is quoted too."""
        return f" ({shown(typed)})" if typed and typed.lower() != name.text(language).lower() else ""

    return InvalidCard(Message("parsing.not_in_deck", card=name, note=note))
