"""Cards that are named by the trump suit."""

import pytest
from helpers import positions

import trickcore as tc
from trickcore.scoring import me, trump_is, turned_up
from trickcore.stages import Auction, CallCard, NameTrump, Offer

WHIST = tc.Rules(
    name="whist", players=4, hand_size=13, trick=tc.Spades().trick, stages=[NameTrump(tc.Seat.AFTER_DEALER)]
)
ITALIAN = tc.Tressette(accusi=False).replace(stages=WHIST.stages)


def read(rules, cards):
    listed = rules.replace(bans=[tc.Ban(cards)]).bans[0].cards
    return " ".join(
        item.removesuffix(" of trumps") if isinstance(item, str) else rules.deck.code(item) for item in listed
    )


@pytest.mark.parametrize(
    ("rules", "expected", "spellings"),
    [
        (WHIST, "Q K", "K Q of trumps|the king and queen of trumps|K, Q of Trumps"),
        (
            WHIST,
            "Q K",
            "K trumps, Q trumps|roi et dame d'atout",
        ),
        (
            WHIST,
            "Q K",
            "Q of trumps; K of trumps| king\u00a0of trumps\tqueen of TRUMPS |König und Dame Trumpf",
        ),
        (
            WHIST,
            "AS K",
            "AS K of trumps|AS, K of trumps|K of trumps, as|♠A K of trumps|ace of spades, king of trumps",
        ),
        (WHIST, "A", "as d'atout|ace of trumps|1 of trumps"),
        (WHIST, "trumps", "trumps|the trumps|atouts|Trump"),
        (WHIST, "KD KH KS KC trumps", "K, trumps|trumps, K"),
        (ITALIAN, "A 2 3", "A 2 3 of trumps|asso, due e tre di briscola|as, dos y tres de triunfos"),
        (ITALIAN, "K", "10 of trumps|re di briscola"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_names_as_people_type_them(rules, expected, spellings):
    assert {text: read(rules, text) for text in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), expected
    )


def test_a_tarot_decks_trumps_are_its_printed_ones():
    assert read(tc.Tarocchi(), "3 of trumps") == "T3"
    assert read(WHIST, tc.Suit.TRUMPS) == "trumps"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bans": [tc.Ban("trumps K")]}, "'trumps K' is ambiguous"),
        ({"bans": [tc.Ban("N of trumps")]}, "this deck has no N of trumps"),
        (
            {"bans": [tc.Ban("trumps")], "stages": []},
            r"bans\[0\] names cards by the trump, but these rules have no",
        ),
        ({"score": me.took("A of trumps"), "stages": []}, "but the rules have no trumps"),
        ({"score": turned_up("J")}, "but no card is turned up"),
        ({"melds": [tc.Meld("long", 1, "trumps")]}, "count must say how many"),
        ({"melds": [tc.Meld("x", 1, "K of trumps", without="K of trumps")]}, "K of trumps is in both"),
        (
            {"stages": [Auction([Offer("x", 1)]), CallCard("A of trumps")], "sides": 2},
            "CallCard: cards",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_name_that_cannot_work_is_refused(changes, message):
    with pytest.raises(tc.InvalidRules, match=message):
        WHIST.replace(**changes)


@pytest.mark.parametrize(
    ("trump", "melds"), [("hearts", ["royal", "long"]), ("spades", ["royal"]), ("clubs", [])]
)
def test_a_meld_and_a_ban_follow_the_trump(trump, melds):
    rules = WHIST.replace(
        melds=[tc.Meld("royal", 40, "K Q of trumps"), tc.Meld("long", 5, "trumps", count=5)],
        bans=[tc.Ban("trumps")],
    )
    hand = rules.deck.parse_hand("KQ2.KQ432.432.K2")
    rest = list(rules.deck.cards - hand)
    game = tc.Game.from_deal(rules, [hand, rest[:13], rest[13:26], rest[26:]])
    game.play(trump)
    assert game.legal_moves() == (*(hand - hand.of(game.trump)), *map(tc.Call, melds))


def test_a_formula_reads_the_trump_and_the_turn_up():
    score = me.took("A 3 of trumps") + 10 * trump_is(tc.Suit.CUPS) + 100 * turned_up("K N J")
    rules, met = tc.Briscola().replace(score=score), set()
    for *_, game in (positions(rules, seed) for seed in range(30)):
        top = sum(card.rank in (1, 3) for card in game.captured(0).of(game.trump))
        assert game.scores[0] == top + 10 * (game.trump is tc.Suit.CUPS) + 100 * (game.turn_up.rank > 10)
        met.add(game.scores[0] // 10)
    assert met == {0, 1, 10, 11}


def test_a_swap_may_be_told_by_the_trump():
    swaps = [tc.Swap("7 of trumps", "A 3 K N J of trumps"), tc.Swap("2 of trumps", "7 6 5 4 of trumps")]
    assert tc.Brisca().replace(swaps=swaps) == tc.Brisca()
