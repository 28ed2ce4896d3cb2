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


def records():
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


def pickled():
    values = records()
    presets = [tc.Chiamata(auction="points"), tc.Hearts(passing="across"), tc.OhHell(players=5, tricks=3)]
    enums = [*tc.Seat, tc.Stock.LEFT_OUT, tc.Fool.PIP, tc.Phase.CALLING, tc.Reason.BANNED]
    parts = [
        tc.Call("Big Game"),
        Offer("low", 1, calls="A"),
        tc.Ban("hearts"),
        solo().stages,
        misere().stages,
    ]
    events = [values[name].events for name in ("solo_view", "hearts_view", "misere_view")]
    return [values, presets, enums, parts, events]


if __name__ == "__main__":
    folder = Path(__file__).with_name("v2")
    folder.mkdir()
    for name, value in records().items():
        (folder / f"{name}.json").write_text(tc.dumps(value) + "\n")
    (folder / "values.pickle").write_bytes(pickle.dumps(pickled(), protocol=4))
    (folder / "formula.pickle").write_bytes(pickle.dumps(solo().score, protocol=4))
