"""The terminal's part of the catalogues."""

from trickcore._messages import ENGLISH, Message
from trickcore.errors import checked_language


class Texts:
    def __init__(self, language: str | None) -> None:
        self.language = checked_language(language or ENGLISH)

    def __call__(self, key: str, /, **values: object) -> str:
        return Message(f"terminal.{key}", **values).text(self.language)


def command_words(command: str) -> set[str]:
    """What a player may type for a command. Every language's words work in every other."""
    lists = Message(f"command.{command}").texts().values()
    return {word.strip() for words in lists for word in words.split(",")}
