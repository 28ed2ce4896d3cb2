"""Prompts, log lines and results, as a player reads them."""

import copy
import dataclasses
import pickle
import re
import typing

import pytest
from helpers import LANGUAGES, LATER_RULE_SETS, after, finished, positions

import trickcore as tc
from trickcore import events

NAMES = ["Ann", "Bob", "Cy"]


def tarocchi(*hands):
    """Seat 0 has said play and discarded, and seat 2 leads. Each hand has these cards and its own suit."""
    rules, own = tc.Tarocchi(), [tc.TAROT_DECK.parse_hand(hand) for hand in hands]
    rest = list(rules.deck.cards - own[0] - own[1] - own[2])
    stock = [card for card in rest if card.suit is tc.Suit.COINS and card.rank < 10][:3]
    rest = [card for card in rest if card not in stock]
    dealt = [[*hand, *(rest.pop(0) for _ in range(25 - len(hand)))] for hand in own]
    return after(tc.Game.from_deal(rules, dealt, stock, dealer=0), "play", *stock)


def test_tarocchi_says_who_is_an_ally_and_what_may_be_played():
    game = after(tarocchi("T1 T0", "", "KB"), "KB")
    assert game.view(0).prompt(names=NAMES) == (
        "You are the soloist. You need 61 points. You have no batons, so you must trump. "
        "You may play the Fool instead."
    )
    assert game.view(1).prompt(names=NAMES) == (
        "You are allied with Cy against the soloist, Ann. The soloist needs 61 points. "
        "Waiting for Ann to play."
    )
    assert game.view(None).prompt().startswith("You are watching. The soloist is Seat 0.")
    assert "Non hai bastoni, quindi devi tagliare." in game.view(0).prompt("it")
    assert "No tienes bastos, así que tienes que fallar" in game.view(0).prompt("es")
    assert "Vous n'avez pas de bâtons : vous devez couper." in game.view(0).prompt("fr")
    assert (
        game.view(0)
        .prompt("de")
        .endswith(
            "Du hast keine Stäbe, also musst du stechen. Stattdessen darfst du auch den Narren spielen."
        )
    )
    assert after(game, "T1").view(1).prompt().endswith("The suit led is batons, so you must follow suit.")


def test_hearts_says_what_is_banned_and_until_when():
    hands = ["2C AC 2H 3H 4H 5H 6H 2D 3D 4D 5D 6D 7D", "QS AS KS 7H 8H 9H 10H JH QH KH AH 8D 9D"]
    rest = list(tc.FRENCH_DECK.without(*hands))
    game = tc.Game.from_deal(tc.Hearts(passing="none"), [*hands, rest[:13], rest[13:]])
    assert game.view(0).prompt().endswith("It is your lead. The first card must be the 2 of clubs.")
    assert (
        after(game, "2C")
        .view(1)
        .prompt()
        .endswith("You may not play hearts or the queen of spades to the first trick.")
    )
    assert game.view(1).prompt("de").endswith("darfst du weder Herz noch die Pik-Dame spielen.")
    leads = (g.view(g.turn).prompt() for seed in range(5) for g in positions(tc.Hearts(), seed) if g.turn)
    assert any("not lead hearts yet, since nobody has played hearts." in t for t in leads)


def test_a_secret_partner_is_told_only_to_that_partner():
    game = tc.Game(tc.Chiamata(auction="points"), 1)
    called = game.hand(2)[0]
    after(game, "61", *["pass"] * 4, called)
    assert game.view(2).prompt().startswith(f"You hold the {called}, so you are the secret partner")
    assert f"Whoever holds the {called} is on your side." in game.view(0).prompt()
    assert "Seat 2" not in game.view(3).prompt() + game.view(None).prompt()
    after(game, game.legal_moves()[0], game.hand(1)[0], called)
    assert game.view(3).events[-1].message() == f"Seat 2 plays the {called}, and so is the soloist's partner."
    assert "The soloist's partner is Seat 2." in game.view(3).prompt()


def test_a_result_is_told_by_sides():
    game = finished(tarocchi("T1 T0", "", "KB"))
    soloist, allies, _ = game.result.points
    assert soloist < 61
    told = f"Soloist {soloist}, needed 61; allies {allies}."
    assert game.view(1).events[-1].message(NAMES).startswith(f"{told} Bob and Cy win. The discards: the ")
    assert game.view(1).prompt(names=NAMES).endswith(f"{told} You win, with Cy.")
    game = finished(tc.Game(tc.Briscola(players=4), 1))
    even, odd, *_ = game.result.points
    assert (
        game.view(0).events[-1].message([*NAMES, None]).startswith(f"You and Bob: {odd}; Ann and Cy: {even}.")
    )
    thrown_in = after(tc.Game(tc.Tarocchi()), "pass", "pass", "pass").view(0)
    assert (
        thrown_in.prompt() == thrown_in.events[-1].message() == "Everybody passed, so the deal is thrown in."
    )


def test_french_tarot_says_what_the_oudlers_made_the_target():
    oudlers, targets = tc.FRENCH_TAROT_DECK.parse_hand("T0 T1 T21"), set()
    for seed in range(30):
        game = finished(after(tc.Game(tc.FrenchTarot(), seed), "prise", "pass", "pass", "pass"))
        needed = [56, 51, 41, 36][len(oudlers & game.captured(game.soloist))]
        assert f", needed {needed}" in game.view(None).events[-1].message()
        targets.add(needed)
    assert len(targets) > 2


@pytest.mark.parametrize("rules", [tc.Briscola(), tc.Hearts(), tc.Tressette(accusi=False)], ids=repr)
def test_the_tricks_points_add_up_to_the_result(rules):
    game, thirds = list(positions(rules, 1))[-1], {"": 0, "⅓": 1, "⅔": 2}
    points = [0] * rules.players
    for event in game.view(0).events:
        if isinstance(event, events.TrickWon):
            whole, part = re.search(r"with (\d*|no)([⅓⅔]?) point", event.message()).groups()
            points[event.seat] += int(whole.strip("no") or 0) * rules.unit + thirds[part]
    assert sum(points[:: rules.sides]) == game.result.points[0]


def test_the_reader_is_spoken_to():
    drew = events.Drew(0, tc.Card("ace of coins"))
    assert drew.message([None, "Anna"], "it") == "Peschi l'asso di denari."
    assert drew.message(["Anna", None], "it") == "Anna pesca l'asso di denari."
    assert events.CardPassed(0, 1, None).message(["Anna", None], "it") == "Anna ti passa una carta."


def test_german_puts_cards_in_their_case_and_leaves_names_alone():
    shown = events.HandShown(0, tc.CardSet(["AD", "7D", "JH", "NS", "QB", "KB", "T0", "T5"]))
    assert shown.message(["der Bube", None], "de") == (
        "der Bube zeigt das Münz-Ass, die Münz-7, den Kelch-Buben, den Schwert-Reiter, die Stab-Dame, "
        "den Stab-König, den Narren und Trumpf 5."
    )
    assert (
        events.CardPassed(0, 1, None).message(["Anna", None], "de") == "Anna gibt eine Karte an dich weiter."
    )
    game = tc.Game(tc.Hearts(passing="none"), 1)
    with pytest.raises(tc.IllegalMove) as caught:
        game.play(game.hand(game.turn)[0])
    assert caught.value.message("de").endswith("Eröffnet wird mit der Kreuz-2")


def test_an_event_names_cards_as_its_deck_does_and_stays_plain_data():
    event = after(game := tc.Game(tc.Hearts(passing="none"), 1), "2C").view(0).events[-1]
    lines = ["Seat {} plays the 2 of clubs.", "Giocatore {} gioca il 2 di fiori."]
    lines += ["Jugador {} juega el 2 de tréboles.", "Joueur {} joue le 2 de trèfle."]
    lines += ["Spieler {} spielt die Kreuz-2."]
    for twin in (event, copy.copy(event), copy.deepcopy(event), pickle.loads(pickle.dumps(event))):
        assert [twin.message(None, code) for code in LANGUAGES] == [t.format(game.leader) for t in lines]
        assert vars(twin) == dataclasses.asdict(twin) == {"seat": game.leader, "card": tc.Card("2B")}
    assert tc.from_dict(tc.to_dict(event)).message().endswith("the 2 of batons.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_event_has_words_with_or_without_its_view(language):
    sets = [rules for rules, _ in LATER_RULE_SETS.values()]
    sets += [tc.Tarocchi(all_pass="dealer"), tc.Briscola(players=4, partners_look=True)]
    told = [events.TrumpNamed(0, tc.Suit.CUPS), events.Swapped(0, tc.Card("7D"), tc.Card("AD"))]
    told += [events.PipPaid(0, 1, tc.Card("2D")), events.Melded(0, tc.Call("four aces"), tc.CardSet())]
    told += [e for rules in sets for seed in (1, 2) for e in list(positions(rules, seed))[-1].view(0).events]
    kinds = {type(event): event for event in told}
    assert set(kinds) == set(typing.get_args(tc.AnyEvent))
    for event in kinds.values():
        for twin in (event, dataclasses.replace(event)):
            for reader in range(3):
                names = [None if seat == reader else "Ann" for seat in range(7)]
                assert re.fullmatch(r"[A-ZÀÈÉÜ][^{}]+\.", twin.message(names, language))


def test_names_stay_text_on_one_line():
    names = ["a\x1b[2J\nb {card}", " Zoë\t"]
    assert (
        events.PipPaid(0, 1, tc.Card("2D"))
        .message(names)
        .startswith("a[2J b {card} gives the 2 of coins to Zoë,")
    )
    assert (
        tc.Game(tc.Briscola(), 1).view(1).prompt(names=names).endswith("Waiting for a[2J b {card} to play.")
    )


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"names": "it"}, TypeError, "names must be a string for each seat"),
        ({"names": [1, 2]}, TypeError, "not int"),
        ({"names": ["one"]}, tc.TrickcoreError, "names"),
        ({"language": "xx"}, tc.TrickcoreError, "language must be 'en' or 'de' or 'es' or 'fr' or 'it'"),
    ],
)
def test_bad_arguments(arguments, error, cause):
    view = tc.Game(tc.Briscola(), 1).view(0)
    for say in (view.prompt, view.events[0].message):
        with pytest.raises(error, match=cause):
            say(**arguments)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["chiamata", "tressette_scored", "french_tarot", "hearts", "brisca-2"])
def test_a_move_is_read_back_from_its_name_in_any_language(name, language):
    for rules in (LATER_RULE_SETS[name][0], tc.Tarocchi()):
        glossary = tc.glossary(rules, language)
        shown = [card["name"] for card in glossary["cards"].values()] + list(glossary["words"].values())
        # Outside the bidding, "as" is the ace of swords.
        assert [rules.moves[rules.action(text)] for text in shown if text != "as"] == [
            move for move, text in zip(rules.moves, shown, strict=True) if text != "as"
        ]


def test_as_bids_the_ace():
    assert after(tc.Game(tc.Chiamata()), "As").history == (tc.Call("ace"),)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["You", "you", "Tu", "tú", "Tú", "Vous", "vous", "Du", "du"])
def test_a_name_is_text_even_if_it_is_a_word_for_you(name, language):
    match = tc.Match(tc.Briscola(), wins=1, seed=1)
    while moves := match.game.legal_moves():
        match.game.play(moves[0])

    def texts(first):
        for seat in (1, None):
            view, names = match.view(seat), [first, "Bob" if seat is None else None]
            yield from (event.message(names, language) for event in view.view.events)
            yield from (view.view.prompt(language, names), view.message(names, language))
            yield tc.svg(view.view, names=names, language=language)

    stand_in = "Qzxw"[: len(name)]
    assert list(texts(name)) == [text.replace(stand_in, name) for text in texts(stand_in)]


def test_nobody_is_spoken_to_where_no_one_seat_is_the_reader():
    game = tc.Game(tc.Briscola(), 7)
    assert game.view(None).prompt(names=[None, "Bob"]).endswith("Waiting for Seat 0 to play.")
    assert game.view(1).events[0].message([None, None]).startswith("Seat 1 deals.")
    game.play("JD")
    assert game.view(1).events[1].message([None, None]).startswith("Seat 0 plays")
