"""The median time to solve a position. Each peer solves it straight after trickcore, and must agree."""

import itertools

import pytest
from double_dummy import game_of
from workloads import GAMES, clocked, medians, solve_tarocchi, timed, with_cards_left

import trickcore as tc

CARDS_LEFT = {"briscola": 40, "tarocchi": 36}
STRAINS = ("S", "H", "D", "C", None)


@pytest.mark.parametrize("name", GAMES)
def test_against_plain_search(record, native, name):
    games = [with_cards_left(GAMES[name], CARDS_LEFT[name], seed) for seed in range(51)]
    pairs = [(clocked(tc.solve, game), clocked(native("plain_search").solve, game)) for game in games]
    assert [ours.points for (ours, _), _ in pairs] == [theirs for _, (theirs, _) in pairs]
    record(medians([f"solve[{name}]", f"plain_search[{name}]"], pairs))


def test_against_release_1_0(record, start_worker):
    """A search that reaches the default limit counts for the time that it took."""
    old = start_worker(release="1.0")
    pairs = [(solve_tarocchi(16, seed), old(solve_tarocchi, 16, seed)) for seed in range(31)]
    assert all(ours == theirs for (ours, _), (theirs, _) in pairs if None not in (ours, theirs))
    record(medians(["solve_16_tricks", "1.0_solve_16_tricks"], pairs))


def bridge_deals(count):
    """Each is four hands, dealt at random."""
    games = (tc.Game(tc.Bridge(), seed) for seed in range(count))
    return [[game.hand(seat) for seat in range(4)] for game in games]


def card_play(hands, strain, leader):
    """A point is a trick, as it is for DDS."""
    return game_of({"hands": hands, "trump": strain, "leader": leader})


def for_dds(hands, strain=None, leader=0):
    from endplay.types import Deal, Denom, Player

    def ranks(hand, suit):
        codes = map(tc.FRENCH_DECK.code, hand)
        return "".join(code[:-1].replace("10", "T") for code in codes if code[-1] == suit)

    text = " ".join(".".join(ranks(hand, suit) for suit in "SHDC") for hand in hands)
    return Deal(f"N:{text}", first=Player(leader), trump=Denom.find(strain or "NT"))


@pytest.fixture
def dds():
    """DDS on one thread."""
    from endplay import _dds, dds

    _dds.SetMaxThreads(1)
    return dds


def test_against_dds(record, dds):
    """Both find the total and one best lead."""
    problems = [(hands, STRAINS[number % 5], number % 4) for number, hands in enumerate(bridge_deals(101))]
    pairs = [
        (
            clocked(tc.solve, card_play(*problem), 10**10),
            clocked(dds.solve_board, for_dds(*problem), dds.solve.SolveMode.OptimalOne),
        )
        for problem in problems
    ]
    assert all(ours.points == max(tricks for _, tricks in theirs) for (ours, _), (theirs, _) in pairs)
    record(medians(["solve[bridge]", "dds[bridge]"], pairs))


def test_a_table_of_contracts_against_dds(record, dds):
    """Each of five strains, with each of four declarers."""
    from endplay.types import Denom, Player

    contracts, pairs = list(itertools.product(STRAINS, range(4))), []
    for hands in bridge_deals(21):
        games = [card_play(hands, strain, (declarer + 1) % 4) for strain, declarer in contracts]
        ours, theirs = clocked(tc.solve_many, games, 10**10), clocked(dds.calc_dd_table, for_dds(hands))
        tricks = [theirs[0][Denom.find(strain or "NT"), Player(declarer)] for strain, declarer in contracts]
        assert [13 - best.points for best in ours[0]] == tricks
        pairs.append((ours, theirs))
    record(medians(["solve_many[20 contracts]", "dds[20 contracts]"], pairs))


def test_two_threads(take_turns):
    games = [with_cards_left(GAMES["tarocchi"], 30, seed) for seed in range(200)]
    take_turns(
        timed("solve_many_on_two_threads", len(games), lambda: tc.solve_many(games, threads=2)),
        timed("solve_many_on_one_thread", len(games), tc.solve_many, games),
        rounds=8,
    )
