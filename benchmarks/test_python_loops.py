"""Whole games from Python, beside the same loop on OpenSpiel. Both sides' dealing is timed, but the steps of
OpenSpiel's deal do not count as moves."""

from peers import ALL_GAMES, IN_OPEN_SPIEL, SPADES
from workloads import CHOICES, GAMES, play_first_moves, play_games, timed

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


def open_spiel_turn(name, loop, game):
    moves = sum(step.player >= 0 for state in loop(game) for step in state.full_history())
    return timed(name, moves, loop, game)


def test_first_moves(take_turns):
    turns = []
    for name, rules in GAMES.items():
        moves = len(rules.deck) + (name == "tarocchi")  # its one bid
        turns.append(timed(f"python_first_move[{name}]", 100 * moves, play_first_moves, rules, 100))
    take_turns(*turns, open_spiel_turn("spades_first_move", open_spiel_first_moves, SPADES), rounds=ROUNDS)


def test_random_moves(take_turns):
    turns = [
        timed(f"python_random_move[{name}]", play_games(rules, 100), play_games, rules, 100)
        for name, rules in ALL_GAMES.items()
    ]
    for name, game in IN_OPEN_SPIEL.items():
        turns.append(open_spiel_turn(f"open_spiel_random_move[{name}]", open_spiel_random_moves, game))
    take_turns(*turns, rounds=ROUNDS)
