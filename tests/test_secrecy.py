"""Games that a seat cannot tell apart give it exactly the same, whatever it asks."""

import contextlib
import random

import pytest
from conformance import given_to
from helpers import POLICY

import trickcore as tc

CHIAMATA, HEARTS = tc.Chiamata(auction="points"), tc.Hearts(passing="left")
PLAYERS = [tc.ai.Random(3), tc.ai.Quick(3), tc.ai.Heuristic(), tc.ai.Expert(effort=0.002), POLICY]


def batch_of(game, opponents):
    """A Batch with this game as its one row, by way of a pickle's state."""
    make, arguments, (rules, key, _, rows, *rest) = tc.Batch(game.rules, 1, seed=1).__reduce__()
    batch = make(*arguments)
    batch.__setstate__((rules, key, opponents, [(game, rows[0][1])], *rest))
    return batch


def arrays_in_a_batch(game):
    batch, shown_to_policy = tc.Batch.from_games([game]), []
    batch.actions_of(tc.ai.Policy(lambda *arrays: shown_to_policy.extend(arrays) or arrays[1].argmax(1)))
    arrays = [batch.observations, batch.masks, batch.turns, batch.histories, batch.observe(game.turn)]
    samples = tc.Batch.from_view(game.view(game.turn), 2, seed=1).states
    return [
        array.tobytes() for array in (*arrays, *shown_to_policy, samples, *map(batch.actions_of, PLAYERS))
    ]


def move_in_a_batch(game, player):
    """What the player does in a Batch, in the seat to move, if another seat made the last move."""
    before = game.copy()
    action = game.rules.action(before.undo())
    if before.turn == game.turn or sum(game.hand_sizes) <= game.rules.players:
        return None
    batch = batch_of(before, {game.turn: player})
    batch.step([action])
    return batch.game(0).history[len(game.history)]


def refusals_of(view):
    texts = []
    for move in (*view.unseen[::7], view.called):
        try:
            view.after(move)
        except tc.IllegalMove as error:
            texts.append((move, str(error), error.reason, error.legal))
    return texts


def everything_given_to(game, seat):
    view = game.view(seat)
    given = given_to(game, seat) | {"following": refusals_of(view)}
    if seat == game.turn:
        given["advice"] = [(item, item.message("it")) for item in tc.ai.advise(view, effort=0.002)]
        given["choices"] = [player(view) for player in PLAYERS]
        given["arrays"] = arrays_in_a_batch(game)
        given["choices in a batch"] = [move_in_a_batch(game, player) for player in PLAYERS]
    return given


def assert_alike(games, seat):
    first, *others = (everything_given_to(game, seat) for game in games)
    assert all(other == first for other in others)


def play_alike(games, rng, kept):
    """Makes one move that is legal in all the games, and is none of the kept cards."""
    moves = [move for move in games[0].legal_moves() if all(move in game.legal_moves() for game in games)]
    move = rng.choice([move for move in moves if move not in kept])
    for game in games:
        game.play(move)


def swapped(hands, one, other):
    return [[{one: other, other: one}.get(card, card) for card in hand] for hand in hands]


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_nothing_gives_the_partner_away_until_the_card_is_played(seat):
    """Seat 0 calls. The card is with seat 2, 3 or 4; or, for a seat that cannot know, with the caller."""
    rng, dealt = random.Random(seat), tc.Game(CHIAMATA, 1)
    hands = [list(dealt.hand(each)) for each in range(5)]
    called = hands[2][0]
    holders = [3, 4] if seat == 0 else [0, 3, 4]
    kept = [called, *(hands[holder][-1] for holder in holders)]
    games = [tc.Game.from_deal(CHIAMATA, swapped(hands, called, card), dealer=4) for card in kept]
    for game in games:
        for move in ("61", "pass", "pass", "pass", "pass", called):
            game.play(move)
    assert len({tuple(map(game.side, range(5))) for game in games}) == len(games)
    for number in range(35):
        if number % 9 == 0 or (games[0].turn == seat and len(games[0].tricks) % 3 == 0):
            assert_alike(games, seat)
        play_alike(games, rng, kept)
    assert len({game.points for game in games}) > 1
    view = games[0].view(seat)
    assert [view.side(each) for each in range(5)] == [0, 1 if seat == 1 else None, None, None, None]
    assert view.points == tuple(CHIAMATA.trick.points(view.captured(each)) for each in range(5))


def test_the_holder_knows_the_sides_at_once_and_the_table_when_it_plays_the_card():
    game = tc.Game(CHIAMATA, 1)
    called = game.hand(2)[0]
    for move in ("61", "pass", "pass", "pass"):
        game.play(move)

    def sides(viewer):
        return [game.view(viewer).side(seat) for seat in range(5)]

    assert sides(0) == [None] * 5
    game.play("pass")
    assert sides(0) == sides(2) == sides(None) == [0, None, None, None, None]
    game.play(called)
    assert (sides(2), sides(3)) == ([0, 1, 0, 1, 1], [0, None, None, 1, None])
    game.play(game.legal_moves()[0]), game.play(game.legal_moves()[0]), game.play(called)
    assert sides(0) == sides(3) == sides(None) == [0, 1, 0, 1, 1]
    game.undo()
    assert sides(None) == [0, None, None, None, None]


def test_a_seat_that_shows_out_of_the_called_suit_is_known_to_be_an_opponent():
    trick = tc.TrickRules(
        deck=tc.Deck("italian", "AD 3D KD 2D AC 3C KC 2C"),
        order="A 3 K 2",
        follow=tc.Follow.SUIT,
        points={"A": 11, "3": 10, "K": 4},
    )
    stages = [tc.stages.Auction([tc.stages.Offer("solo", 30)]), tc.stages.CallCard()]
    rules = tc.Rules(name="call", players=4, hand_size=2, trick=trick, stages=stages)
    game = tc.Game.from_deal(rules, ["3D 2C", "AC 3C", "KD AD", "2D KC"], dealer=3)
    for move in ("solo", "AD", "3D", "AC"):
        game.play(move)
    assert [game.view(None).side(seat) for seat in range(4)] == [0, 1, None, None]
    game.play("KD"), game.play("2D")
    # Seat 3 could work out that seat 2 is the partner, but a view draws no such conclusions.
    assert [game.view(3).side(seat) for seat in range(4)] == [0, 1, None, 1]
    assert (game.view(3).points, game.view(2).points) == ((25, 0, 0, 0), (25, 0, 25, 0))


def test_nothing_gives_away_which_cards_other_seats_passed():
    """Seats 1 and 2 pass other cards, and seat 3 passes the same ones to seat 0 in another order."""
    rng, games = random.Random(1), [tc.Game(HEARTS, 4), tc.Game(HEARTS, 4)]
    hands = [games[0].hand(seat) - tc.CardSet([HEARTS.opening_card]) for seat in range(4)]
    passes = [hands[0][:3], hands[1][:3], hands[2][:3], hands[3][:3]]
    others = [hands[0][:3], hands[1][3:6], hands[2][3:6], list(hands[3][:3])[::-1]]
    for seat in range(4):
        for pair in zip(passes[seat], others[seat], strict=True):
            for game, card in zip(games, pair, strict=True):
                game.play(card)
        assert_alike(games, 0), assert_alike(games, None)
    assert all(games[0].hand(seat) != games[1].hand(seat) for seat in (1, 2, 3))
    assert games[0].view(0).known(1) == passes[0] | tc.CardSet([HEARTS.opening_card])
    turns = 0
    with contextlib.suppress(IndexError):  # once the two games have no move in common
        while not games[0].is_over:
            play_alike(games, rng, ())
            if games[0].turn == 0:
                assert_alike(games, 0)
                turns += 1
    assert turns >= 2


@pytest.mark.parametrize("player", PLAYERS, ids=repr)
def test_a_seat_passes_in_a_batch_without_seeing_what_it_will_get(player):
    moves = set()
    for first in range(0, 12, 3):
        game = tc.Game(HEARTS, 4)
        for card in game.hand(0)[first : first + 3]:
            game.play(card)
        moves.add(move_in_a_batch(game, player))
    assert moves == {player(game.view(1))}


def test_a_spectator_cannot_move_and_learns_nothing_by_trying():
    game = tc.Game(tc.Briscola(), 7)
    for move in (*game.hand(0), *game.hand(1), "no card"):
        with pytest.raises(tc.IllegalMove, match="a spectator") as refused:
            game.play(move, seat=None)
        assert (refused.value.reason, refused.value.legal, game.history) == (tc.Reason.OUT_OF_TURN, (), ())
