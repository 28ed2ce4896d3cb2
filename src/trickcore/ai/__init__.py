"""Built-in players, their advice, and the review of a deal.

A player is any callable from a :class:`~trickcore.View` to a move. The built-in ones are pure functions of
their settings and the view, so they pickle, compare by value and are safe to share between threads.
"""

from trickcore.advice._values import Advice, Choice, Motive
from trickcore.ai._advice import advise
from trickcore.ai._beliefs import beliefs
from trickcore.ai._model import Model
from trickcore.ai._network import Network
from trickcore.ai._players import Expert, Heuristic, Random
from trickcore.ai._policy import Policy
from trickcore.ai._quick import Quick
from trickcore.ai._review import review
from trickcore.ai._shipped import model_for
from trickcore.ai._trial import Trial

__all__ = [
    "Advice",
    "Choice",
    "Expert",
    "Heuristic",
    "Model",
    "Motive",
    "Network",
    "Policy",
    "Quick",
    "Random",
    "Trial",
    "advise",
    "beliefs",
    "model_for",
    "review",
]
