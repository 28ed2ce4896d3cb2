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


class OpenRules(tc.Rules):
    pass


class OpenBriscola(tc.Briscola):
    pass


class OpenTarocchi(tc.Tarocchi):
    pass


OPEN_KINDS = {tc.Rules: OpenRules, tc.Briscola: OpenBriscola, tc.Tarocchi: OpenTarocchi}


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


def test_a_subclass_that_says_how_it_pickles_is_copied_that_way():
    class Guarded(tc.Game):
        def __reduce__(self):
            return super().__reduce__()[:2]

    game = Guarded(RULES, 1)
    game.lock = threading.Lock()
    twin = copy.deepcopy(game)
    assert (twin, hasattr(twin, "lock")) == (game, False)


def test_a_copy_of_rules_that_can_take_attributes_is_its_own():
    rules = type("Ours", (tc.Briscola,), {})()
    copy.copy(rules).house = "ours"
    assert not hasattr(rules, "house")


NEW_ON_RULES = ["stages", "stock", "leader", "opening_card", "bans", "fool", "counting", "partners_look"]
NEW_ON_RULES += ["lowest_wins", "score", "unit", "stock_side", "melds", "swaps"]
NEW_ON_GAME = ["scores", "bids", "called", "stage"]


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "plain", [tc.Tarocchi(all_pass="dealer"), tc.Briscola(players=4), WHIST], ids=lambda r: r.name
)
def test_a_subclass_keeps_its_own_use_of_a_name_that_came_after_it(plain, copier):
    rules = OPEN_KINDS[type(plain)](**plain._arguments())
    # A preset's own options have always been read-only.
    names = [name for name in NEW_ON_RULES if name not in vars(type(plain)) or type(plain) is tc.Rules]
    game, usual = OpenGame(rules, 3), tc.Game(plain, 3)
    for owner, own_names in ((rules, names), (game, NEW_ON_GAME)):
        for name in own_names:
            setattr(owner, name, "ours")
        assert {getattr(copier(owner), name) for name in own_names} == {"ours"}
    while not usual.is_over:
        view, usual_view = game.view(game.turn), usual.view(game.turn)
        assert tc.to_dict(view) == tc.to_dict(usual_view)
        if len(usual.history) < 9:
            assert tc.ai.advise(view, effort=0.001) == tc.ai.advise(usual_view, effort=0.001)
            assert tc.svg(view) == tc.svg(usual_view)
        move = tc.ai.Heuristic()(view)
        game.play(move)
        usual.play(move)
    assert (game.result, tc.to_dict(game)) == (usual.result, tc.to_dict(usual))


def test_without_a_subclass_those_names_are_read_only():
    for owner, names in ((RULES, NEW_ON_RULES), (WHIST, NEW_ON_RULES), (tc.Game(RULES, 1), NEW_ON_GAME)):
        for name in names:
            with pytest.raises(AttributeError, match=name):
                setattr(owner, name, "ours")
