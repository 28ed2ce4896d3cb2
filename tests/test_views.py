import collections
import itertools

import pytest
from helpers import every_rule_set, main_rule_sets, position, positions
from scipy.stats import chisquare

import trickcore as tc
from trickcore import events

BRISCOLA, TAROCCHI = tc.Briscola(), tc.Tarocchi()
SMALL_DECK = tc.Deck("italian", "AD 3D KD AC 3C KC AS 3S KS")


def small(players, hand_size, trump, follow):
    trick = tc.TrickRules(deck=SMALL_DECK, order="A 3 K", follow=follow)
    return tc.Rules(name="small", players=players, hand_size=hand_size, trump=trump, trick=trick)


def replayed(rules, hands, stock, dealer, moves):
    game = tc.Game.from_deal(rules, hands, stock, dealer)
    try:
        for move in moves:
            game.play(move)
    except tc.IllegalMove:
        return None
    return game


def assert_uniform(view, key, possible):
    counts = collections.Counter(key(tc.Game.from_view(view, seed)) for seed in range(40 * len(possible)))
    assert set(counts) == possible
    assert len(possible) == 1 or chisquare(list(counts.values())).pvalue > 1e-4


def whole_deal(game):
    game = game.copy()
    while game.history:
        game.undo()
    return *map(game.hand, range(game.rules.players)), game.stock


def test_samples_of_tarocchi_endings_honour_voids_and_the_bans_on_discards():
    narrowed = 0
    for seed in range(12):
        game = position(tc.Tarocchi(high_trumps_from=10), seed, 9)
        solo, ally, viewer = ((game.soloist + step) % 3 for step in range(3))
        view, possible = game.view(viewer), set()
        played = [[trick.cards[(seat - trick.leader) % 3] for trick in game.tricks] for seat in range(3)]
        bids, plays = game.history[:-69], game.history[-66:]
        for hand in map(tc.CardSet, itertools.combinations(view.unseen, 3)):
            for discards in map(tc.CardSet, itertools.combinations(view.unseen - hand, 3)):
                held = {solo: hand, ally: view.unseen - hand - discards, viewer: view.hand}
                hands = [[*played[seat], *held[seat]] for seat in range(3)]
                if replayed(game.rules, hands, discards, game.dealer, [*bids, *discards, *plays]):
                    possible.add((hand, discards))
        narrowed += len(possible) < 1680
        assert_uniform(view, lambda sample: (sample.hand(sample.soloist), sample.discards), possible)
    assert narrowed >= 10


def test_any_card_that_the_soloist_held_may_have_been_in_the_monte():
    game = position(TAROCCHI, 0, 0)
    held = set(whole_deal(game)[0]) | set(whole_deal(game)[-1])
    assert_uniform(game.view(1), lambda sample: whole_deal(sample)[-1][0], held)


def test_views_of_eight_hands_with_many_voids_can_be_sampled():
    trick = tc.TrickRules(
        deck=tc.TAROT_DECK.without("2, AD AC"), order="K Q N J 10 9 8 7 6 5 4 3 A", follow=tc.Follow.OVERTRUMP
    )
    for game in positions(tc.Rules(name="eight", players=8, hand_size=9, trick=trick), 1):
        sample = tc.Game.from_view(game.view(None), 1)
        assert tc.loads(tc.dumps(sample)).view(None) == game.view(None)


@main_rule_sets
def test_a_view_has_no_way_to_the_game(rules):
    view = position(rules, 1, 20).view(0)
    assert not any(hasattr(view, name) for name in ("stock", "play"))
    assert tc.Game.from_view(view) != tc.Game.from_view(view)


def test_events_of_a_first_trick():
    view = tc.View.start(BRISCOLA, 1, "AD 2C KS", turn_up="7 of cups", dealer=1)
    view = view.after("3 of coins").after("ace of coins", drew=["2 of swords"])
    three, ace = tc.Card("3D"), tc.Card("AD")
    assert view.events == (
        events.Dealt(1, tc.CardSet(["AD", "2H", "KS"]), tc.Card("7H")),
        events.Played(0, three),
        events.Played(1, ace),
        events.TrickWon(1, (three, ace)),
        events.Drew(1, tc.Card("2S")),
        events.Drew(0, None),
    )
    assert (view.points, view.stock_size, len(view.unseen), view.turn) == ((0, 21), 32, 34, 1)


def test_only_the_soloist_sees_the_exchange():
    game = position(TAROCCHI, 0, 75)
    monte = sorted(tc.Game(TAROCCHI, 0).stock)
    assert [event.card for event in game.view(0).events[2:]] == [*monte, *game.history[1:]]
    assert [event.card for event in game.view(1).events[2:]] == [None] * 6
    assert (game.view(0).discards, game.view(1).discards) == (game.discards, tc.CardSet())
    assert (game.view(0).points, game.view(1).points) == (game.points, (0, 0, 0))


def refusal(view, *move, **details):
    with pytest.raises(tc.IllegalMove) as caught:
        view.after(*move, **details)
    return caught.value.reason.value


def test_impossible_moves_are_refused_with_the_reason():
    view = tc.View.start(BRISCOLA, 1, "AD 2C KS", "7C")
    assert [refusal(view, move) for move in ("AD", "7C", "play", None)] == ["already_seen"] * 2 + [
        "card_expected"
    ] * 2
    view = view.after("3D")
    assert refusal(view, "4D", ["2S"]) == "not_in_hand"
    assert [refusal(view, "AD", drew) for drew in ([], ["2S", "4S"], ["3D"])] == ["wrong_draw"] * 2 + [
        "already_seen"
    ]

    view = tc.View.start(small(3, 3, None, tc.Follow.SUIT), 0, "AD 3D AC", dealer=2)
    assert refusal(view.after("AD").after("3C"), "AS") == "no_such_deal"  # somebody has the king of coins
    view = tc.View.start(small(3, 3, None, tc.Follow.SUIT), 0, "AD AC AS", dealer=2)
    assert refusal(view.after("AD").after("3C").after("KD").after("AS"), "3D") == "revoke"

    view = tc.Game(TAROCCHI, 1).view(1).after("play")
    assert refusal(view, view.unseen[0]) == "face_down"


def test_a_hand_that_is_known_in_full_plays_no_other_card_though_it_then_draws():
    view = tc.View.start(small(3, 1, tc.Trump.DEALERS_LAST, tc.Follow.FREE), None, turn_up="KS", dealer=2)
    view = view.after("AD").after("3D")
    assert refusal(view, "KD") == "no_such_deal"
    assert view.after("KS").tricks[0].winner == 2


@pytest.mark.parametrize(
    ("hand", "turn_up"),
    [("AD 2C", "7C"), ("AD AD 2C", "7C"), ("AD 2C KS", None), ("AD 2C KS", "KS"), ("AD 2C QS", "7C")],
)
def test_an_impossible_start(hand, turn_up):
    with pytest.raises(tc.InvalidDeal):
        tc.View.start(BRISCOLA, 0, hand, turn_up)


def test_observation_layout_1_never_changes():
    layout = tc.observation_layout(TAROCCHI)
    assert (layout.version, layout.size, tc.observation_layout(BRISCOLA).size) == (1, 980, 339)
    assert {name: part.start for name, part in layout.slices.items()} == {
        "hand": 0, "table": 78, "taken": 312, "known": 546, "turn_up": 702, "discards": 780, "unseen": 858,
        "voids": 936, "trump": 951, "phase": 956, "turn": 960, "leader": 963, "dealer": 966, "soloist": 969,
        "pip_owed": 972, "points": 975, "stock_size": 978, "tricks": 979,
    }  # fmt: skip


def test_observation_layout_2_never_changes():
    layouts = [tc.observation_layout(rules) for rules in (tc.Chiamata(), tc.Hearts(), tc.OhHell())]
    assert [(layout.version, layout.size) for layout in layouts] == [(2, 1130), (2, 899), (2, 823)]
    others = (tc.FrenchTarot(), tc.Tressette(), tc.Brisca())
    assert [tc.observation_layout(rules)[:2] for rules in others] == [(2, 1381), (2, 699), (2, 349)]
    assert list(layouts[0].slices) == [
        *tc.observation_layout(TAROCCHI).slices,
        *("called", "passed", "received", "allies", "opponents", "out_of_auction", "passes_to"),
        *("tricks_won", "bids", "announced", "untraced", "melds"),
    ]


@every_rule_set
def test_rules_that_1_0_could_express_keep_layout_1_however_they_are_declared(rules):
    fields = ("players", "sides", "hand_size", "trump", "trick", "points_per_trick", "last_trick", "stages")
    fields += ("stock", "leader", "fool", "counting", "partners_look")
    declared = {"name": "twin", **{field: getattr(rules, field) for field in fields}}
    assert tc.observation_layout(rules).version == 1
    assert tc.observation_layout(tc.Rules(**declared)) == tc.observation_layout(rules)
    assert tc.observation_layout(tc.Rules(**declared, score=tc.scoring.side.points)).version == 2
