"""Turns the arguments of Rules into a Definition: those that depend on others are settled here."""

import itertools
from collections.abc import Iterable
from typing import Any

from trickcore._plumbing.arguments import whole
from trickcore.cards import Suit
from trickcore.declaring._field_types import Setting, is_sequence
from trickcore.errors import InvalidRules
from trickcore.rules._conflicts import check_together
from trickcore.rules._definition import Definition
from trickcore.rules._formulas import check_formulas
from trickcore.rules._stage import Effect, Word, effects_of
from trickcore.rules._values import Stock, Trump
from trickcore.scoring._formula import Formula
from trickcore.scoring._program import program_of
from trickcore.tricks import Follow, TrickRules


def define(arguments: dict[str, Any]) -> Definition:
    rules = Definition(**arguments)
    settled, deck = vars(rules), rules.trick.deck  # nobody else has it yet
    settled["effects"] = effects_of(rules.stages)
    is_by_auction = rules.does(Effect.MAKES_SIDES)
    settled["sides"], settled["seating"] = _read_sides(rules.sides, rules.players, is_by_auction)
    if rules.stock_side is not None:
        whole(rules.stock_side, "stock_side", 0, rules.sides - 1, InvalidRules)
    if (size := len(deck.cards) - rules.players * rules.hand_size) < 0:
        raise InvalidRules(
            f"hand_size: {rules.players} hands of {rules.hand_size} need more than "
            f"the deck's {len(deck)} cards"
        )
    full_hand = rules.hand_size + sum([stage._cards_dealt() for stage in rules.stages])
    setting = Setting(deck, rules.players, rules.hand_size, size, full_hand, full_hand)
    if not size or arguments.get("stock") is None:
        settled["stock"] = Stock.LEFT_OUT if size and _has_use_for_stock(rules, setting) else Stock.DRAWN
    if size and rules.stock is Stock.DRAWN and rules.open_hands is True:
        settled["stock"] = Stock.SHOWN
    if rules.stock is not Stock.LEFT_OUT:
        setting = setting._replace(tricks=rules.hand_size + size // rules.players)
    settled["setting"], settled["trump"] = setting, _read_trump(rules.trump, rules.trick, size)
    settled.update(rules._resolved_fields(setting))
    settled["words"] = _words_of(rules)
    selected = [word.trick for word in rules.words if word.trick is not None]
    settled["trick_rules"] = tuple(dict.fromkeys([rules.trick, *selected])) if selected else (rules.trick,)
    if rules.follow_after_stock is not None:
        settled["trick_rules"] += (_with_duty(rules.trick, rules.follow_after_stock),)
    settled["program"] = program_of(rules.score)
    settled["conditions"] = _conditions_of(rules)
    formulas = rules.score, rules.carry and rules.carry.next, *rules.conditions.values()
    settled["formulas"] = [each for each in formulas if isinstance(each, Formula)]
    check_together(rules)
    check_formulas(rules)
    return rules


def _with_duty(trick: TrickRules, follow: Follow) -> TrickRules:
    changes: dict[str, Any] = {"follow": follow, "must_trump_partner": True}
    return TrickRules(**trick._arguments() | changes)


def _words_of(rules: Definition) -> tuple[Word, ...]:
    """An offer that several stages share is one word."""
    words: list[Word] = []
    for stage in rules.stages:
        earlier = [word.offer for word in words if word.offer is not None]
        words += [word for word in stage._words(rules.setting) if word.offer not in earlier]
    return tuple(words)


def _conditions_of(rules: Definition) -> dict[str, Formula]:
    given: dict[str, object] = {
        name: getattr(rules, name) for name in ("ends_when", "open_hands", "may_close")
    }
    for index, stage in enumerate(rules.stages):
        given[f"stages[{index}], {type(stage).__name__}: when"] = stage.when
    for word in rules.words:
        given[f"stages, the offer {word.text!r}: when"] = word.when
    for index, meld in enumerate(rules.melds):
        given[f"melds[{index}], Meld: when"] = meld.when
    return {name: each for name, each in given.items() if isinstance(each, Formula)}


def _has_use_for_stock(rules: Definition, setting: Setting) -> bool:
    """Whether a stage takes it, or it may count for a side."""
    if rules.stock_side is not None or rules.does(Effect.EXCHANGES) or rules.does(Effect.DEALS_MORE):
        return True
    return any(word.stock_side is not None for stage in rules.stages for word in stage._words(setting))


def _read_sides(sides: Any, players: int, is_by_auction: bool) -> tuple[int, tuple[int, ...]]:
    """Their number, and the seating."""
    if sides is None:
        return 2 if is_by_auction else players, ()
    if is_sequence(sides):
        if is_by_auction:
            raise InvalidRules(
                "sides cannot be given by seat, since the Auction decides them; see keeps_sides"
            )
        return _read_seating(sides, players)
    number = whole(sides, "sides", 2, players, InvalidRules)
    if is_by_auction and number != 2:
        raise InvalidRules(f"sides is {number}, but an Auction makes two: the soloist's and the rest")
    if players % number and not is_by_auction:
        raise InvalidRules(f"sides must divide the players: {number} sides cannot share {players} players")
    return number, ()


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


def _read_trump(trump: Suit | Trump | None, trick: TrickRules, stock: int) -> Suit | Trump | None:
    if trump in (Trump.TURN_UP, Trump.PROPOSED) and not stock:
        raise InvalidRules(f"trump is {trump!r}, but the deal leaves no stock; see Trump.DEALERS_LAST")
    if trump is Suit.TRUMPS and not trick.trumps:
        raise InvalidRules("trump is Suit.TRUMPS, but the trick has no fixed trumps")
    if trump is None or trump is Suit.TRUMPS:
        return Suit.TRUMPS if any(card.suit is Suit.TRUMPS for card in trick.trumps) else None
    return trump
