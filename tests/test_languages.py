"""Every language says everything, and a new one is one file."""

import copy
import dataclasses
import inspect
import os
import pickle
import shutil
import string
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import LANGUAGES, run_python

import trickcore as tc
from trickcore._messages import Message, catalogue, languages

COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
# English between marks, so that a text which bypasses the catalogue shows.
MARKED = """
from trickcore._messages.en import TEXTS as ENGLISH

def marked(text):
    return f"«{text}»" if isinstance(text, str) else lambda **values: f"«{text(**values)}»"

TEXTS = {key: marked(text) for key, text in ENGLISH.items()}
TEXTS |= {"bid.pass": "nix", "command.quit": "basta"}
"""


def placeholders(text):
    if callable(text):
        return set(inspect.signature(text).parameters)
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogue_has_the_english_keys_and_placeholders(language):
    english, other = ({key: placeholders(t) for key, t in catalogue(c).items()} for c in ("en", language))
    # A language may have forms of its own, such as French's "d'épées".
    assert {
        key: names for key, names in other.items() if key in english or not key.startswith("form.")
    } == english


def test_the_tests_know_every_language():
    assert set(LANGUAGES) == set(languages())


@pytest.mark.parametrize("language", languages())
def test_a_catalogue_has_every_form_that_it_asks_for(language):
    texts = catalogue(language)
    parts = (
        part for text in texts.values() if isinstance(text, str) for part in string.Formatter().parse(text)
    )
    assert {f"form.{form}" for _, _, form, _ in parts if form and form.isalpha()} <= texts.keys()


@pytest.mark.parametrize(
    ("words", "accusative", "dative"),
    [
        ("Kreuz-Bube", "den Kreuz-Buben", "dem Kreuz-Buben"),
        ("Herz-10", "die Herz-10", "der Herz-10"),
        ("Ass", "das Ass", "dem Ass"),
        ("Trumpf 10", "Trumpf 10", "Trumpf 10"),
        ("der Narr und die Pik-Dame", "den Narren und die Pik-Dame", "dem Narren und der Pik-Dame"),
        ("dein höchster Trumpf", "deinen höchsten Trumpf", "deinem höchsten Trumpf"),
        ("eine mittlere Kelch-Karte", "eine mittlere Kelch-Karte", "einer mittleren Kelch-Karte"),
        ("1 Punkt", "1 Punkt", "1 Punkt"),
        ("2 Strafpunkte", "2 Strafpunkte", "2 Strafpunkten"),
        ("Schwerter", "Schwerter", "Schwertern"),
    ],
)
def test_german_declines_a_value(words, accusative, dative):
    assert [Message(f"form.{case}", words=words).text("de") for case in ("acc", "dat")] == [
        accusative,
        dative,
    ]


def test_every_reason_has_a_text():
    assert {f"refusal.{reason.value}" for reason in tc.Reason} <= catalogue("en").keys()


def test_only_english_is_loaded_until_another_language_is_asked_for():
    script = """
import sys, trickcore as tc
for language in ("en", "it"):
    tc.ITALIAN_DECK.name("KD", language)
    print("trickcore._messages.it" in sys.modules)
"""
    assert run_python("-c", script).stdout.split() == ["False", "True"]


@pytest.mark.parametrize("copier", COPIERS)
def test_copies_of_errors_and_advice_keep_their_translations(copier):
    game = tc.Game(tc.Briscola(), 1)
    with pytest.raises(tc.IllegalMove) as illegal:
        game.play(game.turn_up)
    with pytest.raises(tc.InvalidCard) as invalid:
        game.play("trump 5")
    advice = tc.ai.advise(game.view(0), effort=0.01)[0]
    for value in (illegal.value, invalid.value, advice):
        twin = copier(copier(value))
        assert twin.message() == value.message() != value.message("it") == twin.message("it")
        assert b"_messages" not in pickle.dumps(value)
    assert (copier(advice), hash(copier(advice))) == (advice, hash(advice))
    assert dataclasses.replace(advice, points=0).message("it") == advice.message("it")


@pytest.fixture(scope="module")
def with_a_third_language(tmp_path_factory):
    """Runs Python on a copy of the package that has one more file."""
    folder = tmp_path_factory.mktemp("third")
    unneeded = shutil.ignore_patterns("*.c", "*.pyx", "*.pxd")
    shutil.copytree(Path(tc.__file__).parent, folder / "trickcore", ignore=unneeded)
    (folder / "trickcore" / "_messages" / "xx.py").write_text(MARKED, "utf-8")
    settings = {**os.environ, "PYTHONPATH": str(folder), "PYTHONUTF8": "1"}

    def run(*arguments, typed=""):
        command = [sys.executable, *arguments]
        done = subprocess.run(
            command, input=typed, cwd=folder, env=settings, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_a_third_catalogue_serves_the_library(with_a_third_language):
    script = """
import pickle, trickcore as tc
game = tc.Game(tc.Briscola(), 1)
print(tc.ITALIAN_DECK.name("KD", "xx"))
for call in (game.undo, lambda: game.play("kinng of cups"), lambda: tc.svg(game.view(0), language="yy")):
    try:
        call()
    except tc.TrickcoreError as error:
        print(pickle.loads(pickle.dumps(error)).message("xx"))
advice = tc.ai.advise(game.view(0), effort=0.01)[0]
print(advice.message("xx") != advice.reason == advice.message("xx").replace("«", "").replace("»", ""))
print("«stock: 34»" in tc.svg(game.view(0), language="xx"))
print(tc.Tarocchi().moves[tc.Tarocchi().action("nix")], tc.TrickcoreError("no").message("xx"))
"""
    assert with_a_third_language("-c", script).splitlines() == [
        "««king» of «coins»»",
        "«there is no move to undo»",
        "«'kinng of cups' is not a card; did you mean '««king» of «cups»»'?»",
        "language must be " + " or ".join(map(repr, [*languages(), "xx"])) + ", not 'yy'",
        "True",
        "True",
        "pass no",
    ]


def test_a_third_catalogue_serves_the_terminal(with_a_third_language):
    play = ("-m", "trickcore", "play")
    text = with_a_third_language(*play, "briscola", "--lang", "XX", "--save", "g.json", typed="basta\nundo\n")
    assert "«Your hand»" in text
    assert "no move to undo" not in text
    assert "«You have no move to undo" in with_a_third_language(*play, "--resume", "g.json", typed="undo\n")
