"""Advice never contradicts the score, nor what can still happen."""

import collections
import functools
import itertools
import math
import statistics

import pytest
from helpers import RULE_SETS, heuristic_positions, position, positions
from hypothesis import given, settings
from hypothesis import strategies as st
from model_bridge import to_rules
from pinned_positions import BRISCOLA, FOUR, TAROCCHI, pinned_position
from staged_games import STAGED
from strategies import mixtures, rule_sets

import trickcore as tc
from trickcore.ai import Expert, advise
from trickcore.scoring import me

FOOL = tc.Card("fool")


def result_for(game, seat):
    return seat in game.result.winners if game.result.winners else 0.5


@pytest.mark.parametrize("effort", [0.001, 0.1, 1])
@pytest.mark.parametrize(
    ("rules", "seed", "decided"),
    [
        (FOUR, 171, {"5 of cups": 0, "7 of cups": 0}),
        (FOUR, 427, {"ace of swords": 0}),
        (BRISCOLA, 93, {"ace of swords": 0}),
        (FOUR, 67, {"ace of swords": 1}),
        (
            TAROCCHI,
            424,
            dict.fromkeys(
                ["knave of cups", "queen of cups", "10 of batons", "knave of batons", "trump 19"], 1
            ),
        ),
    ],
    ids=range(5),
)
def test_moves_that_decide_a_deal(rules, seed, decided, effort):
    game = pinned_position(rules, seed)
    view = game.view(game.turn)
    advice = advise(view, effort=effort)
    assert {str(item.move): item.win_chance for item in advice if item.win_chance in (0, 1)} == decided
    assert decided.get(str(Expert(effort=effort)(view))) == (1 if 1 in decided.values() else None)


@functools.cache
def whole_total(rules):
    return sum(position(rules, 0, 0).points[:2])  # in that deal, seat 0 is a soloist if there is one


def limits_from_the_score(view, move):
    """The fewest and the most points that the seat's side can end with, for two sides and no penalties."""
    game = tc.Game.from_view(view, 0)
    game.play(move)
    rules, seat, points = view.rules, view.seat, game.view(view.seat).points
    other = next(other for other in range(rules.players) if game.side(other) != game.side(seat))
    whole = whole_total(rules)
    may_owe = FOOL in game.history and tc.events.PipPaid not in map(type, game.view(None).events)
    fewest, most = points[seat] - may_owe, whole - points[other] + may_owe
    if game.soloist is None:
        return fewest, most, whole / 2 + 0.5, whole / 2 - 0.5
    wins_from = rules.target if seat == game.soloist else whole - rules.target + 1
    return fewest, most, wins_from, wins_from - 1


@pytest.mark.parametrize("name", [name for name, (rules, _) in RULE_SETS.items() if rules.sides == 2])
@pytest.mark.slow
def test_advice_agrees_with_the_score(name):
    rules, seen = RULE_SETS[name][0], collections.Counter()
    games = [game for seed in range(10) for game in heuristic_positions(rules, seed)]
    games += [game for seed in range(3) for game in list(positions(rules, seed))[:-1]]
    for number, game in enumerate(game for game in games if game.phase is tc.Phase.PLAYING):
        view, lost = game.view(game.turn), []
        for item in advise(view, number, effort=0.03 if number % 20 == 0 else 0.001):
            fewest, most, wins_from, loses_to = limits_from_the_score(view, item.move)
            assert fewest <= item.points <= most
            assert item.win_chance == 1 or fewest < wins_from
            assert item.win_chance == 0 or most > loses_to
            lost.append(most <= loses_to)
            seen.update(won=fewest >= wins_from, lost=lost[-1])
        assert lost == sorted(lost)
    assert min(seen["won"], seen["lost"]) > 10


def endings(game, seat, line=()):
    """Every way to play on, with the seat's result, points and payoff at its end."""
    if game.is_over:
        return {line: (result_for(game, seat), game.points[seat], game.result.payoffs[seat])}
    found = {}
    for move in game.legal_moves():
        after = game.copy()
        after.play(move)
        found |= endings(after, seat, (*line, move))
    return found


def check_against_every_ending(view, most_lines=math.inf):
    """Returns how many moves decide the deal. The view has so few deals that the samples find them all.

    After a move with more than most_lines ways to play on, a decided deal may be rated as open."""
    samples = (tc.Game.from_view(view, seed) for seed in range(1500 if len(view.unseen) > 4 else 300))
    deals = {(*map(game.hand, range(view.rules.players)), game.stock): game for game in samples}
    # With nothing hidden, one way of playing on gives the chance.
    is_open = len(deals) == 1 and any(view.unseen <= tc.CardSet(place) for place in next(iter(deals)))
    has_formula = view.rules.score is not None
    is_solved = is_open and view.rules.sides == 2 and not has_formula and not view.rules.lowest_wins
    advice, lost, decided = advise(view, effort=0.002), [], 0
    for item in advice:
        found = {}
        for game in map(tc.Game.copy, deals.values()):
            game.play(item.move)
            found |= endings(game, view.seat)
        results, points, payoffs = zip(*found.values(), strict=True)
        assert min(payoffs) - 0.001 < item.payoff < max(payoffs) + 0.001
        assert min(points) <= item.points <= max(points)
        if len(found) > most_lines:
            assert 0 < item.win_chance < 1 or set(results) == {item.win_chance}
            continue
        if len(set(results)) == 1 or is_solved:
            assert item.win_chance in results
        else:
            assert min(results) < item.win_chance < max(results)
        decided += len(set(results)) == 1
        lost.append(max(results) == 0)
    expected = [item.payoff for item in advice]
    assert expected == sorted(expected, reverse=True) if has_formula else lost == sorted(lost)
    return decided


def is_beyond_the_search(view):
    """Whether a meld, a swap or a shown draw may still come. The manual says that advice then looks only at
    the score."""
    rules = view.rules
    may_meld = any(meld.on == "any trick" or not view.tricks for meld in rules.melds)
    return may_meld or (view.stock_size and (rules.swaps or rules.stock is tc.Stock.SHOWN))


def has_few_deals(view):
    """Discards allow two more unseen cards, as their order does not matter. That of a stock does."""
    will_draw = view.rules.stock is not tc.Stock.LEFT_OUT and view.stock_size
    may_be_discards = view.soloist not in (None, view.seat) and not will_draw
    return len(view.unseen) <= 5 + 2 * may_be_discards and sum(view.hand_sizes) <= 8


@pytest.mark.parametrize("name", [name for name, (rules, _) in RULE_SETS.items() if rules.players < 6])
def test_advice_agrees_with_every_way_that_an_ending_can_go(name):
    games = (game for seed in range(8) for game in list(heuristic_positions(RULE_SETS[name][0], seed))[-8:-2])
    views = (game.view(game.turn) for game in games if game.tricks)
    assert sum(map(check_against_every_ending, filter(has_few_deals, views))) > 0


@settings(max_examples=120)
@given(rule_sets(most_cards=12), st.integers(0, 1000))
def test_the_same_holds_for_generated_rules(generated, seed):
    for game in list(positions(generated[0], seed))[:-1]:
        if has_few_deals(view := game.view(game.turn)):
            check_against_every_ending(view)


@pytest.mark.parametrize("name", ["chiamata", "hearts", "caller", "misery", "tressette"])
def test_the_same_holds_for_stages_and_formulas(name):
    games = (game for seed in range(8) for game in list(heuristic_positions(STAGED[name], seed))[-8:-2])
    views = (game.view(game.turn) for game in games if game.tricks)
    assert sum(map(check_against_every_ending, filter(has_few_deals, views))) > 0


@settings(max_examples=150)
@given(mixtures(most_cards=10), st.integers(0, 1000))
def test_the_same_holds_for_generated_stages_and_formulas(mixture, seed):
    try:
        rules = to_rules(*mixture)
    except tc.InvalidRules:
        return
    for game in positions(rules, seed):
        if game.phase is tc.Phase.PLAYING and has_few_deals(view := game.view(game.turn)):
            check_against_every_ending(view, most_lines=0 if is_beyond_the_search(view) else 1000)


@pytest.mark.parametrize("lowest_wins", [False, True])
def test_the_same_holds_where_the_score_so_far_sets_no_limit(lowest_wins):
    """Only a side's points have limits, and this formula reads one partner's."""
    rules = tc.Rules(
        name="own points",
        players=4,
        sides=2,
        hand_size=2,
        trick=tc.TrickRules(
            deck=tc.ITALIAN_DECK.without("2 4 5 6 7 J N K"), order="A 3", points={"A": 11, "3": 10}
        ),
        score=me.points,
        lowest_wins=lowest_wins,
    )
    views = (game.view(game.turn) for seed in range(10) for game in list(positions(rules, seed))[:-1])
    assert sum(map(check_against_every_ending, filter(has_few_deals, views))) > 0


@pytest.mark.parametrize("seed", [143, 161, 480])
def test_the_same_holds_where_only_the_voids_show_who_holds_what(seed):
    game = pinned_position(TAROCCHI, seed)
    view = game.view(game.turn)
    assert len({tuple(map(tc.Game.from_view(view, n).hand, range(3))) for n in range(50)}) == 1
    check_against_every_ending(view)


def test_a_called_deal_is_decided_as_soon_as_the_takers_have_their_target():
    """With the partner still secret, the caller's own pile may be enough."""
    games = (game for seed in range(60) for game in heuristic_positions(tc.Chiamata(), seed))
    views = [game.view(game.turn) for game in games if game.phase is tc.Phase.PLAYING]
    views = [view for view in views if view.points[view.soloist] >= view.bids[view.soloist]]
    assert len(views) > 100
    for view in views:
        advice = advise(view, effort=0.001)
        assert {item.win_chance for item in advice} == {1 - view.side(view.seat)}
        assert {item.payoff > 0 for item in advice} == {view.side(view.seat) == 0}


@pytest.mark.parametrize("rules", [FOUR, TAROCCHI, tc.Chiamata()], ids=["briscola", "tarocchi", "chiamata"])
@pytest.mark.slow
def test_a_deal_that_random_play_can_turn_is_not_rated_as_decided(rules):
    certain = 0
    for game in (game for seed in range(12) for game in heuristic_positions(rules, seed)):
        view = game.view(game.turn)
        for item in advise(view, effort=0.001) if len(view.hand) > 1 else ():
            if item.win_chance in (0, 1):
                stats = tc.simulate(view, 5000, seed=1, first=item.move)
                assert (stats.wins[view.seat], stats.draws) == (5000 * item.win_chance, 0)
                certain += 1
    assert certain > 30


def test_a_win_that_is_hard_to_find_is_not_ruled_out():
    game = pinned_position(tc.Tarocchi(), 44)
    view = game.view(game.turn)
    chances = {item.move: item.win_chance for item in advise(view)}
    assert all(tc.simulate(view, 5000, 1, first=move).wins[view.seat] for move in chances)
    assert min(chances.values()) > 0


@pytest.mark.parametrize("effort", [0.001, 1])
@pytest.mark.parametrize("rules", [tc.FrenchTarot(), tc.FrenchTarot(players=3), tc.Chiamata()], ids=repr)
def test_a_pass_that_throws_the_deal_in_is_worth_exactly_nothing(rules, effort):
    for seed in (5, 6, 7):
        game = tc.Game(rules, seed)
        for _ in range(rules.players - 1):
            game.play("pass")
        item = next(item for item in advise(game.view(game.turn), effort=effort) if item.move is tc.Bid.PASS)
        assert (item.win_chance, item.points, item.payoff, item.error) == (0.5, 0, 0, 0)


def test_a_critic_cannot_move_a_payoff_that_is_settled():
    """In Hearts, once all 26 points have been taken."""
    games = (game for seed in range(150) for game in positions(tc.Hearts(), seed))
    settled = [game for game in games if sum(game.points) == 26 and len(game.tricks) < 10 and not game.table]
    assert len(settled) > 3
    for game in settled:
        advice = advise(game.view(game.turn), effort=0.01)
        seat = game.turn
        while not game.is_over:
            game.play(game.legal_moves()[0])
        assert {item.payoff for item in advice} == {game.result.payoffs[seat]}


def test_a_bid_can_be_decided_too():
    for effort, seed in itertools.product([0.001, 0.1], range(3)):
        easy = tc.Game(tc.Tarocchi(target=1), seed)
        best = advise(easy.view(0), effort=effort)[0]
        assert (best.move, best.win_chance) == (tc.Bid.PLAY, 1)
        last = tc.Game(tc.Tarocchi(), seed)
        last.play("pass"), last.play("pass")
        thrown_in = next(item for item in advise(last.view(2), effort=effort) if item.move is tc.Bid.PASS)
        assert (thrown_in.win_chance, thrown_in.points) == (0.5, 0)


def test_a_top_trump_in_hand_counts_as_taken():
    """The side has 50 or more and cannot lose the ace, so the deal is decided before the score shows it."""
    games = (game for seed in range(500) for game in heuristic_positions(BRISCOLA, seed))
    views = [game.view(game.turn) for game in games if 50 <= game.points[game.turn] <= 60]
    views = [view for view in views if any(card.rank == 1 for card in view.hand.of(view.trump))]
    assert len(views) > 50
    for view in views:
        advice = advise(view, effort=0.001)
        assert {item.win_chance for item in advice} == {1}
        assert min(item.points for item in advice) >= view.points[view.seat] + 11


def test_a_blunder_is_not_rated_like_the_best_move():
    game = pinned_position(FOUR, 67)
    assert [item.win_chance < 0.75 for item in advise(game.view(game.turn))] == [False, True, True]


@pytest.mark.parametrize("effort", [0.1, 1])
@pytest.mark.parametrize(
    ("rules", "calls", "wild"),
    [(tc.FrenchTarot(), ["pass"] * 3, "garde contre"), (tc.OhHell(), [], "7"), (tc.Spades(), [], "13")],
    ids=str,
)
def test_a_wild_bid_that_the_policy_expects_to_fail_gets_a_low_chance(rules, calls, wild, effort):
    for seed in range(4):
        game = tc.Game(rules, seed)
        for call in calls:
            game.play(call)
        chances = {str(item.move): item.win_chance for item in advise(game.view(game.turn), effort=effort)}
        assert chances[wild] < 0.2


@pytest.mark.parametrize("seed", range(4))
def test_the_search_draws_cards_as_a_real_deal_does(seed):
    """With one card in hand there is no choice, so the expected points come from the draws alone."""
    trick = tc.TrickRules(
        deck=tc.ITALIAN_DECK.without("2 4 5 6 7 N J"), order="A 3 K", points={"A": 11, "K": 4}
    )
    view = tc.Game(
        tc.Rules(name="war", players=3, hand_size=1, trump=tc.Trump.TURN_UP, trick=trick), seed
    ).view(0)
    games = [tc.Game.from_view(view, seed=each) for each in range(10_000)]
    for game in games:
        while not game.is_over:
            game.play(*game.legal_moves())
    expected = statistics.fmean(advise(view, seed=each)[0].points for each in range(200))
    assert expected == pytest.approx(statistics.fmean(game.points[0] for game in games), abs=0.7)
