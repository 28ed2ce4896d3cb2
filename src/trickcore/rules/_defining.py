"""Checks the arguments of Rules, one at a time."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from trickcore._engine.rules.limits import MAX_BANS, MAX_MELDS, MAX_PLAYERS, MAX_POINTS, MAX_STAGES
from trickcore._plumbing.arguments import one_of, whole
from trickcore.cards import Deck, Suit
from trickcore.cards._words import composed
from trickcore.declaring._declared import card_in, flag, listed
from trickcore.errors import InvalidRules, wrong_type
from trickcore.rules._ban import Ban
from trickcore.rules._conflicts import check_together
from trickcore.rules._definition import MAX_NAME_LENGTH, MAX_SWAPS, MAX_UNIT, Definition, setting_of
from trickcore.rules._meld import Meld
from trickcore.rules._stage import Setting, frozen_role, role_in
from trickcore.rules._swap import Swap
from trickcore.rules._values import Fool, Stock, Trump
from trickcore.scoring._nodes import Facts
from trickcore.scoring._program import compile_score, score_range
from trickcore.stages import KINDS, Announce, Auction, Exchange, Stage, TrickBids
from trickcore.stages._auction import offers_for_stock
from trickcore.tricks import TrickRules


def define(given: Definition) -> Definition:
    """Takes the arguments as they were given, of whatever type."""
    if not isinstance(given.name, str):
        raise wrong_type("name", "a str", given.name)
    if not 1 <= len(given.name) <= MAX_NAME_LENGTH or not given.name.isprintable():
        raise InvalidRules(f"name must be 1 to {MAX_NAME_LENGTH} printable characters")
    if not isinstance(given.trick, TrickRules):
        raise wrong_type("trick", "a TrickRules", given.trick)
    if not isinstance(given.fool, Fool):
        raise wrong_type("fool", "a Fool", given.fool)
    stages = listed(given.stages, "stages", KINDS, "a stage from trickcore.stages", MAX_STAGES)
    players = whole(given.players, "players", 2, MAX_PLAYERS, InvalidRules)
    sides, seating = _read_sides(given.sides, players, stages)
    stock_side, opening_card = given.stock_side, given.opening_card
    if stock_side is not None:
        stock_side = whole(stock_side, "stock_side", 0, sides - 1, InvalidRules)
    hand_size = whole(given.hand_size, "hand_size", 1, 78, InvalidRules)
    deck = given.trick.deck
    stock_size = len(deck.cards) - players * hand_size
    if stock_size < 0:
        raise InvalidRules(
            f"hand_size: {players} hands of {hand_size} need more than the deck's {len(deck)} cards"
        )
    stock = _read_stock(given.stock, stock_size, stages, stock_side)
    setting = setting_of(deck, players, hand_size, stock)
    rules = Definition(
        composed(str(given.name)),
        players,
        sides,
        hand_size,
        _read_trump(given.trump, given.trick, stock_size),
        given.trick,
        whole(given.points_per_trick, "points_per_trick", -MAX_POINTS, MAX_POINTS, InvalidRules),
        whole(given.last_trick, "last_trick", -MAX_POINTS, MAX_POINTS, InvalidRules),
        stages=_resolved(stages, "stages", setting),
        stock=stock,
        leader=role_in(setting, frozen_role(given.leader, "leader"), "leader"),
        opening_card=None if opening_card is None else card_in(deck, opening_card, "opening_card"),
        bans=_read_parts(given.bans, "bans", Ban, MAX_BANS, deck),
        fool=given.fool,
        counting=one_of(given.counting, "counting", ("cards", "threes"), InvalidRules),
        partners_look=flag(given.partners_look, "partners_look"),
        lowest_wins=flag(given.lowest_wins, "lowest_wins"),
        unit=whole(given.unit, "unit", 1, MAX_UNIT, InvalidRules),
        stock_side=stock_side,
        melds=_read_parts(given.melds, "melds", Meld, MAX_MELDS, deck),
        swaps=_read_parts(given.swaps, "swaps", Swap, MAX_SWAPS, deck),
        seating=seating,
    )
    least, most = _range_of_points(rules, setting.tricks)
    if most - least > MAX_POINTS:
        raise InvalidRules(f"points, points_per_trick and last_trick may add up to at most {MAX_POINTS}")
    check_together(rules)
    if given.score is None:
        if rules.lowest_wins and rules.stage(Auction):
            raise InvalidRules("lowest_wins needs a score here, since a soloist wins by reaching its bid")
        return rules
    score: Any = given.score
    return rules._replace(score=compile_score(score, _facts_of(rules, setting, least, most)))


def payoff_limit(rules: Definition) -> float:
    """No payoff is larger than this, either way."""
    if rules.score is None:
        return rules.players - 1
    facts = _facts_of(rules, rules.setting, *_range_of_points(rules, rules.setting.tricks))
    low, high = score_range(rules.score, facts)
    return max(high - low, 1) * (rules.players - 1) / rules.players


def _read_sides(sides: Any, players: int, stages: tuple[Stage, ...]) -> tuple[int, tuple[int, ...]]:
    """Their number, and the seating."""
    has_auction = Auction in map(type, stages)
    if sides is None:
        return 2 if has_auction else players, ()
    if _is_sequence(sides):
        if has_auction:
            raise InvalidRules("sides cannot be given by seat, since the Auction decides them")
        return _read_seating(sides, players)
    number = whole(sides, "sides", 2, players, InvalidRules)
    if has_auction and number != 2:
        raise InvalidRules(f"sides is {number}, but an Auction makes two: the soloist's and the rest")
    if players % number and not has_auction:
        raise InvalidRules(f"sides must divide the players: {number} sides cannot share {players} players")
    return number, ()


def _is_sequence(value: object) -> bool:
    """A NumPy array of no dimensions is a number, though it has __iter__."""
    if isinstance(value, (tuple, list)):
        return True
    if isinstance(value, (int, str, bytes, Set, Mapping)):
        return False
    return hasattr(value, "__iter__") and getattr(value, "ndim", 1) != 0


def _read_seating(sides: Iterable[Any], players: int) -> tuple[int, tuple[int, ...]]:
    given = tuple(itertools.islice(sides, players + 1))
    if len(given) != players:
        raise InvalidRules(f"sides must have one number for each of the {players} seats")
    seating = tuple([whole(side, "sides: a seat's side", 0, players - 1, InvalidRules) for side in given])
    number = len(set(seating))
    if number < 2 or max(seating) >= number:
        raise InvalidRules(f"sides must number two or more sides from 0, with no gap, not {seating}")
    alternates = seating == tuple(range(number)) * (players // number)
    return number, () if alternates else seating


def _read_stock(stock: Any, size: int, stages: tuple[Stage, ...], side: int | None) -> Stock:
    if stock is None:
        is_taken = Exchange in map(type, stages)
        stock = Stock.LEFT_OUT if is_taken or side is not None or offers_for_stock(stages) else Stock.DRAWN
    if not isinstance(stock, Stock):
        raise wrong_type("stock", "a Stock", stock)
    return stock if size else Stock.DRAWN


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


@contextlib.contextmanager
def _blamed(place: str) -> Iterator[None]:
    try:
        yield
    except InvalidRules as error:
        raise InvalidRules(f"{place}: {error}") from None


def _resolved(values: tuple[Any, ...], name: str, against: object) -> tuple[Any, ...]:
    resolved = []
    for index, value in enumerate(values):
        value._asdict()  # refuses a blank one
        with _blamed(f"{name}[{index}], {type(value).__name__}"):
            resolved.append(value._resolved(against))
    return tuple(resolved)


def _read_parts(values: Any, name: str, kind: type, most: int, deck: Deck) -> tuple[Any, ...]:
    parts = listed(values, name, (kind,), f"a {kind.__name__}", most)
    return parts and _resolved(parts, name, deck)


def _range_of_points(rules: Definition, tricks: int) -> tuple[int, int]:
    """The sum of the parts that are negative, and of those that are positive."""
    parts = [*filter(None, rules.trick._definition.points), rules.points_per_trick * tricks, rules.last_trick]
    total, spread = sum(parts), sum(map(abs, parts))
    return (total - spread) // 2, (total + spread) // 2


def _facts_of(rules: Definition, setting: Setting, least: int, most: int) -> Facts:
    words, has_auction, highest_bid, most_melds = [], False, None, None
    for stage in rules.stages:
        if isinstance(stage, (Auction, TrickBids)):
            has_auction = isinstance(stage, Auction)
            highest_bid = max(value for _, value in stage._words(setting))
        if isinstance(stage, (Auction, TrickBids, Announce)):
            words += [word for word, _ in stage._words(setting)]
    if rules.melds:
        words += [meld.word for meld in rules.melds]
        most_melds = sum(meld.value for meld in rules.melds)
    points = least, most
    return Facts(
        rules.players,
        setting.deck,
        setting.tricks,
        points,
        has_auction,
        highest_bid,
        tuple(words),
        most_melds,
    )
