"""The web table, in real headless Chromium."""

import contextlib
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import time

import pytest
from helpers import ROOT

import trickcore as tc

sync_api = pytest.importorskip("playwright.sync_api")
connect = pytest.importorskip("websockets.sync.client").connect
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH, and CHROMIUM is not set")


class Server:
    def __init__(self, database):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.database, self.url = database, f"http://127.0.0.1:{self.port}/"
        self.start()

    def start(self):
        command = [
            sys.executable,
            ROOT / "examples/web_table/app.py",
            f"--port={self.port}",
            f"--database={self.database}",
        ]
        self.process = subprocess.Popen(command)
        while self.process.poll() is None:
            with (
                contextlib.suppress(ConnectionRefusedError),
                socket.create_connection(("127.0.0.1", self.port)),
            ):
                return
            time.sleep(0.05)
        raise RuntimeError("the server did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def game(self):
        with contextlib.closing(sqlite3.connect(self.database)) as database:
            return tc.loads(database.execute("SELECT record FROM games").fetchone()[0], tc.Game)


class Tab:
    def __init__(self, browser, url):
        self.page, self.frames = browser.new_page(), []
        self.page.set_default_timeout(120_000)
        self.page.on("websocket", lambda ws: ws.on("framereceived", lambda text: self.frames.append(text)))
        self.page.goto(url)

    def deal(self, game, opponent):
        self.page.select_option("[name=game]", game)
        self.page.select_option("[name=opponent]", opponent)
        self.page.click("#deal")
        self.page.wait_for_selector("#picture svg")

    def move(self):
        """Makes a move if there is one. Returns whether the game is still on."""
        self.page.evaluate("document.querySelector('#moves button')?.click()")
        self.page.wait_for_timeout(10)
        return "Game over" not in self.page.inner_text("#status")

    def assert_saw_only_its_own_view(self, game, seat):
        views, game = {}, game.copy()
        while True:
            views[len(game.view(seat).events)] = game.view(seat)
            if not game.history:
                break
            game.undo()
        told = []
        for frame in self.frames:
            told += map(tc.from_dict, json.loads(frame)["events"])
            view = views[len(told)]
            assert tuple(told) == view.events
            assert not any(f"{card}{end}" in frame for card in view.unseen for end in '"<')
        assert view.is_over


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "tables.sqlite3")
    yield server
    server.kill()


@pytest.fixture(scope="module")
def browser():
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with contextlib.ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.delenv("LD_PRELOAD", raising=False)  # `make asan` is for the server, not the browser
            playwright = stack.enter_context(sync_api.sync_playwright())
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.mark.parametrize("game", ["briscola", "tarocchi"])
def test_a_game_against_expert_survives_a_killed_server(server, browser, game):
    tab = Tab(browser, server.url)
    tab.deal(game, "expert")
    for _ in range(5):
        tab.page.click("#moves button")
    tab.page.wait_for_selector("#moves button")
    server.kill()
    tab.page.wait_for_selector("text=Reconnecting")
    server.start()
    while tab.move():
        pass
    tab.assert_saw_only_its_own_view(server.game(), 0)
    assert ("you win" in tab.page.inner_text("#status")) == (0 in server.game().result.winners)


@pytest.mark.parametrize("game", ["briscola", "tarocchi"])
def test_two_people_in_two_tabs(server, browser, game):
    host = Tab(browser, server.url)
    host.deal(game, "person")
    invitation = host.page.evaluate("document.getElementById('invitation').href")
    guest = Tab(browser, invitation)
    guest.page.wait_for_selector("#picture svg")
    Tab(browser, invitation).page.wait_for_selector("text=has been used")
    while host.move() | guest.move():
        pass
    host.assert_saw_only_its_own_view(server.game(), 0)
    guest.assert_saw_only_its_own_view(server.game(), 1)
    log = guest.page.inner_text("#log")
    guest.page.reload()
    guest.page.wait_for_selector("text=Game over")
    assert guest.page.inner_text("#log") == log


def test_a_seat_needs_its_token_and_bad_moves_change_nothing(server, browser):
    stranger = Tab(browser, server.url + "#token=guess")
    stranger.page.wait_for_selector("text=There is no such seat")
    assert stranger.frames == []

    token = stranger.page.request.post(
        server.url + "tables", data={"game": "briscola", "opponent": "expert"}
    ).json()["token"]
    with connect(f"ws://127.0.0.1:{server.port}/seat", proxy=None) as seat:
        seat.send(json.dumps({"token": token}))
        seat.recv(30)
        for message in (
            '{"move": "pass"}',
            '{"move": 3}',
            "[",
            b"\x00",
            json.dumps({"move": str(server.game().stock[0])}),
        ):
            seat.send(message)
            assert "error" in json.loads(seat.recv(30))
    assert server.game().history == ()
