"""The rules again, as plainly as they can be written. It shares no code and no data with trickcore.

A card is (suit, rank), with suits 0 to 3 and 4 for the tarot's trumps.
"""

from dataclasses import dataclass, field

COINS, CUPS, SWORDS, BATONS, TRUMPS = range(5)
FOOL = (TRUMPS, 0)
KNAVE, KNIGHT, QUEEN, KING = 11, 12, 13, 14
ITALIAN_RANKS = [1, 2, 3, 4, 5, 6, 7, KNAVE, KNIGHT, KING]
FRENCH_RANKS = [*range(1, 11), KNAVE, QUEEN, KING]


def deck_of(ranks):
    return [(suit, rank) for suit in range(4) for rank in sorted(ranks)]


TAROT = deck_of(range(1, 15)) + [(TRUMPS, number) for number in range(22)]


@dataclass
class Spec:
    players: int
    sides: int
    hand_size: int
    deck: list
    orders: list  # by suit, ranks from high to low
    points: dict  # by card
    follow: str = "free"
    trump: object = None  # None, a suit, "turn_up" or "dealers_last"
    trumps: list = field(default_factory=list)
    per_trick: int = 0
    last_trick: int = 0
    partners_look: bool = False
    solo: dict | None = None


def simple(players, sides, hand_size, order, points, **rest):
    deck = deck_of(order)
    return Spec(players, sides, hand_size, deck, [order] * 4, {c: points.get(c[1], 0) for c in deck}, **rest)


def briscola(players=2, partners_look=False):
    order = [1, 3, KING, KNIGHT, KNAVE, 7, 6, 5, 4, 2]
    points = {1: 11, 3: 10, KING: 4, KNIGHT: 3, KNAVE: 2}
    spec = simple(
        players, 3 if players == 3 else 2, 3, order, points, trump="turn_up", partners_look=partners_look
    )
    removed = {3: [(CUPS, 2)], 6: deck_of([2])}.get(players, [])
    spec.deck = [card for card in spec.deck if card not in removed]
    return spec


def tarocchi(target=None, counting="cards", all_pass="redeal", high_trumps_from=20, angel_high=False):
    courts = [KING, QUEEN, KNIGHT, KNAVE]
    rising, falling = [*courts, *range(1, 11)], [*courts, *range(10, 0, -1)]
    points = {
        (s, r): {KING: 5, QUEEN: 4, KNIGHT: 3, KNAVE: 2}.get(r, 1) if s < TRUMPS else 1 for s, r in TAROT
    }
    points |= {FOOL: 5, (TRUMPS, 20): 5, (TRUMPS, 21): 5}
    trumps = [(TRUMPS, n) for n in ([20, 21] if angel_high else [21, 20]) + list(range(19, 0, -1))]
    solo = {
        "target": target or (40 if counting == "threes" else 61),
        "threes": counting == "threes",
        "dealer_must": all_pass == "dealer",
        "banned": [FOOL, *deck_of([KING]), *[(TRUMPS, n) for n in range(high_trumps_from, 22)]],
    }
    return Spec(
        3, 2, 25, TAROT, [rising, rising, falling, falling], points, "suit_or_trump", trumps=trumps, solo=solo
    )


def is_pip(card):
    return card[0] != TRUMPS and card[1] <= 10


class Model:
    def __init__(self, spec, hands, stock, dealer):
        self.spec, self.dealer = spec, dealer
        self.hands, self.stock = [list(hand) for hand in hands], list(stock)
        self.turn_up = stock[-1] if spec.trump == "turn_up" else None
        if spec.trump == "dealers_last":
            self.turn_up = hands[dealer][-1]
        self.trump = self.turn_up[0] if self.turn_up else spec.trump
        self.piles = [[] for _ in hands]
        self.table, self.tricks, self.discards = [], [], []
        self.soloist = self.debt = None
        self.passes = 0
        self.notes = set()  # the rare things that happened, so that a test can show that it met them
        self.leader = (dealer + (2 if spec.solo else 1)) % spec.players
        self.turn, self.phase = (dealer, "bidding") if spec.solo else (self.leader, "playing")

    def side(self, seat):
        return int(seat != self.soloist) if self.spec.solo else seat % self.spec.sides

    def suit(self, card):
        """What the card follows as: a suit, "trump", or None for an excuse."""
        if card in self.spec.trumps or (card[0] == self.trump != TRUMPS):
            return "trump"
        return None if card == FOOL else card[0]

    def height(self, card):
        if card in self.spec.trumps:
            return 1000 - self.spec.trumps.index(card)
        return -self.spec.orders[card[0]].index(card[1])

    def led(self):
        return next((self.suit(card) for card in self.table if self.suit(card) is not None), None)

    def legal(self):
        if self.phase in ("bidding", "over"):
            return ["play", "pass"] if self.phase == "bidding" else []
        hand = sorted(self.hands[self.turn])
        if self.phase == "discarding":
            return [card for card in hand if card not in self.spec.solo["banned"]]
        if self.spec.follow == "free" or self.led() is None:
            return hand
        wanted = [card for card in hand if self.suit(card) == self.led()]
        if not wanted and self.spec.follow != "suit":
            wanted = [card for card in hand if self.suit(card) == "trump"]
        played = [self.height(card) for card in self.table if self.suit(card) == "trump"]
        if self.spec.follow == "overtrump" and played and wanted and self.suit(wanted[0]) == "trump":
            wanted = [card for card in wanted if self.height(card) > max(played)] or wanted
        return [card for card in hand if not wanted or card in wanted or self.suit(card) is None]

    def play(self, move):
        assert move in self.legal()
        if self.phase == "bidding":
            self.bid(move)
            return
        self.hands[self.turn].remove(move)
        if self.phase == "discarding":
            self.discards.append(move)
            if len(self.discards) == 3:
                self.phase, self.turn = "playing", self.leader
            return
        self.table.append(move)
        self.turn = (self.turn + 1) % self.spec.players
        if len(self.table) == self.spec.players:
            self.finish_trick()

    def bid(self, move):
        if move == "pass":
            self.passes += 1
            self.turn = (self.turn + 1) % 3
            if self.passes < 3:
                return
            if not self.spec.solo["dealer_must"]:
                self.phase, self.turn = "over", None
                return
        self.soloist, self.phase = self.turn, "discarding"
        self.hands[self.turn] += self.stock
        self.stock = []

    def finish_trick(self):
        players = self.spec.players
        trumps = [card for card in self.table if self.suit(card) == "trump"]
        best = max(trumps or [card for card in self.table if self.suit(card) == self.led()], key=self.height)
        winner = (self.leader + self.table.index(best)) % players
        self.piles[winner] += self.table
        if self.spec.solo:
            self.exchange_fool(winner)
        self.tricks.append((self.leader, self.table, winner))
        self.table, self.leader, self.turn = [], winner, winner
        for step in range(players if self.stock else 0):
            self.hands[(winner + step) % players].append(self.stock.pop(0))
        if not self.hands[winner]:
            self.phase, self.turn = "over", None
            if self.debt:
                paid = self.debt[0] == self.soloist and self.pay([self.discards])
                self.notes.add("paid from discards" if paid else "lapsed")

    def exchange_fool(self, winner):
        if FOOL in self.table:
            owner = (self.leader + self.table.index(FOOL)) % 3
            self.piles[winner].remove(FOOL)
            self.piles[owner].append(FOOL)
            self.notes.add("fool led" if owner == self.leader else "fool played")
            if self.side(owner) != self.side(winner):
                self.debt = (owner, winner)
        if self.debt:
            paid = self.pay([self.piles[s] for s in range(3) if self.side(s) == self.side(self.debt[0])])
            if paid:
                self.notes.add("paid at once" if FOOL in self.table else "paid later")

    def pay(self, sources):
        pips = [card for source in sources for card in source if is_pip(card)]
        if pips:
            next(source for source in sources if min(pips) in source).remove(min(pips))
            self.piles[self.debt[1]].append(min(pips))
            self.debt = None
        return bool(pips)

    def total(self, seat):
        seats = [other for other in range(self.spec.players) if self.side(other) == self.side(seat)]
        cards = [card for other in seats for card in self.piles[other]] + self.discards * (
            seat == self.soloist
        )
        total = sum(self.spec.points[card] for card in cards)
        total += self.spec.per_trick * sum(winner in seats for _, _, winner in self.tricks)
        if self.phase == "over" and self.tricks and self.tricks[-1][2] in seats:
            total += self.spec.last_trick
        if self.spec.solo and self.spec.solo["threes"]:
            total -= 2 * (len(cards) // 3) + (1 if len(cards) % 3 else 0)
        return total

    def result(self):
        seats = range(self.spec.players)
        points = [self.total(seat) for seat in seats]
        if not self.spec.solo:
            winners = [seat for seat in seats if points[seat] == max(points) > min(points)]
        elif self.soloist is None:
            winners = []
        else:
            made = points[self.soloist] >= self.spec.solo["target"]
            winners = [seat for seat in seats if (seat == self.soloist) == made]
        won, lost = len(winners), len(seats) - len(winners)
        stake = max(won, lost) if winners else 0
        payoffs = [stake / won if seat in winners else -stake / lost for seat in seats]
        return tuple(points), tuple(payoffs), tuple(winners)
