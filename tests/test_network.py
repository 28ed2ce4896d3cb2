"""Expert searches with a user's own two functions."""

import pickle

import numpy as np
import pytest
from helpers import LATER_RULE_SETS, RULE_SETS, heuristic_positions, position, positions
from staged_games import STAGED

import trickcore as tc
from trickcore.ai import Expert, Network, advise, review

BRISCOLA = tc.Briscola()
OPENING = tc.Game(BRISCOLA, 1).view(0)
ALL_RULES = {name: rules for name, (rules, _) in (RULE_SETS | LATER_RULE_SETS).items()} | STAGED


def even(observations, masks):
    return masks


def level(states):
    return np.zeros((len(states), 2))


def recording(rules, calls):
    def policy(observations, masks):
        calls.append(("policy", observations.copy(), masks.copy()))
        observations[:], chances = 0, masks * np.arange(1, masks.shape[1] + 1)
        masks[:] = True  # they are the function's to change
        return chances

    def value(states):
        calls.append(("value", states.copy()))
        return np.zeros((len(states), rules.players), np.int8)

    return Network(policy, value)


@pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
def test_it_plays_any_rules_from_the_arrays_of_a_batch(rules):
    games = list(positions(rules, 1))[:-1]
    for game in games[:: len(games) // 3 + 1]:
        calls, view = [], game.view(game.turn)
        advice = advise(view, effort=0.003, model=recording(rules, calls))
        assert sorted(map(str, (each.move for each in advice))) == sorted(map(str, view.legal_moves()))
        assert calls[0][1].tolist() == [view.observation().tolist()]
        assert calls[0][2].tolist() == [view.mask().tolist()]
        widths = {"policy": tc.observation_layout(rules).size, "value": tc.state_layout(rules).size}
        assert all((rows.dtype, rows.shape[1]) == (np.uint8, widths[name]) for name, rows, *_ in calls)


def test_it_is_called_with_many_rows_of_deals_that_fit_the_view():
    calls, hands = [], tc.state_layout(BRISCOLA).slices["hands"]
    Expert(model=recording(BRISCOLA, calls))(OPENING)
    assert np.mean([len(call[1]) for call in calls]) > 64
    first = next(call[1] for call in calls if call[0] == "value")[:, hands].reshape(-1, 2, 40)
    assert (first[:, 0, list(map(BRISCOLA.action, OPENING.hand))].sum(1) == 2).all()
    assert len(np.unique(first[:, 1], axis=0)) > 50


@pytest.mark.parametrize("rules", [BRISCOLA, tc.Briscola(players=3), tc.Spades()], ids=repr)
def test_the_value_chooses_the_move(rules):
    """A network that loves a card to be gone gets it played."""
    game = next(game for game in heuristic_positions(rules, 1) if len(game.tricks) == 2)
    seat, hands = game.turn, tc.state_layout(rules).slices["hands"]
    for card in game.legal_moves():
        place = hands.start + seat * len(rules.deck) + rules.action(card)

        def keeping(observations, masks, card=card):
            return masks * (np.arange(masks.shape[1]) != rules.action(card))

        def value(states, place=place):
            return np.outer(0.5 - states[:, place], np.eye(rules.players)[seat]) * (
                1 + 99 * (rules.score is not None)
            )

        played = Expert(effort=0.1, model=Network(keeping, value))(game.view(seat))
        best = advise(game.view(seat), effort=0.1, model=Network(keeping, value))
        twins = {each.move for each in best if each.payoff == best[0].payoff}
        assert played in twins and card in twins and len(twins) < 4


def test_where_the_value_sees_no_difference_the_policy_chooses():
    for card in OPENING.hand:

        def liking(observations, masks, card=card):
            return masks * (1 + 9 * (np.arange(40) == BRISCOLA.action(card)))

        assert Expert(effort=0.1, model=Network(liking, level))(OPENING) is card


def test_it_gets_nothing_of_the_real_deal():
    """In a Batch, Expert is handed whole deals."""
    game, seen = list(positions(tc.Chiamata(), 1))[-26], []
    view = game.view(game.turn)
    for seed in (1, 2):
        calls = []
        tc.Batch.from_view(view, 1, seed).actions_of(Expert(effort=0.01, model=recording(view.rules, calls)))
        seen.append([array.tobytes() for _, *arrays in calls for array in arrays])
    assert seen[0] == seen[1] != []


def spoilt(array, number):
    array = array.astype(float)
    array[min(5, len(array) - 1) :] = number
    return array


def fussy(states):
    if (states == fussy.refused).all(1).any():
        raise KeyError("not that one")
    return level(states)


@pytest.mark.parametrize(
    ("policy", "value", "cause", "row"),
    [
        (lambda _, masks: spoilt(masks, np.nan), level, r"policy.* in row 0,.*action 0 is NaN", 0),
        (lambda _, masks: spoilt(masks, -1), level, r"policy.* in row 0,.*is -1.0, not from 0", 0),
        (even, lambda states: spoilt(level(states), np.nan), r"value.* in row 5,.*seat 0 is NaN", 5),
        (even, lambda states: spoilt(level(states), np.inf), r"value.* in row 5,.*is inf", 5),
        (even, lambda states: level(states)[:, 0], r"in row 0 or one of .*shape \(\d+, 2\), not \(\d+,\)", 0),
        (lambda _, masks: masks.argmax(1), level, r"policy.*shape \(1, 40\), not \(1,\)", 0),
        (lambda _, masks: None, level, r"policy.* in row 0,.*TypeError", 0),
        (lambda _, masks: masks.astype(str), level, r"policy.* in row 0,.*TypeError", 0),
        (lambda _, masks: exit(1), level, r"policy.* in row 0,.*SystemExit", 0),
    ],
)
def test_a_bad_answer_is_refused_by_its_row(policy, value, cause, row):
    with pytest.raises(tc.PlayerFailed, match=cause) as raised:
        Expert(model=Network(policy, value))(OPENING)
    assert (raised.value.row, tc.loads(raised.value.record)) == (row, OPENING)


def test_an_error_is_traced_to_its_row_and_no_game_moves():
    calls = []
    Expert(model=Network(even, lambda states: calls.append(states) or level(states)))(OPENING)
    fussy.refused, batch = calls[0][37], tc.Batch.from_games([tc.Game(BRISCOLA, 1)] * 4, threads=2)
    for ask in (lambda expert: expert(OPENING), batch.actions_of):
        with pytest.raises(tc.PlayerFailed, match=r"value, fussy, failed in row 37,.*not that one") as raised:
            ask(Expert(model=Network(even, fussy)))
        assert isinstance(raised.value.__cause__, KeyError)
    assert batch.game(0) == tc.Game(BRISCOLA, 1)


def test_it_is_a_value_and_serves_wherever_a_model_does():
    network = Network(even, level)
    expert = Expert(effort=0.01, model=network, skill=5)
    assert (
        pickle.loads(pickle.dumps(expert))
        == expert
        != Expert(effort=0.01, model=Network(even, fussy), skill=5)
    )
    assert "Network(even, level)" in repr(expert) and expert.model is network
    assert tc.simulate(BRISCOLA, 4, seed=1, threads=2, player=expert).games == 4
    assert review(position(BRISCOLA, 1, 36), 0, effort=0.01, model=network)
    match = tc.Match(BRISCOLA, wins=2, seed=1)
    assert expert(match.view(match.game.turn)) in match.game.legal_moves()
    with pytest.raises(TypeError, match="value must be a callable from states"):
        Network(even, None)
