"""Given a match's view, Expert plays to win the match."""

import dataclasses
import json
import pickle
import statistics

import pytest
from helpers import every_preset, run_command, schema_validator

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Quick, Random, advise

EUCHRE, HEARTS = tc.Euchre(), tc.Hearts(passing="none")


def standing(game, scores, target):
    match = tc.Match(game.rules, target=target).view(game.turn)
    return dataclasses.replace(match, view=game.view(game.turn), scores=scores)


@every_preset
@pytest.mark.parametrize(
    "length", [{"target": 50}, {"wins": 2}, {"deals": 2}], ids=["target", "wins", "deals"]
)
def test_advice_is_ranked_by_the_chance_of_the_match(rules, length):
    match = tc.Match(rules, seed=3, **length)
    for number in range(25):
        view = match.view(match.game.turn)
        if number % 12 == 0:
            advice = advise(view, effort=0.005)
            figures = [item.match_chance for item in advice]
            assert figures == sorted(figures, reverse=True) and 0 < figures[-1] <= figures[0] < 1
            assert advice[0].move == Expert(effort=0.005)(view)
        match.game.play(Heuristic()(view))
        if match.game.is_over:
            break


def test_a_deal_alone_is_ranked_by_its_own_figure():
    for rules, field, text in ((tc.Briscola(), "win_chance", "% to win"), (HEARTS, "payoff", "payoff ")):
        game = tc.Game(rules, 1)
        best = advise(game.view(game.turn), effort=0.01)[0]
        assert (best.match_chance, best.ranked_by) == (None, field)
        assert text in best.figure()


def test_match_advice_is_saved_whole():
    best = advise(tc.Match(EUCHRE, target=10, seed=1).view(0), effort=0.01)[0]
    assert best.figure() == f"{best.match_chance:.0%} to win the match"
    assert best.figure("it").endswith("di vincere l'incontro")
    assert tc.loads(tc.dumps(best)) == best == pickle.loads(pickle.dumps(best))
    schema_validator().validate(tc.to_dict(best))


def test_a_lead_is_worth_something_and_more_near_the_end():
    game = tc.Game(EUCHRE, 1)
    by_scores = [
        advise(standing(game, scores * 2, 10), effort=0.1)[0].match_chance
        for scores in ((6, 9), (0, 3), (0, 0), (3, 0), (9, 6))
    ]
    assert by_scores == sorted(by_scores)
    assert by_scores[0] < 0.3 < by_scores[2] < 0.7 < by_scores[-1]


def test_when_both_sides_need_one_point_the_deal_is_the_match():
    for item in advise(standing(tc.Game(EUCHRE, 1), (9, 9, 9, 9), 10)):
        assert item.match_chance == pytest.approx(item.win_chance, abs=0.12)


def test_at_nine_in_euchre_a_maker_seldom_goes_alone():
    """A partner makes the one point safer, and four are worth no more."""
    lone_hands, expert = [], Expert(effort=0.2)
    for seed in range(200):
        game = tc.Game(EUCHRE, seed)
        while tc.Call("alone") not in game.legal_moves():
            game.play(Heuristic()(game.view(game.turn)))
        if str(expert(standing(game, (0, 0, 0, 0), 10))) == "alone":
            lone_hands.append(str(expert(standing(game, (9, 9, 9, 9), 10))) == "alone")
    assert len(lone_hands) > 10
    assert statistics.fmean(lone_hands) < 0.25


@pytest.mark.parametrize("model", [None, False])
def test_in_hearts_a_seat_that_is_second_does_not_end_the_match(model):
    """Seat 0 is taking the trick. At 95, the queen of spades would end the match, whoever is ahead."""
    view = tc.View.start(HEARTS, 3, "JC 2D 3D 4D 5D 2S 3S 4S 5S QS 2H 3H 4H", turn=0)
    for card in ("2C", "AC", "3C", "JC", "8D", "9D", "2D", "AD", "KC", "4C", "5C"):
        view = view.after(card)
    match = dataclasses.replace(tc.Match(HEARTS, target=100).view(3), view=view)
    queen = tc.Card("QS")
    assert Expert(model=model)(dataclasses.replace(match, scores=(95, 60, 70, 40))) is queen
    assert Expert(model=model)(dataclasses.replace(match, scores=(95, 20, 70, 45))) is not queen


def test_bags_count_towards_the_match():
    """With the same score, a side that has nine is worse off than one that has none."""
    found = []
    for bags in (0, 9):
        game = tc.Game(tc.Spades(), 2, carry=(bags, 0, bags, 0))
        found.append(advise(standing(game, (100,) * 4, 500), effort=0.1)[0].match_chance)
    assert found[1] < found[0] - 0.08


def test_the_other_players_take_a_matchs_view_for_its_deal():
    match = tc.Match(EUCHRE, target=10, seed=1)
    for player in (Random(), Quick(), Heuristic()):
        assert player(match.view(0)) == player(match.game.view(0))


def test_a_match_view_that_makes_no_sense_is_refused():
    match = tc.Match(EUCHRE, target=10, seed=1)
    for field, value, error in [
        ("scores", (1, 2), tc.TrickcoreError),
        ("scores", (0, 0, 0, float("nan")), tc.TrickcoreError),
        ("scores", "0000", TypeError),
        ("target", 10**30, tc.TrickcoreError),
        ("view", None, TypeError),
    ]:
        with pytest.raises(error, match=field):
            Expert()(dataclasses.replace(match.view(0), **{field: value}))
    match.resign(1)
    with pytest.raises(tc.TrickcoreError, match="the match is over"):
        Expert()(match.view(0))


def test_an_arena_plays_matches():
    seen = set()

    def watcher(match):
        seen.add((match.target, match.wins_needed, bool(match.sheet)))
        return Heuristic()(match.view)

    report = tc.arena(EUCHRE, watcher, Random(), 30, 1, target=10)
    assert seen == {(10, None, False), (10, None, True)}
    assert report.score > tc.arena(EUCHRE, Heuristic(), Random(), 300, 1).score
    assert report.deals == 30 and statistics.fmean(report.payoffs) > 5
    assert tc.arena(HEARTS, Quick(), Quick(), 8, 1, wins=2).score == pytest.approx(0.5)
    players = {"heuristic": Heuristic(), "random": Random()}
    assert tc.league(EUCHRE, players, 30, 1, target=10).reports["heuristic", "random"] == report
    with pytest.raises(tc.TrickcoreError, match="exactly one"):
        tc.arena(EUCHRE, Quick(), Quick(), wins=2, target=10)


def test_a_match_that_never_ends_is_a_draw():
    assert tc.arena(tc.OhHell(tricks=1), Random(), Quick(), 1, 1, target=10**9).score == 0.5


def test_the_commands_play_matches(tmp_path):
    printed = run_command(
        "arena", "euchre", "heuristic", "quick", "--to", 5, "--deals", 9, "--seed", 1, "--json"
    )
    assert json.loads(printed.stdout)["score"] == tc.arena(EUCHRE, Heuristic(), Quick(), 9, 1, target=5).score
    for length, is_match in ((["--to", 10], True), ([], False)):
        command = ["play", "euchre", "--seed", 1, "--level", 3, *length]
        screen = run_command(*command, input="hint\nquit\n", cwd=tmp_path).stdout
        assert ("the match  payoff" in screen) == is_match
