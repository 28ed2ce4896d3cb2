"""Reads the names of cards and ranks. A family of None means that no deck is known."""

import functools
from collections.abc import Iterable

from trickcore._messages import Message, in_series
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
    OF_40_CARDS,
    QUEEN,
    SPANISH,
    SUIT_SIZE,
    card_id,
    card_name,
)
from trickcore.cards._words import check_length, split_words, without_image_endings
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
    if word == "v" and family in FRENCH_SUITED:
        return KNAVE  # the valet
    number = _rank_number(word)
    if number is None:
        return vocabulary.RANK_WORDS.get(word)
    if not 1 <= number <= 10:
        return None
    return ITALIAN_COURTS.get(number, number) if family in OF_40_CARDS else number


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


def _trump(words: list[str], family: str | None) -> int | None:
    phrase = " ".join(words)
    if phrase in vocabulary.AMBIGUOUS_TRUMPS:
        italian, rider = vocabulary.AMBIGUOUS_TRUMPS[phrase]
        raise InvalidCard(
            Message("parsing.ambiguous_trump", typed=repr(phrase), italian=italian, rider=rider)
        )
    if phrase == "v" and family in FRENCH_SUITED:
        return None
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


def ambiguous(typed: str, readings: list[Message]) -> InvalidCard:
    return InvalidCard(Message("parsing.ambiguous", typed=shown(typed), moves=in_series(readings, "either")))


def _ambiguous_code(code: str, cards: Iterable[int], family: str | None) -> InvalidCard:
    return ambiguous(code.upper(), [Message("form.the", words=card_name(card, family)) for card in cards])


def _spanish_court(number: int, rank: str, joiner: str, suit: str, family: str | None) -> int | None:
    """In the 40-card deck, Spanish players number the courts from 10, and Italian players up to it."""
    if suit in ("c", "b"):  # letters of both languages
        card = card_id(vocabulary.SPANISH_SUITS[vocabulary.SPANISH_LETTERS[suit]], _SPANISH_COURTS[number])
        if number == 10 and family == SPANISH:
            raise _ambiguous_code(rank + suit, [card, card + KING - KNAVE], family)
        return None if number == 10 else card
    if _is_spanish(rank, joiner, suit):
        return card_id(vocabulary.SPANISH_SUITS[suit], _SPANISH_COURTS[number])
    return None


def _rank_beside(rank: str, suit: str, family: str | None) -> int | None:
    """Some letters are ranks only beside a suit, or only beside a French one."""
    if family not in FRENCH_SUITED and rank == "v" and suit in vocabulary.FRENCH_SUITS:
        cards = [card_id(vocabulary.FRENCH_SUITS[suit], each) for each in (KNAVE, 5)]
        raise _ambiguous_code(f"{rank} {suit}", cards, family or "french")
    if family is None or family in FRENCH_SUITED:
        if rank == "0":
            return 10
        if rank == "d" and suit in vocabulary.SUIT_WORDS:
            return QUEEN
    return rank_named(rank, family)


def card_of(rank_word: str, suit_word: str, family: str | None, joiner: str = "") -> int | None:
    number = _rank_number(rank_word)
    if family in OF_40_CARDS and number in _SPANISH_COURTS:
        court = _spanish_court(number, rank_word, joiner, suit_word, family)
        if court is not None:
            return court
    rank = _rank_beside(rank_word, suit_word, family)
    suit = None if rank is None else suit_named(suit_word, family)
    return None if rank is None or suit is None else card_id(suit, rank)


def joins(word: str, suit: str) -> bool:
    """In "König der Kelche" the article is a joiner, but in "Herz König der Pik Bube" it starts a card."""
    return word in vocabulary.JOINERS or (word == "der" and suit in vocabulary.GERMAN_PLURALS)


def _suit_card(words: list[str], family: str | None) -> int | None:
    if len(words) == 3 and joins(words[1], words[2]):
        return card_of(words[0], words[2], family, words[1])
    if len(words) != 2:
        return None
    first, second = words
    card = card_of(first, second, family)
    return card_of(second, first, family) if card is None else card


def _may_be_run_together(rank: str, suit: str, family: str | None) -> bool:
    """Otherwise "aces" would be the ace of swords, and "carreaux" the X of coins."""
    is_valet = rank == "v" and family in FRENCH_SUITED
    is_code = rank.isdigit() or rank == "t" or rank in vocabulary.RANK_LETTERS or is_valet
    return is_code or (suit in vocabulary.SUIT_WORDS and rank not in vocabulary.ROMAN_NUMERALS)


def _number_and_letter(digits: str, letter: str, family: str | None) -> int | None:
    """Such as 21A and 12E. With a space between, these letters would be an ace, or "and" and "or"."""
    number = number_named(digits) if digits.isdigit() else None
    if number and letter == "a" and family in ("french_tarot", None):
        return FOOL + number
    if number and number not in (8, 9) and letter in ("o", "e") and family not in FRENCH_SUITED:
        return card_of(digits, vocabulary.SPANISH_LETTERS[letter], family)
    return None


def _coded(word: str, family: str | None) -> int | None:
    if word in vocabulary.SUIT_WORDS:
        return None  # or "Münzen" would be "Münze" with the knight's N
    for cut in range(1, min(len(word), _LONGEST_REMEMBERED)):
        first, second = word[:cut], word[cut:]
        if first in vocabulary.TRUMP_WORDS and second.isdigit():
            return _trump([first, second], family)
        for rank, suit in ((first, second), (second, first)):
            card = _number_and_letter(rank, suit, family)
            if card is None and _may_be_run_together(rank, suit, family):
                card = card_of(rank, suit, family)
            if card is not None:
                return card
    return None


def card_named(words: list[str], family: str | None) -> int | None:
    if len(words) > 1 and words[0] in vocabulary.ARTICLES:
        words = words[1:]
    if not 1 <= len(words) <= MOST_WORDS:
        return None
    code = "".join(words)
    if readings := vocabulary.AMBIGUOUS_CODES.get(family, {}).get(code):
        raise _ambiguous_code(code, map(read_card, readings.split()), family)
    if code == "dc":
        return None  # as likely a donna or a dame as the cavallo of denari
    card = _trump(words, family)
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
    words = split_words(without_image_endings(text, ""))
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
