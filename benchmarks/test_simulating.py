"""simulate on the machine's best kernel: from each kind of source, in each game, and on two threads."""

import pytest
from peers import SHARED_GAMES, native_games
from workloads import GAMES, after_tricks, hardest_view, timed

import trickcore as tc

both_games = pytest.mark.parametrize("name", GAMES)
GAMES_A_ROUND = 100_000


def simulating(name, source, units_a_game=1):
    return timed(name, GAMES_A_ROUND * units_a_game, tc.simulate, source, GAMES_A_ROUND, 1)


def short_calls(view):
    for seed in range(200):
        tc.simulate(view, 64, seed)


def short_calls_on_new_views(game):
    for seed in range(200):
        tc.simulate(hardest_view(game), 64, seed)


@both_games
def test_sources(take_turns, name):
    game = after_tricks(GAMES[name], 1)
    take_turns(
        simulating(f"simulate_view[{name}]", hardest_view(game)),
        simulating(f"simulate_game[{name}]", game),
        simulating(f"simulate_rules[{name}]", GAMES[name]),
        simulating(f"300_fresh_games[{name}]", GAMES[name], 1 / 300),
        timed(f"64_samples[{name}]", 200, short_calls, hardest_view(game)),
        timed(f"64_samples_of_a_new_view[{name}]", 200, short_calls_on_new_views, game),
        rounds=60,
    )


@pytest.mark.parametrize("name", SHARED_GAMES)
def test_the_same_game_in_open_spiel(take_turns, name):
    take_turns(simulating(f"simulate_rules[{name}]", SHARED_GAMES[name]), native_games(name), rounds=60)


def test_french_tarot(take_turns):
    take_turns(
        simulating("simulated_card[french_tarot]", tc.FrenchTarot(), 72),
        simulating("simulated_card[tarocchi]", GAMES["tarocchi"], 75),
        rounds=60,
    )


@both_games
def test_two_threads(take_turns, name):
    games = {"briscola": 12_000_000, "tarocchi": 2_400_000}[name]
    take_turns(
        timed(f"simulate_two_threads[{name}]", games, tc.simulate, GAMES[name], games, 1, 2),
        timed(f"simulate_one_thread[{name}]", games, tc.simulate, GAMES[name], games, 1, 1),
        rounds=12,
    )
