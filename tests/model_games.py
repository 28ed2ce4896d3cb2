"""The model's account of the presets."""

from model import BATONS, CUPS, FOOL, KING, KNAVE, KNIGHT, QUEEN, SWORDS, TAROT, TRUMPS, Ban, Spec, deck_of
from model_stages import Auction, CallCard, Exchange, Offer, PassCards, TrickBids

ACES_HIGH = [1, KING, QUEEN, KNAVE, *range(10, 1, -1)]
BRISCOLA_ORDER = [1, 3, KING, KNIGHT, KNAVE, 7, 6, 5, 4, 2]
BRISCOLA_POINTS = {1: 11, 3: 10, KING: 4, KNIGHT: 3, KNAVE: 2}


def simple(players, sides, hand_size, order, points, **rest):
    deck = deck_of(order)
    return Spec(players, sides, hand_size, deck, [order] * 4, {c: points.get(c[1], 0) for c in deck}, **rest)


def briscola(players=2, partners_look=False):
    spec = simple(players, 3 if players == 3 else 2, 3, BRISCOLA_ORDER, BRISCOLA_POINTS, trump="turn_up")
    removed = {3: [(CUPS, 2)], 6: deck_of([2])}.get(players, [])
    spec.deck, spec.partners_look = [card for card in spec.deck if card not in removed], partners_look
    return spec


def tarocchi(target=None, counting="cards", all_pass="redeal", high_trumps_from=20, angel_high=False):
    courts = [KING, QUEEN, KNIGHT, KNAVE]
    rising, falling = [*courts, *range(1, 11)], [*courts, *range(10, 0, -1)]
    points = {
        (s, r): {KING: 5, QUEEN: 4, KNIGHT: 3, KNAVE: 2}.get(r, 1) if s < TRUMPS else 1 for s, r in TAROT
    }
    points |= {FOOL: 5, (TRUMPS, 20): 5, (TRUMPS, 21): 5}
    spec = Spec(3, 2, 25, TAROT, [rising, rising, falling, falling], points, "suit_or_trump")
    spec.trumps = [(TRUMPS, n) for n in ([20, 21] if angel_high else [21, 20]) + list(range(19, 0, -1))]
    spec.stages = [
        Auction([Offer("play", target or (40 if counting == "threes" else 61))], "dealer", True, all_pass),
        Exchange(never=[FOOL, *deck_of([KING]), *[(TRUMPS, n) for n in range(high_trumps_from, 22)]]),
    ]
    spec.left_out, spec.leader, spec.fool = True, "before_dealer", "pip"
    spec.threes = counting == "threes"
    return spec


def chiamata_score(deal, seat):
    callers = deal.allies(deal.soloist)
    points, target = deal.points(callers), deal.bids[deal.soloist].value
    score = -1
    if seat == deal.soloist:
        score = 4 if len(callers) == 1 else 2
    elif seat in callers:
        score = 1
    if points < target:
        score = -score
    return 2 * score if points in (0, 120) else score


def chiamata(auction="ranks"):
    if auction == "points":
        offers = [Offer(str(target), target) for target in range(61, 121)]
    else:
        words = ["ace", "3", "king", "knight", "knave", "7", "6", "5", "4", "2"]
        offers = [Offer(w, 61, calls=deck_of([rank])) for w, rank in zip(words, BRISCOLA_ORDER, strict=True)]
        offers += [Offer(str(target), target, "2", deck_of([2])) for target in range(62, 121)]
    stages = [Auction(offers), CallCard(names_trump=True)]
    return simple(5, 2, 8, BRISCOLA_ORDER, BRISCOLA_POINTS, stages=stages, score=chiamata_score)


def hearts_score(deal, seat):
    taken = [deal.points([each]) for each in deal.seats]
    if 26 in taken:
        return 0 if taken[seat] == 26 else 26
    return taken[seat]


def hearts(passing="rotate"):
    spec = simple(4, 4, 13, ACES_HIGH, {}, follow="suit", score=hearts_score, lowest_wins=True)
    every_heart, queen = [card for card in spec.deck if card[0] == CUPS], (SWORDS, QUEEN)
    spec.points |= {**dict.fromkeys(every_heart, 1), queen: 13}
    steps = {"left": 1, "right": -1, "across": 2, "none": 0}
    by_dealer = ["right", "across", "none", "left"] if passing == "rotate" else [passing] * 4
    spec.stages = [] if passing == "none" else [PassCards(3, [steps[way] for way in by_dealer])]
    spec.opening_card = (BATONS, 2)
    spec.bans = [Ban([*every_heart, queen], "first trick"), Ban(every_heart, "lead", [*every_heart, queen])]
    return spec


def oh_hell_score(deal, seat):
    won = deal.tricks_won([seat])
    return won + 10 if won == deal.bids[seat].value else won


def oh_hell(players=4, tricks=7):
    spec = simple(players, players, tricks, ACES_HIGH, {}, follow="suit", trump="turn_up", left_out=True)
    spec.per_trick, spec.stages, spec.score = 1, [TrickBids(dealer_may_not_even=True)], oh_hell_score
    return spec
