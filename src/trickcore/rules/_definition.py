"""Checks the arguments of Rules."""

from __future__ import annotations

from typing import Any, NamedTuple

from trickcore._arguments import whole
from trickcore.cards import CardSet, Suit
from trickcore.errors import InvalidRules, wrong_type
from trickcore.rules._values import Trump
from trickcore.tricks import Follow, TrickRules
from trickcore.tricks._definition import MAX_POINTS

MAX_PLAYERS = 8
MAX_NAME_LENGTH = 100


class Solo(NamedTuple):
    """Bidding for the right to exchange with the stock and play alone for a target."""

    target: int
    count_in_threes: bool
    dealer_must_play: bool
    undiscardable: CardSet
    pips: CardSet  # what the excuse is exchanged for


class Definition(NamedTuple):
    name: str
    players: int
    sides: int
    hand_size: int
    trump: Suit | Trump | None
    trick: TrickRules
    points_per_trick: int
    last_trick: int
    partners_look: bool = False
    solo: Solo | None = None


PUBLIC_FIELDS = Definition._fields[:8]


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def define(
    *,
    name: str,
    players: int,
    hand_size: int,
    trick: TrickRules,
    sides: int | None = None,
    trump: Suit | Trump | None = None,
    points_per_trick: int = 0,
    last_trick: int = 0,
    partners_look: bool = False,
    solo: Solo | None = None,
) -> Definition:
    if not isinstance(name, str):
        raise wrong_type("name", "a str", name)
    if not 1 <= len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise InvalidRules(f"name must be 1 to {MAX_NAME_LENGTH} printable characters")
    if not isinstance(trick, TrickRules):
        raise wrong_type("trick", "a TrickRules", trick)
    players = whole(players, "players", 2, MAX_PLAYERS, InvalidRules)
    sides = players if sides is None else whole(sides, "sides", 2, players, InvalidRules)
    if players % sides and solo is None:
        raise InvalidRules(f"sides must divide the players: {sides} sides cannot share {players} players")

    cards = len(trick.deck)
    hand_size = whole(hand_size, "hand_size", 1, 78, InvalidRules)
    stock = cards - players * hand_size
    if stock < 0:
        raise InvalidRules(
            f"hand_size: {players} hands of {hand_size} need more than the deck's {cards} cards"
        )
    if stock % players:
        raise InvalidRules(f"hand_size leaves a stock of {stock}, which {players} players cannot draw evenly")
    if stock and trick.follow is not Follow.FREE and solo is None:
        raise InvalidRules(f"hand_size leaves a stock of {stock}, so the trick's follow must be Follow.FREE")

    points_per_trick = whole(points_per_trick, "points_per_trick", -MAX_POINTS, MAX_POINTS, InvalidRules)
    last_trick = whole(last_trick, "last_trick", -MAX_POINTS, MAX_POINTS, InvalidRules)
    card_points = sum(abs(trick.points([card])) for card in trick.deck)
    if card_points + abs(points_per_trick) * (cards // players) + abs(last_trick) > MAX_POINTS:
        raise InvalidRules(f"points, points_per_trick and last_trick may add up to at most {MAX_POINTS}")
    return Definition(
        str(name), players, sides, hand_size, _read_trump(trump, trick, stock), trick,
        points_per_trick, last_trick, flag(partners_look, "partners_look"), solo,
    )  # fmt: skip


def _read_trump(trump: Any, trick: TrickRules, stock: int) -> Suit | Trump | None:
    if trump is not None and not isinstance(trump, (Suit, Trump)):
        raise wrong_type("trump", "None, a Suit or a Trump", trump)
    if trump is Trump.TURN_UP and not stock:
        raise InvalidRules("trump is Trump.TURN_UP, but the deal leaves no stock; see Trump.DEALERS_LAST")
    if trump is Suit.TRUMPS and not trick.trumps:
        raise InvalidRules("trump is Suit.TRUMPS, but the trick has no fixed trumps")
    if trump is None or trump is Suit.TRUMPS:
        return Suit.TRUMPS if any(card.suit is Suit.TRUMPS for card in trick.trumps) else None
    return trump
