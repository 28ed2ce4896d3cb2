import collections
import copy
import pickle
import random
import sys

import pytest
from helpers import position, refusal_of
from scipy.stats import chisquare

import trickcore as tc

BRISCOLA, TAROCCHI = tc.Briscola(), tc.Tarocchi()


def perft(game, depth):
    if depth == 0 or game.is_over:
        return 1
    total = 0
    for move in game.legal_moves():
        child = game.copy()
        child.play(move)
        total += perft(child, depth - 1)
    return total


def codes(game, cards):
    return " ".join(map(game.rules.deck.code, cards))


def test_pinned_move_counts():
    assert perft(tc.Game(BRISCOLA, 1), 8) == 3**8
    assert perft(position(BRISCOLA, 1, 8), 8) == 9 * 9 * 4
    assert [perft(tc.Game(TAROCCHI, 1), depth) for depth in range(1, 5)] == [2, 27, 628, 14477]
    assert [perft(position(TAROCCHI, 1, 75), depth) for depth in range(1, 5)] == [25, 137, 651, 15624]
    assert perft(position(TAROCCHI, 2, 15), 15) == 36864


def test_seeded_deals_never_change():
    game = tc.Game(BRISCOLA, seed=7)
    assert [codes(game, game.hand(seat)) for seat in range(2)] == ["JD JS 3B", "3D ND 7C"]
    assert (
        codes(game, game.stock) == "3S 6C 2C 3C JC 7B AC NS 5S 2B 5D AD KB "
        "7S JB 4B 6D 5B AB 6S AS 2D NC 2S KS 4C 4D KC 5C NB 7D KD 4S 6B"
    )
    game = tc.Game(TAROCCHI, seed=7)
    assert (
        codes(game, game.hand(1))
        == "2D 4D 2C 4C 8C 10C JC NC 5S 6S 8S JS QS KS 3B KB T1 T2 T3 T8 T9 T11 T16 T18 T20"
    )
    assert codes(game, game.stock) == "5C 5B T13"
    seeds = [0, -1, 2**63, 2**64, -(10**30)]
    assert [codes(game, tc.Game(TAROCCHI, seed).stock) for seed in seeds] == [
        "AS 4S 9D",
        "5S 7C T15",
        "JC T1 10C",
        "10S T13 6C",
        "4C 9D 2B",
    ]


@pytest.mark.parametrize("seeded", [True, False])
def test_shuffles_are_uniform(seeded):
    deck = tc.Deck("italian", "AD 2D 3D 4D 5D 6D")
    rules = tc.Rules(name="six", players=2, hand_size=1, trick=tc.TrickRules(deck=deck, order="A 2 3 4 5 6"))
    games = (tc.Game(rules, seed if seeded else None) for seed in range(36_000))
    orders = collections.Counter((game.hand(0), game.stock) for game in games)
    assert len(orders) == 720
    assert chisquare(list(orders.values())).pvalue > (1e-3 if seeded else 1e-9)


def test_every_card_is_as_likely_in_the_monte():
    counts = collections.Counter(card for seed in range(20_000) for card in tc.Game(TAROCCHI, seed).stock)
    assert chisquare([counts[card] for card in TAROCCHI.deck]).pvalue > 1e-3


def test_a_game_is_within_1_kb():
    assert sys.getsizeof(tc.Game(TAROCCHI)) <= 1000


@pytest.mark.parametrize("kept_every", [1, 2, 5])
def test_legal_moves_that_are_kept_never_change(kept_every):
    """Those that are dropped may be filled again, and must then hash as what they hold."""
    kept = []
    for seed in range(5):
        game = tc.Game(BRISCOLA, seed)
        while moves := game.legal_moves():
            assert hash(moves) == hash(tuple(game.hand(game.turn)))
            if len(game.history) % kept_every == seed % kept_every:
                kept.append((moves, list(moves)))
            game.play(moves[-1])
    assert [list(moves) for moves, _ in kept] == [copied for _, copied in kept]


@pytest.mark.parametrize("rules", [tc.Briscola(), tc.Bridge(), tc.Skat(), tc.Schnapsen()], ids=repr)
def test_a_move_that_was_legal_before_a_change_is_judged_afresh(rules):
    game, rng, refused = tc.Game(rules, 3), random.Random(3), 0
    while earlier := game.legal_moves():
        if game.history and rng.random() < 0.3:
            game.undo()
        else:
            game.play(rng.choice(earlier))
        twin = game.copy()
        for move in set(earlier) - set(twin.legal_moves()):
            with pytest.raises(tc.IllegalMove):
                game.play(move)
            refused += 1
        assert game == twin
    assert refused > 20


def test_every_way_to_pass_the_arguments_deals_the_same_game():
    rules, keyword = tc.Briscola(), "SEED".lower()  # as one that is read from a file
    games = [
        tc.Game(rules, 5),
        tc.Game(rules, seed=5),
        tc.Game(rules, **{keyword: 5}),
        tc.Game(seed=5, rules=rules),
        tc.Game(rules, 5, dealer=1),
    ]
    assert all(game == games[0] != tc.Game(rules, 6) for game in games)
    assert tc.Game(rules, dealer=0).dealer == 0
    for arguments, keywords in [((), {}), ((), {"seed": 5, "dealer": 0}), ((rules, 5), {"seed": 5})]:
        with pytest.raises(TypeError, match="argument"):
            tc.Game(*arguments, **keywords)


def test_seat_0_acts_first_unless_a_dealer_is_named():
    assert [tc.Game(rules).turn for rules in (BRISCOLA, tc.Briscola(players=6), TAROCCHI)] == [0, 0, 0]
    assert [tc.Game(rules, dealer=1).turn for rules in (tc.Briscola(players=3), TAROCCHI)] == [2, 1]


def test_equality_is_of_rules_deal_and_history():
    game = tc.Game(TAROCCHI, 1)
    assert game == tc.Game(tc.Tarocchi(), 1)
    assert game not in (
        tc.Game(TAROCCHI, 2),
        tc.Game(tc.Tarocchi(target=66), 1),
        tc.Game(TAROCCHI, 1, dealer=1),
    )
    twin = game.copy()
    twin.play("pass")
    assert twin != game
    with pytest.raises(TypeError):
        hash(game)


def test_out_of_turn_is_refused_before_the_move_is_looked_at():
    game = tc.Game(BRISCOLA, 1)
    for move in (game.hand(0)[0], game.hand(1)[0], "nonsense", None):
        with pytest.raises(tc.IllegalMove) as caught:
            game.play(move, seat=1)
        assert (caught.value.reason, caught.value.legal) == (tc.Reason.OUT_OF_TURN, ())


def test_reasons():
    game = tc.Game(TAROCCHI, 1)
    assert refusal_of(game, game.hand(0)[0]) is tc.Reason.BID_EXPECTED
    game.play(" PLAY ")
    assert refusal_of(game, "pass") is tc.Reason.CARD_EXPECTED
    assert refusal_of(game, game.hand(1)[0]) is tc.Reason.NOT_IN_HAND
    assert refusal_of(game, (game.hand(0) - tc.CardSet(game.legal_moves()))[0]) is tc.Reason.CANNOT_DISCARD
    assert refusal_of(position(BRISCOLA, 1, 0), "AD") is tc.Reason.GAME_OVER


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda game: game.play(None), TypeError, "not None"),
        (lambda game: game.play(3), TypeError, "not int"),
        (lambda game: game.play("queen of cups"), tc.InvalidCard, "not in this deck"),
        (
            lambda game: game.play(game.legal_moves()[0], seat=2),
            tc.TrickcoreError,
            "seat must be from 0 to 1",
        ),
        (lambda game: game.hand(-1), tc.TrickcoreError, "seat"),
        (lambda game: game.captured(10**5000), tc.TrickcoreError, "huge"),
        (lambda game: game.view(1.0), TypeError, "float"),
        (lambda game: game.side(True), TypeError, "bool"),
        (lambda game: game.undo(), tc.TrickcoreError, "no move"),
        (lambda game: game.__init__(TAROCCHI), TypeError, "already"),
        (lambda game: tc.Game(BRISCOLA, seed=1.5), TypeError, "seed"),
        (lambda game: tc.Game(tc.Briscola), TypeError, "rules"),
        (lambda game: tc.Game(BRISCOLA, dealer=2), tc.TrickcoreError, "dealer"),
        (lambda game: tc.Game.from_deal(BRISCOLA, [game.hand(0)] * 2, game.stock), tc.InvalidDeal, "twice"),
        (lambda game: tc.Game.from_deal(BRISCOLA, [game.hand(0)], game.stock), tc.InvalidDeal, "2 hands"),
        (
            lambda game: tc.Game.from_deal(BRISCOLA, [game.hand(0), ["AD"]], game.stock),
            tc.InvalidDeal,
            "seat 1",
        ),
        (lambda game: tc.Game.from_deal(BRISCOLA, [game.hand(0), game.hand(1)]), tc.InvalidDeal, "stock"),
        (lambda game: tc.Game.from_deal(BRISCOLA, [["fool"], []]), tc.InvalidDeal, "not in this deck"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, error, message):
    game = tc.Game(BRISCOLA, 1)
    with pytest.raises(error, match=message):
        call(game)
    assert game == tc.Game(BRISCOLA, 1)


class NamedGame(tc.Game):
    def __init__(self, name):
        super().__init__(HouseRules(), 1)
        self.name = name


class HouseRules(tc.Briscola):
    def __init__(self):
        super().__init__(players=4)
        self.house = "ours"


def test_subclasses_keep_their_class_and_attributes():
    game = NamedGame("ours")
    for twin in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (type(twin), twin.name, twin.rules.house, twin) == (NamedGame, "ours", "ours", game)
    assert tc.loads(tc.dumps(game)) == game
