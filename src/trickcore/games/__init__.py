"""The built-in games. Importing one registers it."""

from trickcore.games._preset import Preset
from trickcore.games.briscola import Briscola
from trickcore.games.tarocchi import Tarocchi

# isort: split
from trickcore.games.brisca import Brisca
from trickcore.games.chiamata import Chiamata
from trickcore.games.french_tarot import FrenchTarot
from trickcore.games.hearts import Hearts
from trickcore.games.oh_hell import OhHell
from trickcore.games.tressette import Tressette

__all__ = [
    "Brisca",
    "Briscola",
    "Chiamata",
    "FrenchTarot",
    "Hearts",
    "OhHell",
    "Preset",
    "Tarocchi",
    "Tressette",
]
