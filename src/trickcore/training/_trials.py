"""Plays a new model against Expert with none, and marks the rules in which it is shown to help."""

import contextlib
import functools
import math
import statistics
from collections.abc import Callable, Sequence

from trickcore.ai import Expert, Model, Trial
from trickcore.ai._model_file import Contents
from trickcore.games._preset import Preset
from trickcore.tournament._contest import Contest
from trickcore.tournament._statistics import score_interval
from trickcore.training._checkpoint import Checkpoint
from trickcore.training._family import Family, in_turn
from trickcore.training._luck import luck_of_draws
from trickcore.training._workers import Workers

_GAMES_FOR_A_DEAL = 100  # of training
_MOST_DEALS = 3000
_DEALS_IN_A_TASK = 2
_DEALS_BETWEEN_LOOKS = 50  # and the fewest that can show anything
_MOST_TRIED_ALONE = 4
# In standard errors. Luck has a chance at each look, so a trial stops early only on a larger lead.
_LEAD = 1.96
_EARLY_LEAD = 3


def _groups(family: Family) -> list[tuple[str, Sequence[int]]]:
    """In a long list: the first rules, those that differ from them most, and all the others together."""
    names = [
        repr(rules) if isinstance(rules, Preset) else rules.name + f", number {place + 1}" * (place > 0)
        for place, rules in enumerate(family.rules)
    ]
    if len(names) <= _MOST_TRIED_ALONE:
        return [(name, [place]) for place, name in enumerate(names)]
    distances = [(len(each.member.traits), each.rules._definition.most_moves) for each in family.relatives]
    farthest = distances.index(max(distances))
    others = [place for place in range(1, len(names)) if place != farthest]
    return [(names[0], [0]), (names[farthest], [farthest]), (f"the other {len(others)} rule sets", others)]


def _mean_and_error(pairs: list[list[float]], stake: float) -> tuple[float, float]:
    """As in an arena, a made-up win and loss keep a few equal results from showing no spread."""
    payoffs = [payoff for _, payoff in pairs]
    return statistics.fmean(payoffs), statistics.stdev([*payoffs, stake / 2, -stake / 2]) / math.sqrt(
        len(pairs)
    )


def _is_settled(pairs: list[list[float]], stake: float, most: int) -> bool:
    if not pairs or len(pairs) % _DEALS_BETWEEN_LOOKS:
        return False
    mean, error = _mean_and_error(pairs, stake)
    is_hopeless = mean < -_LEAD * error or (mean <= 0 and 2 * len(pairs) >= most)
    return is_hopeless or mean > _EARLY_LEAD * error


def _trial(name: str, pairs: list[list[float]], stake: float) -> Trial:
    results, (mean, error) = [result for result, _ in pairs], _mean_and_error(pairs, stake)
    helps = len(pairs) >= _DEALS_BETWEEN_LOOKS and mean > _LEAD * error
    return Trial(
        name, len(pairs), statistics.fmean(results), score_interval(results), mean, _LEAD * error, helps
    )


def tried(
    contents: Contents, checkpoint: Checkpoint, workers: Workers, go_on: Callable[[], object]
) -> Contents:
    """:param go_on: called after every few deals."""
    run, trials, members = checkpoint.run, [], list(contents.members)
    most = min(math.ceil(run.games / _GAMES_FOR_A_DEAL), _MOST_DEALS)
    effort = min(most / _DEALS_BETWEEN_LOOKS, 1)  # a trial that is too short to count may as well be quick
    model = Model._of(contents)
    players, luck = (
        (Expert(0, effort, model), Expert(0, effort, False)),
        functools.partial(luck_of_draws, model),
    )
    titles = "Expert with the new model", "Expert with no model"
    for number, (name, places) in enumerate(_groups(run.family)):
        pairs, stake = checkpoint.results.setdefault(f"trial {number}", []), members[places[0]].stake
        key = run.key + 1 + number
        contests = {at: Contest(run.family.relatives[at].rules, players, titles, key, luck) for at in places}
        tasks = (
            functools.partial(
                contests[in_turn(places, first // _DEALS_IN_A_TASK)].play_deals,
                range(first, min(first + _DEALS_IN_A_TASK, most)),
            )
            for first in range(len(pairs), most, _DEALS_IN_A_TASK)
        )
        with contextlib.closing(workers.in_order(tasks)) as played:
            while len(pairs) < most and not _is_settled(pairs, stake, most):
                pairs += map(list, next(played))
                checkpoint.save_if_due()
                go_on()
        trials.append(_trial(name, pairs, stake))
        for place in places:
            members[place] = members[place]._replace(helps=trials[-1].helps)
    return contents._replace(members=tuple(members), trials=tuple(trials))
