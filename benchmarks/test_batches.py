"""Batch in a loop like a trainer's. The loop makes arrays of its own between steps, which empties the caches
and lets the C library give memory back. Only the time inside Batch counts."""

import functools
import time
import tracemalloc

import numpy as np
import pytest
from open_spiel.python.observation import make_observation
from peers import SPADES, advanced
from workloads import CHOICES, GAMES, after_tricks, clocked, hardest_view, mid_game, timed

import trickcore as tc


def stepping(name, rules, size, steps, also_reading=(), **options):
    batch = tc.Batch(rules, size, seed=1, **options)

    def turn():
        spent, masks = 0, batch.masks
        for _ in range(steps):
            actions = (np.random.rand(*masks.shape) + masks).argmax(1)
            started = time.perf_counter_ns()
            batch.step(actions)
            observations, masks = batch.observations, batch.masks
            for extra in also_reading:
                getattr(batch, extra)
            spent += time.perf_counter_ns() - started
            _kept = observations.copy()
        return {name: spent / (size * steps)}

    return turn


def making(name, size, make):
    """Each batch is dropped once the next is made, as a search's are."""

    def turn():
        spent = 0
        for _ in range(10):
            batch, nanoseconds = clocked(make)
            spent += nanoseconds + clocked(getattr, batch, "observations")[1]
            _kept = np.random.rand(*batch.masks.shape), batch.observations.copy()
        return {name: spent / (10 * size)}

    return turn


def spades_observed_moves():
    """Its dealing is not timed, though a Batch's is."""
    observation, dealt = make_observation(SPADES), advanced(SPADES, 0)

    def play(states):
        made = 0
        for state in states:
            while actions := state.legal_actions():
                observation.set_from(state, state.current_player())
                state.apply_action(actions[CHOICES[made] % len(actions)])
                made += 1
        return made

    def turn():
        moves, nanoseconds = clocked(play, [dealt.clone() for _ in range(20)])
        return {"spades_observed_move": nanoseconds / moves}

    return turn


def test_steps(take_turns):
    """A round is as long as a deal, so that it holds its share of the dealing."""
    steps = {"briscola": 40, "tarocchi": 80}
    turns = [stepping(f"batch_step[{name}]", rules, 1024, steps[name]) for name, rules in GAMES.items()]
    take_turns(*turns, spades_observed_moves(), rounds=100)


@pytest.mark.parametrize("name", GAMES)
def test_two_threads(take_turns, name):
    rules = GAMES[name]
    take_turns(
        stepping(f"batch_on_two_threads[{name}]", rules, 16_384, len(rules.deck), threads=2),
        stepping(f"batch_on_one_thread[{name}]", rules, 16_384, len(rules.deck)),
        rounds=10,
    )


def test_large_batches(take_turns):
    take_turns(
        stepping("batch_of_a_million", GAMES["briscola"], 1_000_000, 2),
        stepping("batch_of_100_000", GAMES["briscola"], 100_000, 2),
        rounds=5,
    )


@pytest.mark.parametrize(("name", "size"), [("300_000", 300_000), ("a_million", 1_000_000)])
def test_memory(record, name, size):
    """The peak of a search's round, in bytes. Both sizes are large enough to step on a copy."""
    view = tc.Game(GAMES["briscola"], 1).view(0)
    tracemalloc.start()
    batch = tc.Batch.from_view(view, size, 1).take(np.arange(size))
    batch.step(batch.masks.argmax(1))
    _kept = batch.states, batch.histories
    record({f"bytes_a_row_of_{name}": tracemalloc.get_traced_memory()[1] / size})
    tracemalloc.stop()


@pytest.mark.parametrize("name", GAMES)
def test_chosen_positions(take_turns, name):
    """What a view costs depends on its history, so the slowest of three counts."""
    rules, rows = GAMES[name], np.random.default_rng(1).integers(1024, size=1024)
    batch = tc.Batch(rules, 1024, seed=1)
    views = [
        hardest_view(game) for game in (after_tricks(rules, 1), mid_game(rules), after_tricks(rules, 16))
    ]
    samplings = [
        making(f"batch_from_view[{name}]", 1024, functools.partial(tc.Batch.from_view, view, 1024, 1))
        for view in views
    ]
    take_turns(
        stepping(f"batch_step[{name}]", rules, 1024, len(rules.deck)),
        making(f"batch_take[{name}]", 1024, lambda: batch.take(rows)),
        lambda: max((turn() for turn in samplings), key=lambda costs: max(costs.values())),
        rounds=30,
    )


def test_what_is_made_when_it_is_read(take_turns):
    turns = [
        stepping(f"batch_step_and_{extra}[{name}]", rules, 1024, 80, [extra])
        for name, rules in GAMES.items()
        for extra in ("finished", "histories", "states")
    ]
    take_turns(*turns, rounds=15)


@pytest.mark.parametrize("name", ["briscola", "tarocchi", "chiamata"])
def test_an_arena_of_policies(take_turns, record, name):
    rules, sizes = GAMES.get(name, tc.Chiamata()), []
    first, second = (
        tc.ai.Policy(lambda _, masks: sizes.append(len(masks)) or masks.argmax(1)) for _ in range(2)
    )
    tc.arena(rules, first, second, 1000, seed=1)
    record({"a_budget_of_a_microsecond": 1000})
    take_turns(
        timed(f"policy_arena_move[{name}]", sum(sizes), tc.arena, rules, first, second, 1000, 1), rounds=10
    )
