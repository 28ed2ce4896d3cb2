"""Batch in a loop like a trainer's. The loop makes arrays of its own between steps, which empties the caches
and lets the C library give memory back. Only the time inside Batch counts."""

import time

import numpy as np
from open_spiel.python.observation import make_observation
from peers import SPADES
from workloads import CHOICES, GAMES, timed

import trickcore as tc


def stepping(name, rules, size, steps):
    batch = tc.Batch(rules, size, seed=1)

    def turn():
        spent, masks = 0, batch.masks
        for _ in range(steps):
            actions = (np.random.rand(*masks.shape) + masks).argmax(1)
            started = time.perf_counter_ns()
            batch.step(actions)
            observations, masks = batch.observations, batch.masks
            spent += time.perf_counter_ns() - started
            _kept = observations.copy()
        return {name: spent / (size * steps)}

    return turn


def spades_observed_moves():
    """Dealing is timed, as a Batch's is, but fills no observation."""
    observation = make_observation(SPADES)

    def play():
        made = 0
        for _ in range(20):
            state, first_move = SPADES.new_initial_state(), made + 52
            while actions := state.legal_actions():
                if made >= first_move:
                    observation.set_from(state, state.current_player())
                state.apply_action(actions[CHOICES[made] % len(actions)])
                made += 1
        return made - 20 * 52

    return timed("spades_observed_move", play(), play)


def test_steps(take_turns):
    """A round is as long as a deal, so that it holds its share of the dealing."""
    steps = {"briscola": 40, "tarocchi": 80}
    turns = [stepping(f"batch_step[{name}]", rules, 1024, steps[name]) for name, rules in GAMES.items()]
    take_turns(*turns, spades_observed_moves(), rounds=100)


def test_large_batches(take_turns):
    take_turns(
        stepping("batch_of_a_million", GAMES["briscola"], 1_000_000, 2),
        stepping("batch_of_100_000", GAMES["briscola"], 100_000, 2),
        rounds=5,
    )
