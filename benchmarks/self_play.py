"""What Expert's own games show: how honest its chances are, how it bids, and what a review finds."""

import collections
import itertools
import random
import statistics

import trickcore as tc
from trickcore.ai import Expert, advise, review


def played_out(game, player):
    while game.turn is not None:
        game.play(player(game.view(game.turn)))
    return game


def result_for(game, seat):
    winners = game.result.winners
    return seat in winners if winners else 0.5


def forecasts(rules, effort, model, turned_down, seed):
    """A self-played deal, and the chances given in it, each with the result that followed: for every move
    made; for some of the moves turned down, which are then played out in the same way; and by seat, for the
    bids."""
    game, made, others, bids = tc.Game(rules, seed), [], [], []
    while (seat := game.turn) is not None:
        best, *rest = advise(game.view(seat), effort=effort, model=model)
        made.append((seat, best.win_chance))
        if game.phase is tc.Phase.BIDDING and best.move is not tc.Bid.PASS:
            bids.append((seat, best.win_chance))
        others += [(game.copy(), other) for other in rest]
        game.play(best.move)
    tried = []
    for position, other in random.Random(seed).sample(others, turned_down) if game.tricks else ():
        seat = position.turn
        position.play(other.move)
        played_out(position, Expert(effort=effort, model=model))
        tried.append((other.win_chance, result_for(position, seat)))
    bids_by_seat = [
        [(chance, result_for(game, seat)) for bidder, chance in bids if bidder == seat]
        for seat in range(rules.players)
    ]
    return game, [(chance, result_for(game, seat)) for seat, chance in made], tried, bids_by_seat


def gaps(by_deal, bands):
    """For each band of chances: the wins beyond the chance given, and that figure's standard error over
    deals."""
    sums = [collections.defaultdict(list) for _ in range(bands)]
    for deal, pairs in enumerate(by_deal):
        for chance, result in pairs:
            sums[min(int(bands * chance), bands - 1)][deal].append(result - chance)
    for band in sums:
        if not band:
            yield "-"
            continue
        errors = list(itertools.chain(*band.values()))
        mean = statistics.fmean(errors)
        spread = sum((sum(each) - mean * len(each)) ** 2 for each in band.values()) ** 0.5
        yield f"{100 * mean:+.1f}({100 * spread / len(errors):.1f})"


def contracts(games):
    """How the bidding went, in words; or None for rules with no bids."""
    if games[0].soloist is None and all(game.tricks for game in games):
        bids = [
            (bid, [t.winner for t in g.tricks].count(seat)) for g in games for seat, bid in enumerate(g.bids)
        ]
        return (
            None
            if bids[0][0] is None
            else f"makes {statistics.fmean(b == won for b, won in bids):.0%} of its bids"
        )
    taken = [
        game for game in games if game.tricks and set(game.history[: game.rules.players]) != {tc.Bid.PASS}
    ]
    if not taken:
        return "takes no contract"
    made = statistics.fmean(game.result.payoffs[game.soloist] > 0 for game in taken)
    values = collections.Counter(game.bids[game.soloist] for game in taken)
    return f"takes {len(taken) / len(games):.0%} of deals, makes {made:.0%}; bids {sorted(values.items())}"


def reviewed(rules, player, effort, seed):
    """For each choice of one seat in the player's own deal: whether Expert differs, and whether it is a
    mistake."""
    choices = review(played_out(tc.Game(rules, seed), player), seed % rules.players, effort=effort)
    return [(choice.played != choice.best, choice.is_mistake) for choice in choices]


def bridge_contract(player, seed):
    """Whether a side with 27 high-card points and a fit bid a game, and whether the contract went down more
    than three. Each is None where there was no such side, or no contract."""
    game, honours = tc.Game(tc.Bridge(), seed), {1: 4, 14: 3, 13: 2, 11: 1}
    strong = [
        side
        for side, cards in enumerate(game.hand(side) | game.hand(side + 2) for side in range(2))
        if sum(honours.get(card.rank, 0) for card in cards) >= 27
        and any(len(cards.of(suit)) >= 8 for suit in tc.Suit)
    ]
    played_out(game, player)
    if game.soloist is None:
        return False if strong else None, None
    bid, for_a_game = game.bids[game.soloist], {None: 9, tc.Suit.HEARTS: 10, tc.Suit.SPADES: 10}
    is_reached = [game.soloist % 2] == strong and bid >= for_a_game.get(game.trump, 11)
    return is_reached if strong else None, game.points[game.soloist] < bid - 3
