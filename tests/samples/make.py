"""The values in the sample files. Run this once for a new format version; never rewrite an old one."""

import pickle
import sys
from pathlib import Path

import trickcore as tc


def played(game, moves):
    for number in range(moves):
        if not game.is_over:
            game.play(game.legal_moves()[number % len(game.legal_moves())])
    return game


def records():
    deck = tc.FRENCH_DECK.without("2 3 4 5 6")
    trick = tc.TrickRules(
        deck=deck,
        order="A 10 K Q J 9 8 7",
        follow=tc.Follow.OVERTRUMP,
        trumps="JC JS",
        points={"A": 11, "QS": -3},
    )
    declared = tc.Rules(
        name="ours", players=4, sides=2, hand_size=8, trump=tc.Trump.DEALERS_LAST, trick=trick, last_trick=10
    )
    tarocchi = played(tc.Game(tc.Tarocchi(counting="threes", angel_high=True), 2), 99)
    match = tc.Match(tc.Briscola(), wins=2, seed=3)
    played(match.game, 40)
    played(match.next_game(), 5)
    return {
        "briscola_game": played(tc.Game(tc.Briscola(), 1), 40),
        "tarocchi_game": tarocchi,
        "declared_game": played(tc.Game(declared, 4), 10),
        "ally_view": tarocchi.view(1),
        "partners_view": played(tc.Game(tc.Briscola(players=4, partners_look=True), 5), 30).view(2),
        "event": tarocchi.view(None).events[-1],
        "rules": declared,
        "match": match,
    }


def pickled():
    game = records()["tarocchi_game"]
    enums = [tc.Suit.CUPS, tc.Bid.PASS, tc.Phase.OVER, tc.Follow.SUIT, tc.Trump.TURN_UP, tc.Reason.REVOKE]
    players = [tc.ai.Random(3), tc.ai.Heuristic(), tc.ai.Expert(2, 0.5)]
    small = [
        tc.Card("fool"),
        game.captured(0),
        tc.ITALIAN_DECK,
        game.tricks[0],
        game.result,
        game.view(0).events,
    ]
    return [records(), enums, players, small]


if __name__ == "__main__":
    folder = Path(__file__).with_name(sys.argv[1])
    folder.mkdir()
    for name, value in records().items():
        (folder / f"{name}.json").write_text(tc.dumps(value) + "\n")
    (folder / "values.pickle").write_bytes(pickle.dumps(pickled(), protocol=4))
