"""The choices in some games, as arrays."""

import numpy as np
import pytest
from helpers import PRESETS, finished_at_random, positions

import trickcore as tc
from trickcore import pbn


@pytest.mark.parametrize("rules", PRESETS, ids=repr)
def test_a_row_is_what_the_chooser_saw_did_and_got(rules):
    deals = [list(positions(rules, seed)) for seed in (1, 2)]
    data = tc.dataset((deal[-1] for deal in deals), states=True)
    choices = [(game, deal[-1]) for deal in deals for game in deal if len(game.legal_moves()) > 1]
    assert {len(array) for array in data.values()} == {len(choices)}
    assert np.array_equal(data["states"], tc.Batch.from_games([game for game, _ in choices]).states)
    for row, (game, end) in enumerate(choices):
        assert np.array_equal(data["observations"][row], game.view(game.turn).observation())
        assert np.array_equal(data["masks"][row], game.view(game.turn).mask())
        assert rules.moves[data["actions"][row]] == end.history[len(game.history)]
        assert data["payoffs"][row] == pytest.approx(end.result.payoffs[game.turn])
        assert data["values"][row] == pytest.approx(end.result.payoffs)
    assert all(deal[-1].is_over for deal in deals)


def test_hidden_cards_come_only_on_request():
    data = tc.dataset([finished_at_random(tc.Game(tc.Briscola(), 1), 1)])
    assert {name: array.dtype for name, array in data.items()} == {
        "observations": np.uint8,
        "masks": np.bool_,
        "actions": np.int64,
        "payoffs": np.float32,
    }


def test_boards_may_differ_in_vulnerability_and_stop_short():
    whole = finished_at_random(tc.Game(tc.Bridge(), 1), 1)
    claimed = finished_at_random(tc.Game(tc.Bridge(vulnerable="both"), 2), 2)
    for _ in range(20):
        claimed.undo()
    boards = pbn.loads(pbn.dumps([whole, claimed]))
    data, size = tc.dataset(boards), len(tc.dataset([whole])["actions"])
    assert np.array_equal(data["actions"], tc.dataset([whole, claimed])["actions"])
    assert np.isfinite(data["payoffs"][:size]).all() and np.isnan(data["payoffs"][size:]).all()
    boards[0].has_auction = False  # so its calls were made up
    assert data["actions"].max() >= 52 > tc.dataset(boards[:1])["actions"].max()


def test_a_game_with_no_moves_has_no_rows():
    assert tc.dataset([tc.Game(tc.Briscola(), 1)])["masks"].shape == (0, 40)


@pytest.mark.parametrize(
    ("games", "error", "cause"),
    [
        ([], tc.TrickcoreError, "at least one game"),
        (tc.Game(tc.Briscola()), TypeError, "a list of games"),
        ([tc.Game(tc.Briscola()), tc.Game(tc.Briscola()).view(0)], TypeError, "game 1 must be a Game"),
        ([tc.Game(tc.Briscola()), tc.Game(tc.Briscola(players=4))], tc.TrickcoreError, "game 1 has other"),
    ],
)
def test_what_is_not_a_list_of_like_games_is_refused(games, error, cause):
    with pytest.raises(error, match=cause):
        tc.dataset(games)
