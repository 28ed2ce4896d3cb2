"""`trickcore play`, through a pseudo-terminal."""

import os
import re
import signal
import sys

import pytest

import trickcore as tc
from trickcore.cli import _saving

pexpect = pytest.importorskip("pexpect")


class Terminal:
    def __init__(self, folder, command):
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "80", "PYTHONUTF8": "1"}
        arguments = ["-m", "trickcore", "play", *command.split()]
        self.child = pexpect.spawn(
            sys.executable,
            arguments,
            cwd=folder,
            env=environment,
            encoding="utf-8",
            dimensions=(40, 80),
            timeout=120,
        )
        self.child.delaybeforesend = None
        self.read()

    def read(self):
        self.has_ended = self.child.expect(["> ", pexpect.EOF])
        self.screen = re.sub(r"\x1b\[[0-9;]*m", "", self.child.before).replace("\r", "")
        assert "Traceback" not in self.screen
        assert max(map(len, self.screen.splitlines())) <= 80 or "--resume" in self.screen
        return self.screen

    def type(self, line):
        self.child.sendline(line)
        return self.read()

    def play_on(self):
        while not self.has_ended:
            marked = re.search(r"\*(\d+)\)", self.screen)
            self.type(marked[1] if marked else "1")
        return self.screen


def saved_game(path):
    return tc.loads(path.read_text(), tc.Match).game


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("briscola --seed 1 --level hard", "Winners: "),
        ("briscola --players 6 --partners-look --level easy --wins 2 --seed 1", "The match goes to: "),
        ("tarocchi --lang it --seed 1", "Vincitori: "),
    ],
)
def test_playing_to_the_end(tmp_path, command, ending):
    terminal = Terminal(tmp_path, command)
    assert ending in terminal.play_on()
    assert terminal.child.wait() == 0
    assert not list(tmp_path.iterdir())


def test_names_hints_mistakes_undo_and_resume(tmp_path):
    terminal = Terminal(tmp_path, "tarocchi --seed 1 --save game.json")
    assert "bidding is still open" in terminal.type("AD")
    assert "plays alone, with" in terminal.type("teach me")
    assert "no move to undo" in terminal.type("undo")
    terminal.type("Play")
    assert "You cannot discard king of coins" in terminal.type("Re di Denari")
    assert "did you mean 'king of cups'" in terminal.type("kng of cups")
    assert "from 1 to 28" in terminal.type("99")
    assert "You: discards 7 of coins" in terminal.type("7d")
    assert "Taken back: 7 of coins" in terminal.type("undo")
    assert "Cannot save" in terminal.type("save no/such/folder.json")
    terminal.type("quit")
    game = saved_game(tmp_path / "game.json")
    assert game.history == (tc.Bid.PLAY,)

    resumed = Terminal(tmp_path, "--resume game.json")
    assert not any(f" {card} " in resumed.screen for card in game.view(0).unseen)
    resumed.play_on()
    assert saved_game(tmp_path / "game.json").is_over


@pytest.mark.parametrize("stop", ["sendintr", "sendeof", "terminate"])
def test_leaving_loses_no_game_and_overwrites_no_file(tmp_path, stop):
    (tmp_path / "briscola.json").write_text("mine")
    terminal = Terminal(tmp_path, "briscola --lang it --level easy")
    terminal.type("2")
    assert "non è una partita salvata" in terminal.type("salva briscola.json")
    terminal.child.kill(signal.SIGTERM) if stop == "terminate" else getattr(terminal.child, stop)()
    assert "trickcore play --resume briscola-2.json" in terminal.read()
    assert (tmp_path / "briscola.json").read_text() == "mine"
    assert len(saved_game(tmp_path / "briscola-2.json").tricks) == 1
    assert "La tua mano" in Terminal(tmp_path, "--resume briscola-2.json").screen


def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space left")

    (tmp_path / "game.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        _saving.write_atomically(tmp_path / "game.json", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
