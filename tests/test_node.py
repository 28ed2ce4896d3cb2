"""The Node client, the TypeScript types and the Pyodide wheel. `make test-node` builds what they need."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, run_python

import trickcore as tc

pytestmark = pytest.mark.node
EXAMPLES, TOOLS = ROOT / "examples" / "node", ROOT / "build" / "node" / "node_modules" / ".bin"


def run(*command, **options):
    settings = {**os.environ, "TRICKCORE": str(Path(sys.executable).with_name("trickcore"))}
    return subprocess.run(
        command, env=settings, capture_output=True, encoding="utf-8", timeout=600, **options
    )


def output_of(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("rules", "language"), [(tc.Briscola(), "en"), (tc.Hearts(), "fr")], ids=repr)
def test_the_client_plays_a_deal(rules, language):
    game = tc.Game(rules, 7)
    while (seat := game.turn) is not None:
        game.play((tc.ai.Heuristic() if seat else tc.ai.Expert())(game.view(seat)))
    told = [event.message([None, *[""] * (rules.players - 1)], language) for event in game.view(0).events]
    assert output_of("node", EXAMPLES / "play.mjs", rules.name, language).splitlines() == told


def test_the_client_reports_an_error():
    done = run("node", EXAMPLES / "play.mjs", "poker")
    assert done.returncode and "game must be briscola" in done.stderr


def test_the_schema_gives_types_that_a_client_can_use_and_that_every_sample_has(tmp_path):
    types = output_of(TOOLS / "json2ts", input=json.dumps(tc.record_schema()))
    (tmp_path / "trickcore.d.ts").write_text(types)
    shutil.copy(EXAMPLES / "typed_client.ts", tmp_path)
    view = tc.Game(tc.Hearts(), 1).view(0)
    records = [path.read_text("utf-8") for path in (ROOT / "tests" / "samples").glob("v*/*.json")]
    records += [tc.dumps(view, brief=True), json.dumps(tc.glossary(view.rules))]
    lines = [f"export const record{n}: TrickcoreRecord = {record};" for n, record in enumerate(records)]
    lines.insert(0, 'import type { TrickcoreRecord } from "./trickcore";')
    (tmp_path / "samples.ts").write_text("\n".join(lines), "utf-8")
    options = ["--strict", "--noEmit", "--target", "es2022", "--module", "preserve"]
    assert output_of(TOOLS / "tsc", *options, "typed_client.ts", "samples.ts", cwd=tmp_path) == ""


def test_pyodide_gives_the_native_results_on_the_simd128_kernels():
    script = ROOT / "tests" / "fingerprint.py"
    kernel, *results = output_of("node", ROOT / "platforms" / "pyodide.mjs", script).splitlines()
    assert (kernel, results) == ("simd128", run_python(script).stdout.splitlines()[1:])
    assert len(results) > 150
