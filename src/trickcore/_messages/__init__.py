"""Everything that a player reads. Each other file here is one language's catalogue, named by its code."""

import functools
import importlib
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

ENGLISH = "en"
_SINGULAR = frozenset("1½⅓⅔¼¾")

# A format string; or, where grammar depends on the values, a function that takes them by name.
Text: TypeAlias = str | Callable[..., str]


@functools.cache
def languages() -> tuple[str, ...]:
    """English, then the others by code."""
    files = map(os.path.splitext, os.listdir(os.path.dirname(__file__)))
    codes = {code for code, ending in files if ending in (".py", ".pyc") and code[0].isalpha()}
    return (ENGLISH, *sorted(codes - {ENGLISH}))


@functools.cache
def catalogue(language: str) -> dict[str, Text]:
    texts: dict[str, Text] = importlib.import_module(f"{__name__}.{language}").TEXTS
    return texts


class Message:
    """A text of the catalogues with its values, put into words only when a language is asked for.

    A value that depends on the language is another Message, or a function of the language.
    """

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def text(self, language: str = ENGLISH) -> str:
        text = catalogue(language)[self.key]
        values = {name: _in_words(value, language) for name, value in self.values.items()}
        return text.format_map(values) if isinstance(text, str) else text(**values)

    def texts(self) -> dict[str, str]:
        """By language."""
        return {language: self.text(language) for language in languages()}

    def __str__(self) -> str:
        return self.text()

    def __reduce__(self) -> tuple[Any, ...]:
        """As plain texts, so that a pickle outlives the keys and holds no value that its words leave out."""
        return dict, (self.texts(),)


class _Words(str):
    """What a text may ask for in another form: "{card:the}" goes through the catalogue's "form.the"."""

    language: str

    def __format__(self, form: str) -> str:
        return Message(f"form.{form}", words=str(self)).text(self.language) if form else str(self)


def _in_words(value: object, language: str) -> object:
    if not isinstance(value, Message):
        return value(language) if callable(value) else value
    words = _Words(value.text(language))
    words.language = language
    return words


def in_series(items: Sequence[Message | str], joiner: str = "both") -> Message | str:
    """As in "a, b and c"; or with the joiner "either", "a, b or c". There is at least one item."""
    *others, last = items

    def first(language: str) -> str:
        return ", ".join(str(_in_words(item, language)) for item in others)

    return Message(f"phrase.{joiner}", first=first, second=last) if others else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(one: str, many: str, none: str = "") -> Text:
    """For a catalogue: a count with its noun. `none` stands for the whole phrase when the count is 0."""
    return lambda count: none if none and not count else f"{count} {one if str(count) in _SINGULAR else many}"


def by_person(key: str, other: str, you: str, to_you: str = "") -> dict[str, Text]:
    """For a catalogue: what another seat does, what the reader does, and what is done to the reader."""
    texts = {key: other, f"{key}.you": you, f"{key}.to_you": to_you}
    return {name: text for name, text in texts.items() if text}


def level_bids(no_trumps: str) -> dict[str, Text]:
    """For a catalogue: the names of "bid 1C" to "bid 7NT"."""
    strains = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "NT": no_trumps}
    return {f"word.bid {n}{code}": f"{n}{sign}" for n in range(1, 8) for code, sign in strains.items()}


def marriages(pattern: str, suits: str) -> dict[str, Text]:
    """For a catalogue. `suits` has its names for diamonds, hearts, spades and clubs."""
    named = zip(("diamonds", "hearts", "spades", "clubs"), suits.split(), strict=True)
    return {f"word.marriage of {suit}": pattern.format(name) for suit, name in named}


# A Message, or the texts by language that a pickle or a record makes of one.
Translations: TypeAlias = Message | dict[str, str] | None


def translated(english: str, translations: Translations, language: str) -> str:
    """English stands in for a translation that is missing."""
    if language == ENGLISH or not translations:
        return english
    if isinstance(translations, Message):
        return translations.text(language)
    return translations.get(language, english)


def with_translations(state: dict[str, Any]) -> dict[str, Any]:
    """A pickle's state in today's form. Releases 1.0 and 1.1 used another key, or held only the Italian."""
    state = dict(state)
    saved = state.pop("_italian", state.get("_translations"))
    return state | {"_translations": {"it": saved} if isinstance(saved, str) else saved}
