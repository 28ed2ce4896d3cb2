"""Plays the arena's deals, wherever it is sent."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from trickcore.errors import PlayerFailed
from trickcore.game import Game
from trickcore.records import dumps
from trickcore.rules import Move, Rules
from trickcore.view import View

Player: TypeAlias = Callable[[View], Move | str]
# One deal, played twice: the first player's mean result and mean payoff.
Pair: TypeAlias = tuple[float, float]

PLACES = ("first", "second")


def name_of(player: Player) -> str:
    return getattr(player, "__name__", None) or repr(player)


class Contest:
    def __init__(self, rules: Rules, players: tuple[Player, Player], key: int) -> None:
        self.rules, self.players, self.key = rules, players, key

    def play_deals(self, numbers: range) -> list[Pair]:
        rules = self.rules
        sides = rules._definition.lasting_sides
        pairs = []
        for number in numbers:
            deal = Game(rules, self.key << 64 | number)
            results, payoffs = 0.0, 0.0
            for swapped in (False, True):
                owners = [int((side == number % len(set(sides))) == swapped) for side in sides]
                by_seat = self._play_game(deal.copy(), owners)
                ours = (payoff for payoff, owner in zip(by_seat, owners, strict=True) if owner == 0)
                total = round(sum(ours), 9)  # shares of a stake may not cancel exactly
                results += 0.5 if total == 0 else total > 0
                payoffs += total
            pairs.append((results / 2, payoffs / 2))
        return pairs

    def _play_game(self, game: Game, owners: list[int]) -> tuple[float, ...]:
        while (result := game.result) is None:
            seat = game.turn or 0
            player = self.players[owners[seat]]
            try:
                game.play(player(game.view(seat)))
            except (Exception, SystemExit) as error:
                raise PlayerFailed(
                    f"the {PLACES[owners[seat]]} player, {name_of(player)}, failed in seat {seat} after "
                    f"{len(game.history)} moves: {type(error).__name__}: {error}",
                    name_of(player),
                    dumps(game),
                ) from error
        return result.payoffs
