import dataclasses
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from helpers import POLICY, counted, games_in, positions, scrambled_choice
from samples.make_more import contents
from staged_games import STAGED

import trickcore as tc
from trickcore.ai import Heuristic, Policy

BRISCOLA = tc.Briscola()
SOME_RULES = {"briscola": BRISCOLA, "three": tc.Briscola(players=3), "tarocchi": tc.Tarocchi(), **STAGED}
some_rules = pytest.mark.parametrize("rules", SOME_RULES.values(), ids=SOME_RULES)


def last_choice(observations, masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(1)


def test_it_is_an_ordinary_player():
    for game in list(positions(tc.Tarocchi(all_pass="dealer"), 1))[:-1]:
        assert Policy(last_choice)(game.view(game.turn)) is game.legal_moves()[-1]
    assert pickle.loads(pickle.dumps(POLICY)) == POLICY != Policy(last_choice)
    assert repr(POLICY) == "Policy(scrambled_choice)"
    assert tc.simulate(BRISCOLA, 3, seed=1, player=POLICY).games == 3


@pytest.mark.parametrize(
    ("function", "seat", "error", "message"),
    [
        (last_choice, 1, tc.IllegalMove, "not your turn"),
        (lambda _, masks: masks.argmin(1), 0, tc.IllegalMove, "not in your hand"),
        (lambda *_: [-1], 0, tc.IllegalMove, "-1"),
        (lambda _, masks: masks * 1, 0, tc.TrickcoreError, r"shape \(1,\), not \(1, 40\)"),
        (lambda *_: [0.5], 0, TypeError, "integers"),
    ],
)
def test_alone_it_refuses_what_is_no_legal_move(function, seat, error, message):
    with pytest.raises(error, match=message):
        Policy(function)(tc.Game(BRISCOLA, 1).view(seat))


def test_it_needs_a_function_and_a_view():
    with pytest.raises(TypeError, match="function must be a callable"):
        Policy("network")
    with pytest.raises(TypeError, match="view must be a View"):
        POLICY(tc.Game(BRISCOLA))


def test_a_batch_calls_it_once_for_all_the_rows_and_seats_that_wait():
    calls = []
    batch = tc.Batch(tc.Briscola(players=4), 100, seed=1, opponents=dict.fromkeys((1, 2, 3), counted(calls)))
    for _ in range(30):
        batch.step(batch.masks.argmax(1))
    assert len(calls) <= 30 * 6
    assert sum(calls) == sum(len(game.history) + 3 * 40 - 30 for game in games_in(batch))


def test_seats_may_have_different_policies_beside_a_built_in_player():
    opponents = {1: POLICY, 2: Heuristic(), 3: Policy(last_choice)}
    batch = tc.Batch(tc.Hearts(), 5, seed=1, opponents=opponents)
    for _ in range(16):
        batch.step(batch.masks.argmax(1))
    assert len(batch.finished) == 5
    for game in batch.finished.values():
        while game.history:
            move = game.undo()
            assert game.turn == 0 or opponents[game.turn](game.view(game.turn)) is move


@dataclasses.dataclass
class Network:
    """Two of these cannot be compared."""

    weights: np.ndarray

    def __call__(self, observations, masks):
        return (masks * self.weights).argmax(1)


def test_the_functions_are_never_compared():
    highest, lowest = Policy(Network(np.arange(1, 40))), Policy(Network(np.arange(39, 0, -1)))
    batch = tc.Batch(tc.Briscola(players=3), 1, seed=1, opponents={1: highest, 2: lowest})
    game = batch.game(0)
    batch.step(batch.masks.argmax(1))
    assert batch.game(0).history[1:3] == (game.hand(1)[-1], game.hand(2)[0])


def test_it_may_keep_or_spoil_its_arrays_and_the_caller_may_spoil_the_batchs():
    kept = []

    def untidy(observations, masks):
        actions = scrambled_choice(observations, masks)
        observations[:], masks[:] = len(kept), True
        kept.append(observations)
        return actions.astype(np.uint8).tolist()

    batch, twin = (tc.Batch(BRISCOLA, 50, 1, opponents={0: each}) for each in (Policy(untidy), POLICY))
    for _ in range(25):
        batch.observations[:], batch.masks[:], batch.turns[:] = 0, False, -1
        batch.step(batch.actions_of(Policy(untidy))), twin.step(twin.actions_of(POLICY))
    assert contents(batch) == contents(twin)
    assert all((array == number).all() for number, array in enumerate(kept))


class Faulty:
    """Goes wrong in any call that has the observation that it is told of."""

    def __init__(self, fault):
        self.fault, self.trigger = fault, None

    def __call__(self, observations, masks):
        actions = scrambled_choice(observations, masks)
        rows = np.flatnonzero([np.array_equal(each, self.trigger) for each in observations])
        return self.fault(actions, masks, rows) if len(rows) else actions


def replaced(actions, rows, action):
    actions[rows] = action
    return actions


FAULTS = [
    (lambda actions, masks, rows: replaced(actions, rows, masks[rows].argmin(1)), "not in your hand"),
    (lambda actions, masks, rows: replaced(actions, rows, -1), "IllegalMove.*-1"),
    (lambda actions, masks, rows: replaced(actions, rows, 2**40), f"IllegalMove.*{2**40}"),
    (lambda *_: {}["oops"], "KeyError: 'oops'"),
    (lambda *_: sys.exit(), "SystemExit"),
]


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
@pytest.mark.parametrize("steps", [0, 19], ids=["in a deal", "in the next deal"])
def test_a_failing_opponent_is_named_with_its_row_and_no_game_moves(fault, cause, steps):
    faulty = Faulty(fault)
    batch, twin = (tc.Batch(BRISCOLA, 20, 1, opponents={1: each}) for each in (Policy(faulty), POLICY))
    for _ in range(steps):
        batch.step(batch.masks.argmax(1)), twin.step(twin.masks.argmax(1))
    before, actions = contents(batch), batch.masks.argmax(1)
    twin.step(actions)
    game = twin.game(13)
    game.undo()
    faulty.trigger = game.view(1).observation()
    with pytest.raises(
        tc.PlayerFailed, match=rf"Policy\(Faulty\), failed in row 13, in seat 1 .*{cause}"
    ) as caught:
        batch.step(actions)
    assert (tc.loads(caught.value.record), caught.value.row) == (game.view(1), 13)
    assert (contents(batch), batch.finished) == (before, {})
    faulty.trigger = None
    batch.step(actions)
    assert (contents(batch), batch.finished) == (contents(twin), twin.finished)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda _, masks: masks.argmax(1)[1:], r"shape \(4,\), not \(3,\)"),
        (lambda _, masks: masks.argmax(1) / 1, "integers"),
        (lambda *_: None, "integers"),
        (lambda _, masks: 1 / (len(masks) - 4), "ZeroDivisionError"),
    ],
)
def test_a_fault_of_the_whole_call_names_its_rows(function, cause):
    with pytest.raises(tc.PlayerFailed, match=f"in row 2 or one of the 3 rows that it got with it.*{cause}"):
        tc.Batch(BRISCOLA, 6, seed=1).actions_of(Policy(function), where=np.arange(6) >= 2)


def test_any_other_player_that_fails_is_named_with_its_row():
    batch = tc.Batch(BRISCOLA, 6, seed=1)
    with pytest.raises(tc.PlayerFailed, match=r"<lambda>, failed in row 4, .*not in your hand"):
        batch.actions_of(lambda view: (view.unseen if view == batch.game(4).view(0) else view.hand)[0])
    with pytest.raises(TypeError, match="player must be a player"):
        batch.actions_of(Heuristic)


def test_within_a_step_it_sees_the_batch_as_it_was_and_cannot_step_it():
    seen = []

    def meddler(observations, masks):
        seen.append(contents(batch))
        with pytest.raises(RuntimeError, match="in use"):
            batch.step(batch.masks.argmax(1))
        return masks.argmax(1)

    batch = tc.Batch(BRISCOLA, 3, seed=1, opponents={1: Policy(meddler)})
    before = contents(batch)
    batch.step(batch.masks.argmax(1))
    assert seen[0] == before != contents(batch)


def test_a_player_that_steps_the_batch_while_it_is_asked_still_answers_for_the_old_games():
    batch, twin = (tc.Batch(BRISCOLA, 3, seed=1) for _ in range(2))

    def meddler(view):
        batch.step(batch.masks.argmax(1))
        return POLICY(view)

    assert np.array_equal(batch.actions_of(meddler), twin.actions_of(POLICY))


@some_rules
def test_the_arena_gives_the_report_of_one_game_at_a_time_in_a_few_calls(rules):
    calls = []
    for other in (Heuristic(), Policy(last_choice), lambda view: view.legal_moves()[0]):
        calls.clear()
        report = tc.arena(rules, counted(calls), other, 20, seed=1)
        assert report == tc.arena(rules, POLICY.__call__, other.__call__, 20, seed=1)
        assert len(calls) <= tc.Batch(rules, 1).histories.shape[1]


def test_every_executor_gives_the_same_report_and_progress():
    arguments, progress = (BRISCOLA, Heuristic(), POLICY, 600, 1), []
    report = tc.arena(*arguments, progress=progress.append)
    assert progress == [256, 512, 600]
    for executor in ThreadPoolExecutor(3), ProcessPoolExecutor(2, multiprocessing.get_context("spawn")):
        with executor:
            assert tc.arena(*arguments, executor) == report


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_in_the_arena_its_failure_comes_with_a_record_that_reproduces_it(fault, cause):
    seen, faulty = [], Faulty(fault)
    tc.arena(BRISCOLA, Heuristic(), lambda view: seen.append(view) or POLICY(view), 10, seed=1)
    faulty.trigger = seen[150].observation()
    with pytest.raises(
        tc.PlayerFailed, match=rf"second player, Policy\(Faulty\), .* row 7,.*{cause}"
    ) as caught:
        tc.arena(BRISCOLA, Heuristic(), Policy(faulty), 10, seed=1)
    assert tc.loads(caught.value.record).view(seen[150].seat) == seen[150]
