"""Declaring stages and rules of play: what is refused, and what is the same."""

import dataclasses
import itertools
import pickle

import pytest

import trickcore as tc
from trickcore.scoring import auction_round, me, soloist
from trickcore.stages import (
    Announce,
    Auction,
    CallCard,
    DealMore,
    Declare,
    Exchange,
    NameTrump,
    Offer,
    PassCards,
    ThrowIn,
    TrickBids,
)

ACES_HIGH = "A K Q J 10 9 8 7 6 5 4 3 2"
FOLLOW = tc.TrickRules(deck=tc.FRENCH_DECK, order=ACES_HIGH, follow=tc.Follow.SUIT)
FREE = tc.TrickRules(deck=tc.FRENCH_DECK, order=ACES_HIGH)
SOLO = Auction([Offer("solo", 7)])
DEALER = tc.Seat.DEALER
DRAWS = {"hand_size": 5, "trick": FREE}
LEFT_OUT = {"hand_size": 12, "stock": tc.Stock.LEFT_OUT}
TURN_UP = {**DRAWS, "trump": tc.Trump.TURN_UP}
TAROT = {"players": 3, "hand_size": 26, "trick": tc.Tarocchi().trick}
TAKE = Auction([Offer("take", 7)], keeps_sides=True)
ALONE = Declare([Offer("alone", alone=True)], may_pass=True)
PROPOSED = {**LEFT_OUT, "sides": 2, "trump": tc.Trump.PROPOSED}
PICK_UP = Exchange(takes="turn_up", counts=False)
CLUBS = Declare([Offer("clubs", trump=tc.Suit.CLUBS)], by=DEALER)
SPARING = tc.TrickRules(
    deck=tc.FRENCH_DECK, order=ACES_HIGH, follow=tc.Follow.OVERTRUMP, must_trump_partner=False
)
JASS = tc.TrickRules(deck=tc.FRENCH_DECK, order=ACES_HIGH, follow=tc.Follow.JASS)


def rules(*stages, **fields):
    return tc.Rules(
        **{"name": "test", "players": 4, "hand_size": 13, "trick": FOLLOW, **fields}, stages=stages
    )


def many_melds(count):
    cards = list(tc.FRENCH_DECK)
    return [tc.Meld(f"meld {number}", 1, cards[number : number + 10], count) for number in range(32)]


def other_tricks(count):
    tricks = [tc.TrickRules(deck=tc.FRENCH_DECK, order=ACES_HIGH, points={"A": n + 1}) for n in range(count)]
    return Declare([Offer(f"game {n}", trick=trick) for n, trick in enumerate(tricks)], by=DEALER)


def offers(count):
    return [Offer(f"bid {number}", number) for number in range(count)]


@pytest.mark.parametrize(
    ("stages", "fields", "message"),
    [
        # A stage that lacks what it needs.
        ([CallCard()], {}, r"stages\[0\], CallCard: .* no Auction"),
        ([Announce("slam"), SOLO], {}, r"stages\[0\], Announce: .* no Auction"),
        ([NameTrump()], {}, r"stages\[0\], NameTrump: .* no Auction"),
        ([Auction(SOLO.offers, first=tc.Seat.SOLOIST)], {}, r"stages\[0\], Auction: .* needs a soloist"),
        ([SOLO, Exchange()], {}, r"stages\[1\], Exchange: hand_size leaves no stock"),
        ([SOLO, Exchange(never="hearts")], LEFT_OUT, r"stages\[1\], Exchange: never has 13"),
        ([SOLO, Exchange()], {**DRAWS, "stock": tc.Stock.DRAWN}, "stock must be"),
        ([Exchange(DEALER)], LEFT_OUT, "stages cannot begin"),
        ([NameTrump(DEALER), Exchange(DEALER), SOLO], LEFT_OUT, "stages: .* thrown in"),
        ([SOLO, CallCard()], {"players": 2, "hand_size": 26}, r"stages\[1\], CallCard: .* 3 players"),
        ([SOLO, CallCard([])], {}, "stages: .* no cards"),
        ([Auction([Offer("ace", 1, calls="A")]), CallCard("K")], {}, "stages: .* no cards"),
        ([Auction([Offer("ace", 1, calls="A")])], {}, "stages: .* no CallCard"),
        ([SOLO, CallCard("fool")], {}, r"stages\[1\], CallCard: cards: .* not in this deck"),
        ([PassCards(14)], {}, r"stages\[0\], PassCards: count"),
        ([PassCards(1, [1, 2])], {}, r"stages\[0\], PassCards: steps_by_dealer"),
        ([NameTrump("2C")], LEFT_OUT, r"stages\[0\], NameTrump: by: nobody may hold"),
        ([NameTrump("dealer")], {}, r"stages\[0\], NameTrump: by: .* Seat.DEALER"),
        # Stages that do not go together.
        ([SOLO, SOLO], {}, "stages has Auction twice"),
        ([SOLO, TrickBids()], {}, "stages may have"),
        ([SOLO, Exchange(), PassCards(1)], LEFT_OUT, "stages may have"),
        ([SOLO, *(Announce(f"say {n}") for n in range(8))], {}, "stages may have at most 8"),
        ([Auction(offers(79)), PassCards(13)], {}, "stages: .* the limit is 168"),
        ([SOLO], {"sides": 4}, "sides is 4"),
        ([NameTrump(DEALER)], {"trump": tc.Suit.CUPS}, "trump may be set by only one"),
        ([SOLO, NameTrump(), CallCard(names_trump=True)], {}, "trump may be set by only one"),
        # Words that a record could not tell apart.
        ([SOLO, Announce("Solo")], {}, "stages: the word 'Solo'"),
        ([SOLO, Announce("pass")], {}, "stages: the word 'pass'"),
        ([SOLO, Announce("play")], {}, "stages: the word 'play'"),
        ([SOLO, Announce("cups"), NameTrump()], {}, "stages: the word 'cups'"),
        ([SOLO, Announce("ace of spades")], {}, "stages: .* name of a card"),
        # What would leak, or is more than a view can hold.
        ([], {**DRAWS, "bans": [tc.Ban("hearts")]}, "bans cannot go with unseen draws"),
        ([], {"hand_size": 5}, "hand_size .* follow must be"),
        ([SOLO, CallCard()], DRAWS, "stages: a called card could be drawn"),
        ([SOLO, CallCard(), PassCards(1)], {}, r"stages\[1\], CallCard: .* after PassCards"),
        ([NameTrump("2C"), PassCards(1)], {}, r"stages\[0\], NameTrump: .* after PassCards"),
        ([SOLO, CallCard(), Exchange(DEALER)], LEFT_OUT, "stages: .* only the soloist"),
        ([SOLO, Exchange()], {**LEFT_OUT, "trump": tc.Trump.TURN_UP}, "trump: .* Exchange"),
        ([PassCards(1)], {"trump": tc.Trump.DEALERS_LAST}, "trump: .* PassCards"),
        ([SOLO, CallCard()], {**TAROT, "fool": tc.Fool.PIP}, "fool .* give the partner away"),
        ([SOLO, CallCard()], {**TAROT, "counting": "threes"}, "counting .* no CallCard"),
        ([SOLO], {**DRAWS, "partners_look": True}, "partners_look"),
        ([], {**TAROT, "bans": [tc.Ban("fool")]}, r"bans\[0\]: an excuse"),
        # Rules of play.
        ([], {"sides": 2, "partners_look": True}, "partners_look needs a stock"),
        ([], {"leader": tc.Seat.SOLOIST}, "leader .* no Auction"),
        ([], {**LEFT_OUT, "leader": "2C"}, "leader: nobody may hold"),
        ([], {"leader": "dealer"}, "leader: .* Seat.DEALER"),
        ([], {**LEFT_OUT, "opening_card": "2C"}, "opening_card: nobody may hold"),
        ([], {"opening_card": "fool"}, "opening_card: .* not in this deck"),
        ([], {"opening_card": "2C", "leader": DEALER}, "opening_card gives"),
        ([NameTrump(DEALER, leads=True)], {"opening_card": "2C"}, "opening_card gives"),
        ([], {"bans": [tc.Ban([])]}, r"bans\[0\], Ban: cards is empty"),
        ([], {"bans": [tc.Ban("hearts", until="nonsense")]}, r"bans\[0\], Ban: until"),
        ([], {"bans": itertools.repeat(tc.Ban("hearts"))}, "bans may have at most 4"),
        ([], {"fool": tc.Fool.PIP}, "fool .* no Fool"),
        ([], {"sides": 2, "counting": "threes"}, "counting .* multiple of three"),
        ([], {"counting": "fours"}, "counting"),
        # The hand-off.
        ([], {"sides": (0, 1, 1)}, "sides must have one number for each of the 4 seats"),
        ([], {"sides": itertools.repeat(0)}, "sides must have one number"),
        ([], {"sides": (0, 2, 2, 0)}, "sides must number two or more sides from 0, with no gap"),
        ([], {"sides": (0, 0, 0, 0)}, "sides must number two or more"),
        ([], {"sides": (0, 1, -1, 1)}, "sides: a seat's side must be from 0 to 3"),
        ([SOLO], {"sides": (0, 1, 1, 1)}, "sides cannot be given by seat"),
        ([], {"leader": 4}, "leader must be from 0 to 3"),
        ([], {"stock_side": 0}, "stock_side needs a stock, and hand_size leaves none"),
        ([], {**LEFT_OUT, "sides": 2, "stock_side": 2}, "stock_side must be from 0 to 1"),
        ([], {**DRAWS, "stock": tc.Stock.DRAWN, "stock_side": 0}, "stock_side needs a stock, which must be"),
        ([SOLO, Exchange()], {**LEFT_OUT, "stock_side": 0}, "stock_side cannot go with an Exchange"),
        ([Auction([Offer("hand", 1, stock_side=0)])], {}, "stages: the stock_side of the offer 'hand' needs"),
        (
            [
                NameTrump(DEALER),
                Exchange(DEALER),
                Auction([Offer("hand", 1, stock_side=0)], all_pass="dealer"),
            ],
            LEFT_OUT,
            "stages: .* comes after the Exchange",
        ),
        # Tiers, throwing in, melds and swaps.
        ([SOLO, CallCard(tiers=["Q"])], {}, r"stages\[1\], CallCard: tiers must each"),
        ([SOLO, CallCard("K", tiers=["Q", "hearts"])], {}, r"stages\[1\], CallCard: tiers must each"),
        ([SOLO, Exchange(DEALER, shown=True), CallCard()], LEFT_OUT, "stages: .* must be the soloist's"),
        (
            [Auction(SOLO.offers, throw_in=ThrowIn("misdeal", without="2C"))],
            {},
            ".* every deal could be thrown in",
        ),
        ([Auction(SOLO.offers, throw_in=ThrowIn("misdeal", "2C", "2"))], {}, ".* throw_in, ThrowIn: no hand"),
        ([Auction(SOLO.offers, throw_in=ThrowIn("solo", "2C"))], {}, "stages: the word 'solo'"),
        ([], {"melds": [tc.Meld("pair", 1, [])]}, r"melds\[0\], Meld: cards is empty"),
        ([], {"melds": [tc.Meld("five", 1, "A", 5)]}, r"melds\[0\], Meld: count is 5, but cards lists 4"),
        (
            [],
            {"melds": [tc.Meld("aces", 1, "A", without="AS")]},
            r"melds\[0\], Meld: ace of spades is in both",
        ),
        ([], {"melds": [tc.Meld("reds", 1, "hearts, diamonds")]}, r"melds\[0\], Meld: it needs 26 cards"),
        ([], {"melds": [tc.Meld("aces", 1, "A")] * 2}, "melds: the word 'aces' already means"),
        ([], {**DRAWS, "melds": [tc.Meld("pair", 1, "A", 2)]}, r"melds\[0\], Meld: .* an unseen draw"),
        ([], {"melds": itertools.repeat(tc.Meld("aces", 1, "A"))}, "melds may have at most 32"),
        ([], {"melds": many_melds(1)}, "melds and swaps count as two moves each"),
        ([Auction(offers(79), once=True)], {"melds": many_melds(9)}, "stages and melds may have at most 96"),
        ([], {"swaps": [tc.Swap("7", "A")]}, "swaps need Trump.TURN_UP"),
        ([], {**TURN_UP, "swaps": [tc.Swap("7 8", "A")]}, r"swaps\[0\], Swap: give may have at most one"),
        ([], {**TURN_UP, "swaps": [tc.Swap("7S", "AH")]}, r"swaps\[0\], Swap: .* no suit in common"),
        ([], {**TURN_UP, "swaps": [tc.Swap("7", "A"), tc.Swap("2", "A")]}, "swaps: two cards could be given"),
        ([], {**TURN_UP, "swaps": [tc.Swap("7", "A"), tc.Swap("A", "7")]}, "swaps: .* for ever"),
        ([], {"fool": tc.Fool.KEPT}, "fool is Fool.KEPT, but the deck has no Fool"),
        ([], {**TAROT, "fool": tc.Fool.FRENCH}, "fool is Fool.FRENCH, .* needs two sides"),
        ([], {"unit": 0}, "unit must be from 1 to 100"),
        # The score.
        ([], {"score": me.melds}, "score reads me.melds, but the rules have no melds"),
        ([SOLO], {"lowest_wins": True}, "lowest_wins needs a score"),
        ([], {"score": soloist.points}, "score reads soloist"),
        ([], {"score": me.bid}, "score reads me.bid"),
        ([SOLO], {"score": me.said("slam")}, "score reads said"),
        ([], {"score": me.tricks * 10**5 * 10**5}, "score could overflow"),
        # Offers that change the play.
        ([other_tricks(6)], {}, "stages: .* at most 5 other TrickRules"),
        ([Declare([Offer("skat", trick=tc.Skat().trick)], by=DEALER)], {}, "stages.* the deck of the rules"),
        ([CLUBS], {**TURN_UP, "swaps": [tc.Swap("7", "A")]}, "swaps go by the turn-up"),
        ([SOLO, ALONE], {}, "stages: an offer with alone cannot go with an Auction that makes the sides"),
        (
            [TAKE, ALONE],
            {**DRAWS, "sides": 2},
            "stages: an offer with alone cannot go with a stock that is drawn",
        ),
        ([TAKE, Exchange(), ALONE], {**LEFT_OUT, "sides": 2}, "stages: .* alone .* discards that count"),
        ([TAKE, ALONE], {"sides": 2, "opening_card": "2C"}, "stages: .* alone .* a card's holder"),
        ([TAKE, CallCard()], {"sides": 2}, "stages: CallCard cannot follow an Auction with keeps_sides"),
        ([Auction(SOLO.offers, first=tc.Card("AS"), hold="yes")], {}, "stages: with hold, first cannot"),
        ([], {"score": auction_round}, "score reads auction_round"),
        # A second deal, and the turn-up.
        ([DealMore(1)], LEFT_OUT, "stages cannot begin with DealMore"),
        ([TAKE, DealMore(2)], PROPOSED, r"stages\[1\], DealMore: 2 more for each seat need more"),
        ([TAKE, DealMore(1)], PROPOSED, "stages: DealMore deals the whole stock"),
        ([TAKE, DealMore(1, DEALER)], LEFT_OUT, "trump must be Trump.TURN_UP or Trump.PROPOSED"),
        ([TAKE, DealMore(1, when=soloist.bid > 1)], LEFT_OUT, r"stages\[1\], DealMore: it takes no when"),
        ([TAKE, PassCards(1), DealMore(1)], LEFT_OUT, "stages: DealMore cannot go with a stage that lays"),
        ([TAKE, PICK_UP], LEFT_OUT, "trump must be Trump.TURN_UP or Trump.PROPOSED"),
        ([TAKE, Exchange()], PROPOSED, "trump: the turn-up could change places unseen"),
        # What would tell of a hidden card.
        ([SOLO, CallCard()], {"trick": SPARING}, "trick: must_trump_partner=False would give away"),
        ([], {"trick": JASS, "bans": [tc.Ban("QS", "first trick")]}, "bans: with Follow.JASS"),
        ([], {"melds": [tc.Meld("pair", 1, "KS QS", binds=True)], "bans": [tc.Ban("QS")]}, "melds.* binds"),
        ([], {"melds": [tc.Meld("two", 1, "A", 2, on="any trick")]}, "melds.* on='any trick' cannot go with"),
        ([], {"ends_when": me.held("A") > 1}, "ends_when reads me.held"),
        ([], {"score": me.matadors}, "score reads"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_work_or_would_leak_is_refused_by_field(stages, fields, message):
    with pytest.raises(tc.InvalidRules, match=f"^{message}"):
        rules(*stages, **fields)


@pytest.mark.parametrize(
    ("kind", "arguments", "error", "field"),
    [
        (Offer, ("", 1), tc.InvalidRules, "word"),
        (Offer, ("\x1b[2J", 1), tc.InvalidRules, "word"),
        (Offer, ("x" * 41, 1), tc.InvalidRules, "word"),
        (Offer, ("x" * 10**7, 1), tc.InvalidRules, "word"),
        (Offer, (61, 61), TypeError, "word"),
        (Offer, ("solo", -1), tc.InvalidRules, "value"),
        (Offer, ("solo", 10**5000), tc.InvalidRules, "value"),
        (Offer, ("solo", 1.0), TypeError, "value"),
        (Offer, ("solo", 1, None, 7), TypeError, "calls"),
        (Auction, ([],), tc.InvalidRules, "offers"),
        (Auction, (itertools.repeat(Offer("solo", 1)),), tc.InvalidRules, "offers"),
        (Auction, ([Offer("solo", 1, needs="solo")],), tc.InvalidRules, "offers"),
        (Auction, (["solo"],), TypeError, "offers"),
        (Auction, (set(offers(2)),), TypeError, "offers"),
        (Auction, ([Offer.__new__(Offer)],), TypeError, "without its constructor"),
        (Auction, (SOLO.offers, 0.0), TypeError, "first"),
        (Auction, (SOLO.offers, 8), tc.InvalidRules, "first"),
        (Auction, (SOLO.offers, DEALER, True, "redeal", "misdeal"), TypeError, "throw_in"),
        (
            Auction,
            (offers(79), DEALER, True, "redeal", ThrowIn("misdeal", "2C")),
            tc.InvalidRules,
            "at most 78",
        ),
        (Offer, ("solo", 1, None, None, 2), tc.InvalidRules, "stock_side"),
        (CallCard, ("K", False, "Q"), TypeError, "tiers"),
        (CallCard, ("K", False, itertools.repeat("Q")), tc.InvalidRules, "tiers"),
        (Exchange, (DEALER, "K", 1), TypeError, "shown"),
        (tc.Meld, ("pair", -1, "A"), tc.InvalidRules, "value"),
        (tc.Meld, ("pair", 1, "A", 0), tc.InvalidRules, "count"),
        (tc.Meld, ("pair", 1, {"AS", "AH"}, 1), TypeError, "in an order"),
        (tc.Swap, ("7", None), TypeError, "take"),
        (Auction, (SOLO.offers, DEALER, 1), TypeError, "once"),
        (Auction, (SOLO.offers, DEALER, True, "never"), tc.InvalidRules, "all_pass"),
        (TrickBids, ("yes",), TypeError, "dealer_may_not_even"),
        (CallCard, (itertools.repeat("A"),), tc.InvalidRules, "cards"),
        (Exchange, (DEALER, [None]), TypeError, "never"),
        (PassCards, (0,), tc.InvalidRules, "count"),
        (PassCards, (1, itertools.count()), tc.InvalidRules, "steps_by_dealer"),
        (PassCards, (1, "left"), TypeError, "steps_by_dealer"),
        (PassCards, (1, {0: 1, 1: 2, 2: 3, 3: 1}), TypeError, "steps_by_dealer"),
        (PassCards, (1, frozenset({0, 1, 2, 3})), TypeError, "steps_by_dealer"),
        (tc.Ban, ("hearts " * 10**6,), tc.InvalidRules, "cards"),
        (tc.Ban, ("hearts", "last trick"), tc.InvalidRules, "on"),
        (tc.Call, (None,), TypeError, "word"),
        (rules, (TrickBids,), TypeError, r"stages is the class TrickBids: call it"),
        (rules, (tc.stages.Stage(),), TypeError, "stages"),
        (rules, (TrickBids.__new__(TrickBids),), TypeError, "without its constructor"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_argument_of_a_part_is_named(kind, arguments, error, field):
    with pytest.raises(error, match=field):
        kind(*arguments)


def test_rules_are_equal_however_their_parts_are_spelt():
    hearts = tc.FRENCH_DECK.cards.of(tc.Suit.HEARTS)
    one = rules(PassCards(3, -1), bans=[tc.Ban("Hearts", until=())], opening_card="two of clubs")
    other = rules(PassCards(3, [3] * 4), bans=(tc.Ban(hearts),), opening_card=tc.Card("2 of clubs"))
    assert (one, hash(one)) == (other, hash(other))
    assert one != rules(PassCards(3, 1), bans=one.bans, opening_card="2C")


@pytest.mark.parametrize(
    "part",
    [
        *tc.Tarocchi().stages,
        *tc.Chiamata().stages,
        *tc.Hearts().stages,
        *tc.Hearts().bans,
        *tc.OhHell().stages,
        NameTrump("2C", leads=True),
        Announce("slam"),
        tc.Call("garde sans"),
    ],
    ids=lambda part: type(part).__name__,
)
def test_a_part_is_a_frozen_value(part):
    twin = pickle.loads(pickle.dumps(part))
    assert (twin, hash(twin)) == (part, hash(part))
    assert eval(repr(part), vars(tc) | vars(tc.stages)) == part
    assert dataclasses.replace(part) == part
    with pytest.raises(dataclasses.FrozenInstanceError):
        part.word = "other"
    with pytest.raises(TypeError, match="already set up"):
        part.__init__(**vars(part))
