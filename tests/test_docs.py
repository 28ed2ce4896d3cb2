"""Every example in the README and the manual runs."""

import os
import re
import shlex
import sys

import pytest
from fuzz.damage_pbn import BOARD
from helpers import ROOT, run_command, run_python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.rst"))]
# The manual imports from the examples.
WITH_EXAMPLES = {"PYTHONPATH": os.pathsep.join([str(ROOT / "examples"), *sys.path])}


def pages_with(pattern):
    return pytest.mark.parametrize(
        "page",
        [page for page in PAGES if re.search(pattern, page.read_text("utf-8"))],
        ids=lambda page: page.name,
    )


@pages_with(">>> ")
def test_sessions(page):
    """In a process of its own, since a preset that a page defines stays registered."""
    run_python("-m", "doctest", "-o", "ELLIPSIS", "-o", "NORMALIZE_WHITESPACE", page, env=WITH_EXAMPLES)


@pages_with("```python")
def test_scripts(page, capsys):
    for script in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        exec(script, {})
        assert capsys.readouterr().out


@pages_with(r"\n *trickcore [a-z]+ ")
def test_commands(page, tmp_path):
    (tmp_path / "club.pbn").write_text(BOARD)
    for line in re.findall(
        r"^ *trickcore ((?:play|simulate|arena|replay|train) .*)", page.read_text("utf-8"), re.MULTILINE
    ):
        assert run_command(
            *shlex.split(line, comments=True), input="", cwd=tmp_path, env=WITH_EXAMPLES
        ).stdout


@pages_with(r"\n +python -c ")
def test_python_commands(page):
    text = page.read_text("utf-8").replace("\\\n", "")
    for line in re.findall(r"^ +python (-c .*)", text, re.MULTILINE):
        assert run_python(*shlex.split(line), env=WITH_EXAMPLES).stdout


def test_no_python_example_escapes_the_checks_above():
    assert [
        page.name for page in PAGES if re.search(r"code-block:: (python|cython|c)\b", page.read_text("utf-8"))
    ] == []


def test_the_contributors_page_names_the_files_that_there_are():
    text = (ROOT / "docs" / "contributing.rst").read_text("utf-8")
    source = ROOT / "src" / "trickcore"
    paths = re.findall(r"``(\w+/[\w/.]*)``", text)
    assert len(paths) > 20
    missing = {path for path in paths if not (ROOT / path).exists() and not (source / path).exists()}
    assert missing <= {"docs/_build/html", "build/screenshots"}
