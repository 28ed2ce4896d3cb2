"""The models that come with the package, and the rules that each serves. One is read when it is first
needed."""

import dataclasses
import functools
from collections.abc import Callable, Iterator
from importlib import resources
from typing import NamedTuple

from trickcore.ai._model import Model
from trickcore.ai._networks import as_played
from trickcore.errors import InvalidRules
from trickcore.games.belote import Belote
from trickcore.games.briscola import Briscola
from trickcore.games.chiamata import Chiamata
from trickcore.games.euchre import Euchre
from trickcore.games.french_tarot import FrenchTarot
from trickcore.games.hearts import Hearts
from trickcore.games.oh_hell import OhHell
from trickcore.games.schnapsen import Schnapsen
from trickcore.games.skat import Skat
from trickcore.games.spades import Spades
from trickcore.games.tarocchi import Tarocchi
from trickcore.games.tressette import Tressette
from trickcore.rules import Rules
from trickcore.stages import Auction, Exchange


class _Shipped(NamedTuple):
    first: Callable[[], Rules]
    varied: str = ""  # the arguments in which its rules differ, so that other rules need not open the file


_LIKE_BRISCOLA = "trick swaps stock open_hands partners_look"
FILES = {
    "briscola-2": _Shipped(Briscola, _LIKE_BRISCOLA),
    "briscola-3": _Shipped(functools.partial(Briscola, players=3), _LIKE_BRISCOLA),
    "briscola-4": _Shipped(functools.partial(Briscola, players=4), _LIKE_BRISCOLA),
    "briscola-6": _Shipped(functools.partial(Briscola, players=6), _LIKE_BRISCOLA),
    "tarocchi": _Shipped(Tarocchi, "trick stages counting"),
    "chiamata": _Shipped(Chiamata, "stages"),
    "tressette-2": _Shipped(functools.partial(Tressette, players=2), "melds score"),
    "tressette-4": _Shipped(Tressette, "melds score"),
    "french_tarot": _Shipped(FrenchTarot, "players hand_size stages melds score"),
    "hearts": _Shipped(Hearts, "trick stages bans score"),
    "oh_hell": _Shipped(OhHell, "players sides hand_size trump stock stages score"),
    "spades": _Shipped(Spades),
    "euchre": _Shipped(Euchre, "stages"),
    "belote": _Shipped(Belote),
    "skat": _Shipped(Skat),
    "schnapsen": _Shipped(Schnapsen),
}
_MOST_OFF_TARGET = 10
_MOST_FOUND = 64
_found: dict[object, Model | None] = {}


@functools.cache
def _first(name: str) -> Rules:
    return FILES[name].first()


@functools.cache
def _load(name: str) -> Model:
    with resources.as_file(resources.files("trickcore.ai") / "models" / f"{name}.model") as path:
        return Model(path)


def _harmless(first: Rules) -> dict[str, object]:
    """What makes no difference to a model. A unit only says how points are shown, and with no stages the
    first leader might as well have dealt."""
    return {"unit": first.unit} | ({} if first.stages else {"leader": first.leader})


def _stand_ins(rules: Rules, first: Rules) -> Iterator[dict[str, object]]:
    """Changes that may make these rules into some that a model has learnt, the smallest first. Where one
    contract has a target, the model reads what each side needs, and it chooses among the discards that are
    legal."""
    yield _harmless(first)
    match *rules.stages, *first.stages:
        case Auction(offers=(offer,)) as auction, Exchange() as exchange, Auction(), Exchange(never=never):
            exchange = dataclasses.replace(exchange, never=never)
            for change in sorted(range(-_MOST_OFF_TARGET, _MOST_OFF_TARGET + 1), key=abs):
                offers = [dataclasses.replace(offer, value=max(offer.value + change, 1))]
                yield _harmless(first) | {"stages": (dataclasses.replace(auction, offers=offers), exchange)}


def _from_file(name: str, rules: Rules) -> Model | None:
    model = _load(name)
    if (member := model._member(rules)) is not None:
        return model if member.helps else None
    for changes in _stand_ins(rules, model.rules):
        try:
            member = model._member(rules.replace(**changes))
        except InvalidRules:
            continue
        if member is not None and member.helps:
            return Model._of(model._contents._replace(rules=rules.replace(), members=(member,)), model.path)
    return None


def model_for(rules: Rules) -> Model | None:
    """The model that comes with the package for those rules, which Expert uses by default; or None.

    Every setting of every built-in game but Bridge has one, under any name. Rules that were varied with
    :meth:`~trickcore.Rules.replace` get it only where it is known to help: see :doc:`training`.
    """
    played = as_played(rules)
    try:
        return _found[played]
    except KeyError:
        pass
    model = None
    for name, shipped in FILES.items():
        pairs = zip(played, as_played(_first(name)), strict=True)
        differences = {ours[0] for ours, its in pairs if ours != its} - _harmless(_first(name)).keys()
        if differences <= {*shipped.varied.split()} and (model := _from_file(name, rules)):
            break
    if len(_found) >= _MOST_FOUND:
        _found.clear()
    _found[played] = model
    return model
