"""Prints the review of one seat's deal."""

from collections.abc import Iterator

from trickcore import ai
from trickcore.ai._model import ModelChoice
from trickcore.cli._narrator import Narrator
from trickcore.game import Game
from trickcore.rules import Phase
from trickcore.view import _facts


def lines(narrator: Narrator, game: Game, seat: int, model: ModelChoice, start: int = 0) -> Iterator[str]:
    """The mistakes from that move on, each with the better move, and which cost the most."""
    say = narrator.say
    choices = [choice for choice in ai.review(game, seat, model=model) if choice.index >= start]
    mistakes = [choice for choice in choices if choice.is_mistake]
    agreed = sum(choice.played == choice.best for choice in choices)
    yield say(
        "review", name=narrator.seats[seat], choices=len(choices), agreed=agreed, mistakes=len(mistakes)
    )
    for choice in mistakes:
        moment = _moment(narrator, game, choice.index)
        yield say("mistake", moment=moment, loss=f"{choice.loss:.2f}", error=f"{choice.error:.2f}")
        for key, move in (("played", choice.played), ("better", choice.best)):
            advice = next(item for item in choice.advice if item.move == move)
            why = advice.message(say.language)
            yield say(key, move=narrator.name(move), figure=advice.figure(say.language), why=why)
    if len(mistakes) > 1:
        worst = max(mistakes, key=lambda choice: choice.loss)
        yield say("worst", moment=_moment(narrator, game, worst.index), move=narrator.name(worst.played))


def _moment(narrator: Narrator, game: Game, index: int) -> str:
    earlier = game.copy()
    while len(earlier.history) > index:
        earlier.undo()
    if earlier.phase is not Phase.PLAYING:
        return narrator.say(f"in_{_facts.activity(earlier.view(None))}")
    if not earlier.table:
        return narrator.say("leading_trick", number=len(earlier.tricks) + 1)
    cards = narrator.listed(earlier.table)
    return narrator.say("in_trick", number=len(earlier.tricks) + 1, cards=cards)
