"""A model's file: a line that names the format, a line of JSON, the weights, and the SHA-256 of all of
those."""

import dataclasses
import hashlib
import json
import operator
import re
from typing import Any, NamedTuple

from trickcore.ai._layers import Layers, selection_for
from trickcore.ai._networks import Networks, block_sizes
from trickcore.ai._row_names import row_names
from trickcore.ai._trial import Trial
from trickcore.records import from_dict, to_dict
from trickcore.rules import Rules

VERSION = 3
MAX_SIZE = 16 * 2**20
_TITLE = b"trickcore model "
_DIGEST_SIZE = hashlib.sha256().digest_size


class Member(NamedTuple):
    """One rule set of the family."""

    traits: tuple[str, ...]
    stake: float
    helps: bool  # if not, Expert does without the model


class Contents(NamedTuple):
    rules: Rules  # the first member's
    games: int
    members: tuple[Member, ...]
    trials: tuple[Trial, ...]
    calibration: tuple[float, ...]
    judges_stages: bool
    policy: Layers
    critic: Layers

    def networks(self, rules: Rules, member: Member) -> Networks:
        both = self.policy, self.critic
        selections = [selection_for(rules, member.traits, bool(i), each.rows) for i, each in enumerate(both)]
        return Networks(rules, both, selections, member.stake, self.calibration, self.judges_stages)

    def header(self) -> bytes:
        header = self._asdict() | {
            "rules": to_dict(self.rules),
            "members": [member._asdict() for member in self.members],
            "trials": list(map(dataclasses.asdict, self.trials)),
        }
        for name, layers in (("policy", self.policy), ("critic", self.critic)):
            header[name] = {"breadth": layers.breadth, "rows": layers.rows}
        return json.dumps(header).encode()

    def as_file(self) -> bytes:
        weights = self.policy.weights + self.critic.weights
        # The high bytes are nearly all 0 or 255, so apart from the low ones they compress well.
        data = b"%s%d\n%s\n%s%s" % (_TITLE, VERSION, self.header(), weights[::2], weights[1::2])
        return data + hashlib.sha256(data).digest()


def _as_format_3(header: dict[str, Any], version: int) -> None:
    """An earlier file is for one rule set, and has just its rows. It had no trial, and is taken to help."""
    if version == 1:  # it had seven terms fewer
        old = header["calibration"]
        header["calibration"] = (*old[:5], 0, 0, 0, 0, 0, *old[5:8], 0, 0, *old[8:])
    header["members"] = [{"traits": (), "stake": header.pop("stake"), "helps": True}]
    header["trials"], header["judges_stages"] = (), False
    for name in ("policy", "critic"):
        header[name] = {"breadth": 1, "rows": row_names(header["rules"], name == "critic")}


def _texts(given: Any) -> tuple[str, ...]:
    return tuple(map(str.__str__, given))  # which refuses anything else


def _member(traits: Any, stake: Any, helps: Any) -> Member:
    if not 1e-6 <= stake <= 1e15:
        raise ValueError("its stake is out of range")
    return Member(_texts(traits), stake, bool(helps))


def _weightless(breadth: Any, rows: Any) -> Layers:
    return Layers(breadth, (_texts(rows[0]), _texts(rows[1]), _texts(rows[2])), b"")


def _layers(policy: dict[str, Any], critic: dict[str, Any], weights: bytes) -> tuple[Layers, Layers]:
    first, second = _weightless(**policy), _weightless(**critic)
    size = 2 * sum(block_sizes(list(map(len, first.rows)), first.breadth))
    return first._replace(weights=weights[:size]), second._replace(weights=weights[size:])


def _interleaved(planes: bytes) -> bytes:
    weights, lows = bytearray(len(planes)), (len(planes) + 1) // 2
    weights[::2], weights[1::2] = planes[:lows], planes[lows:]
    return bytes(weights)


def contents_of(data: bytes) -> Contents:
    """:raises ValueError: with what is wrong; or another error, for a header of the wrong form."""
    title, _, rest = data.partition(b"\n")
    if not (found := re.fullmatch(_TITLE + rb"([1-9]\d{0,8})\r?", title)):
        raise ValueError("it is not a trickcore model")
    if len(data) > MAX_SIZE:
        raise ValueError(f"it is longer than the limit of {MAX_SIZE // 2**20} MiB")
    if (version := int(found[1])) > VERSION:
        raise ValueError(f"its format, {version}, is newer than this trickcore reads ({VERSION})")
    if hashlib.sha256(data[:-_DIGEST_SIZE]).digest() != data[-_DIGEST_SIZE:]:
        raise ValueError("it is damaged or cut short")
    line, _, weights = rest[:-_DIGEST_SIZE].partition(b"\n")
    header = json.loads(line)
    header["rules"] = from_dict(header["rules"], Rules)
    if version < 3:
        _as_format_3(header, version)
    else:
        weights = _interleaved(weights)
    header["games"], header["calibration"] = operator.index(header["games"]), tuple(header["calibration"])
    header["members"] = tuple(_member(**member) for member in header["members"])
    header["trials"] = tuple(
        Trial(**each | {"interval": tuple(each["interval"])}) for each in header["trials"]
    )
    header["policy"], header["critic"] = _layers(header["policy"], header["critic"], weights)
    return Contents(**header)
