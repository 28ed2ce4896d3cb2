"""Reads the names of cards and ranks. A family of None means that no deck is known."""

from __future__ import annotations

import functools
import unicodedata

from trickcore.cards import _vocabulary as vocabulary
from trickcore.cards._names import CARD_COUNT, FOOL, KING, KNAVE, KNIGHT, SUIT_SIZE, card_id, card_name
from trickcore.errors import InvalidCard, shown

ALL_CARDS = (1 << CARD_COUNT) - 1
MOST_WORDS = 5  # "the twenty one of trumps"
_LONGEST_REMEMBERED = 40
_ITALIAN_COURTS = {8: KNAVE, 9: KNIGHT, 10: KING}
_APOSTROPHES = "'`\N{RIGHT SINGLE QUOTATION MARK}"


def split_words(text: str) -> list[str]:
    """Lower-case words without accents. A symbol is a word of its own."""
    pieces = []
    for letter in unicodedata.normalize("NFKD", text).casefold():
        category = unicodedata.category(letter)
        if category in ("Pd", "Pc") or letter in _APOSTROPHES:
            pieces.append(" ")
        elif category == "So":
            pieces.append(f" {letter} ")
        elif category not in ("Mn", "Cf"):
            pieces.append(letter)
    return "".join(pieces).split()


def _number(word: str) -> int | None:
    return vocabulary.NUMBERS.get(word.removeprefix("0") or word)


def rank_named(word: str, family: str | None) -> int | None:
    number = _number(word)
    if number is None:
        return vocabulary.RANK_WORDS.get(word)
    if not 1 <= number <= 10:
        return None
    return _ITALIAN_COURTS.get(number, number) if family == "italian" else number


def suit_named(word: str, family: str | None) -> int | None:
    if word != "c":
        return vocabulary.SUIT_WORDS.get(word, vocabulary.SUIT_LETTERS.get(word))
    if family is None:
        raise InvalidCard(
            "the suit letter C is ambiguous (cups or clubs): write the suit out, or use a deck's parse()",
            "la lettera C è ambigua (coppe o fiori): scrivi il seme per intero",
        )
    return 3 if family == "french" else 1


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
            f"{phrase!r} is ambiguous: it is trump {italian} in Italian decks but trump {rider} in "
            "Rider-Waite-Smith decks, so give its number",
            f"{phrase!r} è un nome ambiguo: è il trionfo {italian} nei mazzi italiani ma il trionfo {rider} "
            "nei mazzi Rider-Waite-Smith, quindi indica il numero",
        )
    if words[0] in vocabulary.TRUMP_WORDS:
        number = _number(" ".join(words[1:]))
    elif words[-1] in vocabulary.TRUMP_WORDS:
        number = _number(" ".join(word for word in words[:-1] if word not in vocabulary.JOINERS))
    else:
        number = vocabulary.TRUMP_NAMES.get(phrase, vocabulary.ROMAN_NUMERALS.get(phrase))
    return None if number is None else FOOL + number


def _suit_card(words: list[str], family: str | None) -> int | None:
    if len(words) != 2 and not (len(words) == 3 and words[1] in vocabulary.JOINERS):
        return None
    rank = rank_named(words[0], family)
    suit = None if rank is None else suit_named(words[-1], family)
    return None if rank is None or suit is None else card_id(suit, rank)


def _coded(word: str, family: str | None) -> int | None:
    if word[0] == "t" and word[1:].isdigit():
        return _trump(["t", word[1:]])
    rank = word[:-1]
    return _suit_card([rank, word[-1]], family) if rank.isdigit() or rank in ("a", *"jnqk") else None


def card_named(words: list[str], family: str | None) -> int | None:
    if len(words) > 1 and words[0] in vocabulary.ARTICLES:
        words = words[1:]
    if not 1 <= len(words) <= MOST_WORDS:
        return None
    card = _trump(words)
    if card is None and len(words) == 1:
        card = _pictured(words[0])
        return _coded(words[0], family) if card is None else card
    return _suit_card(words, family) if card is None else card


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
    english, italian = f"{shown(text)} is not a card", f"{shown(text)} non è una carta"
    nearest = _nearest_card(words, family, deck)
    if nearest is not None:
        english += f"; did you mean {card_name(nearest, 'en', family)!r}?"
        italian += f"; intendevi {card_name(nearest, 'it', family)!r}?"
    return InvalidCard(english, italian)


def _read_card(text: str, family: str | None, deck: int) -> int:
    words = split_words(text)
    card = card_named(words, family)
    if card is None:
        raise unknown(text, words, family, deck)
    return card


_remembered_card = functools.lru_cache(maxsize=2048)(_read_card)


def read_card(text: str, family: str | None = None, deck: int = ALL_CARDS) -> int:
    """The id of the card named. The deck's bits only limit what a near miss may suggest."""
    can_remember = type(text) is str and len(text) <= _LONGEST_REMEMBERED
    return (_remembered_card if can_remember else _read_card)(text, family, deck)
