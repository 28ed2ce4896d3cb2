"""The values in the sample files of format version 2. Those are never rewritten.

Run it from the tests folder: python -m samples.make_v2
"""

import pickle
from pathlib import Path

from samples.make import played

import trickcore as tc
from trickcore.scoring import (
    highest,
    is_dealer,
    is_soloist,
    is_taker,
    lookup,
    me,
    side,
    soloist,
    table,
    takers,
    where,
)
from trickcore.stages import Announce, Auction, CallCard, Exchange, NameTrump, Offer, PassCards, TrickBids

TRICK = tc.TrickRules(
    deck=tc.FRENCH_DECK.without("2 3 4 5 6 7 8"),
    order="A 10 K Q J 9",
    follow=tc.Follow.SUIT,
    points={"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2},
)


def solo():
    """Its score has every kind of part."""
    offers = [Offer("play", 1), Offer("Big Game", 2, calls="A"), Offer("più", 3, needs="Big Game")]
    stake = (abs(takers.points - 60) // 10 + lookup(takers.took("A"), [1, 2, 3, 5, 8])) * soloist.bid
    made = (takers.points > 60) & (soloist.said("slam") <= (takers.tricks == 5))
    extra = table.played("9H", -1) | (side.won(0) != is_dealer)
    share = where(is_soloist, 5 - takers.size, where(is_taker, 1, -1))
    return tc.Rules(
        name="solo",
        players=4,
        hand_size=5,
        trick=TRICK,
        stages=[
            Auction(offers, first=tc.Seat.DEALER, all_pass="dealer"),
            NameTrump(leads=True),
            CallCard("A K"),
            Exchange(never="A"),
            Announce("slam", leads=True),
        ],
        score=where(made, stake, -stake) * share + side.sum(extra) - highest(me.tricks),
    )


def misere():
    return tc.Rules(
        name="misère",
        players=4,
        hand_size=6,
        trick=TRICK,
        stages=[PassCards(2, (1, -1, 2, 0)), NameTrump(by="QS"), TrickBids(dealer_may_not_even=True)],
        opening_card="9C",
        bans=[tc.Ban("A", on="first trick"), tc.Ban("hearts", until="hearts QS")],
        score=me.points + 20 * abs(me.tricks - me.bid),
        lowest_wins=True,
    )


def stage_records():
    tarot = tc.Rules(
        name="tarot for two",
        players=2,
        hand_size=6,
        trick=tc.Tarocchi().trick,
        stock=tc.Stock.LEFT_OUT,
        leader=tc.Seat.DEALER,
        fool=tc.Fool.PIP,
        counting="threes",
    )
    looking = tc.Rules(
        name="looking", players=4, sides=2, hand_size=2, trick=tc.Briscola().trick, partners_look=True
    )
    chiamata, hearts = played(tc.Game(tc.Chiamata(), 1), 160), played(tc.Game(tc.Hearts(), 2), 30)
    solo_game, misere_game = played(tc.Game(solo(), 3), 160), played(tc.Game(misere(), 4, dealer=1), 160)
    match = tc.Match(tc.OhHell(players=3, tricks=2), deals=3, seed=5)
    played(match.game, 160)
    played(match.next_game(), 4)
    return {
        "chiamata_game": chiamata,
        "chiamata_view": played(tc.Game(tc.Chiamata(auction="points"), 1), 20).view(2),
        "hearts_game": hearts,
        "hearts_view": hearts.view(1),
        "oh_hell_match": match,
        "solo_game": solo_game,
        "solo_view": solo_game.view(solo_game.soloist),
        "misere_rules": misere(),
        "misere_view": misere_game.view(None),
        "tarot_rules": tarot,
        "looking_view": played(tc.Game(looking, 6), 33).view(0),
        "event": solo_game.view(None).events[-2],
    }


def play_records():
    """Of the rules of play, the hand-off, assumptions and the kinds of match."""
    tarot = tc.Game.from_deal(tc.FrenchTarot(players=5), *sorted_deal(tc.FRENCH_TAROT_DECK, 5, 15), dealer=3)
    for move in ("garde", "pass", "pass", "pass", "pass", "KH", "T4", "T5", "T6", "chelem", "double poignée"):
        tarot.play(move)
    brisca = tc.Game.from_deal(
        tc.Brisca(), ["7B 2B AD", "2D 3D 4D"], tc.ITALIAN_DECK.without("7B 2B AD 2D 3D 4D")
    )
    for move in ("AD", "2D", "swap", "swap"):
        brisca.play(move)
    handed_off = tc.Rules(
        name="hand-off", players=3, hand_size=7, trick=TRICK, sides=(1, 0, 1), leader=2, stock_side=0
    )
    to_21 = tc.Match(tc.Tressette(players=2), target=21, seed=7)
    played(to_21.game, 160)
    played(to_21.next_game(), 5)
    down = tc.Match([tc.OhHell(players=3, tricks=tricks) for tricks in (2, 1)], seed=8)
    played(down.game, 160)
    played(down.next_game(), 2)
    return {
        "french_tarot_view": played(tarot, 7).view(1),
        "brisca_view": brisca.view(1),
        "hand_off_game": played(tc.Game(handed_off, 9), 160),
        "assuming_view": tc.Game(tc.Briscola(players=4), 10)
        .view(None)
        .assuming({2: "AD"}, {1: "cups", None: "AS"}),
        "target_match": to_21,
        "list_match": down,
    }


def sorted_deal(deck, players, hand_size):
    """From the end of the deck, the last seat gets its hand, and then comes the stock."""
    cards = list(deck)
    hands = [cards[seat * hand_size :][:hand_size] for seat in range(players - 1)]
    return [*hands, cards[-hand_size:]], cards[(players - 1) * hand_size : -hand_size]


def app_records():
    match = tc.Match(tc.OhHell(players=3, tricks=2), deals=3, seed=1)
    played(match.game, 160)
    played(match.next_game(), 4)
    match.resign(1)
    advice = tc.ai.Advice(
        tc.Call("2"),
        0.25,
        1.5,
        tc.ai.Motive.BIDS,
        "bids",
        -1.5,
        0.5,
        _translations={"es": "puja", "fr": "demande", "it": "dichiara"},
    )
    return {
        "resigned_match": match,
        "match_view": match.view(2),
        "result": match.games[0].result,
        "advice": advice,
        "choice": tc.ai.Choice(3, tc.Card("fool"), tc.Bid.PASS, 0.5, 0.125, True, (advice,)),
    }


def records():
    return stage_records() | play_records() | app_records()


def pickled_app():
    """The events have what their messages need."""
    return [app_records(), played(tc.Game(tc.FrenchTarot(players=5), 1), 160).view(0).events]


def pickled_play():
    values = play_records()
    parts = [tc.Tressette().melds, tc.Brisca().swaps, tc.FrenchTarot(players=5).stages, tc.FRENCH_TAROT_DECK]
    events = [values[name].events for name in ("french_tarot_view", "brisca_view")]
    return [values, parts, events, [tc.Stock.SHOWN, tc.Fool.KEPT, tc.Fool.FRENCH]]


def pickled():
    values = stage_records()
    presets = [tc.Chiamata(auction="points"), tc.Hearts(passing="across"), tc.OhHell(players=5, tricks=3)]
    enums = [*list(tc.Seat)[:4], tc.Stock.LEFT_OUT, tc.Fool.PIP, tc.Phase.CALLING, tc.Reason.BANNED]
    parts = [
        tc.Call("Big Game"),
        Offer("low", 1, calls="A"),
        tc.Ban("hearts"),
        solo().stages,
        misere().stages,
    ]
    events = [values[name].events for name in ("solo_view", "hearts_view", "misere_view")]
    return [values, presets, enums, parts, events]


def batches():
    """One of chosen games, in which the last step ended one; and one that deals again, with taken rows."""
    games = [played(tc.Game(tc.Hearts(), seed), moves) for seed, moves in ((1, 5), (2, 63), (3, 160))]
    chosen = tc.Batch.from_games(games)
    chosen.step(chosen.masks.argmax(1))
    return [chosen, tc.Batch(tc.OhHell(tricks=1), 3, seed=1, opponents={1: tc.ai.Random()}).take([2, 0, 2])]


if __name__ == "__main__":
    folder = Path(__file__).with_name("v2")
    files = {f"{name}.json": (tc.dumps(value) + "\n").encode() for name, value in records().items()}
    pickles = {"values": pickled(), "formula": solo().score, "play": pickled_play(), "batches": batches()}
    pickles["app"] = pickled_app()
    for name, value in pickles.items():
        files[f"{name}.pickle"] = pickle.dumps(value, protocol=4)
    for name, contents in files.items():
        if not (folder / name).exists():
            (folder / name).write_bytes(contents)
