"""Bridge: the auction, the dummy, the score, the boards of a match, and natural bidding."""

import collections
import itertools
import random
from xml.etree import ElementTree

import conformance
import numpy as np
import pytest
from double_dummy import needs_the_deals, solved_deals
from helpers import LATER_RULE_SETS, after, finished, finished_by_heuristic, given_cards, refusal_of

import trickcore as tc

BRIDGE = tc.Bridge()
DECK = BRIDGE.deck
BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ("C", "D", "H", "S", "NT")]


def auction(calls, seed=1, rules=BRIDGE):
    """North deals."""
    return after(tc.Game(rules, seed, dealer=0), *calls.split())


def with_tricks(rules, contract, tricks):
    """A finished game in which North declares, and takes that many tricks."""
    strain = contract[1:].rstrip("X")
    calls = [contract.rstrip("X"), *["X", "XX"][: contract.count("X")], "pass", "pass", "pass"]
    ranks, suit = [*"23456789", "10", *"JQKA"], "S" if strain == "NT" else strain
    for seed in range(100_000):
        rng = random.Random(seed)
        suits, noise = rng.sample("CDHS", 4), rng.choice([1, 4, 12])
        cards = [
            (ranks.index(r) + 3 * (s == suit) + noise * rng.random(), r + s) for r in ranks for s in suits
        ]
        order = [card for _, card in sorted(cards, reverse=tricks > 6)]
        hands = [order[0:26:2], order[26::2], order[1:26:2], order[27::2]]
        game = after(tc.Game.from_deal(rules, hands, dealer=0), *calls)
        while not game.is_over:
            game.play(rng.choice(game.legal_moves()))
        if game.points[0] == tricks:
            return game
    raise AssertionError("no such ending")


@pytest.mark.parametrize(
    ("vulnerable", "contract", "tricks", "sheet"),
    [
        ("ns", "4S", 11, {"tricks bid": 120, "game bonus": 500, "overtricks": 30}),
        ("ew", "2HX", 9, {"tricks bid": 120, "game bonus": 300, "double made": 50, "overtricks": 100}),
        ("none", "3NTX", 5, {"undertricks": -800}),
        ("both", "7NTXX", 0, {"undertricks": -7600}),
        ("none", "6C", 12, {"tricks bid": 120, "game bonus": 300, "slam bonus": 500}),
        ("none", "1D", 7, {"tricks bid": 20, "part score": 50}),
    ],
)
def test_the_score(vulnerable, contract, tricks, sheet):
    game, score = with_tricks(tc.Bridge(vulnerable=vulnerable), contract, tricks), sum(sheet.values())
    assert (game.scores, dict(game.view(2).score_sheet())) == ((score, -score) * 2, sheet)


def test_endplay_agrees_on_every_contracts_score():
    types = pytest.importorskip("endplay.types")
    # By strain and tricks, the hands and the cards played. Any level and any double may go before them.
    plays = {}
    for strain, tricks in itertools.product(("C", "D", "H", "S", "NT"), range(14)):
        game = with_tricks(BRIDGE, f"1{strain}", tricks)
        cards = game.history[4:]
        while game.history:
            game.undo()
        plays[strain, tricks] = list(map(game.hand, range(4))), cards
    for vulnerable, theirs in {"ew": types.Vul.ew, "ns": types.Vul.ns}.items():
        rules = tc.Bridge(vulnerable=vulnerable)
        for bid, doubles, tricks in itertools.product(BIDS, range(3), range(14)):
            hands, cards = plays[bid[1:], tricks]
            calls = [bid, *["X", "XX"][:doubles], "pass", "pass", "pass"]
            game = after(tc.Game.from_deal(rules, hands, dealer=0), *calls, *cards)
            contract = types.Contract(f"{bid}N{'x' * doubles}")
            contract.result = tricks - 6 - int(bid[0])
            assert game.scores[0] == contract.score(theirs)


def test_short_and_long_auctions_agree_with_the_model():
    def choose(deal, rng):
        if deal.phase == "bidding":
            return rng.choice([*deal.legal()[:3], *deal.legal()[-2:], *["pass"] * 6])
        return rng.choice(deal.legal())

    met = collections.Counter()
    for seed in range(40):
        met.update(conformance.play_beside_model(*LATER_RULE_SETS["bridge"], seed, choose).notes)
    assert met.keys() >= {"thrown in", "double", "redouble", "bid after a pass", "first of the strain"}


def test_the_longest_deal_has_371_moves():
    calls = ["pass"] * 3 + [
        call for bid in BIDS for first in (bid, "X", "XX") for call in (first, "pass", "pass")
    ]
    game = finished(auction(" ".join([*calls, "pass"])))
    assert (len(game.history), game.doubles, game.bids[game.soloist]) == (371, 2, 13)
    view = game.view(0)
    assert (tc.loads(tc.dumps(game)), tc.loads(tc.dumps(view))) == (game, view)
    assert tc.Batch.from_games([game]).histories[0].tolist() == list(map(BRIDGE.action, game.history))
    assert tc.pbn.loads(tc.pbn.dumps(game))[0].game == game == conformance.replay_of(game)
    assert conformance.replay_of(tc.Game.from_view(view, 1)) == game


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        *((typed, "bid 2C") for typed in ("2C", "2♣", "2 c", "2 clubs", "bid 2c", "\uff12\uff23")),
        *((typed, "bid 3NT") for typed in ("3N", "3nt", "3 NT", "3 no trumps", "3SA", "3 sa")),
        *((typed, "double") for typed in ("X", "x", "dbl", "contre", "Kontra")),
    ],
)
def test_a_call_is_read_as_players_write_it(typed, word):
    assert after(auction("1C"), typed).history[-1] == tc.Call(word)


def test_once_the_auction_is_over_the_same_text_is_a_card():
    game = after(given_cards(BRIDGE, ["", "2C"], dealer=0), "2C", "pass", "pass", "pass", "2♣")
    assert game.history[::4] == (tc.Call("bid 2C"), DECK.parse("2C"))


@pytest.mark.parametrize(
    ("calls", "move", "text"),
    [
        ("", "X", "only an opponent's bid"),
        ("1C pass", "X", "only an opponent's bid"),
        ("1C X pass", "X", 'already said "double"'),
        ("1C", "XX", "only an opponent's double"),
        ("1C X pass", "XX", "only an opponent's double"),
        ("1C X XX pass", "XX", 'already said "redouble"'),
        ("1NT", "1S", "you cannot bid 1♠: a bid must beat 1NT"),
    ],
)
def test_an_illegal_call_is_refused_with_its_cause(calls, move, text):
    with pytest.raises(tc.IllegalMove, match=text):
        auction(calls).play(move)


def test_the_declarer_is_the_first_of_its_side_to_have_bid_the_strain():
    game = auction("1C 1H pass pass 1S pass 2H pass 3H X pass pass pass")
    assert (game.soloist, game.bids[2], game.doubles, game.trump, game.turn) == (2, 9, 1, tc.Suit.HEARTS, 3)
    assert "The contract is 3♥ doubled. Your side needs 9 tricks." in game.view(0).prompt()
    assert auction("pass pass pass pass").scores == (0, 0, 0, 0)


def test_nobody_sees_the_dummy_before_the_lead_and_everybody_after_it():
    game = auction("1S pass pass pass")
    assert not any(game.view(seat).known(2) for seat in (None, 0, 1, 3))
    game.play(game.legal_moves()[0])
    assert all(game.view(seat).known(2) == game.hand(2) for seat in (None, 0, 1, 3))
    assert not game.view(2).known(0)


def dummy_on_play():
    hands = ["AS 2H", "AH", "KH 3H KS"]
    return after(given_cards(BRIDGE, hands, dealer=0), "1S", "pass", "pass", "pass", "AH")


def test_the_declarer_chooses_the_dummys_card():
    game = dummy_on_play()
    assert (game.turn, game.on_play, game.view(2).legal_moves()) == (0, 2, ())
    assert {*game.view(0).legal_moves()} == {*game.hand(2).of(tc.Suit.HEARTS)}
    assert game.view(0).prompt().endswith("Choose the dummy's card. It must play hearts.")
    assert "You are the dummy, so the soloist chooses your cards." in game.view(2).prompt()
    with pytest.raises(tc.IllegalMove, match="you are the dummy"):
        game.play("KH", seat=2)
    with pytest.raises(tc.IllegalMove, match="the dummy is on play, and does not hold 2 of hearts"):
        game.play("2H", seat=0)
    assert refusal_of(game, "KS") is tc.Reason.MUST_FOLLOW_SUIT
    assert all("the dummy's" in advice.reason for advice in tc.ai.advise(game.view(0), effort=0.01))
    game.play("KH", seat=0)
    assert game.view(3).events[-1] == tc.events.Played(2, DECK.parse("KH"))


def test_a_picture_offers_the_dummys_cards_to_the_declarer_alone():
    def playable(view):
        groups = ElementTree.fromstring(tc.svg(view)).iter()
        seats = (group for group in groups if group.get("class") == "seat")
        return {
            (seat.get("data-seat"), card.get("data-card"))
            for seat in seats
            for card in seat.iter()
            if card.get("data-playable") == "true"
        }

    game = dummy_on_play()
    assert playable(game.view(0)) == {("2", str(card)) for card in game.legal_moves()}
    assert not playable(game.view(2))
    assert "contract: 1♠" in tc.svg(game.view(1))


def test_a_review_gives_the_dummys_cards_to_the_declarer():
    game = finished(dummy_on_play())
    played = {seat: {choice.played for choice in tc.ai.review(game, seat, effort=0.001)} for seat in (0, 2)}
    assert played[2] == {tc.Bid.PASS}
    assert played[0] & {*dummy_on_play().hand(2)}


def test_an_arena_never_asks_the_dummy_for_a_card():
    asked = collections.Counter()

    def player(view):
        if view.soloist is not None:
            asked[(view.seat - view.soloist) % 4, (view.on_play - view.soloist) % 4] += 1
        return tc.ai.Heuristic()(view)

    tc.arena(BRIDGE, player, tc.ai.Heuristic(), deals=4, seed=1)
    assert asked.keys() == {(0, 0), (0, 2), (1, 1), (3, 3)}


def test_an_agent_that_becomes_the_dummy_still_gets_its_reward():
    batch = tc.Batch(BRIDGE, 16, seed=1, opponents=dict.fromkeys((1, 2, 3), tc.ai.Heuristic()))
    as_dummy = 0
    for _ in range(30):
        rewards, done = batch.step(batch.actions_of(tc.ai.Heuristic()))
        for row in np.flatnonzero(done):
            assert rewards[row, 0] == batch.finished[row].scores[0]
            as_dummy += batch.finished[row].soloist == 2
        assert not batch.turns.any()
    assert as_dummy


ROTA = ["none", "ns", "ew", "both", "ns", "ew", "both", "none"]
ROTA += ["ew", "both", "none", "ns", "both", "none", "ns", "ew"]


def test_a_match_follows_the_boards():
    match = finished_by_heuristic(tc.Match(BRIDGE, deals=20, seed=1))
    boards = [(game.dealer, game.rules.vulnerable) for game in match.games]
    assert boards == [(number % 4, ROTA[number % 16]) for number in range(len(boards))]
    assert len(boards) >= 20
    assert tc.loads(tc.dumps(match)).games == match.games


def test_a_list_of_rules_takes_the_place_of_the_rota():
    match = finished_by_heuristic(tc.Match([tc.Bridge(vulnerable="both")] * 3, seed=1))
    assert {game.rules.vulnerable for game in tc.loads(tc.dumps(match)).games} == {"both"}


@needs_the_deals
def test_solve_takes_a_whole_deal():
    for deal in solved_deals()[:2]:
        game = tc.Game.from_deal(BRIDGE, deal["hands"], dealer=(deal["leader"] - 1) % 4)
        after(game, f"1{deal['trump'] or 'NT'}", "pass", "pass", "pass")
        assert tc.solve(game).points == deal["leader_side_tricks"]


def high_card_points(hand):
    return sum({1: 4, 14: 3, 13: 2, 11: 1}.get(card.rank, 0) for card in hand)


def test_the_heuristic_bids_its_games_and_seldom_goes_far_down():
    player, reached, far_down = tc.ai.Heuristic(), [], []
    for seed in range(600):
        game = tc.Game(BRIDGE, seed)
        sides = [game.hand(side) | game.hand(side + 2) for side in range(2)]
        while not game.is_over:
            game.play(player(game.view(game.turn)))
        for side, cards in enumerate(sides):
            if high_card_points(cards) >= 27 and any(len(cards.of(suit)) >= 8 for suit in tc.Suit):
                needs = {None: 9, tc.Suit.HEARTS: 10, tc.Suit.SPADES: 10}.get(game.trump, 11)
                reached.append(game.soloist in (side, side + 2) and game.bids[game.soloist] >= needs)
        if game.soloist is not None:
            far_down.append(game.points[game.soloist] < game.bids[game.soloist] - 3)
    assert np.mean(reached) > 0.9
    assert np.mean(far_down) < 0.03


def test_expert_makes_the_natural_call():
    game, expert = tc.Game(BRIDGE, 3), tc.ai.Expert(effort=0.05)
    while game.phase is tc.Phase.BIDDING:
        view = game.view(game.turn)
        assert expert(view) == tc.ai.Heuristic()(view)
        game.play(expert(view))
