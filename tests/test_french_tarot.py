import collections
import itertools
import random

import model_games
import pytest
from conformance import given_to, play_beside_model, replay_of
from helpers import after, make_deal
from model import FOOL, KING, QUEEN, TRUMPS
from model_games import PETIT
from test_solver import assert_exact

import trickcore as tc
from trickcore import events

FOUR, FIVE = tc.FrenchTarot(), tc.FrenchTarot(players=5)
DECK = FOUR.deck
ALL_TRUMPS = DECK.cards.of(tc.Suit.TRUMPS)
EXCUSE, OUDLERS = ALL_TRUMPS[0], DECK.parse_hand("T0 T1 T21")


def rare_deal(spec, rng, lopsided):
    """One seat gets nearly all the trumps, or the courts, or only the Petit."""
    if not lopsided:
        return make_deal(spec, rng, rng.random() < 0.5)
    deck = rng.sample(spec.deck, len(spec.deck))
    by_rank = sorted((card for card in deck if card[0] != TRUMPS), key=lambda card: -card[1])
    strong = [*rng.choice([[FOOL], [FOOL, PETIT], [PETIT], []]), *spec.trumps[:-1], *by_rank]
    hand = rng.choice([strong] * 4 + [by_rank, [PETIT, *by_rank[::-1]]])[: spec.hand_size]
    rest = [card for card in deck if card not in hand]
    hands = [hand, *(rest[seat * spec.hand_size :][: spec.hand_size] for seat in range(spec.players - 1))]
    return rng.sample(hands, len(hands)), rest[(spec.players - 1) * spec.hand_size :]


def towards_rare_cases(deal, rng):
    """An extreme hand takes, the rarest word is said, and the Excuse and the Petit are kept to the end."""
    legal, hand = deal.legal(), deal.hands[deal.turn]
    if deal.phase == "bidding":
        trumps, kings = (
            sum(suit == TRUMPS for suit, _ in hand),
            sum(suit != TRUMPS and rank == KING for suit, rank in hand),
        )
        if "petit sec" in legal and rng.random() < 0.5:
            return "petit sec"
        offers = [word for word in legal if word not in ("pass", "petit sec")]
        takes = trumps >= len(hand) * 0.6 or kings == 4 or (deal.turn == deal.dealer and not any(deal.bids))
        takes = takes != (rng.random() < 0.1) and offers
        return rng.choice(offers[:2] * 2 + offers) if takes else "pass"
    if deal.phase == "calling":
        return rng.choice([card for card in legal if card in deal.stock or card[1] != KING] or legal)
    if deal.phase != "playing":
        return rng.choice(legal)
    words, cards = (
        [move for move in legal if isinstance(move, str)],
        [m for m in legal if isinstance(m, tuple)],
    )
    if words:
        return rng.choice(words)
    others = [card for card in cards if card not in (FOOL, PETIT)] or [c for c in cards if c != FOOL] or cards
    return max(others) if not deal.table else rng.choice(others)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_model_agrees_in_the_rare_cases(players):
    rules, spec = tc.FrenchTarot(players=players), model_games.french_tarot(players)
    wanted = {
        *("simple poignée", "double poignée", "triple poignée", "last resort", "petit sec", "stock counted"),
        *("chelem made", "chelem unannounced", "chelem missed", "chelem of the defence"),
        *("excuse wins", "excuse kept in a slam", "excuse lost with the trick"),
        *("excuse lost though the trick is won", "petit au bout", "petit before the excuse"),
        *["called from a tier", "called card in the chien", "alone", "partnered"] * (players == 5),
        *[f"called rank {QUEEN}"] * (players == 5),
    }
    met = set()
    for seed in range(1000):
        met |= play_beside_model(rules, spec, seed, towards_rare_cases, rare_deal).notes
        if wanted <= met:
            break
    assert not wanted - met


def dealt(rules, rng, *given, chien=""):
    """Each seat has the cards given for it, and others at random. Seat 0 speaks and leads first."""
    fixed = [list(DECK.parse_hand(cards)) for cards in [*given, *[""] * (rules.players - len(given)), chien]]
    rest = list(DECK.cards - tc.CardSet(itertools.chain(*fixed)))
    rng.shuffle(rest)
    for cards in fixed[:-1]:
        cards += [rest.pop() for _ in range(rules.hand_size - len(cards))]
    return tc.Game.from_deal(rules, fixed[:-1], fixed[-1] + rest)


def trumps(*numbers):
    return " ".join(f"T{number}" for number in numbers)


def played_out(game, rng, bid, words):
    """Seat 0 takes and says those words. Leads are high, and the Petit is kept to the last."""
    game.play(bid)
    while (legal := game.legal_moves()) and (seat := game.turn) is not None:
        said = [move for move in legal if str(move) in words and seat == 0]
        cards = [move for move in legal if isinstance(move, tc.Card) and move is not ALL_TRUMPS[1]]
        if said or not cards:
            game.play([*said, legal[-1] if tc.Bid.PASS in legal else legal[0]][0])
        else:
            game.play(max(cards) if "chelem" in words and not game.table else rng.choice(cards))
    return game


@pytest.mark.parametrize(
    ("hands", "bid", "words", "facts", "each_defender"),
    [
        (
            [trumps(1, *range(13, 22))],
            "garde",
            ["simple poignée"],
            {"points": 49, "oudlers": 2, "petit": 1},
            -106,
        ),
        (
            [trumps(0, *range(17, 22)) + " KH KS", trumps(*range(1, 12))],
            "garde sans",
            [],
            {"margin": 4, "petit": -1},
            -76,
        ),
        ([trumps(*range(1, 12))], "prise", ["simple poignée"], {"margin": -7, "petit": 1}, 42),
        (
            [trumps(1, *range(5, 22)), "T0"],
            "garde",
            ["chelem", "simple poignée"],
            {"points": 87, "oudlers": 2, "petit": 1, "tricks": 18},
            -582,
        ),
    ],
    ids=range(4),
)
def test_the_federations_worked_examples(hands, bid, words, facts, each_defender):
    """It plays likely deals until one ends as the example does."""
    rng = random.Random(1)
    for _ in range(5000):
        game = played_out(dealt(FOUR, rng, *hands), rng, bid, words)
        last, oudlers = game.tricks[-1], len((game.captured(0) | game.discards) & OUDLERS)
        found = {
            "points": game.result.points[0] / 2,
            "oudlers": oudlers,
            "margin": game.result.points[0] / 2 - [56, 51, 41, 36][oudlers],
            "petit": (ALL_TRUMPS[1] in last.cards) * (1 if last.winner == 0 else -1),
            "tricks": sum(trick.winner == 0 for trick in game.tricks),
        }
        if facts.items() <= found.items():
            break
    else:
        pytest.fail("no deal ended as the example does")
    assert game.scores == (-3 * each_defender, *[each_defender] * 3)
    assert sum(game.result.points[:2]) == 182


def test_its_moves_are_in_the_order_of_the_rules():
    assert list(map(str, FOUR.moves[78:])) == [
        *("prise", "garde", "garde sans", "garde contre", "petit sec", "chelem"),
        *("simple poignée", "double poignée", "triple poignée", "pass"),
    ]


def refusal_of(game, move):
    before = game.copy()
    with pytest.raises(tc.IllegalMove) as caught:
        game.play(move)
    assert game == before
    return f"{caught.value.reason.value}: {caught.value}"


def test_each_refusal_gives_its_reason():
    hand = trumps(0, 1, *range(3, 12)) + " KD KH 2S 3S"
    game = dealt(FIVE, random.Random(1), hand, chien="KS 4S 2H")
    assert refusal_of(game, "petit sec").startswith("cannot_throw_in: you cannot say petit sec")
    after(game, "garde", "pass", "pass", "pass", "pass")
    assert refusal_of(game, "QH").startswith("cannot_call: you cannot call queen of hearts unless you hold")
    assert refusal_of(game, "5H").endswith("that card is never called in this game")
    after(game, "KS")
    assert (
        refusal_of(game, "KD")
        == "cannot_discard: you cannot discard king of diamonds: it must stay in the hand"
    )
    assert refusal_of(game, "T3").endswith("trump 3 while you hold a card that may go face down")
    assert refusal_of(after(game, "2H", "2S", "3S"), "simple poignée").startswith("bid_expected")
    after(game, "pass")
    assert refusal_of(game, "4S").startswith("banned: you cannot lead 4 of spades: the first lead may be")
    assert refusal_of(game, "triple poignée").endswith("triple poignée: you do not hold the cards for it")
    assert refusal_of(after(game, "double poignée"), "simple poignée").endswith(
        "already declared those cards"
    )
    assert game.view(1).events[-1] == events.Melded(
        0, tc.Call("double poignée"), DECK.parse_hand(trumps(1, *range(3, 12)))
    )
    after(game, "KS")
    while not game.tricks:
        game.play(game.legal_moves()[0])
    assert (
        refusal_of(game, "simple poignée")
        == "cannot_meld: you can declare simple poignée only before your first card"
    )


def places_in_samples(view, count=300):
    """By card, where it may be: in a seat's hand, in the discards or in the stock."""
    places = collections.defaultdict(set)
    for seed in range(count):
        sample = tc.Game.from_view(view, seed)
        if seed < 10:
            assert replay_of(sample).view(view.seat) == view
        hands = {seat: sample.hand(seat) for seat in range(view.rules.players)}
        for place, cards in {**hands, "discards": sample.discards, "stock": sample.stock}.items():
            for card in cards:
                places[DECK.code(card)].add(place)
    return places


def test_a_chien_card_is_with_the_taker_or_in_the_ecart():
    game = dealt(FOUR, random.Random(2), "2D 3D 4D 5D 6D 7D", chien="KS T5 T21 2H QH 9C")
    after(game, "prise", "pass", "pass", "pass")
    assert game.view(1).known(0) == DECK.parse_hand("KS T5 T21 2H QH 9C")
    view = after(game, "2H", "2D", "3D", "4D", "5D", "6D").view(1)
    assert view.known(0) == DECK.parse_hand("KS T5 T21")
    assert not view.unseen & DECK.parse_hand("2H QH 9C")
    places = places_in_samples(view)
    assert [places[code] for code in ("KS", "T5", "2H", "QH")] == [{0}, {0}, {0, "discards"}, {0, "discards"}]
    assert places["2D"] == {0, 2, 3, "discards"}


def test_a_trump_in_the_ecart_is_shown_and_rules_out_the_plain_cards():
    game = dealt(FOUR, random.Random(3), trumps(*range(2, 18)) + " KD 2D", chien="T18 T19 2H 3H 4H KS")
    after(game, "garde", "pass", "pass", "pass", "2D", "2H", "3H", "4H", "T2", "T18")
    view = game.view(2)
    assert [event.card for event in view.events[-6:]] == [None] * 4 + [ALL_TRUMPS[2], ALL_TRUMPS[18]]
    assert (view.discards, view.points[0]) == (DECK.parse_hand("T2 T18"), 2)
    places = places_in_samples(view)
    assert places["2H"] == places["3H"] == places["4H"] == {"discards"}
    assert places["2D"] == {1, 3, "discards"}


def taker_with_four_kings_and_15_trumps():
    """Just before its first card. It has had to discard trump 2."""
    game = dealt(FOUR, random.Random(3), trumps(*range(2, 16)) + " KD KH KS KC", chien="T16 2H 3H 4H 5H 6H")
    return after(game, "garde", "pass", "pass", "pass", "2H", "3H", "4H", "5H", "6H", "T2", "pass")


def test_a_trump_that_had_to_be_discarded_counts_towards_the_poignee():
    game = taker_with_four_kings_and_15_trumps()
    double, triple = (after(game.copy(), f"{size} poignée").view(1) for size in ("double", "triple"))
    assert double.events[-1].cards == DECK.parse_hand(trumps(*range(3, 16)))
    assert triple.events[-1].cards == DECK.parse_hand(trumps(*range(2, 17)))
    assert game.view(1).after("triple poignée", shown={0: triple.events[-1].cards}) == triple
    assert tc.loads(tc.dumps(triple)) == triple
    places = places_in_samples(triple)
    assert (places["T2"], places["T16"], places["T17"]) == ({"discards"}, {0}, {2, 3})


def test_a_poignee_rules_out_the_lower_trumps_that_it_skipped():
    game = dealt(
        FOUR,
        random.Random(4),
        trumps(1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 13, 20) + " 2D 3D 4D 5D 6D 7D",
        "",
        trumps(4, 12, 14, 0),
    )
    view = after(game, "garde contre", "pass", "simple poignée").view(1)
    assert view.known(0) == DECK.parse_hand(trumps(2, 3, 5, 6, 7, 8, 9, 10, 11, 13))
    places = places_in_samples(view)
    assert places["T4"] == places["T12"] == {2, 3, "stock"}
    assert places["T14"] == places["T20"] == places["T1"] == places["T0"] == {0, 2, 3, "stock"}


def test_a_called_queen_shows_the_four_kings():
    game = dealt(FIVE, random.Random(5), "KD KH KS KC", "", "QH")
    view = after(game, "garde sans", "pass", "pass", "pass", "pass", "QH").view(1)
    assert view.known(0) == DECK.parse_hand("KD KH KS KC")
    assert places_in_samples(view)["QH"] == {0, 2, 3, 4, "stock"}
    assert [view.side(seat) for seat in range(5)] == [0, 1, None, None, None]


def test_petit_sec_shows_the_petit_and_no_other_trump():
    plain = " ".join(f"{rank}{suit}" for rank in range(2, 11) for suit in "DH")
    game = after(dealt(FOUR, random.Random(6), "", "T1 " + plain[3:]), "prise", "petit sec")
    assert (game.result, game.scores, game.soloist) == (((0,) * 4, (0,) * 4, ()), (0,) * 4, None)
    places = places_in_samples(game.view(0))
    assert [code for code in places if code[0] == "T" and 1 in places[code]] == ["T1"]


@pytest.mark.parametrize(("bid", "alone"), [("garde", True), ("garde sans", None)])
def test_a_called_card_in_the_chien_leaves_the_taker_alone_once_the_chien_is_seen(bid, alone):
    game = after(dealt(FIVE, random.Random(7), chien="KH"), bid, "pass", "pass", "pass", "pass", "KH")
    assert [game.view(1).side(seat) for seat in (2, 3, 4)] == [1 if alone else None] * 3
    while game.turn is not None:
        assert game.view(1).discards == tc.CardSet()
        game.play(game.legal_moves()[0])
    view = game.view(1)
    assert [view.side(seat) for seat in range(5)] == [0, 1, 1, 1, 1]
    assert (len(view.discards), view.points[0] + view.points[1]) == (3, 182)


def test_the_excuse_gives_no_secret_partner_away():
    """Seat 1 plays the Excuse to the taker's trick. It holds the called king in only one of the deals."""
    hands = [trumps(*range(7, 22)), "T0 " + " ".join(f"{rank}D" for rank in range(2, 11))]
    games = [
        dealt(FIVE, random.Random(8), hands[0], f"{hands[1]} {one}", f"{other} T2", "T3", "T4")
        for one, other in (("KH", "QH"), ("QH", "KH"))
    ]
    for game in games:
        after(game, "garde contre", "KH", "pass", "T21", "T0", "T2", "T3", "T4")
    assert [game.side(1) for game in games] == [0, 1]
    assert given_to(games[0], 0) == given_to(games[1], 0)
    assert given_to(games[0], None) == given_to(games[1], None)


def test_a_view_is_told_of_the_chien_and_a_poignee_in_any_natural_way():
    game = dealt(FOUR, random.Random(9), trumps(*range(2, 18)) + " KD 2D", chien="T18 T19 2H 3H 4H KS")
    chien = after(game, "garde", "pass", "pass").stock
    taker, other = game.view(0), game.view(1)
    game.play("pass")
    assert {taker.after("pass", chien), taker.after("pass", shown={None: chien})} == {game.view(0)}
    assert taker.after("pass", chien, shown={None: chien[::-1]}) == game.view(0)
    assert {other.after("pass", shown={place: chien}) for place in (None, 0)} == {game.view(1)}
    for shown in ({}, {None: chien[1:]}, {None: chien, 0: [*chien[1:], other.unseen[0]]}):
        with pytest.raises(tc.IllegalMove, match="turns up 6 cards of the stock"):
            other.after("pass", shown=shown)

    other = after(game, "2D", "2H", "3H", "4H").view(1)
    assert other.after("T2") == other.after(None, shown={0: ["T2"]}) == after(game, "T2").view(1)
    with pytest.raises(tc.IllegalMove, match="no deal allows this move"):
        game.view(1).after(None)

    taker, other = after(game, "T3", "pass").view(0), game.view(1)
    shown = after(game, "simple poignée").view(1).events[-1].cards
    assert taker.after("simple poignée") == taker.after("simple poignée", shown={0: shown}) == game.view(0)
    assert other.after("simple poignée", shown={0: shown}) == game.view(1)
    for wrong in (None, {0: shown[1:]}, {0: [*shown[1:], "T1"]}):
        with pytest.raises(tc.IllegalMove, match="shows the first 10 cards"):
            other.after("simple poignée", shown=wrong)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_solver_knows_each_fate_of_the_excuse(players):
    """The Excuse is kept back, and in half of the deals seat 0 is likely to take every trick."""
    rules, rng, swept = tc.FrenchTarot(players=players), random.Random(players), 0
    for number in range(24):
        hand = (
            trumps(*range(22 - min(rules.hand_size - 2, 20), 22)) + " T0" * (number % 4 == 1)
            if number % 2
            else ""
        )
        game = after(dealt(rules, rng, hand), rng.choice(["garde", "garde sans", "garde contre"]))
        while sum(game.hand_sizes) > {3: 11, 4: 12, 5: 13}[players] - number % 3:
            moves = [move for move in game.legal_moves() if move is not EXCUSE] or [EXCUSE]
            game.play(moves[-1] if game.stage or not game.table else rng.choice(moves))
        swept += len({game.side(trick.winner) for trick in game.tricks}) == 1
        assert_exact(game)
    assert swept >= 2


def test_the_solver_refuses_a_deal_whose_contract_is_open():
    with pytest.raises(tc.TrickcoreError, match="phase is discarding"):
        tc.solve(after(tc.Game(FOUR, 1), "garde", "pass", "pass", "pass"))
