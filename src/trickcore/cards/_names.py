"""How cards are written. Cards are plain ids here, and a family is the full deck that a deck came from."""

import functools

from trickcore._messages import Message

SUIT_SIZE = 14
FOOL = 56
CARD_COUNT = 78
KNAVE, KNIGHT, QUEEN, KING = 11, 12, 13, 14

FAMILY_RANKS = {
    "italian": (*range(1, 8), KNAVE, KNIGHT, KING),
    "french": (*range(1, 11), KNAVE, QUEEN, KING),
    "tarot": tuple(range(1, 15)),
    "french_tarot": tuple(range(1, 15)),
}
FRENCH_SUITED = ("french", "french_tarot")
# No deck has this family. It is the Italian deck as it is read for Spanish players: see Deck.
SPANISH = "spanish"
OF_40_CARDS = ("italian", SPANISH)
WITH_TRUMPS = ("tarot", "french_tarot")
ITALIAN_COURTS = {8: KNAVE, 9: KNIGHT, 10: KING}  # by the number that players give them
RANK_CODES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K")

# The ends of the catalogues' keys.
_RANKS = {1: "ace", KNAVE: "knave", KNIGHT: "knight", QUEEN: "queen", KING: "king"}
_RANKS_BY_FAMILY: dict[str | None, dict[int, str]] = {
    "french": {**_RANKS, KNAVE: "jack", QUEEN: "french_queen"},
    "french_tarot": {**_RANKS, QUEEN: "french_queen"},
}
_SUITS = ("coins", "cups", "swords", "batons", "trumps")
_FRENCH_SUITS = ("diamonds", "hearts", "spades", "clubs", "trumps")


def card_id(suit: int, rank: int) -> int:
    return suit * SUIT_SIZE + rank - 1


def suit_of(card: int) -> int:
    return min(card // SUIT_SIZE, 4)


def rank_of(card: int) -> int:
    return card - FOOL if card >= FOOL else card % SUIT_SIZE + 1


def suit_name(suit: int, family: str | None = None) -> Message:
    return Message(f"suit.{(_FRENCH_SUITS if family in FRENCH_SUITED else _SUITS)[suit]}")


def rank_name(rank: int, family: str | None = None) -> Message | None:
    """None for a rank that is written as its number."""
    ranks = _RANKS_BY_FAMILY.get(family, _RANKS)
    return Message(f"rank.{ranks[rank]}") if rank in ranks else None


def card_name(card: int, family: str | None = None) -> Message:
    rank = rank_of(card)
    if card == FOOL:
        return Message("card.excuse" if family == "french_tarot" else "card.fool")
    if card > FOOL:
        return Message("card.trump", number=rank)
    return Message(
        "card.of_suit", rank=rank_name(rank, family) or rank, suit=suit_name(suit_of(card), family)
    )


@functools.cache
def card_text(card: int, language: str = "en", family: str | None = None) -> str:
    return card_name(card, family).text(language)


def card_number(card: int, family: str) -> int:
    """Each suit is counted from 1 with no gaps, and a trump has its own number."""
    return rank_of(card) if card >= FOOL else FAMILY_RANKS[family].index(rank_of(card)) + 1


def suit_letters(family: str) -> str:
    return "DHSC" if family in FRENCH_SUITED else "DCSB"


def card_code(card: int, family: str) -> str:
    if card >= FOOL:
        return f"T{rank_of(card)}"
    return RANK_CODES[rank_of(card)] + suit_letters(family)[suit_of(card)]
