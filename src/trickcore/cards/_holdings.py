"""Reads a hand that is grouped by suit, as in "♠AK ♥2", "SAKH2" or "AK.2..". A holding is one suit's part."""

import re
import unicodedata

from trickcore.cards import _vocabulary as vocabulary
from trickcore.cards._names import suit_letters
from trickcore.cards._parsing import card_named, card_of, joins
from trickcore.cards._words import APOSTROPHES, Word
from trickcore.errors import InvalidCard, shown

_PBN_SUITS = "shdc"
# Ranks with nothing between them. After a suit's letter, the next C or D is another suit.
_RUN_AFTER_LETTER = "(?:10|[2-9akqjnt0])*"
_RUN = "(?:10|[2-9akqjnt0rdcvf])+"


def _cards_in_run(run: str, suit: str, family: str) -> list[int] | None:
    cards = [card_of(rank, suit, family) for rank in re.findall("10|.", run)]
    return None if None in cards else [card for card in cards if card is not None]


class Holdings:
    """The words of one part of a list."""

    def __init__(self, text: str, words: list[Word], family: str, deck: int, *, strict: bool) -> None:
        """If it is `strict`, a suit or a rank that stands alone has a meaning of its own, so only ranks that
        touch their suit make a holding."""
        self.text, self.words, self.family, self.deck, self.strict = text, words, family, deck, strict
        self.letters = suit_letters(family).lower()
        self.signs = {*self.letters, *vocabulary.SUIT_SYMBOLS}
        signs = [word.text for word in words if word.text in vocabulary.SUIT_SYMBOLS]
        self.lists_every_suit = not strict and len(signs) == len(set(signs)) == 4 and words[0].text in signs

    def starting_at(self, start: int) -> tuple[list[int], int] | None:
        """The cards, and how many words they take; or None if these words are to be read in the usual way."""
        suit = self.words[start].text
        if suit not in self.signs and suit not in vocabulary.SUIT_WORDS:
            cards = self._in_one_word(suit)
            return (cards, 1) if cards else None
        cards, end = self._first_cards(suit, start + 1), start + 2
        if not cards:
            return ([], 1) if self._is_void(start) else None
        while not self.strict and (card := self._later_card(suit, end)) is not None:
            cards.append(card)
            end += 1
        return (cards, end - start) if len(cards) > 1 else None

    def _text_at(self, place: int) -> str:
        return self.words[place].text if place < len(self.words) else ""

    def _touches_previous(self, place: int) -> bool:
        return place < len(self.words) and self.words[place].start == self.words[place - 1].end

    def _single(self, rank: str, suit: str) -> int | None:
        is_next_suit = suit not in vocabulary.SUIT_WORDS and rank in self.signs
        return None if is_next_suit else card_of(rank, suit, self.family)

    def _first_cards(self, suit: str, place: int) -> list[int] | None:
        run = self._text_at(place)
        if not run or (self.strict and not self._touches_previous(place)):
            return None
        if (card := self._single(run, suit)) is not None:
            return [card]
        is_run = re.fullmatch(_RUN if suit in vocabulary.SUIT_WORDS else _RUN_AFTER_LETTER, run)
        return _cards_in_run(run, suit, self.family) if is_run else None

    def _later_card(self, suit: str, place: int) -> int | None:
        """None at the holding's end. In "♠A K♥" and "♠A re di coppe", a card's whole name has begun."""
        card = self._single(self._text_at(place), suit)
        if card is None or self._is_joiner(place + 1):
            return None
        if self._touches_previous(place + 1) and self._text_at(place + 1) in vocabulary.SUIT_SYMBOLS:
            return None
        word = self.words[place]
        # In "Herz König As" the last word is a rank, but in "♥K AS" it is the ace of spades.
        is_spelt_out = (
            word.text == "as" and suit not in self.signs and not self.text[word.start : word.end].isupper()
        )
        alone = None if is_spelt_out else card_named([word.text], self.family)
        return None if alone is not None and self.deck >> alone & 1 else card

    def _is_joiner(self, place: int) -> bool:
        if self._text_at(place) == "d":  # or else it is a dame
            return self.text.startswith(tuple(APOSTROPHES), self.words[place].end)
        return joins(self._text_at(place), self._text_at(place + 1))

    def _is_void(self, place: int) -> bool:
        word = self.words[place]
        following = self.text[word.end : self.words[place + 1].start if self._text_at(place + 1) else None]
        has_dash = any(unicodedata.category(letter) == "Pd" for letter in following)
        if word.text in vocabulary.SUIT_SYMBOLS:
            return has_dash or self.lists_every_suit
        is_cards_rank = card_named([word.text, self._text_at(place + 1)], self.family) is not None
        return has_dash and word.text in self.signs and not is_cards_rank

    def _in_one_word(self, word: str) -> list[int] | None:
        holding = f"([{self.letters}])({_RUN_AFTER_LETTER})"
        if not re.fullmatch(f"(?:{holding})+", word) or card_named([word], self.family) is not None:
            return None
        found = re.findall(holding, word)
        runs = dict(found)
        if len(runs) < len(found) or (not all(runs.values()) and len(runs) < len(self.letters)):
            return None  # a suit twice; or one with no cards, in what may not be a whole hand
        holdings = [_cards_in_run(run, suit, self.family) for suit, run in runs.items()]
        return None if None in holdings else [card for cards in holdings for card in cards or ()]


def is_pbn(words: list[Word]) -> bool:
    return sum(word.text.count(".") for word in words) == len(_PBN_SUITS) - 1


def read_pbn(typed: str, words: list[Word], family: str) -> list[int]:
    if family != "french":
        raise InvalidCard(f"{shown(typed)} looks like a hand in PBN form, which only the French deck reads")
    cards = []
    for suit, holding in zip(_PBN_SUITS, "".join(word.text for word in words).split("."), strict=True):
        for rank in re.findall("10|.", holding):
            card = card_of(rank, suit, family) if rank in vocabulary.PBN_RANKS else None
            if card is None:
                raise InvalidCard(f"{shown(rank.upper())} is not a rank, in the PBN hand {shown(typed)}")
            cards.append(card)
    return cards
