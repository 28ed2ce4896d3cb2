"""Plays a deal of Oh Hell with OpenSpiel's ISMCTS in seat 0. It needs the openspiel extra."""

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import trickcore as tc
from trickcore import envs

rules, rng = tc.OhHell(players=3, tricks=3), np.random.RandomState(1)
game = envs.open_spiel_game(rules)
bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 100, random_state=rng)

state = game.new_initial_state()
while not state.is_terminal():
    seat = state.current_player()
    if state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    elif seat == 0:
        state.apply_action(bot.step(state))
    else:
        state.apply_action(rules.action(tc.ai.Heuristic()(state.game.view(seat))))
print(state.returns())
