import collections
import contextlib
import random

import pytest
from double_dummy import game_of, needs_the_deals, solved_deals
from helpers import RULE_SETS, make_deal, position, positions, to_cards
from hypothesis import given, settings
from hypothesis import strategies as st
from model_bridge import to_rules
from strategies import mixture, rule_sets

import trickcore as tc

TWO_SIDED = {name: pair for name, pair in RULE_SETS.items() if pair[0].sides == 2}


def after(game, move):
    child = game.copy()
    child.play(move)
    return child


def brute_force(game, seat):
    if game.is_over:
        return game.points[seat]
    values = [brute_force(after(game, move), seat) for move in game.legal_moves()]
    return max(values) if game.side(game.turn) == game.side(seat) else min(values)


def assert_exact(game):
    before, best, totals = game.copy(), tc.solve(game), tc.solve_moves(game)
    assert game == before
    expected = [(move, brute_force(after(game, move), game.turn)) for move in game.legal_moves()]
    assert list(totals.items()) == expected
    assert best.points == totals[best.move] == max(totals.values())


@pytest.mark.parametrize("name", TWO_SIDED)
def test_against_brute_force(name):
    rules = TWO_SIDED[name][0]
    most = {2: 9, 3: 12, 4: 11, 6: 12}[rules.players]
    for seed in range(24):
        assert_exact(position(rules, seed, most - seed % 4))


@pytest.mark.parametrize("counting", ["cards", "threes"])
@pytest.mark.slow
def test_the_fool_and_its_debt_against_brute_force(counting):
    """With a side that has no trick and a Fool that is kept back, the debt is decided in the search."""
    rules, spec = tc.Tarocchi(counting=counting), RULE_SETS["tarocchi"][1]
    fool, poor = tc.Card("fool"), 0
    for seed in range(1500):
        rng = random.Random(seed)
        hands, stock = make_deal(spec, rng, lopsided=True)
        game = tc.Game.from_deal(rules, map(to_cards, hands), to_cards(stock), seed % 3)
        game.play("play")
        for _ in range(3 + 3 * (21 + seed % 2) + seed % 3):
            moves = [move for move in game.legal_moves() if move is not fool or seed % 5 == 0]
            game.play(max(moves) if game.phase is tc.Phase.DISCARDING else rng.choice(moves or [fool]))
        sides = {game.side(trick.winner) for trick in game.tricks}
        if len(sides) == 1 or seed < 60:
            poor += len(sides) == 1
            assert_exact(game)
    assert poor >= 10


@settings(max_examples=200)
@given(rule_sets(two_sided=True, most_cards=30), st.integers(0, 100))
def test_generated_rules_against_brute_force(generated, seed):
    assert_exact(position(generated[0], seed, 8 + generated[0].players // 2 - seed % 3))


@pytest.mark.parametrize(
    ("rules", "moves"), [(tc.Briscola(), 40), (tc.Briscola(players=4), 28), (tc.Tarocchi(), 30)]
)
def test_best_play_reaches_the_total_that_it_promised(rules, moves):
    game = position(rules, 1, moves)
    seat, promised = game.turn, tc.solve(game).points
    while not game.is_over:
        game.play(tc.solve(game).move)
    assert game.points[seat] == promised


@pytest.mark.slow
@settings(max_examples=150)
@given(rule_sets(two_sided=True, most_cards=30), st.integers(0, 100))
def test_deep_searches_agree_with_the_searches_that_follow_them(generated, seed):
    """Too deep for brute force, and deep enough that one position's result serves others. If each total is
    the best of those a move later, down to the end, then all are exact along the way."""
    game, rng = position(generated[0], seed, 20), random.Random(seed)
    seat, side = game.turn, game.side(game.turn)

    def total_of_side(game):
        points = game.points[seat] if game.is_over else tc.solve(game).points
        if game.is_over or game.side(game.turn) == side:
            return points
        return whole - points

    ending = game.copy()
    while not ending.is_over:
        ending.play(ending.legal_moves()[0])
    whole = sum({ending.side(other): points for other, points in enumerate(ending.points)}.values())
    while not game.is_over:
        totals = [total_of_side(after(game, move)) for move in game.legal_moves()]
        assert total_of_side(game) == (max if game.side(game.turn) == side else min)(totals)
        shared = list(tc.solve_moves(game).values())
        assert shared == [total if game.side(game.turn) == side else whole - total for total in totals]
        game.play(rng.choice(game.legal_moves()))


@needs_the_deals
@pytest.mark.slow
def test_whole_bridge_deals_against_dds():
    for number, deal in enumerate(solved_deals()):
        game = game_of(deal)
        best, leads = tc.solve(game, 10**10), set(map(tc.FRENCH_DECK.parse, deal["best_leads"]))
        assert (best.points, best.move in leads) == (deal["leader_side_tricks"], True)
        if number % 5 == 0:
            totals = tc.solve_moves(game, 10**10)
            assert {move for move, total in totals.items() if total == best.points} == leads


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "points"), [(1, 69), (2, 72)])
def test_deals_that_overflow_its_memory_of_positions(seed, points):
    """Release 1.0 found these totals within the default limit."""
    assert tc.solve(tc.Game(tc.Briscola(players=4), seed)).points == points


def test_a_meld_has_a_total_like_any_move():
    games = (game for seed in range(60) for game in positions(tc.Tressette(), seed))
    game = next(game for game in games if not all(isinstance(move, tc.Card) for move in game.legal_moves()))
    totals = tc.solve_moves(game, 10**9)
    assert tuple(totals) == game.legal_moves()
    assert max(totals.values()) == tc.solve(game, 10**9).points


def test_more_cards_than_fit_one_word():
    trick = tc.TrickRules(deck=tc.TAROT_DECK, order="K Q N J 10 9 8 7 6 5 4 3 2 A", points={"K": 5})
    assert_exact(tc.Game(tc.Rules(name="war", players=2, hand_size=1, trick=trick), 1))


@pytest.mark.parametrize("solve", [tc.solve, tc.solve_moves])
def test_a_position_out_of_reach_says_what_to_do(solve):
    for game in (position(tc.Tarocchi(), 1, 75), position(tc.Tarocchi(), 1, 78), tc.Game(tc.Briscola(), 1)):
        with pytest.raises(tc.SearchLimit, match="raise max_nodes"):
            solve(game, max_nodes=1000)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (tc.Game(tc.Tarocchi()), "bidding"),
        (tc.Game(tc.Briscola(players=3)), "two sides"),
        (position(tc.Briscola(), 1, 0), "over"),
    ],
)
@pytest.mark.parametrize("solve", [tc.solve, tc.solve_moves])
def test_what_it_cannot_solve(solve, game, message):
    with pytest.raises(tc.TrickcoreError, match=message):
        solve(game)


def test_generated_stages_and_rules_of_play_against_brute_force():
    met = collections.Counter()
    for seed in range(1700):
        spec, family, _ = mixture(random.Random(seed), 16)
        is_new = spec.fool in ("kept", "french") or spec.swaps or spec.shown_draws or spec.seating
        if spec.sides != 2 or spec.lowest_wins or not (is_new or spec.stock_side is not None):
            continue
        spec.melds = ()  # they multiply the lines
        with contextlib.suppress(tc.InvalidRules):
            for game in positions(to_rules(spec, family), seed):
                cards_left = spec.tricks * spec.players - sum(
                    map(len, [game.table, *(t.cards for t in game.tricks)])
                )
                if game.phase is tc.Phase.PLAYING and cards_left in (9, 8, 5):
                    assert_exact(game)
                    met.update(
                        [spec.fool, "swaps" * bool(spec.swaps), "stock" * (spec.stock_side is not None)]
                    )
    assert min(met[part] for part in ("kept", "french", "swaps", "stock")) >= 20
