"""What every rule set must do. Each check takes the rules and a seed."""

import copy
import ctypes
import functools
import itertools
import json
import pickle
import random
import re

import model_view
import numpy as np
import pytest
from helpers import (
    LANGUAGES,
    POLICY,
    after,
    brute_force,
    make_deal,
    positions,
    schema_validator,
    some_carry,
    trick_seats,
)
from model import Model
from model_bridge import SUITS, to_cards, to_event, to_game, to_move, to_set
from plain_observation import hidden_parts_of, observation_of

import trickcore as tc
from trickcore import events
from trickcore.simulation._runner import Runner

CHEAP_PLAYERS = (tc.ai.Random(1), tc.ai.Quick(), tc.ai.Heuristic())
FACE_DOWN = (tc.Phase.DISCARDING, tc.Phase.PASSING)


def assert_same_position(game, plain):
    seats = plain.seats
    assert (game.turn, game.phase.value, game.leader) == (plain.turn, plain.phase, plain.leader)
    assert (game.soloist, game.turn_up) == (plain.soloist, to_move(plain.turn_up))
    assert (game.called, game.bids) == (to_move(plain.called), tuple(bid and bid.value for bid in plain.bids))
    assert (game.doubles, game.closed_by) == (plain.doubles, plain.closer)
    assert game.on_play == (plain.turn if plain.stage else plain.on_play)
    assert game.stage is (plain.stage and game.rules.stages[plain.stage_number])
    assert game.trump in ((None, tc.Suit.TRUMPS) if plain.trump in (None, 4) else (SUITS[plain.trump],))
    assert game.legal_moves() == to_cards(plain.legal())
    assert (game.table, game.stock) == (to_cards(plain.table), to_cards(plain.stock))
    assert game.discards == to_set(plain.discards)
    assert [game.hand(seat) for seat in seats] == [to_set(hand) for hand in plain.hands]
    assert game.hand_sizes == tuple(map(len, plain.hands))
    assert [game.captured(seat) for seat in seats] == [to_set(pile) for pile in plain.piles]
    assert [game.side(seat) for seat in seats] == plain.sides
    assert game.sitting_out == tuple(sorted(plain.sitting_out))
    assert game.points == tuple(plain.total(seat) for seat in seats)


def assert_same_knowledge(view, plain):
    seen = model_view.seen(plain, view.seat)
    assert view.rules.deck.cards - view.unseen == to_set(seen)
    for seat in plain.seats:
        assert view.known(seat) == to_set(model_view.known(plain, view.seat, seat))
    assert [view.side(seat) for seat in plain.seats] == model_view.sides(plain, view.seat)
    assert view.points == model_view.points(plain, view.seat)


def play_beside_model(rules, spec, seed, choose=None, deal=make_deal):
    """Returns the finished model."""
    rng = random.Random(seed)
    hands, stock = deal(spec, rng, lopsided=seed % 2)
    dealt = hands, stock, rng.randrange(spec.players), some_carry(rules, seed)
    return _play_both(rules, spec, dealt, rng, choose)


def replay_beside_model(game, spec, carry=None):
    """Likewise, with the cards and the moves of a finished game."""
    by_move, start = {to_move(card): card for card in spec.deck}, game.copy()
    moves = [by_move.get(move, str(move)) for move in reversed(game.history)]
    for _ in moves:
        start.undo()
    *hands, stock = (
        [by_move[c] for c in cards] for cards in (*map(start.hand, range(spec.players)), start.stock)
    )
    return _play_both(
        game.rules, spec, (hands, stock, game.dealer, carry), random.Random(0), lambda *_: moves.pop()
    )


def _play_both(rules, spec, dealt, rng, choose):
    plain, game = Model(spec, *dealt), to_game(rules, *dealt)
    viewers = list(plain.logs)
    while plain.phase != "over":
        assert_same_position(game, plain)
        # Without a stage, what a seat knows of the others changes little from move to move.
        if plain.phase != "playing" or plain.called or rng.random() < 0.2:
            assert_same_knowledge(game.view(rng.choice(viewers)), plain)
        assert game.result is game.scores is game.next_carry is None
        move = choose(plain, rng) if choose else rng.choice(plain.legal())
        plain.play(move)
        game.play(to_move(move))
    assert_same_position(game, plain)
    assert game.tricks == tuple((leader, to_cards(cards), winner) for leader, cards, winner in plain.tricks)
    view = game.view(rng.choice(viewers))
    assert_same_knowledge(view, plain)
    assert (game.result, game.scores) == (view.result, view.scores) == (plain.result(), plain.scores())
    assert (game.carry, game.next_carry) == (view.carry, view.next_carry) == (plain.carry, plain.next_carry())
    if view.seat is not None:
        assert sum(line.amount for line in view.score_sheet()) == plain.scores()[view.seat]
    assert view.events == tuple(map(to_event, plain.logs[view.seat]))
    return plain


def is_partner_winning(game):
    if not game.table:
        return False
    winning = trick_seats(game, game.leader)[game.trick_rules.winner(game.table, game.trump)]
    return game.side(winning) == game.side(game.turn)


def last_meld(game):
    return [event for event in game.view(None).events if isinstance(event, events.Melded)][-1]


def reasons_to_refuse(game, move):
    """The values of the Reasons that would be true of this illegal move."""
    if game.is_over:
        return {"game_over"}
    last = next((meld for meld in game.rules.melds if game.history[-1:] == (tc.Call(meld.word),)), None)
    if last and last.binds and move not in list(last_meld(game).cards):
        return {"bound_by_meld"}
    is_card, stage = isinstance(move, tc.Card), type(game.stage).__name__
    parts = getattr(game.stage, "offers", ()) if game.stage else game.rules.melds
    if any(part.word == str(move) and part.when is not None for part in parts):
        return {"condition_not_met", "bid_too_low", "bid_not_open", "bid_expected", "cannot_meld"}
    if stage == "Auction" and str(move) in [offer.word for offer in game.stage.offers]:
        return (
            {"bid_expected"}
            if game.stage.hold in map(str, game.legal_moves())
            else {"bid_too_low", "bid_not_open"}
        )
    if stage == "Auction" and str(move) in ["double", "redouble"][: game.stage.doubles]:
        return {"cannot_double"}
    if stage == "Auction" and move is tc.Bid.PASS and game.stage.all_pass == "stuck":
        return {"must_bid"}
    if stage == "Auction" and game.stage.throw_in and str(move) == game.stage.throw_in.word:
        return {"cannot_throw_in"}
    if stage == "TrickBids" and str(move).isdigit():
        return {"bids_would_be_even", *["bid_too_high"] * game.stage.side_may_not_exceed}
    if stage in ("Auction", "TrickBids", "NameTrump", "Announce", "Declare"):
        return {"bid_expected"}
    if game.stage is None and not is_card and move in game.rules.moves:
        if str(move) in [meld.word for meld in game.rules.melds]:
            return {"cannot_meld"}
        if str(move) == "swap":
            return {"cannot_swap"}
        if str(move) == "close":
            return {"cannot_close", *["condition_not_met"] * (game.rules.may_close is not True)}
    if not is_card:
        return {"card_expected"}
    if stage == "CallCard":
        return {"cannot_call"}
    if move not in (hand := game.hand(game.on_play)):
        return {"not_in_hand"}
    if stage == "Exchange":
        return {"cannot_discard"}
    if move not in game.trick_rules.legal(hand, game.table, game.trump, is_partner_winning(game)):
        return {"must_follow_suit", "must_trump", "must_overtrump", "must_win"}
    return {"must_open" if game.rules.opening_card and not game.tricks and not game.table else "banned"}


def refuses_illegal_moves(rules, seed):
    rng, words = random.Random(seed), {*rules.moves[len(rules.deck) :], *tc.Bid, tc.Call("no such word")}
    words = sorted(words, key=str)
    for game in positions(rules, seed):
        before, legal = game.copy(), game.legal_moves()
        for kind in (rules.deck.cards, words, () if game.is_over else game.hand(game.on_play)):
            move = rng.choice(kind) if kind else None
            if move is None or move in legal:
                continue
            with pytest.raises(tc.IllegalMove) as caught:
                game.play(move)
            assert caught.value.legal == legal
            assert caught.value.reason.value in reasons_to_refuse(game, move)
            assert caught.value.message("it") != caught.value.message("en") == str(caught.value)
        assert game == before


def some_positions(rules, seed, count):
    """That many from the stages and as many from card play, if there are enough; and then the last."""
    *history, last = positions(rules, seed)
    rng, chosen = random.Random(seed), []
    for is_staged in (True, False):
        games = [game for game in history if (game.stage is not None) == is_staged]
        chosen += rng.sample(games, min(count, len(games)))
    return [*chosen, last]


def undoes_and_copies(rules, seed):
    history = list(positions(rules, seed))
    game = history.pop()
    while history:
        view = game.view(len(history) % rules.players)
        assert (copy.copy(game), copy.deepcopy(game), copy.deepcopy(view)) == (game, game, view)
        assert game.history[-1:] == (game.undo(),)
        assert game == history.pop()


def restores_exactly(rules, seed):
    rng = random.Random(seed)
    for game in some_positions(rules, seed, 2):
        view = game.view(rng.choice([None, game.turn, *range(rules.players)]))
        assert pickle.loads(pickle.dumps([game, view])) == [game, view]
        assert (tc.loads(tc.dumps(game), tc.Game), tc.loads(tc.dumps(view), tc.View)) == (game, view)
    one_of_each_kind = {type(event): event for event in view.events}.values()
    for value in [rules, *one_of_each_kind]:
        assert tc.from_dict(tc.to_dict(value)) == value == pickle.loads(pickle.dumps(value))


def fits_the_schema(rules, seed):
    *_, game = positions(rules, seed)
    # A view's record holds the rules and its events.
    view = game.view(seed % rules.players)
    for text in (tc.dumps(game), tc.dumps(view), tc.dumps(view, brief=True), json.dumps(tc.glossary(rules))):
        schema_validator().validate(json.loads(text))


def reason_to_expect(view):
    """Words that a true prompt has, from what the engine allows and refuses."""
    cards = legal_cards(view)
    if view.phase is not tc.Phase.PLAYING:
        return "may not discard" if view.phase is tc.Phase.DISCARDING and len(cards) < len(view.hand) else "."
    if any(meld.binds and view.history[-1:] == (tc.Call(meld.word),) for meld in view.rules.melds):
        return "You have declared a meld, so you must play"
    if view.on_play != view.turn:
        return "dummy.*" + ("It must play" if cards != view.known(view.on_play) else "(any|its) card")
    words = {
        tc.Reason.MUST_WIN: "a card that wins",
        tc.Reason.MUST_FOLLOW_SUIT: "must follow suit|must play a trump",
        tc.Reason.MUST_TRUMP: "You have no .*, so you must (trump|play a trump)",
        tc.Reason.MUST_OVERTRUMP: "a trump that beats|but a trump that loses",
        tc.Reason.MUST_OPEN: "The first card must be",
        tc.Reason.BANNED: "You may not (lead|play)",
    }
    patterns = []
    for card in view.hand - cards:
        with pytest.raises(tc.IllegalMove) as caught:
            view.after(card)
        patterns.append(f"(?=.*({words[caught.value.reason]}))")
    # A duty that the whole hand meets may be told too.
    return "".join(patterns) or "any card|you must"


def tells_what_to_do_and_what_happened(rules, seed):
    seat, language = seed % rules.players, LANGUAGES[seed % len(LANGUAGES)]
    names, logs = [f"<{number}>" for number in range(rules.players)], []
    for number, game in enumerate(positions(rules, seed)):
        if not game.is_over:
            view = game.view(game.turn)
            prompt = view.prompt()
            assert re.search(reason_to_expect(view), prompt)
            assert ("any card" in prompt) <= (view.known(view.on_play) == legal_cards(view))
            words = re.sub("[.,:]", " ", prompt.lower())
            assert {card for card in view.unseen if f" {rules.deck.name(card)} " in words} <= {view.called}
            assert view.prompt(language).endswith(".") and "None" not in view.prompt(language)
            assert names[game.turn] in game.view(None).prompt(language, names)
        if number % 8 == seed % 8 or game.is_over:
            logs.append([event.message(names, language) for event in game.view(seat).events])
    assert all(logs[-1][: len(log)] == log for log in logs)
    assert all(line.isprintable() and line.endswith(".") and "None" not in line for line in logs[-1])
    assert all(names[winner] in logs[-1][-1] for winner in game.result.winners)
    copies = pickle.loads(pickle.dumps(game.view(seat).events))
    assert [event.message(names, language) for event in copies] == logs[-1]


def legal_cards(view):
    return tc.CardSet(move for move in view.legal_moves() if isinstance(move, tc.Card))


def report_of(before, game, seat):
    """What the seat would tell View.after of the move between two positions."""
    rules, move = game.rules, game.history[-1]
    is_face_down = before.phase in FACE_DOWN and move not in getattr(before.stage, "last_resort", ())
    report = {"move": None if is_face_down and before.turn != seat else move, "shown": {}}
    if rules.stock is tc.Stock.SHOWN or getattr(game.stage, "shown", False):
        report["shown"][None] = before.stock[: before.stock_size - game.stock_size]
    if str(move) in [meld.word for meld in rules.melds]:
        report["shown"][before.on_play] = last_meld(game).cards
    if seat is not None:
        report["drew"] = game.hand(seat) - before.hand(seat)
    if rules.partners_look or rules.open_hands is not False or rules.dummy:
        report["shown"] |= hands_shown(game, seat, since=len(before.view(seat).events))
    return report


def hands_shown(game, seat, since=0):
    told = game.view(seat).events[since:]
    return {event.seat: game.hand(event.seat) for event in told if isinstance(event, events.HandShown)}


def with_turn_if_needed(make, game, errors):
    try:
        return make(None)
    except errors:
        view = make(game.turn)
        assert isinstance(view.events[-1], events.HolderFound)
        return view


def follows_from_outside(rules, seed):
    """A view built with start() and after() is the game's own, and its events only grow."""
    history = list(positions(rules, seed))
    for seat in (None, seed % rules.players, (seed + 1) % rules.players):
        first, told = history[0], ()
        deal = rules, seat, first.view(seat).hand, first.turn_up, first.dealer
        start = functools.partial(tc.View.start, *deal, carry=first.carry, shown=hands_shown(first, seat))
        view = with_turn_if_needed(lambda turn, start=start: start(turn=turn), first, tc.InvalidDeal)
        for number, (before, game) in enumerate(itertools.pairwise(history)):
            assert view == before.view(seat)
            assert tuple(itertools.compress(rules.moves, view.mask().tolist())) == view.legal_moves()
            report = report_of(before, game, seat)
            assert game.view(seat).history == (*view.history, report["move"])
            view = with_turn_if_needed(
                lambda turn, view=view, report=report: view.after(**report, turn=turn), game, tc.IllegalMove
            )
            if seat == seed % rules.players and (before.stage or (number + seed) % 5 == 0):
                earlier, told = told, view.events
                assert told[: len(earlier)] == earlier
        assert view == game.view(seat)
        is_counted = all(getattr(stage, "counts", True) for stage in rules.stages) or not any(
            isinstance(event, events.Discarded) for event in view.events
        )
        turned_up = (
            game.discards
            if is_counted and not any(game.hand_sizes) and game.closed_by is None
            else tc.CardSet()
        )
        assert view.events[-1] == events.Ended(game.result, turned_up)


def given_to(game, seat):
    """All that a seat can get from a game, short of a search."""
    view, seats = game.view(seat), range(game.rules.players)
    refusals = []
    for move in [*view.unseen[:2], *view.hand[:2], game.rules.moves[-1]] if seat is not None else ():
        try:
            game.copy().play(move, seat)
        except tc.IllegalMove as error:
            refusals.append((str(error), error.message("it"), error.reason, error.legal))
    return {
        "view": (view, hash(view), view.key),
        "facts": (list(map(view.side, seats)), list(map(view.known, seats)), view.points, view.discards),
        "events": (view.events, view.history),
        "reprs": (repr(view), repr(game)),
        "saved": (tc.dumps(view), pickle.dumps(view)),
        "picture": tc.svg(view),
        "sheet": view.score_sheet(),
        "words": (view.prompt(), [event.message() for event in view.events], pickle.dumps(view.events)),
        "arrays": (view.observation().tobytes(), view.mask().tobytes()),
        "refusals": refusals,
        "moves": [player(view) for player in CHEAP_PLAYERS if view.legal_moves()],
        "sample": tc.Game.from_view(view, 5),
        "simulation": tc.simulate(view, 3, seed=1),
    }


def replay_of(game):
    moves, game = game.history, game.copy()
    for _ in moves:
        game.undo()
    hands = [
        sorted(game.hand(seat), key=lambda card: card is game.turn_up) for seat in range(game.rules.players)
    ]
    game = tc.Game.from_deal(game.rules, hands, game.stock, game.dealer, carry=game.carry)
    for move in moves:
        game.play(move)
    return game


def follows_only_what_can_happen(rules, seed):
    """One part of each report is made up. If the view takes it, some deal and history must lead there."""
    rng, seats = random.Random(seed), range(rules.players)
    for before, game in itertools.pairwise(positions(rules, seed)):
        seat = rng.choice([None, before.turn, *seats])
        view, report = before.view(seat), report_of(before, game, seat)
        cards = rng.choice([rules.deck.cards, view.unseen or rules.deck.cards])
        made_up = {
            "move": rng.choice([rng.choice(cards), rng.choice(rules.moves)]),
            "drew": rng.choices(cards, k=len(report.get("drew", ()))),
            "shown": {
                other: rng.choices(cards, k=len(hand)) for other, hand in report.get("shown", {}).items()
            },
        }
        part = rng.choice([name for name, value in made_up.items() if value])
        for turn in (None, rng.choice(seats)):
            try:
                after = view.after(**report | {part: made_up[part]}, turn=turn)
            except tc.IllegalMove:
                continue
            assert replay_of(tc.Game.from_view(after, seed)).view(seat) == after


def samples_fit_their_view(rules, seed):
    keys, viewers = {}, (None, *range(rules.players))
    for number, game in enumerate(positions(rules, seed)):
        for seat in viewers:
            view = game.view(seat)
            sample = tc.Game.from_view(view, seed=number)
            assert sample.view(seat) == view
            for each in (view, sample.view(0), sample.view(None)):
                assert keys.setdefault(each.key, each) == each
            if seat == viewers[(number + seed) % len(viewers)]:
                assert replay_of(sample) == sample


def honours_assumptions(rules, seed):
    """They are some true facts about the hidden cards."""
    rng = random.Random(seed)
    for game in some_positions(rules, seed, 2):
        seat = rng.choice([None, game.turn, game.turn, rng.randrange(rules.players)])
        plain, places = game.view(seat), [*range(rules.players), None]

        def cards_in(game, place):
            return tc.CardSet(game.stock) if place is None else game.hand(place)

        # Cards that are being passed count as their giver's.
        others = game.stock if game.phase is tc.Phase.PASSING else rules.deck
        holds = {place: [c for c in cards_in(game, place) if rng.random() < 0.3] for place in places}
        lacks = {
            place: [c for c in others if c not in cards_in(game, place) and rng.random() < 0.3]
            for place in rng.sample(places, 2)
        }
        view = plain.assuming(holds, lacks)
        assert (view.events, view.unseen, view.legal_moves()) == (
            plain.events,
            plain.unseen,
            plain.legal_moves(),
        )
        assert view == pickle.loads(pickle.dumps(view)) == tc.loads(tc.dumps(view))
        for number in range(3):
            sample = tc.Game.from_view(view, number)
            assert replay_of(sample).view(seat) == plain
            assert all({*cards} <= {*cards_in(sample, place)} for place, cards in holds.items())
            assert all({*cards}.isdisjoint(cards_in(sample, place)) for place, cards in lacks.items())
        for player in (tc.ai.Heuristic(), tc.ai.Expert(effort=0.001)) if view.legal_moves() else ():
            assert player(view) in view.legal_moves()


def hides_what_is_unseen(rules, seed):
    """A sample differs only in what the seat cannot see, so nothing that the seat gets may differ."""
    rng = random.Random(seed)
    for game in some_positions(rules, seed, 2):
        seat = rng.choice([None, game.turn, rng.randrange(rules.players)])
        view, given = game.view(seat), given_to(game, seat)
        assert given_to(tc.Game.from_view(view, seed), seat) == given
        # The rules and a call name cards without showing them.
        record = json.dumps({**json.loads(given["saved"][0]), "rules": None})
        named = view.legal_moves() if view.phase is tc.Phase.CALLING else [view.called]
        assert not any(f'"{card}"' in record for card in view.unseen if card not in named)


def observes_what_the_view_says(rules, seed):
    layout = tc.observation_layout(rules)
    for number, game in enumerate(some_positions(rules, seed, 5)):
        view = game.view([None, game.turn, *range(rules.players)][(number + seed) % (rules.players + 2)])
        observation = view.observation().tolist()
        assert {name: observation[part] for name, part in layout.slices.items()} == observation_of(
            view, layout.version
        )
        assert len(observation) == layout.size == max(part.stop for part in layout.slices.values())


def simulates_legal_games(rules, seed):
    """Each game that simulate plays from a position can be played by hand, to the same result."""
    for start in some_positions(rules, seed, 1):
        runner, results = Runner(start, seed), []
        for number in range(4):
            game = start.copy()
            for move in runner.trace(number)[1]:
                game.play(move)
            results.append(game.result)
        stats = tc.simulate(start, 4, seed=seed)
        assert stats.mean_points == tuple(
            sum(points) / 4 for points in zip(*(r.points for r in results), strict=True)
        )
        assert stats.wins == tuple(sum(seat in r.winners for r in results) for seat in range(rules.players))
        assert stats.draws == sum(not result.winners for result in results)
        payoffs = [sum(payoffs) / 4 for payoffs in zip(*(r.payoffs for r in results), strict=True)]
        assert stats.mean_payoffs == pytest.approx(payoffs)
    stats = tc.simulate(rules, 50, seed=seed)
    assert stats.draws + max(stats.wins) <= 50 <= stats.draws + sum(stats.wins)


def may_leave_a_seat_no_move(rules):
    offers = [offer for stage in rules.stages for offer in getattr(stage, "offers", ())]
    may_be_thrown_in = any(getattr(stage, "throw_in", None) for stage in rules.stages)
    may_end_at_a_meld = rules.melds and rules.ends_when is not None
    all_speak = any(not getattr(s, "pass_is_final", True) and s.when is None for s in rules.stages)
    if rules.dummy and not all_speak:
        return True
    return may_be_thrown_in or may_end_at_a_meld or any(offer.alone for offer in offers)


def assert_rows_step_as_games(batch, seed, opponent=None):
    rules, rng, rows = batch.rules, np.random.default_rng(seed), range(len(batch))
    highs, finished = np.array(tc.observation_layout(rules).highs), 0
    while finished < len(batch):
        games = [batch.game(row) for row in rows]
        for game, turn, observation, mask in zip(
            games, batch.turns, batch.observations, batch.masks, strict=True
        ):
            assert turn == game.turn
            assert observation.tobytes() == game.view(game.turn).observation().tobytes()
            assert tuple(itertools.compress(rules.moves, mask.tolist())) == game.legal_moves()
        assert (batch.observations <= highs).all()
        actions = (batch.masks * (1 + rng.random(batch.masks.shape))).argmax(1)
        rewards, done = batch.step(actions)
        assert list(batch.finished) == np.flatnonzero(done).tolist()
        for row, game in enumerate(games):
            game.play(rules.moves[actions[row]])
            while opponent and game.turn:
                game.play(opponent(game.view(game.turn)))
            assert done[row] == game.is_over
            payoffs = game.result.payoffs if game.is_over else [0] * rules.players
            assert rewards[row].tolist() == np.float32(payoffs).tolist()
            if game.is_over:
                assert batch.finished[row] == game
                fresh = batch.game(row)
                may_skip = opponent and may_leave_a_seat_no_move(rules)
                assert fresh.dealer == (game.dealer + 1) % rules.players or may_skip
                assert fresh.carry == game.next_carry or may_skip
                assert fresh.turn == 0 if opponent else fresh.history == ()
            else:
                assert batch.game(row) == game
        finished += done.sum()


def batch_rows_are_games(rules, seed):
    assert_rows_step_as_games(tc.Batch(rules, 2, seed=seed), seed)
    for player in (tc.ai.Heuristic(), tc.ai.Random(seed), POLICY):
        opponents = dict.fromkeys(range(1, rules.players), player)
        assert_rows_step_as_games(tc.Batch(rules, 1, seed=seed, opponents=opponents), seed, player)


def assert_arrays_show(batch, games, seat):
    rules, views = batch.rules, [game.view(game.turn) for game in games]
    assert [batch.game(row) for row in range(len(batch))] == games
    assert batch.turns.tolist() == [-1 if game.is_over else game.turn for game in games]
    assert np.array_equal(batch.masks, [view.mask() for view in views])
    assert np.array_equal(batch.observations, [view.observation() for view in views])
    assert np.array_equal(batch.observe(seat), [game.view(seat).observation() for game in games])
    for view, history in zip(views, batch.histories.tolist(), strict=True):
        actions = [-1 if move is None else rules.action(move) for move in view.history]
        assert history == actions + [-2] * (len(history) - len(actions))
    layout = tc.state_layout(rules)
    assert (batch.states <= layout.highs).all()
    for game, state in zip(games, batch.states.tolist(), strict=True):
        seen, hidden = game.view(None).observation().tolist(), hidden_parts_of(game)
        assert {name: state[layout.slices[name]] for name in hidden} == hidden
        assert state == seen + list(itertools.chain(*hidden.values()))


def batch_holds_chosen_positions(rules, seed):
    rng, games = np.random.default_rng(seed), some_positions(rules, seed, 2)
    rows = [*range(len(games)), 0]
    batch, games = tc.Batch.from_games(games).take(rows), [games[row].copy() for row in rows]
    assert_arrays_show(batch, games, seed % rules.players)
    for player in (tc.ai.Heuristic(), POLICY, lambda view: str(view.legal_moves()[-1])):
        moves = [None if game.is_over else player(game.view(game.turn)) for game in games]
        assert batch.actions_of(player).tolist() == [rules.action(move) if move else -1 for move in moves]
    while not all(game.is_over for game in games):
        actions, active = batch.actions_of(tc.ai.Random(seed)), rng.random(len(games)) < 0.8
        rewards, done = batch.step(actions, where=active)
        moved = [row for row, game in enumerate(games) if active[row] and not game.is_over]
        for row in moved:
            games[row].play(rules.moves[actions[row]])
        assert batch.finished == {row: games[row] for row in moved if games[row].is_over}
        assert np.flatnonzero(done).tolist() == list(batch.finished)
        assert not rewards[~done].any()
        for row, game in batch.finished.items():
            assert rewards[row].tolist() == np.float32(game.result.payoffs).tolist()
    assert_arrays_show(batch, games, None)


def batch_samples_a_view(rules, seed):
    for game in some_positions(rules, seed, 1):
        view = game.view([None, game.turn, 0][seed % 3])
        batch = tc.Batch.from_view(view, 3, seed)
        for sample in map(batch.game, range(3)):
            assert sample.view(view.seat) == view
        assert replay_of(sample) == sample


def compiled(name, result, *arguments, kind=ctypes.CFUNCTYPE, version=1):
    return kind(result, *arguments)(tc.capi.address(name, version))


def compiled_interface_plays_it(rules, seed):
    pointer, number = ctypes.c_void_p, ctypes.c_int
    play, listed = (
        compiled("play", number, pointer, number),
        compiled("legal_moves", number, pointer, pointer),
    )
    turn, result = compiled("turn", number, pointer), compiled("result", number, pointer, pointer, pointer)
    state, actions = (ctypes.c_uint64 * 128)(), (ctypes.c_uint8 * 80)()
    points, payoffs = (ctypes.c_int32 * 8)(), (ctypes.c_double * 8)()
    rng, view = random.Random(seed), some_positions(rules, seed, 1)[0].view(0)
    sampler = compiled("sampler", pointer, ctypes.py_object, kind=ctypes.PYFUNCTYPE)(view)
    compiled("sample", None, pointer, pointer, ctypes.c_uint64)(state, sampler, seed)
    game = tc.Game.from_view(view, seed)
    observe = compiled("observe", number, pointer, number, pointer, version=2)
    size = compiled("observation_size", number, pointer, version=2)(state)
    while not game.is_over:
        seat, written = rng.randrange(-1, rules.players), ctypes.create_string_buffer(b"*" * (size + 99))
        assert observe(state, seat, written) == size
        assert written.raw[:-1] == game.view(None if seat < 0 else seat).observation().tobytes() + b"*" * 99
        legal = list(map(rules.action, game.legal_moves()))
        assert (turn(state), actions[: listed(state, actions)], result(state, None, None)) == (
            game.turn,
            legal,
            -1,
        )
        wrong = rng.randrange(-1, len(rules.moves) + 1)
        assert wrong in legal or play(state, wrong) == -1
        action = rng.choice(legal)
        assert play(state, action) == 0
        game.play(rules.moves[action])
    assert (turn(state), result(state, points, payoffs)) == (-1, rules.players)
    assert (tuple(points[: rules.players]), tuple(payoffs[: rules.players])) == game.result[:2]


def solves_its_endings_or_says_why_not(rules, seed):
    for game in list(positions(rules, seed))[-8 - rules.players // 2 : -1 : 2]:
        draws = game.stock_size * (rules.stock is not tc.Stock.LEFT_OUT and game.closed_by is None)
        if sum(game.hand_sizes[seat] for seat in trick_seats(game, 0)) + draws > 11:
            continue
        is_settled = game.stage is None or (
            game.phase is tc.Phase.DISCARDING and game.stage is rules.stages[-1] and game.stage.counts
        )
        for goal in ("points", "payoff") if (seed + len(game.tricks)) % 2 else ("points",):
            is_solvable = rules.sides == 2 and is_settled and (goal == "payoff" or not rules.lowest_wins)
            try:
                best = tc.solve(game, goal=goal)
            except tc.TrickcoreError as error:
                assert str(error).startswith("solve ")
                assert not is_solvable
            else:
                assert is_solvable
                assert best.points == brute_force(game, game.turn, goal)
                assert best.points == brute_force(after(game.copy(), best.move), game.turn, goal)


def players_play_it(rules, seed):
    game, rng = tc.Game(rules, seed), random.Random(seed)
    # A search is slow, so Expert gets the first move of each phase and a few others.
    expert, others, phases = tc.ai.Expert(effort=0.001), CHEAP_PLAYERS, set()
    while (seat := game.turn) is not None:
        view = game.view(seat)
        if game.phase in phases and rng.random() > 3 / len(rules.deck):
            game.play(rng.choice(others)(view))
            continue
        phases.add(game.phase)
        advice = tc.ai.advise(view, effort=0.001)
        assert advice[0].move is expert(view)
        assert tuple(sorted((item.move for item in advice), key=rules.action)) == view.legal_moves()
        ratings = [item.win_chance if rules.score is None else item.payoff for item in advice]
        assert ratings == sorted(ratings, reverse=True)
        assert all(0 <= item.win_chance <= 1 and item.reason != item.message("it") for item in advice)
        game.play(advice[0].move)
    assert sum(game.result.payoffs) == pytest.approx(0, abs=1e-6)


CHECKS = [
    refuses_illegal_moves,
    undoes_and_copies,
    restores_exactly,
    fits_the_schema,
    tells_what_to_do_and_what_happened,
    follows_from_outside,
    follows_only_what_can_happen,
    samples_fit_their_view,
    honours_assumptions,
    hides_what_is_unseen,
    observes_what_the_view_says,
    simulates_legal_games,
    batch_rows_are_games,
    batch_holds_chosen_positions,
    batch_samples_a_view,
    compiled_interface_plays_it,
    solves_its_endings_or_says_why_not,
    players_play_it,
]
