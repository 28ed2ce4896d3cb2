import functools
import statistics
import timeit

import numpy as np
import pytest
from workloads import ALL_GAMES, GAMES, mid_game, with_cards_left

import trickcore as tc

both_games = pytest.mark.parametrize("name", GAMES)
SIMULATED = {"briscola": 12_000_000, "tarocchi": 2_400_000}


@both_games
def test_simulate(measure, name):
    measure(lambda: tc.simulate(GAMES[name], SIMULATED[name], 1), SIMULATED[name])


@both_games
def test_simulate_two_threads(take_turns, name):
    games = SIMULATED[name]
    run = functools.partial(tc.simulate, GAMES[name], games, 1)
    one, two = f"simulate_one_thread[{name}]", f"simulate_two_threads[{name}]"
    take_turns({one: (lambda: run(1), games), two: (lambda: run(2), games)}, rounds=12)


@both_games
def test_simulate_per_move(measure, name):
    measure(lambda: tc.simulate(GAMES[name], 200_000, 1), 200_000 * len(GAMES[name].deck))


@pytest.mark.parametrize("name", ALL_GAMES)
def test_copy(measure, name):
    game = mid_game(ALL_GAMES[name])

    def copy():
        for _ in range(1000):
            game.copy()

    measure(copy, 1000)


@both_games
def test_view(measure, name):
    game = mid_game(GAMES[name])

    def view():
        for _ in range(1000):
            game.view(1)

    measure(view, 1000)


def sample(view, count):
    for seed in range(count):
        tc.Game.from_view(view, seed)


def many_views(rules):
    games = (
        with_cards_left(rules, left, seed) for seed in range(10) for left in range(3, len(rules.deck), 6)
    )
    return [game.view(seat) for game in games for seat in (None, *range(rules.players))]


@both_games
def test_from_view(measure, name):
    game = mid_game(GAMES[name])
    view = game.view(1 if game.soloist != 1 else 2)  # an ally's, which hides the most
    measure(lambda: sample(view, 1000), 1000)


@both_games
def test_from_worst_view(measure, name):
    views = many_views(GAMES[name])
    worst = max(views, key=lambda view: min(timeit.repeat(lambda: sample(view, 30), number=1, repeat=3)))
    measure(lambda: sample(worst, 1000), 1000)


def test_first_sample(record):
    """The first sample of a view also counts its deals."""
    seconds = [
        timeit.timeit(lambda view=view: sample(view, 1), number=1) for view in many_views(GAMES["tarocchi"])
    ]
    record("first_sample[tarocchi]", 1e9 * statistics.median(seconds))


@both_games
def test_compiled_move(measure, native, name):
    play_out, game = native("compiled_moves").play_out, tc.Game(GAMES[name], 1)
    measure(lambda: play_out(game, 2000), play_out(game, 2000))


def stepping(rules, size, steps):
    """Work that makes the same random moves each time, so that choosing them is not timed."""
    batch, rng, actions = tc.Batch(rules, size, seed=1), np.random.default_rng(1), []
    for _ in range(steps):
        actions.append((batch.masks * rng.integers(1, 256, batch.masks.shape, np.uint8)).argmax(1))
        batch.step(actions[-1])

    def work():
        batch = tc.Batch(rules, size, seed=1)
        for chosen in actions:
            batch.step(chosen)
            _ = batch.observations, batch.masks

    return work, size * steps


@both_games
def test_batch_step(measure, name):
    measure(*stepping(GAMES[name], 1024, 400))


def test_batch_of_100_000(measure):
    measure(*stepping(GAMES["briscola"], 100_000, 4))


def test_batch_of_a_million(measure):
    measure(*stepping(GAMES["briscola"], 1_000_000, 4))
