"""The models that come with the package. Each is read when it is first needed."""

import functools
from importlib import resources

from trickcore.ai._model import Model
from trickcore.ai._networks import as_played
from trickcore.games.brisca import Brisca
from trickcore.games.briscola import Briscola
from trickcore.games.chiamata import Chiamata
from trickcore.games.french_tarot import FrenchTarot
from trickcore.games.hearts import Hearts
from trickcore.games.oh_hell import OhHell
from trickcore.games.spades import Spades
from trickcore.games.tarocchi import Tarocchi
from trickcore.games.tressette import Tressette
from trickcore.rules import Rules

FILES = {
    as_played(Briscola()): "briscola-2.model",
    as_played(Briscola(players=4)): "briscola-4.model",
    as_played(Tarocchi()): "tarocchi.model",
    as_played(Tarocchi(all_pass="dealer")): "tarocchi-dealer.model",
    as_played(Brisca()): "brisca.model",
    as_played(Tressette()): "tressette.model",
    as_played(Chiamata()): "chiamata.model",
    as_played(FrenchTarot()): "french_tarot.model",
    as_played(Hearts()): "hearts.model",
    as_played(OhHell()): "oh_hell.model",
    as_played(Spades()): "spades.model",
}


@functools.cache
def _load(name: str) -> Model:
    with resources.as_file(resources.files("trickcore.ai") / "models" / name) as path:
        return Model(path)


def shipped_model(rules: Rules) -> Model | None:
    name = FILES.get(as_played(rules))
    return None if name is None else _load(name)
