"""copy, deepcopy and pickle do what Python programmers expect, for subclasses too."""

import copy
import pickle
import threading

import pytest
from declared_games import WHIST

import trickcore as tc

RULES = tc.Briscola()
COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


class SlottedGame(tc.Game):
    __slots__ = ("__secret", "notes", "unset")

    def keep(self, secret):
        self.__secret = secret

    def kept(self):
        return self.__secret


class OpenGame(SlottedGame):
    pass


class SlottedRules(tc.Briscola):
    __slots__ = ("notes", "unset")


class OpenRules(tc.Briscola):
    pass


class SlottedMatch(tc.Match):
    __slots__ = ("notes", "unset")


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "value", [SlottedGame(RULES, 1), OpenGame(RULES, 1), SlottedRules(), SlottedMatch(RULES, wins=2, seed=1)]
)
def test_a_subclass_keeps_its_slots(value, copier):
    value.notes = ["ours"]
    twin = copier(value)
    assert (type(twin), twin, twin.notes) == (type(value), value, ["ours"])
    assert twin is not value
    assert (twin.notes is value.notes) == (copier is copy.copy)
    assert not hasattr(twin, "unset")


@pytest.mark.parametrize("copier", [tc.Game.copy, *COPIERS])
def test_slots_beside_a_dict_and_an_attribute_that_leads_back(copier):
    game = OpenGame(RULES, 1)
    game.keep(7)
    game.table_name, game.notes = "ours", [game]
    twin = copier(game)
    assert (twin.kept(), twin.table_name) == (7, "ours")
    assert twin.notes[0] is (game if copier in (tc.Game.copy, copy.copy) else twin)


def test_a_deep_copy_shares_what_cannot_change():
    game = tc.Game(RULES, 1)
    for value in (RULES, tc.Tarocchi(), RULES.trick, RULES.deck, game.hand(0), game.turn_up, game.view(0)):
        assert copy.deepcopy(value) is copy.copy(value) is value
    first, second = copy.deepcopy([game, game])
    assert (first is second, first.rules is RULES) == (True, True)
    first.play(first.legal_moves()[0])
    assert game.history == ()


class Locked:
    """The usual way to leave something out of a pickle or a copy."""

    def __getstate__(self):
        return {name: value for name, value in vars(self).items() if name != "lock"}


class Relocked:
    def __getstate__(self):
        state = super().__getstate__()
        del state["lock"]
        return state

    def __setstate__(self, state):
        vars(self).update(state, lock="new")


ARGUMENTS = {tc.Game: {"rules": RULES, "seed": 1}, tc.Briscola: {}, tc.Match: {"rules": RULES, "wins": 2}}
GUARDED = {f"{way.__name__}{base.__name__}": (way, base) for way in (Locked, Relocked) for base in ARGUMENTS}
globals().update({name: type(name, bases, {}) for name, bases in GUARDED.items()})


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("name", GUARDED)
def test_a_subclasss_getstate_and_setstate_work_in_the_ordinary_way(name, copier):
    way, base = GUARDED[name]
    value = globals()[name](**ARGUMENTS[base])
    value.lock, value.note = threading.Lock(), "ours"
    twin = copier(value)
    assert (type(twin), twin, twin.note) == (type(value), value, "ours")
    assert getattr(twin, "lock", None) == ("new" if way is Relocked else None)


def test_a_copy_of_rules_that_can_take_attributes_is_its_own():
    rules = type("Ours", (tc.Briscola,), {})()
    copy.copy(rules).house = "ours"
    assert not hasattr(rules, "house")


@pytest.mark.parametrize(
    "value",
    [RULES, WHIST, OpenRules(), tc.Game(RULES, 1), OpenGame(RULES, 1), tc.Match(RULES, wins=2)],
    ids=lambda value: type(value).__name__,
)
def test_no_documented_attribute_can_be_assigned(value):
    ours = next(kind for kind in type(value).__mro__ if kind.__module__.startswith("trickcore"))
    names = {name for name in dir(ours) if name[0] != "_" and not callable(getattr(value, name))}
    assert names & {"bans", "scores"}
    for name in names:
        with pytest.raises(AttributeError):
            setattr(value, name, (9, 9))
