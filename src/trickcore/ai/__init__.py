"""Built-in players, their advice, and the review of a deal.

A player is any callable from a :class:`~trickcore.View` to a move. The built-in ones are pure functions of
their settings and the view, so they pickle, compare by value and are safe to share between threads.
"""

from trickcore.advice._values import Advice, Choice, Motive
from trickcore.ai._advice import advise
from trickcore.ai._model import Model
from trickcore.ai._players import Expert, Heuristic, Random
from trickcore.ai._policy import Policy
from trickcore.ai._quick import Quick
from trickcore.ai._review import review

__all__ = [
    "Advice",
    "Choice",
    "Expert",
    "Heuristic",
    "Model",
    "Motive",
    "Policy",
    "Quick",
    "Random",
    "advise",
    "review",
]
