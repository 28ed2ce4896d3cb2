"""More of what release 1.1 saved. It was run on that release, and its files are never rewritten.

Run it from the tests folder: python -m samples.make_1_1
"""

import dataclasses
import hashlib
import json
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

from samples import subclasses
from samples.make import played
from samples.make_v2 import sorted_deal

import trickcore as tc

FOLDER = Path(__file__).with_name("v2")
LANGUAGES = ("en", "it", "es", "fr")
SEEDED_RULES = [tc.Brisca(), tc.Chiamata(), tc.Tressette(), tc.Tressette(players=2), tc.Hearts()]
SEEDED_RULES += [tc.OhHell(), tc.FrenchTarot(), tc.FrenchTarot(players=5)]


def taker_who_discarded_trumps():
    """The taker's poignée comes from its hand, although it has had to discard three lower trumps."""
    game = tc.Game.from_deal(tc.FrenchTarot(players=5), *sorted_deal(tc.FRENCH_TAROT_DECK, 5, 15), dealer=3)
    for move in ("garde", "pass", "pass", "pass", "pass", "KH", "T4", "T5", "T6", "chelem", "triple poignée"):
        game.play(move)
    return game


def records():
    """Release 1.1 wrote the first in version 1."""
    tarot = taker_who_discarded_trumps()
    return {
        "user_preset_game": played(tc.Game(subclasses.LongHands(cards=5), 1), 7),
        "french_tarot_game": played(tarot.copy(), 160),
        "poignee_view": tarot.view(0),
        "tressette_game": played(tc.Game(tc.Tressette(), 2), 160),
        "brisca_game": played(tc.Game(tc.Brisca(players=4), 3), 160),
        "plain_brisca": tc.Rules(name="ours", players=2, hand_size=3, trick=tc.Brisca().trick),
    }


def more_values():
    return [records(), tc.Brisca().deck, tc.Brisca().trick, tc.Chiamata().stages]


def of_subclasses():
    values = [subclasses.NotedRules(players=4), subclasses.LongHands(cards=5)]
    values += [played(subclasses.NotedGame(tc.Hearts(), 1), 20)]
    for kind in (tc.Match, subclasses.NotedMatch, subclasses.LockedMatch):
        values.append(match := kind(tc.Tressette(), target=21, seed=1))
        played(match.game, 160)
        played(match.next_game(), 3)
        match.resign(2)
    for value in values:
        value.note = "ours"
    return values


def errors():
    found = []
    for move in ("kng of cups", "KD"):
        try:
            tc.Game(tc.Tarocchi(), 1).play(move)
        except tc.TrickcoreError as error:
            found.append(error)
    return [*found, tc.InvalidModel("damaged")]


def with_texts(values):
    """Each beside its messages, since a later release may word them differently."""
    return [(value, [value.message(language) for language in LANGUAGES]) for value in values]


def reports():
    """Each beside its fields as plain data, since a later release may search or simulate differently."""
    rules, players = tc.Briscola(), {"ours": tc.ai.Heuristic(), "theirs": tc.ai.Random()}
    made = [tc.simulate(tc.Hearts(), 10, 1), tc.league(rules, players, 3, 1)]
    return [(value, dataclasses.asdict(value)) for value in made]


def first_legal(observations, masks):
    return masks.argmax(1)


def players():
    trick = tc.TrickRules(deck=tc.Deck("italian", "AD 2D 3D 4D"), order="A 3 4 2", points={"A": 1})
    model = tc.train(tc.Rules(name="tiny", players=2, hand_size=2, trick=trick), "tiny.model", games=10)
    Path(model.path).unlink()
    return [tc.ai.Expert(1, 0.5, model), tc.ai.Policy(first_legal)]


def seen(rules, seed):
    """Digests of what each seat saw of a game, beside its moves."""
    game, observed = tc.Game(rules, seed), hashlib.sha256()
    seats, actions = (*range(rules.players), None), []
    while moves := game.legal_moves():
        actions.append(rules.action(move := moves[seed * (len(actions) + 1) // 2 % len(moves)]))
        game.play(move)
        for seat in seats:
            observed.update(game.view(seat).observation().tobytes())
    told = json.dumps([tc.to_dict(game.view(seat))["events"] for seat in seats])
    digests = {"observations": observed, "events": hashlib.sha256(told.encode())}
    return {"rules": repr(rules), "seed": seed, "actions": actions} | {
        name: digest.hexdigest()[:16] for name, digest in digests.items()
    }


def terminal_save(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "saved.json")
        command = [sys.executable, "-m", "trickcore", "play", *arguments, "--seed", "1", "--save", path]
        subprocess.run(command, input=b"1\n1\n", check=True, capture_output=True)
        return path.read_bytes()


def web_database():
    """A finished deal between two friends, whose tokens are "host-token" and "guest-token"."""
    from web_table.store import Store, digest

    store = Store(":memory:")
    store.create(played(tc.Game(tc.FrenchTarot(), 1), 160), True)
    for seat, token in enumerate(["host-token", "guest-token"]):
        change = "UPDATE seats SET token = ?, invitation = NULL WHERE seat = ?"
        store.database.execute(change, [digest(token), seat])
    return "\n".join(store.database.iterdump()) + "\n"


def environments():
    """This one needs the oldest NumPy and Gymnasium that the release takes, as make_environments.py does."""
    rules = tc.OhHell(tricks=3)
    made = {
        "single": tc.envs.gym_env(rules, trick_reward=0.5),
        "vector": tc.envs.vector_env(rules, 2, trick_reward=0.5, max_episode_steps=9),
    }
    for env in made.values():
        env.reset(seed=1)
        env.step(env.action_masks().argmax(-1))
    table = tc.envs.aec_env(rules, trick_reward=0.5)
    table.reset(seed=1)
    table.step(table.last()[0]["action_mask"].argmax())
    return made | {"table": table}


def files():
    view = tc.Game(tc.Briscola(), 7).view(0)
    pickles = {
        "more_values": more_values(),
        "players": players(),
        "subclasses": of_subclasses(),
        "messages": with_texts([*errors(), *tc.ai.advise(view, effort=0.01)]),
        "reports": reports(),
        "environments": environments(),
    }
    games = (seen(rules, seed) for rules in SEEDED_RULES for seed in (1, 2, 3))
    solo = json.dumps({"record": tc.dumps(played(tc.Game(tc.Briscola(), 7), 4))})
    return {
        **{f"{name}.json": (tc.dumps(value) + "\n").encode() for name, value in records().items()},
        **{f"{name}.pickle": pickle.dumps(value, protocol=4) for name, value in pickles.items()},
        "seeded_games.jsonl": "".join(
            json.dumps(game, separators=(",", ":")) + "\n" for game in games
        ).encode(),
        "terminal_briscola.json": terminal_save("briscola", "--wins", "2", "--level", "easy"),
        "terminal_tressette.json": terminal_save("tressette", "--to", "21", "--lang", "it"),
        "web_table.sql": web_database().encode(),
        "web_table.storage": (json.dumps({"solo": solo}) + "\n").encode(),
        "trickcore.h": Path(tc.get_include(), "trickcore.h").read_bytes(),
    }


if __name__ == "__main__":
    from samples import make_1_1  # so that the pickles do not name __main__

    for name, contents in make_1_1.files().items():
        if not (FOLDER / name).exists():
            (FOLDER / name).write_bytes(contents)
