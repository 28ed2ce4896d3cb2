"""Moves of the stages as people type them, and why they are refused."""

import pickle

import pytest

import trickcore as tc
from trickcore.stages import Announce, Auction, Exchange, NameTrump, Offer

CHIAMATA, HEARTS, OH_HELL = tc.Chiamata(), tc.Hearts(passing="none"), tc.OhHell(tricks=12)
SOLO = tc.Rules(
    name="solo",
    players=4,
    hand_size=12,
    trick=OH_HELL.trick,
    stages=[
        Auction([Offer("misère", 0), Offer("grand slam", 12)]),
        NameTrump(),
        Exchange(never="A"),
        Announce("open"),
    ],
)
TO_CALL = ["king", "pass", "pass", "pass", "pass"]
TO_ANNOUNCE = ["grand slam", "hearts", "2D", "3D", "4D", "5D"]


def after(rules, moves):
    """The deck is dealt in order, so seat 0 has the coins, and is the first to speak."""
    cards, size = list(rules.deck), rules.hand_size
    hands = [cards[seat * size :][:size] for seat in range(rules.players)]
    game = tc.Game.from_deal(rules, hands, cards[rules.players * size :])
    for move in moves:
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("rules", "before", "meant", "typed"),
    [
        (CHIAMATA, [], "ace", ["Ace", " ACE\n", "asso", "A", "1", "\ufefface"]),
        (CHIAMATA, [], "3", ["three", "Tre", "03", "\N{FULLWIDTH DIGIT THREE}"]),
        (CHIAMATA, [], "knight", ["cavallo", "N"]),
        (CHIAMATA, [], "pass", ["PASS", "Passo", " pass "]),
        (CHIAMATA, ["2"], "62", [" 62", "62\r\n"]),
        (OH_HELL, [], "0", ["zero", "00"]),
        (OH_HELL, [], "11", ["eleven", "undici"]),
        (SOLO, [], "misère", ["misere", "MISÈRE", "mise\N{COMBINING GRAVE ACCENT}re"]),
        (SOLO, [], "grand slam", ["Grand  Slam", "grand-slam", "grand_slam", "grand\N{NO-BREAK SPACE}slam"]),
        (SOLO, ["grand slam"], "cups", ["hearts", "Cuori", "H", "\N{BLACK HEART SUIT}"]),
        (SOLO, ["grand slam"], "batons", ["clubs", "C", "fiori"]),
    ],
)
def test_a_call_as_people_type_it(rules, before, meant, typed):
    for text in (meant, *typed):
        assert str(after(rules, [*before, text]).history[-1]) == meant
        assert rules.action(text) == rules.action(meant)


@pytest.mark.parametrize(
    "text", ["-1", " \N{EN DASH}1", "1.5", "1 2", "13", "ace", "A", "AS", "t", "", "pass", "nil"]
)
def test_what_is_no_number_of_tricks_is_no_bid(text):
    with pytest.raises(tc.IllegalMove, match="one of 0, 1, 2"):
        after(OH_HELL, [text])


@pytest.mark.parametrize("rules", [CHIAMATA, OH_HELL, SOLO], ids=lambda rules: rules.name)
def test_no_name_of_a_card_is_taken_for_a_call(rules):
    for action, card in enumerate(rules.deck):
        code = rules.deck.code(card)
        for text in (code, code.lower(), str(card), rules.deck.name(card), rules.deck.name(card, "it")):
            assert rules.action(text) == action


@pytest.mark.parametrize(
    ("rules", "before", "move", "reason", "message"),
    [
        (CHIAMATA, ["king"], "king", "bid_too_low", "bid king: .* beat king"),
        (CHIAMATA, ["2", "70"], "ace", "bid_too_low", "bid ace: .* beat 70"),
        (CHIAMATA, ["4"], "62", "bid_not_open", "bid 62 until somebody has bid 2"),
        (CHIAMATA, [], "AD", "bid_expected", "ace, 3, king, .*, 2, pass"),
        (CHIAMATA, ["2"], "121", "bid_expected", r"62, 63, .*, \.\.\., 120, pass"),
        (CHIAMATA, [], tc.Bid.PLAY, "bid_expected", "ace, 3"),
        (CHIAMATA, TO_CALL, "AD", "cannot_call", "call ace of coins"),
        (CHIAMATA, TO_CALL, "pass", "card_expected", "card"),
        (CHIAMATA, [*TO_CALL, "KS"], "ace", "card_expected", "card"),
        (OH_HELL, ["3", "0", "4"], "5", "bids_would_be_even", "bid 5"),
        (OH_HELL, ["12", "0", "0"], "0", "bids_would_be_even", "bid 0"),
        (OH_HELL, ["0", "0", "0"], "12", "bids_would_be_even", "bid 12"),
        (SOLO, ["grand slam"], "pass", "bid_expected", "diamonds, hearts, spades, clubs"),
        (SOLO, TO_ANNOUNCE[:2], "AD", "cannot_discard", "discard ace of diamonds: it must stay"),
        (SOLO, TO_ANNOUNCE[:2], "2H", "not_in_hand", "2 of hearts"),
        (SOLO, TO_ANNOUNCE, "misère", "bid_expected", "open, pass"),
        (tc.Hearts(), [], "2H", "not_in_hand", "2 of hearts"),
        (tc.Hearts(), ["2D"], "2D", "not_in_hand", "2 of diamonds"),
        (tc.Hearts(), [], "pass", "card_expected", "card"),
        (HEARTS, [], "3C", "must_open", "3 of clubs: the first lead is 2 of clubs"),
        (HEARTS, ["2C", "2D", "2H"], "QS", "banned", "queen of spades to the first trick"),
    ],
)
def test_a_refusal_has_its_reason_and_changes_nothing(rules, before, move, reason, message):
    game = after(rules, before)
    view = game.view(game.turn)
    for refuse in (game.play, view.after):
        with pytest.raises(tc.IllegalMove, match=message) as caught:
            refuse(move)
        assert (caught.value.reason.value, caught.value.legal) == (reason, game.legal_moves())
    assert game == after(rules, before)


def test_hearts_may_not_be_led_until_one_or_the_queen_has_been_played():
    hands = [
        "AC KC AH 2D 3D 4D 5D 6D 7D 8D 9D 10D JD",
        "2C 3C 4C 5C 6C 7C 8C 9C 10C JC QD KD AD",
        "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS",
        "QC 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH",
    ]
    game = tc.Game.from_deal(HEARTS, hands)
    for move in ("2C", "2S", "QC", "AC"):
        game.play(move)
    with pytest.raises(tc.IllegalMove, match="lead ace of hearts yet") as caught:
        game.play("AH")
    assert caught.value.reason is tc.Reason.BANNED
    for move in ("KC", "3C", "QS", "2H", "AH"):
        game.play(move)
    assert game.points == (14, 0, 0, 0)


def test_a_view_needs_the_turn_when_a_card_that_it_has_not_seen_decides_it():
    hand = after(HEARTS, []).hand(0)
    for turn, message in ((None, "whoever holds 2 of clubs"), (0, "seat 0 cannot")):
        with pytest.raises(tc.InvalidDeal, match=message):
            tc.View.start(HEARTS, 0, hand, turn=turn)
    view = tc.View.start(HEARTS, 0, hand, turn=3)
    assert (view.known(3), view.events[-1]) == (
        tc.CardSet([HEARTS.opening_card]),
        tc.events.HolderFound(3, HEARTS.opening_card),
    )

    view = after(tc.Hearts(), ["2D", "3D", "4D"]).view(0)
    assert reason_for(view, "2H") == "face_down"
    for _ in range(8):
        view = view.after(None)
    assert reason_for(view, None, "3C 4C", turn=3) == "wrong_draw"
    assert reason_for(view, None, "3C 4C 2D", turn=3) == "already_seen"
    assert reason_for(view, None, "3C 4C 5C") == reason_for(view, None, "3C 4C 5C", turn=0) == "wrong_turn"
    assert reason_for(view, None, "2C 3C 4C", turn=3) == "wrong_turn"
    assert view.after(None, "4C 3C 2C").turn == 0
    assert reason_for(view.after(None, "3C 4C 5C", turn=2), "6C") == "must_open"


def reason_for(view, *move, **details):
    with pytest.raises(tc.IllegalMove) as caught:
        view.after(*move, **details)
    return caught.value.reason.value


@pytest.mark.parametrize(
    ("rules", "word", "spellings"),
    [
        (
            tc.Tressette(),
            "napoletana of cups",
            ["Napoletana di Coppe", "napoletana  hearts", "napoletana-of-cups"],
        ),
        (tc.Tressette(), "three 2s without coins", ["3 twos without denari", "tre due senza denari"]),
        (tc.Tressette(), "three 3s without batons", ["three threes without clubs", "tre 3 senza bastoni"]),
        (tc.Tressette(), "four aces", ["4 aces", "Quattro assi"]),
        (tc.Brisca(), "swap", [" SWAP ", "scambio"]),
        (tc.FrenchTarot(), "simple poignée", ["simple poignee", "SIMPLE POIGNE\N{COMBINING ACUTE ACCENT}E"]),
        (tc.FrenchTarot(), "garde sans", ["Garde-Sans", "garde_sans"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_phrase_is_read_in_any_spelling_of_its_parts(rules, word, spellings):
    assert {rules.moves[rules.action(text)] for text in spellings} == {tc.Call(word)}


@pytest.mark.parametrize(
    ("rules", "word", "aliases"),
    [
        (tc.FrenchTarot(), "prise", ["petite", "Petite "]),
        (tc.FrenchTarot(), "garde sans", ["garde sans le chien", "Garde-sans-le-chien"]),
        (tc.FrenchTarot(), "garde contre", ["garde contre le chien"]),
        (tc.FrenchTarot(), "simple poignée", ["poignée simple", "POIGNEE SIMPLE"]),
        (tc.FrenchTarot(), "triple poignée", ["poignée triple"]),
        (CHIAMATA, "62", ["due a 62", "2 a 62", "deux à 62", "two at 62"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_word_is_read_by_its_aliases(rules, word, aliases):
    assert {rules.moves[rules.action(text)] for text in aliases} == {tc.Call(word)}


def tressette_with(hand):
    deck = tc.ITALIAN_DECK
    rest = list(deck.without(hand))
    return tc.Game.from_deal(tc.Tressette(players=2), [hand, rest[:10]], rest[10:])


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        (tressette_with("AC 2C 3C AD AS 4B 5B 6B 7B JB"), "napoletana", "napoletana of cups"),
        (tressette_with("AC 2C 3C AD AS 4B 5B 6B 7B JB"), "Tre assi", "three aces without batons"),
        (tressette_with("AC 2C 3C AD AS 4B 5B 6B 7B JB"), "denari", "ace of coins"),
        (after(CHIAMATA, TO_CALL), "coppe", "king of cups"),
        (after(CHIAMATA, TO_CALL), "S", "king of swords"),
        (after(CHIAMATA, TO_CALL), tc.Call("♣"), "king of batons"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_short_name_means_the_one_legal_move_that_it_fits(game, typed, meant):
    game, view = game.copy(), game.view(game.turn)
    game.play(typed)
    assert (str(game.history[-1]), view.after(typed)) == (meant, game.view(view.seat))


def test_a_short_name_that_fits_several_moves_or_none_is_refused():
    game = tressette_with("AC 2C 3C AD 2D 3D 4B 5B 6B 7B")
    refusals = {
        "napoletana": "may be napoletana of coins or napoletana of cups$",
        "cups": "may be ace of cups, 2 of cups or 3 of cups$",
        "swords": "no card of swords may be chosen now",
        "three aces": "you cannot declare three aces",
    }
    for typed, message in refusals.items():
        with pytest.raises(tc.TrickcoreError, match=message):
            game.play(typed)
    assert game.history == ()


def test_a_short_name_tells_nothing_of_a_hidden_hand():
    game = tressette_with("AC 2C 3C AD AS 4B 5B 6B 7B JB")
    for read in (game.view(1).after, game.rules.action):
        with pytest.raises(tc.InvalidCard, match=r"of coins, .* of cups, .* of swords or .* of batons$"):
            read("napoletana")
    with pytest.raises(tc.IllegalMove, match="not your turn"):
        game.play("denari", seat=1)
    assert after(CHIAMATA, TO_CALL).view(3).after("coppe").called == tc.Card("king of cups")


def with_words(*announcements):
    return tc.Rules(
        name="ours",
        players=3,
        hand_size=26,
        trick=tc.Tarocchi().trick,
        stages=[SOLO.stages[0], *announcements],
    )


def test_aliases_are_saved_but_make_no_other_game():
    rules = with_words(Announce("open", aliases=["ouvert", "Open"]))
    assert rules == with_words(Announce("open")) and hash(rules) == hash(with_words(Announce("open")))
    for twin in (tc.loads(tc.dumps(rules)), pickle.loads(pickle.dumps(rules))):
        assert twin.action("Ouvert") == twin.action("open")


@pytest.mark.parametrize(
    ("aliases", "error", "message"),
    [
        ("Grand Slam", tc.InvalidRules, "the alias 'Grand Slam' already means another move"),
        ("pass", tc.InvalidRules, "already means another move"),
        (list("abcdefghi"), tc.InvalidRules, "at most 8"),
        ([""], tc.InvalidRules, "an entry of aliases must be 1 to 40"),
        ([1], TypeError, "an entry of aliases"),
    ],
)
def test_an_alias_that_cannot_work_is_refused(aliases, error, message):
    with pytest.raises(error, match=message):
        with_words(Announce("open", aliases=aliases))


def test_a_meld_may_not_have_a_cards_name_for_an_alias():
    with pytest.raises(tc.InvalidRules, match="the alias 'KD' is the name of a card"):
        tc.Spades().replace(melds=[tc.Meld("king", 1, "KD", aliases="KD")])


def test_a_word_may_be_a_cards_nickname_and_means_the_card_in_play():
    game = after(with_words(Announce("pagat")), ["pass", "pass", "grand slam", "Pagat", "AD", "AS"])
    game.play("pagat")
    assert (game.history[3], game.history[-1]) == (tc.Call("pagat"), tc.Card("trump 1"))
