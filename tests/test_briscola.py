import json

import pytest
from helpers import ROOT, positions

import trickcore as tc

OTHER_ENGINES = ROOT.parent / "shared" / "data"


def ended_with(rules, wanted):
    endings = (list(positions(rules, seed))[-1].result for seed in range(20_000))
    return next(result for result in endings if wanted(result.points))


@pytest.mark.parametrize("players", [2, 4])
def test_games_of_other_engines_replay_alike(players):
    path = OTHER_ENGINES / f"briscola-{players}p.jsonl"
    if not path.exists():
        pytest.skip("the games recorded by other engines are not beside this checkout")
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert len(records) == 100
    for record in records:
        game = tc.Game.from_deal(
            tc.Briscola(players=players), record["hands"], [*record["stock"], record["turn_up"]]
        )
        for card in record["plays"]:
            game.play(card)
        assert [trick.winner for trick in game.tricks] == record["trick_winners"]
        won = [game.rules.trick.points(game.captured(seat)) for seat in range(players)]
        assert won == record["points"]


def test_sixty_all_is_a_draw_and_sixty_one_wins():
    assert ended_with(tc.Briscola(), lambda points: points[0] == 60) == ((60, 60), (0, 0), ())
    assert ended_with(tc.Briscola(), lambda points: points[0] == 61) == ((61, 59), (1, -1), (0,))


def test_three_players_share_a_win_and_draw_a_three_way_tie():
    rules = tc.Briscola(players=3)
    assert ended_with(rules, lambda p: p[0] == p[2] > p[1])[1:] == ((1, -2, 1), (0, 2))
    assert ended_with(rules, lambda p: p == (40, 40, 40))[1:] == ((0, 0, 0), ())


def test_the_reduced_decks():
    assert tc.ITALIAN_DECK.cards - tc.Briscola(players=3).deck.cards == tc.CardSet(["2 of cups"])
    assert tc.Briscola(players=6).deck == tc.ITALIAN_DECK.without("2")


def test_partners_see_each_other_once_the_stock_is_gone():
    for game in positions(tc.Briscola(players=4, partners_look=True), 1):
        view, turn_up = game.view(0), tc.CardSet([game.turn_up])
        assert view.known(2) == (tc.CardSet() if game.stock else game.hand(2))
        assert view.known(1) == game.hand(1) & turn_up


@pytest.mark.parametrize(
    "options", [{"players": 5}, {"players": 1}, {"players": 10**30}, {"partners_look": True}]
)
def test_impossible_options(options):
    with pytest.raises(tc.InvalidRules, match=next(iter(options))):
        tc.Briscola(**options)


@pytest.mark.parametrize(
    "options", [{"players": 2.0}, {"players": None}, {"colour": 1}, {"partners_look": 1}]
)
def test_options_of_the_wrong_type(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        tc.Briscola(**options)
