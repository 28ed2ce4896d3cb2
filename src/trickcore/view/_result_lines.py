"""How a deal ended, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from trickcore._messages import capitalised
from trickcore.rules._values import Result
from trickcore.view._seat_names import SeatNames


def result_lines(result: Result, notes: Mapping[str, Any], names: SeatNames) -> list[str]:
    """What each side made, and then who won. The notes are those of the event Ended."""
    if "thrown_in" in notes:
        return [names.say(f"result.{notes['thrown_in']}")]
    alone = [{"seats": (seat,), "points": points} for seat, points in enumerate(result.points)]
    sides = notes.get("sides", alone)
    has_roles = any("role" in side for side in sides)
    if not has_roles:
        sides = sorted(sides, key=lambda side: names.reader not in side["seats"])
    told = names.say("result.between_sides").join(", ".join(_figures(side, names)) for side in sides)
    # Anything else begins with a player's name, which stays as it was typed.
    is_own_word = has_roles or any(names.reader in side["seats"] for side in sides)
    lines = [f"{capitalised(told) if is_own_word else told}.", names.winning("result.won", result.winners)]
    return [names.say("result.ended_early"), *lines] if "ended_early" in notes else lines


def _figures(side: Mapping[str, Any], names: SeatNames) -> Iterator[str]:
    """Such as "soloist 38" and "needed 61"."""
    made = [str(side["points"])] if "points" in side else []
    made += [names.say("result.tricks", count=side["tricks"])] if "tricks" in side else []
    if "role" in side:
        yield f"{names.say('result.' + side['role'])} {made[0]}"
    else:
        yield names.say("result.of_seats", names=names.series(side["seats"]), figure=made[0])
    yield from made[1:]
    yield from (
        names.say(f"result.{key}", count=side[key]) for key in ("needed", "bid", "melds") if key in side
    )
