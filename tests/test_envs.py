import pickle

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import every_rule_set, main_rule_sets
from pettingzoo.test import api_test, seed_test

import trickcore as tc
from trickcore import envs

BRISCOLA = tc.Briscola()


@every_rule_set
@pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask numpy array is all zeros")
def test_pettingzoo_accepts_it(rules):
    api_test(envs.aec_env(rules), num_cycles=100)
    seed_test(lambda: envs.aec_env(rules), num_cycles=100)


@every_rule_set
@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_gymnasium_accepts_it(rules):
    check_env(envs.gym_env(rules, opponent=tc.ai.Heuristic()))


@main_rule_sets
def test_agents_are_paid_the_payoffs_and_a_pickle_goes_on_alike(rules):
    env, paid = envs.aec_env(rules, render_mode="ansi"), {}
    env.reset(seed=1)
    while env.agents:
        env, text = pickle.loads(pickle.dumps(env)), env.render()
        assert env.render() == text
        observation, paid[env.agent_selection], finished, _, _ = env.last()
        env.step(None if finished else observation["action_mask"].argmax())
    assert tuple(paid[agent] for agent in env.possible_agents) == env.game.result.payoffs


def test_an_illegal_action_costs_or_raises_and_changes_nothing():
    lenient, strict = envs.gym_env(BRISCOLA, penalty=0.25), envs.gym_env(BRISCOLA, illegal="raise")
    first, _ = lenient.reset(seed=1)
    strict.reset(seed=1)
    illegal = lenient.action_masks().argmin()
    observation, reward, finished, _, info = lenient.step(illegal)
    assert (reward, finished, info["illegal"]) == (-0.25, False, True)
    assert np.array_equal(observation, first)
    with pytest.raises(tc.IllegalMove):
        strict.step(illegal)
    assert strict.game == lenient.game


def test_an_episode_is_a_deal_and_survives_pickling():
    env = gymnasium.make("trickcore/Briscola-v1", players=4, seat=1, render_mode="ansi").unwrapped
    env.reset(seed=1)
    for step in range(10):
        env = pickle.loads(pickle.dumps(env))
        assert "seat 1's view" in env.render()
        _, reward, finished, _, _ = env.step(env.action_masks().argmax())
        assert finished == (step == 9)
    assert reward == env.game.result.payoffs[1]


def test_the_vector_environment_resets_in_the_same_step():
    env = gymnasium.make_vec("trickcore/Briscola-v1", num_envs=3, render_mode="ansi")
    env.reset(seed=1)
    points = tc.observation_layout(BRISCOLA).slices["points"]
    for step in range(20):
        env = pickle.loads(pickle.dumps(env))
        observations, rewards, finished, _, info = env.step(env.action_masks().argmax(1))
        assert observations in env.observation_space
        assert list(finished) == [step == 19] * 3
    assert [np.sign(int(final[points][0]) - 60) for final in info["final_obs"]] == list(rewards)
    assert not observations[:, points].any()
    assert len(env.render()) == 3


def test_in_a_vector_only_the_illegal_row_waits():
    env = envs.vector_env(tc.Tarocchi(all_pass="dealer"), 3, opponent=tc.ai.Random())
    before, info = env.reset(seed=1)
    actions = info["action_mask"].argmax(1)
    actions[1] = info["action_mask"][1].argmin()
    after, rewards, _, _, info = env.step(actions)
    assert list(info["illegal"]) == list((before == after).all(1)) == [False, True, False]
    assert list(rewards) == [0, -1, 0]
    strict = envs.vector_env(tc.Tarocchi(all_pass="dealer"), 3, opponent=tc.ai.Random(), illegal="raise")
    strict.reset(seed=1)
    with pytest.raises(tc.IllegalMove, match="row 1"):
        strict.step(actions)


def test_pettingzoo_makes_it_by_id():
    assert pettingzoo.make("aec", "trickcore/Tarocchi-v1", target=66).rules == tc.Tarocchi(target=66)
