"""What every rule set must do. Each check takes the rules and a seed."""

import copy
import itertools
import json
import pickle
import random

import jsonschema
import numpy as np
import pytest
from helpers import make_deal, positions, to_cards, to_move
from model import Model

import trickcore as tc
from trickcore import events
from trickcore.simulation._runner import Runner

VALIDATOR = jsonschema.Draft202012Validator(tc.record_schema())


def assert_same_position(game, plain):
    seats = range(game.rules.players)
    assert (game.turn, game.phase.value, game.leader) == (plain.turn, plain.phase, plain.leader)
    assert (game.soloist, game.turn_up) == (plain.soloist, plain.turn_up and to_move(plain.turn_up))
    assert game.legal_moves() == to_cards(plain.legal())
    assert (game.table, game.stock) == (to_cards(plain.table), to_cards(plain.stock))
    assert game.discards == tc.CardSet(to_cards(plain.discards))
    assert [game.hand(seat) for seat in seats] == [tc.CardSet(to_cards(hand)) for hand in plain.hands]
    assert game.hand_sizes == tuple(map(len, plain.hands))
    assert [game.captured(seat) for seat in seats] == [tc.CardSet(to_cards(pile)) for pile in plain.piles]
    assert game.points == tuple(plain.total(seat) for seat in seats)


def play_beside_model(rules, spec, seed, choose=None):
    """Returns the finished model."""
    rng = random.Random(seed)
    hands, stock = make_deal(spec, rng, lopsided=seed % 2)
    dealer = rng.randrange(spec.players)
    plain = Model(spec, hands, stock, dealer)
    game = tc.Game.from_deal(rules, map(to_cards, hands), to_cards(stock), dealer)
    while plain.phase != "over":
        assert_same_position(game, plain)
        assert game.result is None
        move = choose(plain, rng) if choose else rng.choice(plain.legal())
        plain.play(move)
        game.play(to_move(move))
    assert_same_position(game, plain)
    assert game.tricks == tuple((leader, to_cards(cards), winner) for leader, cards, winner in plain.tricks)
    assert game.result == plain.result()
    return plain


def refuses_illegal_moves(rules, seed):
    rng = random.Random(seed)
    for game in positions(rules, seed):
        before, legal = game.copy(), game.legal_moves()
        illegal = [move for move in (*rules.deck, *tc.Bid) if move not in legal]
        held = [move for move in illegal if not game.is_over and move in game.hand(game.turn)]
        for move in [rng.choice(illegal), *held[:2]]:
            with pytest.raises(tc.IllegalMove) as caught:
                game.play(move)
            assert caught.value.legal == legal
            assert caught.value.message("it") != caught.value.message("en") == str(caught.value)
        assert game == before


def restores_exactly(rules, seed):
    history = list(positions(rules, seed))
    for game in history[:7] + history[7::9] + history[-1:]:
        values = [game, game.view(seed % rules.players), game.view(None)]
        for value in values:
            clones = [copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))]
            assert all(clone == value for clone in [*clones, tc.loads(tc.dumps(value), type(value))])
    for value in [*values, rules, *values[1].events[:6], *values[1].events[-6:]]:
        VALIDATOR.validate(json.loads(tc.dumps(value)))
        assert tc.from_dict(tc.to_dict(value)) == value == pickle.loads(pickle.dumps(value))
    game = history.pop()
    while history:
        assert game.history[-1:] == (game.undo(),)
        assert game == history.pop()


def follows_from_outside(rules, seed):
    """A view built with start() and after() is the game's own, and its events only grow."""
    history = list(positions(rules, seed))
    for seat in (None, seed % rules.players, (seed + 1) % rules.players):
        first = history[0]
        view = tc.View.start(rules, seat, first.view(seat).hand, turn_up=first.turn_up, dealer=first.dealer)
        for before, game in itertools.pairwise(history):
            assert view == before.view(seat)
            move, told = game.history[-1], view.events
            is_hidden = before.phase is tc.Phase.DISCARDING and before.turn != seat
            drew = () if seat is None else game.hand(seat) - before.hand(seat)
            shown = {}
            if (
                getattr(rules, "partners_look", False)
                and seat is not None
                and before.stock
                and not game.stock
            ):
                shown = {
                    other: game.hand(other) for other in range(seat % 2, rules.players, 2) if other != seat
                }
            view = view.after(None if is_hidden else move, drew, shown=shown)
            assert view.events[: len(told)] == told
        assert view == game.view(seat)
        assert view.events[-1] == events.Ended(game.result, game.discards)


def hides_what_is_unseen(rules, seed):
    """A sample differs only in what the seat cannot see, so nothing that the seat gets may differ."""

    def seen_by(game, seat):
        view = game.view(seat)
        refusals = []
        for card in [*view.unseen[:2], *view.hand[:2]] if seat is not None else ():
            try:
                game.copy().play(card, seat)
            except tc.IllegalMove as error:
                refusals.append((str(error), error.message("it"), error.reason, error.legal))
        saved = tc.dumps(view), pickle.dumps(view), tc.svg(view), view.observation().tobytes()
        moves = [player(view) for player in (tc.ai.Random(1), tc.ai.Heuristic()) if view.legal_moves()]
        return (
            view,
            hash(view),
            repr(view),
            repr(game),
            view.key,
            saved,
            refusals,
            moves,
            tc.Game.from_view(view, 5),
        )

    history = list(positions(rules, seed))
    keys = {}
    for number, game in enumerate(history):
        for seat in (None, *range(rules.players)):
            view = game.view(seat)
            sample = tc.Game.from_view(view, seed=number)
            assert sample.view(seat) == view
            assert keys.setdefault(view.key, view) == view
            assert keys.setdefault(sample.view(0).key, sample.view(0)) == sample.view(0)
            assert all(view.known(other) <= game.hand(other) for other in range(rules.players))
            if (number + (seat or 0)) % 11 == 0:
                assert tc.loads(tc.dumps(sample)) == sample  # its history replays
                assert seen_by(sample, seat) == seen_by(game, seat)
                record = tc.dumps(view)
                assert not any(f'"{card}"' in record for card in view.unseen)


def fits_a_kernel(rules):
    """As the manual's page on performance says."""
    values = [rules.trick.points([card]) for card in rules.deck]
    bonuses = [rules.points_per_trick * (len(rules.deck) // rules.players), rules.last_trick]
    parts = values + bonuses
    return rules.trick.follow is not tc.Follow.OVERTRUMP and min(parts) >= 0 and sum(parts) <= 255


def kernel_matches_plain_path(rules, seed, tier):
    """It takes a vector tier too, so it is not among the CHECKS."""
    plain, vector = Runner(rules, seed, "plain"), Runner(rules, seed, tier)
    assert (plain.kernel_name, vector.kernel_name) == ("plain", tier if fits_a_kernel(rules) else "plain")
    assert vector.run(3, 333) == plain.run(3, 333)
    for number in range(130):
        (moves, *outcome), (expected, *expected_outcome) = vector.trace(number), plain.trace(number)
        # A lane always records a bid for each seat, and plays on in a deal that was thrown in.
        bids = sum(isinstance(move, tc.Bid) for move in expected)
        cards = tuple(move for move in moves if isinstance(move, tc.Card))
        assert (moves[:bids] + cards)[: len(expected)] == expected
        assert outcome == expected_outcome


def batch_rows_are_games(rules, seed):
    batch, rng = tc.Batch(rules, 3, seed=seed), np.random.default_rng(seed)
    highs = np.array(tc.observation_layout(rules).highs)
    finished = 0
    for _ in range(len(rules.moves) + 5):
        games = [batch.game(row) for row in range(3)]
        for row, game in enumerate(games):
            assert batch.turns[row] == game.turn
            assert np.array_equal(batch.observations[row], game.view(game.turn).observation())
            assert (
                tuple(rules.moves[action] for action in np.flatnonzero(batch.masks[row]))
                == game.legal_moves()
            )
        assert (batch.observations <= highs).all()
        actions = (batch.masks * (1 + rng.random(batch.masks.shape))).argmax(1)
        rewards, done = batch.step(actions)
        for row, game in enumerate(games):
            game.play(rules.moves[actions[row]])
            assert done[row] == game.is_over
            assert list(rewards[row]) == pytest.approx(
                game.result.payoffs if done[row] else [0] * rules.players
            )
            assert batch.game(row).history == (() if done[row] else game.history)
        finished += done.sum()
    assert finished >= 3


def players_play_it(rules, seed):
    game = tc.Game(rules, seed)
    players = [tc.ai.Expert(effort=0.002), tc.ai.Heuristic(), tc.ai.Random()]
    while (seat := game.turn) is not None:
        view = game.view(seat)
        move = players[seat % 3](view)
        if seat == 0:
            advice = tc.ai.advise(view, effort=0.002)
            assert advice[0].move is move
            assert sorted(rules.action(item.move) for item in advice) == list(
                map(rules.action, view.legal_moves())
            )
            assert [item.win_chance for item in advice] == sorted(
                (i.win_chance for i in advice), reverse=True
            )
        game.play(move)
    assert sum(game.result.payoffs) == pytest.approx(0)


CHECKS = [
    refuses_illegal_moves,
    restores_exactly,
    follows_from_outside,
    hides_what_is_unseen,
    batch_rows_are_games,
    players_play_it,
]
