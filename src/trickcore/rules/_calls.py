"""The words of a rule set: their order among its moves, and how they are read from what people type."""

from __future__ import annotations

import contextlib
import itertools
import unicodedata
from typing import Any

from trickcore.cards import _parsing, _vocabulary, _words
from trickcore.errors import InvalidCard, InvalidRules, shown
from trickcore.rules._definition import MAX_WORDS, Definition
from trickcore.rules._move_names import word_name
from trickcore.rules._swap import SWAP_WORD
from trickcore.rules._values import Bid, Call, bid_words
from trickcore.stages import Announce, Auction


def calls_of(rules: Definition) -> tuple[Call | Bid, ...]:
    """In order of declaration, and then Bid.PLAY and Bid.PASS where they are used."""
    if not rules.has_other_moves:
        return ()
    words = _declared_words(rules)
    calls: list[Call | Bid] = [Call(word) for word in words if word != Bid.PLAY.value]
    calls += [Bid.PLAY] * (Bid.PLAY.value in words)
    calls += [Bid.PASS] * any(isinstance(stage, (Auction, Announce)) for stage in rules.stages)
    return tuple(calls)


def _declared_words(rules: Definition) -> list[str]:
    words = [word for stage in rules.stages for word in stage._all_words(rules.setting)]
    return words + [meld.word for meld in rules.melds] + [SWAP_WORD] * bool(rules.swaps)


def _folded(text: str) -> str:
    return " ".join(_words.split_words(text))


def _starts_with_a_dash(text: str) -> bool:
    """Folding drops a dash, which would turn -1 into 1."""
    before = itertools.takewhile(lambda letter: not letter.isalnum(), text)
    return any(unicodedata.category(letter) == "Pd" for letter in before)


def _card_named(folded: str, family: str) -> int | None:
    with contextlib.suppress(InvalidCard):
        return _parsing.card_named(folded.split(), family)
    return None


def check_words(rules: Definition) -> None:
    """A record keeps a move as its text, so no two moves may read alike."""
    deck, auction = rules.trick.deck, rules.stage(Auction)
    has_play = auction is not None and any(offer.word == Bid.PLAY.value for offer in auction.offers)
    taken = {Bid.PASS.value} if has_play else {Bid.PASS.value, Bid.PLAY.value}
    if len(calls_of(rules)) > MAX_WORDS:
        raise InvalidRules(f"stages and melds may have at most {MAX_WORDS} words in all")
    for word in _declared_words(rules):
        field = "melds" if any(meld.word == word for meld in rules.melds) else "stages"
        if (folded := _folded(word)) in taken:
            raise InvalidRules(f"{field}: the word {shown(word)} already means another move")
        taken.add(folded)
        card = _card_named(folded, deck.family)
        if card is not None and deck.cards.bits >> card & 1:
            raise InvalidRules(f"{field}: the word {shown(word)} is the name of a card")


def _gist(folded: str) -> tuple[object, ...]:
    """What "three 2s without cups" and "3 twos without hearts" have in common."""
    gist: list[object] = []
    for word in folded.split():
        number = _parsing.number_named(word) or _parsing.number_named(word.removesuffix("s"))
        if word in _vocabulary.SUIT_WORDS:
            gist.append(("suit", _vocabulary.SUIT_WORDS[word]))
        elif word not in _vocabulary.JOINERS:
            gist.append(number or word)
    return tuple(gist)


class CallReader:
    """Finds a call by its word in any case or language, with any names for its numbers, ranks and suits."""

    def __init__(self, calls: tuple[Call | Bid, ...], family: str) -> None:
        self.family = family
        self.by_word = {str(call): index for index, call in enumerate(calls)}
        self.by_meaning: dict[Any, int] | None = None

    def _meanings(self, word: str) -> list[object]:
        """From the closest: "3" is the number before it is the rank."""
        kinds = {
            "number": _parsing.number_named(word),
            "rank": _parsing.rank_named(word, self.family),
            "suit": _parsing.suit_named(word, self.family),
        }
        meanings: list[object] = [meaning for meaning in kinds.items() if meaning[1] is not None]
        return [*meanings, ("phrase", _gist(word))] if " " in word else meanings

    def _index(self) -> dict[Any, int]:
        """A call has only its closest meaning, so "ace" is no way to bid one trick."""
        index: dict[Any, int] = {}
        for word, place in self.by_word.items():
            for key in (folded := _folded(word), *self._meanings(folded)[:1]):
                index.setdefault(key, place)
        for word, place in self.by_word.items():
            for folded in map(_folded, word_name(word).texts().values()):
                for key in (folded, *self._meanings(folded)[:1]):
                    index.setdefault(key, place)
        bids = {word: self.by_word[str(bid)] for word, bid in bid_words().items() if str(bid) in self.by_word}
        return bids | index

    def find(self, text: str, expects_word: bool) -> int | None:
        """The call's place among the calls."""
        if text in self.by_word:
            return self.by_word[text]
        if not self.by_word or _starts_with_a_dash(text):
            return None
        if self.by_meaning is None:
            self.by_meaning = self._index()
        if (word := _folded(text)) in self.by_meaning:
            return self.by_meaning[word]
        places = [self.by_meaning[key] for key in self._meanings(word) if key in self.by_meaning]
        # "as" is Spanish and French for ace, but "AS" is the code of a card.
        is_word = (
            (expects_word and not text.isupper()) or not places or _card_named(word, self.family) is None
        )
        return places[0] if places and is_word else None
