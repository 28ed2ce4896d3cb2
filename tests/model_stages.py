"""The model's stages. Each has the fields of its namesake in trickcore.stages, and runs on a Model."""

import itertools
from dataclasses import dataclass, field

from model import Ban, Term

SUIT_WORDS = ["coins", "cups", "swords", "batons"]


@dataclass
class Stage:
    when: Term | None = field(default=None, kw_only=True)

    def skip(self, deal):
        pass


@dataclass
class Offer:
    word: str
    value: int = 0
    needs: str | None = None
    calls: list | None = None
    stock_side: int | None = None
    when: Term | None = None
    trump: int | None = None
    trick: object = None  # a Spec, for its order, its points and its duty
    alone: bool = False

    def take_effect(self, deal, seat):
        for partner in deal.allies(seat) if self.alone and seat not in deal.sitting_out else ():
            if partner != seat and partner not in deal.sitting_out:
                deal.sitting_out.add(partner)
                deal.tell("SatOut", partner)
                deal.notes.add("dealer sits out" if partner == deal.dealer else "sits out")
        if self.trick:
            deal.trick, deal.trump = self.trick, None
            deal.notes.add("trick selected")
        if self.trump is not None:
            deal.trump = self.trump
            deal.notes.add("trump offered")


@dataclass
class ThrowIn:
    word: str
    cards: list = ()
    without: list = ()

    def words_for(self, hand):
        return [self.word] if {*self.cards} <= {*hand} and {*self.without}.isdisjoint(hand) else []


class ThrownIn(Exception):
    pass


@dataclass
class Auction(Stage):
    offers: list
    first: object = "after_dealer"
    once: bool = False
    all_pass: str = "redeal"
    throw_in: ThrowIn | None = None
    keeps_sides: bool = False
    first_bid_wins: bool = False
    rounds: int = 1
    hold: str | None = None
    pass_is_final: bool = True
    doubles: int = 0
    first_of_strain: bool = False

    def run(self, deal):
        seats = deal.round_from(deal.seat_in_role(self.first))
        talk = self.duels if self.hold else self.in_turn if self.pass_is_final else self.until_all_pass
        try:
            for deal.auction_round in range(1, self.rounds + 1):
                deal.passed = set()
                if (bidder := (yield from talk(deal, seats))) is not None:
                    return self.close(deal, bidder)
        except ThrownIn:
            return "thrown in"
        return self.close(deal, None) if self.all_pass == "dealer" else "thrown in"

    def speak(self, deal, seat, words, is_last):
        """Returns the word, or None for a pass."""
        is_stuck = words and is_last and self.all_pass == "stuck" and deal.auction_round == self.rounds
        others = self.throw_in.words_for(deal.hands[seat]) if self.throw_in else []
        word = yield seat, "bidding", [*sorted(words + others, key="play".__eq__), *["pass"] * (not is_stuck)]
        deal.tell("BidMade", seat, word)
        deal.notes.update(["stuck"] * bool(is_stuck))
        if word in others:
            deal.proved.update(self.throw_in.cards)
            deal.notes.add(word)
            raise ThrownIn
        deal.passed.update([seat] * (word == "pass"))
        return None if word == "pass" else word

    def bid(self, deal, seat, doubles=()):
        """Returns the seat's word, or None for a pass."""
        made = deal.heard
        higher = (
            self.offers[[offer.word for offer in self.offers].index(made[-1].word) + 1 :]
            if made
            else self.offers
        )
        needs = [None, *(offer.word for offer in made)]
        offers = {
            offer.word: offer for offer in higher if offer.needs in needs and deal.allows(offer.when, seat)
        }
        is_last = not made and len(deal.passed) == len(deal.seats) - 1
        if (word := (yield from self.speak(deal, seat, [*offers, *doubles], is_last))) in offers:
            deal.bids[seat] = offers[word]
            deal.heard.append(offers[word])
        return word

    def in_turn(self, deal, seats):
        waiting, bidder = list(seats), None
        while waiting and waiting != [bidder]:
            seat = waiting.pop(0)
            if (yield from self.bid(deal, seat)):
                bidder = seat
                waiting += [] if self.once else [seat]
                if self.first_bid_wins or deal.bids[seat] is self.offers[-1]:
                    break
        return bidder

    def until_all_pass(self, deal, seats):
        bids, passes = [], 0
        for seat in itertools.cycle(seats):
            is_ours = bool(bids) and bids[-1][0] in deal.allies(seat)
            doubles = ["double"] * bool(bids and not is_ours and deal.doubles == 0 < self.doubles)
            doubles += ["redouble"] * (is_ours and deal.doubles == 1 < self.doubles)
            has_passed = seat in deal.passed
            word = yield from self.bid(deal, seat, doubles)
            passes = 0 if word else passes + 1
            if word in doubles:
                deal.doubles += 1
                deal.notes.add(word)
            elif word:
                bids, deal.doubles = [*bids, (seat, deal.bids[seat])], 0
                deal.notes.update(["bid after a pass"] * has_passed)
            if passes == len(seats) - bool(bids):
                break
        if not bids or not self.first_of_strain:
            return bids[-1][0] if bids else None
        bidder, last = bids[-1]
        in_strain = [seat for seat, bid in bids if bid.trump == last.trump and bid.trick is last.trick]
        first = next(seat for seat in in_strain if seat in deal.allies(bidder))
        deal.notes.update(["first of the strain"] * (first != bidder))
        deal.bids[first] = last
        return first

    def duels(self, deal, seats):
        holder, *challengers = seats
        for challenger in challengers:
            while (yield from self.bid(deal, challenger)):
                if not (yield from self.speak(deal, holder, [self.hold], False)):
                    holder = challenger
                    break
                deal.bids[holder] = deal.bids[challenger]
                deal.notes.add("bid held")
        return holder if deal.heard or (yield from self.bid(deal, holder)) else None

    def skip(self, deal):
        self.close(deal, None)

    def close(self, deal, bidder):
        if bidder is None:
            bidder, deal.bids[deal.dealer] = deal.dealer, self.offers[0]
            deal.notes.add("dealer must play")
        deal.soloist = bidder
        if not self.keeps_sides:
            others = None if any(isinstance(stage, CallCard) for stage in deal.spec.stages) else 1
            deal.sides = [0 if seat == bidder else others for seat in deal.seats]
        if (side := deal.bids[bidder].stock_side) is not None:
            deal.stock_side = 1 - deal.sides[bidder] if side else deal.sides[bidder]
        deal.notes.update(name for name in ("keeps_sides", "first_bid_wins") if getattr(self, name))
        deal.notes.update(["later round"] * (deal.auction_round > 1))
        deal.bids[bidder].take_effect(deal, bidder)


@dataclass
class TrickBids(Stage):
    dealer_may_not_even: bool = False
    side_may_not_exceed: bool = False

    def run(self, deal):
        unclaimed = deal.spec.tricks
        for seat in deal.round_from(deal.dealer + 1):
            barred = unclaimed if self.dealer_may_not_even and seat == deal.dealer else None
            claimed = sum(deal.bids[ally].value for ally in deal.allies(seat) if deal.bids[ally])
            bids = range(deal.spec.tricks + 1 - claimed * self.side_may_not_exceed)
            deal.notes.update(["capped bid"] * (len(bids) <= deal.spec.tricks))
            word = yield seat, "bidding", [str(n) for n in bids if n != barred] or ["0"]
            deal.tell("BidMade", seat, word)
            deal.bids[seat] = Offer(word, int(word))
            unclaimed -= int(word)


@dataclass
class NameTrump(Stage):
    by: object = "soloist"
    leads: bool = False

    def run(self, deal):
        seat, suits = deal.seat_in_role(self.by), {suit for suit, _ in deal.spec.deck}
        word = yield seat, "naming_trump", [SUIT_WORDS[suit] for suit in range(4) if suit in suits]
        deal.trump = SUIT_WORDS.index(word)
        deal.tell("TrumpNamed", seat, deal.trump)
        if self.leads:
            deal.first_leader = seat


@dataclass
class CallCard(Stage):
    cards: list | None = None
    names_trump: bool = False
    tiers: list = ()
    may_open_suit: bool = True

    def skip(self, deal):
        deal.sides = [int(seat != deal.soloist) for seat in deal.seats]

    def run(self, deal):
        # By each card that the hand may call, the cards that it needs for that.
        needs = dict.fromkeys(deal.spec.deck if self.cards is None else self.cards, ())
        for tier in self.tiers:
            if needs.keys() <= {*deal.hands[deal.soloist]}:
                needs |= dict.fromkeys(tier, tuple(needs))
        limit = deal.bids[deal.soloist].calls
        deal.called = yield deal.soloist, "calling", sorted(c for c in needs if limit is None or c in limit)
        if deal.called in deal.stock:
            deal.notes.add("called card in the chien")
        if needs[deal.called]:
            deal.notes |= {"called from a tier", f"called rank {deal.called[1]}"}
            deal.proved.update(needs[deal.called])
            deal.shown.update(needs[deal.called])
            deal.untraced -= {*needs[deal.called]}
        if not self.may_open_suit:
            suit = [card for card in deal.spec.deck if card[0] == deal.called[0] and card != deal.called]
            deal.bans.append(
                Ban([card for card in suit if deal.suit(card) is not None], "lead", deal.spec.deck)
            )
        deal.tell("CardCalled", deal.soloist, deal.called)
        deal.sides = [int(seat not in (deal.soloist, deal.holder(deal.called))) for seat in deal.seats]
        deal.notes.add("alone" if deal.sides.count(0) == 1 else "partnered")
        if self.names_trump:
            deal.trump = deal.called[0]


@dataclass
class Exchange(Stage):
    by: object = "soloist"
    never: list = ()
    shown: bool = False
    last_resort: list = ()
    takes: str = "stock"
    counts: bool = True
    is_face_down = True

    def run(self, deal):
        if deal.soloist is not None and deal.bids[deal.soloist].stock_side is not None:
            return
        deal.stock_side = None
        seat = deal.exchanger = deal.seat_in_role(self.by)
        deal.keeper, left = (
            seat if self.counts else None,
            len(deal.stock) - 1 if self.takes == "turn_up" else 0,
        )
        hand, stock, deal.stock = deal.hands[seat], deal.stock[left:], deal.stock[:left]
        deal.notes.update([f"{self.takes} taken", *["idle discards"] * (not self.counts)])
        for card in sorted(stock):
            hand.append(card)
            deal.tell_drawn(seat, card, self.shown)
        deal.shown.update(stock * self.shown)
        for _ in stock:
            allowed = [card for card in sorted(hand) if card not in (*self.never, deal.turn_up)]
            face_down = [card for card in allowed if card not in self.last_resort]
            card = yield seat, "discarding", face_down or allowed
            hand.remove(card)
            deal.discards.append(card)
            if face_down:
                deal.untraced |= deal.shown & {*face_down}
                deal.tell_face_down("Discarded", seat, card=card)
            else:
                deal.notes.add("last resort")
                deal.face_up_discards.append(card)
                deal.tell("Discarded", seat, card)


@dataclass
class DealMore(Stage):
    count: int
    turn_up_to: object = None
    is_face_down = True

    def run(self, deal):
        taker = None if self.turn_up_to is None else deal.seat_in_role(self.turn_up_to)
        for seat in deal.round_from(deal.dealer + 1):
            for card in sorted(deal.stock.pop(0) for _ in range(self.count - (seat == taker))):
                deal.hands[seat].append(card)
                deal.tell_drawn(seat, card, False)
        if taker is not None:
            deal.hands[taker].append(deal.stock.pop())
            deal.tell_drawn(taker, deal.turn_up, True)
            deal.notes.add("turn-up dealt")
        yield from ()


@dataclass
class Announce(Stage):
    word: str
    leads: bool = False

    def run(self, deal):
        word = yield deal.soloist, "announcing", [self.word, "pass"]
        deal.tell("BidMade", deal.soloist, word)
        if word == self.word:
            deal.said[deal.soloist].append(word)
            if self.leads:
                deal.first_leader = deal.soloist


@dataclass
class Declare(Stage):
    offers: list
    by: object = "soloist"
    may_pass: bool = False
    leads: bool = False

    def run(self, deal):
        seat = deal.seat_in_role(self.by)
        phase = "naming_trump" if any(o.trick or o.trump is not None for o in self.offers) else "announcing"
        offers = {offer.word: offer for offer in self.offers if deal.allows(offer.when, seat)}
        word = yield seat, phase, [*offers, *["pass"] * (self.may_pass or not offers)]
        deal.tell("BidMade", seat, word)
        if word != "pass":
            deal.said[seat].append(word)
            offers[word].take_effect(deal, seat)
            deal.first_leader = seat if self.leads else deal.first_leader


@dataclass
class PassCards(Stage):
    count: int
    steps_by_dealer: list
    is_face_down = True

    def run(self, deal):
        steps, givers = self.steps_by_dealer[deal.dealer], deal.round_from(deal.dealer + 1)
        receivers = {giver: (giver + steps) % deal.spec.players for giver in givers}
        if receivers[0] == 0:
            deal.notes.add("no pass")
            return
        laid_down = {giver: [] for giver in givers}
        for giver in givers:
            for _ in range(self.count):
                card = yield giver, "passing", sorted(deal.hands[giver])
                deal.hands[giver].remove(card)
                laid_down[giver].append(card)
                deal.tell_face_down("CardPassed", giver, receivers[giver], card=card)
        for giver, receiver in receivers.items():
            deal.hands[receiver] += laid_down[giver]
            deal.tell("Received", receiver, giver, frozenset(laid_down[giver]), to=[receiver])
