"""Checks against the whole deal what a reason says of a move's plan, and of what it risks or keeps."""

import re
from types import SimpleNamespace

import trickcore as tc

CHECKS = {}


def clause(pattern):
    return lambda check: CHECKS.setdefault(pattern, check)


def number(text):
    return int(text) if text and text.isdigit() else 0


def is_trump(game, card):
    return card in game.rules.trick.trumps or (card.suit is game.trump and card is not tc.Card("fool"))


def rivals_of(game, card, cards):
    """Those of its suit that beat it, and those that it beats."""
    strength = game.rules.trick.strength

    def suit(each):
        return "trumps" if is_trump(game, each) else each.suit

    same = [each for each in cards if suit(each) == suit(card) and strength(each, game.trump)]
    higher = [each for each in same if strength(each, game.trump) > strength(card, game.trump)]
    return higher, [each for each in same if each not in higher and each is not card]


def suit_name(game, card):
    return "trumps" if is_trump(game, card) else game.rules.deck.name(card.suit)


@clause(r"risks losing to (?:(\d+) higher cards?)?(?: and )?(?:(\d+) trumps?)? still out")
def _(at, higher, trumps):
    game, view, table = at.game, at.game.view(at.seat), [*at.game.table, at.move]
    later = [(game.leader + place) % game.rules.players for place in range(len(table), game.rules.players)]
    out = set()
    for seat in later:
        playable = game.trick_rules.legal(game.hand(seat), table, game.trump)
        out |= {*(playable if view.known(seat) == game.hand(seat) else view._unplaced | view.known(seat))}
        assert out >= {*playable}
    beaters = [card for card in out if game.rules.trick.winner([*table, card], game.trump) == len(table)]
    assert number(higher) == len(rivals_of(game, at.move, beaters)[0])
    assert number(higher) + number(trumps) == len(beaters) > 0
    assert number(trumps) <= sum(is_trump(game, card) for card in beaters)


@clause(r"keeps (?:(\d+) higher cards?)?(?: and )?(?:(\d+) lower cards?)? in (\w+)")
def _(at, higher, lower, suit):
    kept = rivals_of(at.game, at.move, at.game.hand(at.game.on_play))
    assert [number(higher), number(lower)] == list(map(len, kept))
    assert suit == suit_name(at.game, at.move)


@clause(r"keeps ((?!the rest)(?!.* (?:higher|lower) card).+)")
def _(at, named):
    higher, lower = rivals_of(at.game, at.move, at.game.hand(at.game.on_play))
    assert sorted(named.split(" and ")) == sorted(map(at.game.rules.deck.name, higher + lower))


@clause(r"leaves (you|the dummy) no (\w+)")
def _(at, who, suit):
    assert (who == "you") == (at.game.on_play == at.seat)
    assert rivals_of(at.game, at.move, at.game.hand(at.game.on_play)) == ([], [])
    assert suit == suit_name(at.game, at.move)


@clause(r"lets go a card that no other seat can top in (\w+)")
def _(at, suit):
    others = [at.game.hand(seat) for seat in range(at.game.rules.players) if seat != at.game.on_play]
    assert not any(rivals_of(at.game, at.move, hand)[0] for hand in others)
    assert suit == suit_name(at.game, at.move)


@clause(r"gives away that you are (alone|on the soloist's side)")
def _(at, side):
    view = at.after.view(None)
    takers = [seat for seat in range(view.rules.players) if view.side(seat) == 0]
    assert at.seat in takers and (len(takers) == 1) == (side == "alone")


@clause(r"(you then draw|another seat then draws) the turn-up, (.+)")
def _(at, who, name):
    assert name == at.game.rules.deck.name(at.game.turn_up) and not at.after.stock
    assert (at.game.turn_up in at.after.hand(at.seat)) == who.startswith("you")


@clause(r"you hold (\w+) cards? in (\w+)")
def _(at, count, suit):
    assert number(count) == len(at.game.hand(at.seat).of(at.move.suit))
    assert suit == at.game.rules.deck.name(at.move.suit)


@clause(r"its suit has (\w+) higher cards?")
def _(at, count):
    assert number(count) == len(rivals_of(at.game, at.move, at.game.rules.deck)[0])


@clause(r"it is (.+)")
def _(at, meld):
    assert meld == str(at.move)


@clause(r"the bids then come to (\d+), for (\d+) tricks?")
def _(at, total, tricks):
    assert int(total) == sum(bid or 0 for bid in at.after.bids)
    rules = at.game.rules
    assert int(tricks) in (rules.hand_size, len(rules.deck) // rules.players)


@clause("the deal is then thrown in")
def _(at):
    assert at.after.is_over


@clause("leaves the contract to the others|the auction goes on")
def _(at):
    assert at.after.phase is tc.Phase.BIDDING


@clause("(as the dealer, you must then play anyway|another seat is then the soloist)")
def _(at, outcome):
    assert at.after.soloist is not None and (at.after.soloist == at.seat) == outcome.startswith("as")


@clause("that ends the auction")
def _(at):
    assert at.game.soloist is None and at.after.soloist is not None


def with_the_bid_standing(at):
    game = at.after.copy()
    while game.soloist is None:
        game.play("pass")
    while game.phase not in (tc.Phase.DISCARDING, tc.Phase.PLAYING):
        game.play(game.legal_moves()[-1])
    return game


@clause(r"you would take (\d+) cards? from the stock")
def _(at, count):
    assert len(with_the_bid_standing(at).hand(at.seat)) == at.game.rules.hand_size + int(count)


@clause(r"you would do without (\d+) cards? of the stock, which (?:still )?counts (for|against) you")
def _(at, count, side):
    assert len(with_the_bid_standing(at).stock) == int(count)
    (offer,) = (offer for offer in at.game.stage.offers if offer.word == str(at.move))
    assert offer.stock_side == (side == "against")


@clause(r"the score counts this bid as (-?\d+)")
def _(at, value):
    assert at.after.bids[at.seat] == int(value)


@clause(r"your side would need (\d+) (?:point|trick)s?")
def _(at, points):
    assert at.after.bids[at.seat] == int(points) * at.game.rules.unit


def side_of(game, seat):
    return [other for other in range(game.rules.players) if game.side(other) == game.side(seat)]


def tricks_of(at, seats):
    """With this one, if the move is sure of it."""
    return sum(trick.winner in seats for trick in at.game.tricks) + (at.motive is tc.ai.Motive.TAKES)


def winning(game, table):
    return (game.leader + game.trick_rules.winner(table, game.trump)) % game.rules.players


def unbroken_nils(game):
    return {seat for seat, bid in enumerate(game.bids) if bid == 0} - {trick.winner for trick in game.tricks}


@clause(
    r"(you|your side) (are|is|will then be) "
    r"(?:(\d+) tricks? (short of|over)|exactly on) (?:your|its) bid of (\d+)"
)
def _(at, who, verb, gap, way, bid):
    seats = [at.seat] if who == "you" else side_of(at.game, at.seat)
    assert (verb == "will then be") == (at.motive is tc.ai.Motive.TAKES)
    assert sum(at.game.bids[seat] for seat in seats) == int(bid)
    assert tricks_of(at, seats) == int(bid) + (number(gap) if way == "over" else -number(gap))


@clause(r"that is a nil, so you must take no trick")
def _(at):
    assert at.after.bids[at.seat] == 0


@clause(r"(you are playing for|that breaks) your nil")
def _(at, verb):
    assert at.seat in unbroken_nils(at.game)
    assert tricks_of(at, [at.seat]) == (verb == "that breaks")


@clause(r"covers your partner's nil")
def _(at):
    assert unbroken_nils(at.game) & {*side_of(at.game, at.seat)} - {at.seat}
    assert winning(at.game, [*at.game.table, at.move]) == at.seat


@clause(r"leaves the trick to an opponent's nil")
def _(at):
    opposed = unbroken_nils(at.game) - {*side_of(at.game, at.seat)}
    assert winning(at.game, [*at.game.table, at.move]) in opposed


@clause(r"your side's contract needs (\d+) tricks? more|that makes your side's contract")
def _(at, more):
    side = side_of(at.game, at.seat)
    assert at.game.soloist in side
    assert tricks_of(at, side) + number(more) == at.game.bids[at.game.soloist]


@clause(r"your side needs (\d+) tricks? more to defeat the contract|that defeats the contract")
def _(at, more):
    side = side_of(at.game, at.seat)
    assert at.game.soloist not in side
    left = len(at.game.tricks) + len(at.game.hand(at.game.on_play)) - tricks_of(at, side) - number(more)
    assert left == at.game.bids[at.game.soloist] - 1


def scorers(game):
    has_points = any(game.trick_rules.points([card]) for card in game.rules.deck)
    hurts = (lambda card: game.trick_rules.points([card]) > 0) if has_points else bool
    return {t.winner for t in game.tricks if game.rules.points_per_trick or any(map(hurts, t.cards))}


@clause(r"an opponent may shoot the moon|(stops) an opponent's moon")
def _(at, stops):
    (shooter,) = scorers(at.game)
    assert shooter not in side_of(at.game, at.seat)
    assert not stops or winning(at.game, [*at.game.table, at.move]) != shooter


@clause(r"plays to shoot the moon")
def _(at):
    assert scorers(at.game) <= {*side_of(at.game, at.seat)}


@clause(r"plays for a slam, with every trick")
def _(at):
    assert {trick.winner for trick in at.game.tricks} <= {*side_of(at.game, at.seat)}


def _matches(text):
    return [(check, found) for pattern, check in CHECKS.items() if (found := re.fullmatch(pattern, text))]


def without_trade_offs(reason):
    first, *others = reason.split("; ")
    return "; ".join([first, *(text for text in others if not _matches(text))])


def check_trade_offs(game, item):
    at = SimpleNamespace(game=game, after=game.copy(), seat=game.turn, move=item.move, motive=item.motive)
    at.after.play(item.move)
    for text in item.reason.split("; ")[1:]:
        for check, found in _matches(text):
            check(at, *found.groups())
