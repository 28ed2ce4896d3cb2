"""Fast, embeddable rules for trick-taking card games: Briscola, Tarocchi and your own."""

import importlib as _importlib
import os as _os
import typing as _typing

from trickcore import scoring, stages
from trickcore._plumbing import pydantic_hooks as _pydantic_hooks
from trickcore.cards import (
    FRENCH_DECK,
    FRENCH_TAROT_DECK,
    ITALIAN_DECK,
    TAROT_DECK,
    Card,
    CardSet,
    Deck,
    Suit,
)
from trickcore.errors import (
    IllegalMove,
    InvalidCard,
    InvalidDeal,
    InvalidModel,
    InvalidRecord,
    InvalidRules,
    PlayerFailed,
    Reason,
    SearchLimit,
    TrickcoreError,
)
from trickcore.game import Game
from trickcore.games._preset import Preset
from trickcore.games.briscola import Briscola
from trickcore.games.tarocchi import Tarocchi

# isort: split
# Commands and schemas list the games in the order of these imports.
from trickcore.games.belote import Belote
from trickcore.games.bridge import Bridge
from trickcore.games.brisca import Brisca
from trickcore.games.chiamata import Chiamata
from trickcore.games.euchre import Euchre
from trickcore.games.french_tarot import FrenchTarot
from trickcore.games.hearts import Hearts
from trickcore.games.oh_hell import OhHell
from trickcore.games.schnapsen import Schnapsen
from trickcore.games.skat import Skat
from trickcore.games.spades import Spades
from trickcore.games.tressette import Tressette
from trickcore.rules import (
    Ban,
    Bid,
    Call,
    Carry,
    Fool,
    Meld,
    Move,
    Phase,
    Result,
    Rules,
    Seat,
    Stock,
    Swap,
    Trick,
    Trump,
)
from trickcore.tricks import Follow, TrickRules
from trickcore.view import ObservationLayout, ScoreLine, View, observation_layout, state_layout

if _typing.TYPE_CHECKING:
    from trickcore import ai, events, pbn
    from trickcore.batch import Batch
    from trickcore.drawing import svg
    from trickcore.events import AnyEvent
    from trickcore.match import Match, MatchView
    from trickcore.records import dumps, from_dict, glossary, loads, record_schema, to_dict
    from trickcore.simulation import Stats, simulate
    from trickcore.solver import Solution, solve, solve_many, solve_moves
    from trickcore.tournament import League, Report, arena, league
    from trickcore.training import dataset, train

__version__ = "1.1.0"

__all__ = [
    "FRENCH_DECK",
    "FRENCH_TAROT_DECK",
    "ITALIAN_DECK",
    "TAROT_DECK",
    "AnyEvent",
    "Ban",
    "Batch",
    "Belote",
    "Bid",
    "Bridge",
    "Brisca",
    "Briscola",
    "Call",
    "Card",
    "CardSet",
    "Carry",
    "Chiamata",
    "Deck",
    "Euchre",
    "Follow",
    "Fool",
    "FrenchTarot",
    "Game",
    "Hearts",
    "IllegalMove",
    "InvalidCard",
    "InvalidDeal",
    "InvalidModel",
    "InvalidRecord",
    "InvalidRules",
    "League",
    "Match",
    "MatchView",
    "Meld",
    "Move",
    "ObservationLayout",
    "OhHell",
    "Phase",
    "PlayerFailed",
    "Preset",
    "Reason",
    "Report",
    "Result",
    "Rules",
    "Schnapsen",
    "ScoreLine",
    "SearchLimit",
    "Seat",
    "Skat",
    "Solution",
    "Spades",
    "Stats",
    "Stock",
    "Suit",
    "Swap",
    "Tarocchi",
    "Tressette",
    "Trick",
    "TrickRules",
    "TrickcoreError",
    "Trump",
    "View",
    "ai",
    "arena",
    "dataset",
    "dumps",
    "events",
    "from_dict",
    "get_include",
    "glossary",
    "league",
    "loads",
    "observation_layout",
    "pbn",
    "record_schema",
    "scoring",
    "simulate",
    "solve",
    "solve_many",
    "solve_moves",
    "stages",
    "state_layout",
    "svg",
    "to_dict",
    "train",
]

# These load on first use, which keeps the import quick.
_LAZY_MODULES = ("ai", "capi", "envs", "events", "pbn")
_LAZY_NAMES = {
    "batch": ("Batch",),
    "drawing": ("svg",),
    "events": ("AnyEvent",),
    "match": ("Match", "MatchView"),
    "records": ("dumps", "from_dict", "glossary", "loads", "record_schema", "to_dict"),
    "simulation": ("Stats", "simulate"),
    "solver": ("Solution", "solve", "solve_many", "solve_moves"),
    "tournament": ("League", "Report", "arena", "league"),
    "training": ("dataset", "train"),
}


_pydantic_hooks.records = lambda: _importlib.import_module("trickcore.records")


def get_include() -> str:
    """The directory that holds ``trickcore.h``, for a compiler's include path."""
    return _os.path.join(_os.path.dirname(__file__), "include")


if not _typing.TYPE_CHECKING:  # so that a type checker still reports a misspelt name

    def __getattr__(name):
        if name in _LAZY_MODULES:
            return _importlib.import_module(f"trickcore.{name}")
        for module, names in _LAZY_NAMES.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"trickcore.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'trickcore' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
