"""A person in seat 0, against built-in players."""

from __future__ import annotations

import contextlib
import json
import shlex
import tempfile
from pathlib import Path

from trickcore import ai
from trickcore.cli import _common, _saving, _screen
from trickcore.cli._narrator import Narrator
from trickcore.cli._texts import Texts
from trickcore.errors import TrickcoreError
from trickcore.match import Match
from trickcore.records import to_dict
from trickcore.tournament import Player
from trickcore.view import View

PERSON = 0
LEVELS: dict[str, Player] = {"easy": ai.Random(), "medium": ai.Heuristic(), "hard": ai.Expert()}

# Both languages' words work in either.
_HINT = ("hint", "h", "teach me", "consiglio", "insegnami")
_UNDO = ("undo", "u", "annulla")
_SAVE = ("save", "salva")
_QUIT = ("quit", "q", "exit", "esci")
_HELP = ("help", "?", "aiuto", "")


class Session:
    def __init__(self, match: Match, level: str, language: str | None, path: Path | None) -> None:
        self.match, self.level, self.path = match, level, path
        self.say = Texts(language)
        self.console = _common.new_console()
        game, sides = match.game, match.rules.sides
        has_partners = match.rules._definition.solo is None
        names = [
            self.say(
                "you" if seat == PERSON else "partner" if has_partners and seat % sides == PERSON else "seat",
                seat,
            )
            for seat in range(game.rules.players)
        ]
        self.narrator = Narrator(match.rules, self.say, names)
        self.told = 0

    def run(self) -> None:
        """Plays until the match ends. Quitting raises EOFError, as the end of the input does."""
        self.console.print(self.say("help"))
        is_one_deal = self.match._settings()["deals"] == 1
        while True:
            self._play_deal()
            if not is_one_deal:
                self.console.print("\n".join(self.narrator.standing(self.match)), style="bold")
            if self.match.is_over:
                return
            self.match.next_game()

    def _play_deal(self) -> None:
        game = self.match.game
        self.told = 0
        self.console.rule(self.say("deal", len(self.match.games)))
        while True:
            while game.turn not in (None, PERSON):
                game.play(LEVELS[self.level](game.view(game.turn)))
            view = game.view(PERSON)
            for line in self.narrator.lines(view.events, self.told):
                self.console.print(line)
            self.told = len(view.events)
            if game.is_over:
                return
            self.console.print(_screen.table(view, self.narrator))
            while not self._obey(
                self.console.input(self.say(f"ask_{view.phase.value}") + "> ", markup=False), view
            ):
                pass

    def _obey(self, line: str, view: View) -> bool:
        """Returns whether the game has changed."""
        command = " ".join(line.lower().split())
        verb, _, rest = line.strip().partition(" ")
        if command in _QUIT:
            raise EOFError
        if command in _UNDO:
            return self._undo()
        if command in _HINT:
            self.console.print(_screen.hints(ai.advise(view), self.narrator))
        elif command in _HELP:
            self.console.print(self.say("help"))
        elif verb.lower() in _SAVE:
            self.save(Path(rest.strip()) if rest else None)
        else:
            return self._move(command, view)
        return False

    def _move(self, text: str, view: View) -> bool:
        moves = {str(number): move for number, move in enumerate(_screen.numbered_moves(view), 1)}
        if text.isdecimal() and text not in moves:
            self.console.print(self.say("number", len(moves)))
            return False
        try:
            self.match.game.play(moves.get(text, text), PERSON)
        except TrickcoreError as error:
            message = error.message(self.say.language)
            self.console.print(message[0].upper() + message[1:], style="bold")
            return False
        return True

    def _undo(self) -> bool:
        earlier = self.match.game.copy()
        while earlier.history:
            move = earlier.undo()
            if earlier.turn == PERSON:
                while self.match.game != earlier:
                    self.match.game.undo()
                self.told = len(earlier.view(PERSON).events)
                self.console.print(self.say("undone", self.narrator.name(move)))
                return True
        self.console.print(self.say("no_undo"))
        return False

    def _record(self) -> str:
        settings = {"level": self.level, "language": self.say.language}
        return json.dumps({**to_dict(self.match), "play": settings}, indent=1) + "\n"

    def _tell(self, text: str) -> None:
        # The terminal may be gone, and that must not stop a save.
        with contextlib.suppress(OSError):
            print(text, flush=True)

    def save(self, path: Path | None = None) -> bool:
        path = path or self.path or _saving.unused_path(Path(), self.match.rules.name.replace("/", "-"))
        try:
            path = path.expanduser()
            if not _saving.may_replace(path):
                raise FileExistsError(self.say("not_ours"))
            _saving.write_atomically(path, self._record())
        except (OSError, ValueError, RuntimeError) as error:
            self._tell(self.say("not_saved", path, getattr(error, "strerror", None) or error))
            return False
        self.path = path
        self._tell(self.say("saved", shlex.quote(str(path))))
        return True

    def save_somewhere(self) -> None:
        self._tell("")
        if not self.save() and not self.save(_saving.unused_path(Path(tempfile.gettempdir()), "trickcore")):
            self._tell(self.say("record") + "\n" + self._record())
