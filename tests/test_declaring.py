import pickle

import pytest

import trickcore as tc

ORDER = "A K Q J 10 9 8 7 6 5 4 3 2"
HEARTS, SPADES = tc.Suit.HEARTS, tc.Suit.SPADES


def trick(**fields):
    return tc.TrickRules(**{"deck": tc.FRENCH_DECK, "order": ORDER, "follow": tc.Follow.SUIT, **fields})


def rules(**fields):
    return tc.Rules(**{"name": "test", "players": 4, "hand_size": 13, "trick": trick(), **fields})


@pytest.mark.parametrize(
    ("follow", "hand", "table", "legal", "refused", "reason"),
    [
        ("free", "2H 3S 4D", "KH", "2H 3S 4D", "5D", "not_in_hand"),
        ("suit", "2H 3S 4D", "KH", "2H", "3S", "must_follow_suit"),
        ("suit", "3S 4D", "KH", "3S 4D", "KD", "not_in_hand"),
        ("suit_or_trump", "3S 9S 4D", "KH 5S", "3S 9S", "4D", "must_trump"),
        ("overtrump", "3S 9S 4D", "KH 5S", "9S", "3S", "must_overtrump"),
        ("overtrump", "3S 9S 4D", "5S", "9S", "3S", "must_overtrump"),
        ("overtrump", "3S 4D", "KH 5S", "3S", "4D", "must_trump"),
        ("overtrump", "2H 9S", "KH 5S", "2H", "9S", "must_follow_suit"),
        ("jass", "2H 3S 9S 4D", "KH 5S", "2H 9S", "4D", "must_follow_suit"),
        ("jass", "3S 9S 4D", "KH 5S", "9S 4D", "3S", "must_overtrump"),
        ("jass", "AS 4D", "5S", "AS 4D", "KD", "not_in_hand"),
    ],
)
def test_duties_and_their_reasons(follow, hand, table, legal, refused, reason):
    duty, legal = trick(follow=tc.Follow(follow)), tc.FRENCH_DECK.parse_hand(legal)
    assert duty.legal(hand.split(), table.split(), SPADES) == legal
    assert duty.check(legal[0], hand, table, SPADES) is None
    with pytest.raises(tc.IllegalMove) as caught:
        duty.check(refused, hand, table, SPADES)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.reason, error.legal, error.message("it")) == (
        tc.Reason(reason),
        legal,
        caught.value.message("it"),
    )


def test_winner_strength_and_points():
    skat = trick(trumps="JC JS JH JD", points={"A": 11, "J": 2, "jack of clubs": 7, 10: 10})
    assert skat.winner(["AH", "JD", "AS"], SPADES) == 1
    assert skat.winner(["2H", "AD", "2H"], None) == 0
    assert skat.legal(["JH", "2D"], ["AH"], None) == tc.CardSet(["JH", "2D"])
    assert skat.strength("JD", HEARTS) > skat.strength("2H", HEARTS) > skat.strength("AS", HEARTS)
    assert skat.points(["AH", "JH", "JC", "10D", "2D"]) == 30
    assert skat == pickle.loads(pickle.dumps(skat)) == eval(repr(skat), vars(tc)) != trick()


def test_a_trump_suit_may_have_its_own_order_and_points():
    belote = trick(points={"A": 11, "J": 2}, trump_order="J 9", trump_points={"J": 20, "9": 14})
    assert [belote.winner(["AH", "9H", "JH"], trump) for trump in (HEARTS, SPADES, None)] == [2, 0, 0]
    assert [belote.points(["AH", "9H", "JH", "JS"], trump) for trump in (HEARTS, SPADES, None)] == [
        47,
        33,
        15,
    ]
    euchre = trick(trump_order={HEARTS: "JH JD"})
    assert [euchre.legal(["JD", "2S"], ["AD"], trump) for trump in (HEARTS, SPADES)] == [
        tc.CardSet(["JD", "2S"]),
        tc.CardSet(["JD"]),
    ]
    for made in (belote, euchre, trick(follow=tc.Follow.OVERTRUMP, must_trump_partner=False)):
        assert made == pickle.loads(pickle.dumps(made)) == eval(repr(made), vars(tc)) != trick()
    assert trick(trump_order="A K", trump_points={"A": 0}) == trick()


def test_in_the_tarot_deck_no_trump_suit_means_the_trumps():
    tarot = tc.Tarocchi().trick
    assert [tarot.winner(["fool", "KD", "T1"], trump) for trump in (None, tc.Suit.TRUMPS)] == [2, 2]


def test_the_trump_is_required_and_checked():
    with pytest.raises(TypeError):
        trick().winner(["AH"])
    with pytest.raises(TypeError, match="trump"):
        trick().winner(["AH"], "hearts")
    with pytest.raises(tc.TrickcoreError, match="empty table"):
        trick().winner([], None)
    with pytest.raises(tc.InvalidCard, match="not in this deck"):
        trick().legal(tc.CardSet(["fool"]), [], None)


@pytest.mark.parametrize(
    ("make", "field", "value"),
    [
        (trick, "order", ORDER[2:]),
        (trick, "order", ORDER + " A"),
        (trick, "order", ORDER + " N"),
        (trick, "order", {HEARTS: ORDER}),
        (trick, "points", {"Z": 1}),
        (trick, "points", {"fool": 1}),
        (trick, "points", {"A": 10**9}),
        (trick, "points", {"A": 1, "ace": 2}),
        (trick, "trumps", "JC JC"),
        (trick, "trumps", "T1"),
        (trick, "trump_order", "J J"),
        (trick, "trump_order", "N"),
        (trick, "trump_order", {HEARTS: "JH JH"}),
        (trick, "trump_order", {HEARTS: "JD JS JC AS"}),
        (trick, "trump_points", {"J": 10**9}),
        (trick, "must_trump_partner", False),
        (rules, "name", ""),
        (rules, "players", 9),
        (rules, "sides", 3),
        (rules, "hand_size", 14),
        (rules, "hand_size", 12),
        (rules, "trump", tc.Trump.TURN_UP),
        (rules, "trump", tc.Suit.TRUMPS),
        (rules, "points_per_trick", 20_000),
    ],
)
def test_a_definition_that_cannot_work_names_its_field(make, field, value):
    with pytest.raises(tc.InvalidRules, match=field):
        make(**{field: value})


def test_a_stock_must_divide_evenly():
    with pytest.raises(tc.InvalidRules, match="evenly"):
        rules(players=3, hand_size=5, trick=trick(follow=tc.Follow.FREE))


def test_actions():
    tarocchi = tc.Tarocchi()
    assert tarocchi.moves == (*tc.TAROT_DECK.cards, tc.Bid.PLAY, tc.Bid.PASS)
    assert [tarocchi.action(move) for move in ("AD", "fool", "pass")] == [0, 56, 79]
    assert tc.Briscola().action("10 di bastoni") == 39
    with pytest.raises(tc.TrickcoreError, match="no bidding"):
        tc.Briscola().action(tc.Bid.PLAY)
