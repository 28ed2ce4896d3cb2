"""A Batch of chosen positions. The conformance suite checks its arrays in every rule set."""

import collections
import copy
import pickle
import sys

import numpy as np
import pytest
from helpers import POLICY, games_in, position, positions, run_python
from samples.make_more import contents
from scipy.stats import chisquare

import trickcore as tc

BRISCOLA = tc.Briscola()
LAST_MOVE, FINISHED = position(BRISCOLA, 1, 1), position(BRISCOLA, 2, 0)


def test_a_finished_row_stays_finished_whatever_its_action_and_is_paid_once():
    batch = tc.Batch.from_games([FINISHED, LAST_MOVE, tc.Game(BRISCOLA, 3)])
    assert (batch.finished, batch.turns[0], batch.masks[0].any()) == ({}, -1, False)
    rewards, done = batch.step([999, *batch.masks[1:].argmax(1)])
    assert (done.tolist(), list(batch.finished)) == ([False, True, False], [1])
    assert tuple(rewards[1]) == batch.finished[1].result.payoffs
    rewards, done = batch.step([-1, -7, batch.masks[2].argmax()])
    assert (rewards.any(), done.any(), batch.finished, batch.game(0)) == (False, False, {}, FINISHED)
    assert batch.turns.tolist()[:2] == [-1, -1]


def test_games_and_batches_share_nothing():
    game = tc.Game(BRISCOLA, 1)
    batch = tc.Batch.from_games(each for each in (game, game))
    taken = batch.take([1, 1])
    batch.step(batch.masks.argmax(1))
    assert games_in(taken) == [game, game] == [tc.Game(BRISCOLA, 1)] * 2
    game.play(game.legal_moves()[-1])
    taken.step([np.flatnonzero(taken.masks[0])[0], np.flatnonzero(taken.masks[0])[-1]])
    assert games_in(taken) == [batch.game(0), game]


def test_equal_rules_may_be_different_objects():
    assert len(tc.Batch.from_games([tc.Game(tc.Briscola()), tc.loads(tc.dumps(FINISHED))])) == 2


class Agreeable(tc.Briscola):
    def __eq__(self, other):
        return True


@pytest.mark.parametrize(
    ("games", "error", "message"),
    [
        ([FINISHED, FINISHED, tc.Game(tc.Tarocchi())], tc.TrickcoreError, "row 2 has other rules.*Tarocchi"),
        ([FINISHED, tc.Game(Agreeable(players=4))], tc.TrickcoreError, "row 1 has other rules"),
        ([FINISHED, FINISHED.view(0)], TypeError, "row 1 must be a Game, not View"),
        ([], tc.TrickcoreError, "from 1 to 4194304 games, not 0"),
        (iter(lambda: FINISHED, None), tc.TrickcoreError, "games, not more"),
        (FINISHED, TypeError, "an iterable of Games"),
    ],
)
def test_games_that_cannot_make_a_batch(games, error, message):
    with pytest.raises(error, match=message):
        tc.Batch.from_games(games)


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        ([0, 4], tc.TrickcoreError, r"no row 4, which rows\[1\] asks for: the rows are 0 to 3"),
        ([-1], tc.TrickcoreError, "no row -1"),
        (np.array([2**63], np.uint64), tc.TrickcoreError, f"no row {2**63}"),
        ([], tc.TrickcoreError, "rows, not 0"),
        (np.broadcast_to(0, 10**12), tc.TrickcoreError, "rows, not more"),
        ([[0, 1]], tc.TrickcoreError, r"shape \(n,\), not \(1, 2\)"),
        (2, tc.TrickcoreError, "shape"),
        ([True, False, True, True], TypeError, "integers"),
        ([0.0], TypeError, "integers"),
    ],
)
def test_rows_that_cannot_be_taken(rows, error, message):
    with pytest.raises(error, match=message):
        tc.Batch(BRISCOLA, 4).take(rows)


@pytest.mark.parametrize(
    ("where", "error"),
    [([1, 0, 1], TypeError), ([True] * 2, tc.TrickcoreError), (True, tc.TrickcoreError), ("yes", TypeError)],
)
def test_where_needs_a_bool_for_each_row(where, error):
    batch = tc.Batch(BRISCOLA, 3, seed=1)
    before = contents(batch)
    for call in (lambda: batch.step(batch.masks.argmax(1), where), lambda: batch.actions_of(POLICY, where)):
        with pytest.raises(error, match="where must"):
            call()
    assert contents(batch) == before


def test_only_the_chosen_rows_move_and_only_their_actions_are_checked():
    batch, twin = (tc.Batch(BRISCOLA, 6, seed=1, opponents={1: tc.ai.Heuristic()}) for _ in range(2))
    before, active = games_in(batch), np.array([True, False] * 3)
    actions = batch.actions_of(tc.ai.Random(), where=active)
    assert (actions[~active] == -1).all()
    with pytest.raises(tc.IllegalMove, match="row 1"):
        batch.step(actions, where=[True] * 2 + [False] * 4)
    batch.step(actions, where=active), twin.step(twin.actions_of(tc.ai.Random()))
    assert games_in(batch) == [twin.game(row) if active[row] else before[row] for row in range(6)]


def test_a_taken_row_goes_on_as_its_original_through_later_deals_and_a_pickle():
    batch, rows = tc.Batch(tc.OhHell(tricks=2), 5, seed=1, opponents={2: POLICY}), [4, 0, 4]
    taken = batch.take(rows)
    for _ in range(30):
        taken = pickle.loads(pickle.dumps(taken))
        assert np.array_equal(
            taken.step(taken.masks.argmax(1))[0], batch.step(batch.masks.argmax(1))[0][rows]
        )
        assert games_in(taken) == [batch.game(row) for row in rows]


@pytest.mark.parametrize("batch", [tc.Batch.from_games([LAST_MOVE, FINISHED]), tc.Batch(BRISCOLA, 2, seed=1)])
def test_a_copy_keeps_the_finished_games_and_whether_rows_are_dealt_again(batch):
    while not batch.finished:
        batch.step(batch.masks.argmax(1))
    twin = copy.deepcopy(batch)
    assert (twin.finished, contents(twin)) == (batch.finished, contents(batch))
    for _ in range(41):
        twin.step(twin.masks.argmax(1)), batch.step(batch.masks.argmax(1))
    assert contents(twin) == contents(batch)


def test_what_was_read_after_one_step_outlasts_the_next():
    batch, kept = tc.Batch(tc.OhHell(tricks=1), 20, seed=1), []
    for _ in range(30):
        batch.step(batch.masks.argmax(1))
        arrays = [batch.states, batch.histories, batch.observe(1)]
        kept.append((arrays, batch.finished, copy.deepcopy(arrays), copy.deepcopy(batch.finished)))
    assert sum(len(finished) for _, finished, _, _ in kept) == 60
    for arrays, finished, array_copies, finished_copy in kept:
        assert finished == finished_copy
        assert all(map(np.array_equal, arrays, array_copies))


def test_samples_are_even_repeatable_and_independent_of_the_size():
    view = position(BRISCOLA, 1, 8).view(0)
    samples = games_in(tc.Batch.from_view(view, 2000, seed=1))
    assert games_in(tc.Batch.from_view(view, 7, seed=1)) == samples[:7]
    assert games_in(tc.Batch.from_view(view, 7)) != samples[:7] != games_in(tc.Batch.from_view(view, 7, 2))
    counts = collections.Counter(sample.hand(1) for sample in samples)
    assert len(counts) == 4
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_samples_honour_assumptions():
    view = tc.Game(tc.Briscola(players=4), 7).view(0)
    batch = tc.Batch.from_view(view.assuming(holds={2: view.unseen[:2]}), 50, seed=1)
    assert all(view.unseen[:2] <= game.hand(2) for game in games_in(batch))


def test_a_history_never_shows_the_order_in_which_cards_were_passed_to_the_seat():
    game = list(positions(tc.Hearts(passing="left"), 3))[13]
    seen = [move is not None for move in game.view(0).history]
    assert seen == [True] * 3 + [False] * 9 + [True]


def test_states_tell_apart_games_that_differ_in_any_hidden_card():
    for rules in (BRISCOLA, tc.Tarocchi(all_pass="dealer"), tc.Hearts()):
        view = list(positions(rules, 1))[8].view(None)
        batch = tc.Batch.from_view(view, 200, seed=1)
        assert len({state.tobytes() for state in batch.states}) == 200
        assert len({observation.tobytes() for observation in batch.observe(None)}) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.slow
def test_memory_is_linear_up_to_a_million_rows_and_is_given_back():
    script = """
import numpy as np, trickcore as tc
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * 4096
view, start = tc.Game(tc.Briscola(), 1).view(0), resident()
for size in (300_000, 1_000_000):
    batch = tc.Batch.from_view(view, size, 1).take(np.arange(size)[::-1])
    batch.step(batch.masks.argmax(1))
    kept = batch.states, batch.histories, batch.finished
    print((resident() - start) // size)
    del batch, kept
print(resident() - start)
"""
    options = {"ASAN_OPTIONS": "detect_leaks=0:quarantine_size_mb=0:poison_heap=0"}
    smaller, larger, left = map(int, run_python("-c", script, env=options).stdout.split())
    assert larger < 1.1 * smaller < 4000
    assert left < 200 * 2**20
