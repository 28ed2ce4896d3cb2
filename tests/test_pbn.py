"""Reading and writing Portable Bridge Notation."""

import io
import pickle
import random

import pytest
from fuzz.damage_pbn import BOARD, check, damaged
from helpers import ROOT, after, finished_by_heuristic, positions, run_command
from hypothesis import given
from hypothesis import strategies as st

import trickcore as tc
from trickcore import pbn

DEAL = '[Deal "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"]'
FILES = ROOT.parent / "shared" / "data" / "pbn"


def only(text):
    (board,) = pbn.loads(text)
    return board


def moves(game):
    deck = game.rules.deck
    return " ".join(
        deck.code(m) if isinstance(m, tc.Card) else str(m).removeprefix("bid ") for m in game.history
    )


def random_games(count):
    """At every stage of the deal."""
    for seed in range(count):
        history = list(positions(tc.Bridge(vulnerable=["none", "ns", "ew", "both"][seed // 4 % 4]), seed))
        yield random.Random(seed).choice([*history, *history[-1:] * 30])


def test_a_board_with_all_that_real_files_have():
    board = only(BOARD)
    game = board.game
    assert moves(game) == "pass 1S double 2S pass pass pass AH 8H 5H 2H KH 9H 6H 3H 5C 2C AC"
    assert (game.dealer, game.soloist, game.rules.vulnerable, game.is_over) == (1, 2, "ns", False)
    assert (board.tags["Event"], board.tags["Result"]) == ('The "Spring" Cup; day {1}', "8")
    assert board.notes == {1: "!", 2: "$2", 3: "weak", 7: "top of a sequence"}
    assert board.tables == {"ScoreTable": [["Ann; Bo", "110"], ["Cy", "-50"]]}
    assert board.comments == ["a club game", "East thought\n\nfor long", "claimed"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\r\r\n"),
        lambda text: "\n\n" + text.rstrip() + "\x1a",
        lambda text: text.replace("Pass", "pass").replace("HA", "ha").replace("[Deal ", "[ deal  "),
        lambda text: text.replace("T98", "8910"),
        lambda text: text.replace("]\n[Dealer", "] [Dealer").replace('"E"]\n', '"E"] '),
        lambda text: text.replace(" 432.AKQJ.T98.765", " -"),
        lambda text: text.replace('[Auction "E"]\n', '[Auction "W"]\n- - '),
        lambda text: text.replace('[Dealer "E"]\n', "").replace('[Vulnerable "NS"]\n', ""),
        lambda text: text.replace("AP", ""),
        *(lambda text, name=name: text.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_it_reads_the_same_however_it_was_saved(save):
    board, clean = only(save(BOARD)), only(BOARD)
    assert (board.game, board.notes, board.tables) == (clean.game, clean.notes, clean.tables)


def test_a_value_may_repeat_an_earlier_boards():
    text = f'[Event "##Cup"]\n[Site "Rome"]\n{DEAL}\n\n[Site "#"]\n[Room "#"]\n[Deal "#"]\n\n'
    text += f'[Event "Plate"]\n{DEAL}\n\n{DEAL}'
    first, second, third, fourth = pbn.loads(text)
    assert fourth.tags["Event"] == "Plate"
    assert (first.tags["Event"], second.game, third.tags["Event"]) == ("Cup", first.game, "Plate")
    assert second.tags == first.tags | {"Room": ""}
    assert "Site" not in third.tags


def test_play_may_follow_an_auction_that_stops_short():
    board = only(BOARD.replace("2S =1=", "*"))
    assert moves(board.game) == "pass 2S pass pass pass AH 8H 5H 2H KH 9H 6H 3H 5C 2C AC"
    assert (board.has_auction, board.notes) == (False, {5: "top of a sequence"})


def test_other_tags_are_written_in_order_with_a_backslash_doubled_except_in_a_table():
    tags = {"Room": r"a\b", "Annotator": "", "ScoreTable": r"Rank\2R"}
    lines = pbn.dumps(pbn.Board(tc.Game(tc.Bridge(), 1), tags)).splitlines()
    assert lines[-3:] == ['[Annotator ""]', r'[Room "a\\b"]', r'[ScoreTable "Rank\2R"]']


def test_a_contract_without_its_auction_is_played_and_written_so():
    board = only(f'{DEAL}\n[Contract "3NTX"]\n[Declarer "W"]\n[Play "N"]\nSA S8 S5 S2')
    assert moves(board.game) == "pass pass pass 3NT double pass pass pass AS 8S 5S 2S"
    assert not board.has_auction
    assert "Auction" not in pbn.dumps(board)
    assert only(pbn.dumps(board)).game == board.game
    assert only(DEAL).game.history == ()
    assert only(f'{DEAL}\n[Contract "Pass"]').game.is_over


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("N:AKQJ", "N:AKQ", 8, "Deal gives North 12 cards, not 13"),
        ("N:AKQJ", "N:AKQT", 8, "Deal has ST twice"),
        ("N:AKQJ", "N:AKQZ", 8, "'SZ', which is not a card"),
        ("N:AKQJ.T98.765.432 T98.765.432.AKQJ", "N:- -", 8, "more than one unknown hand"),
        ("[Deal ", "[Deel ", 1, "the board has no Deal"),
        ('"NS"', '"some"', 7, "Vulnerable must be None, NS, EW or All, not 'some'"),
        ('[Dealer "E"]', '[Dealer "S"]', 12, "the auction must begin with the dealer, South"),
        ('[Dealer "E"]', "[Dealer E]", 6, "is not a tag"),
        ("2S =1=", "1H", 13, "1H by North is illegal: it does not beat the last bid"),
        ("2S =1=", "X", 13, "X by North is illegal"),
        ("2S =1=", "8S", 13, "'8S' is not a call"),
        ("2S =1=", "^I 1H", 13, "marks an irregularity"),
        ("AP", "AP Pass", 16, "Pass is illegal: the auction is over"),
        ('[Contract "2S"]', '[Contract "4S"]', 10, "Contract is 4S, but the auction gives 2S"),
        ('[Declarer "S"]', '[Declarer "N"]', 9, "the auction makes South the Declarer"),
        ("HK H9", "HK SA", 20, "SA by North is illegal: that hand can follow suit"),
        ("HK H9", "HK HQ", 20, "HQ by North is illegal: that hand does not hold it"),
        ("; claimed", "{claimed", 22, "a comment has no closing brace"),
        ('[Result "8"]', DEAL, 11, "an empty line must come between boards"),
        ('[Result "8"]', "".join(f'[T{n} ""]' for n in range(200)), 11, "at most 200 tags"),
        ("Rome", "e" * 10_001, 5, "at most 10,000 characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_board_has_its_line_and_cause_and_may_be_skipped(old, new, line, cause):
    text = f"{BOARD.replace(old, new)}\n{DEAL}\n"
    with pytest.raises(pbn.InvalidBoard, match=f"^line {line}: .*{cause}") as caught:
        pbn.loads(text)
    errors = []
    assert pbn.loads(text, errors.append)[0].tags["Deal"] in DEAL
    assert [(error.line, str(error)) for error in pickle.loads(pickle.dumps(errors))] == [
        (line, str(caught.value))
    ]


def test_what_is_not_pbn_is_refused():
    with pytest.raises(tc.InvalidRecord, match="limit of 32 MiB"):
        pbn.loads(" " * (pbn.MAX_SIZE + 1))
    with pytest.raises(tc.InvalidRecord, match="Latin-1"):
        pbn.loads('[Site "Málaga"]'.encode("latin-1"))
    with pytest.raises(pbn.InvalidBoard, match=r"line 1: 'deals\.pbn' comes before any tag"):
        pbn.loads("deals.pbn")
    with pytest.raises(TypeError, match="must be a str or bytes"):
        pbn.loads(ROOT)
    assert pbn.loads("") == pbn.loads(pbn.dumps([])) == []


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (tc.Game(tc.Hearts(), 1), "only games of Bridge"),
        (tc.Game(tc.Bridge().replace(dummy=False), 1), "with its usual rules"),
        (tc.Game(tc.Bridge(), 1).view(0), "must be a Game, a Board"),
        (pbn.Board(tc.Game(tc.Bridge(), 1), {'A "1"] [B': ""}), "a tag's name"),
        (pbn.Board(tc.Game(tc.Bridge(), 1), {"Board": 1}), "the tag Board must be a str"),
        (pbn.Board(tc.Game(tc.Bridge(), 1), {"Site": "e" * 10_001}), "at most 10,000 characters"),
        (pbn.Board(tc.Game(tc.Bridge(), 1), tables={"ScoreTable": []}), "needs a tag of that name"),
    ],
)
def test_what_pbn_cannot_hold_is_refused(board, cause):
    with pytest.raises((tc.TrickcoreError, TypeError), match=cause):
        pbn.dumps(board)


def test_games_at_any_stage_come_back():
    games = list(random_games(64))
    assert [board.game for board in pbn.loads(pbn.dumps(games))] == games


def test_a_match_is_written_as_its_boards():
    match = finished_by_heuristic(tc.Match(tc.Bridge(), deals=18, seed=1))
    boards = pbn.loads(pbn.dumps(match))
    assert [board.tags["Board"] for board in boards] == [str(n + 1) for n in range(len(match.games))]
    assert [board.game for board in boards] == list(match.games)


@given(st.lists(st.sampled_from([*'"\\#[]{};% aé\n\r\x1b\u2028', "##", "\n\n", DEAL])).map("".join))
def test_text_stays_text(text):
    game, line = (
        only(BOARD).game,
        " ".join(text.replace("\x1b", " ").splitlines()) + " " * text.endswith(("\n", "\r", "\u2028")),
    )
    board = pbn.Board(game, {"Event": text, "Room": text, "ATable": text}, {0: text}, comments=[text])
    board.tables["ATable"] = [[text, text]]
    first, second = pbn.loads(pbn.dumps([board, game]))
    assert (first.game, second.game, second.tags["Event"], "Room" in second.tags) == (game, game, "?", False)
    assert first.tags["Event"] == first.tags["Room"] == first.notes.get(0, "") == line
    assert (first.comments, first.tables["ATable"]) == ([line.strip()], [[line.replace('"', "'")] * 2])


@given(st.randoms(use_true_random=True))
def test_a_damaged_file_is_refused_or_comes_back(rng):
    for _ in range(10):
        assert check(damaged(rng)) in ("read", "refused")


@pytest.mark.skipif(not FILES.exists(), reason="the tournament files are not beside this checkout")
@pytest.mark.parametrize(("name", "count"), [("pairs", 26), ("teams-1996", 32), ("teams-2001", 32)])
def test_real_files_load_as_their_tags_say(name, count):
    boards = pbn.loads((FILES / f"{name}.pbn").read_bytes())
    assert len(boards) == count
    for board, again in zip(boards, pbn.loads(pbn.dumps(boards)), strict=True):
        game, tags = board.game, board.tags
        assert (again.game, again.tables) == (game, board.tables)
        assert not tags["Event"].startswith("#")
        if tags["Contract"] == "Pass":
            assert (game.is_over, game.soloist) == (True, None)
            continue
        bid = [str(move) for move in game.history if str(move).startswith("bid ")][-1]
        assert (bid[4:] + "X" * game.doubles, "NESW"[game.soloist]) == (tags["Contract"], tags["Declarer"])
        assert 0 <= int(tags["Result"]) - game.points[game.soloist] <= 13 - len(game.tricks)


def test_endplay_reads_what_we_write_and_we_read_what_it_writes():
    theirs = pytest.importorskip("endplay.parsers.pbn")
    types = pytest.importorskip("endplay.types")
    games = [game for game in random_games(48) if game.soloist is not None]
    ours = [only(BOARD), *map(pbn.Board, games), pbn.Board(after(tc.Game(tc.Bridge(), 1), *["pass"] * 4))]
    boards = theirs.loads(pbn.dumps(ours))
    for board, game in zip(boards[1:-1], games, strict=True):
        cards = [game.rules.deck.code(move) for move in game.history if isinstance(move, tc.Card)]
        assert board.play == [types.Card(code[-1] + code[:-1].replace("10", "T")) for code in cards]
        assert len(board.auction) == len(game.history) - len(cards)
        assert types.Contract.from_auction(board.dealer, board.auction).declarer == game.soloist
        assert not game.is_over or board.contract.score(board.vul) == game.scores[game.soloist]
    assert boards[0].auction[3].announcement == "weak"
    written = io.StringIO()
    theirs.dump(boards, written)
    assert [board.game for board in pbn.loads(written.getvalue())] == [board.game for board in ours]


def test_replay_shows_the_good_boards_and_reports_the_bad(tmp_path):
    path, name = tmp_path / "CLUB.PBN", '[West "Jos\xe9 \x1b[31m"]\n[Dealer'
    path.write_bytes(f'{BOARD.replace("[Dealer", name)}\n[Deal "N:"]\n'.encode("latin-1"))
    done = run_command("replay", path, "--review", 2, check=False)
    assert "The contract is 2♠. The soloist is South." in done.stdout
    assert "Jos\ufffd [31m plays the ace of hearts." in done.stdout
    assert "The record gives the soloist's side 8 tricks.\nReview (South). Choices:" in done.stdout
    assert (done.returncode, "line 29: Deal must be" in done.stderr) == (1, True)
    assert (
        "there is no board '3'" in run_command("replay", "-", "--board", 3, input=BOARD, check=False).stderr
    )
