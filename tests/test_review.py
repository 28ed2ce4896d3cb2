"""A review finds real mistakes, from what the seat could see, and calls little else one."""

import pickle
import statistics

import pytest
from helpers import heuristic_positions, position, positions, run_command
from staged_games import STAGED

import trickcore as tc
from trickcore.ai import Expert, Random, advise, review
from trickcore.cli import main

BRISCOLA, FOUR = tc.Briscola(), tc.Briscola(players=4)
KINDS = {"briscola": BRISCOLA, "tarocchi": tc.Tarocchi(all_pass="dealer"), "brisca": tc.Brisca(), **STAGED}


def played_by(player, rules, seed):
    game = tc.Game(rules, seed)
    while game.turn is not None:
        game.play(player(game.view(game.turn)))
    return game


@pytest.mark.parametrize("name", KINDS)
def test_it_lists_each_real_choice_of_the_seat(name):
    *before, game = (each.copy() for each in positions(KINDS[name], 3))
    saved, choices = tc.dumps(game), review(game, 1, effort=0.002)
    turns = [i for i, each in enumerate(before) if each.turn == 1 and len(each.legal_moves()) > 1]
    assert [choice.index for choice in choices] == turns
    for choice in choices:
        assert choice.played == game.history[choice.index]
        assert choice.advice == advise(before[choice.index].view(1), effort=0.002)
        assert choice.best == choice.advice[0].move
        assert choice.loss >= 0 and choice.error >= 0
        assert choice.played != choice.best or (choice.loss, choice.error) == (0, 0)
        assert not choice.is_mistake or choice.loss > 3 * choice.error
    assert tc.dumps(game) == saved
    assert pickle.loads(pickle.dumps(choices)) == choices


@pytest.mark.parametrize("name", KINDS)
def test_hidden_cards_and_later_moves_change_nothing(name):
    games = [game.copy() for game in positions(KINDS[name], 4)]
    middle = games[len(games) // 2]
    choices = review(middle, 0, effort=0.002)
    assert choices == review(tc.Game.from_view(middle.view(0), 9), 0, effort=0.002)
    assert choices == review(games[-1], 0, effort=0.002)[: len(choices)]


def blunder():
    """Seat 1 throws the ace of swords under the ace of coins, which it could have trumped."""
    game = tc.Game.from_view(tc.View.start(BRISCOLA, 1, "2C AS 4S", turn_up="7C").after("AD"), 1)
    game.play("AS")
    return game


@pytest.mark.parametrize("model", [None, False], ids=["model", "no model"])
def test_a_blunder_is_a_mistake_of_the_size_that_advice_gives(model):
    (choice,) = review(blunder(), 1, model=model)
    best, *_, played = choice.advice
    assert (choice.index, str(choice.best), choice.is_mistake) == (1, "2 of cups", True)
    assert choice.loss == pytest.approx(best.payoff - played.payoff, abs=3 * played.error)
    assert choice.loss > 0.5 > 0.05 > choice.error > 0


@pytest.mark.slow
def test_with_nothing_hidden_the_loss_is_exact():
    losses = set()
    for seed in range(40):
        game = position(BRISCOLA, seed, 6)
        seat, totals = game.turn, tc.solve_moves(game)
        payoffs = {move: (total > 60) - (total < 60) for move, total in totals.items()}
        game.play(min(totals, key=totals.get))
        choice = review(game, seat, effort=0.001)[-1]
        assert (choice.loss, choice.error) == (max(payoffs.values()) - min(payoffs.values()), 0)
        assert choice.is_mistake == (choice.loss > 0)
        losses.add(choice.loss)
    assert losses >= {0, 2}


@pytest.mark.matches
@pytest.mark.parametrize("rules", [FOUR, tc.Tarocchi(all_pass="dealer"), tc.OhHell()], ids=repr)
def test_another_expert_makes_few_mistakes_and_random_many(rules):
    def share_of_mistakes(player):
        games = [played_by(player, rules, seed) for seed in range(6)]
        reviews = (review(game, seat, effort=0.3) for game in games for seat in (0, 1))
        return statistics.fmean(choice.is_mistake for choices in reviews for choice in choices)

    assert share_of_mistakes(Expert(seed=7, effort=0.3)) < 0.03
    assert share_of_mistakes(Random()) > 0.08


@pytest.mark.slow
@pytest.mark.parametrize("rules", [FOUR, tc.Tarocchi(all_pass="dealer"), tc.OhHell()], ids=repr)
def test_the_error_is_how_far_a_payoff_moves_with_the_seed(rules):
    games = [game.copy() for game in heuristic_positions(rules, 2)][:20]
    spreads, errors = [], []
    for view in (game.view(game.turn) for game in games):
        runs = [{item.move: item for item in advise(view, seed, effort=0.1)} for seed in range(12)]
        for move in view.legal_moves():
            spreads.append(statistics.variance(run[move].payoff for run in runs))
            errors.append(statistics.fmean(run[move].error ** 2 for run in runs))
    assert 0.6 < (sum(spreads) / sum(errors)) ** 0.5 < 1.5


def test_a_review_from_very_few_deals_does_not_claim_to_be_sure():
    game = played_by(Random(), tc.Briscola(players=3), 1)
    early = [
        choice for choice in review(game, 0, effort=1e-6, model=False)[:5] if choice.played != choice.best
    ]
    assert early and all(choice.error > 0.5 and not choice.is_mistake for choice in early)
    assert all(item.error > 0.5 for item in early[0].advice)


def test_bad_arguments():
    game = tc.Game(BRISCOLA, 1)
    assert review(game, 0) == ()
    for seat, error in ((2, tc.TrickcoreError), (-1, tc.TrickcoreError), (None, TypeError), ("0", TypeError)):
        with pytest.raises(error, match="seat"):
            review(game, seat)
    with pytest.raises(TypeError, match="a Game"):
        review(game.view(0), 0)


@pytest.mark.parametrize("kind", ["game", "view"])
def test_replay_prints_it(tmp_path, capsys, kind):
    path = tmp_path / "saved.json"
    path.write_text(tc.dumps(blunder() if kind == "game" else blunder().view(1)))
    assert main(["replay", str(path), "--review", "1"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "Review (Seat 1). Choices: 1; the same as Expert's: 0; mistakes: 1." in text
    assert "Trick 1, after ace of coins: cost " in text
    assert text.index("played ace of swords") < text.index("better 2 of cups")
    assert main(["replay", str(path), "--review", "1", "--lang", "it"]) == 0
    assert "meglio: 2 di coppe" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("saved", "seat", "cause"),
    [
        (blunder(), 2, "from 0 to 1"),
        (blunder().view(1), 0, "does not show"),
        (BRISCOLA, 0, "needs a saved game"),
    ],
)
def test_replay_says_why_it_cannot(tmp_path, capsys, saved, seat, cause):
    (tmp_path / "saved.json").write_text(tc.dumps(saved))
    assert main(["replay", str(tmp_path / "saved.json"), "--review", str(seat)]) == 1
    output = capsys.readouterr()
    assert cause in output.err and not output.out


def test_play_offers_it_after_each_deal_and_replay_reviews_them_all(tmp_path):
    def play(typed):
        command = ["play", "oh_hell", "--tricks", "1", "--deals", "2", "--seed", "2", "--save", "match.json"]
        (tmp_path / "match.json").unlink(missing_ok=True)
        return run_command(*command, input="\n".join(typed) + "\n", cwd=tmp_path).stdout

    text = play(["review", "0", "1", " Review ", "1", "1", "review"])
    assert text.index("No deal has ended") < text.index("Type review to go over this deal.")
    assert text.count("Review (you).") == 2
    assert "Review (you" not in play(["0", "1", "1", "1", ""])
    replayed = run_command("replay", "match.json", "--review", "0", cwd=tmp_path).stdout
    assert replayed.count("Review (Seat 0).") == 2
