"""Everything that a player reads. Each other file here is one language's catalogue, named by its code."""

from __future__ import annotations

import functools
import importlib
import os
from collections.abc import Callable
from typing import Any, TypeAlias

ENGLISH = "en"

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


def _in_words(value: object, language: str) -> object:
    if isinstance(value, Message):
        return value.text(language)
    return value(language) if callable(value) else value


# A Message; what a pickle makes of one; or the Italian alone, as the public constructors take it.
Translations: TypeAlias = Message | dict[str, str] | str | None


def translated(english: str, translations: Translations, language: str) -> str:
    """English stands in for a translation that is missing."""
    if language == ENGLISH or not translations:
        return english
    if isinstance(translations, Message):
        return translations.text(language)
    return (translations if isinstance(translations, dict) else {"it": translations}).get(language, english)
