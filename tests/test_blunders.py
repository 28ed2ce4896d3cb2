"""Hunts for moves that a club player would laugh at, and keeps those that were once made."""

import itertools
import random
import statistics

import pytest
from helpers import PRESETS, every_preset
from pinned_positions import pinned_position

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Quick, advise, review

TAROT = tc.FrenchTarot()
# Spades by other rules than those of any model.
HOUSE_SPADES = tc.Spades().replace(stages=[tc.stages.TrickBids()])
with_and_without_models = pytest.mark.parametrize("model", [None, False], ids=["model", "no model"])


@pytest.mark.parametrize(
    ("seed", "model", "bid"),
    [(45450, None, "6"), (45450, False, "5"), (68030, None, "7"), (68030, False, "7")],
)
def test_a_hand_of_trumps_bids_them(seed, model, bid):
    """The first hand has five top trumps, a bare queen and a bare knave. Over 300 deals, 6 pays a point more
    than 5 among Experts with the model, and 0.7 less among those with none."""
    game = tc.Game(tc.OhHell(), seed)
    assert {str(Expert(key, effort, model)(game.view(0))) for key in range(4) for effort in (0.3, 1)} == {bid}
    for word, is_mistake in ((bid, False), ("0", True)):
        game.play(word)
        assert review(game, 0, model=model)[0].is_mistake == is_mistake
        game.undo()


@with_and_without_models
def test_eighteen_top_trumps_are_a_chelem_and_a_triple_poignee(model):
    game = tc.Game.from_view(tc.View.start(TAROT, 0, [f"T{number}" for number in range(4, 22)]), 1)
    game.play("garde contre")
    for word in ("chelem", "triple poignée", "trump 4"):
        best = advise(game.view(0), model=model)[0]
        assert (str(best.move), best.win_chance) == (word, 0.999)
        assert "plays for a slam" in best.reason
        game.play(word)


@with_and_without_models
@pytest.mark.parametrize(("seed", "card"), [(8, "trump 15"), (4, "trump 16")])
def test_an_ending_is_solved(seed, card, model):
    game = pinned_position(TAROT, seed)
    assert {str(Expert(each, model=model)(game.view(game.turn))) for each in range(10)} == {card}


def test_no_nil_with_the_queen_of_trumps_an_ace_and_a_king():
    assert str(Expert()(tc.Game(HOUSE_SPADES, 9).view(0))) != "0"


def test_a_perfect_null_opens_the_bidding():
    assert str(Expert()(tc.View.start(tc.Skat(), 1, "7D 8D 7H 8H 7S 8S 9S 7C 8C 9C"))) == "18"


@pytest.mark.matches
def test_a_nil_is_rare_and_usually_made():
    made = []
    for seed in range(80):
        game = tc.Game(HOUSE_SPADES, seed)
        while game.turn is not None:
            game.play((Expert(effort=0.2) if game.stage else Heuristic())(game.view(game.turn)))
        winners = {trick.winner for trick in game.tricks}
        made += [seat not in winners for seat, bid in enumerate(game.bids) if bid == 0]
    assert 5 < len(made) < 0.14 * 4 * 80
    assert statistics.fmean(made) > 0.6


def extreme_games(rules):
    """The first seat to move has the best cards, the worst, or the longest suit."""
    dealt, rng = tc.Game(rules, 1), random.Random(1)
    trick, trump, seat = rules.trick, dealt.trump, dealt.turn
    cards = [card for card in rules.deck if card is not dealt.turn_up]
    by_rank = sorted(cards, key=lambda card: -trick.strength(card, None))
    by_power = sorted(cards, key=lambda card: (card.suit is not trump, -trick.strength(card, trump)))
    by_suit = sorted(by_rank, key=lambda card: card.suit is not (trump or tc.Suit.CUPS))
    for order in {*map(tuple, (by_rank, by_power, by_power[::-1], by_suit))}:
        rest = rng.sample(sorted(order[rules.hand_size :]), len(order) - rules.hand_size)
        hands = [[rest.pop() for _ in range(rules.hand_size)] for _ in range(rules.players - 1)]
        hands.insert(seat, order[: rules.hand_size])
        stock = rest + [dealt.turn_up] * bool(dealt.turn_up)
        yield tc.Game.from_deal(rules, hands, stock=stock, dealer=dealt.dealer), seat


def shortfall(view, move, player):
    """How far the move is behind the best by that player's playouts, in deviations of a deal's payoff."""
    payoffs = {
        first: tc.simulate(view, 150, 1, first=first, player=player).mean_payoffs[view.seat]
        for first in view.legal_moves()
    }
    if getattr(view.stage, "hold", None) and move is not tc.Bid.PASS:  # in a duel, the seat can always bid on
        payoffs = {first: payoffs[first] for first in (move, tc.Bid.PASS)}
    deals = (tc.simulate(view.rules, 1, seed, player=player) for seed in range(100))
    return (max(payoffs.values()) - payoffs[move]) / statistics.stdev(deal.mean_payoffs[0] for deal in deals)


@pytest.mark.matches
@every_preset
def test_an_extreme_hand_gets_no_move_that_both_plain_players_can_better(rules):
    """Natural bids are chosen for what they tell a partner, and not by playouts."""
    checked = 0
    for game, seat in extreme_games(rules):
        while game.turn is not None and not game.tricks:
            view = game.view(game.turn)
            move = (Expert() if game.turn == seat else Heuristic())(view)
            is_natural = isinstance(rules, tc.Bridge) and game.stage
            if game.turn == seat and len(view.legal_moves()) > 1 and not is_natural:
                assert any(shortfall(view, move, each) < 0.8 for each in (Quick(), Heuristic())), (view, move)
                checked += 1
            game.play(move)
    assert checked


def selfish_payoffs(game):
    """Those that can follow if each seat plays for its own, however it breaks ties."""
    if game.is_over:
        return {game.result.payoffs}
    seat, options = game.turn, list(after_each_move(game, selfish_payoffs).values())
    assured = max(min(payoffs[seat] for payoffs in option) for option in options)
    return {payoffs for option in options for payoffs in option if payoffs[seat] >= assured}


def after_each_move(game, value):
    values = {}
    for move in game.legal_moves():
        game.play(move)
        values[move] = value(game)
        game.undo()
    return values


def solved_ranges(game):
    """By move, the least and the most that best play brings the seat to move."""
    if game.rules.sides == 2:
        values = tc.solve_moves(game, goal="points" if game.rules.score is None else "payoff")
        return {move: (value, value) for move, value in values.items()}
    endings = after_each_move(game, selfish_payoffs)
    own = {move: [payoffs[game.turn] for payoffs in found] for move, found in endings.items()}
    return {move: (min(payoffs), max(payoffs)) for move, payoffs in own.items()}


def moves_that_are_always_worse(view):
    pairs = set(itertools.permutations(view.legal_moves(), 2))
    for seed in range(60):
        ranges = solved_ranges(tc.Game.from_view(view, seed))
        pairs = {(worse, better) for worse, better in pairs if ranges[worse][1] < ranges[better][0]}
        if not pairs:
            break
    return {worse for worse, _ in pairs}


def endings(rules, seed):
    game, tricks = tc.Game(rules, seed), 3 if rules.sides > 2 or rules.players > 4 else 4
    while game.turn is not None:
        view = game.view(game.turn)
        is_drawing = view.stock_size and view.rules.hand_size == len(view.hand) and len(game.tricks) > 0
        if not game.stage and len(game.hand(game.on_play)) <= tricks and not is_drawing and game.tricks:
            yield view
        game.play(Quick()(view))


@pytest.mark.matches
@with_and_without_models
def test_few_endings_get_a_card_that_is_worse_in_every_solved_sample(model):
    misplayed = []
    for rules in PRESETS:
        views = (view for seed in range(400) for view in endings(rules, seed))
        found = ((view, worse) for view in views if (worse := moves_that_are_always_worse(view)))
        errors = [Expert(model=model)(view) in worse for view, worse in itertools.islice(found, 25)]
        assert errors and sum(errors) <= 1, rules
        misplayed += errors
    assert len(misplayed) > 200
    assert statistics.fmean(misplayed) <= 0.01
