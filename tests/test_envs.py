import collections
import importlib
import pickle
import sys

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import every_rule_set, main_rule_sets, position, positions, run_python
from pettingzoo.test import api_test, seed_test
from staged_games import STAGED

import trickcore as tc
from trickcore import envs

BRISCOLA = tc.Briscola()
# In these a seat may sit out or be a dummy, cards come after the bidding, or a deal ends early.
IRREGULAR = tc.Euchre(), tc.Belote(), tc.Skat(), tc.Schnapsen(), tc.Bridge()
WITH_STAGES = STAGED | {rules.name: rules for rules in IRREGULAR}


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


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="this PettingZoo has no registry")
def test_pettingzoo_makes_it_by_id():
    assert pettingzoo.make("aec", "trickcore/Tarocchi-v1", target=66).rules == tc.Tarocchi(target=66)
    table = pettingzoo.make("aec", "trickcore/OhHell-v2", players=5, tricks=2)
    assert (table.rules, table.metadata["name"]) == (tc.OhHell(players=5, tricks=2), "oh_hell_v2")


@pytest.mark.parametrize("rules", WITH_STAGES.values(), ids=WITH_STAGES)
@pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask numpy array is all zeros")
@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_both_libraries_accept_rules_with_stages(rules):
    api_test(envs.aec_env(rules), num_cycles=30)
    seed_test(lambda: envs.aec_env(rules), num_cycles=30)
    check_env(envs.gym_env(rules, render_mode="ansi"))


@pytest.mark.parametrize("rules", WITH_STAGES.values(), ids=WITH_STAGES)
def test_an_observation_stays_in_its_space_and_rewards_are_payoffs(rules):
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
    ids += ["Brisca-v2", "FrenchTarot-v2", "Tressette-v2", "Spades-v3", "Euchre-v3", "Belote-v3", "Skat-v3"]
    ids += ["Schnapsen-v3", "Bridge-v3"]
    assert {f"trickcore/{name}" for name in ids} <= gymnasium.registry.keys()
    assert gymnasium.make_vec("trickcore/Hearts-v2", 2, passing="left").rules == tc.Hearts(passing="left")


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


def test_an_action_space_samples_from_the_masks_as_they_come():
    single, many, table = envs.gym_env(BRISCOLA), envs.vector_env(BRISCOLA, 5), envs.aec_env(BRISCOLA)
    for env in (single, many):
        _, info = env.reset(seed=1)
        for step in range(25 if env is many else 20):
            mask = env.action_masks() if step % 2 else info["action_mask"]
            *_, info = env.step(env.action_space.sample(mask))
            assert not np.any(info["illegal"])
        assert env.action_masks().dtype == bool
    assert many.action_masks()[0, many.single_action_space.sample(many.action_masks()[0])]
    table.step(table.action_space(table.agent_selection).sample(table.game.view(table.game.turn).mask()))


def test_a_spec_goes_through_json():
    for spec in (gymnasium.spec("trickcore/Hearts-v2"), gymnasium.make("trickcore/OhHell-v2", tricks=2).spec):
        again = gymnasium.envs.registration.EnvSpec.from_json(spec.to_json())
        assert (
            again.make().unwrapped.rules == gymnasium.make_vec(again, 2).rules == spec.make().unwrapped.rules
        )
    with pytest.raises(tc.TrickcoreError, match="no preset is called 'nap' here"):
        gymnasium.make("trickcore/Hearts-v2", _preset="nap")


@pytest.mark.parametrize(("mode", "kind"), [("ansi_list", str), ("rgb_array_list", np.ndarray)])
def test_frames_can_be_collected(mode, kind):
    env = gymnasium.make("trickcore/Briscola-v1", render_mode=mode)
    env.reset(seed=1)
    env.step(env.unwrapped.action_masks().argmax())
    first, second = env.render()
    assert type(first) is kind
    assert not np.array_equal(first, second)


@pytest.mark.parametrize("name", ["Briscola-v1", "FrenchTarot-v2"])
def test_gymnasium_accepts_every_way_to_render(name):
    check_env(gymnasium.make(f"trickcore/{name}").unwrapped)


def test_the_picture_shows_the_seats_own_cards_and_no_hidden_one():
    env, game = (
        envs.aec_env(tc.Tarocchi(all_pass="dealer"), render_mode="rgb_array"),
        position(tc.Tarocchi(all_pass="dealer"), 1, 40),
    )
    pictures = []
    for each in (game, tc.Game.from_view(game.view(game.turn), 1)):
        env.reset(options={"game": each})
        pictures.append(env.render())
    assert np.array_equal(*pictures)
    is_white = (pictures[0][4::36, 4::28] == 255).all(2)
    places = [
        (list(tc.Suit).index(card.suit), card.rank - (card.suit is not tc.Suit.TRUMPS))
        for card in game.hand(game.turn)
    ]
    assert list(zip(*is_white.nonzero(), strict=True)) == places


@pytest.mark.parametrize("rules", [BRISCOLA, *WITH_STAGES.values()], ids=["briscola", *WITH_STAGES])
def test_the_tables_state_is_a_batchs(rules):
    env = envs.aec_env(rules)
    importlib.import_module("pettingzoo.test.state_test").test_state_space(env)
    for game in list(positions(rules, 1))[:-1:7]:
        env.reset(options={"game": game})
        assert env.state() in env.state_space
        assert np.array_equal(env.state(), tc.Batch.from_games([game]).states[0])


def test_an_episode_starts_from_a_copy_of_a_chosen_game():
    game, table, single = position(BRISCOLA, 1, 9), envs.aec_env(BRISCOLA), envs.gym_env(BRISCOLA)
    table.reset(options={"game": game})
    assert (table.game, table.agent_selection) == (game, f"player_{game.turn}")
    table.step(table.last()[0]["action_mask"].argmax())
    single.seat = 1 - game.turn
    observation, _ = single.reset(options={"game": game})
    assert game == position(BRISCOLA, 1, 9)
    game.play(tc.ai.Heuristic()(game.view(game.turn)))
    assert single.game.history[: len(game.history)] == game.history
    assert np.array_equal(observation, single.game.view(single.seat).observation())


@pytest.mark.parametrize(
    ("game", "error", "message"),
    [
        (tc.Game(tc.Briscola(players=4)), tc.TrickcoreError, "other rules"),
        (position(BRISCOLA, 1, 0), tc.TrickcoreError, "is over"),
        (tc.Game(BRISCOLA).view(0), TypeError, "must be a Game, not View"),
    ],
)
def test_a_game_that_no_episode_can_start_from_changes_nothing(game, error, message):
    for env in (envs.aec_env(BRISCOLA), envs.gym_env(BRISCOLA)):
        env.reset(seed=1)
        before = pickle.dumps(env)
        with pytest.raises(error, match=message):
            env.reset(seed=2, options={"game": game})
        assert pickle.dumps(env) == before


def test_a_game_that_ends_before_the_seats_turn_is_refused():
    game = position(BRISCOLA, 1, 1)
    with pytest.raises(tc.TrickcoreError, match="ends before seat"):
        envs.gym_env(BRISCOLA, seat=1 - game.turn).reset(options={"game": game})


def lead_of(view):
    """From what the view says, so a seat whose side is secret counts as an opponent."""
    seats = [seat for seat in range(view.rules.players) if seat != view.seat]
    others = [seat for seat in seats if view.side(seat) is None or view.side(seat) != view.side(view.seat)]
    lead = view.points[view.seat] - np.mean([view.points[seat] for seat in others])
    return -lead if view.rules.lowest_wins else lead


@pytest.mark.parametrize("rules", [BRISCOLA, *WITH_STAGES.values()], ids=["briscola", *WITH_STAGES])
def test_each_trick_pays_for_the_lead_that_the_seat_can_see(rules):
    env, paid = envs.aec_env(rules, trick_reward=0.5), collections.Counter()
    env.reset(seed=2)
    for agent in env.agent_iter():
        _, reward, finished, _, _ = env.last()
        paid[agent] += reward
        view = env.game.view(env.possible_agents.index(agent))
        assert paid[agent] == pytest.approx(
            0.5 * lead_of(view) + (finished and view.result.payoffs[view.seat])
        )
        env.step(None if finished else rules.action(tc.ai.Random()(view)))
    assert env.game.tricks


def test_gymnasium_needs_neither_pettingzoo_nor_its_registry():
    script = """
import sys; sys.modules[sys.argv[1]] = None
import gymnasium, trickcore as tc, trickcore.envs
print(gymnasium.make("trickcore/Briscola-v1").reset()[0].size)
tc.envs.aec_env(tc.Briscola())
"""
    done = run_python("-c", script, "pettingzoo", check=False)
    assert done.stdout == "339\n"
    assert "aec_env needs pettingzoo" in done.stderr
    assert run_python("-c", script, "pettingzoo.env_registry.registration", check=False).stdout == "339\n"


@pytest.mark.parametrize(
    ("module", "use", "extra"),
    [("stable_baselines3", "sb3_env(rules, 1)", "sb3"), ("pyspiel", "open_spiel_game(rules)", "openspiel")],
)
def test_an_adapter_without_its_library_names_the_extra(monkeypatch, module, use, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ModuleNotFoundError, match=rf"trickcore\[{extra}\]"):
        eval(use, vars(envs), {"rules": BRISCOLA})
