"""Every example in the README and the manual runs."""

import doctest
import re
import shlex

import public_api
import pytest
from helpers import ROOT, run_command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.rst"))]


def pages_with(pattern):
    return pytest.mark.parametrize(
        "page",
        [page for page in PAGES if re.search(pattern, page.read_text("utf-8"))],
        ids=lambda page: page.name,
    )


@pages_with(">>> ")
def test_sessions(page):
    text = page.read_text("utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert (
        doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test).failed
        == 0
    )


@pages_with("```python")
def test_scripts(page, capsys):
    for script in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        exec(script, {})
        assert capsys.readouterr().out


@pages_with(r"\n *trickcore [a-z]+ ")
def test_commands(page, tmp_path):
    for line in re.findall(
        r"^ *trickcore ((?:play|simulate|arena|replay) .*)", page.read_text("utf-8"), re.MULTILINE
    ):
        environment = {"PYTHONPATH": str(ROOT / "examples")}
        assert run_command(*shlex.split(line, comments=True), input="", cwd=tmp_path, env=environment).stdout


def test_no_python_example_escapes_the_checks_above():
    assert [
        page.name for page in PAGES if re.search(r"code-block:: (python|cython|c)\b", page.read_text("utf-8"))
    ] == []


def test_every_public_name_is_in_the_reference():
    reference = (ROOT / "docs" / "reference.rst").read_text("utf-8")
    listed = set(re.findall(r"^\.\. (?:auto\w+|py:data):: ([\w.]+)", reference, re.MULTILINE))
    assert {name for name, _ in public_api.public_values()} <= listed
