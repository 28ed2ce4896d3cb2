"""What a caller adds to a view. The conformance suite checks that samples honour it in every rule set."""

import collections
import copy
import itertools
import json
import pickle
import random

import pytest
from helpers import heuristic_positions, position, positions, schema_validator
from scipy.stats import chisquare

import trickcore as tc
from trickcore.ai import Expert, Heuristic, advise

BRISCOLA = tc.Briscola(players=4)
HANDS = ["3D 4C 5S", "2C 4S 6B", "AD 5C 7S", "6C 2S 4B"]


def briscola():
    """Coins are trumps, and seat 0 leads."""
    dealt = BRISCOLA.deck.parse_hand(" ".join([*HANDS, "2D"]))
    return tc.Game.from_deal(BRISCOLA, HANDS, [*BRISCOLA.deck.cards - dealt, "2D"], dealer=3)


def test_assumptions_count_in_equality_and_in_all_that_is_saved_but_not_in_what_was_seen():
    plain = briscola().view(0)
    view = plain.assuming(holds={2: ["ace of coins"]}, lacks={1: tc.Suit.CUPS, None: "AS"})
    others = [
        plain,
        plain.assuming(holds={2: "AD"}),
        plain.assuming(holds={1: "AD"}),
        plain.assuming(lacks={2: "AD"}),
    ]
    assert len({view, *others}) == len({each.key for each in (view, *others)}) == 5
    assert (view.events, view.known(2), view.unseen) == (plain.events, tc.CardSet(), plain.unseen)
    assert view == pickle.loads(pickle.dumps(view)) == tc.loads(tc.dumps(view)) == copy.deepcopy(view)
    assert ("assumed" in tc.to_dict(view), "assumed" in tc.to_dict(plain)) == (True, False)
    schema_validator().validate(json.loads(tc.dumps(view)))
    assert "assumptions" in repr(view)
    assert view.after("4C") == plain.after("4C")


def test_they_add_up_in_any_order_and_spelling():
    plain = briscola().view(0)
    cups = BRISCOLA.deck.cards.of(tc.Suit.CUPS)
    both = plain.assuming({2: [tc.Card("AD")]}, {1: cups})
    assert both == plain.assuming(lacks={1: " Coppe "}).assuming({2: "asso di denari"})
    assert both == plain.assuming({2: tc.Card("AD")}).assuming(lacks={1: [tc.Suit.CUPS]}).assuming()
    assert plain == plain.assuming() == plain.assuming({0: "3D", None: "2D", 1: []}, {1: "3D 2D"})


@pytest.mark.parametrize(
    ("holds", "lacks", "message"),
    [
        ({1: "3D"}, {}, "seat 1 cannot hold 3 of coins: it has been seen elsewhere"),
        ({1: "2D"}, {}, "seat 1 cannot hold 2 of coins: it has been seen elsewhere"),
        ({0: "AD"}, {}, "seat 0 cannot hold 4 cards: it has 3"),
        ({1: "A"}, {}, "seat 1 cannot hold 4 cards: it has 3"),
        ({1: "AD", None: "AD"}, {}, "the stock cannot hold ace of coins: seat 1 is assumed to hold it"),
        ({1: "AD"}, {1: "coins"}, "seat 1 cannot lack ace of coins: it is assumed to hold it"),
        ({}, {0: "3D"}, "seat 0 cannot lack 3 of coins: it has been seen there"),
        ({}, {None: "2D"}, "the stock cannot lack 2 of coins: it has been seen there"),
        ({}, {1: "coins, cups, swords, batons"}, "no deal fits these assumptions"),
        ({}, dict.fromkeys([1, 2, 3, None], "AD"), "no deal fits these assumptions"),
        ({1: "QD"}, {}, "holds: 'QD' is not in this deck"),
        ({}, {1: "kng of cups"}, "lacks: 'kng of cups' is not a card; did you mean"),
        ({}, {1: itertools.repeat("AD")}, "lacks may have at most 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_assumption_is_refused_with_its_reason(holds, lacks, message):
    view = briscola().view(0)
    with pytest.raises(tc.InvalidDeal, match=f"^{message}"):
        view.assuming(holds, lacks)
    assert view == briscola().view(0)


def test_so_is_one_against_the_play_or_an_earlier_assumption_and_a_wrong_argument():
    game = tc.Game.from_deal(
        tc.Tressette(), [tc.ITALIAN_DECK.cards.of(suit) for suit in list(tc.Suit)[:4]], dealer=3
    )
    game.play("4D"), game.play("4C")
    view = game.view(2).assuming(lacks={3: "AB"})
    with pytest.raises(tc.InvalidDeal, match="seat 1 cannot hold ace of coins: the play has ruled that out"):
        view.assuming({1: "AD"})
    with pytest.raises(tc.InvalidDeal, match="seat 3 cannot hold ace of batons: it is assumed to lack"):
        view.assuming({3: "AB"})
    with pytest.raises(tc.TrickcoreError, match="a seat in holds must be from 0 to 3"):
        view.assuming({4: "AB"})
    for holds in (["AB"], {1: 7}, {"1": "AB"}):
        with pytest.raises(TypeError, match="holds"):
            view.assuming(holds)


def test_a_record_with_an_impossible_assumption_is_refused():
    record = tc.to_dict(briscola().view(0).assuming({2: "AD"}))
    record["assumed"][0]["holds"] = ["3 of coins"]
    with pytest.raises(tc.InvalidRecord, match=r"assumed\[0\]: seat 2 cannot hold 3 of coins"):
        tc.from_dict(record)


@pytest.mark.parametrize("rules", [tc.Briscola(), tc.Brisca(players=4), tc.Tressette()], ids=repr)
def test_samples_stay_uniform(rules):
    """They should be the plain view's samples, less those that do not fit."""
    game = list(positions(rules, 3))[-11 if rules.players == 2 else -10]
    plain, other = game.view(game.turn), (game.turn + 1) % rules.players
    held = (game.hand(other) & plain.unseen)[0]
    lacked = (plain.unseen - game.hand(other))[0]
    view = plain.assuming({other: held}, {other: lacked})

    def hands(view):
        samples = (tc.Game.from_view(view, seed) for seed in range(3000))
        return collections.Counter(tuple(map(sample.hand, range(rules.players))) for sample in samples)

    counts = hands(view)
    assert counts.keys() == {key for key in hands(plain) if held in key[other] and lacked not in key[other]}
    assert len(counts) > 2
    assert chisquare(list(counts.values())).pvalue > 1e-6


def test_a_bot_heeds_its_partners_signal():
    """Seat 1 plays before its partner. It adds its 3 to the trick only if the partner can take that."""
    hands = ["2C 4S 6B", "3S 4C 5B", "5C 7S 7B", "AD 2S 4B"]
    dealt = BRISCOLA.deck.parse_hand(" ".join([*hands, "2D"]))
    game = tc.Game.from_deal(BRISCOLA, hands, [*BRISCOLA.deck.cards - dealt, "2D"], dealer=3)
    game.play("6B")
    signalled = game.view(1).assuming(holds={3: "AD 4D"})
    warned = game.view(1).assuming(lacks={3: "coins, batons"})
    cheaply = game.view(1).assuming(holds={3: "4D"}, lacks={2: "coins"})
    assert Expert()(cheaply) == advise(cheaply)[0].move == tc.Card("3S") != Expert()(warned)
    good, bad = (tc.simulate(view, 4000, seed=1).mean_points[1] for view in (signalled, warned))
    assert good > bad + 10


def test_heuristic_honours_them_too():
    views = [game.view(game.turn) for game in heuristic_positions(tc.Tressette(accusi=False), 1)][:20]
    games = list(heuristic_positions(tc.Tressette(accusi=False), 1))[:20]
    told = [
        view.assuming({seat: game.hand(seat) for seat in range(4)})
        for view, game in zip(views, games, strict=True)
    ]
    assert list(map(Heuristic(), told)) != list(map(Heuristic(), views))


@pytest.mark.parametrize("rules", [tc.Briscola(), BRISCOLA, tc.Tarocchi(all_pass="dealer")], ids=repr)
def test_with_every_card_assumed_advice_knows_the_result(rules):
    for seed in range(5):
        game = position(rules, seed, 2 * rules.players + 2 * (rules.players == 2))
        view = game.view(game.turn).assuming({seat: game.hand(seat) for seat in range(rules.players)})
        best = advise(view)[0]
        assert best.win_chance in (0, 0.5, 1)
        assert best.points == tc.solve(game).points


def test_the_trained_player_of_briscola_samples_by_them():
    game, rng = tc.Game(tc.Briscola(), 4), random.Random(1)
    view, trumps = game.view(0), game.view(0).unseen.of(game.trump)
    strongest = sorted(trumps, key=lambda card: -game.rules.trick.strength(card, game.trump))[:3]
    feared, hoped = view.assuming({1: strongest}), view.assuming({1: rng.sample([*view.unseen - trumps], 3)})
    assert advise(feared, effort=0.05)[0].win_chance + 0.15 < advise(hoped, effort=0.05)[0].win_chance


EIGHT = tc.Rules(name="eight", players=8, hand_size=9, trick=tc.Tarocchi().trick, stock=tc.Stock.LEFT_OUT)


def lacking_all_but(game, extra, rng):
    """A spectator's view, in which each hand truly lacks all cards but its own and that many others."""
    view, seats = game.view(None), range(game.rules.players)
    allowed = [game.hand(seat) | tc.CardSet(rng.sample(list(view.unseen), extra)) for seat in seats]
    return view.assuming(lacks={seat: view.unseen - allowed[seat] for seat in seats}), allowed


def deals_within(allowed, size):
    if not allowed:
        yield ()
        return
    for hand in map(tc.CardSet, itertools.combinations(allowed[0], size)):
        yield from ((hand, *rest) for rest in deals_within([cards - hand for cards in allowed[1:]], size))


@pytest.mark.slow
def test_a_view_with_too_many_unlike_hands_to_count_is_sampled_uniformly():
    rules = tc.Rules(name="eight", players=8, hand_size=4, trick=tc.Briscola().trick, stock=tc.Stock.LEFT_OUT)
    game = tc.Game(rules, 1)
    view, allowed = lacking_all_but(game, 2, random.Random(3))
    assert tc.simulate(view, 1).kernel == "plain"  # the kernels decline only a view that takes tries
    possible = set(deals_within(allowed, 4))
    samples = (tc.Game.from_view(view, seed) for seed in range(20 * len(possible)))
    counts = collections.Counter(tuple(map(sample.hand, range(8))) for sample in samples)
    assert counts.keys() == possible and len(possible) > 100
    assert chisquare(list(counts.values())).pvalue > 1e-6


@pytest.mark.parametrize("extra", [0, 1, 3, 10, 40])
@pytest.mark.parametrize("rules", [tc.OhHell(players=7), EIGHT], ids=["oh hell", "eight hands of nine"])
def test_however_tightly_the_hands_are_bound_samples_and_advice_come(rules, extra):
    game = tc.Game(rules, 1)
    view, allowed = lacking_all_but(game, extra, random.Random(extra))
    sample = tc.Game.from_view(tc.loads(tc.dumps(view)), 1)
    assert all(sample.hand(seat) <= cards for seat, cards in enumerate(allowed))
    assert tc.simulate(view, 3, 1).games == 3
    own = game.view(0)
    own = own.assuming(lacks={seat: own.unseen - allowed[seat] for seat in range(1, rules.players)})
    assert {advice.move for advice in tc.ai.advise(own, effort=0.001)} == set(own.legal_moves())
