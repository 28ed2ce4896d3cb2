"""What the arena command prints."""

import json
from typing import Any

from trickcore.cli._common import printable
from trickcore.rules import Rules
from trickcore.tournament import League, Report


def _mean_payoff(report: Report) -> float:
    return sum(report.payoffs) / report.deals


def _results(report: Report) -> dict[str, Any]:
    return {"score": report.score, "interval": report.interval, "mean_payoff": _mean_payoff(report)}


def _as_json(rules: Rules, fields: dict[str, Any]) -> str:
    return json.dumps({"game": rules.name, "options": rules._arguments(), **fields}, indent=2, default=str)


def of_pair(rules: Rules, names: tuple[str, str], report: Report, seed: int | None, *, as_json: bool) -> str:
    first, second = names
    if as_json:
        match = {"first": first, "second": second, "deals": report.deals, "seed": seed}
        return _as_json(rules, match | _results(report))
    low, high = report.interval
    return printable(
        f"{rules.name}: {first} scores {report.score:.1%} against {second}\n"
        f"95% interval {low:.1%} to {high:.1%} over {report.deals:,} deals; "
        f"mean payoff {_mean_payoff(report):+.3f}"
    )


def of_league(rules: Rules, table: League, seed: int | None, *, as_json: bool) -> str:
    deals = next(iter(table.reports.values())).deals
    if as_json:
        pairs = [{"first": a, "second": b, **_results(report)} for (a, b), report in table.reports.items()]
        found = {"ratings": table.ratings, "intervals": table.intervals, "pairs": pairs}
        return _as_json(rules, {"deals": deals, "seed": seed, **found})
    width = max(map(len, [*table.ratings, "player"]))
    lines = [
        f"{rules.name}: {len(table.ratings)} players, {deals:,} deals for each pair",
        f"{'player':<{width}}    Elo  95% interval",
    ]
    for name, rating in table.ratings.items():
        low, high = table.intervals[name]
        lines.append(f"{name:<{width}}  {round(rating):+5}  {round(low):+} to {round(high):+}")
    lines.append("")
    for (a, b), report in table.reports.items():
        lines.append(f"{a} scores {report.score:.1%} against {b}; mean payoff {_mean_payoff(report):+.3f}")
    return printable("\n".join(lines))
