"""How cards are written. Cards are plain ids here, and a family is the full deck that a deck came from."""

from __future__ import annotations

from trickcore.errors import language_index

SUIT_SIZE = 14
FOOL = 56
CARD_COUNT = 78
KNAVE, KNIGHT, QUEEN, KING = 11, 12, 13, 14

FAMILY_RANKS = {
    "italian": (*range(1, 8), KNAVE, KNIGHT, KING),
    "french": (*range(1, 11), KNAVE, QUEEN, KING),
    "tarot": tuple(range(1, 15)),
}
ITALIAN_COURTS = {8: KNAVE, 9: KNIGHT, 10: KING}  # by the number that players give them
RANK_CODES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K")

# Every pair is (English, Italian).
RANK_NAMES = {
    1: ("ace", "asso"),
    KNAVE: ("knave", "fante"),
    KNIGHT: ("knight", "cavallo"),
    QUEEN: ("queen", "regina"),
    KING: ("king", "re"),
}
_FRENCH_RANKS = {**RANK_NAMES, KNAVE: ("jack", "fante"), QUEEN: ("queen", "donna")}
_SUITS = (("coins", "denari"), ("cups", "coppe"), ("swords", "spade"), ("batons", "bastoni"))
_FRENCH_SUITS = (("diamonds", "quadri"), ("hearts", "cuori"), ("spades", "picche"), ("clubs", "fiori"))


def card_id(suit: int, rank: int) -> int:
    return suit * SUIT_SIZE + rank - 1


def suit_of(card: int) -> int:
    return min(card // SUIT_SIZE, 4)


def rank_of(card: int) -> int:
    return card - FOOL if card >= FOOL else card % SUIT_SIZE + 1


def suit_name(suit: int, language: str = "en", family: str | None = None) -> str:
    suits = _FRENCH_SUITS if family == "french" else _SUITS
    return (*suits, ("trumps", "trionfi"))[suit][language_index(language)]


def card_name(card: int, language: str = "en", family: str | None = None) -> str:
    index = language_index(language)
    rank = rank_of(card)
    if card >= FOOL:
        return f"{('trump', 'trionfo')[index]} {rank}" if rank else ("fool", "matto")[index]
    ranks = _FRENCH_RANKS if family == "french" else RANK_NAMES
    word = ranks[rank][index] if rank in ranks else rank
    return f"{word} {('of', 'di')[index]} {suit_name(suit_of(card), language, family)}"


def card_number(card: int, family: str) -> int:
    """Each suit is counted from 1 with no gaps, and a trump has its own number."""
    return rank_of(card) if card >= FOOL else FAMILY_RANKS[family].index(rank_of(card)) + 1


def card_code(card: int, family: str) -> str:
    if card >= FOOL:
        return f"T{rank_of(card)}"
    return RANK_CODES[rank_of(card)] + ("DHSC" if family == "french" else "DCSB")[suit_of(card)]
