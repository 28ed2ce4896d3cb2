"""What a program saved with release 1.1 and the Spades class of its tutorial, which is v2/spades.py.

Run it with v2 on the path, in a process of its own, since that class takes the name "spades" over. A file
that is there is never written again.
"""

import pickle
from pathlib import Path

from spades import Spades

import trickcore as tc

FOLDER = Path(__file__).with_name("v2")


def game():
    """One side bids 14, which the built-in game forbids."""
    made = tc.Game(Spades(nil=50), 7)
    for bid in ["0", "7", "13", "7"]:
        made.play(bid)
    while made.turn is not None:
        made.play(made.legal_moves()[0])
    return made


def pickled():
    return [Spades(nil=50), game(), game().view(1), tc.Match(Spades(), target=500, seed=1)]


if __name__ == "__main__":
    files = {"tutorial_game.json": tc.dumps(game()).encode(), "tutorial.pickle": pickle.dumps(pickled(), 4)}
    for name, contents in files.items():
        if not (FOLDER / name).exists():
            (FOLDER / name).write_bytes(contents)
