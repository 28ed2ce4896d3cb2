"""Right and wrong calls to everything public. The only outcomes are a result and a documented error."""

import contextlib
import copy
import inspect
import operator
import pickle

import numpy as np
import public_api
import pytest
from helpers import RULE_SETS, position, positions, scrambled_choice
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import trickcore as tc

DOCUMENTED = (tc.TrickcoreError, TypeError)
PATHS = {"path", "model", "start"}
CLASSES = [tc.Card, tc.CardSet, tc.Deck, tc.TrickRules, tc.Rules, tc.Briscola, tc.Tarocchi, tc.Game, tc.View]
CLASSES += [tc.Match, tc.Batch, tc.ai.Random, tc.ai.Quick, tc.ai.Heuristic, tc.ai.Expert]
STAGES = [getattr(tc.stages, name) for name in tc.stages.__all__ if name != "Stage"]
CLASSES += [tc.Chiamata, tc.Hearts, tc.OhHell, tc.Call, tc.Ban, *STAGES, tc.scoring.Formula, tc.scoring.Group]
CLASSES += [tc.FrenchTarot, tc.Tressette, tc.Brisca, tc.Meld, tc.Swap]
DUNDERS = ["__init__", "__call__", "__setstate__", "__reduce__", "__copy__", "__deepcopy__"]
OPERATIONS = [repr, str, hash, len, bool, list, copy.copy, copy.deepcopy, pickle.dumps]
COMPARISONS = [operator.eq, operator.lt, operator.or_, operator.contains, operator.getitem]
MOVES = [tc.Tarocchi().moves, tc.Chiamata().moves]


def quick_solve(game, max_nodes=1000):
    return tc.solve(game, 1000 if max_nodes is None else max_nodes)


def quick_solve_moves(game, max_nodes=1000):
    return tc.solve_moves(game, 1000 if max_nodes is None else max_nodes)


def quick_arena(rules, first, second, deals=1, seed=None, executor=None):
    return tc.arena(rules, first, second, deals, seed, executor)


def quick_league(rules, players, deals=1, seed=None, executor=None):
    return tc.league(rules, players, deals, seed, executor)


def quick_train(rules, path, games=1, seed=0, start=None, progress=None):
    """It is given no name that it could write to."""
    path = f"no such folder/{path}" if isinstance(path, str) else path
    return tc.train(rules, path, games, seed, start=start, progress=progress)


QUICK = {
    tc.train: quick_train,
    tc.solve: quick_solve,
    tc.solve_moves: quick_solve_moves,
    tc.arena: quick_arena,
    tc.league: quick_league,
}
# These need a package that some installs lack, or that is slow to import.
ADAPTERS = (tc.envs.sb3_env, tc.envs.open_spiel_game)
FUNCTIONS = [
    QUICK.get(value, value)
    for _, value in public_api.public_values()
    if (inspect.isroutine(value) or value in CLASSES) and value not in ADAPTERS
]


class Liar(str):
    def __len__(self):
        return 3

    def __hash__(self):
        return 0


class Sneaky:
    """An integer that changes a game while it is being read."""

    def __init__(self, game):
        self.game = game

    def __index__(self):
        self.game.undo() if self.game.history else self.game.play(self.game.legal_moves()[0])
        return 1


def blanks():
    for kind in CLASSES:
        with contextlib.suppress(TypeError):
            yield kind.__new__(kind)
        with contextlib.suppress(TypeError):
            subclass = type("Sub", (kind,), {"__init__": lambda self: None, "__module__": __name__})
            yield subclass()


SCORED_RULES = [tc.Chiamata(), tc.Hearts(), tc.OhHell(), tc.FrenchTarot(players=5), tc.Brisca()]
# The last position of each phase.
STAGED_GAMES = [game for rules in SCORED_RULES for game in {g.phase: g for g in positions(rules, 1)}.values()]


def sound_values():
    rules = [RULE_SETS[name][0] for name in ("briscola", "tarocchi", "whist")]
    games = [position(each, 1, left) for each in rules for left in (78, 7, 0)]
    rules += SCORED_RULES
    games += [game.copy() for game in STAGED_GAMES]
    views = [game.view(game.turn) for game in games]
    policy = tc.ai.Policy(scrambled_choice)  # its own, since the abuse sets objects up again
    players = [tc.ai.Random(), tc.ai.Quick(), tc.ai.Heuristic(), tc.ai.Expert(effort=0.001), policy]
    others = [tc.Match(rules[0], deals=2, seed=1), tc.Batch(rules[1], 2, 1), tc.TAROT_DECK, rules[1].trick]
    others += [*rules[1].stages, *rules[3].stages, rules[3].stages[0].offers[0], rules[3].moves[-2]]
    others += [*rules[4].stages, *rules[4].bans, *rules[5].stages, rules[3].score, tc.scoring.takers]
    others += [tc.Batch.from_games(games[:3]), tc.Batch(rules[0], 2, 1, opponents={0: policy})]
    others += [tc.stages.NameTrump(), tc.stages.Announce("slam")]
    others += [*rules[6].stages, rules[6].stages[0].throw_in, rules[6].melds[0], rules[7].swaps[0]]
    others += [
        views[0].assuming(lacks={1: "A"}),
        tc.Match([rules[5], rules[4]]),
        tc.Match(rules[4], target=9),
    ]
    return [*rules, *games, *views, *players, *others, games[0].hand(0), tc.Card("fool"), tc.Card("AD")]


def junk(values):
    game = [value for value in values if isinstance(value, tc.Game)][1]
    cards = ["AD", "KD KC", "3 of cups", "pass", "fool", "it", "A K Q", "", "\ud800", Liar("AD"), b"{}"]
    cards += ["ace", "3", "lead", "hearts", "x" * 20_000]
    numbers = [
        0,
        1,
        2,
        3,
        -1,
        78,
        10**30,
        -(10**5000),
        True,
        1.5,
        float("nan"),
        np.int64(1),
        np.array([78, 79]),
        np.array([1, 0]),
        np.array([True, False]),
    ]
    holders = [
        None,
        (),
        [None],
        [[]],
        ["AD"] * 200,
        {},
        {0: 1},
        {1: tc.ai.Random()},
        {"A": 1},
        {"a": tc.ai.Random(), "b": tc.ai.Policy(scrambled_choice)},
        [game, game],
        {1: "AD", None: "cups"},
        object(),
        tc.Game,
    ]
    enums = [tc.Suit.CUPS, tc.Suit.TRUMPS, tc.Bid.PLAY, tc.Follow.SUIT, tc.Trump.TURN_UP, tc.Seat.SOLOIST]
    enums += [tc.Stock.LEFT_OUT, tc.Fool.PIP, tc.Stock.SHOWN, tc.Fool.FRENCH]
    return [*cards, *numbers, *holders, *enums, Sneaky(game), tc.dumps(game)]


def taken_apart(subject):
    """What its pickle holds, and a function that loads that or a damaged copy of it."""
    make, arguments, state = (*subject.__reduce_ex__(4), None)[:3]

    def load(saved):
        value = make(*(arguments if state else saved))
        if state:
            value.__setstate__(saved)
        return value

    return state or arguments, load


class Abuse(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        sound = sound_values()
        self.games = [value for value in sound if isinstance(value, tc.Game)]
        self.subjects = [*sound, *blanks()]
        self.junk = junk(sound)
        self.checked = [game.copy() for game in self.games]

    def argument(self, rng, name=""):
        """Often of the right kind, so that calls get past their first check."""
        kinds = {
            "rules": tc.Rules,
            "source": tc.Rules,
            "view": tc.View,
            "game": tc.Game,
            "trick": tc.TrickRules,
            "deck": tc.Deck,
            "first": tc.ai.Random,
            "second": tc.ai.Heuristic,
            "player": tc.ai.Policy,
            "hand": tc.CardSet,
            "score": tc.scoring.Formula,
        }
        lists = {"stages": tc.stages.Stage, "offers": tc.stages.Offer, "bans": tc.Ban}
        lists |= {"melds": tc.Meld, "swaps": tc.Swap}
        if rng.random() < 0.7:
            if name in kinds:
                return rng.choice([value for value in self.subjects if isinstance(value, kinds[name])])
            if name in lists:
                return rng.choices([value for value in self.subjects if isinstance(value, lists[name])], k=2)
            if name in ("move", "card"):
                return rng.choice(rng.choice(MOVES))
            if name in ("seat", "seed", "dealer", "games", "size", "num_envs", "index", "deals", "turn"):
                return rng.randrange(3)
        return rng.choice(rng.choice([self.subjects, self.junk]))

    def call(self, rng, function):
        try:
            parameters = list(inspect.signature(function).parameters.values())
        except ValueError:
            parameters = [inspect.Parameter("any", inspect.Parameter.POSITIONAL_ONLY)] * rng.randrange(3)
        given = [p for p in parameters if p.default is p.empty or p.name == "effort" or rng.random() < 0.3]
        arguments = [
            self.argument(rng, p.name) for p in given if p.kind in (p.POSITIONAL_ONLY, p.VAR_POSITIONAL)
        ]
        named = {
            p.name: self.argument(rng, p.name)
            for p in given
            if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)
        }
        if type(named.get("effort")) in (int, float, np.int64):
            named["effort"] = 0.001
        allowed = (*DOCUMENTED, ImportError) if function in (tc.capi.table, tc.capi.address) else DOCUMENTED
        with contextlib.suppress(*allowed, *[OSError] * bool(PATHS & named.keys())):
            self.keep(function(*arguments, **named))

    def keep(self, value):
        if isinstance(value, tuple(CLASSES)) and value != tc.ai.Expert() and len(self.subjects) < 150:
            self.subjects.append(value)

    @rule(rng=st.randoms(use_true_random=True))
    def call_functions(self, rng):
        for function in FUNCTIONS:
            self.call(rng, function)

    @rule(rng=st.randoms(use_true_random=True))
    def use_every_member(self, rng):
        subject = rng.choice(self.subjects)
        # A Policy's function is the test's own.
        for name in [*(name for name in public_api.members(type(subject)) if name != "function"), *DUNDERS]:
            with contextlib.suppress(TypeError):
                if hasattr(subject, name) and inspect.isroutine(member := getattr(subject, name)):
                    self.call(rng, member)

    @rule(rng=st.randoms(use_true_random=True))
    def operate(self, rng):
        subject = rng.choice(self.subjects)
        for operation in OPERATIONS:
            with contextlib.suppress(*DOCUMENTED, pickle.PicklingError):
                operation(subject)
        for operation in COMPARISONS:
            with contextlib.suppress(*DOCUMENTED, IndexError):
                other = self.argument(rng)
                operation(subject, None if isinstance(other, (np.ndarray, np.generic)) else other)

    @rule(rng=st.randoms(use_true_random=True))
    def load_a_damaged_pickle(self, rng):
        def damaged(part):
            if isinstance(part, dict) and part:
                key = rng.choice(list(part))
                return {**part, key: damaged(part[key])}
            if isinstance(part, (list, tuple)) and part and rng.random() < 0.85:
                index = rng.randrange(len(part))
                return type(part)([*part[:index], damaged(part[index]), *part[index + 1 :]])
            return self.argument(rng)

        for subject in rng.sample(self.subjects, 10):
            with contextlib.suppress(*DOCUMENTED):
                saved, load = taken_apart(subject)
                self.keep(load(damaged(saved)))

    @invariant()
    def no_game_is_corrupt(self):
        for game, checked in zip(self.games, self.checked, strict=True):
            assert game == checked or pickle.loads(pickle.dumps(game)) == game
        self.checked = [game.copy() for game in self.games]


TestAbuse = Abuse.TestCase
# The steps are driven by seeds, which shrinking cannot make any simpler.
TestAbuse.settings = settings(max_examples=40, stateful_step_count=30, phases=[Phase.generate])


def damaged_copies(part, wrong):
    """The part with one thing in it, at any depth, replaced by a wrong one."""
    yield from wrong
    if isinstance(part, dict):
        for key in part:
            yield from ({**part, key: each} for each in damaged_copies(part[key], wrong))
    elif isinstance(part, (list, tuple)):
        for index in range(min(len(part), 4)):
            for each in damaged_copies(part[index], wrong):
                yield type(part)([*part[:index], each, *part[index + 1 :]])


def test_a_pickle_that_is_damaged_anywhere_loads_or_is_refused():
    wrong, refused = ["AD", [[]], np.array([78, 79]), 10**5000, [10**5000], None], 0
    for subject in sound_values():
        saved, load = taken_apart(subject)
        for damaged in damaged_copies(saved, wrong):
            try:
                value = load(damaged)
            except DOCUMENTED:
                refused += 1
            else:
                assert repr(value)
    assert refused > 1000


@pytest.mark.parametrize("state", [np.array([True, False]), 0, "AD", ({"note": 1}, [])], ids=range(4))
def test_a_state_that_is_no_dict_is_refused_and_changes_nothing(state):
    for subject in (tc.Briscola(), tc.Match(tc.Briscola(), wins=2), tc.events.Played(0, tc.Card("AD"))):
        with pytest.raises(tc.InvalidRecord, match="a dict was expected"):
            subject.__setstate__(state)
        assert not hasattr(subject, "note")


@pytest.mark.parametrize("kind", [tc.ai.Random, tc.ai.Expert])
def test_a_player_with_a_huge_seed_has_a_repr_that_makes_it_again(kind):
    player = kind(seed=-(10**5000))
    assert eval(repr(player), vars(tc.ai)) == player


@pytest.mark.parametrize("blank", list(blanks()), ids=lambda blank: type(blank).__mro__[-2].__name__)
def test_an_object_made_by_new_alone_says_so_or_is_whole(blank):
    if isinstance(blank, (tc.CardSet, tc.ai.Random, tc.ai.Quick, tc.ai.Heuristic, tc.ai.Expert)):
        assert blank == type(blank)()
    else:
        with pytest.raises(TypeError, match="without its constructor"):
            repr(blank)
