"""What a seat knows of a match, and resigning one."""

import copy
import pickle

import pytest
from helpers import LANGUAGES, schema_validator

import trickcore as tc


def play_deals(match, count, extra_moves=3):
    """And then starts on the next."""
    for _ in range(count):
        while not match.game.is_over:
            match.game.play(match.game.legal_moves()[0])
        match.next_game()
    for _ in range(extra_moves):
        match.game.play(match.game.legal_moves()[0])
    return match


def test_a_view_has_the_sheet_and_the_seats_view_of_the_deal():
    match = play_deals(tc.Match(tc.Hearts(), target=100, seed=1), 2)
    seen = match.view(1)
    assert (seen.view, seen.scores, seen.wins) == (match.game.view(1), match.scores, match.wins)
    assert seen.sheet == tuple(game.scores for game in match.games[:2])
    assert (seen.target, seen.deals, seen.wins_needed, seen.is_over) == (100, None, None, False)
    totals = "{} (Ann), {} (you), {} (Cy), {} (Dan)".format(*match.scores)
    assert seen.message(["Ann", "Bob", "Cy", "Dan"]) == f"Total score, in a match to 100: {totals}."
    assert tc.loads(tc.dumps(seen), tc.MatchView) == pickle.loads(pickle.dumps(seen)) == seen
    for brief in (False, True):
        schema_validator().validate(tc.to_dict(seen, brief=brief))
    assert tc.to_dict(seen, brief=True)["view"] == tc.to_dict(seen.view, brief=True)


def test_a_thrown_in_deal_is_not_on_the_sheet():
    match = tc.Match(tc.Tarocchi(), deals=1, seed=1)
    for _ in range(3):
        match.game.play("pass")
    assert match.view(None).sheet == ()


def test_it_gives_away_neither_the_seed_nor_a_hidden_card():
    match = play_deals(tc.Match(tc.Briscola(), wins=3, seed=987654321987), 1)
    record = tc.to_dict(match) | {"seed": None}
    sample = tc.Game.from_view(match.game.view(0), 5)
    record["games"][-1] = tc.to_dict(sample)
    other = tc.from_dict(record)
    assert other.game != match.game
    for show in (repr, tc.dumps, pickle.dumps):
        assert show(other.view(0)) == show(match.view(0))


@pytest.mark.parametrize(
    ("rules", "length", "seat"),
    [
        (tc.Briscola(), {"wins": 3}, 0),
        (tc.Briscola(players=4), {"deals": 5}, 3),
        (tc.Tressette(), {"target": 51}, 2),
        (tc.Hearts(), {"target": 100}, 1),
        (tc.Tarocchi(), {"deals": 4}, 0),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_resigned_match_is_lost_whatever_the_score_and_is_saved(rules, length, seat):
    match = play_deals(tc.Match(rules, seed=1, **length), 2)
    before, unfinished = copy.copy(match), match.game
    match.resign(seat)
    if rules.sides == 2 and not rules.stages:
        expected = tuple(range(1 - seat % 2, rules.players, 2))
    else:
        others = {other: payoff for other, payoff in enumerate(before.payoffs) if other != seat}
        expected = tuple(other for other in others if others[other] == max(others.values()))
    assert (match.is_over, match.resigned, match.winners) == (True, seat, expected)
    for game in (unfinished, match.game, match.games[-1]):
        while not game.is_over:
            game.play(game.legal_moves()[0])
    assert (match.games, match.scores) == (before.games, before.scores) and match != before
    schema_validator().validate(record := tc.to_dict(match))
    assert record["version"] == 3
    for twin in (tc.from_dict(record), pickle.loads(pickle.dumps(match)), copy.deepcopy(match)):
        assert (twin, twin.winners, twin.view(0).resigned) == (match, expected, seat)
    for late in (match.next_game, lambda: match.resign(seat)):
        with pytest.raises(tc.TrickcoreError, match="match is over"):
            late()


def test_a_resignation_is_told():
    match = tc.Match(tc.Briscola(), wins=2)
    for seat, error in ((2, tc.TrickcoreError), (None, TypeError)):
        with pytest.raises(error, match="seat"):
            match.resign(seat)
    match.resign(0)
    assert match.view(1).message() == "Deals won: 0 (Seat 0), 0 (you). Seat 0 resigned. You win the match."
    assert len({match.view(0).message(None, language) for language in LANGUAGES}) == len(LANGUAGES)
    assert repr(match).endswith("seat 0 resigned>")


def test_version_1_passes_over_a_field_of_the_users_own():
    match = tc.Match(tc.Briscola(), wins=2)
    assert tc.from_dict(tc.to_dict(match) | {"version": 1, "resigned": 1}) == match
