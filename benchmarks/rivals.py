"""Players from outside this checkout, as callables that an arena can send to its workers."""

import dataclasses
import functools
import itertools
import os
import random
import subprocess
import sys

from releases import built_release

import trickcore as tc

_SERVE = """
import sys, trickcore as tc
for line in sys.stdin:
    print(tc.ai.Expert()(tc.loads(line)), flush=True)
"""
_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
_MOVES = {
    suits: [tc.FRENCH_DECK.parse(rank + suit) for rank in _RANKS for suit in suits]
    + [tc.Call(str(bid)) for bid in range(18)]
    for suits in ("CDHS", "CDSH")
}
_WORLDS = 40  # samples a move, since each takes as long to copy over as several simulations
_PASSING_BY_DEALER = {3: 1, 0: 3, 1: 2, 2: 0}  # OpenSpiel's number for each direction


@functools.cache
def _release_1_0_process(owner):
    """One for each process that asks, since a forked worker must not share its parent's."""
    environment = {**os.environ, "PYTHONPATH": str(built_release("1.0"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", _SERVE], env=environment, text=True, bufsize=1, **pipes)


def expert_of_release_1_0(view):
    process = _release_1_0_process(os.getpid())
    print(tc.dumps(view), file=process.stdin)
    return process.stdout.readline().strip()


@functools.cache
def _open_spiel_game(name):
    import pyspiel

    return pyspiel.load_game(name)


def _open_spiel_state(view, seed):
    """Its own state for some deal that fits the view, and the moves by its action numbers."""
    game, rules = tc.Game.from_view(view, seed), view.rules
    history, is_hearts = game.history, isinstance(rules, tc.Hearts)
    while game.history:
        game.undo()
    moves = _MOVES["CDHS" if is_hearts else "CDSH"]
    first = (game.dealer + 1) * is_hearts  # its seat 0 is always the first to pass
    hands = [game.hand((first + seat) % rules.players) for seat in range(rules.players)]
    dealt = [card for cards in zip(*hands, strict=True) for card in cards]
    if is_hearts:
        name, opening = "hearts", [_PASSING_BY_DEALER[game.dealer]]
    else:
        name, opening = f"oh_hell(players={rules.players})", [rules.hand_size, game.dealer]
        dealt.append(game.turn_up)
    state = _open_spiel_game(name).new_initial_state()
    for action in [*opening, *map(moves.index, [*dealt, *history])]:
        state.apply_action_with_legality_check(action)
    return state, moves


def _random_ending(rng, state):
    state = state.clone()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return state.returns()


@dataclasses.dataclass(frozen=True)
class ISMCTS:
    """OpenSpiel's ISMCTSBot, on OpenSpiel's own Hearts and Oh Hell.

    Its Hearts can crash as it resamples a deal. So there the bot is the one in Python, which accepts our
    samples.
    """

    simulations: int

    def __call__(self, view):
        import numpy as np
        import pyspiel
        from open_spiel.python.algorithms import ismcts, mcts

        if len(view.legal_moves()) == 1:
            return view.legal_moves()[0]
        state, moves = _open_spiel_state(view, 0)
        game = state.get_game()
        exploration = (game.max_utility() - game.min_utility()) / 2
        if not isinstance(view.rules, tc.Hearts):
            rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
            most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
            bot = pyspiel.ISMCTSBot(1, rollouts, exploration, self.simulations, -1, most_visited)
            return moves[bot.step(state)]
        evaluator = mcts.RandomRolloutEvaluator()
        evaluator.evaluate = functools.partial(_random_ending, random.Random(1))  # far quicker than its own
        bot = ismcts.ISMCTSBot(
            game, evaluator, exploration, self.simulations, _WORLDS, np.random.RandomState(1),
            ismcts.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )  # fmt: skip
        seeds = itertools.count()
        bot.set_resampler(lambda *_: _open_spiel_state(view, next(seeds))[0])
        return moves[bot.step(state)]
