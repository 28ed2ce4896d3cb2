"""OpenSpiel, whose spades stands in for the games that it lacks, and a C yardstick from elsewhere."""

import json
import os
import random
import subprocess
from pathlib import Path

import pyspiel
import pytest
from open_spiel.python.observation import make_observation
from workloads import CHOICES, GAMES, IN_OPEN_SPIEL, SHARED_GAMES

SPADES = pyspiel.load_game("spades")
MOVES_TO_MID_GAME = {"hearts": 38, "oh_hell": 18}
YARDSTICK = Path(os.environ.get("YARDSTICK", Path(__file__).parents[2] / "shared" / "yardstick.c"))


def advanced(game, moves):
    state, rng = game.new_initial_state(), random.Random(1)
    while state.is_chance_node() or (moves := moves - 1) >= 0:
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def test_spades_observed_move(measure):
    """Dealing is timed, as a Batch's is, but fills no observation."""
    observation = make_observation(SPADES)

    def play():
        state, made = SPADES.new_initial_state(), 0
        while actions := state.legal_actions():
            if made >= 52:
                observation.set_from(state, state.current_player())
            state.apply_action(actions[CHOICES[made] % len(actions)])
            made += 1
        return made

    measure(play, play() - 52)


def test_spades_native_move(measure):
    """Python cannot call the rollouts alone, so this is a search that does little but them."""
    state, evaluator = advanced(SPADES, 0), pyspiel.RandomRolloutEvaluator(500, 1)
    bot = pyspiel.MCTSBot(SPADES, evaluator, 2.0, 2, 100, False, 1, False)
    measure(lambda: bot.step(state), 500 * (56 + 55))


def measure_clones(measure, state):
    def clone():
        for _ in range(1000):
            state.clone()

    measure(clone, 1000)


def test_spades_clone(measure):
    measure_clones(measure, advanced(SPADES, 30))


@pytest.mark.parametrize("name", SHARED_GAMES)
def test_open_spiel_clone(measure, name):
    measure_clones(measure, advanced(pyspiel.load_game(IN_OPEN_SPIEL[name]), MOVES_TO_MID_GAME[name]))


def test_oh_hell_resample(measure):
    state = advanced(pyspiel.load_game("oh_hell(players=4,num_cards_per_suit=10,num_tricks_fixed=9)"), 22)
    seat, sampler = state.current_player(), pyspiel.UniformProbabilitySampler(0.0, 1.0)

    def resample():
        for _ in range(100):
            state.resample_from_infostate(seat, sampler)

    measure(resample, 100)


@pytest.mark.skipif(not YARDSTICK.exists(), reason="set YARDSTICK to the yardstick's C file")
def test_yardstick(record, tmp_path):
    subprocess.run(["cc", "-O3", "-march=native", YARDSTICK, "-o", tmp_path / "yardstick"], check=True)
    speeds = json.loads(subprocess.run([tmp_path / "yardstick"], check=True, capture_output=True).stdout)
    for name in GAMES:
        record(f"yardstick[{name}]", 1e9 / speeds[f"{name}_lanes"])
