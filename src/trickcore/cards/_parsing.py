"""Reads the names of cards and ranks. A family of None means that no deck is known."""

from __future__ import annotations

import functools

from trickcore._messages import Message
from trickcore.cards import _vocabulary as vocabulary
from trickcore.cards._names import (
    CARD_COUNT,
    FAMILY_RANKS,
    FOOL,
    FRENCH_SUITED,
    ITALIAN_COURTS,
    KING,
    KNAVE,
    KNIGHT,
    SUIT_SIZE,
    card_id,
    card_name,
)
from trickcore.cards._words import check_length, split_words
from trickcore.errors import InvalidCard, shown

ALL_CARDS = (1 << CARD_COUNT) - 1
MOST_WORDS = 6  # "le vingt et un d'atout"
_LONGEST_REMEMBERED = 40
_SPANISH_COURTS = {10: KNAVE, 11: KNIGHT, 12: KING}


def number_named(word: str) -> int | None:
    return vocabulary.NUMBERS.get(word.removeprefix("0") or word)


def _rank_number(word: str) -> int | None:
    return 10 if word == "t" else number_named(word)


def rank_named(word: str, family: str | None) -> int | None:
    number = _rank_number(word)
    if number is None:
        return vocabulary.RANK_WORDS.get(word)
    if not 1 <= number <= 10:
        return None
    return ITALIAN_COURTS.get(number, number) if family == "italian" else number


def suit_named(word: str, family: str | None) -> int | None:
    if word != "c":
        return vocabulary.SUIT_WORDS.get(word, vocabulary.SUIT_LETTERS.get(word))
    if family is None:
        raise InvalidCard(Message("parsing.ambiguous_letter"))
    return 3 if family in FRENCH_SUITED else 1


def _pictured(word: str) -> int | None:
    """The card that one of Unicode's playing card characters shows."""
    if len(word) != 1:
        return None
    if 0 <= ord(word) - vocabulary.UNICODE_FOOL <= 21:
        return FOOL + ord(word) - vocabulary.UNICODE_FOOL
    row, rank = divmod(ord(word) - vocabulary.UNICODE_FIRST, 16)
    return card_id(vocabulary.UNICODE_SUITS[row], rank) if 0 <= row < 4 and 1 <= rank <= SUIT_SIZE else None


def _trump(words: list[str]) -> int | None:
    phrase = " ".join(words)
    if phrase in vocabulary.AMBIGUOUS_TRUMPS:
        italian, rider = vocabulary.AMBIGUOUS_TRUMPS[phrase]
        raise InvalidCard(
            Message("parsing.ambiguous_trump", typed=repr(phrase), italian=italian, rider=rider)
        )
    if words[0] in vocabulary.TRUMP_WORDS:
        number = number_named(" ".join(words[1:]))
    elif words[-1] in vocabulary.TRUMP_WORDS:
        number = number_named(" ".join(word for word in words[:-1] if word not in vocabulary.JOINERS))
    else:
        number = vocabulary.TRUMP_NAMES.get(phrase, vocabulary.ROMAN_NUMERALS.get(phrase))
    return None if number is None else FOOL + number


def _is_spanish(rank: str, joiner: str, suit: str) -> bool:
    if suit != "oro":
        return suit in vocabulary.SPANISH_SUITS
    # That one word is Italian too, so the others have to tell.
    if joiner in ("di", "d") or rank == "dieci":
        return False
    if joiner == "de" or rank == "diez" or _rank_number(rank) != 10:
        return True
    raise InvalidCard(Message("parsing.ambiguous_ten"))


def _card_of(rank_word: str, suit_word: str, family: str | None, joiner: str = "") -> int | None:
    number = _rank_number(rank_word)
    if family == "italian" and number in _SPANISH_COURTS and _is_spanish(rank_word, joiner, suit_word):
        return card_id(vocabulary.SPANISH_SUITS[suit_word], _SPANISH_COURTS[number])
    rank = rank_named(rank_word, family)
    suit = None if rank is None else suit_named(suit_word, family)
    return None if rank is None or suit is None else card_id(suit, rank)


def _suit_card(words: list[str], family: str | None) -> int | None:
    if len(words) == 3 and words[1] in vocabulary.JOINERS:
        return _card_of(words[0], words[2], family, words[1])
    if len(words) != 2:
        return None
    first, second = words
    card = _card_of(first, second, family)
    return _card_of(second, first, family) if card is None else card


def _may_be_run_together(rank: str, suit: str) -> bool:
    """Otherwise "aces" would be the ace of swords, and "carreaux" the X of coins."""
    is_code = rank.isdigit() or rank == "t" or rank in vocabulary.RANK_LETTERS
    return is_code or (suit in vocabulary.SUIT_WORDS and rank not in vocabulary.ROMAN_NUMERALS)


def _coded(word: str, family: str | None) -> int | None:
    for cut in range(1, min(len(word), _LONGEST_REMEMBERED)):
        first, second = word[:cut], word[cut:]
        if first in vocabulary.TRUMP_WORDS and second.isdigit():
            return _trump([first, second])
        for rank, suit in ((first, second), (second, first)):
            if _may_be_run_together(rank, suit) and (card := _card_of(rank, suit, family)) is not None:
                return card
    return None


def card_named(words: list[str], family: str | None) -> int | None:
    if len(words) > 1 and words[0] in vocabulary.ARTICLES:
        words = words[1:]
    if not 1 <= len(words) <= MOST_WORDS:
        return None
    if "".join(words) == "dc":
        return None  # as likely a donna or a dame as the cavallo of denari
    card = _trump(words)
    if card is None and len(words) == 1:
        card = _pictured(words[0])
        return _coded(words[0], family) if card is None else card
    return _suit_card(words, family) if card is None else card


def may_name_a_card(text: str) -> bool:
    """In any deck, even if ambiguously."""
    try:
        return any(card_named(split_words(text), family) is not None for family in FAMILY_RANKS)
    except InvalidCard:
        return True


def _nearest_card(words: list[str], family: str | None, deck: int) -> int | None:
    import difflib
    import itertools

    phrases = (
        *vocabulary.SUIT_WORDS, *vocabulary.NUMBERS, *vocabulary.RANK_WORDS, *vocabulary.TRUMP_NAMES,
        *vocabulary.TRUMP_WORDS, *vocabulary.JOINERS, *vocabulary.ARTICLES,
    )  # fmt: skip
    known = {word for phrase in phrases for word in phrase.split()}
    if len(words) > MOST_WORDS or any(len(word) > _LONGEST_REMEMBERED for word in words):
        return None
    if len(words) == 1 and words[0].isdigit():
        words = ["trump", *words]
    options = [[word] if word in known else difflib.get_close_matches(word, known, 3, 0.65) for word in words]
    for guess in itertools.product(*options):
        try:
            card = card_named(list(guess), family)
        except InvalidCard:
            continue
        if card is not None and deck >> card & 1:
            return card
    return None


def unknown(text: str, words: list[str], family: str | None, deck: int) -> InvalidCard:
    nearest = _nearest_card(words, family, deck)
    if nearest is None:
        return InvalidCard(Message("parsing.unknown", typed=shown(text)))
    return InvalidCard(Message("parsing.near_miss", typed=shown(text), card=card_name(nearest, family)))


def _read_card(text: str, family: str | None, deck: int) -> int:
    words = split_words(text)
    card = card_named(words, family)
    if card is None:
        raise unknown(text, words, family, deck)
    return card


_remembered_card = functools.lru_cache(maxsize=2048)(_read_card)


def read_card(text: str, family: str | None = None, deck: int = ALL_CARDS) -> int:
    """The id of the card named. The deck's bits only limit what a near miss may suggest."""
    check_length(text)
    can_remember = type(text) is str and len(text) <= _LONGEST_REMEMBERED
    return (_remembered_card if can_remember else _read_card)(text, family, deck)
