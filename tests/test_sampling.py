"""On small decks, the model lists every deal and history that a seat cannot tell from the true one."""

import collections
import itertools
import random

import pytest
from helpers import make_deal
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from model import COINS, CUPS, FOOL, KING, OF_TRUMPS, SWORDS, Ban, Meld, Model, Spec, Swap, Term
from model_bridge import to_game, to_move, to_rules
from model_stages import (
    Announce,
    Auction,
    CallCard,
    DealMore,
    Declare,
    Exchange,
    NameTrump,
    Offer,
    PassCards,
    ThrowIn,
    TrickBids,
)
from scipy.stats import chisquare
from strategies import mixtures

import trickcore as tc
from trickcore.scoring import is_soloist, me, soloist
from trickcore.simulation._runner import Runner

SAMPLES_OF_EACH = 20
ORDER = [KING, *range(7, 0, -1)]
NINE = [(suit, rank) for suit in (COINS, CUPS, SWORDS) for rank in (1, 3, KING)]
LOW_CUP, ALL_CUPS = NINE[3], NINE[3:6]
SOLO = Auction([Offer("solo", 3)], all_pass="dealer")
ONE_SUIT = [(COINS, rank) for rank in ORDER[::-1]]
SWAPS = [Swap([ONE_SUIT[1]], ONE_SUIT[2:5]), Swap([ONE_SUIT[0]], [ONE_SUIT[1]])]
TIERS = CallCard(NINE[:1], tiers=[NINE[1:7]])
HAS_A_TRICK = Term(lambda deal, seat: deal.tricks_won([seat]), me.tricks)
IS_SOLOIST = Term(lambda deal, seat: seat == deal.soloist, is_soloist)
TWO_OFFERS = Auction([Offer("solo", 3), Offer("hand", 4)], all_pass="dealer")
BID_SOLO = Term(lambda deal, seat: deal.bids[deal.soloist].value == 3, soloist.bid == 3)
TOP_TRUMPS = [(OF_TRUMPS, KING), (OF_TRUMPS, 3)]
TAKE = Auction([Offer("cups", trump=CUPS)], all_pass="stuck", keeps_sides=True, first_bid_wins=True)
PICK_UP = Exchange("dealer", takes="turn_up", counts=False)
ALONE = Declare([Offer("alone", alone=True)], may_pass=True)
BOWERS = {CUPS: [(CUPS, 3), (COINS, 3)]}
PROPOSED = {"left_out": True, "trump": "proposed"}


def small(players, hand_size, deck, follow="suit", sides=None, **fields):
    points = {card: 1 + (card == FOOL) for card in deck}
    spec = Spec(players, sides or players, hand_size, deck, [ORDER] * 4, points, follow, **fields)
    spec.sides = 2 if spec.has_sides_by_auction else spec.sides
    return spec


SMALL_GAMES = {
    "turn-up": small(2, 2, NINE[:8], "free", trump="turn_up"),
    "dealer's last, draws": small(2, 2, NINE[:8], "free", trump="dealers_last"),
    "dealer's last": small(3, 3, NINE, trump="dealers_last"),
    "overtrump": small(3, 3, NINE, "overtrump", trump=CUPS),
    "left out": small(3, 2, NINE[:8], left_out=True),
    "ban on leads": small(3, 3, NINE, "free", bans=[Ban(NINE[3:], "lead", [NINE[0]])]),
    "bans in order": small(3, 3, NINE, bans=[Ban(NINE[2:7], "first trick"), Ban(NINE[:3], "first trick")]),
    "opening card": small(3, 3, NINE, opening_card=LOW_CUP, bans=[Ban(ALL_CUPS)]),
    "Auction": small(3, 3, NINE, stages=[Auction([Offer("solo", 3)], LOW_CUP, all_pass="dealer")]),
    "TrickBids": small(3, 2, NINE, trump="turn_up", left_out=True, stages=[TrickBids(True)]),
    "NameTrump": small(3, 3, NINE, "suit_or_trump", stages=[NameTrump(LOW_CUP, leads=True)]),
    "CallCard": small(3, 3, NINE, stages=[SOLO, CallCard(names_trump=True)]),
    "Announce": small(3, 3, NINE, stages=[SOLO, Announce("slam", leads=True)]),
    "Exchange": small(2, 2, NINE[:6], left_out=True, stages=[SOLO, Exchange(never=[LOW_CUP])]),
    "Exchange, CallCard": small(3, 2, NINE[:7], left_out=True, stages=[SOLO, CallCard(), Exchange()]),
    "Exchange, Fool": small(
        2, 2, [*NINE[:5], FOOL], left_out=True, fool="pip", stages=[SOLO, Exchange(never=[FOOL])]
    ),
    "PassCards": small(3, 2, NINE[:6], stages=[PassCards(1, [1, -1, 1])], opening_card=LOW_CUP),
    "PassCards of two": small(2, 3, NINE[:7], left_out=True, stages=[PassCards(2, [1, 1])]),
    "PassCards, draws": small(2, 2, NINE[:6], "free", trump="turn_up", stages=[PassCards(1, [1, 1])]),
    "shown draws": small(2, 2, NINE[:8], shown_draws=True),
    "swaps": small(2, 2, ONE_SUIT, "free", trump="turn_up", swaps=SWAPS),
    "swaps, shown draws": small(
        2, 2, [*ONE_SUIT[:5], *ALL_CUPS], trump="turn_up", shown_draws=True, swaps=SWAPS
    ),
    "melds": small(
        3, 3, NINE, melds=[Meld("run", 1, NINE[5::-1], 2), Meld("one", 1, NINE[:1], None, NINE[1:2])]
    ),
    "melds, draws": small(2, 2, NINE[:8], "free", melds=[Meld(f"meld {n}", 1, [NINE[n]]) for n in range(4)]),
    "shown Exchange": small(
        2, 2, NINE[:6], left_out=True, stages=[SOLO, Exchange("soloist", [LOW_CUP], True)]
    ),
    "last resort": small(2, 2, NINE[:6], left_out=True, stages=[SOLO, Exchange(last_resort=NINE[:4])]),
    "shown Exchange, last resort, melds": small(
        3,
        2,
        NINE[:8],
        left_out=True,
        melds=[Meld("one", 1, NINE[:8], 1)],
        stages=[SOLO, Exchange(shown=True, last_resort=NINE[:5])],
    ),
    "a discard in a meld": small(
        2,
        2,
        NINE[:6],
        left_out=True,
        melds=[Meld("two", 1, NINE[3::-1], 2)],
        stages=[SOLO, Exchange(never=NINE[4:6], last_resort=NINE[:3])],
    ),
    "tiers, Exchange": small(3, 2, NINE[:7], left_out=True, stages=[SOLO, TIERS, Exchange()]),
    "closed suit": small(3, 3, NINE, stages=[SOLO, CallCard(may_open_suit=False)]),
    "ThrowIn": small(3, 3, NINE, stages=[Auction(SOLO.offers, throw_in=ThrowIn("misdeal", [], ALL_CUPS))]),
    "stock_side": small(3, 2, NINE[:8], sides=2, seating=[1, 0, 1], left_out=True, stock_side=0, leader=1),
    "French Fool": small(3, 3, [*NINE[:8], FOOL], fool="french", stages=[SOLO, CallCard()]),
    "skipped Exchange": small(
        2, 2, NINE[:6], left_out=True, stock_side=0, stages=[TWO_OFFERS, Exchange(when=BID_SOLO)]
    ),
    "early end, draws": small(2, 2, NINE[:6], "free", trump="turn_up", ends_when=HAS_A_TRICK),
    "early end, Exchange": small(
        2, 2, NINE[:6], left_out=True, stages=[SOLO, Exchange()], ends_when=HAS_A_TRICK
    ),
    "named by the trump": small(
        3,
        3,
        NINE,
        stages=[NameTrump("dealer")],
        bans=[Ban([(OF_TRUMPS, None)], "lead", TOP_TRUMPS[:1])],
        melds=[Meld("top", 1, TOP_TRUMPS, 1, [(OF_TRUMPS, 1)])],
    ),
    "open hands": small(2, 2, NINE[:8], "free", trump="turn_up", open_hands=True),
    "a winner's hand opens": small(3, 3, NINE, open_hands=HAS_A_TRICK),
    "open soloist": small(
        3, 2, NINE[:7], left_out=True, stages=[SOLO, CallCard(), Exchange(shown=True)], open_hands=IS_SOLOIST
    ),
    "open after passing": small(3, 2, NINE[:6], stages=[PassCards(1, [1, -1, 1])], open_hands=HAS_A_TRICK),
    "a bower": small(3, 3, NINE, trump=CUPS, trump_order=BOWERS),
    "the turn-up taken": small(2, 2, NINE[:7], **PROPOSED, trump_order=BOWERS, stages=[TAKE, PICK_UP]),
    "a seat sits out": small(3, 2, NINE[:7], sides=2, seating=[0, 1, 0], **PROPOSED, stages=[TAKE, ALONE]),
    "a dealer sits out": small(
        3, 1, NINE[:6], sides=2, seating=[0, 1, 0], **PROPOSED, stages=[TAKE, PICK_UP, ALONE]
    ),
    "DealMore": small(2, 1, NINE[:7], **PROPOSED, stages=[TAKE, DealMore(2, "soloist")]),
    "a winning partner": small(
        3, 3, NINE, "overtrump", sides=2, seating=[0, 1, 0], trump=CUPS, must_trump_partner=False
    ),
    "Jass": small(3, 3, NINE, "jass", trump=CUPS),
    "a meld that binds": small(
        3, 3, NINE, trump=CUPS, melds=[Meld("pair", 1, TOP_TRUMPS, on="any trick", binds=True)]
    ),
    "a duty after the stock": small(
        2, 2, [*ONE_SUIT[:5], *ALL_CUPS], "free", trump="turn_up", follow_after_stock="win"
    ),
    "a closed stock": small(
        2, 2, NINE[:8], "free", trump="turn_up", follow_after_stock="win", may_close=True
    ),
    "a marriage, a swap and a closing": small(
        2,
        2,
        [*ONE_SUIT[:5], *ALL_CUPS],
        "free",
        trump="turn_up",
        follow_after_stock="win",
        may_close=True,
        swaps=[Swap(ONE_SUIT[:1], ONE_SUIT[1:5], "lead", needs_trick=False)],
        melds=[Meld("marriage", 1, ALL_CUPS[1:], on="lead", binds=True)],
    ),
    "a dummy": small(
        4,
        2,
        NINE[:8],
        sides=2,
        leader="after_soloist",
        dummy=True,
        stages=[Auction(TAKE.offers, keeps_sides=True, pass_is_final=False, doubles=2, first_of_strain=True)],
    ),
    "a duel, another trick": small(
        2,
        2,
        NINE[:6],
        left_out=True,
        stages=[
            Auction(TWO_OFFERS.offers, hold="yes"),
            Exchange(),
            Declare([Offer("free", trick=small(2, 2, NINE[:6], "free")), Offer("cups", trump=CUPS)]),
        ],
    ),
}


# What must happen in a deal for it to test the game's own part.
NEEDED = {
    "swaps": {"swap"},
    "swaps, shown draws": {"swap"},
    "melds": {"run"},
    "melds, draws": {"meld 0"},
    "last resort": {"last resort"},
    "shown Exchange, last resort, melds": {"last resort", "one"},
    "a discard in a meld": {"meld with a discard"},
    "tiers, Exchange": {"called from a tier"},
    "ThrowIn": {"misdeal"},
    "skipped Exchange": {"Exchange skipped"},
    "named by the trump": {"meld of trumps"},
    "a seat sits out": {"sits out"},
    "a dealer sits out": {"dealer sits out"},
    "a winning partner": {"spared"},
    "Jass": {"top trump kept"},
    "a meld that binds": {"late meld"},
    "a duel, another trick": {"bid held"},
    "a duty after the stock": {"late duty"},
    "a closed stock": {"closed", "had to win"},
    "a marriage, a swap and a closing": {"closed", "marriage"},
    "a dummy": {"dummy", "double"},
}


def splits(cards, sizes):
    """Every way to deal hands of those sizes, with the rest in every order."""
    if not sizes:
        yield from (([], rest) for rest in itertools.permutations(cards))
        return
    for hand in itertools.combinations(cards, sizes[0]):
        for hands, rest in splits([card for card in cards if card not in hand], sizes[1:]):
            yield [hand, *hands], rest


def deals_like(deal, hands, viewer):
    """Every deal that gives the viewer the same hand and shows the same turn-up."""
    spec, sizes = deal.spec, [0 if seat == viewer else deal.spec.hand_size for seat in deal.seats]
    own = [] if viewer is None else hands[viewer]
    for others, stock in splits([card for card in spec.deck if card not in own], sizes):
        others = [sorted(hand or own, key=lambda card: card == deal.turn_up) for hand in others]
        shown = {"turn_up": stock[-1:], "dealers_last": others[deal.dealer][-1:]}.get(
            "turn_up" if spec.trump == "proposed" else spec.trump
        )
        if shown is None or shown[0] == deal.turn_up:
            yield others, stock


def replayed(spec, dealer, hands, stock, moves):
    deal = Model(spec, hands, stock, dealer)
    for move in moves:
        deal.play(move)
    return deal


def random_deal(spec, rng):
    """The hands, the stock, the dealer and the moves."""
    (hands, stock), dealer, moves = make_deal(spec, rng, lopsided=False), rng.randrange(spec.players), []
    deal = Model(spec, hands, stock, dealer)
    while deal.phase != "over":
        moves.append(rng.choice(deal.legal()))
        deal.play(moves[-1])
    return hands, stock, dealer, moves


def notes_of(spec, seed):
    hands, stock, dealer, moves = random_deal(spec, random.Random(seed))
    return replayed(spec, dealer, hands, stock, moves).notes


def worlds_at_each_move(spec, rng, viewer):
    """Plays a random deal. Yields it with every (hands, stock, moves) that gives the viewer the same log."""
    hands, stock, dealer, later = random_deal(spec, rng)
    true, moves = Model(spec, hands, stock, dealer), []
    worlds = [((*dealt, ()), Model(spec, *dealt, dealer)) for dealt in deals_like(true, hands, viewer)]
    while True:
        worlds = [(world, deal) for world, deal in worlds if deal.logs[viewer] == true.logs[viewer]]
        yield true, (hands, stock, moves), worlds
        if true.phase == "over":
            return
        is_face_down = true.phase in ("passing", "discarding") and true.turn != viewer
        moves.append(later[len(moves)])
        true.play(moves[-1])
        earlier, worlds = worlds, []
        for (*dealt, made), deal in earlier:
            for move in deal.legal() if is_face_down else {moves[-1]} & {*deal.legal()}:
                other = replayed(spec, dealer, *dealt, made) if is_face_down else deal
                other.play(move)
                worlds.append(((*dealt, (*made, move)), other))


def game_of(rules, dealer, hands, stock, moves):
    game = to_game(rules, hands, stock, dealer)
    for move in moves:
        game.play(to_move(move))
    return game


def identity_of(game):
    """The deal and the history, which are all that there is to a game."""
    history, game = game.history, game.copy()
    for _ in history:
        game.undo()
    return *map(game.hand, range(game.rules.players)), game.stock, history


def assert_uniform(view, possible, rng):
    samples = (tc.Game.from_view(view, rng.getrandbits(60)) for _ in range(SAMPLES_OF_EACH * len(possible)))
    counts = collections.Counter(map(identity_of, samples))
    assert counts.keys() == possible
    assert len(possible) == 1 or chisquare(list(counts.values())).pvalue > 1e-6


def endings(game, chance, seats=(), moves=()):
    """Each way that random play can go on, as who moved and how, with its chance."""
    if game.is_over:
        yield (seats, moves), chance
    for move in (legal := game.legal_moves()):
        child = game.copy()
        child.play(move)
        yield from endings(child, chance / len(legal), (*seats, game.on_play), (*moves, move))


def assert_simulated_evenly(view, games, seed, most=300):
    """Holds the games that simulate plays from a view to those of the deals that fit. Returns how many."""
    expected = collections.Counter()
    lines = (line for game in games for line in endings(game, 1 / len(games)))
    for number, (line, chance) in enumerate(lines):
        if number == most:
            return 0
        expected[line] += chance
    runner, size = Runner(view, seed), round(SAMPLES_OF_EACH / min(expected.values()))
    counts = collections.Counter(runner.trace(number)[:2] for number in range(size))
    assert counts.keys() == expected.keys()
    wanted = [size * expected[line] for line in counts]
    assert len(counts) == 1 or chisquare(list(counts.values()), wanted).pvalue > 1e-6
    return len(counts)


def is_followed(view, move, shown=()):
    try:
        view.after(to_move(move), shown={view.on_play: map(to_move, shown)})
    except tc.IllegalMove:
        return False
    return True


def assert_follows_just_what_is_possible(view, true, worlds):
    """It tries each card, unless that could bring a draw, and each word with all that it could show."""
    spec, deals = true.spec, [deal for _, deal in worlds]
    for move in [*spec.deck * (spec.left_out or not true.stock), "swap"]:
        assert is_followed(view, move) == any(move in deal.legal() for deal in deals)
    for meld in spec.melds:
        possible = [{*meld.shown_by(deal, deal.on_play)} for deal in deals if meld.word in deal.legal()]
        for cards in itertools.combinations(true.named(meld.cards), meld.count or len(meld.cards)):
            assert is_followed(view, meld.word, cards) == ({*cards} in possible)


def assert_views_are_exact(rules, spec, seed, most_worlds=150):
    """Returns how many of the views that it sampled left any doubt."""
    rng, doubtful = random.Random(seed), 0
    viewers = [*range(spec.players), *[None] * (len(spec.deck) <= 6)]
    viewer = viewers[seed % len(viewers)]
    for true, world, worlds in worlds_at_each_move(spec, rng, viewer):
        view = game_of(rules, true.dealer, *world).view(viewer)
        games = [game_of(rules, true.dealer, *other) for other, _ in worlds]
        assert all(game.view(viewer) == view for game in games)
        if len(games) <= most_worlds:
            assert_uniform(view, set(map(identity_of, games)), rng)
            doubtful += len(games) > 1
        may_open_a_hand = isinstance(spec.open_hands, Term) or (spec.dummy and not true.played)
        if true.phase == "playing" and not may_open_a_hand:  # which the move would have to come with
            assert_follows_just_what_is_possible(view, true, worlds)
    return doubtful


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_samples_are_uniform_over_whole_deals_and_histories(name):
    spec = SMALL_GAMES[name]
    rules = to_rules(spec, "tarot" if FOOL in spec.deck else "italian")
    seeds = [seed for seed in range(100) if NEEDED.get(name, set()) <= notes_of(spec, seed)][:3]
    assert sum(assert_views_are_exact(rules, spec, seed) for seed in seeds) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL_GAMES)
def test_simulate_samples_a_view_uniformly_and_honours_what_it_rules_out(name):
    spec, lines = SMALL_GAMES[name], []
    rules = to_rules(spec, "tarot" if FOOL in spec.deck else "italian")
    special = [seed for seed in range(100) if NEEDED.get(name, set()) <= notes_of(spec, seed)]
    for seed in {0, 1, 2, *special[:3]}:
        viewer = seed % spec.players
        for true, world, worlds in worlds_at_each_move(spec, random.Random(seed), viewer):
            view = game_of(rules, true.dealer, *world).view(viewer)
            if 1 < len(worlds) <= 150:
                games = [game_of(rules, true.dealer, *other) for other, _ in worlds]
                lines.append(assert_simulated_evenly(view, games, seed))
    assert max(lines) >= 4


@pytest.mark.slow
@pytest.mark.mixes
@settings(max_examples=60)
@given(mixtures(most_cards=6), st.integers(0, 1000))
def test_the_same_holds_for_any_mix_of_parts(mixture, seed):
    try:
        rules = to_rules(*mixture)
    except tc.InvalidRules:
        reject()
    assert_views_are_exact(rules, mixture[0], seed)
