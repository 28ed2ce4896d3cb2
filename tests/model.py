"""The rules again, as plainly as they can be written. It shares no code and no data with trickcore.

A card is (suit, rank), with suits 0 to 3 and 4 for the tarot's trumps. Any other move is a word. A deal is a
generator that yields whose turn it is, the phase and the legal moves, and is sent the move. A list of cards
may have (OF_TRUMPS, rank) for that rank of the trump suit, and (OF_TRUMPS, None) for all the trumps.
"""

import itertools
from dataclasses import dataclass, field

COINS, CUPS, SWORDS, BATONS, TRUMPS = range(5)
FOOL = (TRUMPS, 0)
OF_TRUMPS = "of trumps"
KNAVE, KNIGHT, QUEEN, KING = 11, 12, 13, 14
ITALIAN_RANKS = [1, 2, 3, 4, 5, 6, 7, KNAVE, KNIGHT, KING]
FRENCH_RANKS = [*range(1, 11), KNAVE, QUEEN, KING]
STEPS_FROM_DEALER = {"dealer": 0, "after_dealer": 1, "before_dealer": -1}


def deck_of(ranks):
    return [(suit, rank) for suit in range(4) for rank in sorted(ranks)]


TAROT = deck_of(range(1, 15)) + [(TRUMPS, number) for number in range(22)]


@dataclass
class Term:
    """A condition, or the next carry."""

    value: object  # a function of a Model and a seat
    formula: object  # the same for trickcore, which the model never reads


@dataclass
class Carry:
    next: Term
    most: int
    least: int = 0
    shared_by: str = "seat"


class EndedEarly(Exception):
    pass


@dataclass
class Ban:
    cards: list
    on: str = "lead"
    until: list = ()


@dataclass
class Meld:
    word: str
    value: int
    cards: list
    count: int | None = None
    without: list = ()
    when: Term | None = None
    on: str = "first trick"
    binds: bool = False
    trump_value: int | None = None

    def worth(self, deal):
        is_in_trumps = all(deal.suit(card) == "trump" for card in deal.named(self.cards))
        return self.trump_value if is_in_trumps and self.trump_value is not None else self.value

    def shown_by(self, deal, seat):
        """Nothing, if the hand will not do."""
        hand, spares = deal.hands[seat], deal.face_up_discards * (seat == deal.exchanger)
        held = [card for place in (hand, spares) for card in deal.named(self.cards) if card in place]
        needed = self.count or len(self.cards)
        return held[:needed] if len(held) >= needed and {*hand}.isdisjoint(deal.named(self.without)) else []


@dataclass
class Swap:
    give: list
    take: list
    on: str = "any turn"
    needs_trick: bool = True


@dataclass
class Spec:
    players: int
    sides: int
    hand_size: int
    deck: list
    orders: list  # by suit, ranks from high to low
    points: dict  # by card
    follow: str = "free"
    trump: object = None  # None, a suit, "turn_up", "proposed" or "dealers_last"
    trumps: list = field(default_factory=list)
    trump_order: dict = field(default_factory=dict)  # by suit, the cards that top it when it is trumps
    trump_points: dict = field(default_factory=dict)  # by card
    must_trump_partner: bool = True
    per_trick: int = 0
    last_trick: int = 0
    partners_look: bool = False
    stages: list = ()  # from model_stages
    left_out: bool = False
    shown_draws: bool = False
    leader: object = "after_dealer"  # a role: see Model.seat_in_role
    opening_card: object = None
    bans: list = ()
    melds: list = ()
    swaps: list = ()
    fool: str = "taken"
    threes: bool = False
    score: object = None  # a function of a finished Model and a seat
    lowest_wins: bool = False
    seating: list = ()  # by seat, its side
    stock_side: int | None = None
    carry: Carry | None = None
    ends_when: Term | None = None
    open_hands: bool | Term = False
    follow_after_stock: str | None = None
    may_close: bool | Term = False
    dummy: bool = False
    vulnerable_seats: list = ()

    @property
    def tricks(self):
        more = sum(stage.count for stage in self.stages if hasattr(stage, "turn_up_to"))
        return self.hand_size + more if self.left_out else len(self.deck) // self.players

    @property
    def has_sides_by_auction(self):
        return any(not getattr(stage, "keeps_sides", True) for stage in self.stages)


def is_pip(card):
    return card[0] != TRUMPS and card[1] <= 10


class Model:
    def __init__(self, spec, hands, stock, dealer, carry=None):
        self.spec, self.dealer, self.seats = spec, dealer, range(spec.players)
        self.trick = spec  # whatever has the order, the points and the duty
        self.hands, self.stock = [list(hand) for hand in hands], list(stock)
        self.turn_up = stock[-1] if spec.trump in ("turn_up", "proposed") else None
        if spec.trump == "dealers_last":
            self.turn_up = hands[dealer][-1]
        self.trump = self.turn_up[0] if self.turn_up else spec.trump
        self.trump = None if spec.trump == "proposed" else self.trump
        self.first_turn_up, self.carry = self.turn_up, tuple(carry or [0] * spec.players)
        self.open_seats, self.hands_seen, self.sitting_out = set(), set(), set()
        self.piles = [[] for _ in hands]
        self.closer, self.at_closing, self.doubles, self.dummies, self.on_play = None, None, 0, [], None
        self.table, self.tricks, self.discards, self.played = [], [], [], []
        self.soloist = self.exchanger = self.called = self.first_leader = self.debt = self.stage = None
        self.sides = [None if spec.has_sides_by_auction else seat % spec.sides for seat in self.seats]
        self.sides = list(spec.seating) or self.sides
        self.stock_side, self.keeper = spec.stock_side, None
        self.bids, self.said = [None] * spec.players, [[] for _ in hands]
        self.melds, self.bans = [[] for _ in hands], list(spec.bans)
        self.face_up_discards, self.heard, self.auction_round = [], [], 1
        self.proved = set()  # the cards that a word or a call has shown its seat to hold
        self.cannot_be_partner, self.moved_across = set(), {}
        self.shown, self.untraced = {self.turn_up}, set()
        self.notes = set()  # the rare things that happened, so that a test can show that it met them
        self.logs = {viewer: [] for viewer in (None, *self.seats)}  # what each has seen happen
        for viewer, log in self.logs.items():
            log.append(("Dealt", dealer, frozenset(() if viewer is None else hands[viewer]), self.turn_up))
        if spec.carry:
            self.tell("Carried", self.carry)
        self.leader = (dealer + STEPS_FROM_DEALER.get(spec.leader, 1)) % spec.players
        if isinstance(spec.leader, int):
            self.leader = spec.leader
        self.script = self.run()
        self.turn, self.phase, self.moves = next(self.script)
        self.show_hands()

    def legal(self):
        return self.moves

    def play(self, move):
        assert move in self.moves
        self.turn, self.phase, self.moves = self.script.send(move)
        self.show_hands()

    def show_hands(self):
        """A hand that comes into sight is told before any holder that the same move found."""
        spec = self.spec
        to_come = spec.stages[self.stage_number :] if self.stage else ()
        if self.phase == "over" or any(getattr(stage, "is_face_down", False) for stage in to_come):
            return
        for seat in self.seats:
            looks = spec.partners_look and not self.stock
            viewers = {*self.allies(seat)} - {seat} if looks else set()
            is_dummy = seat in self.dummies and (self.played or self.on_play in self.dummies)
            if is_dummy or self.holds_for(spec.open_hands, seat):
                self.notes.add(
                    "dummy" if is_dummy else "open hand" if spec.open_hands is True else "hand opened"
                )
                self.open_seats.add(seat)
                self.shown.update(self.hands[seat])
                self.untraced -= {*self.hands[seat]}
                viewers = self.logs
            for viewer in [viewer for viewer in viewers if (viewer, seat) not in self.hands_seen]:
                self.hands_seen.add((viewer, seat))
                log = self.logs[viewer]
                place = len(log) - (log[-1][0] == "HolderFound")
                log.insert(place, ("HandShown", seat, frozenset(self.hands[seat])))

    def allows(self, condition, seat):
        if condition is not None and not condition.value(self, seat):
            self.notes.add("condition failed")
            return False
        return True

    def holds_for(self, flag_or_condition, seat):
        return flag_or_condition is True or bool(flag_or_condition and self.allows(flag_or_condition, seat))

    def end_if_due(self, *notes):
        may_end = self.spec.ends_when and len(self.tricks) < self.spec.tricks
        if may_end and any(self.spec.ends_when.value(self, seat) for seat in self.seats):
            self.notes.update(notes)
            raise EndedEarly

    def named(self, cards):
        """In order, what a list stands for in this deal."""
        found = []
        for suit, rank in cards:
            if suit != OF_TRUMPS:
                found.append((suit, rank))
            elif rank is None:
                found += [card for card in self.spec.deck if self.suit(card) == "trump"]
            else:
                found += [card for card in self.spec.deck if card == (self.trump, rank)]
        return list(dict.fromkeys(found))

    def next_carry(self):
        carry = self.spec.carry
        if not carry or "thrown in" in self.notes:
            return self.carry
        sharers = {"seat": lambda seat: [seat], "side": self.allies, "table": lambda seat: self.seats}
        return tuple(carry.next.value(self, min(sharers[carry.shared_by](seat))) for seat in self.seats)

    def run(self):
        for number, stage in enumerate(self.spec.stages):
            self.stage, self.stage_number = stage, number
            if not any(self.allows(stage.when, seat) for seat in self.seats):
                self.notes.add(f"{type(stage).__name__} skipped")
                stage.skip(self)
            elif (yield from stage.run(self)) == "thrown in":
                self.notes.add("thrown in")
                break
        else:
            self.stage = None
            try:
                yield from self.play_tricks()
                self.count_what_is_left()
            except EndedEarly:
                self.notes.add("ended early")
                self.keeper = None
            self.pay_for_french_excuse()
        self.stage, self.phase, self.on_play = None, "over", None
        if self.spec.score:
            self.tell("Scored", self.scores())
        self.tell("Ended", self.result(), frozenset(self.discards if self.keeper is not None else ()))
        yield None, "over", []

    def tell(self, *event, to=None):
        for viewer, log in self.logs.items():
            if to is None or viewer in to:
                log.append(event)

    def tell_face_down(self, kind, seat, *details, card):
        for viewer, log in self.logs.items():
            log.append((kind, seat, *details, card if viewer == seat or card == self.turn_up else None))

    def tell_drawn(self, seat, card, is_shown):
        if is_shown:
            self.tell("Drew", seat, card)
        else:
            self.tell_face_down("Drew", seat, card=card)

    def round_from(self, first):
        return [(first + step) % self.spec.players for step in self.seats]

    def trick_seats(self):
        return [seat for seat in self.round_from(self.leader) if seat not in self.sitting_out]

    def holder(self, card):
        return next((seat for seat in self.seats if card in self.hands[seat]), None)

    def seat_in_role(self, role):
        if role == "soloist":
            return self.soloist
        if role == "after_soloist":
            return (self.soloist + 1) % self.spec.players
        if isinstance(role, int):
            return role
        if role in STEPS_FROM_DEALER:
            return (self.dealer + STEPS_FROM_DEALER[role]) % self.spec.players
        if role not in self.shown:
            self.shown.add(role)
            self.tell("HolderFound", self.holder(role), role)
        return self.holder(role)

    def trump_suit(self):
        """From the top, without the cards that are always trumps."""
        if self.trump in (None, TRUMPS):
            return []
        cards = self.trick.trump_order.get(self.trump, []) + [
            (self.trump, rank) for rank in self.trick.orders[self.trump]
        ]
        return [card for card in cards if card not in self.trick.trumps]

    def suit(self, card):
        """What the card follows as: a suit, "trump", or None for an excuse."""
        if card in self.trick.trumps or card in self.trump_suit():
            return "trump"
        return None if card == FOOL else card[0]

    def height(self, card):
        if self.suit(card) == "trump":
            return -[*self.trick.trumps, *self.trump_suit()].index(card)
        return -self.trick.orders[card[0]].index(card[1])

    def worth(self, card):
        usual = self.trick.points[card]
        return self.trick.trump_points.get(card, usual) if card in self.trump_suit() else usual

    def led(self):
        return next((self.suit(card) for card in self.table if self.suit(card) is not None), None)

    def winning(self):
        """The seat whose card is the best on the table."""
        trumps = [card for card in self.table if self.suit(card) == "trump"]
        best = max(trumps or [card for card in self.table if self.suit(card) == self.led()], key=self.height)
        return self.trick_seats()[self.table.index(best)]

    def following(self, hand, seat):
        is_late = self.spec.follow_after_stock and not self.has_draws()
        follow = self.spec.follow_after_stock if is_late else self.trick.follow
        if follow == "free" or (led := self.led()) is None:
            return hand
        wanted = [card for card in hand if self.suit(card) == led]
        trumps = [card for card in hand if self.suit(card) == "trump"]
        played = [self.height(card) for card in self.table if self.suit(card) == "trump"]
        winners = [card for card in trumps if not played or self.height(card) > max(played)]
        if follow == "jass":
            wanted = self.following_in_jass(hand, wanted, winners)
        elif not wanted and follow != "suit":
            is_spared = not (self.trick.must_trump_partner or is_late) and self.winning() in self.allies(seat)
            wanted = [] if is_spared else trumps
            self.notes.update(["spared"] * bool(is_spared and trumps))
            self.notes.update(["undertrump"] * bool(follow == "overtrump" and wanted and not winners))
        if follow in ("overtrump", "win") and wanted and self.suit(wanted[0]) == "trump":
            wanted = winners or wanted
        elif follow == "win" and wanted and not played:
            best = max(self.height(card) for card in self.table if self.suit(card) == led)
            higher = [card for card in wanted if self.height(card) > best]
            self.notes.update(["had to win"] * (0 < len(higher) < len(wanted)))
            wanted = higher or wanted
        self.notes.update(["late duty"] * bool(is_late))
        return [card for card in hand if not wanted or card in wanted or self.suit(card) is None]

    def following_in_jass(self, hand, followers, winners):
        if self.led() == "trump":
            top = max((card for card in self.spec.deck if self.suit(card) == "trump"), key=self.height)
            self.notes.update(["top trump kept"] * (followers == [top]))
            return [] if followers == [top] else followers
        plain = followers or [card for card in hand if self.suit(card) not in ("trump", None)]
        return plain and plain + winners

    def playable(self, hand, seat):
        if self.spec.opening_card and not self.played:
            return [self.spec.opening_card]
        cards = self.following(sorted(hand), seat)
        for ban in self.bans:
            applies = not self.table if ban.on == "lead" else not self.tricks
            if applies and not any(card in self.played for card in self.named(ban.until)):
                cards = [card for card in cards if card not in self.named(ban.cards)] or cards
        return cards

    def open_melds(self, seat):
        declared = [{*self.named(meld.cards)} for meld in self.melds[seat]]
        melds = [meld for meld in self.spec.melds if {*self.named(meld.cards)} not in declared]
        is_in_time = {"first trick": not self.tricks, "any trick": True, "lead": not self.table}
        melds = [meld for meld in melds if is_in_time[meld.on] and meld.shown_by(self, seat)]
        playable = {*self.playable(self.hands[seat], seat)}
        melds = [meld for meld in melds if not meld.binds or playable & {*self.named(meld.cards)}]
        return {meld.word: meld for meld in melds if self.allows(meld.when, seat)}

    def has_draws(self):
        return bool(self.stock) and not self.spec.left_out and self.closer is None

    def standing(self, seats):
        """Their points, their tricks and their melds."""
        melds = sum(meld.worth(self) for seat in seats for meld in self.melds[seat])
        return self.points(seats), self.tricks_won(seats), melds

    def standing_at_closing(self, seats):
        if self.closer is None:
            return self.standing(seats)
        return [sum(self.at_closing[seat][figure] for seat in seats) for figure in range(3)]

    def card_to_swap(self, seat):
        swaps = [swap for swap in self.spec.swaps if self.has_draws() and self.turn_up in swap.take]
        swaps = [swap for swap in swaps if not swap.needs_trick or self.tricks_won(self.allies(seat))]
        cards = [card for swap in swaps if swap.on == "any turn" or not self.table for card in swap.give]
        return next((card for card in cards if card[0] == self.turn_up[0] and card in self.hands[seat]), None)

    def take_turn(self, seat):
        """Returns the card that the seat plays, after any melds, swaps and closing."""
        hand, swaps, self.on_play = self.hands[seat], 0, seat
        chooser = self.soloist if seat in self.dummies else seat
        while True:
            melds, given = self.open_melds(seat), self.card_to_swap(seat)
            may_close = not self.table and self.has_draws() and self.holds_for(self.spec.may_close, seat)
            words = [*melds, *["swap"] * bool(given), *["close"] * may_close]
            move = yield chooser, "playing", [*self.playable(hand, seat), *words]
            if move in melds:
                self.declare(seat, melds[move])
                self.notes.update(["late meld"] * bool(self.tricks) + ["bound"] * melds[move].binds)
                self.notes.update(["meld at a lead"] * (melds[move].on == "lead"))
                if not self.table:
                    self.end_if_due("ended by a meld")
                if melds[move].binds:
                    cards = [c for c in self.playable(hand, seat) if c in self.named(melds[move].cards)]
                    return (yield chooser, "playing", cards)
            elif move == "close":
                self.closer, self.at_closing = seat, [self.standing([each]) for each in self.seats]
                self.tell("Closed", seat)
                self.notes.add("closed")
            elif move == "swap":
                hand[hand.index(given)], swaps = self.turn_up, swaps + 1
                self.tell("Swapped", seat, given, self.turn_up)
                self.turn_up = self.stock[-1] = given
                self.notes.add("swap" if swaps == 1 else "two swaps in a turn")
            else:
                return move

    def declare(self, seat, meld):
        cards = meld.shown_by(self, seat)
        is_short = cards[-1] not in self.hands[seat]
        listed = self.named(meld.cards)
        skipped = {*(listed if is_short else listed[: listed.index(cards[-1])])} - {*self.hands[seat]}
        self.notes.update(["meld of trumps"] * any(suit == OF_TRUMPS for suit, _ in meld.cards))
        self.notes.update(["meld with a discard"] * is_short)
        if self.called in {*skipped, *self.named(meld.without)}:
            self.cannot_be_partner.add(seat)
        self.melds[seat].append(meld)
        self.said[seat].append(meld.word)
        self.untraced -= {*cards}
        self.tell("Melded", seat, meld.word, frozenset(cards))
        self.notes.add(meld.word)

    def play_tricks(self):
        self.leader = self.first_leader
        if self.leader is None:
            self.leader = self.seat_in_role(self.spec.opening_card or self.spec.leader)
        self.leader = self.trick_seats()[0]
        if self.spec.dummy:
            self.dummies = [*{*self.allies(self.soloist)} - {self.soloist, *self.sitting_out}]
        for _ in range(self.spec.tricks):
            for seat in self.trick_seats():
                card = yield from self.take_turn(seat)
                if self.called and card not in self.playable([card, self.called], seat):
                    self.cannot_be_partner.add(seat)
                self.hands[seat].remove(card)
                self.table.append(card)
                self.played.append(card)
                self.tell("Played", seat, card)
            self.finish_trick()

    def pay_for_french_excuse(self):
        if self.debt and self.spec.fool == "french" and self.debt[1] not in self.allies(self.debt[0]):
            price = self.spec.points[next(filter(is_pip, self.spec.deck))]
            self.moved_across = {self.debt[0]: -price, self.debt[1]: price}

    def count_what_is_left(self):
        if self.debt and self.spec.fool == "pip":
            is_own = self.keeper in self.allies(self.debt[0])
            paid = is_own and self.pay({self.exchanger: self.discards})
            self.notes.add("paid from discards" if paid else "lapsed")
        if self.stock_side is not None:
            keepers = [seat for seat in self.seats if self.sides[seat] == self.stock_side]
            self.keeper, self.discards = self.soloist if self.soloist in keepers else keepers[0], self.stock
            self.notes.add("stock counted")

    def finish_trick(self):
        winner = self.winning()
        is_last = len(self.tricks) + 1 == self.spec.tricks
        if self.spec.fool == "french" and is_last and self.table[0] == FOOL and self.won_all(self.leader):
            winner = self.leader
            self.notes.add("excuse wins")
        self.piles[winner] += self.table
        self.tell("TrickWon", winner, tuple(self.table))
        if self.spec.fool == "pip":
            self.exchange_fool(winner)
        elif self.spec.fool != "taken" and FOOL in self.table:
            self.return_fool(winner, self.spec.fool == "french" and is_last)
        self.tricks.append((self.leader, self.table, winner))
        self.table, self.leader = [], winner
        self.end_if_due()
        if self.has_draws():
            self.draw(winner)
        elif self.closer is not None and not any(self.hands):
            raise EndedEarly

    def draw(self, winner):
        for seat in self.round_from(winner):
            self.hands[seat].append(self.stock.pop(0))
            self.tell_drawn(seat, self.hands[seat][-1], self.spec.shown_draws or self.spec.open_hands is True)

    def won_all(self, seat):
        return self.tricks_won(self.allies(seat)) == len(self.tricks)

    def return_fool(self, winner, may_be_lost):
        owner = self.round_from(self.leader)[self.table.index(FOOL)]
        if may_be_lost and winner not in self.allies(owner):
            self.notes.add("excuse lost with the trick")
            return
        if may_be_lost and not self.won_all(owner):
            self.notes.add("excuse lost though the trick is won")
            owner = next(seat for seat in self.round_from(owner) if seat not in self.allies(owner))
        elif may_be_lost and owner != self.leader:
            self.notes.add("excuse kept in a slam")
        self.piles[winner].remove(FOOL)
        self.piles[owner].append(FOOL)
        self.debt = (owner, winner) if self.spec.fool == "french" else None

    def exchange_fool(self, winner):
        if FOOL in self.table:
            owner = self.round_from(self.leader)[self.table.index(FOOL)]
            self.piles[winner].remove(FOOL)
            self.piles[owner].append(FOOL)
            self.notes.add("fool led" if owner == self.leader else "fool played")
            if owner not in self.allies(winner):
                self.debt = (owner, winner)
        if self.debt and self.pay({seat: self.piles[seat] for seat in self.allies(self.debt[0])}):
            self.notes.add("paid at once" if FOOL in self.table else "paid later")

    def pay(self, sources):
        pips = [(card, seat) for seat, source in sources.items() for card in source if is_pip(card)]
        if pips:
            pip, payer = min(pips)
            sources[payer].remove(pip)
            self.piles[self.debt[1]].append(pip)
            self.tell("PipPaid", payer, self.debt[1], pip)
            self.debt = None
        return bool(pips)

    def allies(self, seat, sides=None):
        """With itself. A seat whose side is None has no other."""
        sides = sides or self.sides
        return [seat] if sides[seat] is None else [s for s in self.seats if sides[s] == sides[seat]]

    def taken(self, seats, hidden=()):
        cards = [card for seat in seats for card in self.piles[seat]]
        return cards + [card for card in self.discards if card not in hidden and self.keeper in seats]

    def held(self, seats):
        played = [event[2] for event in self.logs[None] if event[0] == "Played" and event[1] in seats]
        return {*played, *self.discards * (self.keeper in seats)}

    def matadors(self, seats):
        trumps = sorted(self.named([(OF_TRUMPS, None)]), key=self.height, reverse=True)
        return len(list(itertools.takewhile(self.held(seats).__contains__, trumps)))

    def tricks_won(self, seats):
        return sum(winner in seats for _, _, winner in self.tricks)

    def points(self, seats, hidden=()):
        if "thrown in" in self.notes:
            return 0
        cards = self.taken(seats, hidden)
        total = sum(map(self.worth, cards)) + self.spec.per_trick * self.tricks_won(seats)
        if len(self.tricks) == self.spec.tricks and self.tricks[-1][2] in seats:
            total += self.spec.last_trick
        total += sum(self.moved_across.get(seat, 0) for seat in seats)
        if self.spec.threes:
            total -= 2 * (len(cards) // 3) + (1 if len(cards) % 3 else 0)
        return total

    def total(self, seat):
        return self.points(self.allies(seat))

    def scores(self):
        if not self.spec.score:
            return self.result()[1]
        return tuple(0 if "thrown in" in self.notes else self.spec.score(self, seat) for seat in self.seats)

    def best_seats(self, numbers):
        best = min(numbers) if self.spec.lowest_wins else max(numbers)
        winners = [seat for seat in self.seats if any(numbers[ally] == best for ally in self.allies(seat))]
        return winners if len(winners) < len(numbers) else []

    def result(self):
        players, points = self.spec.players, tuple(self.total(seat) for seat in self.seats)
        if self.spec.score:
            scores, sign = self.scores(), -1 if self.spec.lowest_wins else 1
            payoffs = tuple(sign * (players * score - sum(scores)) / players for score in scores)
            return points, payoffs, tuple(self.best_seats(scores))
        if self.soloist is None:
            winners = self.best_seats(points)
        else:
            made = points[self.soloist] >= self.bids[self.soloist].value
            winners = [seat for seat in self.seats if (seat in self.allies(self.soloist)) == made]
        won, lost = len(winners), players - len(winners)
        stake = max(won, lost) if winners else 0
        payoffs = [stake / won if seat in winners else -stake / lost for seat in self.seats]
        return points, tuple(payoffs), tuple(winners)
