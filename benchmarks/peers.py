"""OpenSpiel, whose spades stands in for the games that it lacks, and a C yardstick from elsewhere."""

import json
import os
import random
import subprocess
from pathlib import Path

import pyspiel
from workloads import GAMES, timed

import trickcore as tc

SHARED_GAMES = {
    "hearts": tc.Hearts(),
    "oh_hell": tc.OhHell(players=4, tricks=7),
    "spades": tc.Spades(),
    "euchre": tc.Euchre(),
    "skat": tc.Skat(),
    "bridge": tc.Bridge(),
}
ALL_GAMES = GAMES | SHARED_GAMES
PRESETS = ALL_GAMES | {
    "brisca": tc.Brisca(),
    "chiamata": tc.Chiamata(),
    "tressette": tc.Tressette(),
    "french_tarot": tc.FrenchTarot(),
    "belote": tc.Belote(),
    "schnapsen": tc.Schnapsen(),
}
_PARAMETERS = {"oh_hell": {"players": 4, "num_tricks_fixed": 7}, "bridge": {"use_double_dummy_result": False}}
IN_OPEN_SPIEL = {name: pyspiel.load_game(name, _PARAMETERS.get(name, {})) for name in SHARED_GAMES}
SPADES = IN_OPEN_SPIEL["spades"]
YARDSTICK = Path(os.environ.get("YARDSTICK", Path(__file__).parents[2] / "shared" / "yardstick.c"))


def advanced(game, moves):
    state, rng = game.new_initial_state(), random.Random(1)
    while state.is_chance_node() or (moves := moves - 1) >= 0:
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def spades_native_moves():
    """Python cannot call the rollouts alone, so this is a search that does little but them."""
    evaluator = pyspiel.RandomRolloutEvaluator(500, 1)
    bot = pyspiel.MCTSBot(SPADES, evaluator, 2.0, 2, 100, False, 1, False)
    return timed("spades_native_move", 500 * (56 + 55), bot.step, advanced(SPADES, 0))


def native_games(name):
    """Each call deals and plays a whole game in C++."""
    game = IN_OPEN_SPIEL[name]
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play():
        for seed in range(300):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    return timed(f"open_spiel_native_game[{name}]", 300, play)


def yardstick(folder, tier, *options):
    """Its turns, vectorised for a tier and scalar. It has none where its source is absent."""
    program = folder / f"yardstick_{tier}"
    if not YARDSTICK.exists():
        return []
    subprocess.run(["cc", "-O3", *options, YARDSTICK, "-o", program], check=True)

    def turn():
        speeds = json.loads(subprocess.check_output([program]))
        costs = {f"yardstick_{tier}[{name}]": 1e9 / speeds[f"{name}_lanes"] for name in GAMES}
        return costs | {"yardstick_scalar[briscola]": 1e9 / speeds["briscola_scalar"]}

    return [turn]
