"""The web table's server, in a process of its own."""

import contextlib
import json
import re
import socket
import sqlite3
import subprocess
import sys
import time

from helpers import ROOT

import trickcore as tc


class Server:
    def __init__(self, database):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.database, self.url = database, f"http://127.0.0.1:{self.port}/"
        self.start()

    def start(self):
        options = [f"--port={self.port}", f"--database={self.database}"]
        self.process = subprocess.Popen([sys.executable, ROOT / "examples/web_table/app.py", *options])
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
        """The newest table's."""
        with contextlib.closing(sqlite3.connect(self.database)) as database:
            return tc.loads(
                database.execute("SELECT record FROM games ORDER BY id DESC").fetchone()[0], tc.Game
            )

    def replace_game(self, game):
        with contextlib.closing(sqlite3.connect(self.database)) as database, database:
            database.execute(
                "UPDATE games SET record = ? WHERE id = (SELECT max(id) FROM games)", [tc.dumps(game)]
            )


def assert_only_its_own_view(frames, game, seat):
    """Takes every update that a seat was sent in one deal, as text."""
    views, game = {}, game.copy()
    while True:
        views[len(game.view(seat).events)] = game.view(seat)
        if not game.history:
            break
        game.undo()
    told = []
    for update in map(json.loads, frames):
        told[update["since"] :] = map(tc.from_dict, update["events"])
        view = views[len(told)]
        assert (tuple(told), update["view"]) == (view.events, tc.to_dict(view, brief=True))
        text = json.dumps(update | {"glossary": None})
        hidden = set(view.unseen) - {view.called, *view.legal_moves()}
        names = {name for card in hidden for name in (str(card), view.rules.deck.name(card))}
        assert not re.findall(rf"\b({'|'.join(names) or 'nothing hidden'})\b", text)
    assert view.is_over
