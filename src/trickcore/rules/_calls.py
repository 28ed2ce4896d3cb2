"""The words of a rule set: their order among its moves, and how they are read from what people type."""

import contextlib
import functools
import itertools
import unicodedata
from collections.abc import Sequence

from trickcore._engine.rules.limits import MAX_CALLS
from trickcore.cards import Card, Deck, Suit, _parsing, _vocabulary, _words
from trickcore.cards.suit import SUITS
from trickcore.errors import InvalidCard, InvalidRules, shown
from trickcore.rules._definition import Definition
from trickcore.rules._move_names import word_name
from trickcore.rules._swap import SWAP_WORD
from trickcore.rules._values import CLOSE_WORD, Bid, Call, bid_words


def calls_of(rules: Definition) -> tuple[Call | Bid, ...]:
    """In order of declaration, and then Bid.PLAY and Bid.PASS where they are used."""
    words = _declared_words(rules)
    calls: list[Call | Bid] = [Call(word) for word in words if word != Bid.PLAY.value]
    calls += [Bid.PLAY] * (Bid.PLAY.value in words)
    calls += [Bid.PASS] * any(stage._has_pass() for stage in rules.stages)
    return tuple(calls)


def _declared_words(rules: Definition) -> list[str]:
    return (
        [word.text for word in rules.words]
        + [meld.word for meld in rules.melds]
        + [SWAP_WORD] * bool(rules.swaps)
        + [CLOSE_WORD] * rules.has_closing
    )


def _folded(text: str) -> str:
    return " ".join(_words.split_words(text))


def _starts_with_a_dash(text: str) -> bool:
    """Folding drops a dash, which would turn -1 into 1."""
    before = itertools.takewhile(lambda letter: not letter.isalnum(), text)
    return any(unicodedata.category(letter) == "Pd" for letter in before)


def _aliases(rules: Definition) -> dict[str, Sequence[str]]:
    return {word.text: word.aliases for word in rules.words} | {
        meld.word: meld.aliases for meld in rules.melds
    }


def _card_named(folded: str, family: str) -> int | None:
    with contextlib.suppress(InvalidCard):
        return _parsing.card_named(folded.split(), family)
    return None


@functools.cache
def _written_cards(family: str) -> dict[str, Card]:
    """By each way in which we write a card. What people may type grows from release to release, and must
    not make saved rules illegal."""
    deck = Deck(family)
    return {_folded(write(card)): card for card in deck for write in (str, deck.name, deck.code)}


def check_words(rules: Definition) -> None:
    """A record keeps a move as its text, so no two moves may read alike. Several may share an alias.
    A stage's alias may be a card's name, as "2C" is, since no card can be played in that stage."""
    deck, has_play = (
        rules.trick.deck,
        any(word.is_bid and word.text == Bid.PLAY.value for word in rules.words),
    )
    taken = {Bid.PASS.value} if has_play else {Bid.PASS.value, Bid.PLAY.value}
    if len(calls_of(rules)) > MAX_CALLS:
        raise InvalidRules(f"stages and melds may have at most {MAX_CALLS} words in all")

    def checked(text: str, kind: str, word: str) -> str:
        field = "melds" if any(meld.word == word for meld in rules.melds) else "stages"
        may_be_card = (kind, field) == ("alias", "stages")
        if (folded := _folded(text)) in taken:
            raise InvalidRules(f"{field}: the {kind} {shown(text)} already means another move")
        if _written_cards(deck.family).get(folded) in deck.cards and not may_be_card:
            raise InvalidRules(f"{field}: the {kind} {shown(text)} is the name of a card")
        return folded

    for word in _declared_words(rules):
        taken.add(checked(word, "word", word))
    for word, names in _aliases(rules).items():
        for alias in names:
            if _folded(alias) != _folded(word):
                checked(alias, "alias", word)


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
    """Finds a call by its word or an alias, in any case or language, with any names for its numbers, ranks
    and suits."""

    def __init__(self, calls: tuple[Call | Bid, ...], rules: Definition) -> None:
        self.deck, self.aliases = rules.trick.deck, _aliases(rules)
        self.stage_words = {word.text for word in rules.words}
        self.by_word = {str(call): index for index, call in enumerate(calls)}

    def _meanings(self, word: str) -> list[object]:
        """From the closest: "3" is the number before it is the rank."""
        kinds = {
            "number": _parsing.number_named(word),
            "rank": _parsing.rank_named(word, self.deck.family),
            "suit": _parsing.suit_named(word, self.deck.family),
        }
        meanings: list[object] = [meaning for meaning in kinds.items() if meaning[1] is not None]
        return [*meanings, ("phrase", _gist(word))] if " " in word else meanings

    def _keys(self, name: str) -> list[object]:
        """A name has only its closest meaning, so "ace" is no way to bid one trick."""
        folded = _folded(name)
        return [folded, *self._meanings(folded)[:1]]

    @functools.cached_property
    def _by_meaning(self) -> dict[object, list[int]]:
        own: dict[object, list[int]] = {}
        translated = [
            (name, place) for word, place in self.by_word.items() for name in word_name(word).texts().values()
        ]
        for name, place in [*self.by_word.items(), *translated]:
            for key in self._keys(name):
                own.setdefault(key, [place])
        shared: dict[object, list[int]] = {}
        for word, names in self.aliases.items():
            for key in {key for name in names for key in self._keys(name)}:
                shared.setdefault(key, []).append(self.by_word[word])
        bids: dict[object, list[int]] = {
            word: [self.by_word[str(bid)]] for word, bid in bid_words().items() if str(bid) in self.by_word
        }
        return {**bids, **shared, **own}

    def find(self, text: str, expects_word: bool) -> list[int]:
        """The places among the calls of those that it may mean. There are several only for an alias."""
        if text in self.by_word:
            return [self.by_word[text]]
        if not self.by_word or _starts_with_a_dash(text):
            return []
        if (word := _folded(text)) in self._by_meaning:
            places = self._by_meaning[word]
            return places if expects_word else [p for p in places if not self._gives_way_to_card(word, p)]
        found = [self._by_meaning[key] for key in self._meanings(word) if key in self._by_meaning]
        # "as" is Spanish and French for ace, but "AS" is the code of a card.
        is_word = (
            (expects_word and not text.isupper()) or not found or _card_named(word, self.deck.family) is None
        )
        return found[0] if found and is_word else []

    def _gives_way_to_card(self, folded: str, place: int) -> bool:
        """Outside its stage, another name for a word does: "2C" is then no bid."""
        word = list(self.by_word)[place]
        return word in self.stage_words and folded != _folded(word) and self.names_card(folded)

    def names_card(self, text: str) -> bool:
        card = _card_named(_folded(text), self.deck.family)
        return card is not None and Card.from_id(card) in self.deck.cards

    def suit_in(self, text: str, may_be_letter: bool) -> Suit | None:
        """The suit, if the text is only that. In card play, a letter might as well be a rank."""
        word = _folded(text)
        number = (
            _parsing.suit_named(word, self.deck.family) if may_be_letter else _vocabulary.SUIT_WORDS.get(word)
        )
        return None if number is None else SUITS[number]
