"""The model's account of the presets."""

import functools
import itertools
import math

from model import (
    BATONS,
    COINS,
    CUPS,
    FOOL,
    KING,
    KNAVE,
    KNIGHT,
    OF_TRUMPS,
    QUEEN,
    SWORDS,
    TAROT,
    TRUMPS,
    Ban,
    Carry,
    Meld,
    Spec,
    Swap,
    Term,
    deck_of,
)
from model_stages import (
    SUIT_WORDS,
    Announce,
    Auction,
    CallCard,
    DealMore,
    Declare,
    Exchange,
    Offer,
    PassCards,
    ThrowIn,
    TrickBids,
)

ACES_HIGH = [1, KING, QUEEN, KNAVE, *range(10, 1, -1)]
BRISCOLA_ORDER = [1, 3, KING, KNIGHT, KNAVE, 7, 6, 5, 4, 2]
BRISCOLA_POINTS = {1: 11, 3: 10, KING: 4, KNIGHT: 3, KNAVE: 2}


def simple(players, sides, hand_size, order, points, **rest):
    deck = deck_of(order)
    return Spec(players, sides, hand_size, deck, [order] * 4, {c: points.get(c[1], 0) for c in deck}, **rest)


def briscola(players=2, partners_look=False, open_hands=False):
    spec = simple(players, 3 if players == 3 else 2, 3, BRISCOLA_ORDER, BRISCOLA_POINTS, trump="turn_up")
    removed = {3: [(CUPS, 2)], 6: deck_of([2])}.get(players, [])
    spec.deck, spec.partners_look = [card for card in spec.deck if card not in removed], partners_look
    spec.open_hands = open_hands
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


def hearts_score(deal, seat, moon):
    penalties = [sum(max(deal.spec.points[card], 0) for card in pile) for pile in deal.piles]
    bonus = deal.points([seat]) - penalties[seat]
    if 26 not in penalties:
        return penalties[seat] + bonus
    deal.notes.add("moon")
    if moon == "self":
        return bonus - 26 * (penalties[seat] == 26)
    return bonus + 26 * (penalties[seat] != 26)


def hearts(passing="rotate", jack_of_diamonds=False, clean_first_trick=True, moon="others"):
    spec = simple(4, 4, 13, ACES_HIGH, {}, follow="suit", lowest_wins=True)
    spec.score = functools.partial(hearts_score, moon=moon)
    every_heart, queen = [card for card in spec.deck if card[0] == CUPS], (SWORDS, QUEEN)
    spec.points |= {**dict.fromkeys(every_heart, 1), queen: 13, (COINS, KNAVE): -10 * jack_of_diamonds}
    steps = {"left": 1, "right": -1, "across": 2, "none": 0}
    by_dealer = ["right", "across", "none", "left"] if passing == "rotate" else [passing] * 4
    spec.stages = [] if passing == "none" else [PassCards(3, [steps[way] for way in by_dealer])]
    spec.opening_card = (BATONS, 2)
    spec.bans = [Ban([*every_heart, queen], "first trick"), Ban(every_heart, "lead", [*every_heart, queen])]
    spec.bans = spec.bans[not clean_first_trick :]
    return spec


def oh_hell_score(deal, seat):
    won = deal.tricks_won([seat])
    return won + 10 if won == deal.bids[seat].value else won


def exact_score(deal, seat):
    return 10 + deal.bids[seat].value if deal.tricks_won([seat]) == deal.bids[seat].value else 0


def oh_hell(players=4, tricks=7, hook=True, trumps=True, scoring="tricks"):
    spec = simple(players, players, tricks, ACES_HIGH, {}, follow="suit", left_out=True, per_trick=1)
    spec.trump = "turn_up" if trumps and players * tricks < 52 else None
    spec.stages, spec.score = [TrickBids(hook)], exact_score if scoring == "exact" else oh_hell_score
    return spec


def spades_sheet(deal, seat):
    """The side's score, and the bags that it is left with."""
    partners, bags = deal.allies(seat), deal.carry[seat]
    contract, won = sum(deal.bids[each].value for each in partners), deal.tricks_won(partners)
    score = -10 * contract
    if won >= contract:
        score, bags = 10 * contract + won - contract, bags + won - contract
    deal.notes.add(f"{bags // 10} penalties")
    while bags >= 10:
        score, bags = score - 100, bags - 10
    for each in partners:
        if deal.bids[each].value == 0:
            score += -100 if deal.tricks_won([each]) else 100
            deal.notes.add("nil failed" if deal.tricks_won([each]) else "nil made")
    return score, bags


def spades():
    spec = simple(4, 2, 13, ACES_HIGH, {}, follow="suit", trump=SWORDS, per_trick=1)
    every_spade = [card for card in spec.deck if card[0] == SWORDS]
    spec.stages, spec.bans = [TrickBids(side_may_not_exceed=True)], [Ban(every_spade, "lead", every_spade)]
    spec.score = lambda deal, seat: spades_sheet(deal, seat)[0]
    spec.carry = Carry(Term(lambda deal, seat: spades_sheet(deal, seat)[1], None), 9, shared_by="side")
    return spec


def brisca(players=2):
    spec = briscola(players)
    spec.swaps = [Swap(deck_of([7]), deck_of(BRISCOLA_POINTS)), Swap(deck_of([2]), deck_of([7, 6, 5, 4]))]
    return spec


def tressette_score(deal, seat):
    return deal.total(seat) // 3 + sum(meld.value for ally in deal.allies(seat) for meld in deal.melds[ally])


def tressette(players=4, accusi=True):
    order, points = (
        [3, 2, 1, KING, KNIGHT, KNAVE, 7, 6, 5, 4],
        {1: 3, 2: 1, 3: 1, KING: 1, KNIGHT: 1, KNAVE: 1},
    )
    spec = simple(players, 2, 10, order, points, follow="suit", last_trick=3, shown_draws=players == 2)
    suits, ranks = list(enumerate(SUIT_WORDS)), [(1, "aces"), (2, "2s"), (3, "3s")]
    melds = [Meld(f"napoletana of {word}", 3, [(suit, 1), (suit, 2), (suit, 3)]) for suit, word in suits]
    melds += [
        Meld(f"three {name} without {word}", 3, deck_of([rank]), 3, [(suit, rank)])
        for rank, name in ranks
        for suit, word in suits
    ]
    melds += [Meld(f"four {name}", 4, deck_of([rank])) for rank, name in ranks]
    spec.melds, spec.score = melds * accusi, tressette_score
    return spec


PETIT = (TRUMPS, 1)
OUDLERS = [FOOL, PETIT, (TRUMPS, 21)]


def french_tarot_score(deal, seat):
    takers, multiplier = deal.allies(deal.soloist), deal.bids[deal.soloist].value
    need = [56, 51, 41, 36][sum(card in OUDLERS for card in deal.taken(takers))]
    difference = deal.points(takers) / 2 - need
    poignees = sum(meld.value for melds in deal.melds for meld in melds)
    each = ((25 + math.ceil(abs(difference))) * multiplier + poignees) * (1 if difference >= 0 else -1)

    for _, cards, winner in deal.tricks[-2 if "excuse wins" in deal.notes else -1 :]:
        if PETIT in cards:
            each += 10 * multiplier * (1 if winner in takers else -1)
            deal.notes.add("petit au bout" if cards is deal.tricks[-1][1] else "petit before the excuse")

    is_made, is_announced = deal.tricks_won(takers) == len(deal.tricks), "chelem" in deal.said[deal.soloist]
    if is_made or is_announced:
        each += (400 if is_announced else 200) if is_made else -200
        deal.notes.add(
            "chelem missed" if not is_made else "chelem made" if is_announced else "chelem unannounced"
        )
    if not deal.tricks_won(takers):
        each -= 200
        deal.notes.add("chelem of the defence")

    if seat != deal.soloist:
        return each if seat in takers else -each
    return -sum(french_tarot_score(deal, other) for other in deal.seats if other != seat)


def french_tarot(players=4):
    order, trumps = list(range(14, 0, -1)), [(TRUMPS, number) for number in range(21, 0, -1)]
    halves = {KING: 9, QUEEN: 7, KNIGHT: 5, KNAVE: 3}
    points = {(s, r): 9 if (s, r) in OUDLERS else halves.get(r, 1) if s < TRUMPS else 1 for s, r in TAROT}
    hand_size, *sizes = {3: (24, 13, 15, 18), 4: (18, 10, 13, 15), 5: (15, 8, 10, 13)}[players]
    spec = Spec(players, 2, hand_size, TAROT, [order] * 4, points, "overtrump", trumps=trumps, left_out=True)
    offers = [Offer("prise", 1), Offer("garde", 2), Offer("garde sans", 4), Offer("garde contre", 6)]
    offers[2].stock_side, offers[3].stock_side = 0, 1
    call = CallCard(deck_of([KING]), False, [deck_of([rank]) for rank in (QUEEN, KNIGHT, KNAVE)], False)
    spec.stages = [
        Auction(offers, once=True, throw_in=ThrowIn("petit sec", [PETIT], [FOOL, *trumps[:-1]])),
        *[call] * (players == 5),
        Exchange(never=[*OUDLERS, *deck_of([KING])], shown=True, last_resort=trumps),
        Announce("chelem", leads=True),
    ]
    shown_first = [*trumps[-2::-1], PETIT, FOOL]
    spec.melds = [
        Meld(f"{name} poignée", value, shown_first, size)
        for name, value, size in zip(("simple", "double", "triple"), (20, 30, 40), sizes, strict=True)
    ]
    spec.fool, spec.score = "french", french_tarot_score
    return spec


FRENCH_SUITS = {"diamonds": COINS, "hearts": CUPS, "spades": SWORDS, "clubs": BATONS}
TENS_HIGH = [1, 10, KING, QUEEN, KNAVE, 9, 8, 7]
ACE_TEN_POINTS = {1: 11, 10: 10, KING: 4, QUEEN: 3, KNAVE: 2}


def two_rounds_of_suits(all_pass):
    def is_open(deal, seat, suit):
        return suit == deal.turn_up[0] if deal.auction_round == 1 else suit != deal.turn_up[0]

    offers = [
        Offer(word, trump=suit, when=Term(functools.partial(is_open, suit=suit), None))
        for word, suit in FRENCH_SUITS.items()
    ]
    return Auction(offers, all_pass=all_pass, keeps_sides=True, first_bid_wins=True, rounds=2)


def euchre_score(deal, seat):
    makers = deal.allies(deal.soloist)
    won = deal.tricks_won(makers)
    if won < 3:
        deal.notes.add("euchred")
        return 0 if seat in makers else 2
    points = 1 if won < 5 else 4 if deal.sitting_out else 2
    deal.notes.add(f"made for {points}")
    return points if seat in makers else 0


def euchre(stick_the_dealer=True):
    spec = simple(4, 2, 5, ACES_HIGH[:6], {}, follow="suit", trump="proposed", left_out=True, per_trick=1)
    twins = {COINS: CUPS, CUPS: COINS, SWORDS: BATONS, BATONS: SWORDS}
    spec.trump_order = {suit: [(suit, KNAVE), (twin, KNAVE)] for suit, twin in twins.items()}
    ordered_up = Term(lambda deal, seat: deal.trump == deal.turn_up[0], None)
    spec.stages = [
        two_rounds_of_suits("stuck" if stick_the_dealer else "redeal"),
        Exchange("dealer", takes="turn_up", counts=False, when=ordered_up),
        Declare([Offer("alone", alone=True)], may_pass=True),
    ]
    spec.score = euchre_score
    return spec


def belote_sheet(deal):
    """The takers' score, the defenders' score, and what is held over."""
    sides = deal.allies(deal.soloist), deal.allies((deal.soloist + 1) % 4)
    belotes = [20 * any(deal.melds[seat] for seat in side) for side in sides]
    capots = [90 * (deal.tricks_won(side) == 8) for side in sides]
    takers, defenders = (deal.points(sides[n]) + belotes[n] + capots[n] for n in range(2))
    held = deal.carry[0]
    deal.notes.update(f"capot by the {name}" for name, n in (("takers", 0), ("defenders", 1)) if capots[n])
    if takers > defenders:
        return takers + held, defenders, 0
    if takers < defenders:
        return belotes[0], (252 if capots[1] else 162) + belotes[1] + held, 0
    deal.notes.add("litige with belote" if any(belotes) else "litige")
    return 0, defenders, min(held + takers, 30_000)


def belote():
    spec = simple(4, 2, 5, TENS_HIGH, ACE_TEN_POINTS, follow="overtrump", trump="proposed", left_out=True)
    spec.trump_order = {suit: [(suit, KNAVE), (suit, 9)] for suit in range(4)}
    spec.trump_points = dict.fromkeys(deck_of([KNAVE]), 20) | dict.fromkeys(deck_of([9]), 14)
    spec.must_trump_partner, spec.last_trick = False, 10
    spec.stages = [two_rounds_of_suits("redeal"), DealMore(3, "soloist")]
    spec.melds = [Meld("belote", 20, [(OF_TRUMPS, KING), (OF_TRUMPS, QUEEN)], on="any trick", binds=True)]
    spec.score = lambda deal, seat: belote_sheet(deal)[seat not in deal.allies(deal.soloist)]
    spec.carry = Carry(Term(lambda deal, seat: belote_sheet(deal)[2], None), 30_000, shared_by="table")
    return spec


SKAT_BASES = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12, "grand": 24}
SKAT_ANNOUNCEMENTS = ["schneider", "schwarz", "ouvert"]


def null_value(game, is_hand):
    return {"null": (23, 35), "null ouvert": (46, 59)}[game][is_hand]


def skat_score(deal, seat):
    if seat != deal.soloist:
        return 0
    how, game, *announcement = deal.said[seat]
    points, tricks, bid = deal.points([seat]), deal.tricks_won([seat]), deal.bids[seat].value
    if game not in SKAT_BASES:
        deal.notes.add(f"{game} {'lost' if tricks else 'won'}")
        return null_value(game, how == "hand") * (-2 if tricks else 1)

    announced = SKAT_ANNOUNCEMENTS[: SKAT_ANNOUNCEMENTS.index(*announcement) + 1] if announcement else []
    trumps, held = sorted(deal.named([(OF_TRUMPS, None)]), key=deal.height, reverse=True), deal.held([seat])
    _, matadors = next(itertools.groupby(trumps, held.__contains__))
    level = len(list(matadors)) + 1 + (how == "hand") + len(announced)
    level += points <= 30 or points >= 90 or "schneider" in announced
    level += tricks in (0, 10) or "schwarz" in announced
    base, is_won = SKAT_BASES[game], points >= (90 if announced else 61)
    is_won = tricks == 10 if "schwarz" in announced else is_won
    if base * level < bid:
        deal.notes.add("overbid though made" if is_won else "overbid")
        return -2 * base * math.ceil(bid / base)
    deal.notes.add(f"{(announcement or [how])[0]} {'won' if is_won else 'lost'}")
    return base * level * (1 if is_won else -2)


def skat():
    def said(*words):
        return lambda deal, seat: deal.soloist is not None and bool({*words} & {*deal.said[deal.soloist]})

    def covers_the_bid(deal, seat, game):
        return null_value(game, is_hand(deal, seat)) >= deal.bids[seat].value

    is_hand, is_null, is_open = said("hand"), said("null", "null ouvert"), said("ouvert", "null ouvert")
    spec = simple(3, 2, 10, TENS_HIGH, ACE_TEN_POINTS, follow="suit", left_out=True, stock_side=0)
    spec.trumps = [(suit, KNAVE) for suit in (BATONS, SWORDS, CUPS, COINS)]
    bids = {base * times for base in (9, 10, 11, 12) for times in range(2, 19)}
    bids = sorted({*bids, *range(48, 265, 24), 23, 35, 46, 59})
    null = simple(3, 2, 10, ACES_HIGH[:8], {}, follow="suit")
    games = [*(Offer(word, trump=suit) for word, suit in FRENCH_SUITS.items()), Offer("grand", trick=spec)]
    games += [
        Offer(game, trick=null, when=Term(functools.partial(covers_the_bid, game=game), None))
        for game in ("null", "null ouvert")
    ]
    may_announce = Term(lambda deal, seat: is_hand(deal, seat) and not is_null(deal, seat), None)
    spec.stages = [
        Auction([Offer(str(bid), bid) for bid in bids], hold="yes"),
        Declare([Offer("pick up"), Offer("hand")]),
        Exchange(when=Term(said("pick up"), None)),
        Declare(games),
        Declare(list(map(Offer, SKAT_ANNOUNCEMENTS)), may_pass=True, when=may_announce),
    ]
    spec.open_hands = Term(lambda deal, seat: seat == deal.soloist and is_open(deal, seat), None)
    spec.ends_when = Term(lambda deal, seat: is_null(deal, seat) and deal.tricks_won([deal.soloist]), None)
    spec.score = skat_score
    return spec


def schnapsen_count(points, tricks, marriages):
    return points + marriages if tricks else points


def schnapsen_ending(deal):
    """The winner, its score, and the row of the rules' table."""
    out = [seat for seat in deal.seats if schnapsen_count(*deal.standing([seat])) >= 66]
    if deal.closer is not None and out != [deal.closer]:
        other = 1 - deal.closer
        return other, 2 if deal.standing_at_closing([other])[1] else 3, "closer fails"
    if not out:
        return deal.tricks[-1][2], 1, "last trick"
    _, tricks, _ = theirs = deal.standing_at_closing([1 - out[0]])
    score = 3 if not tricks else 2 if schnapsen_count(*theirs) < 33 else 1
    return out[0], score, "66" if deal.closer is None else "closer wins"


def schnapsen_score(deal, seat):
    winner, score, row = schnapsen_ending(deal)
    deal.notes.add(f"{row} for {score}")
    return score if seat == winner else 0


def schnapsen():
    spec = simple(2, 2, 5, TENS_HIGH[:5], ACE_TEN_POINTS, trump="turn_up", score=schnapsen_score)
    spec.follow_after_stock, spec.may_close = "win", True
    spec.melds = [
        Meld(f"marriage of {word}", 20, [(suit, KING), (suit, QUEEN)], on="lead", binds=True, trump_value=40)
        for word, suit in FRENCH_SUITS.items()
    ]
    spec.swaps = [Swap(deck_of([KNAVE]), deck_of([1, 10, KING, QUEEN]), "lead", needs_trick=False)]
    spec.ends_when = Term(lambda deal, seat: schnapsen_count(*deal.standing([seat])) >= 66, None)
    return spec


def declarers_score(level, strain, doubles, is_vulnerable, tricks):
    over, a_trick = tricks - level - 6, 20 if strain in ("C", "D") else 30
    if over < 0:
        doubled = [200, *[300] * 12] if is_vulnerable else [100, 200, 200, *[300] * 10]
        return -doubles * sum(doubled[:-over]) if doubles else over * (100 if is_vulnerable else 50)
    below_the_line = (a_trick * level + 10 * (strain == "NT")) * 2**doubles
    bonus = [300, 500][is_vulnerable] if below_the_line >= 100 else 50
    bonus += {6: [500, 750], 7: [1000, 1500]}.get(level, [0, 0])[is_vulnerable]
    overtrick = [100, 200][is_vulnerable] * doubles or a_trick
    return below_the_line + bonus + 50 * doubles + over * overtrick


def bridge_score(deal, seat):
    declarers, word = deal.allies(deal.soloist), deal.bids[deal.soloist].word
    is_vulnerable = deal.soloist in deal.spec.vulnerable_seats
    score = declarers_score(int(word[4]), word[5:], deal.doubles, is_vulnerable, deal.tricks_won(declarers))
    return score if seat in declarers else -score


def bridge(vulnerable_seats=()):
    spec = simple(4, 2, 13, ACES_HIGH, {}, follow="suit", per_trick=1, score=bridge_score)
    strains = {"C": BATONS, "D": COINS, "H": CUPS, "S": SWORDS, "NT": None}
    offers = [
        Offer(f"bid {level}{name}", level + 6, trump=suit, trick=spec if suit is None else None)
        for level in range(1, 8)
        for name, suit in strains.items()
    ]
    spec.stages = [
        Auction(offers, "dealer", keeps_sides=True, pass_is_final=False, doubles=2, first_of_strain=True)
    ]
    spec.leader, spec.dummy, spec.vulnerable_seats = "after_soloist", True, vulnerable_seats
    return spec
