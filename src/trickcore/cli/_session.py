"""A person in seat 0, against built-in players."""

import itertools

from trickcore import ai
from trickcore.ai._model import ModelChoice
from trickcore.cli import _common, _review, _saving, _screen
from trickcore.cli._choices import Choices
from trickcore.cli._narrator import Narrator
from trickcore.cli._saver import Saver
from trickcore.cli._texts import command_words
from trickcore.errors import TrickcoreError
from trickcore.game import Game
from trickcore.match import Match, MatchView
from trickcore.view import View

PERSON = 0
# Expert's skill, by the name of a level.
LEVELS = {"easy": 2, "medium": 5, "hard": 10} | {str(skill): skill for skill in range(1, 11)}

_HINT, _UNDO, _SAVE, _QUIT, _HELP = map(command_words, ("hint", "undo", "save", "quit", "help"))
_REVIEW, _YES = map(command_words, ("review", "yes"))


def _score_totals(match: MatchView) -> list[str]:
    """By seat; empty where they would say nothing, as before a deal has ended."""
    has_totals = match.sheet and (match.view.rules._definition.program or match.target)
    return [str(round(total, 2)) for total in match.scores] if has_totals else []


class Session:
    def __init__(self, saver: Saver, level: str, model: ModelChoice) -> None:
        self.saver, self.say, self.model = saver, saver.say, model
        self.opponent = ai.Expert(model=model, skill=LEVELS[level])
        self.console = _common.new_console()
        self.narrator = self._new_narrator()
        self.told = 0
        self.ended: tuple[Narrator, Game] | None = None  # the last deal to have done so

    def _new_narrator(self) -> Narrator:
        rules = self.game.rules
        sides = rules._definition.lasting_sides
        names: list[str | None] = [
            self.say("partner", seat=seat) if side == sides[PERSON] else "" for seat, side in enumerate(sides)
        ]
        names[PERSON] = None
        return Narrator(rules, self.say, names)

    @property
    def game(self) -> Game:
        saved = self.saver.saved
        return saved.game if isinstance(saved, Match) else saved

    def _view_to_move(self) -> View | MatchView:
        """A lone deal is saved as a match of one, but is played for its own payoff."""
        saved, seat = self.saver.saved, self.game.turn
        is_match = isinstance(saved, Match) and saved._settings()["deals"] != 1
        return saved.view(seat) if is_match else self.game.view(seat)

    def run(self) -> None:
        """Plays until the game or the match ends. Quitting raises EOFError, as the end of the input does."""
        self.console.print(self.say("help"))
        match = self.saver.saved
        if not isinstance(match, Match):
            self._play_deal(1)
            self._offer_last_review()
            return
        for number in itertools.count(len(match.games)):
            if match.resigned is None:
                self._play_deal(number)
            if match._settings()["deals"] != 1 or match.resigned is not None:
                standing = match.view(PERSON).message(self.narrator.names, self.say.language)
                self.console.print(standing, style="bold")
            if match.is_over:
                if self.ended:
                    self._offer_last_review()
                return
            self.console.print(self.say("offer_review"))
            match.next_game()
            self.saver.after_move()

    def _play_deal(self, number: int) -> None:
        game, saved = self.game, self.saver.saved
        totals = _score_totals(saved.view(PERSON)) if isinstance(saved, Match) else []
        self.narrator, self.told = self._new_narrator(), 0
        self.console.rule(self.say("deal", number=number))
        while True:
            while game.turn not in (None, PERSON):
                game.play(self.opponent(self._view_to_move()))
                self.saver.after_move()
            view = game.view(PERSON)
            for line in self.narrator.lines(view.events, self.told):
                self.console.print(line)
            self.told = len(view.events)
            if game.is_over:
                self.ended = self.narrator, game
                return
            choices = Choices(view, self.narrator)
            self.console.print(_screen.table(choices, totals))
            prompt = choices.prompt() + "> "
            while not self._obey(self.console.input(prompt, markup=False, emoji=False), choices):
                pass
            self.saver.after_move()

    def _offer_last_review(self) -> None:
        answer = self.console.input(self.say("ask_review") + "> ", markup=False, emoji=False)
        if answer.strip().lower() in _REVIEW | _YES:
            self._review()

    def _review(self) -> None:
        for line in _review.lines(*self.ended, PERSON, self.model) if self.ended else [self.say("no_review")]:
            self.console.print(line)

    def _obey(self, line: str, choices: Choices) -> bool:
        """Returns whether the game has changed."""
        command = " ".join(line.lower().split())
        verb, rest, *_ = *line.strip().split(maxsplit=1), "", ""
        if command in _QUIT:
            raise EOFError
        if command in _UNDO:
            return self._undo()
        if command in _HINT:
            advice = ai.advise(self._view_to_move(), model=self.model)
            self.console.print(_screen.hints(choices.view, advice, self.narrator))
        elif command in _REVIEW:
            self._review()
        elif command in _HELP or not command:
            self.console.print(self.say("help"))
        elif verb.lower() in _SAVE:
            self._save(rest)
        else:
            return self._move(command, choices)
        return False

    def _move(self, text: str, choices: Choices) -> bool:
        """Of several cards on one line, all are played or none."""
        trial = self.game.copy()
        try:
            for move in choices.read(text):
                trial.play(move, PERSON)
        except TrickcoreError as error:
            message = error.message(self.say.language)
            self.console.print(message[0].upper() + message[1:], style="bold")
            return False
        for move in trial.history[len(self.game.history) :]:
            self.game.play(move)
        return True

    def _undo(self) -> bool:
        earlier = self.game.copy()
        while earlier.history:
            move = earlier.undo()
            if earlier.turn == PERSON:
                while self.game != earlier:
                    self.game.undo()
                self.told = len(earlier.view(PERSON).events)
                self.console.print(self.say("undone", move=self.narrator.name(move)))
                return True
        self.console.print(self.say("no_undo"))
        return False

    def _save(self, name: str) -> None:
        try:
            path = _saving.typed_path(name) if name else None
        except ValueError:
            self.console.print(self.say("open_quote"))
        else:
            self.saver.on_request(path)
