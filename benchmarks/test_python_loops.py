"""Whole games from Python, beside the same loop on OpenSpiel. Both sides' dealing is timed, but the steps of
OpenSpiel's deal do not count as moves."""

from functools import partial

import pyspiel
from workloads import ALL_GAMES, CHOICES, GAMES, IN_OPEN_SPIEL, play_first_moves, play_games

SPADES = pyspiel.load_game("spades")
ROUNDS = 300


def open_spiel_first_moves(game):
    states = [game.new_initial_state() for _ in range(20)]
    for state in states:
        while actions := state.legal_actions():
            state.apply_action(actions[0])
    return states


def open_spiel_random_moves(game):
    made, states = 0, [game.new_initial_state() for _ in range(20)]
    for state in states:
        while actions := state.legal_actions():
            state.apply_action(actions[CHOICES[made] % len(actions)])
            made += 1
    return states


def open_spiel_work(loop, game):
    return partial(loop, game), sum(step.player >= 0 for state in loop(game) for step in state.full_history())


def test_first_moves(take_turns):
    works = {"spades_first_move": open_spiel_work(open_spiel_first_moves, SPADES)}
    for name, rules in GAMES.items():
        moves = len(rules.deck) + (name == "tarocchi")  # its one bid
        works[f"python_first_move[{name}]"] = partial(play_first_moves, rules, 100), 100 * moves
    take_turns(works, ROUNDS)


def test_random_moves(take_turns):
    works = {"spades_random_move": open_spiel_work(open_spiel_random_moves, SPADES)}
    for name, text in IN_OPEN_SPIEL.items():
        game = pyspiel.load_game(text)
        works[f"open_spiel_random_move[{name}]"] = open_spiel_work(open_spiel_random_moves, game)
    for name, rules in ALL_GAMES.items():
        works[f"python_random_move[{name}]"] = partial(play_games, rules, 100), play_games(rules, 100)
    take_turns(works, ROUNDS)
