"""A trained model."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from trickcore.ai._answers import policy_at, value_at
from trickcore.ai._model_file import MAX_SIZE, Contents, Member, contents_of
from trickcore.ai._network import Network
from trickcore.ai._networks import Networks, as_played
from trickcore.ai._traits import fields_of, traits_of
from trickcore.ai._trial import Trial
from trickcore.errors import InvalidModel, TrickcoreError, shown, wrong_type
from trickcore.game import Game
from trickcore.match import MatchView
from trickcore.rules import Rules
from trickcore.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MOST_LAID_OUT = 20  # rule sets at a time, at a megabyte or two each


class Rows(Protocol):
    """A Batch, which stands above this package."""

    def _answers_of(self, model: Model, are_values: bool, /) -> NDArray[np.float32]: ...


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

    __slots__ = ("_contents", "_fields", "_known_data", "_laid_out", "_members", "_path")

    def __init__(self, path: str | os.PathLike[str]) -> None:
        name = path_from(path, "model")
        with open(name, "rb") as file:
            self.__setstate__((name, file.read(MAX_SIZE + 1)))

    @classmethod
    def _of(cls, contents: Contents, path: str = "") -> Model:
        model = cls.__new__(cls)
        model._set_up(path, contents, None)
        return model

    def _set_up(self, path: str, contents: Contents, data: bytes | None) -> None:
        self._path, self._contents, self._known_data = path, contents, data
        self._fields = fields_of(contents.rules)
        # The first keeps its traits where it has been taken from a family, to stand in for a close variant.
        self._members = {each.traits: each for each in contents.members[1:]} | {(): contents.members[0]}
        self._laid_out: dict[object, tuple[Networks, Member]] = {}

    @property
    def _data(self) -> bytes:
        if self._known_data is None:
            self._known_data = self._contents.as_file()
        return self._known_data

    @property
    def path(self) -> str:
        """The file that it was read from."""
        return self._path

    @property
    def rules(self) -> Rules:
        """What it was trained for, or the first of a list of rules."""
        return self._contents.rules

    @property
    def games(self) -> int:
        """How many games of self-play it has learnt from."""
        return self._contents.games

    @property
    def trials(self) -> tuple[Trial, ...]:
        """How it did against Expert with no model, at the end of its training. A file from before format 3
        has none."""
        return self._contents.trials

    def plays(self, rules: Rules) -> bool:
        """Whether it was trained for those rules, under any name."""
        return self._member(rules) is not None

    def policy(self, position: View | MatchView | Rows, /) -> NDArray[np.float32]:
        """The chance that it gives to each action of ``rules.moves``, which is 0 for an illegal one. It reads
        only what the seat to move can see. It needs NumPy.

        :param position: the view of the seat to move; or a :class:`~trickcore.Batch`, for a row from each of
            its games. A finished game's row is all 0.
        :raises InvalidModel: for rules that it does not play.
        :raises IllegalMove: for a view whose seat is not to move.
        """
        if isinstance(position, (View, MatchView)):
            return policy_at(self, position)
        if not hasattr(type(position), "_answers_of"):
            raise wrong_type("position", "a View, such as game.view(game.turn), or a Batch", position)
        return position._answers_of(self, False)

    def value(self, position: Game | Rows, /) -> NDArray[np.float32]:
        """The payoff that it expects for each seat. **It sees the hidden cards,** so give it only a sample
        when you play. A finished game has its real payoffs. It needs NumPy.

        :param position: a :class:`~trickcore.Game` at any point; or a :class:`~trickcore.Batch`, for a row
            from each of its games.
        :raises InvalidModel: for rules that it does not play.
        """
        if isinstance(position, Game):
            return value_at(self, position)
        if not hasattr(type(position), "_answers_of"):
            raise wrong_type("position", "a Game, such as Game.from_view(view), or a Batch", position)
        return position._answers_of(self, True)

    def _traits(self, rules: Rules) -> tuple[str, ...]:
        as_played(rules)  # checks them
        return traits_of(fields_of(rules), self._fields)

    def _member(self, rules: Rules) -> Member | None:
        return self._members.get(self._traits(rules))

    def _lay_out(self, rules: Rules) -> tuple[Networks, Member]:
        played = as_played(rules)
        if (found := self._laid_out.get(played)) is None:
            if (member := self._member(rules)) is None:
                raise self._refusal(rules)
            found = self._contents.networks(rules, member), member
            if len(self._laid_out) >= _MOST_LAID_OUT:
                self._laid_out.clear()
            self._laid_out[played] = found
        return found

    def _networks_for(self, rules: Rules) -> Networks:
        return self._lay_out(rules)[0]

    def _aid_for(self, rules: Rules) -> Networks | None:
        """What Expert gets: nothing, where the model was not shown to help."""
        networks, member = self._lay_out(rules)
        return networks if member.helps else None

    def _refusal(self, rules: Rules) -> InvalidModel:
        traits = set(self._traits(rules))
        nearest = min((traits.symmetric_difference(each) for each in self._members), key=len)
        paths = {trait.partition("=")[0].partition(".")[0] for trait in nearest}
        differences = ", ".join(name for name, _ in as_played(rules) if name in paths)
        others = f" and {len(self._members) - 1} more" if len(self._members) > 1 else ""
        return InvalidModel(
            f"the model {self._path!r} was trained for {self.rules.name!r}{others}, and cannot play this "
            f"{rules.name!r}: {'the nearest differs' if others else 'they differ'} in {differences}"
        )

    def __getstate__(self) -> tuple[str, bytes]:
        return self._path, self._data

    def __setstate__(self, state: Any, /) -> None:
        path, data = state
        try:
            self._set_up(path, contents_of(data), data)
            self._lay_out(self.rules)  # which checks the weights
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            is_plain = type(error) is ValueError or isinstance(error, TrickcoreError)
            cause = error if is_plain else "its header is not a model's"
            raise InvalidModel(f"cannot load the model {path!r}: {cause}") from None

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Model) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        return f"Model({self._path!r})"


Model.__module__ = "trickcore.ai"
ModelChoice: TypeAlias = Model | Network | str | os.PathLike[str] | Literal[False] | None


def model_from(given: object, name: str) -> Model | None:
    if given is None or isinstance(given, Model):
        return given
    return Model(path_from(given, name))
