"""The web table's routes and messages. test_web_page.py has its page."""

import contextlib
import json
import sqlite3
import urllib.error
import urllib.request

import pytest
from helpers import ROOT
from web_server import Server, assert_only_its_own_view

from trickcore.games._preset import BUILT_IN

websockets = pytest.importorskip("websockets.sync.client")
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def server_on(samples, folder):
    """With the database that an earlier release wrote."""
    with contextlib.closing(sqlite3.connect(folder / "tables.sqlite3")) as database:
        database.executescript((ROOT / "tests" / "samples" / samples / "web_table.sql").read_text())
    return Server(folder / "tables.sqlite3")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = server_on("v1", tmp_path_factory.mktemp("web"))
    yield server
    server.kill()


def post(server, path, **body):
    with OPENER.open(server.url + path, json.dumps(body).encode()) as response:
        return json.load(response)


@contextlib.contextmanager
def seated(server, token):
    """Yields a function that sends a request, if it is given one, and returns the next message."""
    with websockets.connect(f"ws://127.0.0.1:{server.port}/seat", proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"token": token}))

        def exchange(request=None):
            if request is not None:
                socket.send(request if isinstance(request, (str, bytes)) else json.dumps(request))
            return json.loads(socket.recv(60))

        yield exchange


def move_after(update):
    """The request for the first legal move, or None if there is none."""
    moves = update["view"]["legal_moves"]
    return {"move": moves[0], "at": update["at"]} if moves else None


def test_a_table_of_release_1_0_goes_on(server):
    with seated(server, "host-token") as host:
        update = host()
        assert [event["type"] for event in update["events"]] == ["dealt", "played"]
        assert (update["view"]["seat"], update["names"], update["friend"]) == (
            0,
            ["You", "Friend"],
            "invited",
        )
        with seated(server, post(server, "invitations", invitation="guest-invitation")["token"]) as guest:
            guest(move_after(guest()))
            assert (host()["friend"], host()["events"][1]["type"]) == ("here", "trick_won")
        assert host()["friend"] == "away"
    with pytest.raises(urllib.error.HTTPError, match="403"):
        post(server, "invitations", invitation="guest-invitation")


def test_it_offers_every_preset(server):
    with OPENER.open(server.url + "setup.json") as response:
        assert json.load(response)["games"].keys() >= BUILT_IN.keys()


@pytest.mark.parametrize("game", ["tarocchi", "chiamata", "hearts"])
@pytest.mark.slow
def test_a_seat_is_sent_only_its_own_view(server, game):
    with seated(server, post(server, "tables", game=game, opponent="expert")["token"]) as seat:
        updates = [seat()]
        while updates[-1]["view"]["phase"] != "over":
            updates.append(seat(move_after(updates[-1])))
    assert_only_its_own_view(map(json.dumps, updates), server.game(), 0)


def test_a_seat_needs_its_token_and_bad_requests_change_nothing(server):
    with pytest.raises(Exception, match="4403"), seated(server, "guess") as stranger:
        stranger()
    with seated(server, post(server, "tables", game="briscola", opponent="person")["token"]) as seat:
        card, before = move_after(seat())["move"], server.game()
        bad = [
            {"move": "pass", "at": 0},
            {"move": 3, "at": 0},
            "[",
            b"\x00",
            {"move": str(before.stock[0]), "at": 0},
            {"move": card},
            {"move": card, "at": 1},
        ]
        for request in (*bad, {"ask": "review"}, {"ask": "rematch"}, {"ask": "everything"}):
            assert "error" in seat(request)
        assert server.game() == before
        assert seat({"move": card, "at": 0})["at"] == 1
        assert seat({"ask": "hint"}) == {"error": "it is not your turn"}


def test_a_rematch_waits_for_both_friends_even_across_a_restart(tmp_path):
    server = server_on("v2", tmp_path)
    try:
        finished = server.game()
        with seated(server, "guest-token") as guest:
            guest()
            assert [guest({"ask": "rematch"})["rematch"] for _ in range(2)] == [[1], [1]]
        server.kill(), server.start()
        with seated(server, "host-token") as host:
            update = host()
            assert (update["view"]["phase"], update["rematch"], server.game()) == ("over", [1], finished)
            update = host({"ask": "rematch"})
        assert (update["since"], update["rematch"]) == (0, [])
        assert server.game().dealer == (finished.dealer + 1) % 4
    finally:
        server.kill()
