"""A review: where a seat's choices fell short of Expert's."""

from trickcore.advice._values import Choice
from trickcore.ai._advice import advice_of
from trickcore.ai._model import ModelChoice
from trickcore.ai._players import Expert
from trickcore.ai._searcher import Question
from trickcore.errors import wrong_type
from trickcore.game import Game
from trickcore.rules import Move
from trickcore.view import View

_ERRORS_OF_A_MISTAKE = 3
# Of a win beside a loss. A smaller loss may be Expert's own misjudgement, which more deals would not cure.
_LEAST_MISTAKE = 0.03


def review(
    game: Game,
    seat: int,
    seed: int = 0,
    effort: float = 1.0,
    model: ModelChoice = None,
) -> tuple[Choice, ...]:
    """Each real choice that the seat has made, in order, judged by what it could see at the time.

    The game need not be over, and is left as it is. The other arguments are :class:`Expert`'s.
    """
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game", game)
    expert, earlier = Expert(seed, effort, model), Game.copy(game)
    Game.hand(earlier, seat)  # it refuses a seat that is not at the table
    choices = []
    for index in reversed(range(len(earlier.history))):
        played = Game.undo(earlier)
        if earlier.turn == seat and len(Game.legal_moves(earlier)) > 1:
            choices.append(_judged(expert, Game.view(earlier, seat), index, played))
    return tuple(reversed(choices))


def _judged(expert: Expert, view: View, index: int, played: Move) -> Choice:
    question = Question(expert, view)
    advice = advice_of(question, view)
    # The best of many noisy estimates is too high, so its lead is measured again on other deals.
    lead, error, stake = question.lead(advice[0].move, played)
    loss, error = round(max(0.0, lead), 3), round(error, 3)
    is_mistake = loss > max(_ERRORS_OF_A_MISTAKE * error, _LEAST_MISTAKE * stake)
    return Choice(index, played, advice[0].move, loss, error, is_mistake, advice)
