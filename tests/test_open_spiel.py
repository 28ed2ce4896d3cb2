"""Legal cards and trick winners, against an engine that nobody here wrote."""

import random

import hearts
import pytest

import trickcore as tc

pyspiel = pytest.importorskip("pyspiel")

DECK = tc.FRENCH_DECK
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
ACES_HIGH = " ".join(reversed(RANKS))
SUITS = {"C": tc.Suit.CLUBS, "D": tc.Suit.DIAMONDS, "H": tc.Suit.HEARTS, "S": tc.Suit.SPADES}
DEALS = 1000


def card_named(name):
    """OpenSpiel writes a card as suit and rank or as rank and suit, with T for the ten."""
    suit = next(letter for letter in name if letter in SUITS)
    return DECK.parse(name.replace(suit, "").replace("T", "10") + suit)


def legal_cards(state):
    return {card_named(state.action_to_string(action)): action for action in state.legal_actions()}


def play_tricks(state, rng, trick, trump, hands, legal=None):
    """Plays the deal out. Each trick's winner shows in who leads the next; the last is returned."""
    played, winner = tc.CardSet(), state.current_player()
    while not state.is_terminal():
        assert state.current_player() == winner
        table, seats = [], []
        for _ in hands:
            seat, theirs = state.current_player(), legal_cards(state)
            ours = legal(hands[seat], table, played) if legal else trick.legal(hands[seat], table, trump)
            assert ours == tc.CardSet(theirs)
            table.append(rng.choice(ours))
            seats.append(seat)
            hands[seat] -= tc.CardSet(table)
            state.apply_action(theirs[table[-1]])
        winner, played = seats[trick.winner(table, trump)], played | tc.CardSet(table)
        yield winner, table


def advance(state, rng):
    action = rng.choice(state.legal_actions())
    name = state.action_to_string(state.current_player(), action)
    state.apply_action(action)
    return name


def test_oh_hell():
    game = pyspiel.load_game("oh_hell(players=4)")
    trick = tc.TrickRules(deck=DECK, order=ACES_HIGH, follow=tc.Follow.SUIT)
    cards = [DECK.parse(rank + suit) for rank in RANKS for suit in "CDSH"]
    for seed in range(DEALS):
        rng, state = random.Random(seed), game.new_initial_state()
        size, dealer, order = rng.randint(1, 12), rng.randrange(4), rng.sample(range(52), 52)
        for action in (size, dealer, *order[: 4 * size + 1]):
            state.apply_action(action)
        hands = {seat: tc.CardSet(cards[i] for i in order[seat : 4 * size : 4]) for seat in range(4)}
        for _ in range(4):
            advance(state, rng)
        winners = [winner for winner, _ in play_tricks(state, rng, trick, cards[order[4 * size]].suit, hands)]
        assert [points % 10 for points in state.returns()] == [winners.count(seat) % 10 for seat in range(4)]


def test_hearts():
    game = pyspiel.load_game("hearts(pass_cards=false,qs_breaks_hearts=false)")
    for seed in range(DEALS):
        rng, state = random.Random(seed), game.new_initial_state()
        advance(state, rng)
        dealt = [card_named(advance(state, rng)) for _ in range(52)]
        hands = {seat: tc.CardSet(dealt[seat::4]) for seat in range(4)}
        taken = [0] * 4
        for winner, table in play_tricks(state, rng, hearts.TRICK, None, hands, hearts.legal):
            taken[winner] += hearts.TRICK.points(table)
        assert state.returns() == (taken if 26 in taken else [26 - points for points in taken])


def test_skat():
    game = pyspiel.load_game("skat")
    trick = tc.TrickRules(
        deck=DECK.without("2 3 4 5 6"), order="A 10 K Q J 9 8 7", follow=tc.Follow.SUIT, trumps="JC JS JH JD",
        points={"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2},
    )  # fmt: skip
    trumps = {
        suit_name: SUITS[suit_name[0].upper()] for suit_name in ("diamonds", "hearts", "spades", "clubs")
    }
    holders = (
        [0] * 3 + [1] * 3 + [2] * 3 + [None] * 2 + [0] * 4 + [1] * 4 + [2] * 4 + [0] * 3 + [1] * 3 + [2] * 3
    )
    for seed in range(DEALS):
        rng, state = random.Random(seed), game.new_initial_state()
        dealt = [card_named(advance(state, rng)) for _ in holders]
        owners = [
            0 if holder is None else holder for holder in holders
        ]  # seat 0 declares, and takes the skat
        hands = {
            s: tc.CardSet(c for c, owner in zip(dealt, owners, strict=True) if owner == s) for s in range(3)
        }
        contract = rng.choice([*trumps, "grand"])
        state.apply_action(state.string_to_action(contract))
        skat = tc.CardSet(card_named(advance(state, rng)) for _ in range(2))
        hands[0] -= skat
        tricks = play_tricks(state, rng, trick, trumps.get(contract), hands)
        points = trick.points(skat) + sum(trick.points(table) for winner, table in tricks if winner == 0)
        assert state.returns()[0] == pytest.approx((points - 60) / 120)


def test_euchre():
    game = pyspiel.load_game("euchre")
    deck = DECK.without("2 3 4 5 6 7 8")
    tricks = {
        SUITS[suit]: tc.TrickRules(
            deck=deck, order=ACES_HIGH, follow=tc.Follow.SUIT, trumps=f"J{suit} J{twin}"
        )
        for suit, twin in ("CS", "SC", "DH", "HD")
    }
    for seed in range(DEALS):
        rng, state = random.Random(seed), game.new_initial_state()
        while not state.is_terminal() and state.current_phase() != pyspiel.euchre.Phase.PLAY:
            advance(state, rng)
        trump = SUITS["CDHS"[state.trump_suit()]]
        holders = {
            card_named(state.action_to_string(card)): seat for card, seat in enumerate(state.card_holder())
        }
        active = [seat for seat, plays in enumerate(state.active_players()) if plays]
        hands = {seat: tc.CardSet(card for card in holders if holders[card] == seat) for seat in active}
        winners = [winner for winner, _ in play_tricks(state, rng, tricks[trump], trump, hands)]
        assert winners == [finished.winner() for finished in state.tricks()]
