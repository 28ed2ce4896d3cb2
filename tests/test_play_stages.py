"""`trickcore play` and `replay` for rules with stages and scores, in this process to keep them quick."""

import random
import re

import pytest
from helpers import after, positions
from staged_games import CALLER, MISERY, STAGED

import trickcore as tc
from trickcore.cli import main

every_staged_game = pytest.mark.parametrize("rules", STAGED.values(), ids=STAGED)
LEAVING = "Enter to leave|Invio per uscire|Intro para salir|pour quitter>?$|beende mit Enter"


class Person:
    """Sits at `trickcore play`, whose game is saved after every move."""

    def __init__(self, path, capsys, monkeypatch):
        self.path, self.capsys, self.monkeypatch = path, capsys, monkeypatch
        monkeypatch.setenv("COLUMNS", "80")

    @property
    def game(self):
        saved = tc.loads(self.path.read_text())
        return getattr(saved, "game", saved)

    def screen(self):
        text = self.capsys.readouterr().out
        assert all(len(line) <= 80 or str(self.path) in line for line in text.splitlines())
        return " ".join(text.replace("│", " ").split())

    def play(self, start, answer, *options):
        """`start` is a command or a game. `answer` takes each screen, and gives a line. Returns the last."""
        if isinstance(start, str):
            self.path.unlink(missing_ok=True)
            arguments = [*start.split(), "--save", str(self.path)]
        else:
            self.path.write_text(tc.dumps(start))
            arguments = ["--resume", str(self.path)]
        ending = []

        def read_and_answer():
            if re.search(LEAVING, screen := self.screen()):
                ending.append(screen)
                return ""
            return answer(screen)

        self.monkeypatch.setattr("builtins.input", read_and_answer)
        assert main(["play", *arguments, *options]) == 0
        return " ".join([*ending, self.screen()]).strip()

    def types(self, start, *lines, options=()):
        """The first screen, and the one after each line."""
        screens, typed = [], iter([*lines, "quit"])
        last = self.play(start, lambda screen: screens.append(screen) or next(typed), *options)
        return [*screens, last]

    def replay(self, saved, *options):
        self.path.write_text(tc.dumps(saved))
        assert main(["replay", str(self.path), *options]) == 0
        return self.screen()


@pytest.fixture
def person(tmp_path, capsys, monkeypatch):
    return Person(tmp_path / "game.json", capsys, monkeypatch)


def cards_named(rules, text, language="en"):
    return {card for card in rules.deck if re.search(rf"\b{rules.deck.name(card, language)}\b", text)}


def by_seat(values, first="you"):
    return ", ".join(f"{value} ({f'Seat {seat}' if seat else first})" for seat, value in enumerate(values))


@every_staged_game
@pytest.mark.parametrize(("language", "seed"), [("en", 1), ("it", 2), ("es", 3), ("fr", 4), ("de", 5)])
def test_a_deal_shows_what_the_seat_knows_and_no_more(person, rules, language, seed):
    rng = random.Random(seed)

    def answer(screen):
        view = person.game.view(0)
        public = view.legal_moves() if view.phase is tc.Phase.CALLING else [view.called]
        named = cards_named(rules, screen, language)
        assert named >= {*view.hand, *view.table, *filter(None, public)}
        assert named.isdisjoint(set(view.unseen) - set(public))
        if view.called:
            assert screen.count(" ? ") == [view.side(seat) for seat in range(rules.players)].count(None)
        move = rng.choice(view.legal_moves())
        return rules.deck.name(move, language) if isinstance(move, tc.Card) else str(move)

    ending = person.play(tc.Game(rules, seed), answer, "--lang", language, "--level", "easy")
    scores = re.search(r"(Score|Punteggio|Puntuación|Wertung)[^:]*: (.*?)\.", ending)[2]
    assert tuple(map(int, re.findall(r"(-?\d+) \(", scores))) == person.game.scores


def test_the_declarer_numbers_the_dummys_hand_and_sees_its_own_beside_it(person):
    game = after(tc.Game(tc.Bridge(), 1, dealer=0), "1NT", "pass", "pass", "pass")
    game.play(game.legal_moves()[0])
    deck, card = game.rules.deck, game.legal_moves()[0]
    first, refused, *_ = person.types(game, deck.code(game.hand(0)[0]), deck.code(card))
    own, numbered = re.search("You hold: (.*?)Table:.*The dummy's hand (.*)", first).groups()
    assert (cards_named(game.rules, own), cards_named(game.rules, numbered)) == (
        {*game.hand(0)},
        {*game.hand(2)},
    )
    assert refused.startswith("The dummy is on play, and does not hold")
    assert person.game.history[5] is card


def test_a_leader_closes_the_stock_by_its_number(person):
    first, second, *_ = person.types(tc.Game(tc.Schnapsen(), 3), "6")
    assert "6) close: ends the draws" in first
    assert "Stock: closed" in second and "You have closed the stock." in second


def test_a_number_is_the_bid_of_that_name(person):
    first, hint, _ = person.types("oh hell --seed 1 --level easy", "hint", "2")[:3]
    assert first.endswith("Your bid (0 to 7)>")
    assert re.search(r"move payoff to win tricks what it does \d [-+]\d+\.\d\d ", hint)
    assert person.game.bids[0] == 2
    assert "(ace, 3, king, knight, knave, 7, 6, 5, 4, 2, pass)>" in person.types("chiamata", "3")[0]
    assert person.game.history[0] == tc.Call("3")


def test_seventy_bids_fit_a_prompt_in_either_language(person):
    game = after(tc.Game(tc.Chiamata(), 1, dealer=3), "2")
    first, refused = person.types(game, "re", options=["--lang", "it"])[:2]
    assert first.endswith("(da 62 a 120, passo)>")
    assert "Non puoi dichiarare" in refused
    assert "(asso, 3, re, cavallo, " in person.types("chiamata --lang it", "Cavallo")[0]
    assert person.game.history[0] == tc.Call("knight")


@pytest.mark.parametrize("undo", ["zurück", "Zurueck", "ZURUCK"])
def test_a_german_player_types_what_the_help_lists(person, undo):
    screens = person.types(
        "chiamata --lang de --seed 1 --level easy", "Hilfe", "Tipp", "König", undo, "beenden"
    )
    assert "(Ass, 3, König, Reiter, Bube, " in screens[0]
    assert "Tipp, zurück, speichern [DATEI], Hilfe oder beenden." in screens[1]
    assert "Wirkung" in screens[2]
    assert "Du bietest „König“." in screens[3]
    assert "Zurückgenommen: König" in screens[4]
    assert len(screens) == 6


def test_the_dealer_is_not_offered_the_bid_that_would_be_even(person):
    game = after(tc.Game(tc.OhHell(), 1, dealer=0), "2", "2", "1")
    first, refused = person.types(game, "2")[:2]
    assert first.endswith("add up to 7. ╰" + "─" * 78 + "╯ Your bid (0, 1, 3 to 7)>")
    assert "You cannot bid 2" in refused


@pytest.mark.parametrize("typed", ["2", "coppe", "♥", "2 of cups", "2C"])
def test_a_card_is_called_by_number_suit_or_name(person, typed):
    game = after(tc.Game(tc.Chiamata(), 1), "2", *["pass"] * 4)
    screen = person.types(game, typed)[1]
    assert "You call the 2 of cups. Trumps are cups." in screen
    assert "Your side needs 61 points." in screen


def test_any_of_forty_cards_is_called_by_the_number_shown(person):
    game = after(tc.Game(tc.Chiamata(auction="points"), 1), "120")
    first, ambiguous = person.types(game, "cups", "23")[:2]
    assert "is ambiguous: it may be ace of cups, 2 of cups" in ambiguous
    assert f"23) {person.game.called} " in first


def test_words_are_numbered_and_stay_text(person):
    assert person.types(tc.Game(CALLER, 1))[0].endswith("(1 small, 2 :smile: [b]big, 3 pass)>")
    screens = person.types(tc.Game(CALLER, 1), "2", "2")
    assert screens[1].endswith("Your trump suit (1 diamonds, 2 hearts, 3 spades, 4 clubs)>")
    assert "You make hearts trumps." in screens[2]
    game = next(g for seed in range(3) for g in positions(MISERY, seed) if (g.turn, len(g.history)) == (0, 5))
    assert "8) word k" in person.types(game, "8")[0]
    assert person.game.soloist == 0


@pytest.mark.parametrize(
    "lines",
    [["1 3 5"], ["1,3, 5"], ["1", "2", "3"], ["QD KH AS"], ["queen of diamonds, re di cuori", "a♠"]],
)
def test_three_cards_are_passed_together_or_one_by_one(person, lines):
    screens = person.types("hearts --seed 1 --level easy", *lines)
    assert "Pass 3 cards to Seat 1." in screens[0]
    assert person.game.history[:3] == tuple(map(tc.FRENCH_DECK.parse, ["QD", "KH", "AS"]))


def test_a_list_with_a_mistake_passes_nothing(person):
    mistakes = {
        "1 2 3 4": "no more than 3",
        "1 1": "listed twice",
        "1 2 14": "from 1 to 13",
        "1 " + "9" * 5000: "limit is",
        "QD KH zz": "'zz' is not a card",
        "QD KH QS": "Queen of spades is not in your hand",
        "kng of hearts": "did you mean",
        "pass": "A card is needed",
    }
    screens = person.types("hearts --seed 1 --level easy", *mistakes)
    assert [
        words for words, screen in zip(mistakes.values(), screens[1:], strict=False) if words not in screen
    ] == []
    assert person.game.history == ()


def test_undo_and_resume_in_a_stage(person):
    assert "Taken back: 2" in person.types("oh-hell --seed 1 --level easy", "2", "undo", "3")[2]
    game = person.game
    assert f"You 3 0 Seat 1 {game.bids[1]} 0" in person.types(game)[0]


def test_a_match_adds_up_the_scores(person):
    screens = []

    def answer(screen):
        screens.append(screen)
        return str(person.game.legal_moves()[0])

    ending = person.play("Oh Hell --players 3 --tricks 1 --deals 3 --seed 1 --level easy", answer)
    scores = [game.scores for game in tc.loads(person.path.read_text()).games]
    assert f"Total score: {by_seat(map(sum, zip(*scores, strict=True)))}. " in ending
    assert re.search(rf"match You \d 0 {scores[0][0] + scores[1][0]} Seat 1", screens[-1])


@every_staged_game
def test_replay_tells_a_whole_game_and_only_its_own_part_to_a_view(person, rules):
    games = list(positions(rules, 1))
    game, text = games[-1], person.replay(games[-1])
    assert text.count("takes the trick") == len(game.tricks) > 0
    assert f": {by_seat(game.scores, 'Seat 0')}" in text
    assert not re.search("a card", text)
    for view in (games[len(games) // 2].view(1), game.view(None), games[1].view(0)):
        assert cards_named(rules, person.replay(view)).isdisjoint(set(view.unseen) - {view.called})


def test_replay_tells_who_passed_what_and_who_the_partner_was(person):
    game = list(positions(tc.Hearts(passing="across"), 3))[12]
    passed = " ".join(
        f"Seat 1 passes the {tc.FRENCH_DECK.name(card)} to Seat 3." for card in game.history[3:6]
    )
    assert passed in person.replay(game)
    assert "Seat 1 passes a card to Seat 3. " * 3 in person.replay(game.view(3))
    endings = [list(positions(tc.Chiamata(), seed))[-1] for seed in range(12)]
    texts = {sum(g.side(seat) == 0 for seat in range(5)): (g, person.replay(g)) for g in endings}
    assert "and so has no partner" in texts[1][1]
    game, text = texts[2]
    partner = next(seat for seat in range(5) if not game.side(seat) and seat != game.soloist)
    assert f"Seat {partner} plays the {game.called}, and so is the soloist's partner." in text


def test_replay_of_a_match_with_a_deal_thrown_in(person):
    match = tc.Match(tc.Chiamata(), deals=1, seed=1)
    after(match.game, *["pass"] * 5)
    after(match.next_game(), "ace")
    first, second = person.replay(match).split("Deal 2")
    assert first.endswith("Everybody passed, so the deal is thrown in. ")
    assert "Seat 1 bids ace. The deal is not finished: Seat 2 is to move." in second


def first_legal(person):
    return lambda screen: str(person.game.legal_moves()[0])


@pytest.mark.parametrize(
    ("command", "target"),
    [("tressette --target 21", 21), ("hearts --to 40", 40), ("briscola --to 1", 1)],
)
def test_a_match_to_a_score(person, command, target):
    ending = person.play(f"{command} --seed 1", first_legal(person))
    match = tc.loads(person.path.read_text())
    assert (match.is_over, max(match.scores) >= target) == (True, True)
    assert re.search(
        rf"Total score, in a match to {target}: {match.scores[0]} \(you\).* wins? the match", ending
    )
    assert f"in a match to {target}" in person.replay(match)


@pytest.mark.parametrize(("typed", "tricks"), [("3..1", [3, 2, 1]), ("1,3..2", [1, 3, 2])])
def test_a_list_of_values_is_a_match_of_one_deal_each_and_can_be_resumed(person, typed, tricks):
    person.types(f"oh hell --tricks {typed} --seed 1", "0")
    assert "the match" in person.play(tc.loads(person.path.read_text()), first_legal(person))
    assert [game.rules.tricks for game in tc.loads(person.path.read_text()).games] == tricks


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("oh_hell --tricks 3..1 --deals 2", "--deals and an option's list of values both say how long"),
        ("hearts --target 9 --wins 2", "--wins and --target both say how long"),
        ("hearts --target 0", "target must be from 1"),
        ("hearts --target 1,2", "--target must be a whole number"),
        ("oh_hell --tricks 14..1", "tricks must be from 1 to 13"),
        ("oh_hell --players 3,4", "rules[1] has 4 players"),
        ("oh_hell --players 3,3 --tricks 1..3", "--players has 2 values, but another option has 3"),
    ],
)
def test_a_match_that_cannot_be_is_refused(capsys, command, message):
    assert main(["play", *command.split()]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("typed", ["11", "Napoletana di denari"])
def test_a_meld_is_offered_after_the_hand_and_points_are_real_ones(person, typed):
    hands = [tc.ITALIAN_DECK.cards.of(suit) for suit in list(tc.Suit)[:4]]
    first, declared, later = person.types(tc.Game.from_deal(tc.Tressette(), hands), typed, "AD")[:3]
    assert "11) napoletana of coins: shows 3 cards, for a meld worth 3" in first
    assert "You declare napoletana of coins, and show the ace of coins, the 2 of coins and" in declared
    assert "11)" not in declared
    thirds = person.game.points[0]
    assert f"You 1 {thirds // 3}{['', '⅓', '⅔'][thirds % 3]} 3" in later


def test_a_swap_and_a_shown_stock_are_told(person):
    stock = tc.ITALIAN_DECK.without("7B 2B AD 2D 3D 4D")
    game = after(tc.Game.from_deal(tc.Brisca(), ["7B 2B AD", "2D 3D 4D"], stock), "AD", "2D")
    assert "You swap the 7 of batons for the king of batons." in person.types(game, "swap")[1]
    game = after(tc.Game(tc.FrenchTarot(), 1), "garde", "pass", "pass")
    chien, screen = set(game.stock), person.types(after(game, "pass"))[0]
    assert cards_named(game.rules, " ".join(re.findall(r"You draw [^.]*", screen))) == chien


def test_in_tarocchi_the_target_is_still_the_soloists(person):
    person.types("tarocchi --target 70 --to 5")
    assert repr(match := tc.loads(person.path.read_text())).startswith("<Match: tarocchi, to 5,")
    assert match.rules == tc.Tarocchi(target=70)


def test_a_match_that_was_resigned_is_not_played_on(person):
    match = tc.Match(tc.Briscola(), wins=2, seed=1)
    match.resign(1)
    assert "Seat 1 resigned. You win the match." in person.play(match, answer=None)
