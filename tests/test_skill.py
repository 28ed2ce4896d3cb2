"""Expert below its best."""

import copy
import itertools
import pickle
import statistics

import pytest
from helpers import every_preset, heuristic_positions

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Random, advise

BRISCOLA = tc.Briscola()


@pytest.mark.parametrize(
    "settings", [{"skill": 3}, {"model": False}, {"model": False, "skill": 1, "seed": 2}]
)
def test_the_settings_are_part_of_its_value(settings):
    expert = Expert(**settings)
    assert {name: getattr(expert, name) for name in settings} == settings
    assert expert == eval(repr(expert)) == pickle.loads(pickle.dumps(expert)) == copy.deepcopy(expert)
    assert expert != Expert() == Expert(skill=10)


@pytest.mark.parametrize(
    ("skill", "error"), [(0, tc.TrickcoreError), (11, tc.TrickcoreError), (2.5, TypeError), ("3", TypeError)]
)
def test_a_skill_is_from_1_to_10(skill, error):
    with pytest.raises(error, match="skill"):
        Expert(skill=skill)


def test_with_no_model_it_plays_as_under_rules_that_have_none():
    view, unknown = (tc.Game(rules, 1).view(0) for rules in (BRISCOLA, BRISCOLA.replace(last_trick=10)))
    assert advise(view, effort=0.05, model=False) != advise(view, effort=0.05)
    assert advise(unknown, effort=0.05, model=False) == advise(unknown, effort=0.05)


@pytest.mark.matches
def test_each_few_steps_are_clearly_stronger():
    scores = [
        tc.arena(BRISCOLA, Expert(0, 0.2, None, skill), Heuristic(), 200, 1).score for skill in (1, 4, 7)
    ]
    assert 0.2 < scores[0] < 0.35
    assert all(higher > lower + 0.03 for lower, higher in itertools.pairwise(scores))


@pytest.mark.matches
@every_preset
def test_a_beginner_beats_random(rules):
    assert statistics.fmean(tc.arena(rules, Expert(effort=0.1, skill=1), Random(), 12, 1).payoffs) > 0


def test_a_beginner_wastes_trumps_but_does_not_throw_an_ace_away():
    def choices(hand, lead):
        view = tc.View.start(BRISCOLA, 1, hand, turn_up="7C").after(lead)
        return [str(Expert(seed, skill=1)(view)) for seed in range(40)], str(Expert()(view))

    beginners, best = choices("2C 4S 5B", "4D")
    assert best != "2 of cups" and beginners.count("2 of cups") > 20
    assert "ace of swords" not in choices("2C AS 5B", "4D")[0]


def test_a_beginner_does_not_mislead_a_partner_who_bids_naturally():
    views = [game.view(game.turn) for game in heuristic_positions(tc.Bridge(), 3) if game.stage]
    assert list(map(Expert(skill=1), views)) == list(map(Heuristic(), views))
