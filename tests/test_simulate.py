import _thread
import collections
import random
import statistics
import threading

import pytest
from helpers import heuristic_positions, main_rule_sets, position, run_python

import trickcore as tc
from trickcore.simulation._runner import Runner


@main_rule_sets
def test_results_do_not_depend_on_the_threads(rules):
    for source in (rules, position(rules, 1, 20), position(rules, 1, 20).view(1)):
        games = 100_003 if source is rules else 10_007
        alone = tc.simulate(source, games, seed=1)
        assert alone == tc.simulate(source, games, seed=1, threads=3) != tc.simulate(source, games, seed=2)
        assert alone.games == games


def test_an_unknown_tier_is_refused():
    done = run_python("-c", "import trickcore", env={"TRICKCORE_KERNEL": "mmx"}, check=False)
    assert "must be one of" in done.stderr


@main_rule_sets
@pytest.mark.parametrize("kind", ["rules", "game", "view"])
def test_it_estimates_what_a_python_loop_does(rules, kind):
    start, rng, points = position(rules, 2, 18), random.Random(1), []
    source = {"rules": rules, "game": start, "view": start.view(1)}[kind]
    for seed in range(2000):
        game = (
            tc.Game(rules, seed)
            if kind == "rules"
            else start.copy()
            if kind == "game"
            else tc.Game.from_view(source, seed)
        )
        while not game.is_over:
            game.play(rng.choice(game.legal_moves()))
        points.append(game.points[0])
    stats = tc.simulate(source, 20_000, seed=1)
    assert stats.mean_points[0] == pytest.approx(statistics.fmean(points), abs=stats.stdev_points[0] / 10)
    assert stats.stdev_points[0] == pytest.approx(statistics.pstdev(points), rel=0.1)


@pytest.mark.parametrize(
    "rules",
    [tc.Briscola(players=3), tc.Tarocchi(all_pass="dealer"), tc.Chiamata(), tc.Hearts(), tc.OhHell()],
    ids=repr,
)
def test_mean_payoffs_are_those_of_a_python_loop(rules):
    start, rng, payoffs = list(heuristic_positions(rules, 2))[-15], random.Random(1), []
    for _ in range(2000):
        game = start.copy()
        while moves := game.legal_moves():
            game.play(rng.choice(moves))
        payoffs.append(game.result.payoffs)
    stats = tc.simulate(start, 50_000, seed=1)
    for mean, found in zip(stats.mean_payoffs, zip(*payoffs, strict=True), strict=True):
        assert mean == pytest.approx(statistics.fmean(found), abs=statistics.stdev(found) / 10 + 1e-9)
    assert sum(tc.simulate(rules, 10_000, seed=1).mean_payoffs) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("rules", "moves_left"), [(tc.Tarocchi(), 30), (tc.Tarocchi(), 66)])
def test_the_cards_of_a_real_view_lie_where_from_view_puts_them(rules, moves_left):
    view, size = position(rules, 4, moves_left).view(None), 6000
    runner, samples = Runner(view, 1), [tc.Game.from_view(view, seed) for seed in range(size)]
    found = collections.Counter(
        pair for number in range(size) for pair in zip(*runner.trace(number)[:2], strict=True)
    )
    expected = collections.Counter(
        (seat, card) for game in samples for seat in range(3) for card in game.hand(seat)
    )
    assert found.keys() == expected.keys()
    assert len(found) < 3 * len(view.unseen) or moves_left > 60  # some seat has shown a void
    assert max(abs(found[pair] - expected[pair]) for pair in found) < 5 * (size / 2) ** 0.5


@pytest.mark.parametrize(
    "rules", [tc.Briscola(), tc.Tarocchi(all_pass="dealer"), tc.Hearts(), tc.FrenchTarot()], ids=repr
)
@pytest.mark.parametrize("player", [None, tc.ai.Heuristic()])
def test_a_first_move_from_a_game_is_that_move_played(rules, player):
    for game in list(heuristic_positions(rules, 3))[::7]:
        before, move = game.copy(), game.legal_moves()[-1]
        stats = tc.simulate(game, 100, seed=1, first=move, player=player)
        assert game == before
        assert stats == tc.simulate(game, 100, seed=1, first=str(move), player=player)
        game.play(move)
        after = tc.simulate(game, 100, seed=1, player=player)
        if isinstance(move, tc.Card) or game.stage is not None or player:
            assert (stats, stats.mean_payoffs) == (after, after.mean_payoffs)


@pytest.mark.parametrize("rules", [tc.Tarocchi(all_pass="dealer"), tc.Tressette(accusi=False)], ids=repr)
def test_equal_seeds_share_their_samples(rules):
    game = list(heuristic_positions(rules, 3))[-20]
    view, deals = game.view(game.turn), set()
    for first in (None, *view.legal_moves()):
        for player in (None, tc.ai.Heuristic()):
            traces = [Runner(view, 7, first, player).trace(number) for number in range(70)]
            assert first is None or {moves[0] for _, moves, _, _ in traces} == {first}
            deals.add(tuple(frozenset(zip(seats, moves, strict=True)) for seats, moves, _, _ in traces))
    assert len(deals) == 1 and len(set(deals.pop())) > 20


@pytest.mark.parametrize("player", [tc.ai.Heuristic(), tc.ai.Random(3), tc.ai.Expert(effort=0.002)], ids=repr)
@pytest.mark.parametrize("rules", [tc.Briscola(), tc.Hearts(), tc.Brisca(players=4)], ids=repr)
def test_a_player_makes_every_move_from_the_movers_view(rules, player):
    game = list(heuristic_positions(rules, 1))[-18]
    for source in (rules, game.view(0))[isinstance(player, tc.ai.Expert) :]:
        stats = tc.simulate(source, 20, seed=1, player=player)
        assert stats == tc.simulate(source, 20, seed=1, threads=2, player=lambda view: str(player(view)))
    stats = tc.simulate(game, 2, player=player)
    while not game.is_over:
        game.play(player(game.view(game.turn)))
    assert (stats.mean_points, stats.mean_payoffs) == (game.result.points, game.result.payoffs)


def test_first_moves_can_be_compared():
    """An ace has been led, and the three of its suit would be thrown away under it."""
    rules = tc.Briscola()
    hands = [rules.deck.parse_hand("AC 4S 5S"), rules.deck.parse_hand("3C 2B 4C")]
    game = tc.Game.from_deal(rules, hands, list(rules.deck.cards - hands[0] - hands[1]))
    game.play("AC")
    assert game.trump is tc.Card("2B").suit
    trump, discard, waste = (
        tc.simulate(game.view(1), 4096, 1, first=move, player=tc.ai.Heuristic()).mean_payoffs[1]
        for move in ("2B", "4C", "3C")
    )
    assert trump > discard + 0.1 > waste + 0.15


@pytest.mark.parametrize("threads", [1, 3])
def test_what_a_player_raises_or_gets_wrong_reaches_the_caller(threads):
    def fail(view):
        if threading.current_thread() is not threading.main_thread() or threads == 1:
            raise KeyError("mine")
        return view.legal_moves()[0]

    before = set(threading.enumerate())
    with pytest.raises(KeyError, match="mine"):
        tc.simulate(tc.Briscola(), 10**6, threads=threads, player=fail)
    with pytest.raises(tc.IllegalMove):
        tc.simulate(tc.Briscola(), 100, threads=threads, player=lambda view: next(iter(view.unseen)))
    assert set(threading.enumerate()) <= before


def test_a_first_move_that_cannot_be_made_is_refused():
    game = tc.Game(tc.Briscola(), 1)
    own, other = game.hand(0)[0], game.hand(1)[0]
    for source, move, reason in [
        (game, other, tc.Reason.NOT_IN_HAND),
        (game.view(0), other, tc.Reason.NOT_IN_HAND),
        (game.view(1), own, tc.Reason.OUT_OF_TURN),
        (game.view(1), other, tc.Reason.OUT_OF_TURN),
        (game.view(None), own, tc.Reason.OUT_OF_TURN),
        (position(tc.Briscola(), 1, 0).view(0), own, tc.Reason.GAME_OVER),
    ]:
        with pytest.raises(tc.IllegalMove) as caught:
            tc.simulate(source, 10, first=move)
        assert caught.value.reason is reason
        assert source is game or set(caught.value.legal) <= set(source.hand)


@pytest.mark.parametrize("games", [2, 64])
@pytest.mark.parametrize("rules", [tc.Briscola(), tc.Hearts(), tc.OhHell(players=3, tricks=1)], ids=repr)
def test_the_games_of_one_call_are_uncorrelated(rules, games):
    """They share their keys, and yet their mean must vary as that of separate games does."""
    means = [tc.simulate(rules, games, seed).mean_points[0] for seed in range(6000)]
    spread = tc.simulate(rules, 200_000, seed=1).stdev_points[0]
    assert statistics.pstdev(means) == pytest.approx(spread / games**0.5, rel=0.035)


def test_counts_add_up():
    stats = tc.simulate(tc.Briscola(), 10_000, seed=1)
    assert sum(stats.wins) + stats.draws == 10_000
    assert sum(stats.mean_points) == pytest.approx(120)
    assert tc.simulate(tc.Tarocchi(), 80_000, seed=1).draws == pytest.approx(10_000, rel=0.05)
    finished = position(tc.Briscola(), 1, 0)
    assert tc.simulate(finished, 5).mean_points == finished.points


def test_ctrl_c_stops_it_and_its_threads():
    before, reports = set(threading.enumerate()), []

    def report(done):
        reports.append(done)
        if len(reports) == 3:
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        tc.simulate(tc.Briscola(), 10**15, threads=2, progress=report)
    assert set(threading.enumerate()) <= before
    assert reports == sorted(set(reports))


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"games": 0}, tc.TrickcoreError),
        ({"games": 1e6}, TypeError),
        ({"games": 10**30}, tc.TrickcoreError),
        ({"threads": 0}, tc.TrickcoreError),
        ({"seed": "1"}, TypeError),
        ({"source": "briscola"}, TypeError),
        ({"first": "AC"}, tc.TrickcoreError),
        ({"source": tc.Game(tc.Briscola()), "first": 1.5}, TypeError),
        ({"player": "heuristic"}, TypeError),
        ({"player": tc.ai.Heuristic}, TypeError),
        ({"player": lambda view: None}, TypeError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error):
        tc.simulate(**{"source": tc.Briscola(), "games": 10, **arguments})
