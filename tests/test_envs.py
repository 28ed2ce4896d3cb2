import pickle

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import every_rule_set, main_rule_sets
from pettingzoo.test import api_test, seed_test
from staged_games import STAGED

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


@pytest.mark.parametrize("rules", STAGED.values(), ids=STAGED)
@pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask numpy array is all zeros")
@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_both_libraries_accept_rules_with_stages(rules):
    api_test(envs.aec_env(rules), num_cycles=30)
    seed_test(lambda: envs.aec_env(rules), num_cycles=30)
    check_env(envs.gym_env(rules, render_mode="ansi"))


@pytest.mark.parametrize("rules", STAGED.values(), ids=STAGED)
def test_layout_2_stays_in_its_space_and_rewards_are_payoffs(rules):
    single, rng = envs.gym_env(rules, tc.ai.Random(), seat=1), np.random.default_rng(1)
    single.reset(seed=1)
    finished = False
    while not finished:
        observation, reward, finished, _, _ = single.step(rng.choice(single.action_masks().nonzero()[0]))
        assert observation in single.observation_space
        assert reward == (single.game.result.payoffs[1] if finished else 0)
    vector, endings = envs.vector_env(rules, 4, tc.ai.Random(), seat=1), 0
    vector.reset(seed=1)
    while endings < 8:
        games = [vector.batch.game(row) for row in range(4)]
        actions = (vector.action_masks() * rng.random(len(rules.moves))).argmax(1)
        observations, rewards, finished, _, info = vector.step(actions)
        assert observations in vector.observation_space
        for row in finished.nonzero()[0]:
            game, endings = games[row], endings + 1
            game.play(rules.moves[actions[row]])
            while not game.is_over:
                game.play(tc.ai.Random()(game.view(game.turn)))
            assert rewards[row] == pytest.approx(game.result.payoffs[1])
            assert np.array_equal(info["final_obs"][row], game.view(1).observation())


def test_an_id_has_the_version_of_its_layout():
    ids = ["Briscola-v1", "Tarocchi-v1", "Chiamata-v2", "Hearts-v2", "OhHell-v2"]
    ids += ["Brisca-v2", "FrenchTarot-v2", "Tressette-v2"]
    assert {f"trickcore/{name}" for name in ids} <= gymnasium.registry.keys()
    assert gymnasium.make_vec("trickcore/Hearts-v2", 2, passing="left").rules == tc.Hearts(passing="left")
    table = pettingzoo.make("aec", "trickcore/OhHell-v2", players=5, tricks=2)
    assert (table.rules, table.metadata["name"]) == (tc.OhHell(players=5, tricks=2), "oh_hell_v2")


def test_the_text_has_the_bids_and_a_french_decks_suits():
    env = envs.aec_env(tc.OhHell(players=3), render_mode="ansi")
    env.reset(seed=1)
    env.step(env.rules.action("2"))
    assert f"trump: {tc.FRENCH_DECK.name(env.game.trump)} " in env.render()
    assert f"bids: {', '.join('2' if bid else '-' for bid in env.game.bids)}" in env.render()


def test_a_deal_that_the_learner_throws_in_is_an_episode():
    env = gymnasium.make("trickcore/Chiamata-v2", opponent=lambda view: tc.Bid.PASS)
    env.reset(seed=1)
    assert env.step(tc.Chiamata().action("pass"))[1:3] == (0, True)
