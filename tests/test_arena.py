import contextlib
import json
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from helpers import every_rule_set, run_command

import trickcore as tc
from trickcore.ai import Heuristic, Random

BRISCOLA = tc.Briscola()


def stubborn(view):
    return view.unseen[0] if len(view.tricks) == 2 else view.legal_moves()[0]


def broken(view):
    raise KeyError("oops")


def quitter(view):
    sys.exit()


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def __call__(self, view):
        return view.legal_moves()[0]


BOTS = """
import os, sys, threading, time
def first(view): return view.legal_moves()[0]
def quitter(view): sys.exit()
class Leaver:
    def __init__(self): sys.exit(0)
class Locked:
    def __init__(self): self.lock = threading.Lock()
    def __call__(self, view): return view.legal_moves()[0]
class Homesick:
    def __reduce__(self): return __import__, ("only_at_home",)
    def __call__(self, view): return view.legal_moves()[0]
class Deserter(Homesick):
    def __reduce__(self): return sys.exit, (0,)
def sleeper(view):
    os.write(1, b"thinking\\n")
    time.sleep(300)
nameless = lambda view: view.legal_moves()[0]
"""


@pytest.fixture
def bots(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path


def error_of(folder, *arguments):
    done = run_command("arena", "briscola", "random", *arguments, "--deals", 4, cwd=folder, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr.splitlines()[0]


@every_rule_set
def test_equal_players_score_one_half(rules):
    report = tc.arena(rules, Random(1), Random(1), deals=30, seed=1)
    assert (report.score, report.payoffs) == (0.5, (0,) * 30)
    assert report.interval[0] < 0.5 < report.interval[1]


@every_rule_set
def test_swapping_the_players_mirrors_the_score(rules):
    ours, theirs = (
        tc.arena(rules, Heuristic(), Random(), 100, 1),
        tc.arena(rules, Random(), Heuristic(), 100, 1),
    )
    assert ours.score == pytest.approx(1 - theirs.score)
    assert ours.interval[0] > 0.5
    assert sum(ours.payoffs) > 0 > sum(theirs.payoffs)


def test_a_player_takes_a_whole_side_or_one_rotating_seat():
    def seats_of_first(rules):
        seats = []
        tc.arena(
            rules,
            lambda view: seats.append(view.seat) or view.legal_moves()[0],
            Random(),
            3,
            1,
            progress=lambda _: seats.append(None),
        )
        deals = "".join(" " if seat is None else str(seat) for seat in seats).split()
        return ["".join(sorted(set(deal[:10]))) for deal in deals]

    assert seats_of_first(tc.Briscola(players=4)) == ["02", "13", "02"]
    assert seats_of_first(tc.Tarocchi(all_pass="dealer")) == ["0", "1", "2"]


@pytest.mark.slow
def test_the_interval_covers_the_true_score_about_95_percent_of_the_time():
    trick = tc.TrickRules(
        deck=tc.ITALIAN_DECK.without("2 4 5 6 7 J N"), order="A 3 K", points={"A": 11, "3": 10, "K": 4}
    )
    rules = tc.Rules(name="short", players=2, hand_size=3, trump=tc.Trump.TURN_UP, trick=trick)
    truth = tc.arena(rules, Heuristic(), Random(), 30_000, seed=-1).score
    intervals = [tc.arena(rules, Heuristic(), Random(), 150, seed).interval for seed in range(400)]
    assert 0.925 <= sum(low <= truth <= high for low, high in intervals) / 400 <= 0.98


def executors():
    return ThreadPoolExecutor(3), ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


def test_every_executor_gives_the_same_report():
    arguments = tc.Tarocchi(), Heuristic(), Random(2), 301, 5
    for executor in executors():
        with executor:
            assert tc.arena(*arguments, executor) == tc.arena(*arguments)


@pytest.mark.parametrize(
    ("error", "cancels"), [(tc.PlayerFailed("no", "", ""), True), (BrokenExecutor(), False)]
)
def test_the_other_deals_are_cancelled_unless_the_pool_is_already_failing_them(error, cancels):
    failed, waiting = Future(), Future()
    failed.set_exception(error)
    executor, futures = Executor(), iter([failed, waiting])
    executor.submit = lambda task, numbers: next(futures)
    with pytest.raises(type(error)):
        tc.arena(BRISCOLA, Random(), Random(), 2, 1, executor)
    assert waiting.cancelled() == cancels


@pytest.mark.parametrize(
    ("player", "cause"), [(stubborn, "not in your hand"), (broken, "KeyError"), (quitter, "SystemExit")]
)
def test_a_failing_player_is_named_with_a_record_that_reproduces_it(player, cause):
    for executor in (None, *executors()):
        with pytest.raises(tc.PlayerFailed, match=f"second player, {player.__name__},.*{cause}") as caught:
            tc.arena(BRISCOLA, Random(), player, 10, 1, executor)
        game = tc.loads(caught.value.record, tc.Game)
        with pytest.raises((tc.IllegalMove, KeyError, SystemExit)):
            game.play(player(game.view(game.turn)))
        if executor:
            executor.shutdown()


def test_a_player_that_cannot_be_pickled_is_named():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        with pytest.raises(
            tc.TrickcoreError, match=r"second player, <.*Locked.* cannot pickle '_thread.lock'"
        ):
            tc.arena(BRISCOLA, Random(), Locked(), 300, 1, pool)
        assert tc.arena(BRISCOLA, Random(), Random(), 3, 1, pool).score == 0.5
    with pytest.raises(RuntimeError, match="after shutdown"):  # which is no fault of a player's
        tc.arena(BRISCOLA, Random(), Random(), 3, 1, pool)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bots:quitter", "player, quitter, failed in seat 1 after 1 moves: SystemExit"),
        ("bots:quitter --workers 2", "player, quitter, failed in seat 1 after 1 moves: SystemExit"),
        ("bots:Leaver", "cannot load bots:Leaver: SystemExit"),
        ("bots:nameless --workers 2", "second player, <lambda>, cannot be sent to the workers"),
        ("bots:Locked --workers 2", "cannot pickle '_thread.lock'"),
        (
            "bots:Homesick --workers 2",
            "import its module: ModuleNotFoundError: No module named 'only_at_home'",
        ),
        ("bots:Deserter --workers 2", "import its module: UnpicklingError: it called sys.exit()"),
    ],
)
def test_the_command_says_what_is_wrong_with_a_player(bots, arguments, message):
    assert message in error_of(bots, *arguments.split())


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_workers_end_with_the_command(bots, name, status):
    command = [
        sys.executable,
        "-m",
        "trickcore",
        "arena",
        "briscola",
        "bots:sleeper",
        "random",
        "--workers=2",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=bots, start_new_session=True, **pipes) as parent:
        try:
            assert [parent.stdout.readline() for _ in range(2)] == [b"thinking\n"] * 2
            parent.send_signal(getattr(signal, name))
            # The workers share the pipes, which so stay open until the last of them has gone.
            assert b"Traceback" not in parent.communicate(timeout=60)[1]
            assert parent.returncode == status
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)


@contextlib.contextmanager
def dask_cluster(workers):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": workers, "threads_per_worker": 1, "host": "127.0.0.1", "scheduler_port": 0}
    with (
        distributed.LocalCluster(dashboard_address="127.0.0.1:0", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield cluster, client


def test_a_player_that_cannot_reach_a_dask_cluster_is_named_and_harms_no_worker(bots, monkeypatch):
    with dask_cluster(1) as (cluster, client):
        workers, address = client.run(os.getpid), cluster.scheduler_address
        monkeypatch.syspath_prepend(bots)  # for the scheduler, which runs here, but not for the worker
        assert "No module named 'bots'" in error_of(bots, "bots:first", "--scheduler", address)
        assert "cannot pickle '_thread.lock'" in error_of(bots, "bots:Locked", "--scheduler", address)
        with pytest.raises(tc.PlayerFailed, match="SystemExit"):
            tc.arena(BRISCOLA, lambda view: sys.exit(), Random(), 3, 1, client.get_executor())
        arguments = BRISCOLA, lambda view: view.legal_moves()[0], Random(), 5, 1
        assert tc.arena(*arguments, client.get_executor()) == tc.arena(*arguments)
        assert client.run(os.getpid) == workers


def lost_on_the_way(folder, times):
    """A sound player, which the first so many chunks fail to unpickle."""

    def arrive():
        if len(failures := os.listdir(folder)) < times:
            (folder / str(len(failures))).touch()
            raise ValueError("lost on the way")
        return Heuristic()

    class Traveller:
        __call__ = Heuristic()

        def __reduce__(self):
            return arrive, ()

    folder.mkdir()
    return Traveller()


def test_a_chunk_that_a_dask_cluster_fails_is_sent_once_more(tmp_path):
    expected = tc.arena(BRISCOLA, Heuristic(), Random(), 1, 1)
    with dask_cluster(1) as (_, client):
        for name, executor in {"client": client, "executor": client.get_executor()}.items():
            player = lost_on_the_way(tmp_path / name, 1)
            assert tc.arena(BRISCOLA, player, Random(), 1, 1, executor) == expected
            assert os.listdir(tmp_path / name) == ["0"]
        with pytest.raises(ValueError, match="lost on the way"):
            tc.arena(BRISCOLA, lost_on_the_way(tmp_path / "twice", 2), Random(), 1, 1, client)


def test_an_arena_that_stops_does_not_cancel_an_equal_one_on_the_same_dask_client():
    arguments = BRISCOLA, Heuristic(), Random(), 60, 1

    def give_up(done):
        raise TimeoutError

    def start_another(done):
        if done == 1:
            with pytest.raises(TimeoutError):
                tc.arena(*arguments, client, progress=give_up)

    with dask_cluster(1) as (_, client):
        assert tc.arena(*arguments, client, progress=start_another) == tc.arena(*arguments)


@pytest.mark.slow
def test_the_command_ends_when_its_dask_cluster_does():
    with dask_cluster(0) as (cluster, _):
        arguments = f"arena briscola random random --deals 4 --scheduler {cluster.scheduler_address}"
        command = subprocess.Popen(
            [sys.executable, "-m", "trickcore", *arguments.split()], stderr=subprocess.PIPE
        )
        while len(cluster.scheduler.tasks) < 4 and command.poll() is None:
            time.sleep(0.05)
    try:
        assert b"the connection to the cluster was lost" in command.communicate(timeout=60)[1]
    finally:
        command.kill()
    assert command.returncode == 1


def test_a_dask_cluster_survives_a_killed_worker():
    psutil = pytest.importorskip("psutil")
    arguments = BRISCOLA, Heuristic(), Random(), 6400, 1
    with dask_cluster(2) as (cluster, client):
        victim = psutil.Process(random.choice([nanny.pid for nanny in cluster.workers.values()]))
        killed_at = []

        def kill_once(done):
            if done >= 200 and not killed_at:
                killed_at.append(done)
                victim.kill()

        report = tc.arena(*arguments, client.get_executor(), progress=kill_once)
        command = ["arena", "briscola", "heuristic", "random", "--deals", 50, "--seed", 1, "--json"]
        remote = run_command(*command, "--scheduler", cluster.scheduler_address).stdout
    assert killed_at == [200]
    assert report == tc.arena(*arguments)
    assert json.loads(remote)["score"] == tc.arena(BRISCOLA, Heuristic(), Random(), 50, 1).score
