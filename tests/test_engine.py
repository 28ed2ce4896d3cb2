"""`trickcore engine`, as another program drives it."""

import io
import json
import subprocess
import sys
from subprocess import PIPE

import pytest
from helpers import ROOT, run_command, schema_validator

import trickcore as tc
from trickcore.cli import _rpc, _tables


class Engine:
    def __init__(self, process):
        self.process = process

    def send(self, line):
        self.process.stdin.write((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def ask(self, method, /, **params):
        answer = self.send({"jsonrpc": "2.0", "id": method, "method": method, "params": params})
        assert (answer["jsonrpc"], answer["id"], len(answer)) == ("2.0", method, 3)
        return answer

    def __call__(self, method, /, **params):
        return self.ask(method, **params)["result"]

    def finish(self, status):
        while status["turn"] is not None:
            status = self("play", table=status["table"], move=status["legal_moves"][0])
        return status


@pytest.fixture(scope="module")
def engine():
    with subprocess.Popen([sys.executable, "-m", "trickcore", "engine"], stdin=PIPE, stdout=PIPE) as process:
        yield Engine(process)
        process.stdin.close()
        assert (process.stdout.read(), process.wait()) == (b"", 0)


def test_it_plays_every_game_that_it_lists_as_the_library_does(engine):
    games = engine("games")
    assert [game["name"] for game in games][:2] == ["briscola", "tarocchi"] and len(games) == 14
    for listed in games:
        options = {name: option["default"] for name, option in listed["options"].items()}
        status = engine("start", game=listed["name"], options=options, seed=7)
        table, game = status["table"], tc.Game(tc.from_dict(engine("save", table=status["table"])).rules, 7)
        while (seat := game.turn) is not None:
            assert (status["turn"], status["legal_moves"]) == (seat, list(map(str, game.legal_moves())))
            game.play(move := engine("choose", table=table, player="random", seed=1))
            status = engine("play", table=table, move=move)
        assert status["is_over"] and tc.from_dict(engine("save", table=table)) == game
        assert tc.from_dict(engine("view", table=table, seat=1, brief=False)["view"]) == game.view(1)
        assert engine("glossary", table=table, language="es") == tc.glossary(game.rules, "es")
        assert engine("glossary", table=table, this_deal=True) == tc.glossary(game.view(None))
        assert engine("close", table=table) is None


def test_views_events_advice_review_undo_and_loading(engine):
    game = tc.Game(tc.Briscola(players=4), 3)
    for _ in range(9):
        game.play(game.legal_moves()[0])
    table, view = engine("load", record=tc.to_dict(game))["table"], game.view(2)
    seen = engine("view", table=table, seat=2, language="it")
    assert seen == {"view": tc.to_dict(view, brief=True), "prompt": view.prompt("it"), "match": None}
    told = engine("events", table=table, seat=2, since=3, language="fr")
    assert tuple(map(tc.from_dict, told)) == view.events[3:]
    assert told[0]["message"].startswith("Vous jouez")
    assert engine("svg", table=table, seat=2) == tc.svg(view)
    advice, choices = (
        engine("advise", table=table, effort=0.01),
        engine("review", table=table, seat=0, effort=0.01),
    )
    assert tuple(map(tc.from_dict, advice)) == tc.ai.advise(game.view(game.turn), effort=0.01)
    assert tuple(map(tc.from_dict, choices)) == tc.ai.review(game, 0, effort=0.01)
    assert engine("choose", table=table, effort=0.01) == advice[0]["move"]
    for record in (*told, *advice, *choices, seen["view"]):
        schema_validator().validate(record)
    other = engine("load", record=tc.dumps(game))["table"]
    assert engine("undo", table=table)["move"] == str(game.history[-1])
    assert tc.from_dict(engine("save", table=other)) == game != tc.from_dict(engine("save", table=table))


def test_a_match_goes_from_deal_to_deal_until_a_seat_resigns(engine):
    status = engine.finish(engine("start", game="Oh Hell", options={"tricks": 2}, deals=3, seed="1"))
    table = status["table"]
    assert (status["phase"], status["is_over"]) == ("over", False)
    status = engine("next_deal", table=table)
    assert engine("play", table=table, move=1)["turn"] == (status["turn"] + 1) % 4
    assert engine("resign", table=table, seat=0) == engine("status", table=table)
    match = engine("view", table=table, seat=1)["match"]
    assert (len(match["sheet"]), match["resigned"], match["is_over"]) == (1, 0, True)
    assert "Seat 0 resigned." in match["message"]
    assert engine.ask("play", table=table, move="0")["error"]["message"] == "the match is over"
    assert tc.from_dict(engine("save", table=table)).resigned == 0


def test_an_answer_to_a_seat_holds_nothing_of_another_hand(engine):
    table, game = engine("start", game="briscola", seed=1)["table"], tc.Game(tc.Briscola(), 1)
    refused = engine.ask("play", table=table, move=str(game.hand(0)[0]), seat=1, language="it")["error"]
    assert refused == {
        "code": 1,
        "message": "non è il tuo turno",
        "data": {"reason": "out_of_turn", "legal": []},
    }
    assert engine("play", table=table, move=str(game.hand(0)[0]), seat=0)["legal_moves"] == []


@pytest.mark.parametrize("move", ["ace of cups", "knave of coins"], ids=["illegal", "legal"])
@pytest.mark.parametrize("by_name", [True, False])
def test_a_spectator_cannot_play_and_is_shown_no_hand(engine, move, by_name):
    table = engine("start", game="briscola", seed=7)["table"]
    params = {"table": table, "move": move, "seat": None, "language": "en"}
    answer = engine.send(request("play") | {"params": params if by_name else list(params.values())})
    message, data = "a spectator has no seat, and cannot move", {"reason": "out_of_turn", "legal": []}
    assert answer["error"] == {"code": 1, "message": message, "data": data}
    assert tc.from_dict(engine("save", table=table)) == tc.Game(tc.Briscola(), 7)


def test_a_null_for_any_other_optional_param_is_its_default(engine):
    table = engine("start", game="briscola", seed=7)["table"]
    calls = {
        "view": ([table, 1], [None] * 3),
        "events": ([table, None], [None] * 3),
        "glossary": ([table], [None] * 2),
        "svg": ([table, 0], [None] * 2),
        "choose": ([table], [None] * 3),
        "advise": ([table], [None] * 2),
        "review": ([table, 0], [None] * 2),
    }
    for method, (params, nulls) in calls.items():
        short, long = (engine.send(request(method) | {"params": params + rest}) for rest in ([], nulls))
        assert short["result"] == long["result"]
    assert engine("play", table=table, move="JD", seat=0, language=None)["turn"] == 1


def test_only_the_seat_that_asks_is_spoken_to(engine):
    table = engine("start", game="briscola", seed=7)["table"]
    told = {seat: engine("events", table=table, seat=seat, names=[None, None]) for seat in (0, 1, None)}
    assert [events[0]["message"][:12] for events in told.values()] == [
        "Seat 1 deals",
        "You deal. Th",
        "Seat 1 deals",
    ]


def test_a_number_of_21_digits_is_read(engine):
    answer = engine.send(request("start", game="briscola", seed=10**20) | {"id": 10**20 + 1})
    assert answer["id"] == 10**20 + 1
    assert answer["result"]["legal_moves"] == list(map(str, tc.Game(tc.Briscola(), 10**20).legal_moves()))


@pytest.mark.parametrize(
    "params", ["[" + "9" * 5000 + "]", "[" * 40 + "]" * 40, '{"id": 1, "id": "}"}'], ids=range(3)
)
def test_a_request_that_is_past_a_limit_is_answered_under_its_id(engine, params):
    line = '{"jsonrpc": "2.0", "method": "start", "params": %s, "id" : %s}'
    alone, batch = line % (params, '"a\\"b"'), f"[{line % ('[]', 7)}, {line % (params, 8)}]"
    assert (engine.send(alone.encode())["id"], engine.send(alone.encode())["error"]["code"]) == (
        'a"b',
        -32700,
    )
    assert [answer["id"] for answer in engine.send(batch.encode())] == [7, 8]


def test_input_as_other_languages_write_it(engine):
    request = {"jsonrpc": "2.0", "id": 1.0, "method": "start", "params": ["briscola", {"players": 4.0}, 7.0]}
    answer = engine.send(b"\r\n\n" + json.dumps(request).encode("utf-8-sig") + b"\r")
    assert answer["result"]["legal_moves"] == list(map(str, tc.Game(tc.Briscola(players=4), 7).legal_moves()))
    declared = tc.Rules(name="ours", players=2, hand_size=5, trick=tc.Briscola().trick)
    assert len(engine("start", game=tc.to_dict(declared))["legal_moves"]) == 5


def test_batches_and_notifications(engine):
    table = engine("start", game="tarocchi")["table"]
    passes = {"jsonrpc": "2.0", "method": "play", "params": [table, "pass"]}
    unanswered = json.dumps([passes, {"jsonrpc": "2.0", "method": "nothing"}]).encode() + b"\n"
    answers = engine.send(unanswered + json.dumps([passes, 5, passes | {"id": None}]).encode())
    assert (answers[0]["error"]["code"], answers[1]["result"]["is_over"], len(answers)) == (-32600, True, 2)


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


BAD = [
    (b"play 1", -32700, "not whole, valid JSON"),
    (b'{"method": "\xff"}', -32700, "valid JSON"),
    (b"[" * 100_000, -32700, "nested deeper"),
    (b"9" * 5000, -32700, "too long"),
    (b"[]", -32600, "from 1 to 1000"),
    ([{}] * 1001, -32600, "from 1 to 1000"),
    (b"null", -32600, "must be an object"),
    (b'{"jsonrpc": "2.0", "id": NaN, "method": "games"}', -32600, "id must be"),
    ({"id": 1, "method": "games"}, -32600, "jsonrpc"),
    (request("games") | {"params": 3}, -32600, "params must be"),
    (request("_held"), -32601, "no method '_held'; try games, start"),
    (request("\ud800"), -32601, "no method"),
    (request("start"), -32602, "required argument: 'game'"),
    (request("start", game="poker"), -32602, "game must be briscola, tarocchi"),
    (request("start", game="hearts", options={"sun": 1}), -32602, "no option 'sun'"),
    (request("start", game="briscola", options={"players": 5}), -32602, "players must be"),
    (request("start", game="briscola", players=4), -32602, "argument 'players'; this method takes game,"),
    (request("load", record=tc.to_dict(tc.Briscola())), -32602, "not a Game or a Match"),
    (request("play", table=..., move="kng of cups"), -32602, "did you mean"),
    (request("play", table=..., move=None), -32602, "move must be"),
    (request("play", table=..., move="pass"), 1, "a card is needed"),
    (request("play", table=..., move="JD", language="xx"), -32602, "language must be"),
    (request("play", table=True, move="JD"), 2, "no table True"),
    (request("undo", table=...), -32602, "no move to undo"),
    (request("view", table=..., seat=2), -32602, "seat must be from 0 to 1"),
    (request("advise", table=..., effort=1e9), -32602, "effort must be"),
    (request("resign", table=..., seat=0), -32602, "not a match"),
    (request("close", table=[]), 2, "no table"),
]


@pytest.mark.parametrize(("line", "code", "cause"), BAD, ids=range(len(BAD)))
def test_a_bad_line_gets_an_error_and_nothing_is_lost(engine, line, code, cause):
    table = engine("start", game="briscola", seed=7)["table"]
    if not isinstance(line, bytes):
        line = json.dumps(line, default=lambda _: table).encode()
    error = engine.send(line)["error"]
    assert error["code"] == code and cause in error["message"]
    assert tc.from_dict(engine("save", table=table)) == tc.Game(tc.Briscola(), 7)


def test_no_value_of_any_param_is_an_internal_error(engine):
    table = engine("start", game="tarocchi", deals=2, seed=7)["table"]
    sound = {"table": table, "seat": 0, "move": "pass", "game": "hearts", "record": "{}", "effort": 0.001}
    codes = set()
    for name, method in _rpc.Server(_tables.Tables().methods()).methods.items():
        for param in method.names:
            for value in (None, True, -1, 1e300, 0.5, "", "\ud800", [], [[]], {}, {"x": {}}):
                answer = engine.ask(
                    name, **{p: sound[p] for p in method.names if p in sound} | {param: value}
                )
                codes.add(answer.get("error", {}).get("code"))
    assert codes == {None, 1, 2, -32602}


def test_an_oversized_line_is_passed_over(engine):
    table = engine("start", game="briscola", seed=7)["table"]
    line = json.dumps(request("close", table=table)).encode()
    assert "32 MiB" in engine.send(b" " * (32 * 2**20 + 5) + line)["error"]["message"]
    assert engine.send(request("load", record="x" * 32 * 2**20))["id"] == 1
    assert engine("status", table=table)["turn"] == 0


def test_it_holds_ten_thousand_tables_and_no_more():
    start, answers = json.dumps(request("start", game="briscola", seed=1)), io.BytesIO()
    lines = [*[start] * 10_001, json.dumps(request("close", table=5)), start]
    _rpc.Server(_tables.Tables().methods()).serve(io.BytesIO("\n".join(lines).encode()), answers)
    *_, last, full, _, again = map(json.loads, answers.getvalue().splitlines())
    assert (last["result"]["table"], full["error"]["code"], again["result"]["table"]) == (10_000, 3, 10_001)


def test_the_manuals_conversation():
    lines = [line.strip() for line in (ROOT / "docs" / "engine.rst").read_text("utf-8").splitlines()]
    sent, shown = ([line[2:] for line in lines if line.startswith(mark)] for mark in ("→ ", "← "))
    answers = run_command("engine", input="\n".join(sent)).stdout.splitlines()
    assert len(sent) > 2 and list(map(json.loads, answers)) == list(map(json.loads, shown))
