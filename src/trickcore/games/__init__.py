"""The built-in games. Importing one registers it."""

from trickcore.games._preset import Preset
from trickcore.games.briscola import Briscola
from trickcore.games.tarocchi import Tarocchi


__all__ = ["Briscola", "Preset", "Tarocchi"]
