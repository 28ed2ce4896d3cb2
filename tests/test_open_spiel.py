"""Legal moves, trick winners and scores, against an engine that nobody here wrote."""

import random

import pytest
from helpers import after

import trickcore as tc

pyspiel = pytest.importorskip("pyspiel")

DECK = tc.FRENCH_DECK
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DEALS = 1000


def play_together(state, game, moves, choose, first_seat=0):
    """`moves` is by OpenSpiel's action number, and `first_seat` is the one that it calls 0."""
    while not state.is_terminal():
        theirs = {moves[action]: action for action in state.legal_actions()}
        seat = (state.current_player() + first_seat) % game.rules.players
        assert (game.turn, set(game.legal_moves())) == (seat, theirs.keys())
        move = choose(game.legal_moves())
        game.play(move)
        state.apply_action_with_legality_check(theirs[move])
    assert game.is_over


@pytest.mark.parametrize("players", range(3, 8))
def test_oh_hell(players):
    theirs = pyspiel.load_game(f"oh_hell(players={players})")
    moves = [DECK.parse(rank + suit) for rank in RANKS for suit in "CDSH"]
    moves += [tc.Call(str(bid)) for bid in range(18)]
    for tricks in range(1, 51 // players + 1):
        rules = tc.OhHell(players=players, tricks=tricks)
        for seed in range(DEALS // 50):
            rng, state = random.Random(100 * seed + tricks), theirs.new_initial_state()
            dealer, order, dealt = rng.randrange(players), rng.sample(range(52), 52), players * tricks
            for action in (tricks, dealer, *order[: dealt + 1]):
                state.apply_action_with_legality_check(action)
            cards = [moves[action] for action in order]
            hands = [cards[seat:dealt:players] for seat in range(players)]
            game = tc.Game.from_deal(rules, hands, cards[dealt:][::-1], dealer)
            play_together(state, game, moves, rng.choice)
            assert list(game.scores) == state.returns()


def hearts_deals(rules, dealer, direction, **options):
    """Finished games. OpenSpiel's seat 0 passes first, so it is the one after the dealer."""
    theirs = pyspiel.load_game("hearts", options)
    moves = [DECK.parse(rank + suit) for rank in RANKS for suit in "CDHS"]
    for seed in range(DEALS // 8):
        rng, state = random.Random(10 * seed + dealer), theirs.new_initial_state()
        order = rng.sample(range(52), 52)
        if seed % 2:
            # Long suits make the bans lapse, and high cards shoot the moon.
            weight, noise = rng.choice([_is_penalty, lambda card: card / 52]), rng.choice([0.1, 1.2])
            order.sort(key=lambda card: weight(card) + noise * rng.random())
            order = [order[13 * (place % 4) + place // 4] for place in range(52)]
        for action in (direction, *order):
            state.apply_action_with_legality_check(action)
        hands = [[moves[action] for action in order[(seat - dealer - 1) % 4 :: 4]] for seat in range(4)]
        game = tc.Game.from_deal(rules, hands, dealer=dealer)
        play_together(state, game, moves, rng.choice, dealer + 1)
        assert [26 - game.scores[(seat + dealer + 1) % 4] for seat in range(4)] == state.returns()
        yield game


def _is_penalty(action):
    return action % 4 == 2 or action == 43


@pytest.mark.parametrize(
    ("passing", "dealer", "direction"),
    [
        ("none", 3, 0),
        ("left", 0, 1),
        ("across", 2, 2),
        ("right", 1, 3),
        ("rotate", 3, 1),
        ("rotate", 0, 3),
        ("rotate", 1, 2),
        ("rotate", 2, 0),
    ],
)
def test_hearts(passing, dealer, direction):
    rules = tc.Hearts(passing=passing)
    games = list(hearts_deals(rules, dealer, direction))
    assert any(26 in game.points for game in games)
    assert any(rules.trick.points(game.tricks[0].cards) for game in games) or direction


@pytest.mark.parametrize(("jack", "clean"), [(True, True), (True, False), (False, False)])
def test_hearts_house_rules(jack, clean):
    rules = tc.Hearts(passing="none", jack_of_diamonds=jack, clean_first_trick=clean)
    games = list(hearts_deals(rules, 3, 0, jd_bonus=jack, no_pts_on_first_trick=clean))
    assert any(26 - 10 * jack in game.points for game in games)  # a moon


def test_a_moon_does_not_need_the_jack():
    """Seat 0 takes twelve tricks with its clubs, and then loses the last to the jack of diamonds."""
    hands = ["..2.AKQJT9876543", "2.AKQJT987654..2", "AKQJT987654.32..", "3..AKQJT9876543."]
    hands, moves = list(map(DECK.parse_hand, hands)), [DECK.parse(r + s) for r in RANKS for s in "CDHS"]
    jack, trick = DECK.parse("JD"), tc.Hearts().trick

    def choose(cards):
        return max(cards, key=lambda card: (trick.points([card]), card.suit is tc.Suit.CLUBS, card != jack))

    for moon, scores in (("self", (-26, 0, 0, -10)), ("others", (0, 26, 26, 16))):
        state = pyspiel.load_game("hearts(jd_bonus=true)").new_initial_state()
        for action in (0, *(moves.index(card) for cards in zip(*hands, strict=True) for card in cards)):
            state.apply_action_with_legality_check(action)
        game = tc.Game.from_deal(tc.Hearts(passing="none", jack_of_diamonds=True, moon=moon), hands)
        play_together(state, game, moves, choose)
        assert game.scores == scores
    assert [26 - score for score in game.scores] == state.returns()


def spades_deal(seed, bags):
    """OpenSpiel never counts spades as broken, so the moves are its own. Bags are its score's last digit."""
    moves = [DECK.parse(rank + suit) for suit in "CDHS" for rank in RANKS]
    moves += [tc.Call(str(bid)) for bid in range(14)]
    rng, state = random.Random(seed), pyspiel.load_game("spades").new_initial_state()
    state.set_current_scores(list(bags))
    order = rng.sample(range(52), 52)
    for action in order:
        state.apply_action_with_legality_check(action)
    hands = [[moves[action] for action in order[seat::4]] for seat in range(4)]
    game, highest = tc.Game.from_deal(tc.Spades(), hands, carry=bags * 2), rng.choice([1, 4, 13])
    while not state.is_terminal():
        actions = state.legal_actions()
        is_broken = any(card.suit is tc.Suit.SPADES for trick in game.tricks for card in trick.cards)
        also_legal = game.hand(game.turn) if is_broken and not game.table else ()
        assert set(game.legal_moves()) == {*(moves[action] for action in actions), *also_legal}
        action = rng.choice([action for action in actions if action <= 52 + highest])
        game.play(moves[action], seat=state.current_player())
        state.apply_action_with_legality_check(action)
    return game, state.returns()


def test_spades():
    met = set()
    for seed in range(DEALS):
        bags = (seed % 10, seed // 10 % 10)
        game, returns = spades_deal(seed, bags)
        assert list(game.scores) == returns
        met |= {line for seat in range(2) for line in game.view(seat).score_sheet()}
    assert met >= {("ten bags", -100), ("nil made", 100), ("nil failed", -200), ("contract failed", -130)}


@pytest.mark.parametrize("contract", ["diamonds", "hearts", "spades", "clubs", "grand", "null"])
def test_skats_card_play(contract):
    """OpenSpiel has no auction. Its seats pass or name a game, and the first to name one takes the skat."""
    theirs, rules = pyspiel.load_game("skat"), tc.Skat()
    moves = [DECK.parse(rank + suit) for suit in "DHSC" for rank in ("7", "8", "9", "Q", "K", "10", "A", "J")]
    # It deals three each, the skat, four each and three each.
    holders = [*sorted([0, 1, 2] * 3), 3, 3, *sorted([0, 1, 2] * 4), *sorted([0, 1, 2] * 3)]
    auctions = ["pass pass 18", "18 pass pass", "pass 18 pass"]
    declaration = 33 + ["diamonds", "hearts", "spades", "clubs", "grand", "null"].index(contract)
    for seed in range(DEALS // 5):
        rng, state = random.Random(seed), theirs.new_initial_state()
        order, declarer = rng.sample(range(32), 32), seed % 3
        *hands, skat = (
            [c for c, holder in zip(order, holders, strict=True) if holder == n] for n in range(4)
        )
        discards = rng.sample(hands[declarer] + skat, 2)
        for action in (*order, *[32] * declarer, declaration, *discards):
            state.apply_action_with_legality_check(action)

        *hands, skat, discards = ([moves[card] for card in cards] for cards in (*hands, skat, discards))
        game = tc.Game.from_deal(rules, hands, skat)
        after(game, *auctions[declarer].split(), "pick up", *discards, contract)
        play_together(state, game, moves, rng.choice)
        if contract == "null":
            assert (state.returns()[declarer] > 0) == (game.scores[declarer] > 0)
        else:
            assert state.returns()[declarer] == pytest.approx((game.points[declarer] - 60) / 120)


@pytest.mark.parametrize("stick_the_dealer", [True, False])
def test_euchre(stick_the_dealer):
    theirs = pyspiel.load_game("euchre", {"stick_the_dealer": stick_the_dealer})
    rules, met = tc.Euchre(stick_the_dealer=stick_the_dealer), set()
    moves = [DECK.parse(rank + suit) for rank in RANKS[7:] for suit in "CDHS"]
    moves += [tc.Bid.PASS, *map(tc.Call, ["clubs", "diamonds", "hearts", "spades", "alone"]), tc.Bid.PASS]
    for seed in range(DEALS):
        rng, state = random.Random(seed), theirs.new_initial_state()
        dealer, order = seed % 4, rng.sample(range(24), 24)
        for action in (dealer, *order[:21]):
            state.apply_action_with_legality_check(action)
        cards = [moves[action] for action in order]
        hands = [cards[(seat - dealer) % 4 : 20 : 4] for seat in range(4)]
        game = tc.Game.from_deal(rules, hands, cards[20:][::-1], dealer)

        def choose(legal, rng=rng):
            return tc.Bid.PASS if tc.Bid.PASS in legal and rng.random() < 0.5 else rng.choice(legal)

        play_together(state, game, moves, choose)
        assert [game.scores[seat] - game.scores[seat - 1] for seat in range(4)] == state.returns()
        met.add((max(game.scores), dealer in game.sitting_out))
    assert met >= {(1, False), (2, False), (1, True), (2, True)} and ((0, False) in met) != stick_the_dealer


@pytest.mark.parametrize("vulnerable", ["none", "ns", "ew", "both"])
def test_bridge(vulnerable):
    """OpenSpiel's dealer is North."""
    options = {"dealer_vul": vulnerable in ("ns", "both"), "non_dealer_vul": vulnerable in ("ew", "both")}
    theirs = pyspiel.load_game("bridge", {"use_double_dummy_result": False, **options})
    rules = tc.Bridge(vulnerable=vulnerable)
    moves = [DECK.parse(rank + suit) for rank in RANKS for suit in "CDHS"]
    moves += [tc.Bid.PASS, tc.Call("double"), tc.Call("redouble"), *rules.moves[52:87]]
    for seed in range(DEALS // 8):
        rng, state = random.Random(f"{vulnerable} {seed}"), theirs.new_initial_state()

        def choose(legal, rng=rng):
            """Mostly a low bid, a double or a pass, so that some contracts are made."""
            return rng.choice(
                legal if tc.Bid.PASS not in legal else [*legal[:3], *legal[-2:], *legal[-1:] * 4]
            )

        order = rng.sample(range(52), 52)
        for action in order:
            state.apply_action_with_legality_check(action)
        game = tc.Game.from_deal(rules, [[moves[a] for a in order[seat::4]] for seat in range(4)], dealer=0)
        play_together(state, game, moves, choose)
        assert list(game.scores) == state.returns()
