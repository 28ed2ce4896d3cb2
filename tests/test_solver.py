import collections
import contextlib
import itertools
import random

import pytest
from double_dummy import game_of, needs_the_deals, solved_deals
from helpers import LATER_RULE_SETS, RULE_SETS, after, brute_force, make_deal, position, positions, to_cards
from hypothesis import given, settings
from hypothesis import strategies as st
from model_bridge import to_rules
from strategies import mixture, rule_sets

import trickcore as tc

TWO_SIDED = {name: pair for name, pair in RULE_SETS.items() if pair[0].sides == 2}


def assert_exact(game, goal="points"):
    before, best, totals = game.copy(), tc.solve(game, goal=goal), tc.solve_moves(game, goal=goal)
    assert game == before
    expected = [(move, brute_force(after(game.copy(), move), game.turn, goal)) for move in game.legal_moves()]
    assert list(totals.items()) == expected
    assert best.points == totals[best.move] == max(totals.values())


def cards_left(game):
    in_play = game.rules.players - len(game.sitting_out)
    return in_play * (game.rules._definition.setting.tricks - len(game.tricks)) - len(game.table)


@pytest.mark.parametrize("name", TWO_SIDED)
def test_against_brute_force(name):
    rules = TWO_SIDED[name][0]
    most = {2: 9, 3: 12, 4: 11, 6: 12}[rules.players]
    for seed in range(24):
        game = position(rules, seed, most - seed % 4)
        assert_exact(game)
        if seed % 3 == 0:
            assert_exact(game, "payoff")


def endings(rules, seed, sizes):
    return [
        game
        for game in positions(rules, seed)
        if game.phase is tc.Phase.PLAYING and cards_left(game) in sizes
    ]


@pytest.mark.parametrize("name", [name for name, pair in LATER_RULE_SETS.items() if pair[0].sides == 2])
def test_the_payoff_of_each_later_game_against_brute_force(name):
    rules = LATER_RULE_SETS[name][0]
    games = [
        game for seed in range(25) for game in endings(rules, seed, (8, 6) if rules.players > 2 else (6, 5))
    ]
    assert len(games) >= 6
    for game in games[:24]:
        assert_exact(game, "payoff")


def test_the_payoff_of_generated_rules_against_brute_force():
    met = collections.Counter()
    for seed in range(900):
        spec, family, formula = mixture(random.Random(seed), 16)
        if spec.sides != 2:
            continue
        with contextlib.suppress(tc.InvalidRules):
            rules = to_rules(spec, family, formula)
            for game in endings(
                rules, seed, (6, 5) if rules.melds or rules.may_close is not False else (8, 5)
            ):
                assert_exact(game, "payoff")
                met.update(part for part in ("score", "ends_when") if getattr(rules, part) is not None)
                met.update(part for part in ("lowest_wins", "swaps", "melds", "bans") if getattr(rules, part))
    assert len(met) == 6 and min(met.values()) >= 10, met


@pytest.mark.parametrize(
    "rules", [tc.Belote(), tc.Skat(), tc.Spades(), tc.Schnapsen(), tc.Euchre()], ids=lambda rules: rules.name
)
def test_best_play_reaches_the_payoff_that_it_promised(rules):
    """Too deep for brute force. Each side plays against the other's payoff, so the promise is met exactly."""
    games = [game for seed in range(30) for game in endings(rules, seed, (20,))][:4]
    assert games
    for game in games:
        seat, promised = game.turn, tc.solve(game, goal="payoff").points
        assert promised == max(tc.solve_moves(game, goal="payoff").values())
        while not game.is_over:
            game.play(tc.solve(game, goal="payoff").move)
        assert game.result.payoffs[seat] == promised


def test_a_whole_deal_with_swaps_is_within_reach():
    game = tc.Game(tc.Brisca(), 1)
    seat, promised = game.turn, tc.solve(game).points
    while not game.is_over:
        game.play(tc.solve(game).move)
    assert game.points[seat] == promised


@pytest.mark.parametrize("goal", ["points", "payoff"])
def test_many_games_are_solved_as_each_alone_on_any_threads(goal):
    rule_sets = (tc.Briscola(), tc.Belote(), tc.Tarocchi(), tc.Skat())
    games = [game for rules in rule_sets for seed in range(6) for game in endings(rules, seed, (18, 15))]
    games += games[:3]
    before, found = [game.copy() for game in games], tc.solve_many(iter(games), goal=goal)
    assert games == before
    assert found == tc.solve_many(games, goal=goal, threads=3)
    for game, best in zip(games, found, strict=True):
        assert best.points == tc.solve(game, goal=goal).points == tc.solve_moves(game, goal=goal)[best.move]


def test_one_deal_with_each_leader_shares_what_is_learnt_and_stays_exact():
    rules = TWO_SIDED["whist"][0].replace(hand_size=7, trump=None, stock=tc.Stock.LEFT_OUT)
    for seed in range(20):
        cards = random.Random(seed).sample(list(rules.deck), len(rules.deck))
        hands = [cards[7 * seat : 7 * seat + 7] for seat in range(4)]
        games = [tc.Game.from_deal(rules, hands, cards[28:], dealer) for dealer in range(4)]
        assert [best.points for best in tc.solve_many(games)] == [tc.solve(game).points for game in games]


def test_many_games_name_the_one_that_is_refused():
    easy = position(tc.Briscola(), 1, 6)
    assert tc.solve_many([]) == []
    with pytest.raises(tc.SearchLimit, match=r"games\[1\], with 20 tricks left"):
        tc.solve_many([easy, tc.Game(tc.Briscola(), 1), tc.Game(tc.Briscola(), 2)], 1000, threads=2)
    with pytest.raises(tc.TrickcoreError, match=r"games\[1\]: solve needs two sides"):
        tc.solve_many([easy, tc.Game(tc.Hearts())])
    with pytest.raises(TypeError, match=r"games\[1\] must be a Game"):
        tc.solve_many([easy, easy.view(0)])
    with pytest.raises(TypeError, match="games must be an iterable"):
        tc.solve_many(easy)
    with pytest.raises(tc.TrickcoreError, match="at most 1,048,576 games"):
        tc.solve_many(itertools.repeat(easy))
    with pytest.raises(tc.TrickcoreError, match="threads"):
        tc.solve_many([easy], threads=0)
    with pytest.raises(tc.TrickcoreError, match="goal"):
        tc.solve_many([easy], goal="tricks")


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
@pytest.mark.mixes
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
        totals = [total_of_side(after(game.copy(), move)) for move in game.legal_moves()]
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
