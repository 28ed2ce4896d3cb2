import collections
import itertools

import pytest
from helpers import main_rule_sets, position, positions
from scipy.stats import chisquare

import trickcore as tc
from trickcore import events

BRISCOLA, TAROCCHI = tc.Briscola(), tc.Tarocchi()
SMALL_DECK = tc.Deck("italian", "AD 3D KD AC 3C KC AS 3S KS")


def small(players, hand_size, trump, follow=tc.Follow.FREE, without=""):
    trick = tc.TrickRules(deck=SMALL_DECK.without(without), order="A 3 K", follow=follow)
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


@pytest.mark.parametrize(
    "rules",
    [
        small(2, 2, tc.Trump.TURN_UP, without="KS"),
        small(2, 2, tc.Trump.DEALERS_LAST, without="KS"),
        small(3, 3, tc.Suit.CUPS, tc.Follow.OVERTRUMP),
        small(3, 3, tc.Trump.DEALERS_LAST, tc.Follow.SUIT),
    ],
)
def test_samples_are_uniform_over_whole_deals_and_histories(rules):
    size = rules.hand_size
    for game in list(positions(rules, 3))[2:-1:2]:
        view, own, possible = game.view(0), whole_deal(game)[0], set()
        for first, rest in itertools.product(
            itertools.permutations(own), itertools.permutations(rules.deck.cards - own)
        ):
            hands = [first, *(rest[i * size :][:size] for i in range(rules.players - 1))]
            other = replayed(rules, hands, rest[(rules.players - 1) * size :], game.dealer, game.history)
            if other and other.view(0) == view:
                possible.add(whole_deal(other))
        assert_uniform(view, whole_deal, possible)


def test_samples_of_tarocchi_endings_honour_voids_and_the_bans_on_discards():
    narrowed = 0
    for seed in range(12):
        game = position(tc.Tarocchi(high_trumps_from=10), seed, 9)
        solo, ally, viewer = ((game.soloist + step) % 3 for step in range(3))
        view, possible = game.view(viewer), set()
        played = [[trick.cards[(seat - trick.leader) % 3] for trick in game.tricks] for seat in range(3)]
        bids = [move for move in game.history if isinstance(move, tc.Bid)]
        for hand in map(tc.CardSet, itertools.combinations(view.unseen, 3)):
            for discards in map(tc.CardSet, itertools.combinations(view.unseen - hand, 3)):
                held = {solo: hand, ally: view.unseen - hand - discards, viewer: view.hand}
                hands = [[*played[seat], *held[seat]] for seat in range(3)]
                if replayed(
                    game.rules, hands, discards, game.dealer, [*bids, *discards, *game.history[-66:]]
                ):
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
    assert not any(hasattr(view, name) for name in ("stock", "history", "play"))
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


@main_rule_sets
def test_an_observation_says_what_its_view_says(rules):
    parts, deck = tc.observation_layout(rules).slices, list(rules.deck)
    for number, game in enumerate(positions(rules, 4)):
        view = game.view(number % rules.players)
        seats = [(view.seat + step) % rules.players for step in range(rules.players)]
        on_table = {(view.leader + place) % rules.players: [card] for place, card in enumerate(view.table)}
        planes = {
            "hand": [view.hand],
            "table": [on_table.get(seat, []) for seat in seats],
            "taken": map(view.captured, seats),
            "known": map(view.known, seats[1:]),
            "turn_up": [[view.turn_up]],
            "discards": [view.discards],
            "unseen": [view.unseen],
        }
        expected = {name: [card in cards for cards in sets for card in deck] for name, sets in planes.items()}
        for name in ("turn", "leader", "dealer", "soloist"):
            expected[name] = [seat == getattr(view, name) for seat in seats]
        expected["trump"] = [suit is (view.trump or tc.Suit.TRUMPS) for suit in tc.Suit]
        expected["phase"] = [phase is view.phase for phase in tc.Phase]
        expected["points"] = [view.points[seat] for seat in seats]
        expected["stock_size"], expected["tricks"] = [view.stock_size], [len(view.tricks)]
        observation = view.observation()
        for name, values in expected.items():
            assert list(observation[parts[name]]) in (values, []), name

        lacking = set()
        for leader, cards, _ in [*view.tricks, (view.leader, view.table, None)]:
            plays = [((leader + place) % rules.players, c.suit) for place, c in enumerate(cards) if c.rank]
            for seat, suit in plays:
                if suit is not plays[0][1]:
                    lacking |= {
                        (seat, plays[0][1]),
                        *[(seat, tc.Suit.TRUMPS)] * (rules.name == "tarocchi" and suit is not tc.Suit.TRUMPS),
                    }
        groups = [*(None if suit is view.trump else suit for suit in list(tc.Suit)[:4]), view.trump]
        assert list(observation[parts["voids"]]) in (
            [(seat, group) in lacking for seat in seats for group in groups],
            [],
        )
