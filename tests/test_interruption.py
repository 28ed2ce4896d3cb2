"""Ctrl-C gets into every long call, and the call then has changed nothing."""

import contextlib
import gc
import pickle
import signal
import threading
import time

import pytest
from helpers import position, positions
from samples.make_more import contents

import trickcore as tc
from trickcore.ai import Expert, Heuristic, advise

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")


@contextlib.contextmanager
def interrupted(on_signal=lambda: None):
    """Signals that arrive during one compiled call count as one, unless the call looks for them. So the
    third can only be handled inside it.

    Each signal asks for the next. A repeating timer could send a fourth while the third is being handled.
    """
    handled = []

    def signal_soon():
        signal.setitimer(signal.ITIMER_PROF, 0.01)

    def handle(number, frame):
        handled.append(on_signal())
        if len(handled) == 3:
            raise KeyboardInterrupt
        signal_soon()

    earlier = signal.signal(signal.SIGPROF, handle)
    gc.disable()  # Hypothesis hooks the collector, and an exception raised inside such a hook is dropped
    try:
        with pytest.raises(KeyboardInterrupt):
            signal_soon()
            yield handled
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)
        gc.enable()


def hard_view(seat=None):
    """Its eight hands are all unlike, so a sample takes thousands of tries."""
    rules = tc.Rules(name="eight", players=8, hand_size=9, trick=tc.Tarocchi().trick, stock=tc.Stock.LEFT_OUT)
    view = tc.Game(rules, 1).view(seat)
    return view.assuming(lacks={other: view.unseen[other] for other in range(8) if other != seat})


@pytest.mark.parametrize(
    "view",
    # Close choices, on which a search spends all of its effort.
    [
        tc.View.start(tc.Briscola(), 0, "4D 4S 4B", "7C"),
        tc.View.start(tc.Briscola(players=6), 0, "4D 4S 4B", "7C"),
        position(tc.Tarocchi(), 1, 78).view(1),
        hard_view(0),
    ],
    ids=["networks", "rollouts", "discards", "hard view"],
)
@pytest.mark.parametrize("think", [Expert(effort=100), lambda view: advise(view, effort=100)])
def test_a_search(view, think):
    with interrupted():
        think(view)


@pytest.mark.parametrize("goal", ["points", "payoff"])
@pytest.mark.parametrize("solve", [tc.solve, tc.solve_moves])
def test_the_solver(solve, goal):
    if goal == "points":
        game = position(tc.Tarocchi(), 1, 75)
    else:
        game = next(game for game in positions(tc.FrenchTarot(), 1) if game.table)
    before = game.copy()
    with interrupted():
        solve(game, max_nodes=10**15, goal=goal)
    assert game == before


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("cards", "copies"), [(75, 1), (21, 25_000)], ids=["hard games", "many games"])
def test_solving_many_games(cards, copies, threads):
    games = [position(tc.Tarocchi(), seed, cards) for seed in range(4)]
    with interrupted():
        tc.solve_many(games * copies, max_nodes=10**15, threads=threads)
    # threading does not list the helpers, but one that searched on would use the processor.
    used = time.process_time()
    time.sleep(0.2)
    assert time.process_time() - used < 0.05


@pytest.mark.parametrize("threads", [1, 3])
def test_simulating_a_hard_view(threads):
    view, before = hard_view(), set(threading.enumerate())
    with interrupted():
        tc.simulate(view, 10**6, 1, threads)
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize(
    ("size", "opponent", "threads"),
    [
        (40, Expert(), 1),
        (40, Expert(), 3),
        (3000, Expert(effort=0.001), 1),
        (300_000, Heuristic(), 1),
        (300_000, Heuristic(), 2),
    ],
)
def test_a_step_of_a_batch(size, opponent, threads):
    opponents = dict.fromkeys([1, 2, 3], opponent)
    batch = tc.Batch(tc.Briscola(players=4), size, seed=1, opponents=opponents, threads=threads)
    rows = range(0, size, size // 40)
    before, masks = [batch.game(row) for row in rows], batch.masks
    actions = masks.argmax(1)
    with interrupted(lambda: batch.game(0)) as seen_by_handler:
        batch.step(actions)
    assert [batch.game(row) for row in rows] == before
    assert batch.masks is masks
    assert seen_by_handler == [before[0]] * 3


def test_a_batch_goes_on_as_if_nothing_had_happened():
    batch, twin = (tc.Batch(tc.Briscola(), 30, seed=1, opponents={1: Expert(effort=0.5)}) for _ in range(2))
    actions = batch.masks.argmax(1)
    with interrupted():
        batch.step(actions)
    batch.step(actions), twin.step(actions)
    assert contents(batch) == contents(twin)


def test_a_step_with_a_policy():
    def slow(observations, masks):
        while True:
            masks.sum()

    batch = tc.Batch(tc.Briscola(), 5, seed=1, opponents={1: tc.ai.Policy(slow)})
    before = contents(batch)
    with interrupted():
        batch.step(batch.masks.argmax(1))
    assert contents(batch) == before


def test_simulating_with_quick():
    with interrupted():
        tc.simulate(tc.Bridge(), 10**12, 1, 2, player=tc.ai.Quick())


@pytest.mark.parametrize("threads", [1, 3])
def test_sampling_into_a_batch_and_asking_expert_about_one(threads):
    view, batch = hard_view(), tc.Batch(tc.Briscola(players=4), 3000, seed=1, threads=threads)
    with interrupted():
        tc.Batch.from_views([view, view], 10_000, 1, threads=threads)
    with interrupted():
        batch.actions_of(Expert())


def test_making_and_pickling_a_batch():
    batch = tc.Batch.__new__(tc.Batch)
    with interrupted():
        batch.__init__(tc.Briscola(), 1000, opponents={0: Expert()})
    batch.__init__(tc.Briscola(), 30_000)
    assert len(batch.step(batch.masks.argmax(1))[1]) == 30_000
    with interrupted():
        pickle.dumps(batch)
