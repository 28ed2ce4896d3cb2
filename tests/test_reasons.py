"""Every reason that advice gives is a fact."""

import dataclasses
import random
import re
import unicodedata

import pytest
from helpers import every_rule_set, position, positions
from hypothesis import given, settings
from hypothesis import strategies as st
from staged_games import CALLER, PARTNERS, STAGED
from strategies import rule_sets
from trade_offs import check_trade_offs, without_trade_offs

import trickcore as tc
from trickcore.advice._reasons import Explainer
from trickcore.ai import Advice, Motive, advise
from trickcore.stages import Auction, CallCard, TrickBids

BRISCOLA, FOOL = tc.Briscola(), tc.Card("fool")


def reasons_of(view):
    return {str(item.move): item.reason for item in advise(view, effort=0.001)}


def what_each_move_does(view):
    return {move: without_trade_offs(reason) for move, reason in reasons_of(view).items()}


def test_a_reason_in_both_languages():
    view = tc.View.start(BRISCOLA, 1, "2C KC 4S", turn_up="7C").after("AD")
    reasons = {str(item.move): (item.reason, item.message("it")) for item in advise(view, effort=0.05)}
    assert reasons == {
        "2 of cups": (
            "takes 11 points with your lowest trump; keeps king of cups",
            "prende 11 punti con la tua briscola più bassa; conserva il re di coppe",
        ),
        "king of cups": (
            "takes 15 points with your highest trump; keeps 2 of cups",
            "prende 15 punti con la tua briscola più alta; conserva il 2 di coppe",
        ),
        "4 of swords": (
            "gives up a trick worth 11 points; leaves you no swords",
            "cede una presa da 11 punti; ti lascia senza spade",
        ),
    }


def test_many_kept_cards_are_counted_with_no_mention_of_none():
    view = tc.View.start(tc.Tressette(), 0, "3C 2C AC 7C 4C 3D 4D 3S 4S 4B")
    kept = {
        str(item.move): (item.reason.split("; ")[-1], item.message("it").split("; ")[-1])
        for item in advise(view, effort=0.001)
    }
    assert kept["3 of cups"] == ("keeps 4 lower cards in cups", "a coppe conserva 4 carte più basse")
    assert kept["4 of cups"] == ("keeps 4 higher cards in cups", "a coppe conserva 4 carte più alte")
    assert kept["2 of cups"] == (
        "keeps 1 higher card and 3 lower cards in cups",
        "a coppe conserva 1 carta più alta e 3 carte più basse",
    )


def count_of(thing, reason):
    whole, part = re.search(rf"(?<!\w)(no|\d+|(?=[½⅓⅔]))([½⅓⅔]?) {thing}", reason).group(1, 2)
    return (int(whole) if whole.isdigit() else 0) + unicodedata.numeric(part or "0")


def number_in(reason, rules):
    """In the rules' smallest unit."""
    size = round(count_of("(card |penalty )?point", reason) * rules.unit)
    return size * (-1 if re.search("(penalty|bonus) of", reason) else 1)


def has_points(rules):
    return any(rules.trick.points([card]) for card in rules.deck)


def check_reason(game, item):
    assert not re.search(r"-\d", item.reason + item.message("it"))
    check_trade_offs(game, item)
    if game.phase is tc.Phase.PLAYING and any(isinstance(stage, TrickBids) for stage in game.rules.stages):
        assert bool(re.search("bid of|your nil", item.reason)) == isinstance(item.move, tc.Card)
    item = dataclasses.replace(item, reason=without_trade_offs(item.reason))
    rules, seat, reason = game.rules, game.turn, item.reason
    assert ("card point" in reason) == (
        rules.counting == "threes" and bool(re.search("adds|stake|in hand|, worth", reason))
    )
    assert rules.lowest_wins or not re.search("penalty point|bonus", reason)
    assert not rules.lowest_wins or "gives up" not in reason
    check_place_in_hand(game, item)
    after = game.copy()
    after.play(item.move)
    if game.phase in (tc.Phase.BIDDING, tc.Phase.ANNOUNCING) or str(item.move) == "close":
        check_reason_for_a_word(game, after, item)
    elif game.phase is tc.Phase.NAMING_TRUMP:
        assert item.motive is Motive.NAMES_TRUMP
    elif game.phase is tc.Phase.CALLING:
        assert item.motive is Motive.CALLS
        assert ("alone" in reason) == (item.move in game.hand(seat) | game.view(seat).discards)
    elif game.phase is tc.Phase.PASSING:
        assert item.motive is Motive.GIVES
        assert (number_in(reason, rules) if "worth" in reason else 0) == rules.trick.points([item.move])
    elif game.phase is tc.Phase.DISCARDING:
        assert number_in(reason, rules) == after.points[seat] - game.points[seat]
        assert ("empties" in reason) == (not after.hand(seat).of(item.move.suit))
    elif not isinstance(item.move, tc.Card):
        check_reason_for_an_aside(game, after.view(None).events[len(game.view(None).events)], item)
    elif item.motive is Motive.EXCUSES or reason == "is your last card":
        assert ("keeps" in reason) == (len(game.hand(seat)) > 1) != ("last card" in reason)
    else:
        check_reason_for_a_card(game, after, item)
    if after.trump is not game.trump and item.move is not tc.Bid.PASS:
        held = len(game.hand(seat).of(after.trump))
        assert reason.endswith(f"makes {rules.deck.name(after.trump)} trumps, of which you hold {held}")


def check_place_in_hand(game, item):
    if found := re.search(r"(only|lowest|highest|middle) card in (\w+)", item.reason):
        trick, card = game.rules.trick, item.move
        suit = [trick.strength(c, None) for c in game.hand(game.turn).of(card.suit) if c not in trick.trumps]
        ends = trick.strength(card, None) == min(suit), trick.strength(card, None) == max(suit)
        places = {"only": (True, True), "lowest": (True, False), "highest": (False, True)}
        assert (places.get(found[1], (False, False)), found[2]) == (ends, game.rules.deck.name(card.suit))


def check_reason_for_an_aside(game, event, item):
    if isinstance(event, tc.events.Swapped):
        took, gave = map(game.rules.deck.name, (event.took, event.gave))
        assert (item.motive, item.reason) == (
            Motive.SWAPS,
            f"takes the turn-up, {took}, and leaves {gave} in its place",
        )
    else:
        (meld,) = (meld for meld in game.rules.melds if meld.word == str(item.move))
        value = (event.cards[0].suit is game.trump and meld.trump_value) or meld.value
        assert (item.motive, item.reason) == (
            Motive.MELDS,
            f"shows {len(event.cards)} cards, for a meld worth {value}",
        )


def check_reason_for_a_word(game, after, item):
    rules, hand, reason = game.rules, game.hand(game.turn), item.reason
    said = Motive.BIDS if game.phase is tc.Phase.BIDDING else Motive.ANNOUNCES
    others = {"petit sec": Motive.THROWS_IN, "close": Motive.CLOSES}
    said = (others | dict.fromkeys(("double", "redouble"), Motive.DOUBLES)).get(str(item.move), said)
    assert item.motive is (Motive.PASSES if item.move is tc.Bid.PASS else said)
    if has_points(rules):
        assert number_in(reason, rules) == rules.trick.points(hand)
    else:
        assert count_of("top", reason) == sum(c.rank == 1 and c.suit is not game.trump for c in hand)
    if game.trump:
        assert count_of("trump", reason) == len(
            {*hand.of(game.trump), *(hand & tc.CardSet(rules.trick.trumps))} - {FOOL}
        )
    else:
        assert count_of("cards? in", reason) == max(len(hand.of(suit)) for suit in tc.Suit)
    if isinstance(game.stage, TrickBids):
        assert count_of("trick", reason) == after.bids[game.turn]


def check_reason_for_a_card(game, after, item):
    rules, seat, reason = game.rules, game.on_play, item.reason
    winning = (game.leader + rules.trick.winner([*game.table, item.move], game.trump)) % rules.players
    behind = {Motive.SUPPORTS: True, Motive.CONCEDES: False, Motive.FOLLOWS: None}
    assert (winning == seat) == (item.motive not in behind)
    if winning != seat:
        is_known = game.view(seat).side(winning) is not None
        assert behind[item.motive] == (game.side(winning) == game.side(seat) if is_known else None)
    assert ("your own card" in reason) == (winning == game.turn != seat)
    assert ("partner" in reason) == (item.motive is Motive.SUPPORTS and winning != game.turn)
    assert ("the dummy's" in reason) == (seat != game.turn)
    assert "opponent" not in reason or item.motive is Motive.CONCEDES
    if not has_points(rules):
        assert "point" not in reason
    elif "adds" in reason:
        assert number_in(reason, rules) == rules.trick.points([item.move])
    elif not after.table and rules.fool is tc.Fool.FRENCH:
        assert number_in(reason, rules) == rules.trick.points({*after.tricks[-1].cards} - {FOOL})
    elif not after.table:
        assert number_in(reason, rules) == after.points[winning] - game.points[winning]
    while after.table:
        cards = [move for move in after.legal_moves() if isinstance(move, tc.Card)]
        after.play(max(cards, key=lambda card: rules.trick.strength(card, game.trump)))
    assert after.tricks[-1].winner == seat or item.motive is not Motive.TAKES


def explained(view):
    """Advice without the search, which would take most of the time."""
    explainer = Explainer(view)
    for move in view.legal_moves():
        motive, reason = explainer.explain(move)
        yield Advice(move, 0, 0, motive, reason.text(), _translations=reason)


def check_reasons(rules, seed):
    """Returns the motives that came up."""
    motives = set()
    for game in list(positions(rules, seed))[:-1]:
        advice = list(explained(game.view(game.turn)))
        for language in ("en", "it"):
            assert len({item.message(language) for item in advice}) == len(advice)
        for item in advice:
            check_reason(game, item)
            motives.add(item.motive)
    return motives


@pytest.mark.slow
@every_rule_set
def test_reasons_are_true(rules):
    motives = set().union(*(check_reasons(rules, seed) for seed in range(2, 7)))
    assert motives >= {Motive.LEADS, Motive.TAKES, Motive.CONCEDES}


def test_reasons_are_true_in_every_stage():
    motives = set().union(*(check_reasons(rules, seed) for rules in STAGED.values() for seed in (1, 2)))
    motives |= set().union(
        *(check_reasons(rules, seed) for rules in (tc.Tressette(), tc.Brisca()) for seed in range(9))
    )
    motives |= set().union(
        *(check_reasons(tc.Schnapsen(), seed) for seed in range(9)), check_reasons(tc.Bridge(), 1)
    )
    plain = " ".join(f"{rank}{suit}" for rank in range(2, 11) for suit in "DH")
    petit_sec = tc.Game.from_view(tc.View.start(tc.FrenchTarot(), 0, "T1 " + plain[3:]), 1)
    for item in explained(petit_sec.view(0)):
        check_reason(petit_sec, item)
        motives.add(item.motive)
    assert motives == set(Motive)


def test_a_bid_says_what_it_undertakes():
    hand = "AD 3D KD 2D AC 4S 5S 7B"
    by_rank, by_points = (tc.View.start(tc.Chiamata(auction=kind), 0, hand) for kind in ("ranks", "points"))
    holding = "with 4 cards in coins and 36 points in hand"
    assert reasons_of(by_rank)["ace"] == (
        f"bids ace, {holding}; you hold 2 of the 4 that it may call; your side would need 61 points"
    )
    assert reasons_of(by_points)["70"] == f"bids 70, {holding}; your side would need 70 points"
    assert not any("need" in reason for reason in reasons_of(tc.Game(CALLER, 1).view(0)).values())


def test_two_leads_say_what_each_risks_and_keeps():
    assert reasons_of(tc.View.start(BRISCOLA, 0, "2D 7D 4S", turn_up="7C")) == {
        "2 of coins": (
            "leads a plain card, with no points at stake; risks losing to 8 higher cards and 9 trumps "
            "still out; keeps 7 of coins"
        ),
        "7 of coins": (
            "leads a plain card, with no points at stake; risks losing to 5 higher cards and 9 trumps "
            "still out; keeps 2 of coins"
        ),
        "4 of swords": (
            "leads a plain card, with no points at stake; risks losing to 8 higher cards and 9 trumps "
            "still out; leaves you no swords"
        ),
    }


def test_a_call_says_what_is_known_of_the_partner():
    rules = tc.Rules(
        name="shown",
        players=3,
        hand_size=2,
        trick=BRISCOLA.trick,
        trump=tc.Trump.TURN_UP,
        stock=tc.Stock.LEFT_OUT,
        stages=[tc.stages.PassCards(1), Auction([tc.stages.Offer("play", 10)]), CallCard("A")],
    )
    game = tc.Game.from_deal(rules, ["AD AC", "2D 2C", "3D 3C"], dealer=2, stock=[
        *(rules.deck.cards - rules.deck.parse_hand("AD AC 2D 2C 3D 3C AS")), "AS"
    ])  # fmt: skip
    for move in ("AD", "2D", "3D"):
        game.play(move)
    assert "alone" not in reasons_of(game.view(0))["play"]
    game.play("play")
    assert what_each_move_does(game.view(0)) == {
        "ace of coins": "calls a card whose holder you know, to partner that seat",
        "ace of cups": "calls your own card, so you play alone",
        "ace of swords": "calls a card that nobody holds, so you play alone",
        "ace of batons": "calls a card that you lack, to partner any seat that holds it",
    }


def test_the_last_trick_has_its_bonus_though_a_stock_is_left_out():
    game, rng = tc.Game(PARTNERS, 3), random.Random(1)
    while len(game.tricks) < 3:
        game.play(rng.choice(game.legal_moves()))
    ((card, reason),) = reasons_of(game.view(game.turn)).items()
    assert number_in(reason, PARTNERS) == PARTNERS.trick.points([card]) + 7


def test_in_hearts_points_are_penalties():
    view = tc.View.start(tc.Hearts(passing="none"), 3, "AC 3C QS KH AD KD QD JD 10D 9D 8D 7D 6D", turn=0)
    for card in ("2C", "4C", "5C", "AC", "6D", "5D", "2H", "3H", "3C", "KC", "6C", "4H", "2S", "5H", "AS"):
        view = view.after(card)
    assert reasons_of(view) == {"queen of swords": "leaves an opponent 14 penalty points"}


@settings(max_examples=60)
@given(rule_sets(most_cards=30), st.integers(0, 1000))
def test_reasons_are_true_in_generated_rules(generated, seed):
    assert check_reasons(generated[0], seed)


def test_the_fool_as_a_last_card_keeps_nothing():
    game = position(tc.Tarocchi(), 0, 75)
    while game.hand(game.turn) != tc.CardSet([FOOL]):
        game.play(next(card for card in game.legal_moves() if card is not FOOL))
    assert reasons_of(game.view(game.turn)) == {"fool": "is your last card, and cannot win the trick"}


@pytest.mark.parametrize(("counting", "points"), [("cards", "3 points"), ("threes", "1 point")])
def test_a_trick_is_worth_what_the_count_makes_of_it(counting, points):
    hand = [f"T{number}" for number in range(1, 22)] + ["AD", "9D", "2S", "3S"]
    view = tc.View.start(tc.Tarocchi(counting=counting), 1, hand)
    for move in ["play", None, None, None, "5D", "4D"]:
        view = view.after(move)
    assert what_each_move_does(view) == {
        "ace of coins": f"takes {points} with a plain card",
        "9 of coins": f"gives up a trick worth {points}",
    }


def test_negative_points_are_penalties():
    trick = tc.TrickRules(deck=tc.ITALIAN_DECK, order="A 3 K N J 7 6 5 4 2", points={"K": -2})
    view = tc.View.start(tc.Rules(name="kings", players=2, hand_size=2, trick=trick), 1, "AD 2D")
    assert what_each_move_does(view.after("KD")) == {
        "ace of coins": "takes a penalty of 2 points with a plain card",
        "2 of coins": "leaves an opponent a penalty of 2 points",
    }
