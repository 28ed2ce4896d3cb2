"""Our rule sets inside OpenSpiel, under its own checks and algorithms."""

import collections
import pickle
import random

import numpy as np
import pytest
from helpers import LATER_RULE_SETS, ROOT, RULE_SETS, run_python
from staged_games import STAGED

import trickcore as tc
from trickcore import envs

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import (  # noqa: E402
    exploitability,
    generate_playthrough,
    ismcts,
    mcts,
    outcome_sampling_mccfr,
)

ALL_RULES = {name: rules for name, (rules, _) in (RULE_SETS | LATER_RULE_SETS).items()} | STAGED
every_game = pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
TINY = tc.Rules(
    name="tiny (2 x 2), ä=1",
    players=2,
    hand_size=2,
    trick=tc.TrickRules(
        deck=tc.Deck("italian", "AD KD 2D 3C"), order="A 3 K 2", points={"A": 11, "3": 10, "K": 4}
    ),
)


def states_of(game, seed):
    state, rng = game.new_initial_state(), random.Random(seed)
    yield state.clone()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        yield state.clone()


def dealt(game, seed):
    return next(state for state in states_of(game, seed) if not state.is_chance_node())


@every_game
def test_it_passes_open_spiels_own_test(rules):
    pyspiel.random_sim_test(envs.open_spiel_game(rules), num_sims=1, serialize=True, verbose=False)


@every_game
def test_a_state_is_the_game_and_a_resampled_one_differs_only_in_what_is_hidden(rules):
    game, rng = envs.open_spiel_game(rules), random.Random(1)
    states = list(states_of(game, 1))
    for state in [*states[::9], states[-1]]:
        seat = rng.randrange(rules.players)
        sample, replayed = state.resample_from_infostate(seat, rng.random), game.new_initial_state()
        for action in sample.history():
            replayed.apply_action_with_legality_check(action)
        assert (replayed.game, len(sample.history())) == (sample.game, len(state.history()))
        assert sample.information_state_string(seat) == state.information_state_string(seat)
        if state.game:
            assert sample.game.view(seat) == state.game.view(seat)
            assert sample.observation_string(seat) == state.observation_string(seat)
            assert sample.observation_tensor(seat) == state.game.view(seat).observation().tolist()
            assert sample.information_state_tensor(seat) == state.information_state_tensor(seat)
            assert state.legal_actions() == list(map(rules.action, state.game.legal_moves()))
    assert tuple(state.returns()) == state.game.result.payoffs


def test_resampling_is_even_and_follows_open_spiels_sampler():
    state = dealt(envs.open_spiel_game(tc.OhHell(players=3, tricks=1)), 1)
    first, again = (
        [state.resample_from_infostate(0, draw).game.hand(1) for _ in range(500)]
        for draw in (pyspiel.UniformProbabilitySampler(7, 0, 1) for _ in range(2))
    )
    assert first == again
    assert len(set(first)) == 50
    assert max(collections.Counter(first).values()) < 25


@pytest.mark.parametrize("name", ["briscola", "tarocchi", "chiamata", "hearts", "french_tarot", "brisca-2"])
def test_ismcts_and_mccfr_run_on_it(name):
    game, rng = envs.open_spiel_game(ALL_RULES[name]), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 6, random_state=rng)
    for state in [state for state in states_of(game, 2) if state.is_player_node()][::15]:
        assert bot.step(state) in state.legal_actions()
    in_python, compiled = (
        outcome_sampling_mccfr.OutcomeSamplingSolver(game),
        pyspiel.OutcomeSamplingMCCFRSolver(game, seed=1),
    )
    in_python.iteration(), compiled.run_iteration()
    assert sum(in_python.average_policy().action_probabilities(state).values()) == pytest.approx(1)


def test_ismcts_trumps_an_ace_that_decides_the_game():
    rules = tc.Rules(name="end", players=2, hand_size=2, trump=tc.Suit.CUPS, trick=TINY.trick)
    game, rng = envs.open_spiel_game(rules), np.random.RandomState(1)
    state = game.new_initial_state()
    for action in [1, *map(rules.action, ["AD", "2D", "KD", "3C", "AD"])]:
        state.apply_action(action)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 30, random_state=rng)
    assert bot.step(state) == rules.action("3C")


def test_mccfr_nears_an_equilibrium_of_a_tiny_game():
    game = envs.open_spiel_game(TINY)
    np.random.seed(1)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    before = exploitability.nash_conv(game, solver.average_policy())
    for _ in range(1500):
        solver.iteration()
    assert exploitability.nash_conv(game, solver.average_policy()) < before / 4


def test_observers_show_one_seats_view_or_a_spectators():
    game, kinds = envs.open_spiel_game(tc.Briscola()), pyspiel.PrivateInfoType
    state = dealt(game, 1)

    def observer(kind):
        return observation.make_observation(
            game, pyspiel.IIGObservationType(perfect_recall=False, private_info=kind)
        )

    for kind, seat in ((kinds.SINGLE_PLAYER, 1), (kinds.NONE, None)):
        (made := observer(kind)).set_from(state, 1)
        assert np.array_equal(made.tensor, state.game.view(seat).observation())
    assert observer(kinds.ALL_PLAYERS) is None
    seen = rl_environment.Environment(
        game, observation_type=rl_environment.ObservationType.OBSERVATION
    ).reset()
    assert len(seen.observations["info_state"][0]) == 339


def test_a_private_observer_shows_a_seats_own_hand():
    game = envs.open_spiel_game(rules := tc.Hearts())
    state = dealt(game, 1)
    made = observation.make_observation(
        game, pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    )
    made.set_from(state, 2)
    assert [rules.moves[action] for action in np.flatnonzero(made.tensor)] == list(state.game.hand(2))
    assert made.string_from(state, 2) == ", ".join(map(str, state.game.hand(2)))


def test_it_makes_a_playthrough():
    text = generate_playthrough.playthrough(str(envs.open_spiel_game(TINY)), None, seed=1)
    assert "PrivateObservationString(1)" in text and "InformationStateTensor(0).moves" in text


@pytest.mark.parametrize("stock", [tc.Stock.DRAWN, tc.Stock.SHOWN])
def test_an_information_state_tensor_tells_apart_just_the_views_that_differ(stock):
    """Even two that differ only in which card of the hand was drawn."""
    trick = tc.TrickRules(deck=tc.Deck("italian", "AD KD 2D 3D 4D 5D"), order="A 3 K 5 4 2")
    game = envs.open_spiel_game(tc.Rules(name="six", players=2, hand_size=2, trick=trick, stock=stock))
    pairs = {
        (state.information_state_string(seat), tuple(state.information_state_tensor(seat)))
        for seed in range(150)
        for state in states_of(game, seed)
        if state.game
        for seat in range(2)
    }
    assert len({key for key, _ in pairs}) == len({tensor for _, tensor in pairs}) == len(pairs) > 1000


def test_an_illegal_action_changes_nothing():
    game = envs.open_spiel_game(tc.Briscola())
    choosing_dealer, _, dealing, *_ = states_of(game, 1)
    playing = dealt(game, 1)
    unheld = min(set(range(40)) - set(playing.legal_actions()))
    for state, action in [
        (choosing_dealer, 2),
        (dealing, dealing.history()[1]),
        (playing, 40),
        (playing, unheld),
    ]:
        before = str(state), state.history()
        with pytest.raises(tc.TrickcoreError):
            state.apply_action(action)
        assert (str(state), state.history()) == before
    with pytest.raises(TypeError, match="rules must be a Rules"):
        envs.open_spiel_game("briscola")


def test_a_pickle_opens_in_another_process(tmp_path):
    game = envs.open_spiel_game(TINY)
    (tmp_path / "saved").write_bytes(pickle.dumps([game, state := dealt(game, 1)]))
    script = "import pickle; g, s = pickle.load(open('saved', 'rb')); print(g.rules.name, s, sep='|')"
    assert run_python("-c", script, cwd=tmp_path).stdout == f"{TINY.name}|{state}\n"


def test_the_example():
    assert len(eval(run_python(ROOT / "examples" / "open_spiel_player.py").stdout)) == 3
