"""One person's place at a table: what they may ask, and what they are told. Both modes use it."""

import contextlib
import json

import trickcore as tc

GAMES = {
    "briscola": ("Briscola", tc.Briscola()),
    "tarocchi": ("Tarocchi", tc.Tarocchi(all_pass="dealer")),
    "briscola_4": ("Briscola (4)", tc.Briscola(players=4)),
    "brisca": ("Brisca", tc.Brisca()),
    "chiamata": ("Briscola Chiamata", tc.Chiamata()),
    "tressette": ("Tressette", tc.Tressette()),
    "french_tarot": ("French Tarot", tc.FrenchTarot()),
    "hearts": ("Hearts", tc.Hearts()),
    "oh_hell": ("Oh Hell", tc.OhHell()),
    "spades": ("Spades", tc.Spades()),
    "euchre": ("Euchre", tc.Euchre()),
    "belote": ("Belote", tc.Belote()),
    "skat": ("Skat", tc.Skat()),
    "schnapsen": ("Schnapsen", tc.Schnapsen()),
    "bridge": ("Bridge", tc.Bridge()),
}
TITLES = {name: title for name, (title, _) in GAMES.items()}
NAMES = {
    "en": ("You", "Friend"),
    "it": ("Tu", "Amico"),
    "es": ("Tú", "Amigo"),
    "fr": ("Vous", "Ami"),
    "de": ("Du", "Freund"),
}
EXPERT = tc.ai.Expert()


def field(message, name, kind):
    """A field of a client's JSON message, or None if it is missing or of another type."""
    with contextlib.suppress(ValueError, RecursionError, TypeError, KeyError):
        if type(value := json.loads(message)[name]) is kind:
            return value
    return None


class Seat:
    def __init__(self, number, hello):
        """`hello` may give a `language`."""
        self.number = number
        self.language = language if (language := field(hello, "language", str)) in NAMES else "en"
        self.events_known, self.play_known = 0, None

    def update(self, game, people):
        """Everything here comes from this seat's view, so no hidden card can get out."""
        view, language, since = game.view(self.number), self.language, self.events_known
        you, friend = NAMES[language]
        names = [friend if seat in people else f"Expert {seat}" for seat in range(view.rules.players)]
        names[self.number] = None  # the reader
        events = view.events
        self.events_known = len(events)
        play = view.trick_rules, view.trump  # the bidding may change them, and the glossary with them
        has_glossary, self.play_known = since and play == self.play_known, play
        return {
            "title": next((title for title, rules in GAMES.values() if rules == view.rules), view.rules.name),
            "since": since,
            "events": [tc.to_dict(e) | {"message": e.message(names, language)} for e in events[since:]],
            "view": tc.to_dict(view, brief=True),
            "prompt": view.prompt(language, names),
            "at": len(view.history),
            "names": [name or you for name in names],
            "glossary": None if has_glossary else tc.glossary(view, language),
        }

    def request(self, game, message):
        """Returns the game if it has changed, or else an answer for this seat alone."""
        try:
            match field(message, "ask", str):
                case "hint":
                    return {"hint": list(map(self.advice, tc.ai.advise(game.view(self.number))[:3]))}
                case "review" if game.is_over:
                    return {"review": list(map(self.choice, tc.ai.review(game, self.number)))}
                case "rematch" if game.is_over:
                    return tc.Game(game.rules, dealer=(game.dealer + 1) % game.rules.players)
                case None if field(message, "at", int) == len(game.history):
                    game.play(field(message, "move", str) or "", seat=self.number)
                    return game
        except tc.TrickcoreError as error:
            return {"error": error.message(self.language)}
        return {"error": "the game has moved on", "is_stale": True}

    def advice(self, advice):
        language = self.language
        return {"move": str(advice.move), "figure": advice.figure(language), "why": advice.message(language)}

    def choice(self, choice):
        by_move = {advice.move: self.advice(advice) for advice in choice.advice}
        return {
            "played": by_move[choice.played],
            "best": by_move[choice.best],
            "is_mistake": choice.is_mistake,
        }
