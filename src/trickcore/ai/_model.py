"""A trained model, and its file.

The file is a line that names the format, a line of JSON, the weights, and the SHA-256 of all of those.
"""

from __future__ import annotations

import hashlib
import json
import operator
import os
import re
from typing import Any, Literal, NamedTuple, TypeAlias

from trickcore.ai._networks import Networks, as_played
from trickcore.errors import InvalidModel, TrickcoreError, shown, wrong_type
from trickcore.records import from_dict, to_dict
from trickcore.rules import Rules

VERSION = 2
MAX_SIZE = 16 * 2**20
_TITLE = b"trickcore model "
_DIGEST_SIZE = hashlib.sha256().digest_size


class Contents(NamedTuple):
    rules: Rules
    games: int
    stake: float
    calibration: tuple[float, ...]
    weights: bytes

    def networks(self) -> Networks:
        return Networks(self.rules, self.stake, self.calibration, self.weights)

    def as_file(self) -> bytes:
        header = {**self._asdict(), "rules": to_dict(self.rules)}
        del header["weights"]
        data = b"%s%d\n%s\n%s" % (_TITLE, VERSION, json.dumps(header).encode(), self.weights)
        return data + hashlib.sha256(data).digest()


def _contents_of(data: bytes) -> Contents:
    """:raises ValueError: with what is wrong."""
    title, _, rest = data.partition(b"\n")
    if not (version := re.fullmatch(_TITLE + rb"([1-9]\d{0,8})\r?", title)):
        raise ValueError("it is not a trickcore model")
    if len(data) > MAX_SIZE:
        raise ValueError(f"it is longer than the limit of {MAX_SIZE // 2**20} MiB")
    if int(version[1]) > VERSION:
        raise ValueError(f"its format, {int(version[1])}, is newer than this trickcore reads ({VERSION})")
    if hashlib.sha256(data[:-_DIGEST_SIZE]).digest() != data[-_DIGEST_SIZE:]:
        raise ValueError("it is damaged or cut short")
    line, _, weights = rest[:-_DIGEST_SIZE].partition(b"\n")
    header = json.loads(line)
    header["rules"] = from_dict(header["rules"], Rules)
    header["games"], header["calibration"] = operator.index(header["games"]), tuple(header["calibration"])
    if int(version[1]) == 1:  # it had seven terms fewer
        old = header["calibration"]
        header["calibration"] = (*old[:5], 0, 0, 0, 0, 0, *old[5:8], 0, 0, *old[8:])
    return Contents(**header, weights=weights)


def path_from(path: object, name: str) -> str:
    if not isinstance(path, (str, os.PathLike)):
        raise wrong_type(name, "a path", path)
    try:
        if b"\0" not in os.fsencode(path):
            return os.path.expanduser(os.fsdecode(path))
    except UnicodeError:
        pass
    raise TrickcoreError(f"{name} must be a path, and no file can be called {shown(path)}")


class Model:
    """The networks in a file that :func:`~trickcore.train` wrote, for :class:`Expert` to play with.

    The file is read once. A model then compares by its contents, and its pickle holds them.

    :raises InvalidModel: if the file is not a model, or is damaged.
    """

    __slots__ = ("_contents", "_data", "_networks", "_path")

    def __init__(self, path: str | os.PathLike[str]) -> None:
        name = path_from(path, "model")
        with open(name, "rb") as file:
            self.__setstate__((name, file.read(MAX_SIZE + 1)))

    @classmethod
    def _of(cls, contents: Contents) -> Model:
        model = cls.__new__(cls)
        model.__setstate__(("", contents.as_file()))
        return model

    @property
    def path(self) -> str:
        """The file that it was read from."""
        return self._path

    @property
    def rules(self) -> Rules:
        """What it was trained for. It plays these rules, under any name, and no others."""
        return self._contents.rules

    @property
    def games(self) -> int:
        """How many games of self-play it has learnt from."""
        return self._contents.games

    def _check(self, rules: Rules) -> None:
        if not self._networks.can_play(rules):
            raise self._refusal(rules)

    def _refusal(self, rules: Rules) -> InvalidModel:
        return InvalidModel(
            f"the model {self._path!r} was trained for {self.rules.name!r}, and cannot play this "
            f"{rules.name!r}: they differ in {_differences(self.rules, rules)}"
        )

    def __getstate__(self) -> tuple[str, bytes]:
        return self._path, self._data

    def __setstate__(self, state: Any, /) -> None:
        path, data = state
        try:
            contents = _contents_of(data)
            networks = contents.networks()
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
            is_plain = type(error) is ValueError or isinstance(error, TrickcoreError)
            cause = error if is_plain else "its header is not a model's"
            raise InvalidModel(f"cannot load the model {path!r}: {cause}") from None
        self._path: str = path
        self._data: bytes = data
        self._contents, self._networks = contents, networks

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Model) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        return f"Model({self._path!r})"


Model.__module__ = "trickcore.ai"
ModelChoice: TypeAlias = Model | str | os.PathLike[str] | Literal[False] | None


def model_from(given: object, name: str) -> Model | None:
    if given is None or isinstance(given, Model):
        return given
    return Model(path_from(given, name))


def _differences(one: Rules, other: Rules) -> str:
    pairs = zip(as_played(one), as_played(other), strict=True)
    return ", ".join(mine[0] for mine, theirs in pairs if mine != theirs)
