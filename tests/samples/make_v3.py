"""Makes the sample files of record version 3. A file that is there is never written again."""

import pickle
import random
from pathlib import Path

import trickcore as tc
from trickcore.scoring import (
    auction_round,
    is_dealer,
    is_soloist,
    me,
    soloist,
    table,
    trump_is,
    turned_up,
    where,
)
from trickcore.stages import Announce, Auction, DealMore, Declare, Exchange, Offer

TRICK = tc.TrickRules(
    deck=tc.FRENCH_DECK.without("2 3 4 5 6 7 8"),
    order="A 10 K Q J 9",
    follow=tc.Follow.SUIT,
    points={"A": 11, "10": 10, "K": 4},
)


def played(game, moves):
    rng = random.Random(moves)
    while len(game.history) < moves and not game.is_over:
        game.play(rng.choice(game.legal_moves()))
    return game


def varied():
    """It has conditions, labels, a carry and cards that are named by the trump."""
    stake = (soloist.bid * (1 + trump_is(tc.Suit.CLUBS) + turned_up("J"))).labelled("stake")
    offers = [Offer("low", 1, aliases="small"), Offer("high", 2, when=is_dealer | (me.carry > 0))]
    return tc.Rules(
        name="varied",
        players=3,
        hand_size=6,
        trick=TRICK,
        trump=tc.Trump.TURN_UP,
        stock=tc.Stock.LEFT_OUT,
        stages=[Auction(offers, all_pass="dealer"), Announce("ouvert", when=soloist.said("high"))],
        bans=[tc.Ban("trumps", until="A of trumps")],
        melds=[
            tc.Meld("honour", 20, "K Q of trumps, AS", count=1, without="9 of trumps", when=table.melds < 40)
        ],
        score=where(is_soloist, stake, 0) * (me.tricks - 2) + me.melds + me.took("J of trumps"),
        carry=tc.Carry((me.carry + me.tricks) % 400 - 5, most=394, least=-5, label="pot"),
        ends_when=me.points > 60,
        open_hands=is_soloist & soloist.said("ouvert"),
    )


def taken():
    """It has the parts of Euchre and Belote, and their like."""
    trumps = {"trump_order": "J 9", "trump_points": {"J": 20}, "must_trump_partner": False}
    trick = tc.TrickRules(deck=TRICK.deck, order="A 10 K Q J 9", follow=tc.Follow.OVERTRUMP, **trumps)
    offers = [Offer("clubs", trump=tc.Suit.CLUBS), Offer("none", trick=TRICK)]
    return tc.Rules(
        name="taken",
        players=4,
        sides=2,
        hand_size=3,
        trick=trick,
        trump=tc.Trump.PROPOSED,
        stages=[
            Auction(offers, all_pass="stuck", keeps_sides=True, first_bid_wins=True, rounds=2),
            DealMore(2, turn_up_to=tc.Seat.SOLOIST),
            Declare([Offer("alone", alone=True)], may_pass=True),
        ],
        melds=[tc.Meld("pair", 20, "K Q of trumps", on="any trick", binds=True)],
        score=(me.points + me.melds + me.matadors + me.held("A")) * auction_round,
    )


def duel():
    stages = [Auction([Offer("1", 1), Offer("2", 2)], hold="yes"), Exchange(takes="turn_up", counts=False)]
    return tc.Rules(name="duel", players=3, hand_size=5, trick=TRICK, trump=tc.Trump.TURN_UP, stages=stages)


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


def spades_match():
    match = tc.Match(tc.Spades(), target=500, seed=1)
    for bid in "2222":
        match.game.play(bid)
    played(match.game, 99)
    played(match.next_game(tc.Spades().replace(trump=tc.Suit.HEARTS), dealer=2), 9)
    return match


def records():
    game = tc.Game(varied(), 3, dealer=0, carry=(0, 300, -5))
    for word in ("high", "ouvert"):
        game.play(word)
    listed = tc.Match([tc.OhHell(tricks=n, hook=False, scoring="exact") for n in (1, 13)], target=30, seed=1)
    played(listed.game, 99)
    hearts = tc.Hearts(jack_of_diamonds=True, clean_first_trick=False, moon="self")
    return {
        "varied_game": played(game.copy(), 7),
        "varied_view": played(game, 99).view(2),
        "spades_view": played(tc.Game(tc.Spades(), 1, carry=(8, 0, 8, 0)), 99).view(0),
        "spades_match": spades_match(),
        "list_match": listed,
        "open_view": played(tc.Game(tc.Briscola(open_hands=True), 1), 5).view(1),
        "hearts_rules": hearts,
    }


def records_of_contracts():
    alone = played(after(tc.Game(taken(), 1), "pass", "clubs", "alone"), 99)
    return {
        "taken_game": alone,
        "taken_view": alone.view(0),
        "duel_view": played(after(tc.Game(duel(), 1), "1", "yes", "pass", "pass"), 9).view(0),
        "euchre_game": played(after(tc.Game(tc.Euchre(stick_the_dealer=False), 1), *["pass"] * 4), 99),
        "belote_view": played(tc.Game(tc.Belote(), 1, carry=[81] * 4), 99).view(1),
        "skat_game": played(after(tc.Game(tc.Skat(), 1), "18", "yes", "pass", "pass", "pick up"), 99),
    }


def records_of_schnapsen_and_bridge():
    """Rules that are no preset have all their parts in the record."""
    calls = ["pass", "1H", "X", "XX", "1S", "pass", "2S", "X", "pass", "pass", "pass"]
    bridge = played(after(tc.Game(tc.Bridge(vulnerable="ns").replace(name="boards"), 1), *calls), 17)
    closed = played(after(tc.Game(tc.Schnapsen().replace(name="closing"), 1), "close"), 99)
    match = tc.Match(tc.Bridge(), deals=4, seed=1)
    after(match.game, "1C", "pass", "pass", "pass")
    played(match.game, 99)
    match.next_game()
    return {"boards_view": bridge.view(0), "closing_view": closed.view(1), "bridge_match": match}


def all_records():
    return records() | records_of_contracts() | records_of_schnapsen_and_bridge()


def pickled():
    rules = varied()
    return [records(), rules.stages, rules.melds, rules.carry, records()["spades_view"].score_sheet()]


if __name__ == "__main__":
    folder = Path(__file__).with_name("v3")
    files = {f"{name}.json": (tc.dumps(value) + "\n").encode() for name, value in all_records().items()}
    files["values.pickle"] = pickle.dumps(pickled(), protocol=4)
    files["contracts.pickle"] = pickle.dumps([records_of_contracts(), taken().stages], protocol=4)
    files["boards.pickle"] = pickle.dumps(records_of_schnapsen_and_bridge(), protocol=4)
    folder.mkdir(exist_ok=True)
    for name, contents in files.items():
        if not (folder / name).exists():
            (folder / name).write_bytes(contents)
