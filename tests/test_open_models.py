"""What a model says of a position, and what Expert believes of the hidden cards."""

import numpy as np
import pytest
from helpers import LATER_RULE_SETS, PRESETS, ROOT, RULE_SETS, heuristic_positions, positions
from small_games import SMALL_AUCTION
from staged_games import STAGED

import trickcore as tc
from trickcore.ai import Model, beliefs, model_for

ALL_RULES = {name: rules for name, (rules, _) in (RULE_SETS | LATER_RULE_SETS).items()} | STAGED
WITH_MODELS = [rules for rules in PRESETS if model_for(rules)]
with_each_model = pytest.mark.parametrize("rules", WITH_MODELS, ids=repr)


@with_each_model
def test_a_policy_gives_chances_to_the_legal_moves_alone_and_reads_only_the_view(rules):
    model, games = model_for(rules), list(positions(rules, 1))
    batch = tc.Batch.from_games(games)
    chances = model.policy(batch)
    assert (chances.dtype, chances.shape) == (np.float32, batch.masks.shape)
    assert not chances[~batch.masks].any() and (chances >= 0).all()
    assert chances.sum(1) == pytest.approx(1.0 * (batch.turns >= 0), abs=1e-5)
    for game, row in zip(games, chances, strict=True):
        if not game.is_over:
            view = game.view(game.turn)
            assert np.array_equal(model.policy(view), row)
            assert (model.policy(tc.Batch.from_view(view, 4, seed=1)) == row).all()


@with_each_model
def test_a_value_is_the_same_alone_or_in_a_batch_and_is_exact_at_the_end(rules):
    model, games = model_for(rules), list(positions(rules, 2))
    values = model.value(tc.Batch.from_games(games))
    assert (values.dtype, values.shape) == (np.float32, (len(games), rules.players))
    assert np.array_equal(values, [model.value(game) for game in games])
    assert values[-1] == pytest.approx(games[-1].result.payoffs)
    assert np.abs(values.sum(1)).max() < 1e-3 * np.abs(values).max() + 1e-6


def foretold(model, rules):
    """The share of the payoffs' variance that the values explain: at the deal, and half-way."""
    batch = tc.Batch.from_games([tc.Game(rules, seed) for seed in range(600)])
    values, payoffs = [], 0
    while (batch.turns >= 0).any():
        values.append(model.value(batch))
        payoffs = payoffs + batch.step(model.policy(batch).argmax(1))[0]
    return [
        1 - np.mean((values[at] - payoffs) ** 2) / np.mean(payoffs**2) for at in (0, len(values) // 2 + 1)
    ]


@with_each_model
def test_a_value_foretells_the_payoff_and_better_as_the_deal_goes_on(rules):
    at_first, later = foretold(model_for(rules), rules)
    assert -0.1 < at_first < later and later > 0.25


def test_a_model_of_format_1_answers_too():
    model = Model(ROOT / "tests" / "samples" / "models" / "v1.model")
    assert min(foretold(model, SMALL_AUCTION)) > 0.2


def test_a_question_of_the_wrong_kind_is_refused():
    model, game, other = model_for(tc.Briscola()), tc.Game(tc.Briscola(), 1), tc.Game(tc.Hearts(), 1)
    for ask, given, error, cause in [
        (model.policy, game, TypeError, r"a View, such as game.view\(game.turn\)"),
        (model.value, game.view(0), TypeError, r"a Game, such as Game.from_view\(view\)"),
        (model.policy, game.view(1), tc.IllegalMove, "turn"),
        (model.policy, other.view(other.turn), tc.InvalidModel, "cannot play this 'hearts'"),
        (model.value, other, tc.InvalidModel, "cannot play this 'hearts'"),
        (model.value, tc.Batch(tc.Hearts(), 2), tc.InvalidModel, "cannot play this 'hearts'"),
        (model.value, tc.Game.__new__(tc.Game), TypeError, "Game"),
        (model.plays, "briscola", TypeError, "rules"),
        (model_for, None, TypeError, "rules"),
        (beliefs, game, TypeError, "View"),
    ]:
        with pytest.raises(error, match=cause):
            ask(given)


def held_in(games):
    rules = games[0].rules
    return np.array(
        [
            [[card in game.hand(seat) for card in rules.deck] for seat in range(rules.players)]
            for game in games
        ]
    )


@pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
def test_beliefs_keep_to_what_any_seat_knows(rules):
    games = list(positions(rules, 3))
    for number, game in enumerate([*games[:: len(games) // 5 + 1], games[-1]]):
        view = game.view([*range(rules.players), None][number % (rules.players + 1)])
        chances = beliefs(view, effort=0.002)
        assert chances.shape == (rules.players, len(rules.deck))
        assert chances.sum(1) == pytest.approx([len(game.hand(seat)) for seat in range(rules.players)])
        assert (chances >= 0).all() and (chances.sum(0) < 1 + 1e-9).all()
        for seat in range(rules.players):
            assert (chances[seat, list(map(rules.action, view.known(seat)))] == 1).all()
        played = [card for trick in game.tricks for card in trick.cards]
        assert not chances[:, list(map(rules.action, [*played, *game.table]))].any()


def test_beliefs_take_assumptions_and_a_match():
    rules = tc.Hearts(passing="none")
    match = tc.Match(rules, deals=2, seed=1)
    view = match.game.view(0)
    held, lacked = list(view.unseen - view.known(match.game.turn))[:2]
    chances = beliefs(view.assuming(holds={1: [held]}, lacks={2: [lacked]}), effort=0.01)
    assert (chances[1, rules.action(held)], chances[2, rules.action(lacked)]) == (1, 0)
    assert np.array_equal(beliefs(match.view(0), effort=0.01), beliefs(view, effort=0.01))


@pytest.mark.parametrize("rules", [tc.Briscola(), tc.Chiamata(), tc.Hearts(), tc.Skat()], ids=repr)
def test_beliefs_are_the_same_in_any_deal_that_fits_the_view(rules):
    game = list(positions(rules, 1))[-15]
    first, *others = (tc.Game.from_view(game.view(0), seed) for seed in range(4))
    assert any(other != first for other in others)
    assert all(
        np.array_equal(beliefs(each.view(0), effort=0.01), beliefs(first.view(0), effort=0.01))
        for each in others
    )


@pytest.mark.slow
@pytest.mark.parametrize("model", [None, False])
@pytest.mark.parametrize("rules", [tc.Briscola(), tc.OhHell(), tc.Spades(), tc.Skat()], ids=repr)
def test_beliefs_foretell_the_hands_better_than_an_even_guess(rules, model):
    gains = []
    for seed in range(60):
        games = list(heuristic_positions(rules, seed))
        game = games[max(len(games) - len(rules.deck) // 3, 0)]
        view, truth = game.view(seed % rules.players), held_in([game])[0]
        states = tc.Batch.from_view(view, 2000, seed).states[:, tc.state_layout(rules).slices["hands"]]
        even, believed = states.mean(0).reshape(truth.shape), beliefs(view, effort=0.1, model=model)
        gains.append(np.sum((even - truth) ** 2) - np.sum((believed - truth) ** 2))
    assert np.mean(gains) > 2 * np.std(gains) / len(gains) ** 0.5
