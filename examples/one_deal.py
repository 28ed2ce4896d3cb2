"""Prints the record of one deal between built-in players: pipe it into `trickcore replay -`."""

import sys

import trickcore as tc

GAMES = {
    "briscola": tc.Briscola(),
    "tarocchi": tc.Tarocchi(all_pass="dealer"),
    "chiamata": tc.Chiamata(),
    "hearts": tc.Hearts(),
    "oh_hell": tc.OhHell(),
    "spades": tc.Spades(),
    "brisca": tc.Brisca(),
    "tressette": tc.Tressette(),
    "french_tarot": tc.FrenchTarot(players=5),
    "euchre": tc.Euchre(),
    "belote": tc.Belote(),
    "skat": tc.Skat(),
    "schnapsen": tc.Schnapsen(),
    "bridge": tc.Bridge(),
}

if __name__ == "__main__":
    game = tc.Game(GAMES[sys.argv[1] if len(sys.argv) > 1 else "briscola"], seed=7)
    player = tc.ai.Heuristic()
    while game.turn is not None:
        game.play(player(game.view(game.turn)))
    print(tc.dumps(game))
