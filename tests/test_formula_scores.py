"""The engine's scores equal a plain evaluation, which reads a finished deal through the public API."""

import functools
import operator
import random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from samples.make_v2 import TRICK

import trickcore as tc
from trickcore import events, scoring
from trickcore.stages import Announce, Auction, CallCard, Exchange, NameTrump, Offer, PassCards, TrickBids

OFFERS = [Offer("play", 2), Offer("high", 3), Offer("top", 7)]
SHORT_TAROT = tc.TrickRules(
    deck=tc.Deck("tarot", tc.TAROT_DECK.cards.of(tc.Suit.SWORDS) | tc.CardSet(["fool", "T1", "T2", "T3"])),
    order="K Q N J 10 9 8 7 6 5 4 3 2 A",
    follow=tc.Follow.SUIT_OR_TRUMP,
    trumps="T3 T2 T1",
    points=dict.fromkeys([*map(str, range(1, 11)), "T1", "T2", "T3"], 1)
    | {"J": 2, "N": 3, "Q": 4, "K": 5, "fool": 5},
)
GAMES = {
    "called": {
        "players": 4,
        "hand_size": 5,
        "trick": TRICK,
        "last_trick": 10,
        "stages": [Auction(OFFERS), CallCard(), Exchange(), Announce("slam", leads=True), Announce("double")],
    },
    "tarot": {
        "players": 3,
        "hand_size": 5,
        "trick": SHORT_TAROT,
        "stages": [Auction(OFFERS, once=True, all_pass="dealer"), Exchange(by=tc.Seat.DEALER)],
        "fool": tc.Fool.PIP,
        "counting": "threes",
    },
    "partners": {
        "players": 6,
        "sides": 3,
        "hand_size": 4,
        "trick": TRICK,
        "points_per_trick": -3,
        "stages": [PassCards(1), NameTrump(by=tc.Seat.DEALER), TrickBids()],
        "lowest_wins": True,
    },
    "drawn": {
        "players": 8,
        "sides": 2,
        "hand_size": 2,
        "trick": tc.Briscola().trick,
        "stages": [TrickBids()],
    },
}
# Each gives the formula from formulas, and the number from numbers.
OPERATORS = {
    name: getattr(operator, name) for name in ("add", "sub", "mul", "eq", "ne", "lt", "le", "gt", "ge")
}
SIGNS = {"neg": operator.neg, "pos": operator.pos, "abs": abs}
# The formula, and then the number.
LOGIC = {
    "and": (operator.and_, lambda a, b: bool(a and b)),
    "or": (operator.or_, lambda a, b: bool(a or b)),
    "not": (operator.invert, operator.not_),
    "where": (scoring.where, lambda condition, a, b: a if condition else b),
}


class Deal:
    """A random deal, played out with no formula."""

    def __init__(self, name, seed):
        self.seed, rng = seed, random.Random(seed)
        self.game = game = self.start(rules_of(name))
        while not game.is_over:
            moves = game.legal_moves()
            game.play(tc.Bid.PASS if tc.Bid.PASS in moves and rng.random() < 0.4 else rng.choice(moves))
        self.seats = range(game.rules.players)
        told = game.view(None).events
        self.exchangers = {event.seat for event in told if isinstance(event, events.Discarded)}
        spoken = [
            (e.seat, str(e.bid)) for e in told if isinstance(e, events.BidMade) and str(e.bid) != "pass"
        ]
        self.announced = {(seat, word) for seat, word in spoken if word in ("slam", "double")}
        self.last_bids = dict(each for each in spoken if each not in self.announced)
        if not self.last_bids and game.soloist is not None:
            self.last_bids = {game.dealer: OFFERS[0].word}

    def start(self, rules):
        return tc.Game(rules, self.seed, dealer=self.seed % rules.players)

    def replayed(self, rules):
        game = self.start(rules)
        for move in self.game.history:
            game.play(move)
        return game

    def group(self, name, seat):
        game = self.game
        one = game.soloist if name in ("soloist", "takers") else seat
        if name in ("me", "soloist"):
            return [one]
        return [other for other in self.seats if name == "table" or game.side(other) == game.side(one)]

    def cards_of(self, seats):
        piles = [*map(self.game.captured, seats), *[self.game.discards] * len(self.exchangers & {*seats})]
        return [card for pile in piles for card in pile]

    def points(self, seats):
        rules, cards = self.game.rules, self.cards_of(seats)
        points = rules.trick.points(cards) + rules.points_per_trick * self.tricks(seats)
        points += rules.last_trick * self.won(seats, -1)
        return points - (2 * (len(cards) // 3) + (len(cards) % 3 > 0)) * (rules.counting == "threes")

    def tricks(self, seats):
        return sum(trick.winner in seats for trick in self.game.tricks)

    def bid(self, seats):
        values = {offer.word: offer.value for offer in OFFERS}
        return sum(values.get(word) or int(word) for seat, word in self.last_bids.items() if seat in seats)

    def size(self, seats):
        return len(seats)

    def said(self, seats, word):
        return sum((seat, word) in self.announced or self.last_bids.get(seat) == word for seat in seats)

    def took(self, seats, cards):
        return sum(card in cards for card in self.cards_of(seats))

    def won(self, seats, trick):
        return self.game.tricks[trick].winner in seats

    def played(self, seats, cards, trick):
        leader, in_order, _ = self.game.tricks[trick]
        return sum(in_order[(seat - leader) % len(in_order)] in cards for seat in seats)

    def flag(self, name, seat):
        if name == "is_taker":
            return seat in self.group("takers", seat)
        return seat == (self.game.dealer if name == "is_dealer" else self.game.soloist)

    def value(self, tree, seat):
        match tree:
            case int():
                return tree
            case ("flag", name):
                return self.flag(name, seat)
            case ("term", group, name, *arguments):
                return getattr(self, name)(self.group(group, seat), *arguments)
            case ("sum", group, inner):
                return sum(self.value(inner, other) for other in self.group(group, seat))
            case ("highest", inner):
                return max(self.value(inner, other) for other in self.seats)
            case ("floordiv", inner, divisor):
                return self.value(inner, seat) // divisor
            case ("lookup", inner, numbers):
                return numbers[min(abs(self.value(inner, seat)), len(numbers) - 1)]
            case (name, *operands):
                work = LOGIC[name][1] if name in LOGIC else (OPERATORS | SIGNS)[name]
                return work(*(self.value(operand, seat) for operand in operands))


def formula(tree):
    match tree:
        case int():
            return scoring.Formula(tree)
        case ("flag", name):
            return getattr(scoring, name)
        case ("term", group, name, *arguments):
            term = getattr(getattr(scoring, group), name)
            return term(*arguments) if arguments else term
        case ("sum", group, inner):
            return getattr(scoring, group).sum(formula(inner))
        case ("highest", inner):
            return scoring.highest(formula(inner))
        case ("floordiv", inner, divisor):
            return formula(inner) // divisor
        case ("lookup", inner, numbers):
            index, last = abs(formula(inner)), len(numbers) - 1
            return scoring.lookup(scoring.where(index > last, last, index), numbers)
        case (name, int() as number, second) if name in (*OPERATORS, "and", "or"):  # a reflected operator
            return (OPERATORS.get(name) or LOGIC[name][0])(number, formula(second))
        case (name, *operands):
            return ((OPERATORS | SIGNS).get(name) or LOGIC[name][0])(*map(formula, operands))


@functools.cache
def rules_of(name):
    return tc.Rules(name=name, **GAMES[name])


@functools.cache
def deals_of(name):
    return [Deal(name, seed) for seed in range(24)]


def groups_of(name):
    has_auction = isinstance(GAMES[name]["stages"][0], Auction)
    return ["me", "side", "table", *["soloist", "takers"] * has_auction]


@functools.cache
def terms_of(name):
    """Every flag, and every term for every group."""
    rules, groups = rules_of(name), groups_of(name)
    cards = tc.CardSet(list(rules.deck)[1::2])
    words = {"called": ["play", "top", "slam", "double"], "tarot": ["play", "high"]}.get(name, ["0", "2"])
    terms = [
        ("points",),
        ("tricks",),
        ("bid",),
        ("size",),
        ("took", cards),
        ("took", rules.deck.cards - cards),
    ]
    terms += [("won", 0), ("won", -1), ("played", cards, 1), ("played", cards, -1)]
    terms += [("said", word) for word in words]
    flags = ["is_dealer", *["is_soloist", "is_taker"] * ("soloist" in groups)]
    return [("term", group, *term) for group in groups for term in terms] + [("flag", flag) for flag in flags]


def random_tree(name, rng, depth):
    if not depth:
        return rng.randint(-9, 9) if rng.random() < 0.2 else rng.choice(terms_of(name))
    kind = rng.choice([*OPERATORS, *SIGNS, *LOGIC, "sum", "highest", "floordiv", "lookup", "add", "sub"])
    a, b, c = (random_tree(name, rng, rng.randrange(depth)) for _ in range(3))
    others = {
        "where": (a, b, c),
        "sum": (rng.choice(groups_of(name)), a),
        "floordiv": (("sub", a, 5), rng.randint(1, 7)),
        "lookup": (a, rng.sample(range(-50, 50), rng.randint(1, 6))),
    }
    return kind, *others.get(kind, (a,) if kind in (*SIGNS, "not", "highest") else (a, b))


def check(rules, tree, deal):
    game = deal.replayed(rules)
    scores = [deal.value(tree, seat) if game.tricks else 0 for seat in deal.seats]
    assert list(game.scores) == scores, rules.score
    return game


@pytest.mark.parametrize("name", GAMES)
def test_every_term_of_every_group(name):
    for tree in terms_of(name):
        rules = tc.Rules(name=name, **GAMES[name], score=formula(tree))
        for deal in deals_of(name):
            check(rules, tree, deal)


def test_the_deals_have_the_cases_that_matter():
    called, tarot = deals_of("called"), deals_of("tarot")
    assert {len(deal.group("takers", 0)) for deal in called if deal.game.tricks} == {1, 2}
    assert {len(deal.announced) for deal in called} == {0, 1, 2}
    assert any(not deal.game.tricks for deal in called)
    assert any(deal.game.history[:3] == (tc.Bid.PASS,) * 3 for deal in tarot)
    assert any(isinstance(event, events.PipPaid) for deal in tarot for event in deal.game.view(0).events)


def test_random_formulas():
    kinds = set()

    @settings(max_examples=200)
    @given(st.sampled_from(list(GAMES)), st.integers(1, 5), st.randoms(use_true_random=True))
    def agrees(name, depth, rng):
        tree = random_tree(name, rng, depth)
        try:
            rules = tc.Rules(name=name, **GAMES[name], score=formula(tree))
        except tc.InvalidRules as error:
            assert "could reach" in str(error)
            reject()
        kinds.add(tree[0])
        for deal in rng.sample(deals_of(name), 3):
            game = check(rules, tree, deal)
            sign, mean = -1 if rules.lowest_wins else 1, sum(game.scores) / rules.players
            assert game.result.payoffs == pytest.approx([sign * (score - mean) for score in game.scores])
            assert game.view(None).scores == game.view(0).scores == game.scores
        assert tc.from_dict(tc.to_dict(rules)) == rules

    agrees()
    assert kinds == {*OPERATORS, *SIGNS, *LOGIC, "sum", "highest", "floordiv", "lookup"}
