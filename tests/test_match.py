import copy
import itertools
import os
import pickle
import random
import tracemalloc
from fractions import Fraction

import pytest
from helpers import run_python, schema_validator
from samples import make_v2

import trickcore as tc


def finish(game, bid="play"):
    while not game.is_over:
        game.play(bid if game.phase is tc.Phase.BIDDING else game.legal_moves()[0])


def play(match):
    finish(match.game)
    while not match.is_over:
        assert match.winners == ()
        finish(match.next_game())
    return match


def test_first_to_three_wins():
    match = play(tc.Match(tc.Briscola(), wins=3, seed=1))
    assert match.wins == tuple(sum(seat in game.result.winners for game in match.games) for seat in range(2))
    assert (max(match.wins), match.winners) == (3, (match.wins.index(3),))
    assert [game.dealer for game in match.games[:3]] == [1, 0, 1]
    assert (
        match
        == play(tc.Match(tc.Briscola(), wins=3, seed=1))
        != play(tc.Match(tc.Briscola(), wins=3, seed=2))
    )
    with pytest.raises(tc.TrickcoreError, match="match is over"):
        match.next_game()


def test_a_thrown_in_deal_passes_the_deal_on_but_does_not_count():
    match = tc.Match(tc.Tarocchi(), deals=2, seed=1)
    finish(match.game, "pass")
    play(match)
    assert [game.dealer for game in match.games] == [0, 1, 2]
    assert match.payoffs == tuple(sum(game.result.payoffs[seat] for game in match.games) for seat in range(3))
    assert match.winners == tuple(
        s for s in range(3) if match.payoffs[s] == max(match.payoffs) > min(match.payoffs)
    )


@pytest.mark.parametrize(
    "rules",
    [tc.Chiamata(), tc.Hearts(), tc.OhHell(players=7, tricks=2), make_v2.solo(), make_v2.misere()],
    ids=lambda rules: rules.name,
)
@pytest.mark.parametrize("length", [{"deals": 8}, {"wins": 3}])
def test_a_match_of_a_game_with_a_score(rules, length):
    match, rng, seats = tc.Match(rules, seed=1, **length), random.Random(1), range(rules.players)
    while not match.is_over:
        game = match.next_game() if match.game.is_over else match.game
        game.play(rng.choice(game.legal_moves()))
    games = match.games
    assert [game.dealer for game in games] == [(games[0].dealer + n) % len(seats) for n in range(len(games))]
    totals = [sum(game.scores[seat] for game in games) * (-1 if rules.lowest_wins else 1) for seat in seats]
    wins = tuple(sum(seat in game.result.winners for game in games) for seat in seats)
    assert match.payoffs == tuple(float(total - Fraction(sum(totals), len(seats))) for total in totals)
    assert match.wins == wins
    assert {"deals": len(games), "wins": max(wins)}.items() >= length.items()
    ranked = wins if "wins" in length else totals
    assert match.winners == tuple(seat for seat in seats if ranked[seat] == max(ranked))
    for twin in (tc.loads(tc.dumps(match)), pickle.loads(pickle.dumps(match))):
        assert (twin, twin.payoffs, type(twin.rules)) == (match, match.payoffs, type(rules))


def test_a_deal_in_which_all_score_alike_counts_but_one_that_is_thrown_in_does_not():
    level = tc.Match(tc.Rules(name="level", players=4, hand_size=6, trick=make_v2.TRICK, score=0), deals=1)
    thrown_in = tc.Match(tc.Chiamata(), deals=1)
    for match in (level, thrown_in):
        finish(match.game, "pass")
        assert (set(match.game.scores), match.winners) == ({0}, ())
    assert (level.is_over, thrown_in.is_over) == (True, False)


def test_a_match_of_hearts_passes_left_right_across_and_then_holds():
    match, receivers = tc.Match(tc.Hearts(), deals=5, seed=1), []
    play(match)
    for game in match.games:
        passed = [event for event in game.view(0).events if isinstance(event, tc.events.CardPassed)]
        receivers.append({event.to for event in passed if event.seat == 0})
    assert receivers == [{1}, {3}, {2}, set(), {1}]


def test_earlier_deals_cannot_be_rewritten():
    match = tc.Match(tc.Briscola(), deals=3, seed=1)
    with pytest.raises(tc.TrickcoreError, match="not over"):
        match.next_game()
    first = match.game
    finish(first)
    match.next_game()
    before = copy.copy(match)
    first.undo()
    match.games[0].undo()
    assert match == before


@pytest.mark.parametrize("seed", [1, -5, 10**30])
def test_a_saved_match_goes_on_with_the_same_deals(seed):
    match = tc.Match(tc.Tarocchi(), deals=4, seed=seed)
    finish(match.game)
    match.next_game().play("pass")
    schema_validator().validate(tc.to_dict(match))
    twins = [tc.loads(tc.dumps(match), tc.Match), pickle.loads(pickle.dumps(match)), copy.deepcopy(match)]
    assert list(map(play, twins)) == [play(match)] * 3


@pytest.mark.parametrize("length", [{}, {"wins": 1, "deals": 1}, {"wins": 0}, {"deals": 10**9}])
def test_a_match_needs_one_sound_length(length):
    with pytest.raises(tc.TrickcoreError, match=r"wins|deals"):
        tc.Match(tc.Briscola(), **length)


def test_the_next_deal_does_no_work_for_each_earlier_one():
    """Loading goes through this once a deal, so it would otherwise be quadratic."""
    match = tc.Match(tc.Tarocchi(), wins=1, seed=1)
    needs = []
    for number in range(3005):
        finish(match.game, "pass")
        if number >= 3000:
            tracemalloc.start()
        match.next_game()
        needs.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert min(needs[3000:]) < 8 * 1000  # a copy of the list would take 8 bytes a deal


@pytest.mark.slow
def test_a_type_checker_reports_a_misspelt_attribute(tmp_path):
    pytest.importorskip("mypy")
    script = "import trickcore as tc\nmatch = tc.Match(tc.Briscola(), wins=1)\nmatch.winners, match.winers"
    # Reading NumPy's stubs would take most of the time, and a Match uses none of them.
    skipped = "[mypy]\n[mypy-numpy.*,gymnasium.*]\nfollow_imports = skip\nfollow_imports_for_stubs = True\n"
    (tmp_path / "mypy.ini").write_text(skipped)
    done = run_python("-m", "mypy", "--cache-dir", os.devnull, "-c", script, check=False, cwd=tmp_path)
    assert '"Match" has no attribute "winers"' in done.stdout
    assert "Found 1 error" in done.stdout


def play_at_random(match, seed=0):
    """Yields after each deal."""
    rng = random.Random(seed)
    while True:
        while not match.game.is_over:
            match.game.play(rng.choice(match.game.legal_moves()))
        yield match
        if match.is_over:
            return
        match.next_game()


@pytest.mark.parametrize(
    ("rules", "target", "sides"),
    [
        (tc.Tressette(), 21, [0, 1, 0, 1]),
        (tc.Tressette(players=2, accusi=False), 11, [0, 1]),
        (tc.Hearts(), 30, range(4)),
        (tc.OhHell(tricks=1), 20, range(4)),
        (tc.Tarocchi(), 2, range(3)),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_match_to_a_target_goes_on_while_opponents_tie_for_best(rules, target, sides):
    ties = 0
    for seed in range(40):
        match, totals = tc.Match(rules, target=target, seed=seed), [0] * rules.players
        assert match.scores == (0,) * rules.players
        for _ in play_at_random(match, seed):
            totals = [total + score for total, score in zip(totals, match.game.scores, strict=True)]
            best = min(totals) if rules.lowest_wins else max(totals)
            leaders = tuple(seat for seat, total in enumerate(totals) if total == best)
            is_tied = len({sides[seat] for seat in leaders}) > 1
            assert match.scores == tuple(totals)
            assert match.is_over == (max(totals) >= target and not is_tied)
            assert match.winners == (leaders if match.is_over else ())
            ties += is_tied and max(totals) >= target
    assert ties or rules == tc.Tressette()


def test_a_score_sheet_of_whole_numbers_has_whole_totals():
    *_, match = play_at_random(tc.Match(tc.Hearts(), target=100, seed=1))
    assert set(map(type, match.scores)) == {int}
    assert repr(match) == f"<Match: hearts, to 100, scores {match.scores}>"


def test_a_list_of_rules_is_one_deal_of_each_and_a_thrown_in_deal_is_played_again():
    listed = [tc.OhHell(players=3, tricks=2), tc.Tarocchi(), tc.OhHell(players=3, tricks=1)]
    match = tc.Match(iter(listed), seed=1, dealer=0)
    finish(match.game, "0")
    finish(match.next_game(), "pass")
    assert (match.rules, match.is_over) == (listed[1], False)
    finish(match.next_game())
    finish(match.next_game(), "0")
    assert [(game.rules, game.dealer) for game in match.games] == list(
        zip([*listed[:2], *listed[1:]], [0, 1, 2, 0], strict=True)
    )
    assert match.is_over
    assert match.scores == tuple(map(sum, zip(*(game.scores for game in match.games), strict=True)))
    with pytest.raises(tc.TrickcoreError, match="match is over"):
        match.next_game()
    assert tc.Match([tc.Briscola()] * 3, seed=1) == tc.Match(tc.Briscola(), deals=3, seed=1)


@pytest.mark.parametrize(
    ("rules", "length"),
    [
        (tc.Tressette(), {"target": 21}),
        (tc.Briscola(), {"target": 2}),
        ([tc.OhHell(tricks=tricks) for tricks in (3, 2, 1)], {}),
        ([tc.Briscola(players=3), tc.Tarocchi(), tc.FrenchTarot(players=3)], {}),
    ],
    ids=["tressette", "briscola", "oh hell", "three games"],
)
def test_targets_and_lists_are_saved_and_go_on_alike(rules, length):
    for match in play_at_random(tc.Match(rules, seed=2, **length)):
        record = tc.to_dict(match)
        assert record["version"] == 3
        for twin in (tc.from_dict(record), pickle.loads(pickle.dumps(match)), copy.deepcopy(match)):
            assert (twin, twin.scores, twin.winners) == (match, match.scores, match.winners)
            assert match.is_over or twin.next_game() == copy.copy(match).next_game()
    schema_validator().validate(record)
    record["games"].append(record["games"][-1])
    with pytest.raises(tc.InvalidRecord, match=r"games\[\d+\]"):
        tc.from_dict(record)


@pytest.mark.parametrize(
    ("rules", "length", "error", "message"),
    [
        (tc.Hearts(), {"target": 0}, tc.TrickcoreError, "target must be from 1"),
        (tc.Hearts(), {"target": 100.0}, TypeError, "target must be an int"),
        (tc.Hearts(), {"target": 100, "deals": 3}, tc.TrickcoreError, "exactly one"),
        ([], {}, tc.TrickcoreError, "from 1 to 1000 entries"),
        (itertools.repeat(tc.Hearts()), {}, tc.TrickcoreError, "from 1 to 1000 entries"),
        ([tc.Hearts(), tc.Briscola()], {}, tc.TrickcoreError, r"rules\[1\] has 2 players"),
        ([tc.Hearts(), tc.Hearts], {}, TypeError, r"rules\[1\] must be a Rules"),
        ({tc.Hearts()}, {}, TypeError, "in order"),
        ("hearts", {"deals": 1}, TypeError, "rules must be a Rules"),
        ([tc.Hearts(), tc.OhHell()], {"target": 50}, tc.TrickcoreError, "cannot mix rules"),
        ([tc.Hearts(), tc.OhHell()], {"deals": 3}, tc.TrickcoreError, "one deal of each"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_length_that_cannot_work_is_refused(rules, length, error, message):
    with pytest.raises(error, match=message):
        tc.Match(rules, **length)
