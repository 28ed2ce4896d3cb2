import ast
import graphlib
import re
from pathlib import Path

import public_api
import pytest
from helpers import ROOT, run_python

SOURCE = ROOT / "src" / "trickcore"
# Bottom floor first, and left to right. A part may import only those before it.
FLOORS = [
    ["_messages", "errors", "_engine", "_plumbing", "include"],
    ["cards", "tricks"],
    ["declaring", "scoring", "rules"],
    ["view", "game", "advice"],
    ["stages", "events", "games", "match", "records", "pbn"],
    ["ai", "simulation", "solver", "drawing", "capi"],
    ["batch", "tournament", "training"],
    ["envs", "cli", "__main__", "__init__"],
]
PARTS = [part for floor in FLOORS for part in floor]
ENGINE_FLOORS = ["base", "rules", "knowledge", "simulate", "solver", "network", "players", "training"]
IMPORT = re.compile(r"^\s*(?:from|c?import) trickcore(?:\.(\w+)| c?import ([\w, ]+))", re.MULTILINE)


def sources():
    return [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".pyi", ".pyx", ".pxd")]


def test_a_part_imports_only_from_below_or_from_its_left():
    imports = 0
    for path in sources():
        part = path.relative_to(SOURCE).parts[0].split(".")[0]
        for module, names in IMPORT.findall(path.read_text("utf-8")):
            for imported in [module] if module else names.replace(",", " ").split():
                # Only the stub of View.events looks up, for the union of every stage's events.
                is_allowed = PARTS.index(imported) <= PARTS.index(part) or (path.suffix, imported) == (
                    ".pyi",
                    "events",
                )
                assert is_allowed, f"{path} imports {imported}"
                imports += 1
    assert imports > 200


def files_imported_by(path):
    """Even inside a function. What is only for a type checker does not run, and a .pxd needs only others."""
    text = re.sub(r"(?m)^if (\w+\.)?TYPE_CHECKING:.*\n(    .*\n|\n)*", "", path.read_text("utf-8"))
    for module, verb, names in re.findall(r"(?m)^\s*from (trickcore[\w.]*) (c?import) (\([^)]*\)|.*)", text):
        base = SOURCE.parent.joinpath(*module.split("."))
        for name in re.findall(r"\w+", re.sub(r" as \w+|#.*", "", names)):
            endings = [".pxd"] if verb == "cimport" else [".py", ".pyx", "/__init__.py"]
            files = [Path(f"{start}{ending}") for start in (base / name, base) for ending in endings]
            yield next(filter(Path.exists, files))


def test_no_file_imports_in_a_circle():
    graph = {path: set(files_imported_by(path)) for path in sources() if path.suffix != ".pyi"}
    assert sum(map(len, graph.values())) > 1000
    graphlib.TopologicalSorter(graph).prepare()  # raises CycleError, which lists the circle


def test_the_top_level_has_only_three_private_parts():
    assert sorted(part for part in PARTS if re.match("_[a-z]", part)) == ["_engine", "_messages", "_plumbing"]
    assert {path.relative_to(SOURCE).parts[0].split(".")[0] for path in sources()} == {*PARTS}


@pytest.mark.parametrize(
    ("names", "most"),
    [
        ("NameTrump|NAME_TRUMP|name_trump|NAMING_TRUMP|TrumpNamed", 10),
        ("PassCards|PASS_CARDS|pass_cards|PASSING|CardPassed", 16),
    ],
)
def test_a_stage_is_named_in_few_files(names, most):
    """By its class, its kind in the engine, its phase or its event. Its texts are in the catalogues."""
    files = [path for path in [*sources(), *SOURCE.rglob("*.[ch]")] if path.parent.name != "_messages"]
    naming = [path.name for path in files if re.search(names, path.read_text("utf-8"))]
    assert 5 < len(naming) <= most, naming


def engine_files():
    paths = (SOURCE / "_engine").rglob("*")
    return {path: path.read_text("utf-8") for path in paths if path.suffix in (".pyx", ".pxd", ".c", ".h")}


def test_a_folder_of_the_engine_imports_only_from_below():
    crossings = set()
    for path, text in engine_files().items():
        folder = path.relative_to(SOURCE / "_engine").parts[0]
        for used in re.findall(
            r'(?:from trickcore\._engine\.|(?:from|#include) "(?:\.\./)*(?=\w+/))(\w+)', text
        ):
            assert ENGINE_FLOORS.index(used) <= ENGINE_FLOORS.index(folder), f"{path} imports {used}"
            crossings.add((folder, used))
    assert {folder for folder, used in crossings if used == "base"} == set(ENGINE_FLOORS)


def serves_one_game(text):
    """Whether it names a built-in game, even in a comment, or has a constant for its deck's size or score."""
    return bool(re.search(r"(?i:briscola|tarocchi)|\b(DECK_SIZE|DECIDED|TARGET) = \d", text))


def test_no_part_of_the_engine_serves_one_game():
    assert [path.name for path, text in engine_files().items() if serves_one_game(text)] == []


def test_importing_and_playing_load_no_third_party_package():
    script = """
import sys
before = set(sys.modules)
import trickcore as tc
game = tc.Game(tc.Tarocchi())
tc.loads(tc.dumps(game)), tc.simulate(game, 1), tc.ai.Heuristic()(game.view(0)), tc.svg(game.view(0))
print(sorted({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))
"""
    loaded = ast.literal_eval(run_python("-c", script).stdout)
    # Every Cython module registers its runtime under these names.
    assert [name for name in loaded if not name.startswith(("_cython_", "cython_runtime"))] == ["trickcore"]


def test_the_public_api_is_the_pinned_one():
    assert public_api.listing() == public_api.PINNED.read_text().splitlines()
