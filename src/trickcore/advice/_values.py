"""The values that advice and reviews are made of. They are here so that records can hold them."""

import enum
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from trickcore._messages import Message, Translations, translated, with_translations
from trickcore._plumbing.pydantic_hooks import RecordField
from trickcore.errors import checked_language
from trickcore.rules import Move

Figure: TypeAlias = Literal["win_chance", "payoff", "match_chance"]


def percent(chance: float) -> str:
    """Rounding must not turn a near thing into a certainty."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def signed(payoff: float) -> str:
    return f"{round(payoff, 2) or 0:+.2f}"


class Motive(enum.Enum):
    """What a move does. Later releases may add members."""

    __module__ = "trickcore.ai"

    BIDS = "bids"
    PASSES = "passes"
    DISCARDS = "discards"
    EXCUSES = "excuses"
    LEADS = "leads"
    TAKES = "takes"
    """The trick is certain."""
    OVERTAKES = "overtakes"
    """The card is winning so far, and a later one may beat it."""
    SUPPORTS = "supports"
    """A partner's card is winning."""
    CONCEDES = "concedes"
    """An opponent's card is winning."""
    FOLLOWS = "follows"
    """The winning card is that of a seat whose side is still secret, or an excuse that may win."""
    NAMES_TRUMP = "names_trump"
    CALLS = "calls"
    """It names the card whose holder is the partner."""
    ANNOUNCES = "announces"
    GIVES = "gives"
    """The card is passed to another seat."""
    THROWS_IN = "throws_in"
    MELDS = "melds"
    SWAPS = "swaps"
    DOUBLES = "doubles"
    """Or redoubles."""
    CLOSES = "closes"


@dataclass(frozen=True)
class Advice(RecordField):
    """One legal move, and what Expert makes of it."""

    move: Move
    win_chance: float
    """From 0 to 1, in thousandths. A draw or a thrown-in deal counts as half a win. While cards are hidden,
    it is exactly 0 or 1 only where that has been proved."""
    points: float
    """The expected final total of the seat's side, within what is still possible. Like
    ``result.points``, it is in the rules' smallest unit."""
    motive: Motive
    """What kind of move it is."""
    reason: str
    """What the move does, the plan that it serves if there is one, and what it risks, keeps or gives away. It
    is in English, and is not the search's whole case."""
    payoff: float = 0.0
    """The seat's expected payoff, within what is still possible."""
    error: float = 0.0
    """The payoff's standard error: about how far it would move with another seed."""
    match_chance: float | None = field(default=None, kw_only=True)
    """The chance of winning the match, in thousandths; or None, for advice on a deal alone."""
    ranked_by: Figure = field(default="win_chance", kw_only=True)
    """The field by which the moves are in order: ``"match_chance"`` in a match, ``"payoff"`` in rules with a
    score formula, and otherwise ``"win_chance"``."""
    _translations: Translations = field(default=None, repr=False, compare=False, kw_only=True)

    def message(self, language: str = "en") -> str:
        """The reason in a language such as ``"it"``."""
        return translated(self.reason, self._translations, checked_language(language))

    def figure(self, language: str = "en") -> str:
        """The figure by which the moves are in order, in words, such as "62% to win" or "payoff +3.25"."""
        value = getattr(self, self.ranked_by)
        shown = signed(value) if self.ranked_by == "payoff" else percent(value)
        return Message(f"advice.{self.ranked_by}", figure=shown).text(checked_language(language))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(with_translations(state))


Advice.__module__ = "trickcore.ai"


@dataclass(frozen=True)
class Choice(RecordField):
    """One turn at which a seat had more than one legal move."""

    index: int
    """The move's place in ``game.history``."""
    played: Move
    best: Move
    """What Expert would have played."""
    loss: float
    """The expected payoff that was given up. It is never below 0."""
    error: float
    """The loss's standard error."""
    is_mistake: bool
    """Whether the loss is over three errors, and over 3% of what a win is worth beside a loss."""
    advice: tuple[Advice, ...] = field(repr=False)
    """What :func:`advise` says of every move of that turn."""


Choice.__module__ = "trickcore.ai"
