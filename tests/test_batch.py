import pickle

import numpy as np
import pytest
from helpers import games_in, main_rule_sets, run_python

import trickcore as tc
from trickcore.stages import Declare, Offer

BRISCOLA = tc.Briscola()


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i4", "u4", "i8", "u8"])
def test_any_integer_dtype_and_any_strides(dtype):
    batch, twin = tc.Batch(BRISCOLA, 9, seed=1), tc.Batch(BRISCOLA, 9, seed=1)
    actions = batch.masks.argmax(1)
    batch.step(np.repeat(actions[::-1], 3).astype(dtype)[::-3])
    twin.step(actions.tolist())
    assert games_in(batch) == games_in(twin)


@pytest.mark.parametrize("bad", ["unheld", -1, 40, 2**62])
def test_one_illegal_action_refuses_the_whole_step(bad):
    batch = tc.Batch(BRISCOLA, 9, seed=1)
    before, actions = games_in(batch), batch.masks.argmax(1)
    actions[7] = batch.masks[7].argmin() if bad == "unheld" else bad
    with pytest.raises(tc.IllegalMove, match="row 7") as caught:
        batch.step(actions)
    assert caught.value.legal == before[7].legal_moves()
    assert games_in(batch) == before


def test_a_step_that_finds_no_deal_for_the_caller_fails_and_moves_nothing():
    """Seat 2 sits out, unless seat 0 happens to say the one other word."""
    offers = [Offer("together"), *(Offer(f"alone {n}", alone=True) for n in range(20))]
    later = Declare(offers[1:], by=0, may_pass=True)
    rules = tc.Rules(
        name="left out",
        players=4,
        sides=2,
        hand_size=1,
        trick=BRISCOLA.trick,
        stock=tc.Stock.LEFT_OUT,
        stages=[Declare(offers, by=0), later],
    )
    batch = tc.Batch(rules, 1, seed=1, opponents=dict.fromkeys([0, 1, 3], tc.ai.Random()))
    with pytest.raises(tc.TrickcoreError, match="1000 deals in a row left no move for the caller"):
        for _ in range(2000):
            before = games_in(batch)
            batch.step(batch.masks.argmax(1))
    assert games_in(batch) == before


@pytest.mark.parametrize(
    ("actions", "error"),
    [
        (np.zeros(9), TypeError),
        (np.zeros(9, bool), TypeError),
        (None, TypeError),
        ([[1], [1, 2]], tc.TrickcoreError),
        (np.zeros(8, int), tc.TrickcoreError),
        (np.zeros((9, 1), int), tc.TrickcoreError),
    ],
)
def test_actions_of_the_wrong_type_or_shape(actions, error):
    with pytest.raises(error, match="actions"):
        tc.Batch(BRISCOLA, 9).step(actions)


def test_arrays_that_were_handed_out_never_change_and_cannot_corrupt_it():
    batch, kept = tc.Batch(BRISCOLA, 5, seed=1), []
    for _ in range(45):
        arrays = [batch.observations, batch.masks, batch.turns]
        kept += [(array, array.copy()) for array in arrays + list(batch.step(batch.masks.argmax(1)))]
    assert all(np.array_equal(*pair) for pair in kept)
    illegal = batch.masks.argmin(1)
    batch.masks[:] = True
    with pytest.raises(tc.IllegalMove):
        batch.step(illegal)


@main_rule_sets
def test_opponents_play_as_they_do_from_a_view(rules):
    players = [tc.ai.Heuristic(), tc.ai.Random(4), tc.ai.Expert(1, effort=0.001)]
    for player in players:
        batch = tc.Batch(rules, 2, seed=1, opponents=dict.fromkeys(range(1, rules.players), player))
        finished = 0
        while finished < 3:
            assert not batch.turns.any()
            before, actions = games_in(batch), batch.masks.argmax(1)
            rewards, done = batch.step(actions)
            finished += done.sum()
            for row, game in enumerate(before):
                game.play(rules.moves[actions[row]])
                while game.turn:
                    game.play(player(game.view(game.turn)))
                assert tuple(rewards[row]) == game.result.payoffs if done[row] else game == batch.game(row)


def test_a_row_does_not_depend_on_the_size_and_a_pickle_goes_on_alike():
    small, large = (tc.Batch(tc.Tarocchi(), size, seed=3, opponents={2: tc.ai.Random()}) for size in (2, 5))
    for step in range(120):
        small = pickle.loads(pickle.dumps(small)) if step % 25 == 0 else small
        for batch in (small, large):
            batch.step(batch.masks.argmax(1))
    assert games_in(small) == games_in(large)[:2]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"size": 0}, tc.TrickcoreError),
        ({"size": 2**22 + 1}, tc.TrickcoreError),
        ({"opponents": {1: print}}, TypeError),
        ({"opponents": {2: tc.ai.Random()}}, tc.TrickcoreError),
        ({"opponents": dict.fromkeys((0, 1), tc.ai.Random())}, tc.TrickcoreError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error, match=r"size|opponent"):
        tc.Batch(**{"rules": BRISCOLA, "size": 1, **arguments})


def run_without(modules, use):
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules}))"
    script = f"{hide}; import trickcore as tc; rules = tc.Briscola(); view = tc.Game(rules).view(0); {use}"
    return run_python("-c", script, check=False).stderr


@pytest.mark.parametrize(
    "use", ["tc.Batch(rules, 1)", "view.observation()", "view.mask()", "tc.ai.Policy(max)(view)"]
)
def test_without_numpy_the_error_asks_for_that_alone(use):
    assert "needs only NumPy: install it with pip install numpy" in run_without(["numpy"], use)


def test_no_other_package_is_needed():
    use = "tc.Batch(rules, 2, opponents={0: tc.ai.Policy(lambda _, masks: masks.argmax(1))}).states"
    assert run_without(["gymnasium", "pettingzoo", "rich"], use) == ""
    assert "trickcore[rl]" in run_without(["gymnasium"], "tc.envs")


def first_actions(batch):
    return batch.masks.argmax(1)


@pytest.mark.parametrize(
    "hold",
    [
        lambda array: array,
        lambda array: array[3:5].T[::2],
        lambda array: array.view(np.int8).reshape(-1),
        lambda array: memoryview(array),
        lambda array: np.frombuffer(memoryview(array).cast("B"), np.uint8),
        lambda array: np.from_dlpack(array.view(np.uint8)),
    ],
)
def test_an_array_never_changes_while_anything_refers_to_its_memory(hold):
    batch, held = tc.Batch(tc.Tarocchi(), 50, seed=1), []
    for step in range(120):
        arrays = [*batch.step(first_actions(batch)), batch.observations, batch.masks, batch.turns]
        if step % 3 == 0:
            held += [(kept, np.array(kept)) for kept in map(hold, arrays)]
    del batch, arrays
    assert all(np.array_equal(kept, copy) for kept, copy in held)


def test_memory_that_nothing_refers_to_is_used_again_whatever_was_done_to_it():
    batch, twin = (tc.Batch(tc.Hearts(), 50, seed=1) for _ in range(2))
    addresses, held = set(), []
    for _ in range(80):
        actions = first_actions(twin)
        held.append([*twin.step(actions), twin.observations, twin.masks, twin.turns])
        arrays = [*batch.step(actions), batch.observations, batch.masks, batch.turns]
        addresses.add(batch.observations.ctypes.data)
        for array, expected in zip(arrays, held[-1], strict=True):
            assert (array.shape, array.flags.writeable) == (expected.shape, True)
            assert np.array_equal(array, expected)
            array.view(np.uint8).fill(1)
            array.flags.writeable = False
    assert len(addresses) <= 3


def test_a_dropped_batch_leaves_its_memory_to_the_next_but_not_while_an_array_is_held():
    source = tc.Batch(tc.Tarocchi(), 300, seed=1)
    held = source.take(range(300)).observations
    addresses = {source.take([row] * 300).observations.ctypes.data for row in range(20)}
    assert len(addresses) <= 3
    assert np.array_equal(held, source.observations)
