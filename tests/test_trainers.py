"""The environments under the real Stable-Baselines3 and TorchRL. `make test-trainers` runs these."""

import gymnasium
import numpy as np
import pytest
from helpers import LATER_RULE_SETS, POLICY, counted, games_in, position

import trickcore as tc
from trickcore import envs

pytestmark = pytest.mark.trainers
BRISCOLA, ID = tc.Briscola(), "trickcore/Briscola-v1"


def maskable_ppo(env):
    from sb3_contrib import MaskablePPO

    return MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=32, n_epochs=1, seed=1)


def test_the_usual_entry_points_take_an_id():
    from stable_baselines3.common.env_checker import check_env
    from stable_baselines3.common.env_util import make_vec_env

    model = maskable_ppo(ID).learn(64)
    assert [info["l"] for info in model.ep_info_buffer] == [20] * 3
    assert model.get_env().render().shape[2] == 3
    model = maskable_ppo(make_vec_env("trickcore/Hearts-v2", 2, env_kwargs={"illegal": "raise"})).learn(64)
    assert {info["l"] for info in model.ep_info_buffer} <= {13, 16}
    check_env(envs.gym_env(BRISCOLA, render_mode="rgb_array"), skip_render_check=False)


@pytest.mark.parametrize(
    "name", ["chiamata", "hearts", "oh_hell", "french_tarot", "tressette_scored", "brisca-3"]
)
def test_maskable_ppo_trains_on_it_against_a_policy_and_is_saved(name, tmp_path):
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.maskable.evaluation import evaluate_policy
    from stable_baselines3.common.vec_env import VecMonitor

    calls, rules = [], LATER_RULE_SETS[name][0]
    env = VecMonitor(envs.sb3_env(rules, 16, opponent=counted(calls), illegal="raise"))
    maskable_ppo(env).learn(512).save(tmp_path / "model")
    assert np.mean(calls) > 4
    model = MaskablePPO.load(tmp_path / "model", env=env)
    assert len(evaluate_policy(model, env, 16, return_episode_rewards=True)[0]) == 16


def test_it_steps_as_the_vector_environment_does():
    settings = {"opponent": POLICY, "max_episode_steps": 21, "trick_reward": 0.5, "render_mode": "rgb_array"}
    env, ours = envs.sb3_env(BRISCOLA, 3, **settings), envs.vector_env(BRISCOLA, 3, **settings)
    env.seed(4)
    assert np.array_equal(env.reset(), ours.reset(seed=4)[0])
    endings = []
    for _ in range(21):
        masks = env.env_method("action_masks")
        actions = [
            masks[0].argmin(),
            masks[1].argmax(),
            env.env_method("action_masks", indices=2)[0].argmax(),
        ]
        observations, rewards, done, infos = env.step(np.array(actions))
        expected = ours.step(actions)
        assert all(
            map(np.array_equal, (observations, rewards, done), (*expected[:2], expected[2] | expected[3]))
        )
        assert [info["illegal"] for info in infos] == [True, False, False]
        for row in np.flatnonzero(done):
            assert np.array_equal(infos[row]["terminal_observation"], expected[4]["final_obs"][row])
            endings.append((row, infos[row]["TimeLimit.truncated"]))
    assert endings == [(1, False), (2, False), (0, True)]
    assert all(map(np.array_equal, env.get_images(), ours.render()))
    assert env.render().ndim == 3


def test_options_and_attributes():
    env, game = envs.sb3_env(BRISCOLA, 2, seat=1), position(BRISCOLA, 1, 40)
    game.play(game.legal_moves()[0])
    env.set_options([{}, {"game": game}])
    env.reset()
    assert [each == game for each in games_in(env.get_attr("batch")[0])] == [False, True]
    env.set_attr("penalty", 3.0)
    assert env.step(env.action_masks().argmin(1))[1].tolist() == [-3, -3]
    assert not env.has_attr("no_such_thing")
    with pytest.raises(tc.TrickcoreError, match="can only be set for all"):
        env.set_attr("penalty", 2.0, indices=[0])
    with pytest.raises(AttributeError, match="not reset"):
        env.env_method("reset")


def test_the_example_learns_to_beat_random():
    import maskable_ppo as example

    assert tc.arena(BRISCOLA, example.train(150_000), tc.ai.Random(), 500, seed=1).interval[0] > 0.55


@pytest.mark.parametrize("mode", ["SameStep", "Disabled"])
def test_torchrl_rolls_the_vector_environment_out(mode):
    from torchrl.envs import GymWrapper

    env = GymWrapper(gymnasium.make_vec(ID, 4, autoreset_mode=mode, max_episode_steps=9))
    rollout = env.rollout(20, break_when_any_done=False)
    assert rollout["next", "truncated"][..., 0].nonzero()[:, 1].tolist() == [8, 17] * 4


@pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL")
def test_torchrl_rolls_the_table_out_with_its_state():
    from torchrl.envs import PettingZooWrapper

    env = PettingZooWrapper(
        envs.aec_env(BRISCOLA), use_mask=True, categorical_actions=True, return_state=True
    )
    assert env.rollout(50)["state"].shape == (40, tc.state_layout(BRISCOLA).size)


def test_open_spiels_deep_cfr_nears_an_equilibrium_of_a_tiny_game():
    from open_spiel.python import policy
    from open_spiel.python.algorithms import exploitability
    from open_spiel.python.pytorch import deep_cfr
    from test_open_spiel_game import TINY

    game = envs.open_spiel_game(TINY)
    solver = deep_cfr.DeepCFRSolver(
        game, (32,), (32,), num_iterations=4, num_traversals=40, learning_rate=0.01, batch_size_advantage=16,
        batch_size_strategy=16, memory_capacity=10_000, policy_network_train_steps=200,
        advantage_network_train_steps=50,
    )  # fmt: skip
    solver.solve()
    learnt = policy.tabular_policy_from_callable(game, solver.action_probabilities)
    assert (
        exploitability.nash_conv(game, learnt)
        < exploitability.nash_conv(game, policy.TabularPolicy(game)) / 2
    )
