"""`trickcore play`, through a pseudo-terminal and through pipes."""

import json
import os
import re
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest
from helpers import position, run_command

import trickcore as tc
from trickcore._plumbing.files import write_atomically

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
        """Returns the last screen, and declines the review."""
        while not self.has_ended:
            if re.search("Enter to leave|Invio per uscire", screen := self.screen):
                self.child.sendline("")
                self.has_ended = self.child.expect(["> ", pexpect.EOF])
                return screen
            marked = re.search(r"\*(\d+)\)", self.screen)
            self.type(marked[1] if marked else "1")
        return self.screen


def play(folder, command, typed="", **options):
    return run_command("play", *command.split(), input=typed, cwd=folder, **options)


def saved_game(path):
    return tc.loads(path.read_text(), tc.Match).game


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("briscola --seed 1 --level hard", "You: "),
        ("briscola --players 6 --partners-look --level easy --wins 2 --seed 1", " the match"),
        ("tarocchi --lang it --seed 1", "ne servivano 61"),
        ("oh hell --players 7 --tricks 2 --lang it --seed 1", "Punteggio: "),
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
    assert "You discard the 7 of coins." in terminal.type("7d")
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
    assert "esiste già" in terminal.type("salva briscola.json")
    terminal.child.kill(signal.SIGTERM) if stop == "terminate" else getattr(terminal.child, stop)()
    assert "trickcore play --resume briscola-2.json" in terminal.read()
    assert (tmp_path / "briscola.json").read_text() == "mine"
    assert len(saved_game(tmp_path / "briscola-2.json").tricks) == 1
    assert "La tua mano" in Terminal(tmp_path, "--resume briscola-2.json").screen


def test_a_killed_process_has_saved_every_move(tmp_path):
    terminal = Terminal(tmp_path, "briscola --players 4 --wins 2 --save game.json")
    for tricks in range(3):
        assert len(saved_game(tmp_path / "game.json").tricks) == tricks
        assert saved_game(tmp_path / "game.json").turn == 0
        terminal.type("1")
    terminal.child.kill(signal.SIGKILL)
    terminal = Terminal(tmp_path, "--resume game.json")
    terminal.type("1")
    terminal.type("undo")
    terminal.child.kill(signal.SIGKILL)
    assert len(saved_game(tmp_path / "game.json").tricks) == 3


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"my game.json"', "my game.json"),
        ("'my game.json' ", "my game.json"),
        ("\u201cmy game.json\u201d", "my game.json"),
        ("my game.json", "my game.json"),
        ("my\\ game.json", "my game.json"),
        ("anna's.json", "anna's.json"),
        ('"anna\'s game.json"', "anna's game.json"),
        ('"open.json\nsave shut.json', "shut.json"),
    ],
)
def test_a_files_name_may_be_quoted(tmp_path, typed, name):
    play(tmp_path, "briscola", f"save {typed}\n1\n")
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert len(saved_game(tmp_path / name).tricks) == 1


def test_a_file_is_replaced_only_on_request(tmp_path):
    command = "briscola --seed 1 --save evening.json"
    play(tmp_path, command, "1\n")
    play(tmp_path, "tarocchi --save other.json")
    before = (tmp_path / "evening.json").read_bytes()
    for again in (command, "tarocchi --save evening.json", "--resume other.json --save evening.json"):
        done = play(tmp_path, again, check=False)
        assert (done.returncode, done.stdout) == (1, "")
        assert "trickcore play --resume evening.json" in done.stderr
    assert "already exists" in play(tmp_path, "--resume other.json", "save evening.json\n").stdout
    assert (tmp_path / "evening.json").read_bytes() == before

    ending = play(tmp_path, "--resume evening.json --save ./evening.json", "1\n" * 19).stdout
    assert "trickcore replay evening.json" in ending
    assert "--resume" not in ending + play(tmp_path, "--resume evening.json").stdout
    finished = (tmp_path / "evening.json").read_bytes()
    assert "--overwrite" in play(tmp_path, command, check=False).stderr
    assert "already exists" in play(tmp_path, "--resume other.json", "save evening.json\n").stdout
    assert "needs --save" in play(tmp_path, "--resume evening.json --overwrite", check=False).stderr
    assert (tmp_path / "evening.json").read_bytes() == finished
    play(tmp_path, f"{command} --overwrite")
    assert saved_game(tmp_path / "evening.json").history == ()


def test_a_copy_of_the_resumed_file_is_not_that_games_own_and_an_empty_file_holds_nothing(tmp_path):
    for name in ("game.json", "backup.json"):
        (tmp_path / name).write_text(tc.dumps(tc.Match(tc.Briscola(), deals=1, seed=1)))
    (tmp_path / "empty").touch()
    assert play(tmp_path, "--resume game.json --save backup.json", "1\n", check=False).returncode == 1
    play(tmp_path, "--resume game.json --save empty", "1\n")
    tricks = [len(saved_game(tmp_path / name).tricks) for name in ("game.json", "backup.json", "empty")]
    assert tricks == [0, 0, 1]


def test_two_terminals_on_one_file_keep_both_games(tmp_path):
    first = Terminal(tmp_path, "briscola --seed 1 --save game.json")
    second = Terminal(tmp_path, "--resume game.json")
    first.type("1")
    assert "--resume briscola.json" in second.type("2")
    games = [saved_game(tmp_path / name) for name in ("game.json", "briscola.json")]
    assert games[0].history[0] != games[1].history[0]


@pytest.mark.parametrize("path", ["no/such/folder.json", ".", "view.json", "app.json", "x" * 300])
def test_a_path_that_will_not_do_is_found_at_the_start(tmp_path, path):
    finished = position(tc.Briscola(), 1, 0)
    (tmp_path / "view.json").write_text(tc.dumps(finished.view(0)))
    (tmp_path / "app.json").write_text(json.dumps({**tc.to_dict(finished), "table": 7}))
    done = play(tmp_path, f"briscola --save {path}", "1\n" * 20, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"trickcore: error: Cannot save to {path}: ")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("saved", [tc.Game(tc.Briscola(), 1), tc.Match(tc.Briscola(), wins=2, seed=1)])
@pytest.mark.parametrize("own", [{"table": {"id": 7, "people": ["Zoë"]}}, {"play": "casual", "round": None}])
def test_an_apps_record_keeps_its_kind_and_its_fields(tmp_path, saved, own):
    (tmp_path / "app.json").write_text(json.dumps({**own, **tc.to_dict(saved)}), "utf-16")
    play(tmp_path, "--resume app.json", "1\n1\n")
    record = json.loads((tmp_path / "app.json").read_text())
    assert own.items() <= record.items()
    after = tc.from_dict(record, type(saved))
    assert len(getattr(after, "game", after).tricks) == 2


def test_an_apps_match_of_version_1_keeps_a_field_whose_name_has_since_been_taken(tmp_path):
    match = tc.Match(tc.Briscola(), wins=2, seed=1)
    (tmp_path / "app.json").write_text(json.dumps(tc.to_dict(match) | {"version": 1, "resigned": 1}))
    play(tmp_path, "--resume app.json", "1\n")
    record = json.loads((tmp_path / "app.json").read_text())
    assert (record["version"], record["own_resigned"], tc.from_dict(record).resigned) == (3, 1, None)


def test_an_apps_game_that_is_thrown_in_stays_that_game(tmp_path):
    game = tc.Game(tc.Tarocchi(), 1, dealer=1)
    game.play("pass"), game.play("pass")
    (tmp_path / "app.json").write_text(tc.dumps(game))
    assert "thrown in" in play(tmp_path, "--resume app.json", "pass\n").stdout
    game.play("pass")
    assert tc.loads((tmp_path / "app.json").read_text()) == game


@pytest.mark.parametrize("stream", [0, 1])
def test_a_closed_stream_is_like_leaving(tmp_path, stream):
    assert play(tmp_path, "briscola", preexec_fn=lambda: os.close(stream)).stderr == ""
    assert saved_game(tmp_path / "briscola.json").history == ()


@pytest.mark.parametrize("options", [[], ["--save", "briscola.json"]])
def test_a_closed_pipe_loses_no_move(tmp_path, options):
    command = [sys.executable, "-m", "trickcore", "play", "briscola", *options]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=tmp_path) as child:
        shown = b""
        while not shown.endswith(b"> "):
            shown += os.read(child.stdout.fileno(), 1) or pytest.fail("it ended without asking")
        child.stdout.close()
        child.stdin.write(b"1\n")
        child.stdin.close()
        assert (
            child.stderr.read().split() == b"Saved. To go on: trickcore play --resume briscola.json".split()
        )
    assert len(saved_game(tmp_path / "briscola.json").tricks) == 1


def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space left")

    (tmp_path / "game.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        write_atomically(tmp_path / "game.json", b"new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
