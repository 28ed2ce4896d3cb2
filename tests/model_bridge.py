"""Turns the model's cards, rules and logs into trickcore's."""

import dataclasses
import functools

from model import OF_TRUMPS, TRUMPS, Term

import trickcore as tc

SUITS = list(tc.Suit)
_CARD_SETS = ("cards", "calls", "never", "last_resort", "until", "without", "give", "take")
_CODES = dict(enumerate(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K"], 1))


@functools.cache
def to_move(move):
    if move is None:
        return None
    if isinstance(move, str):
        return tc.Bid(move) if move in ("play", "pass") else tc.Call(move)
    suit, rank = move
    return tc.Card.from_id(56 + rank if suit == TRUMPS else 14 * suit + rank - 1)


def to_cards(cards):
    return tuple(map(to_move, cards))


def to_set(cards):
    return tc.CardSet(map(to_move, cards))


def to_named(cards):
    """For a list that may name cards by the trump."""
    names = {None: "trumps", **{rank: f"{code} of trumps" for rank, code in _CODES.items()}}
    return [names[card[1]] if card[0] == OF_TRUMPS else to_move(card) for card in cards]


def to_formula(term):
    return term.formula if isinstance(term, Term) else term


def to_game(rules, hands, stock, dealer, carry=None):
    return tc.Game.from_deal(rules, map(to_cards, hands), to_cards(stock), dealer, carry=carry)


def to_role(role):
    return tc.Seat(role) if isinstance(role, str) else role if isinstance(role, int) else to_move(role)


def to_declared(part, deck=None):
    """A stage, or any other frozen part of the rules."""
    fields = {field.name: getattr(part, field.name) for field in dataclasses.fields(part)}
    for name, value in fields.items():
        if name in ("first", "by", "turn_up_to") and value is not None:
            fields[name] = to_role(value)
        elif name in _CARD_SETS and value is not None:
            fields[name] = to_named(value)
        elif name in ("when", "next"):
            fields[name] = to_formula(value)
        elif name == "throw_in" and value:
            fields[name] = to_declared(value)
        elif name in ("trump", "trick") and value is not None:
            fields[name] = SUITS[value] if name == "trump" else to_trick(value, deck)
        elif name == "tiers":
            fields[name] = list(map(to_set, value))
        elif name == "offers":
            fields[name] = [to_declared(offer, deck) for offer in value]
    name = type(part).__name__
    return getattr(tc if hasattr(tc, name) else tc.stages, name)(**fields)


def to_trick(trick, deck):
    """Takes anything with those fields of a Spec."""
    return tc.TrickRules(
        deck=deck,
        order={SUITS[suit]: " ".join(_CODES[rank] for rank in trick.orders[suit]) for suit in range(4)},
        follow=tc.Follow(trick.follow),
        points={to_move(card): points for card, points in trick.points.items() if to_move(card) in deck},
        trumps=to_cards(trick.trumps),
        trump_order={SUITS[suit]: to_cards(cards) for suit, cards in trick.trump_order.items()},
        trump_points={to_move(card): points for card, points in trick.trump_points.items()},
        must_trump_partner=trick.must_trump_partner,
    )


def to_rules(spec, family, formula=None):
    """The formula stands for spec.score."""
    deck = tc.Deck(family, to_cards(spec.deck))
    return tc.Rules(
        name="generated",
        players=spec.players,
        sides=spec.seating or spec.sides,
        hand_size=spec.hand_size,
        trump=SUITS[spec.trump] if isinstance(spec.trump, int) else spec.trump and tc.Trump(spec.trump),
        trick=to_trick(spec, deck),
        points_per_trick=spec.per_trick,
        last_trick=spec.last_trick,
        stages=[to_declared(stage, deck) for stage in spec.stages],
        stock=tc.Stock("left_out" if spec.left_out else "shown" if spec.shown_draws else "drawn"),
        leader=to_role(spec.leader),
        opening_card=to_move(spec.opening_card),
        bans=[to_declared(ban) for ban in spec.bans],
        fool=tc.Fool(spec.fool),
        counting="threes" if spec.threes else "cards",
        partners_look=spec.partners_look,
        score=formula,
        lowest_wins=spec.lowest_wins,
        stock_side=spec.stock_side,
        melds=map(to_declared, spec.melds),
        swaps=map(to_declared, spec.swaps),
        carry=spec.carry and to_declared(spec.carry),
        ends_when=to_formula(spec.ends_when),
        open_hands=to_formula(spec.open_hands),
        follow_after_stock=spec.follow_after_stock and tc.Follow(spec.follow_after_stock),
        may_close=to_formula(spec.may_close),
        dummy=spec.dummy,
        vulnerable_seats=spec.vulnerable_seats,
    )


def to_event(entry):
    kind = getattr(tc.events, entry[0])
    values = dict(zip(kind.__match_args__, entry[1:], strict=True))
    for name, value in values.items():
        if isinstance(value, frozenset):
            values[name] = to_set(value)
        elif name in ("card", "turn_up", "bid", "meld", "gave", "took"):
            values[name] = to_move(value)
        elif name == "cards":
            values[name] = to_cards(value)
        elif name == "suit":
            values[name] = SUITS[value]
    return kind(**values)
