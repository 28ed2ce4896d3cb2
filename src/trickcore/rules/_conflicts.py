"""Refuses parts that cannot work together, or that would show a seat more than its knowledge can hold.

A seat's knowledge has one form: for each hidden place, the cards known to be in it and those ruled out of it.
"""

from trickcore._engine.rules.limits import MAX_MOVES, MAX_TRICK_RULES, MOVE_PLACES
from trickcore.cards import Card, CardSet, Suit
from trickcore.declaring._roles import SOLOISTS_ROLES, Seat
from trickcore.declaring._trump_cards import cards_under, follows_trump
from trickcore.errors import InvalidRules
from trickcore.rules._calls import check_words
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Effect, effects_of, refuse_if
from trickcore.rules._values import Fool, Stock, Trump
from trickcore.tricks import Follow


def check_together(rules: Definition) -> None:
    _check_stages(rules)
    if rules.does(Effect.OFFERS_PLAY):
        _check_offered_play(rules)
    if rules.does(Effect.SITS_OUT):
        _check_sitting_out(rules)
    if rules.dummy:
        _check_dummy(rules)
    if rules.has_closing or rules.follow_after_stock is not None:
        _check_end_of_stock(rules)
    _check_stock(rules)
    _check_stock_side(rules)
    if rules.stages or rules.melds or rules.swaps or rules.has_closing:
        _check_asides(rules)
        _check_length(rules)
        check_words(rules)
    if rules.bans or rules.melds:
        _check_named_by_trump(rules)
    _check_duties(rules)
    _check_lead(rules)
    _check_fool(rules)
    _check_count(rules)


def _check_offered_play(rules: Definition) -> None:
    refuse_if(
        len(rules.trick_rules) > MAX_TRICK_RULES,
        f"stages: the offers may select at most {MAX_TRICK_RULES - 1} other TrickRules",
    )
    refuse_if(
        len(
            {
                CardSet(card for card in trick.deck if not trick.strength(card, None))
                for trick in rules.trick_rules
            }
        )
        > 1,
        "stages: the Fool must be an excuse in every offer's trick, or in none",
    )
    refuse_if(rules.swaps, "swaps go by the turn-up's suit, so they cannot go with an offer's trump or trick")


def _check_sitting_out(rules: Definition) -> None:
    has_counted_stock = rules.stock_side is not None or any(
        word.stock_side is not None for word in rules.words
    )
    conflicts = {
        "an Auction that makes the sides; see keeps_sides": rules.does(Effect.MAKES_SIDES),
        "a stock that is drawn": rules.draws,
        # A view finds those cards at the end, as the ones that nobody took.
        "a stock or discards that count for a side": has_counted_stock or rules.does(Effect.COUNTS_DISCARDS),
        "a lead by a card's holder": rules.opening_card is not None or isinstance(rules.leader, Card),
        "a fool that goes back to its owner": rules.fool is not Fool.TAKEN,
        "counting in threes": rules.counting == "threes",
    }
    for other, is_there in conflicts.items():
        refuse_if(is_there, f"stages: an offer with alone cannot go with {other}")


def _check_dummy(rules: Definition) -> None:
    has_partners = rules.sides < rules.players and not rules.does(Effect.MAKES_SIDES)
    refuse_if(
        not (has_partners and rules.does(Effect.CHOOSES_SOLOIST)),
        "dummy needs partners, and an Auction that keeps_sides",
    )
    refuse_if(
        rules.opening_card is not None or isinstance(rules.leader, Card),
        "dummy cannot go with a lead by a card's holder",
    )
    refuse_if(
        rules.draws and rules.stock is not Stock.SHOWN, "dummy cannot go with unseen draws; see Stock.SHOWN"
    )


def _check_end_of_stock(rules: Definition) -> None:
    refuse_if(
        not rules.draws,
        f"{'may_close' if rules.has_closing else 'follow_after_stock'} needs a stock that is drawn",
    )
    refuse_if(
        rules.has_closing
        and (rules.fool is not Fool.TAKEN or rules.counting == "threes" or rules.does(Effect.CALLS_PARTNER)),
        "may_close leaves cards unplayed, so it cannot go with CallCard, counting in threes, "
        "or a fool that goes back",
    )
    refuse_if(
        rules.follow_after_stock is not None and any(word.trick for word in rules.words),
        "follow_after_stock cannot go with an offer that selects a trick",
    )


def _check_stock(rules: Definition) -> None:
    if rules.partners_look and not (
        rules.draws and rules.sides < rules.players and not rules.does(Effect.MAKES_SIDES)
    ):
        raise InvalidRules("partners_look needs a stock that is drawn, and partners that are fixed by seat")
    if not rules.draws:
        return
    stock = f"hand_size leaves a stock of {rules.stock_size}"
    refuse_if(rules.stock_size % rules.players, f"{stock}, which {rules.players} players cannot draw evenly")
    if rules.stock is Stock.SHOWN:
        return
    selected = [word.trick for word in rules.words]
    # What a play rules out of a hand would no longer hold after an unseen draw.
    refuse_if(
        any(trick.follow is not Follow.FREE for trick in (rules.trick, *filter(None, selected))),
        f"{stock}, so the trick's follow must be Follow.FREE, or the stock Stock.LEFT_OUT or Stock.SHOWN",
    )
    refuse_if(rules.bans, f"bans cannot go with unseen draws, and {stock}; see Stock.LEFT_OUT")
    refuse_if(
        rules.open_hands is not False,
        f"open_hands with a condition cannot go with unseen draws, and {stock}; see Stock.SHOWN",
    )


def _check_stock_side(rules: Definition) -> None:
    offers = [word.text for word in rules.words if word.stock_side is not None]
    if (offers or rules.stock_side is not None) and rules.stock is not Stock.LEFT_OUT:
        field = f"stages: the stock_side of the offer {offers[0]!r}" if offers else "stock_side"
        why = "which must be Stock.LEFT_OUT" if rules.stock_size else "and hand_size leaves none"
        raise InvalidRules(f"{field} needs a stock, {why}")


def _check_stages(rules: Definition) -> None:
    trump_set_by = ["trump"] * (rules.trump not in (None, Suit.TRUMPS, Trump.PROPOSED))
    for index, stage in enumerate(rules.stages):
        earlier, name = rules.stages[:index], type(stage).__name__
        refuse_if(type(stage) in map(type, earlier) and not stage._may_repeat, f"stages has {name} twice")
        refuse_if(
            stage._first_seat() in SOLOISTS_ROLES and Effect.CHOOSES_SOLOIST not in effects_of(earlier),
            f"stages[{index}], {name}: it needs a soloist, and no Auction comes before it",
        )
        stage._check(rules, earlier)
        trump_set_by += [name] * (Effect.CHOOSES_TRUMP in stage._effects())
    refuse_if(trump_set_by[1:], f"trump may be set by only one of {' and '.join(trump_set_by)}")


def _check_asides(rules: Definition) -> None:
    refuse_if(
        rules.swaps and not (rules.trump is Trump.TURN_UP and rules.draws),
        "swaps need Trump.TURN_UP, and a stock that is drawn",
    )
    for index, meld in enumerate(rules.melds):
        refuse_if(
            (meld.count or meld.without) and rules.draws and rules.stock is not Stock.SHOWN,
            f"melds[{index}], Meld: count and without rule cards out of a hand, "
            "and an unseen draw could bring them in",
        )
        refuse_if(
            meld.on == "first trick" and not all(swap.needs_trick for swap in rules.swaps),
            f"melds[{index}], Meld: on='first trick' cannot go with a swap that needs no trick",
        )
        # That one of its cards is legal would prove one thing or another, which knowledge cannot hold.
        refuse_if(
            meld.binds and (rules.bans or rules.opening_card or rules.does(Effect.CALLS_PARTNER)),
            f"melds[{index}], Meld: binds cannot go with bans, an opening_card or CallCard",
        )


def _check_length(rules: Definition) -> None:
    """The engine takes two places for an aside, since it notes when that was made."""
    moves = rules.players * rules.setting.tricks + sum(
        stage._most_places(rules.setting) for stage in rules.stages
    )
    refuse_if(moves > MOVE_PLACES, f"stages: a deal could take {moves} moves, and the limit is {MOVE_PLACES}")
    moves += 2 * rules.most_asides
    refuse_if(
        moves > MOVE_PLACES,
        f"melds and swaps count as two moves each, so a deal could take {moves}; the limit is {MOVE_PLACES}",
    )
    refuse_if(
        rules.most_moves > MAX_MOVES,
        f"stages: with every pass, a deal could take {rules.most_moves} moves, and the limit is {MAX_MOVES}",
    )


def _check_named_by_trump(rules: Definition) -> None:
    lists = [(f"bans[{i}]", cards) for i, ban in enumerate(rules.bans) for cards in (ban.cards, ban.until)]
    lists += [
        (f"melds[{i}]", cards) for i, meld in enumerate(rules.melds) for cards in (meld.cards, meld.without)
    ]
    for name, cards in lists:
        refuse_if(
            follows_trump(cards) and not rules.most_trumps,
            f"{name} names cards by the trump, but these rules have no trumps",
        )


def _check_duties(rules: Definition) -> None:
    for trick in rules.trick_rules:
        refuse_if(
            not trick.must_trump_partner and rules.does(Effect.CALLS_PARTNER),
            "trick: must_trump_partner=False would give away the partner that CallCard finds",
        )
        # As beside an excuse, which other cards are legal beside a winning trump depends on the hand.
        refuse_if(
            trick.follow is Follow.JASS and any(ban.on != "lead" for ban in rules.bans),
            "bans: with Follow.JASS, a ban may be only on the lead",
        )


def _check_lead(rules: Definition) -> None:
    refuse_if(
        rules.leader in SOLOISTS_ROLES and not rules.does(Effect.CHOOSES_SOLOIST),
        f"leader is {rules.leader!r}, but the stages have no Auction",
    )
    if rules.opening_card is not None:
        refuse_if(rules.stock_size, "opening_card: nobody may hold it, since the deal leaves a stock")
        refuse_if(
            rules.leader is not Seat.AFTER_DEALER or rules.does(Effect.CHOOSES_LEADER),
            "opening_card gives its holder the lead, so it cannot go with another leader or with leads",
        )
    # Which other cards are legal beside an excuse depends on the hand, in a way that cannot be recorded.
    for index, ban in enumerate(rules.bans):
        refuse_if(
            any(not rules.trick.strength(card, None) for card in cards_under(ban.cards, rules.trick, None)),
            f"bans[{index}]: an excuse may always be played",
        )


def _check_fool(rules: Definition) -> None:
    if rules.fool is Fool.TAKEN:
        return
    trick, field = rules.trick, f"fool is {rules.fool!r}"
    excuses = [card for card in trick.deck if not trick.strength(card, None)]
    refuse_if(not excuses, f"{field}, but the deck has no Fool that is an excuse")
    if rules.fool is Fool.KEPT:
        return
    values = {table[card.id] for table in rules.point_tables for card in rules.pips}
    refuse_if(
        len(values) != 1 or not 0 <= min(values) <= min(each.points(excuses) for each in rules.trick_rules),
        f"{field}, which needs pips that are all worth the same, from 0 to the Fool's points",
    )
    if rules.fool is Fool.FRENCH:
        refuse_if(rules.sides != 2, f"{field}, which may give it to the other side, and so needs two sides")


def _check_count(rules: Definition) -> None:
    refuse_if(
        rules.lowest_wins and rules.score is None and rules.does(Effect.CHOOSES_SOLOIST),
        "lowest_wins needs a score here, since a soloist wins by reaching its bid",
    )
    trick = rules.trick
    if rules.counting == "threes":
        exchanges = [stage for stage in rules.stages if Effect.TAKES_STOCK in stage._effects()]
        has_all = exchanges or rules.stock_side is not None
        counts = [len(trick.deck) if has_all else rules.players * rules.setting.tricks]
        if rules.stock_side is None and any(stage.when is not None for stage in exchanges):
            counts.append(rules.players * rules.setting.tricks)
        counts += [len(trick.deck)] * any(word.stock_side is not None for word in rules.words)
        refuse_if(
            rules.sides != 2 or rules.does(Effect.CALLS_PARTNER) or any(count % 3 for count in counts),
            "counting in threes needs two sides, no CallCard, and a multiple of three cards to count",
        )
        refuse_if(
            rules.does(Effect.EXCHANGES) and not rules.does(Effect.COUNTS_DISCARDS),
            "counting in threes needs an Exchange's discards to count",
        )
        refuse_if(
            any(table[card.id] < 1 for table in rules.point_tables for card in trick.deck),
            "counting in threes needs every card to be worth at least 1",
        )
