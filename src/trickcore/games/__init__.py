"""The built-in games."""

from trickcore.games.briscola import Briscola
from trickcore.games.tarocchi import Tarocchi

__all__ = ["Briscola", "Tarocchi"]

# By the name that records and the command line use.
PRESETS: dict[str, type[Briscola | Tarocchi]] = {"briscola": Briscola, "tarocchi": Tarocchi}
