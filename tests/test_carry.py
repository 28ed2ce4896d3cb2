"""The carry, and a match whose rules or dealer change. The conformance suite has carries in deals."""

import copy
import pickle

import numpy as np
import pytest
from helpers import finished, finished_by_heuristic

import trickcore as tc
from trickcore.scoring import me, table

SPADES = tc.Spades()
POT = tc.Tarocchi().replace(carry=tc.Carry((me.carry + 1) % 5, 4, shared_by="table"))


@pytest.mark.parametrize(
    ("rules", "carry", "error", "message"),
    [
        (SPADES, (10, 0, 10, 0), tc.InvalidDeal, r"carry\[0\] must be from 0 to 9, not 10"),
        (SPADES, (0, -1, 0, -1), tc.InvalidDeal, r"carry\[1\] must be from 0 to 9"),
        (SPADES, (8, 0, 0, 0), tc.InvalidDeal, r"carry\[2\] must be 8, since it is shared with seat 0"),
        (SPADES, (8, 0), tc.InvalidDeal, "one number for each of the 4 seats"),
        (SPADES, (0.5, 0, 0.5, 0), TypeError, r"carry\[0\]"),
        (SPADES, 8, TypeError, "carry must be a sequence"),
        (SPADES, "8080", TypeError, "carry must be a sequence"),
        (tc.Hearts(passing="left"), (1, 0, 0, 0), tc.InvalidDeal, "these rules have no carry"),
    ],
)
def test_a_carry_that_cannot_be_is_refused(rules, carry, error, message):
    hands = list(map(tc.Game(rules, 1).hand, range(4)))
    for make in (
        lambda: tc.Game(rules, 1, carry=carry),
        lambda: tc.Game.from_deal(rules, hands, carry=carry),
        lambda: tc.View.start(rules, 0, hands[0], carry=carry),
    ):
        with pytest.raises(error, match=message):
            make()


def test_it_changes_no_card_and_tells_views_apart():
    plain, carried = tc.Game(SPADES, 1), tc.Game(SPADES, 1, carry=np.array([8, 0, 8, 0]))
    assert (plain.carry, carried.carry, carried.hand(0)) == ((0, 0, 0, 0), (8, 0, 8, 0), plain.hand(0))
    assert plain != carried and plain.view(1).key != carried.view(1).key
    assert finished(tc.Game(tc.Briscola(), 1)).next_carry == (0, 0)


def test_a_formula_that_could_leave_the_range_is_refused():
    with pytest.raises(
        tc.InvalidRules, match="carry: next could be from 0 to 22, but the carry is from 0 to 9"
    ):
        SPADES.replace(carry=tc.Carry(me.carry + table.tricks, 9))


def test_a_deal_that_is_thrown_in_leaves_it_as_it_was():
    match = tc.Match(POT, deals=9, seed=1)
    finished(match.game)
    assert finished(match.next_game(), pick=-1).tricks == ()
    assert [game.carry for game in match.games] == [(0, 0, 0), (1, 1, 1)]
    assert match.next_game().carry == (1, 1, 1)


def test_an_environment_passes_it_on_until_it_is_seeded_again():
    envs = pytest.importorskip("trickcore.envs")
    rules = tc.OhHell(tricks=1).replace(carry=POT.carry)
    env, carries = envs.gym_env(rules), []
    for seed in (1, None, None, 1):
        env.reset(seed=seed)
        carries.append(env.game.carry[0])
        while not env.game.is_over:
            env.step(env.action_masks().argmax())
    assert carries == [0, 1, 2, 0]


def test_the_next_deal_may_have_other_rules_and_another_dealer():
    hearts_trumps, match = SPADES.replace(trump=tc.Suit.HEARTS), tc.Match(SPADES, deals=4, seed=1)
    first = finished(match.game)
    second = finished(match.next_game(hearts_trumps, dealer=2))
    assert (second.rules, second.dealer, second.carry) == (hearts_trumps, 2, first.next_carry)
    third = finished(match.next_game())
    assert (third.rules, third.dealer) == (hearts_trumps, 3)
    assert match.next_game(tc.OhHell()).carry == (0, 0, 0, 0)
    for again in (tc.loads(tc.dumps(match)), pickle.loads(pickle.dumps(match)), copy.deepcopy(match)):
        assert (again, [type(game.rules) for game in again.games]) == (
            match,
            [tc.Spades, tc.Rules, tc.Rules, tc.OhHell],
        )


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rules": tc.Briscola()}, tc.TrickcoreError, "rules has 2 players, but the match has 4"),
        ({"rules": tc.Spades}, TypeError, "rules must be a Rules"),
        ({"rules": tc.Hearts()}, tc.TrickcoreError, "cannot mix rules with and without lowest_wins"),
        ({"rules": SPADES.replace(carry=tc.Carry(0, 0))}, tc.InvalidDeal, "must be from 0 to 0"),
        ({"dealer": 4}, tc.TrickcoreError, "dealer must be from 0 to 3"),
    ],
)
def test_a_next_deal_that_cannot_be_changes_nothing(arguments, error, message):
    match = tc.Match(SPADES, target=500, seed=1)
    finished(match.game)
    before = copy.deepcopy(match)
    with pytest.raises(error, match=message):
        match.next_game(**arguments)
    assert match == before


def test_the_last_of_a_list_goes_on_until_the_target():
    match = finished_by_heuristic(tc.Match([tc.OhHell(tricks=n) for n in (1, 2, 3)], target=60, seed=1))
    sizes = [game.rules.tricks for game in match.games]
    assert sizes == [1, 2, *[3] * (len(sizes) - 2)] and len(sizes) > 4 and max(match.scores) >= 60
