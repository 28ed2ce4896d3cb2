"""Measures the luck of a game's draws, so that a trial can take it out and needs half as many deals.

A draw's luck is what the model makes of it, less the mean over other draws that were as likely. That comes to
0 in the long run however poor the model is, so it favours neither player. It is the chance term of AIVAT
(Burch and others, 2018).
"""

import numpy as np
from numpy.typing import NDArray

from trickcore.ai import Model
from trickcore.batch import Batch
from trickcore.game import Game

_OTHER_DRAWS = 48


def _values_after(model: Model, games: Batch, action: int) -> NDArray[np.float32]:
    """A critic does not see the cards just drawn, so the policy plays on into the next trick."""
    games.step(np.full(len(games), action))
    games.step(model.policy(games).argmax(1))
    return model.value(games)


def luck_of_draws(model: Model, finished: Game, seed: int) -> list[float]:
    """In payoff, for each seat. A stage may hide cards that were chosen, which no sample would be as likely
    to match. So rules with one get none."""
    rules = finished.rules
    if rules.stages:
        return [0.0] * rules.players
    game, luck = finished.copy(), np.zeros(rules.players)
    for move in reversed(finished.history):
        stock_size = game.stock_size
        game.undo()
        if game.stock_size > stock_size:
            hands = {seat: game.hand(seat) for seat in range(rules.players)}
            others = Batch.from_view(game.view(None).assuming(holds=hands), _OTHER_DRAWS, seed)
            luck += _values_after(model, Batch.from_games([game]), rules.action(move))[0]
            luck -= _values_after(model, others, rules.action(move)).mean(0)
    return list(map(float, luck))
