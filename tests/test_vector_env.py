import collections
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import TimeLimit, vector
from helpers import POLICY, counted, games_in, position

import trickcore as tc
from trickcore import envs

BRISCOLA, ID = tc.Briscola(), "trickcore/Briscola-v1"
every_mode = pytest.mark.parametrize("mode", AutoresetMode)


class Follower(gymnasium.Wrapper):
    """Starts each episode from the game that a row of our vector has then."""

    def __init__(self, env, ours, row):
        super().__init__(env)
        self.ours, self.row = ours, row

    def reset(self, *, seed=None, options=None):
        return self.env.reset(options={"game": self.ours.batch.game(self.row)})


def assert_same_info(ours, theirs):
    assert ours.keys() == theirs.keys()
    for name in (name for name in ours if not name.startswith("_")):
        rows = ours[f"_{name}"]
        assert np.array_equal(rows, theirs[f"_{name}"])
        if name == "final_info":
            assert_same_info(ours[name], theirs[name])
        else:
            assert data_equivalence(ours[name][rows], theirs[name][rows], exact=True)


@every_mode
@pytest.mark.parametrize(
    ("rules", "opponent"),
    [
        (BRISCOLA, POLICY),
        (tc.Chiamata(), tc.ai.Heuristic()),
        (tc.Hearts(), tc.ai.Random()),
        (tc.FrenchTarot(players=5), POLICY),
    ],
    ids=["briscola", "chiamata", "hearts", "french_tarot"],
)
def test_it_steps_as_gymnasiums_own_vector_of_single_environments_does(rules, opponent, mode):
    settings, limit, rng = {"seat": 1, "penalty": 0.5, "trick_reward": 0.25}, 23, np.random.default_rng(1)
    ours = envs.vector_env(rules, 4, opponent, autoreset_mode=mode, max_episode_steps=limit, **settings)
    singles = [
        Follower(TimeLimit(envs.gym_env(rules, opponent, **settings), limit), ours, row) for row in range(4)
    ]
    theirs = SyncVectorEnv([lambda env=env: env for env in singles], autoreset_mode=mode)
    assert (ours.action_space, ours.observation_space) == (theirs.action_space, theirs.observation_space)
    assert ours.autoreset_mode is ours.metadata["autoreset_mode"] is mode

    def both(call):
        (*arrays, info), (*their_arrays, their_info) = call(ours), call(theirs)
        assert all(np.allclose(a, b, atol=1e-4) for a, b in zip(arrays, their_arrays, strict=True))
        assert_same_info(info, their_info)
        return arrays

    both(lambda env: env.reset(seed=1))
    endings = collections.Counter()
    for _ in range(90):
        # Row 0 is often illegal, and so runs into the limit.
        is_legal = ours.action_masks() ^ (rng.random(4) < [0.7, 0.1, 0, 0])[:, None]
        actions = (is_legal + rng.random(is_legal.shape)).argmax(1)
        _, _, terminated, truncated = both(lambda env, actions=actions: env.step(actions))
        endings.update(terminated=terminated.sum(), truncated=truncated.sum())
        if mode is AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            both(lambda env, ended=ended: env.reset(options={"reset_mask": ended}))
    assert min(endings.values()) >= 2


def test_with_no_autoreset_an_ended_row_waits_and_says_so():
    env = envs.vector_env(BRISCOLA, 2, autoreset_mode="Disabled", trick_reward=1)
    env.reset(seed=1, options={"game": [position(BRISCOLA, 1, 2), None]})
    last = env.step(env.action_masks().argmax(1))[0]
    for _ in range(3):
        env = pickle.loads(pickle.dumps(env))
        observations, rewards, terminated, _, info = env.step([99, env.action_masks()[1].argmax()])
        assert (rewards[0], terminated.tolist(), info["illegal"].any()) == (0, [True, False], False)
        assert np.array_equal(observations[0], last[0])


def test_every_mode_deals_a_row_the_same_games():
    def finished_games(mode):
        env, games = envs.vector_env(tc.OhHell(tricks=1), 1, autoreset_mode=mode), []
        env.reset(seed=3)
        while len(games) < 5:
            terminated = env.step(env.action_masks().argmax(1))[2]
            games += env.batch.finished.values()
            if mode is AutoresetMode.DISABLED:
                env.reset(options={"reset_mask": terminated})
        return games

    first, second, third = map(finished_games, AutoresetMode)
    assert first == second == third
    assert len({game.dealer for game in first}) == 4


def test_gymnasiums_wrappers_take_it():
    env = gymnasium.make_vec(ID, 3, autoreset_mode="next_step")
    env = vector.RecordEpisodeStatistics(vector.NormalizeObservation(env))
    env.reset(seed=1)
    steps = [env.step(env.unwrapped.action_masks().argmax(1)) for _ in range(41)]
    assert [number for number, step in enumerate(steps) if step[2].all()] == [19, 40]
    assert steps[40][4]["episode"]["l"].tolist() == [20] * 3
    env = vector.DictInfoToList(gymnasium.make_vec(ID, 2, max_episode_steps=1))
    env.reset(seed=1)
    infos = env.step(env.unwrapped.action_masks().argmin(1))[4]
    assert [info["final_info"]["illegal"] for info in infos] == [True, True]


@pytest.mark.parametrize(("keywords", "limit"), [({}, 1000), ({"max_episode_steps": 7}, 7)])
def test_by_id_a_row_of_illegal_actions_ends(keywords, limit):
    env = gymnasium.make_vec(ID, 2, **keywords)
    env.reset(seed=1)
    truncated = [env.step(env.action_masks().argmin(1))[3].all() for _ in range(limit + 1)]
    assert truncated.index(True) == limit - 1
    assert not truncated[-1]
    assert gymnasium.make_vec(ID, 2, max_episode_steps=-1).max_episode_steps is None


@every_mode
def test_a_mask_resets_only_its_rows_and_is_left_in_the_options(mode):
    env, options = (
        envs.vector_env(BRISCOLA, 3, autoreset_mode=mode),
        {"reset_mask": np.array([False, True, False])},
    )
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.reset(options=options)
    env.reset(seed=1)
    for seed in (None, 5, [None, 6, 7]):
        env.step(env.action_masks().argmax(1))
        before = games_in(env.batch)
        env.reset(seed=seed, options=options)
        assert [a == b for a, b in zip(before, games_in(env.batch), strict=True)] == [True, False, True]
        assert not env.batch.game(1).tricks
    assert "reset_mask" in options


def test_with_a_list_each_row_depends_on_its_own_seed_alone():
    def two_deals(seeds):
        env = envs.vector_env(BRISCOLA, len(seeds))
        return [
            list(pair)
            for pair in zip(env.reset(seed=seeds)[0].tolist(), env.reset()[0].tolist(), strict=True)
        ]

    first, second, again = two_deals([4, 2**70, 4])
    assert first == again != second
    assert first[0] != first[1]
    assert two_deals(np.array([9, 4]))[1] == first == two_deals((4, None))[0]


def test_one_seed_repeats_and_shares_no_row_with_the_next_seed():
    env = envs.vector_env(BRISCOLA, 20)
    first, again, other = (
        {tc.dumps(game) for game in env.reset(seed=n) and games_in(env.batch)} for n in (1, 1, 2)
    )
    assert (first == again, len(first | other)) == (True, 40)


@pytest.mark.parametrize("rules", [BRISCOLA, tc.Briscola(players=3), tc.Hearts()], ids=repr)
@pytest.mark.parametrize(("seed", "tolerance"), [(1, 2), (range(600), 0), (range(0, 7200, 12), 45)])
def test_the_rows_start_with_every_dealer_equally_often(rules, seed, tolerance):
    env = envs.vector_env(rules, 600)
    env.reset(seed=seed)
    dealers = collections.Counter(game.dealer for game in games_in(env.batch))
    assert [dealers[seat] for seat in range(rules.players)] == pytest.approx(
        [600 / rules.players] * rules.players, abs=tolerance
    )


def test_rows_start_from_chosen_games_with_the_policy_called_once_for_all():
    calls, game = [], tc.Game(BRISCOLA, 1, dealer=0)
    env = envs.vector_env(BRISCOLA, 50, counted(calls))
    env.reset(seed=1, options={"game": game})
    assert (calls, game.history) == ([50], ())
    game.play(POLICY(game.view(1)))
    assert games_in(env.batch) == [game] * 50
    env.step(env.action_masks().argmax(1))
    assert calls[1:] in ([], [50])


ENDS_AT_ONCE = next(game for seed in range(9) if (game := position(BRISCOLA, seed, 1)).turn == 1)


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"seed": [1, 2]}, tc.TrickcoreError, "one for each of the 3 rows, not 2"),
        ({"seed": [1, "2", 3]}, TypeError, "the seed for row 1"),
        ({"options": "game"}, TypeError, "options must be a dict"),
        ({"options": {"reset_mask": [0, 1, 0]}}, TypeError, "reset_mask must have a bool"),
        ({"options": {"reset_mask": [True]}}, tc.TrickcoreError, r"reset_mask must have shape \(3,\)"),
        ({"options": {"game": [None]}}, tc.TrickcoreError, "one for each of the 3 rows, not 1"),
        (
            {"options": {"game": [None, None, tc.Game(tc.Hearts())]}},
            tc.TrickcoreError,
            "row 2 has other rules",
        ),
        ({"options": {"game": [None, 1, None]}}, TypeError, "row 1 must be a Game"),
        ({"options": {"game": position(BRISCOLA, 1, 0)}}, tc.TrickcoreError, "row 0 is over"),
        ({"options": {"game": [None, ENDS_AT_ONCE, None]}}, tc.TrickcoreError, "row 1 ends before seat 0"),
    ],
)
def test_a_bad_reset_changes_nothing(keywords, error, message):
    env = envs.vector_env(BRISCOLA, 3)
    env.reset(seed=1)
    before = pickle.dumps(env)
    with pytest.raises(error, match=message):
        env.reset(**keywords)
    assert pickle.dumps(env) == before


@every_mode
def test_a_step_in_which_the_policy_fails_changes_nothing(mode):
    is_broken = []
    opponent = tc.ai.Policy(lambda _, masks: masks.argmin(1) if is_broken else masks.argmax(1))
    env, twin = (
        envs.vector_env(BRISCOLA, 8, opponent, autoreset_mode=mode, max_episode_steps=2) for _ in "ab"
    )
    env.reset(seed=1), twin.reset(seed=1)
    for _ in range(2):
        actions = env.action_masks().argmax(1)
        is_broken.append(True)
        with pytest.raises(tc.PlayerFailed, match=r"in row \d"):
            env.step(actions)
        is_broken.clear()
        assert data_equivalence(env.step(actions), twin.step(actions), exact=True)


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"autoreset_mode": "sometimes"}, tc.TrickcoreError),
        ({"max_episode_steps": 0}, tc.TrickcoreError),
        ({"trick_reward": float("nan")}, tc.TrickcoreError),
        ({"trick_reward": "1"}, TypeError),
        ({"opponent": print}, TypeError),
    ],
)
def test_bad_settings(keywords, error):
    with pytest.raises(error, match=next(iter(keywords))):
        envs.vector_env(BRISCOLA, 2, **keywords)
