"""What a search does with one game at a time: copies, views, samples, and moves from compiled code."""

import statistics
import timeit

import pyspiel
from peers import ALL_GAMES, IN_OPEN_SPIEL, SPADES, advanced, spades_native_moves
from workloads import GAMES, clocked, hardest_view, mid_game, timed, with_cards_left

import trickcore as tc

MOVES_TO_MID_GAME = {"hearts": 38, "oh_hell": 18, "bridge": 36}


def copy(game):
    for _ in range(1000):
        game.copy()


def clone(state):
    for _ in range(1000):
        state.clone()


def view(game):
    for _ in range(1000):
        game.view(1)


def test_copies_and_views(take_turns):
    copied = {name: ALL_GAMES[name] for name in (*GAMES, *MOVES_TO_MID_GAME)}
    turns = [timed(f"copy[{name}]", 1000, copy, mid_game(rules)) for name, rules in copied.items()]
    turns += [timed(f"view[{name}]", 1000, view, mid_game(rules)) for name, rules in GAMES.items()]
    for name, moves in MOVES_TO_MID_GAME.items():
        turns.append(timed(f"open_spiel_clone[{name}]", 1000, clone, advanced(IN_OPEN_SPIEL[name], moves)))
    take_turns(*turns, timed("spades_clone", 1000, clone, advanced(SPADES, 30)), rounds=300)


def sample(view, count):
    for seed in range(count):
        tc.Game.from_view(view, seed)


def many_views(rules):
    games = (
        with_cards_left(rules, left, seed) for seed in range(10) for left in range(3, len(rules.deck), 6)
    )
    return [game.view(seat) for game in games for seat in (None, *range(rules.players))]


def worst_view(rules):
    views = many_views(rules)
    return max(views, key=lambda view: min(timeit.repeat(lambda: sample(view, 30), number=1, repeat=3)))


def first_samples():
    """The first sample of a view also counts its deals."""
    costs = [clocked(sample, view, 1)[1] for view in many_views(GAMES["tarocchi"])]
    return {"first_sample[tarocchi]": statistics.median(costs)}


def resample(state):
    seat, sampler = state.current_player(), pyspiel.UniformProbabilitySampler(0.0, 1.0)
    for _ in range(100):
        state.resample_from_infostate(seat, sampler)


def test_samples(take_turns):
    state = advanced(pyspiel.load_game("oh_hell(players=4,num_cards_per_suit=10,num_tricks_fixed=9)"), 22)
    turns = []
    for name, rules in GAMES.items():
        turns.append(timed(f"from_view[{name}]", 1000, sample, hardest_view(mid_game(rules)), 1000))
        turns.append(timed(f"from_worst_view[{name}]", 1000, sample, worst_view(rules), 1000))
    take_turns(*turns, first_samples, timed("oh_hell_resample", 100, resample, state), rounds=100)


def test_compiled_moves(take_turns, native):
    play_out, games = native("compiled_moves").play_out, {name: tc.Game(GAMES[name], 1) for name in GAMES}
    turns = [
        timed(f"compiled_move[{name}]", play_out(game, 2000), play_out, game, 2000)
        for name, game in games.items()
    ]
    take_turns(*turns, spades_native_moves(), rounds=100)
