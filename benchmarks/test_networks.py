"""Training on one core and on two, and what a model answers for a Batch."""

from concurrent.futures import ProcessPoolExecutor

import pytest
from workloads import clocked

import trickcore as tc

FIRST = {"briscola": tc.Briscola(), "tarocchi": tc.Tarocchi()}
ASKED = FIRST | {"hearts": tc.Hearts(), "chiamata": tc.Chiamata(), "french_tarot": tc.FrenchTarot()}
GAMES = {"briscola": 100_000, "tarocchi": 40_000}


class Trained(Exception):
    pass


def training(name, where, folder, **options):
    """Up to the last game of self-play. The deals that follow are an arena's, whose scaling is its own."""

    def stop_at_the_end(played):
        if played == GAMES[name]:
            raise Trained

    def train():
        with pytest.raises(Trained):
            tc.train(FIRST[name], folder / where, GAMES[name], progress=stop_at_the_end, **options)
        (folder / f"{where}.checkpoint").unlink()

    return lambda: {f"train_on_{where}[{name}]": clocked(train)[1] / GAMES[name]}


@pytest.mark.parametrize("name", FIRST)
def test_training(take_turns, tmp_path, name):
    with ProcessPoolExecutor(2) as pool:
        take_turns(
            training(name, "one_thread", tmp_path),
            training(name, "two_threads", tmp_path, threads=2),
            training(name, "two_processes", tmp_path, executor=pool),
            rounds=2,
        )


@pytest.mark.parametrize("name", ASKED)
def test_answers(take_turns, name):
    """The slowest point of a deal counts."""
    model, size = tc.ai.model_for(ASKED[name]), 2000

    def turn():
        batch, costs = tc.Batch.from_games([tc.Game(ASKED[name], seed) for seed in range(size)]), []
        while (live := (batch.turns >= 0).sum()) > size // 4:
            chances, spent = clocked(model.policy, batch)
            costs.append((spent / live, clocked(model.value, batch)[1] / live))
            batch.step(chances.argmax(1))
        policy, value = map(max, zip(*costs, strict=True))
        return {
            f"model_policy[{name}]": policy,
            f"model_value[{name}]": value,
            "a_budget_of_5_microseconds": 5000,
        }

    take_turns(turn, rounds=5)
