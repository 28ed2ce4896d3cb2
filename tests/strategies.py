"""Hypothesis strategies for rule sets."""

import copy
import operator

import model
import model_stages as stages
from hypothesis import strategies as st
from model_bridge import SUITS, to_named, to_rules

from trickcore import scoring

_DECKS = {
    "italian": model.deck_of(model.ITALIAN_RANKS),
    "french": model.deck_of(model.FRENCH_RANKS),
    "tarot": model.TAROT,
}
_VALUES = [[0, 0, 1, 2], [0, 0, 0, 0, 3, 11], [-3, 0, 0, 5], [1], [-200, 300]]
_FOLLOWS = ["free", "free", "suit", "suit_or_trump", "overtrump"]


def _with_card_values(rng, family, spec):
    ranks = sorted({rank for suit, rank in _DECKS[family] if suit < 4})
    spec.orders = [rng.sample(ranks, len(ranks)) for _ in range(4)]
    lifted = rng.sample(spec.deck, min(rng.choice([0, 0, 4]), len(spec.deck)))
    spec.trumps = [c for c in spec.deck if c in lifted or (c[0] == model.TRUMPS and c != model.FOOL)]
    rng.shuffle(spec.trumps)
    values = rng.choice(_VALUES)
    spec.points = {card: rng.choice(values) for card in spec.deck}
    spec.per_trick, spec.last_trick = rng.choice([0, 0, 1, -2]), rng.choice([0, 0, 3, -5])
    return spec


@st.composite
def rule_sets(draw, two_sided=False, most_cards=78):
    """Valid rules with no stage and no rule of play but the trick's, and the model's account of them."""
    rng = draw(st.randoms(use_true_random=True))
    family = rng.choice(sorted(_DECKS))
    players = rng.choice([2, 2, 4, 6] if two_sided else [2, 3, 4, *range(2, 9)])
    sides = 2 if two_sided else rng.choice([n for n in range(2, players + 1) if players % n == 0])
    most_tricks = min(len(_DECKS[family]), most_cards) // players
    tricks = rng.choice([most_tricks, rng.randint(1, most_tricks)])
    deck = sorted(rng.sample(_DECKS[family], tricks * players))
    follow = rng.choice(_FOLLOWS)
    hand_size = rng.randint(1, tricks) if follow == "free" else tricks
    trump = rng.choice([None, rng.randrange(4), "dealers_last"] + ["turn_up"] * 2 * (hand_size < tricks))
    spec = _with_card_values(rng, family, model.Spec(players, sides, hand_size, deck, [], {}, follow, trump))
    return to_rules(spec, family), spec


class _Mixer:
    """Picks parts that mostly fit together. Now and then it is careless, and the mix may be refused."""

    def __init__(self, rng, most_cards, shapes_contracts):
        self.rng, self.family, self.shapes_contracts = rng, rng.choice(sorted(_DECKS)), shapes_contracts
        self.has_late_parts = self.contract_chance(0.4)
        self.has_auction = self.chance(0.55)
        players = min(rng.choice([2, 3, 3, 3, 4, 4, 5, rng.randint(6, 8)]), most_cards // 2)
        most_tricks = min(len(_DECKS[self.family]), most_cards) // players
        size = players * rng.choice([most_tricks, rng.randint(1, most_tricks)])
        self.spec = spec = model.Spec(players, 2, size // players, [], [], {})
        self.keeps_sides = self.has_auction and (self.contract_chance(0.35) or self.late_chance(0.5))
        self.has_fixed_sides = self.keeps_sides or not self.has_auction
        if self.has_fixed_sides:
            spec.sides = rng.choice([n for n in range(2, players + 1) if players % n == 0])
            if self.chance(0.3):
                spec.sides = rng.randint(2, min(players, 3))
                spec.seating = rng.sample(
                    [*range(spec.sides), *rng.choices(range(2), k=players)][:players], players
                )
        stock = (
            rng.choice(["none", "none", "left out", "left out", "left out", "drawn", "shown"])
            if spec.hand_size > 1
            else "none"
        )
        if stock != "none":
            spec.hand_size, spec.left_out = rng.randint(1, spec.hand_size - 1), stock == "left out"
            size -= rng.randrange(players) * spec.left_out
        self.has_stock, self.draws = stock != "none", stock in ("drawn", "shown")
        self.draws_unseen, spec.shown_draws = stock == "drawn", stock == "shown"
        # Few suits make for long ones, in which duties and bans bite.
        suits = rng.sample(range(5), rng.choice([2, 3, 5]))
        pool = sorted(_DECKS[self.family], key=lambda card: (card[0] not in suits, rng.random()))
        if self.family == "tarot" and self.chance(0.7):
            pool.sort(key=lambda card: card != model.FOOL)
        spec.deck = sorted(pool[:size])
        _with_card_values(rng, self.family, spec)
        self.declarations = [stages.Offer(word) for word in ("red", "black", "low")]
        self.add_stages()
        self.add_rules_of_play()
        if shapes_contracts:
            self.vary_trick(spec)
            self.add_effects_of_offers()
        self.add_asides()
        self.add_late_parts()
        self.add_conditions()

    def chance(self, chance, fits=True):
        return self.rng.random() < (chance if fits else chance / 20)

    def contract_chance(self, chance, fits=True):
        return self.shapes_contracts and self.chance(chance, fits)

    def late_chance(self, chance, fits=True):
        """For the parts that came with Schnapsen and Bridge."""
        return self.has_late_parts and self.chance(chance, fits)

    def cards(self, most=None):
        deck = self.spec.deck
        if most is None and self.chance(0.5):
            suit = self.rng.choice(deck)[0]
            return [card for card in deck if card[0] == suit]
        return self.rng.sample(deck, self.rng.randint(1, min(most or len(deck), len(deck))))

    def by_trump(self, cards):
        """Now and then, some of them are named by the trump instead."""
        has_trumps = self.spec.trump is not None or self.has(stages.NameTrump)
        if self.family == "tarot" or not cards or not self.chance(0.4, has_trumps):
            return cards
        named = [(model.OF_TRUMPS, card[1]) if self.chance(0.7) else card for card in cards]
        return list(dict.fromkeys(named))

    def has(self, kind):
        return any(isinstance(stage, kind) for stage in self.spec.stages)

    def role(self):
        if self.chance(0.5, self.has(stages.Auction)):
            return "after_soloist" if self.late_chance(0.3) else "soloist"
        if self.chance(0.4, not self.has_stock):
            return self.rng.choice(self.spec.deck)
        return self.rng.choice([*sorted(model.STEPS_FROM_DEALER), self.rng.randrange(self.spec.players)])

    def auction(self, calls):
        rng, offers = self.rng, []
        for word in rng.sample(["play", "solo", "grand slam", "61", "king", "misère"], rng.randint(1, 5)):
            needs = rng.choice(offers).word if offers and self.chance(0.25) else None
            value = rng.randint(0, max(1, sum(map(abs, self.spec.points.values())) // 2))
            offers.append(stages.Offer(word, value, needs, self.cards() if self.chance(0.3, calls) else None))
            offers[-1].stock_side = rng.randrange(2) if self.chance(0.25, self.spec.left_out) else None
        auction = stages.Auction(
            offers, self.role(), self.chance(0.3), rng.choice(["redeal", "dealer", "dealer"])
        )
        auction.keeps_sides = self.keeps_sides
        if self.late_chance(0.8):
            auction.once, auction.pass_is_final, auction.doubles = False, False, rng.randrange(3)
            auction.first_of_strain = self.chance(0.6)
            auction.all_pass = rng.choice([auction.all_pass, "stuck"])
        elif self.contract_chance(0.6):
            auction.rounds = rng.choice([1, 1, 2, 3])
            vars(auction).update(rng.choice([{}, {"first_bid_wins": True}, {"hold": "yes", "once": False}]))
            auction.all_pass = rng.choice([auction.all_pass, "stuck"])
        if auction.pass_is_final and self.chance(0.3):
            cards, held = self.cards(), rng.randrange(2)
            auction.throw_in = stages.ThrowIn("misdeal", cards[:held], cards[held:][: 2 if held else 8])
        return auction

    def declare(self):
        """A second one has the first offers of the first."""
        del self.declarations[self.rng.randint(1, 3) :]
        offers = list(self.declarations)
        return stages.Declare(offers, self.role(), self.chance(0.5), self.chance(0.2))

    def offers(self):
        offers = [offer for stage in self.spec.stages for offer in getattr(stage, "offers", ())]
        return list({offer.word: offer for offer in offers}.values())

    def call_card(self, may_name_trump):
        call = stages.CallCard(None, self.chance(0.6, may_name_trump), may_open_suit=self.chance(0.6))
        if self.chance(0.4):
            first, second, *rest = self.rng.sample(self.spec.deck, len(self.spec.deck))
            call.cards, call.tiers = [first], [[second], rest]
        elif self.chance(0.3):
            call.cards = self.cards()
        return call

    def add_stages(self):
        rng, spec = self.rng, self.spec
        calls = self.chance(0.6, not self.has_fixed_sides and spec.players > 2 and not self.draws)
        most_more = (len(spec.deck) - 1) // spec.players - spec.hand_size
        deals_more = self.contract_chance(0.3, spec.left_out and most_more > 0)
        exchanges = self.chance(0.6, spec.left_out and not deals_more)
        makers = {
            "auction": lambda: self.auction(calls),
            "bids": lambda: stages.TrickBids(self.chance(0.6), self.chance(0.5)),
            "pass": lambda: stages.PassCards(
                rng.randint(1, min(spec.hand_size, 3)), rng.choices(range(-2, 4), k=spec.players)
            ),
            "name": lambda: stages.NameTrump(self.role(), self.chance(0.3)),
            "call": lambda: self.call_card("name" not in names),
            "exchange": lambda: stages.Exchange(
                "soloist" if self.chance(0.8, calls) else self.role(),
                self.cards(spec.hand_size) if self.chance(0.7) else [],
                self.chance(0.5),
                self.cards() if self.chance(0.4) else [],
            ),
            "more": lambda: stages.DealMore(rng.randint(1, max(most_more, 1))),
            "slam": lambda: stages.Announce("slam", self.chance(0.4)),
            "open": lambda: stages.Announce("open", self.chance(0.4)),
            "declare": self.declare,
            "declare again": self.declare,
        }
        names = ["auction"] * self.has_auction + ["bids"] * self.chance(0.5, not self.has_auction)
        names += ["pass"] * self.chance(0.4, not exchanges and not deals_more) + ["name"] * self.chance(0.3)
        names += ["call"] * calls + ["exchange"] * exchanges + ["more"] * deals_more
        names += [word for word in ("slam", "open") if self.chance(0.25, self.has_auction)]
        names += ["declare", "declare again"][: rng.randint(1, 2) * self.contract_chance(0.35)]
        lateness = {"call": 0.9, "slam": 0.9, "open": 0.9, "exchange": 0.6, "more": 0.6, "name": 0.3}
        names.sort(key=lambda name: lateness.get(name, 0) + rng.random())
        spec.stages = []
        for name in names:
            spec.stages.append(makers[name]())

    def add_rules_of_play(self):
        rng, spec = self.rng, self.spec
        if self.chance(0.8, not self.draws_unseen):
            spec.follow = rng.choice(_FOLLOWS[2:])
        names_trump = self.has(stages.NameTrump) or any(getattr(s, "names_trump", 0) for s in spec.stages)
        if self.chance(0.8, not names_trump):
            turned_up = ["turn_up"] * 2 * self.has_stock + ["dealers_last"] * (not self.has(stages.PassCards))
            spec.trump = rng.choice(
                [rng.randrange(4), *turned_up * self.chance(1, not self.has(stages.Exchange))]
            )
        for stage in spec.stages:
            if isinstance(stage, stages.DealMore) and self.chance(0.6):
                stage.turn_up_to, spec.trump = self.role(), "proposed"
            if isinstance(stage, stages.Exchange) and self.contract_chance(0.4):
                stage.counts = False
                if self.chance(0.6):
                    stage.takes, stage.shown, spec.trump = "turn_up", False, "proposed"
        if spec.trump in ("turn_up", "proposed") and not names_trump:
            spec.trump = "proposed" if self.contract_chance(0.3) else "turn_up"
        if self.chance(0.35, not self.has_stock and not any(getattr(s, "leads", 0) for s in spec.stages)):
            spec.opening_card = rng.choice(spec.deck)
        if self.chance(0.5, not spec.opening_card):
            spec.leader = self.role()
        for _ in range(rng.randint(1, 4) * self.chance(0.5, not self.draws_unseen)):
            cards = [card for card in self.cards() if card != model.FOOL or self.chance(0.1)]
            until = self.cards() if self.chance(0.4) else []
            cards = [(model.OF_TRUMPS, None)] if self.by_trump(cards) != cards else self.by_trump(cards)
            ban = model.Ban(cards, rng.choice(["lead", "first trick"]), self.by_trump(until))
            spec.bans = [*spec.bans, ban]
        spec.partners_look = self.chance(
            0.8, self.draws and self.has_fixed_sides and spec.sides < spec.players
        )
        if self.chance(0.5, spec.left_out and not self.has(stages.Exchange)):
            spec.stock_side = rng.randrange(spec.sides)
        has_call = self.has(stages.CallCard)
        if self.chance(0.8, model.FOOL in spec.deck):
            spec.fool = rng.choice(["kept", *["pip"] * (not has_call), *["french"] * 2 * (spec.sides == 2)])
        counted = len(spec.deck) if self.has(stages.Exchange) else spec.tricks * spec.players
        spec.threes = self.chance(0.3, spec.sides == 2 and counted % 3 == 0 and not has_call)
        if (spec.fool in ("pip", "french") or spec.threes) and self.chance(0.9):
            spec.points = {card: 1 if model.is_pip(card) else rng.randint(1, 5) for card in spec.deck}

    def vary_trick(self, trick):
        rng, spec = self.rng, self.spec
        if self.chance(0.12, not self.draws_unseen and all(ban.on == "lead" for ban in spec.bans)):
            trick.follow = "jass"
        if trick.follow in ("suit_or_trump", "overtrump"):
            trick.must_trump_partner = not self.chance(0.5, not self.has(stages.CallCard))
        plain = [card for card in spec.deck if card[0] != model.TRUMPS and card not in trick.trumps]
        if self.chance(0.25):
            trick.trump_order = {suit: rng.sample(plain, min(2, len(plain))) for suit in range(4)}
        if self.chance(0.25, spec.fool not in ("pip", "french")):
            trick.trump_points = {card: rng.choice([1, 20]) for card in plain if self.chance(0.4)}

    def add_effects_of_offers(self):
        rng, spec = self.rng, self.spec
        may_sit_out = self.has_fixed_sides and spec.sides < spec.players and not self.draws
        for offer in self.offers() * self.chance(0.8, may_sit_out):
            offer.alone = self.chance(0.6)
        if any(offer.alone for offer in self.offers()) and self.chance(0.9):
            spec.fool, spec.threes, spec.opening_card, spec.stock_side = "taken", False, None, None
            spec.leader = "after_dealer" if isinstance(spec.leader, tuple) else spec.leader
            for offer in self.offers():
                offer.stock_side = None
        for offer in self.offers() * self.chance(0.5):
            offer.trump = rng.choice([None, rng.randrange(4)])
            if self.chance(0.3):
                offer.trick = other = copy.copy(spec)
                other.orders = [order[::-1] for order in spec.orders]
                other.trumps = [card for card in spec.trumps if card[0] == model.TRUMPS]
                other.trump_order, other.trump_points, other.must_trump_partner = {}, {}, True
                if self.chance(0.5, spec.fool not in ("pip", "french") and not spec.threes):
                    other.points = {card: rng.choice([0, 1, 7]) for card in spec.deck}
                other.follow = rng.choice(_FOLLOWS) if self.chance(1, not self.draws_unseen) else "free"
                self.vary_trick(other)

    def add_asides(self):
        rng, spec = self.rng, self.spec
        for word in ["pair", "run", "long run"][: rng.randint(1, 3) * self.chance(0.4)]:
            cards, count, without = self.cards(min(spec.hand_size, 2)), None, []
            if self.chance(0.6, not self.draws_unseen):
                cards = spec.melds[-1].cards if spec.melds and self.chance(0.5) else self.cards()
                count = rng.randint(1, min(len(cards), spec.hand_size, 3))
            if self.chance(0.4, not self.draws_unseen):
                without = [card for card in self.cards(2) if card not in cards]
            cards, without = self.by_trump(cards), self.by_trump(without)
            meld = model.Meld(word, rng.randrange(30), cards, count, without)
            meld.on = "any trick" if self.contract_chance(0.6, not count and not without) else "first trick"
            meld.binds = self.contract_chance(
                0.7, not (count or spec.bans or spec.opening_card or self.has(stages.CallCard))
            )
            spec.melds = [*spec.melds, meld]
        selects = any(offer.trick or offer.trump is not None for offer in self.offers())
        if self.chance(0.8, self.draws and not selects):
            spec.trump = "turn_up" if self.chance(1, not self.has(stages.NameTrump)) else spec.trump
            suits = [[card for card in spec.deck if card[0] == suit] for suit in range(5)]
            # In each suit the second card is given for the rest, and then the first for the second.
            suits = [rng.sample(cards, len(cards)) for cards in suits if len(cards) > 2]
            spec.swaps = [
                model.Swap([cards[1] for cards in suits], [card for cards in suits for card in cards[2:]]),
                model.Swap([cards[0] for cards in suits], [cards[1] for cards in suits]),
            ][: 2 * bool(suits)]

    def add_late_parts(self):
        rng, spec = self.rng, self.spec
        selects = any(offer.trick for offer in self.offers())
        if self.late_chance(0.2, not self.draws_unseen):
            spec.follow = "win"
        if self.late_chance(0.7, self.draws and not selects):
            spec.follow_after_stock = rng.choice(["win", "win", *_FOLLOWS[1:]])
        spec.may_close = self.late_chance(0.7, self.draws and spec.fool == "taken" and not spec.threes)
        has_partners = self.keeps_sides and spec.sides < spec.players
        spec.dummy = self.late_chance(0.7, has_partners and not self.draws_unseen and not spec.opening_card)
        if self.late_chance(0.3):
            spec.vulnerable_seats = rng.sample(range(spec.players), rng.randint(1, spec.players))
        for meld in spec.melds:
            meld.on = "lead" if self.late_chance(0.6, not meld.count and not meld.without) else meld.on
            meld.trump_value = 40 if self.late_chance(0.5) else None
        has_first_trick_meld = any(meld.on == "first trick" for meld in spec.melds)
        for swap in spec.swaps:
            swap.on, swap.needs_trick = (
                "lead" if self.late_chance(0.5) else "any turn",
                not self.late_chance(0.5, not has_first_trick_meld),
            )

    def add_conditions(self):
        rng, spec = self.rng, self.spec
        if self.chance(0.25):
            (formula, plain), least, span = self.formula(1), rng.choice([0, -3]), rng.choice([4, 1000])
            after = model.Term(lambda deal, seat: plain(deal, seat) % span + least, formula % span + least)
            shared_by = rng.choice(["seat", "table", *["side"] * self.chance(1, self.has_fixed_sides)])
            spec.carry = model.Carry(after, span - 1 + least, least, shared_by)
        if not self.chance(0.45):
            return
        for part in [*spec.stages, *self.offers(), *spec.melds]:
            may_have_one = getattr(part, "all_pass", "dealer") == "dealer" and not isinstance(
                part, stages.DealMore
            )
            if self.chance(0.35, may_have_one):
                part.when = self.condition()
        for stage in spec.stages:
            if isinstance(stage, stages.Exchange) and stage.when and self.chance(0.5):
                spec.stock_side = rng.randrange(2)
        if self.chance(0.4, not self.has(stages.CallCard)):
            spec.ends_when = self.condition()
        if spec.may_close and self.chance(0.4):
            spec.may_close = self.condition()
        if self.chance(0.5):
            spec.open_hands = self.condition() if self.chance(0.7, not self.draws_unseen) else True

    def condition(self):
        (formula, plain), limit = self.term(is_public=self.chance(0.97)), self.rng.randrange(3)
        compare = self.rng.choice([operator.gt, operator.gt, operator.eq, operator.ne])
        return model.Term(lambda deal, seat: compare(plain(deal, seat), limit), compare(formula, limit))

    def term(self, is_public=False):
        """A formula, and the same as a function of a Model and a seat."""
        rng, spec = self.rng, self.spec
        groups = {
            "me": lambda deal, seat: [seat],
            "side": lambda deal, seat: deal.allies(seat),
            "table": lambda deal, seat: deal.seats,
            "soloist": lambda deal, seat: [other for other in deal.seats if other == deal.soloist],
            "takers": lambda deal, seat: [] if deal.soloist is None else deal.allies(deal.soloist),
        }
        names = list(groups)[: 5 if self.chance(1, self.has_auction) else 3]
        hidden = ("side", "takers") if is_public and self.has(stages.CallCard) else ()
        name = rng.choice([name for name in names if name not in hidden])
        group, cards, trick = getattr(scoring, name), self.by_trump(self.cards()), rng.randrange(spec.tricks)
        suit, turn_ups = rng.choice([None, *range(4)]), self.cards()
        terms = [
            (
                scoring.trump_is(None if suit is None else SUITS[suit]),
                lambda deal, seats: int((deal.trump if deal.trump in range(4) else None) == suit),
            ),
            (group.tricks, model.Model.tricks_won),
            (group.size, lambda deal, seats: len(seats)),
            (group.won(trick), lambda deal, seats: sum(won[2] in seats for won in deal.tricks[trick:][:1])),
        ]
        if not (is_public and self.has(stages.Exchange)):
            terms += 2 * [
                (group.points, model.Model.points),
                (
                    group.took(to_named(cards)),
                    lambda deal, seats: len({*deal.taken(seats)} & {*deal.named(cards)}),
                ),
            ]
        if not is_public and self.contract_chance(0.4):
            terms += [
                (
                    group.held(to_named(cards)),
                    lambda deal, seats: len(deal.held(seats) & {*deal.named(cards)}),
                )
            ] * 2
            terms += (
                [(group.matadors, model.Model.matadors)] * 2 * (spec.trump in range(4) or bool(spec.trumps))
            )
        if self.chance(1, isinstance(spec.trump, str)):
            terms += [
                (
                    scoring.turned_up(to_named(turn_ups)),
                    lambda deal, seats: int(deal.first_turn_up in turn_ups),
                )
            ]
        if self.contract_chance(0.3, self.has_auction):
            terms += 3 * [(scoring.auction_round, lambda deal, seats: deal.auction_round)]
        if self.chance(1, spec.carry):
            terms += 2 * [(group.carry, lambda deal, seats: sum(deal.carry[seat] for seat in seats))]
        if self.chance(1, self.has_auction or self.has(stages.TrickBids)):
            terms += 2 * [
                (group.bid, lambda deal, seats: sum(deal.bids[s].value for s in seats if deal.bids[s]))
            ]
        if self.chance(1, any(getattr(stage, "word", "") == "slam" for stage in spec.stages)):
            terms += 3 * [
                (group.said("slam"), lambda deal, seats: sum("slam" in deal.said[s] for s in seats))
            ]
        if self.chance(1, self.has(stages.Declare)):
            terms += 3 * [(group.said("red"), lambda deal, seats: sum("red" in deal.said[s] for s in seats))]
        if self.chance(1, spec.melds):
            terms += 2 * [
                (group.melds, lambda deal, seats: deal.standing(seats)[2]),
                (group.said("pair"), lambda deal, seats: sum("pair" in deal.said[s] for s in seats)),
            ]
        if spec.may_close:
            figures = [
                group.points_at_closing,
                group.tricks_at_closing,
                *[group.melds_at_closing] * bool(spec.melds),
            ]
            terms += [(group.closed, lambda deal, seats: int(deal.closer in seats))] + 2 * [
                (figure, lambda deal, seats, place=place: deal.standing_at_closing(seats)[place])
                for place, figure in enumerate(figures)
            ]
        if any(getattr(stage, "doubles", 0) for stage in spec.stages):
            terms += 3 * [(scoring.doubles, lambda deal, seats: deal.doubles)]
        if spec.vulnerable_seats:
            terms += 2 * [(group.vulnerable, lambda deal, seats: len({*seats} & {*spec.vulnerable_seats}))]
        formula, plain = rng.choice(terms)
        return formula, lambda deal, seat: plain(deal, groups[name](deal, seat))

    def formula(self, depth):
        if not depth:
            return self.term()
        (left, plain_left), (right, plain_right) = self.formula(depth - 1), self.term()
        join = self.rng.choice([operator.add, operator.sub, operator.sub, operator.mul, operator.ge])
        right = right.labelled(self.rng.choice(["bonus", "nil made"])) if self.chance(0.3) else right
        return join(left, right), lambda deal, seat: int(
            join(plain_left(deal, seat), plain_right(deal, seat))
        )


def solo(rng, most_cards):
    """The arguments of to_rules for a game with Tarocchi's parts, which the fast paths take for their own."""
    tricks = rng.randint(2, most_cards // 3)
    hand_size = rng.choice([tricks - 1, rng.randint(1, tricks - 1)])
    size = 3 * tricks - rng.choice([0, 0, 1, 2])
    pip, others = (model.CUPS, 2), [card for card in model.TAROT if card not in (model.FOOL, (model.CUPS, 2))]
    deck = sorted([model.FOOL, pip, *rng.sample(others, size - 2)])
    trump = rng.choice([None, None, rng.randrange(4)])
    spec = _with_card_values(
        rng, "tarot", model.Spec(3, 2, hand_size, deck, [], {}, rng.choice(_FOLLOWS[1:]), trump)
    )
    spec.left_out, spec.fool, spec.leader = True, "pip", "before_dealer"
    spec.threes = size % 3 == 0 and rng.random() < 0.4
    pip_value = 1 if spec.threes else rng.randrange(3)
    spec.points = {card: pip_value if model.is_pip(card) else rng.randint(1, 5) for card in deck}
    spec.points[model.FOOL] += pip_value
    spec.trumps = [card for card in spec.trumps if card != model.FOOL]
    offer = stages.Offer("play", rng.randint(0, sum(spec.points.values())))
    spec.stages = [
        stages.Auction([offer], "dealer", True, rng.choice(["redeal", "dealer"])),
        stages.Exchange(never=rng.sample(deck, rng.randint(0, hand_size))),
    ]
    return spec, "tarot", None


def mixture(rng, most_cards):
    """The arguments of to_rules for a mix of stages, rules of play and a score. It may not be valid."""
    if rng.random() < 0.1:
        return solo(rng, most_cards)
    mixer, formula = _Mixer(rng, most_cards, rng.random() < 0.7), None
    if mixer.chance(0.6):
        formula, mixer.spec.score = mixer.formula(rng.randrange(4))
    mixer.spec.lowest_wins = mixer.chance(0.3, formula is not None or not mixer.has_auction)
    return mixer.spec, mixer.family, formula


@st.composite
def solos(draw):
    spec, family, _ = solo(draw(st.randoms(use_true_random=True)), draw(st.sampled_from([12, 30, 78])))
    return to_rules(spec, family), spec


@st.composite
def mixtures(draw, most_cards=78):
    rng = draw(st.randoms(use_true_random=True))
    return mixture(rng, rng.choice([most_cards, *[min(most_cards, 20)] * 5]))
