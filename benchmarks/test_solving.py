"""The median time to solve a position. Each peer solves it straight after trickcore, and must agree."""

import statistics

import pytest
from double_dummy import game_of, needs_the_deals, solved_deals
from workloads import GAMES, clocked, solve_tarocchi, with_cards_left

import trickcore as tc

CARDS_LEFT = {"briscola": 40, "tarocchi": 36}


def medians(names, pairs):
    """Takes a pair of (answer, nanoseconds) for each position."""
    return {
        name: statistics.median(cost for _, cost in results)
        for name, results in zip(names, zip(*pairs, strict=True), strict=True)
    }


@pytest.mark.parametrize("name", GAMES)
def test_against_plain_search(record, native, name):
    games = [with_cards_left(GAMES[name], CARDS_LEFT[name], seed) for seed in range(51)]
    pairs = [(clocked(tc.solve, game), clocked(native("plain_search").solve, game)) for game in games]
    assert [ours.points for (ours, _), _ in pairs] == [theirs for _, (theirs, _) in pairs]
    record(medians([f"solve[{name}]", f"plain_search[{name}]"], pairs))


def test_against_release_1_0(record, start_worker, release_1_0):
    """A search that reaches the default limit counts for the time that it took."""
    old = start_worker(source=release_1_0)
    pairs = [(solve_tarocchi(16, seed), old(solve_tarocchi, 16, seed)) for seed in range(31)]
    assert all(ours == theirs for (ours, _), (theirs, _) in pairs if None not in (ours, theirs))
    record(medians(["solve_16_tricks", "1.0_solve_16_tricks"], pairs))


def for_dds(deal):
    from endplay.types import Deal, Denom, Player

    def ranks(hand, suit):
        return "".join(card[:-1].replace("10", "T") for card in hand if card[-1] == suit)

    hands = " ".join(".".join(ranks(hand, suit) for suit in "SHDC") for hand in deal["hands"])
    return Deal(f"N:{hands}", first=Player(deal["leader"]), trump=Denom.find(deal["trump"] or "NT"))


@needs_the_deals
def test_against_dds(record):
    """Both find the total and one best lead."""
    dds = pytest.importorskip("endplay.dds.solve")
    pairs = [
        (clocked(tc.solve, game_of(deal)), clocked(dds.solve_board, for_dds(deal), dds.SolveMode.OptimalOne))
        for deal in solved_deals()
    ]
    assert all(ours.points == max(tricks for _, tricks in theirs) for (ours, _), (theirs, _) in pairs)
    record(medians(["solve[bridge]", "dds[bridge]"], pairs))
