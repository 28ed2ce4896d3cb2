"""Builds the shipped examples against the installed package, and runs them."""

import ctypes
import shutil
from pathlib import Path

import pytest
from conformance import compiled
from helpers import ROOT, finished, run_python

import trickcore as tc
from trickcore import capi

BEATS_RANDOM = """
import trickcore as tc
from {module} import monte_carlo
for rules in tc.Briscola(), tc.Tarocchi():
    print(tc.arena(rules, lambda view: monte_carlo(view, 20), tc.ai.Random(), 40, seed=1).interval[0] > 0.5)
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples" / "compiled", tmp_path_factory.mktemp("capi") / "compiled")
    run_python("setup.py", "build_ext", "--inplace", cwd=folder)
    return folder


@pytest.mark.parametrize("kind", ["cython", "numba"])
def test_monte_carlo_beats_random(built, kind):
    if kind == "numba":
        pytest.importorskip("numba")
    assert (
        run_python("-c", BEATS_RANDOM.format(module=f"monte_carlo_{kind}"), cwd=built).stdout
        == "True\nTrue\n"
    )


def test_the_c_example_plays_as_python_does(built):
    game = finished(tc.Game(tc.Tarocchi(), 1))
    script = (
        "import first_moves as m, trickcore as tc; print(m.points(tc.Game(tc.Tarocchi(), 1))); m.points(1)"
    )
    done = run_python("-c", script, cwd=built, check=False)
    assert int(done.stdout) == game.points[0]
    assert "TypeError: game must be a Game" in done.stderr


def run_built_against(header, folder):
    (folder / "trickcore.h").write_text(header)
    shutil.copy(ROOT / "examples" / "compiled" / "first_moves.c", folder)
    build = "import setuptools as s; s.setup(ext_modules=[s.Extension('first_moves', ['first_moves.c'])])"
    run_python("-c", build, "build_ext", "--inplace", cwd=folder)
    script = "import first_moves as m, trickcore as tc; print(m.points(tc.Game(tc.Briscola(), 1)))"
    return run_python("-c", script, cwd=folder, check=False)


def test_a_version_mismatch_fails_at_import(tmp_path):
    header = Path(tc.get_include(), "trickcore.h").read_text().replace("API_VERSION 2", "API_VERSION 3")
    assert "ImportError: this code was built for version 3" in run_built_against(header, tmp_path).stderr


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_code_that_was_built_for_a_released_version_still_runs(version, tmp_path):
    game = finished(tc.Game(tc.Briscola(), 1))
    header = (ROOT / "tests" / "samples" / version / "trickcore.h").read_text()
    assert run_built_against(header, tmp_path).stdout == f"{game.points[0]}\n"


def test_each_version_has_its_own_number_and_functions():
    pointer_in = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_int), ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    assert [pointer_in(capi.table(version), b"trickcore.capi")[0] for version in (1, 2)] == [1, 2]
    assert capi.address("play", 1) == capi.address("play", 2)
    with pytest.raises(tc.TrickcoreError, match="observe needs version 2"):
        capi.address("observe", 1)


def test_an_observation_for_a_seat_that_the_game_lacks_is_refused():
    game, state, written = tc.Game(tc.Briscola(), 1), (ctypes.c_uint64 * 128)(), (ctypes.c_uint8 * 339)()
    compiled("load", ctypes.c_int, ctypes.c_void_p, ctypes.py_object, kind=ctypes.PYFUNCTYPE)(state, game)
    observe = compiled("observe", ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p, version=2)
    assert [observe(state, seat, written) for seat in (-2, 2, 15)] == [-1] * 3
    assert not any(written)


def test_the_table_samples_as_from_view_does_and_refuses_illegal_actions():
    from ctypes import CFUNCTYPE, PYFUNCTYPE, c_int, c_int32, c_uint8, c_uint64, c_void_p, py_object

    def function(name, result, *arguments, kind=CFUNCTYPE):
        return kind(result, *arguments)(capi.address(name, 1))

    play, listed = (
        function("play", c_int, c_void_p, c_int),
        function("legal_moves", c_int, c_void_p, c_void_p),
    )
    result = function("result", c_int, c_void_p, c_void_p, c_void_p)
    view = tc.Game(tc.Tarocchi(), 1).view(0)
    game, state, actions, points = (
        tc.Game.from_view(view, 9),
        (c_uint64 * 128)(),
        (c_uint8 * 80)(),
        (c_int32 * 8)(),
    )
    sampler = function("sampler", c_void_p, py_object, kind=PYFUNCTYPE)(view)
    function("sample", None, c_void_p, c_void_p, c_uint64)(state, sampler, 9)
    while not game.is_over:
        legal = list(map(game.rules.action, game.legal_moves()))
        assert {play(state, action) for action in range(-2, 300) if action not in legal} == {-1}
        count = listed(state, actions)
        assert (actions[:count], result(state, points, None)) == (legal, -1)
        assert function("turn", c_int, c_void_p)(state) == game.turn
        assert play(state, legal[0]) == 0
        game.play(game.legal_moves()[0])
    assert result(state, points, None) == 3
    assert tuple(points[:3]) == game.points
