"""Any rule set as an OpenSpiel game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from urllib.parse import quote, unquote

import pyspiel

from trickcore._engine.rules.limits import MAX_PLAYERS
from trickcore._plumbing.arguments import whole
from trickcore.envs import _shared
from trickcore.envs._spiel_observers import Observer, PrivateObserver, RecallingObserver, ViewObserver
from trickcore.errors import TrickcoreError
from trickcore.game import Game
from trickcore.games.briscola import Briscola
from trickcore.records import dumps, loads
from trickcore.rules import Rules
from trickcore.rules._formulas import payoff_limit
from trickcore.view import View

_KIND = pyspiel.GameType


def _as_parameter(rules: Rules) -> str:
    """OpenSpiel saves a game as `name(key=value)`, so the record may have no brackets or commas."""
    return quote(dumps(rules), safe="")


_GAME_TYPE = _KIND(
    short_name="trickcore",
    long_name="A trick-taking game of trickcore",
    dynamics=_KIND.Dynamics.SEQUENTIAL,
    chance_mode=_KIND.ChanceMode.EXPLICIT_STOCHASTIC,
    information=_KIND.Information.IMPERFECT_INFORMATION,
    utility=_KIND.Utility.ZERO_SUM,
    reward_model=_KIND.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"rules": _as_parameter(Briscola())},
)


def game_for(rules: Rules) -> SpielGame:
    Game(rules, 0)  # refuses what is not rules
    return SpielGame({"rules": _as_parameter(rules)}, rules)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: dict[str, str], rules: Rules | None = None) -> None:
        self.rules = loads(unquote(parameters["rules"]), Rules) if rules is None else rules
        limit = payoff_limit(self.rules._definition)
        facts = pyspiel.GameInfo(
            num_distinct_actions=len(self.rules.moves),
            max_chance_outcomes=len(self.rules.deck),
            num_players=self.rules.players,
            min_utility=-limit,
            max_utility=limit,
            utility_sum=0.0,
            max_game_length=self.rules._definition.most_moves,
        )
        super().__init__(_GAME_TYPE, facts, parameters)
        self.card_actions = {str(card): action for action, card in enumerate(self.rules.deck)}

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return 1 + len(self.rules.deck)

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> Observer | None:
        """OpenSpiel's C++ passes the parameters first when it has no kind."""
        if isinstance(kind, dict):
            kind, parameters = None, kind
        if parameters:
            raise TrickcoreError(f"an observer takes no parameters, not {parameters}")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        is_spectator = kind.private_info == pyspiel.PrivateInfoType.NONE
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None  # a view has at most one seat's private facts
        if not kind.public_info:
            return None if is_spectator or kind.perfect_recall else PrivateObserver(self.rules)
        return (RecallingObserver if kind.perfect_recall else ViewObserver)(self.rules, is_spectator)

    def __reduce__(self) -> tuple[Any, ...]:
        return game_for, (self.rules,)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones a state by deep copies of its attributes, so each of these is quick to copy."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._rules = game.rules
        self._chances = b""  # the dealer, then the cards of each hand in turn and of the stock
        self._game: Game | None = None

    @property
    def game(self) -> Game | None:
        """A copy of the game, or None until all the cards are dealt."""
        return None if self._game is None else self._game.copy()

    def view(self, seat: int | None) -> View | None:
        return None if self._game is None else self._game.view(seat)

    def current_player(self) -> Any:
        if self._game is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self._game.is_over else self._game.turn

    def is_terminal(self) -> bool:
        return self._game is not None and self._game.is_over

    def returns(self) -> list[float]:
        result = None if self._game is None else self._game.result
        return list(result.payoffs) if result else [0.0] * self._rules.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._chances:
            left = [card for card in range(len(self._rules.deck)) if card not in self._chances[1:]]
        else:
            left = list(range(self._rules.players))
        return [(outcome, 1 / len(left)) for outcome in left]

    def _legal_actions(self, player: int) -> list[int]:
        return [] if self._game is None else list(map(self._rules.action, self._game.legal_moves()))

    def _apply_action(self, action: int) -> None:
        rules = self._rules
        if self._game is not None:
            self._game.play(_shared.move_of(rules, action))
            return
        whole(action, "a chance outcome", 0, (len(rules.deck) if self._chances else rules.players) - 1)
        if action in self._chances[1:]:
            raise TrickcoreError(f"{rules.deck.name(str(rules.moves[action]))} has been dealt already")
        self._chances += bytes([action])
        if len(self._chances) > len(rules.deck):
            dealer, *actions = self._chances
            cards: list[Any] = [rules.moves[action] for action in actions]
            size, dealt = rules.hand_size, rules.players * rules.hand_size
            hands = [cards[start : start + size] for start in range(0, dealt, size)]
            self._game = Game.from_deal(rules, hands, cards[dealt:], dealer)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return str(self._rules.moves[action])
        return f"deal {self._rules.moves[action]}" if self._chances else f"dealer {action}"

    def resample_from_infostate(self, player: int, draw_fraction: Callable[[], float]) -> SpielState:
        """A state, history and all, drawn evenly from those that the player cannot tell from this one."""
        spiel_game = self.get_game()
        state: SpielState = spiel_game.new_initial_state()
        seed = int(draw_fraction() * 2**53)
        view = self.view(player)
        sample = Game(self._rules, seed) if view is None else Game.from_view(view, seed)
        hands, stock = sample._deal()
        cards = [spiel_game.card_actions[name] for part in (*hands, stock) for name in part]
        dealer = self._chances[:1]
        for action in [*dealer, *cards, *map(self._rules.action, sample.history)][: self.move_number()]:
            state.apply_action(action)
        return state

    def __str__(self) -> str:
        if self._game is None:
            return " ".join(map(str, ["dealing", *self._chances]))
        hands = [", ".join(map(str, self._game.hand(seat))) for seat in range(self._rules.players)]
        parts = [f"seat {seat}: {hand}" for seat, hand in enumerate(hands)]
        parts += [f"stock: {', '.join(map(str, self._game.stock))}", f"dealer: {self._game.dealer}"]
        return "\n".join([*parts, f"moves: {', '.join(map(str, self._game.history))}"])


pyspiel.register_game(_GAME_TYPE, SpielGame)
