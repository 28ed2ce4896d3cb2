import json
import os
import shlex
import sys

import custom_player
import pytest
from helpers import ROOT, run_command

import trickcore as tc
from trickcore.cli import _screen, main

SAMPLES = ROOT / "tests" / "samples" / "v1"


def output_of(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


def test_simulate(capsys):
    command = shlex.split(
        "simulate tarocchi --counting threes --angel-high --games 5000 --seed 1 --threads 2"
    )
    stats = tc.simulate(tc.Tarocchi(counting="threes", angel_high=True), 5000, seed=1)
    report = json.loads(output_of(capsys, *command, "--json"))
    assert (tuple(report["wins"]), report["draws"], report["kernel"]) == (
        stats.wins,
        stats.draws,
        stats.kernel,
    )
    low, high = report["win_rate_intervals"][0]
    assert (low + high) / 2 == pytest.approx(stats.wins[0] / 5000, abs=1e-3)
    assert high - low == pytest.approx(0.027, abs=1e-3)
    text = output_of(capsys, *command)
    assert all(part in text for part in (f"{stats.wins[2]:,}", f"{stats.mean_points[2]:.2f}", stats.kernel))


def test_payoffs_are_reported_where_there_is_a_score(capsys):
    command, stats = (
        shlex.split("simulate chiamata --games 300 --seed 1"),
        tc.simulate(tc.Chiamata(), 300, seed=1),
    )
    assert tuple(json.loads(output_of(capsys, *command, "--json"))["mean_payoffs"]) == stats.mean_payoffs
    assert f"{stats.mean_payoffs[4]:+.3f}" in output_of(capsys, *command).splitlines()[6]
    assert "payoff" not in output_of(capsys, "simulate", "briscola", "--games", 9)
    report = tc.arena(tc.Hearts(), tc.ai.Heuristic(), tc.ai.Random(), 9, 1)
    text = output_of(capsys, "arena", "hearts", "heuristic", "random", "--deals", 9, "--seed", 1)
    assert f"mean payoff {sum(report.payoffs) / 9:+.3f}" in text


def test_arena_with_a_player_from_a_module_on_two_workers():
    command = "arena briscola custom_player:thrifty Random --players 4 --deals 40 --seed 3 --workers 2 --json"
    report = json.loads(run_command(*command.split(), cwd=ROOT / "examples").stdout)
    assert (
        report["score"]
        == tc.arena(tc.Briscola(players=4), custom_player.thrifty, tc.ai.Random(), 40, 3).score
    )


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_replay_prints_every_kind_of_record_within_80_columns(capsys, monkeypatch, path):
    monkeypatch.setenv("COLUMNS", "80")
    saved, text = tc.loads(path.read_text()), output_of(capsys, "replay", path, "--lang", "it")
    deals = saved.games if isinstance(saved, tc.Match) else [saved]
    assert text.count("fa la presa") == sum(len(getattr(deal, "tricks", ())) for deal in deals)
    assert 0 < max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate briscola --players 5", "players must be 2, 3, 4 or 6"),
        ("simulate briscola --target 5", "--target is an option of tarocchi"),
        ("simulate briscola --games -1", "games must be from 1"),
        ("arena briscola random genius", "a player must be random, quick, heuristic, expert, "),
        ("arena briscola random no_such_module:f", "cannot load"),
        ("arena briscola random os:sep", "not callable"),
        ("arena briscola random builtins:len", '"kind": "game"'),
        ("replay no-such-file.json", "No such file"),
        (f"replay {ROOT / 'LICENSE'}", "valid JSON"),
        ("play", "name a game"),
        (f"play --resume {SAMPLES / 'ally_view.json'}", "holds no game"),
        (f"play tarocchi --resume {SAMPLES / 'match.json'}", "holds briscola"),
    ],
    ids=range(12),
)
def test_errors_are_one_clear_message(capsys, command, message):
    assert main(command.split()) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("command", ["play --resume {}", "play briscola --save no/{}", "replay a {}"])
def test_a_files_name_reaches_the_terminal_as_text(tmp_path, command):
    name = "\x1b[2J.json"
    (tmp_path / name).write_text(tc.dumps(tc.Briscola()))
    message = run_command(*command.format(name).split(), cwd=tmp_path, check=False).stderr
    assert "\\x1b[2J.json" in message
    assert "\x1b" not in message


def test_replay_with_a_closed_standard_input():
    done = run_command("replay", "-", check=False, preexec_fn=lambda: os.close(0))
    assert done.stderr.startswith("trickcore: error: the record is not whole")


def test_a_hint_shows_a_certainty_only_where_there_is_one():
    assert list(map(_screen.percent, [0, 0.001, 0.5, 0.999, 1])) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_no_traceback():
    pexpect = pytest.importorskip("pexpect")
    arguments = ["-m", "trickcore", "simulate", "briscola", "--games", str(10**13)]
    child = pexpect.spawn(sys.executable, arguments, env={**os.environ, "TERM": "xterm"}, timeout=60)
    with child:
        child.expect(r"[1-9]\d+/10000000000000")
        child.sendintr()
        assert b"Traceback" not in child.read()
        assert child.wait() == 130


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("simulate oh hell --games 9 --players 5 --tricks 2", {"players": 5, "tricks": 2}),
        ("simulate --games 9 --tricks 2 Oh Hell", {"players": 4, "tricks": 2}),
        ("arena oh hell random heuristic --deals 2", {"players": 4, "tricks": 7}),
        ("arena oh-hell random random --deals 2", {"players": 4, "tricks": 7}),
        ("arena hearts random random --deals 2 --passing across", {"passing": "across"}),
        ("simulate chiamata --games 9 --auction points", {"auction": "points"}),
        ("simulate briscola --games 9 --open-hands", {"open_hands": True}),
        (
            "simulate hearts --games 9 --jack-of-diamonds --no-clean-first-trick --moon Self",
            {"jack_of_diamonds": True, "clean_first_trick": False, "moon": "self"},
        ),
        (
            "simulate oh-hell --games 9 --no-hook --no-trumps --scoring exact",
            {"hook": False, "trumps": False, "scoring": "exact"},
        ),
    ],
)
def test_a_games_name_as_people_type_it_and_its_flags(capsys, command, options):
    assert json.loads(output_of(capsys, *command.split(), "--json"))["options"].items() >= options.items()
