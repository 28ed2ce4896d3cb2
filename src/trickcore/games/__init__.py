"""The built-in games. Importing one registers it."""

from trickcore.games._preset import Preset
from trickcore.games.briscola import Briscola
from trickcore.games.tarocchi import Tarocchi

# isort: split
from trickcore.games.chiamata import Chiamata
from trickcore.games.hearts import Hearts
from trickcore.games.oh_hell import OhHell

__all__ = ["Briscola", "Chiamata", "Hearts", "OhHell", "Preset", "Tarocchi"]
