"""Players from outside this checkout, as callables that an arena can send to its workers."""

import collections
import dataclasses
import functools
import json
import os
import subprocess
import sys

from releases import built_release

import trickcore as tc

# An old release cannot read today's records, so it gets a deal that fits the view, and the moves so far.
_SERVE = """
import inspect, json, sys, trickcore as tc
from spades import Spades
if sys.argv[1] == "without models":
    tc.ai._shipped.FILES.clear()
for line in sys.stdin:
    name, options, hands, stock, dealer, moves = json.loads(line)
    kind = getattr(tc, name, Spades)
    rules = kind(**{key: options[key] for key in inspect.signature(kind).parameters if key in options})
    game = tc.Game.from_deal(rules, hands, stock=stock, dealer=dealer)
    for move in moves:
        game.play(move)
    print(tc.ai.Expert()(game.view(game.turn)), flush=True)
"""
_OF_RELEASE_1_1 = (tc.Briscola, tc.Tarocchi, tc.Brisca, tc.Chiamata, tc.Tressette, tc.FrenchTarot, tc.Hearts)
_OF_RELEASE_1_1 += (tc.OhHell, tc.Spades)  # the last as its example

# OpenSpiel's resampler keeps the true undealt cards. This game leaves only the turn-up undealt.
_FAIR_NAME = "oh_hell(players=4,num_tricks_fixed=8,num_suits=3,num_cards_per_suit=11)"
_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q"]
FAIR_OH_HELL = tc.OhHell(tricks=8).replace(
    trick=tc.TrickRules(
        deck=tc.FRENCH_DECK.without("hearts, K, A"), order=" ".join(reversed(_RANKS)), follow=tc.Follow.SUIT
    )
)
_BY_ACTION = [tc.FRENCH_DECK.parse(rank + suit) for rank in _RANKS for suit in "CDS"]
_BY_ACTION += [tc.Call(str(bid)) for bid in range(9)]


def opening_and_moves(view):
    """Of some deal that fits the view."""
    game = tc.Game.from_view(view, 0)
    history = game.history
    while game.history:
        game.undo()
    return game, history


@functools.cache
def _release_process(mode, owner):
    """One for each process that asks, since a forked worker must not share its parent's."""
    source = built_release("1.1")
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(str, [source, source.parent / "examples"])),
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(
        [sys.executable, "-c", _SERVE, mode], env=environment, text=True, bufsize=1, **pipes
    )


@dataclasses.dataclass(frozen=True)
class LastExpert:
    """The Expert of release 1.1."""

    has_models: bool

    @staticmethod
    def can_play(rules):
        return isinstance(rules, _OF_RELEASE_1_1)

    def __call__(self, view):
        legal = view.legal_moves()
        if len(legal) == 1:
            return legal[0]
        process = _release_process("with models" if self.has_models else "without models", os.getpid())
        game, moves = opening_and_moves(view)
        hands = [list(map(str, game.hand(seat))) for seat in range(view.rules.players)]
        deal = [
            type(view.rules).__name__,
            view.rules._arguments(),
            hands,
            list(map(str, game.stock)),
            game.dealer,
            list(map(str, moves)),
        ]
        print(json.dumps(deal), file=process.stdin)
        move = process.stdout.readline().strip()
        # Its Spades lets a side bid more tricks than there are.
        return legal[-1] if move.isdecimal() and tc.Call(move) not in legal else move


@functools.cache
def _fair_game():
    import pyspiel

    return pyspiel.load_game(_FAIR_NAME)


@dataclasses.dataclass(frozen=True)
class ISMCTS:
    """OpenSpiel's ISMCTSBot in C++, on its own form of FAIR_OH_HELL."""

    simulations: int

    def __call__(self, view):
        import pyspiel

        if len(view.legal_moves()) == 1:
            return view.legal_moves()[0]
        game, moves = opening_and_moves(view)
        dealt = [card for cards in zip(*map(game.hand, range(4)), strict=True) for card in cards]
        state = _fair_game().new_initial_state()
        for action in [8, game.dealer, *map(_BY_ACTION.index, [*dealt, game.turn_up, *moves])]:
            state.apply_action_with_legality_check(action)
        exploration = (_fair_game().max_utility() - _fair_game().min_utility()) / 2
        rollouts, choice = pyspiel.RandomRolloutEvaluator(1, 1), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        return _BY_ACTION[
            pyspiel.ISMCTSBot(1, rollouts, exploration, self.simulations, -1, choice).step(state)
        ]


@dataclasses.dataclass(frozen=True)
class SampleSolver:
    """Solves 20 samples for the payoff, in the last tricks. Heuristic plays until then, and breaks ties."""

    tricks: int

    def __call__(self, view):
        usual, totals = tc.ai.Heuristic()(view), collections.Counter()
        if len(view.legal_moves()) == 1 or view.hand_sizes[view.on_play] > self.tricks:
            return usual
        for seed in range(20):
            totals.update(tc.solve_moves(tc.Game.from_view(view, seed), goal="payoff"))
        return max(totals, key=lambda move: (totals[move], move == usual))


@dataclasses.dataclass(frozen=True)
class InCardPlay:
    """That player, after Heuristic's bidding."""

    player: object

    def __call__(self, view):
        return (self.player if view.phase is tc.Phase.PLAYING else tc.ai.Heuristic())(view)


@dataclasses.dataclass(frozen=True)
class DealByDeal:
    """That player, kept from knowing how the match stands."""

    player: object

    def __call__(self, match):
        return self.player(match.view)
