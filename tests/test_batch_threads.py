"""Threads change nothing in a Batch but its speed."""

import pickle

import numpy as np
import pytest
from helpers import positions

import trickcore as tc
from trickcore.ai import Expert, Policy, Quick

FIRST_LEGAL = Policy(lambda observations, masks: masks.argmax(1))
TINY = tc.Rules(
    name="tiny",
    players=2,
    hand_size=2,
    trick=tc.TrickRules(deck=tc.ITALIAN_DECK.without("2 3 4 5 6 7 J N K"), order="A"),
)


def assert_alike(one, other):
    for name in ("observations", "masks", "turns", "states"):
        assert np.array_equal(getattr(one, name), getattr(other, name)), name
    assert one.finished == other.finished


@pytest.mark.parametrize(
    ("rules", "size", "opponents", "steps"),
    [
        (tc.Briscola(), 1537, {}, 42),
        (tc.Tarocchi(), 1100, {1: Quick()}, 8),
        (tc.Euchre(), 1100, {1: FIRST_LEGAL, 2: Quick()}, 15),
        (TINY, 23, {1: Expert(effort=0.001)}, 6),  # each part is one row, which is all seam
        (TINY, 1030, {}, 6),
    ],
    ids=["briscola", "tarocchi", "a policy", "a search", "short rows"],
)
def test_steps(rules, size, opponents, steps):
    alone, shared = (tc.Batch(rules, size, 1, opponents=opponents, threads=threads) for threads in (1, 3))
    rng, ended = np.random.default_rng(1), 0
    for _ in range(steps):
        assert_alike(alone, shared)
        actions, where = (rng.random(alone.masks.shape) + alone.masks).argmax(1), rng.random(size) < 0.98
        (rewards, done), outcome = alone.step(actions, where), shared.step(actions, where)
        assert np.array_equal(rewards, outcome[0]) and np.array_equal(done, outcome[1])
        ended += done.sum()
    assert ended
    assert np.array_equal(alone.actions_of(Quick()), shared.actions_of(Quick()))
    assert_alike(alone.take(range(size)[::-1]), shared.take(range(size)[::-1]))


def test_a_pickle_keeps_the_threads():
    batch = tc.Batch(tc.Briscola(), 3, 1, threads=2)
    assert pickle.dumps(pickle.loads(pickle.dumps(batch))) == pickle.dumps(batch)
    assert pickle.dumps(batch) != pickle.dumps(tc.Batch(tc.Briscola(), 3, 1))


def test_each_view_gets_its_own_samples():
    views = [list(positions(tc.Hearts(), seed))[9 * seed].view(seed % 3) for seed in range(4)]
    batch = tc.Batch.from_views(iter(views), 300, seed=1)
    assert_alike(batch, tc.Batch.from_views(views, 300, 1, threads=2))
    assert len(batch) == 1200
    for row in range(0, 1200, 37):
        view = views[row // 300]
        assert batch.game(row).view(view.seat) == view
    fewer = tc.Batch.from_views(views[:2], 2, 1)
    assert [fewer.game(row) for row in range(4)] == [batch.game(row) for row in (0, 1, 300, 301)]
    assert tc.Batch.from_view(views[0], 1, 1).game(0) == batch.game(0)
    twice = tc.Batch.from_views([views[0]] * 2, 1, 1)
    assert twice.game(0) != twice.game(1)


def test_what_from_views_refuses():
    view = tc.Game(tc.Briscola(), 1).view(0)
    for views, samples, error, cause in [
        ([], 1, tc.TrickcoreError, "not 0"),
        ([view], 0, tc.TrickcoreError, "samples"),
        (iter(lambda: view, None), 2**21, tc.TrickcoreError, "4194304"),
        ([view, tc.Game(tc.Briscola(), 1)], 1, TypeError, "view 1"),
        ([view, tc.Game(tc.Hearts(), 1).view(0)], 1, tc.TrickcoreError, "view 1 has other rules"),
        (view, 1, TypeError, "an iterable of Views"),
    ]:
        with pytest.raises(error, match=cause):
            tc.Batch.from_views(views, samples)


@pytest.mark.parametrize(
    ("threads", "error"), [(0, tc.TrickcoreError), (257, tc.TrickcoreError), ("2", TypeError)]
)
def test_bad_threads(threads, error):
    with pytest.raises(error, match="threads"):
        tc.Batch(tc.Briscola(), 1, threads=threads)
