"""The table with no server: one person against Expert, in a worker that runs Pyodide."""

import json

from seat import EXPERT, GAMES, Seat, field

import trickcore as tc


class Solo:
    def __init__(self, post):
        """`post` takes each message for the page, and with it the record for the page to keep."""
        self.post, self.seat, self.game = post, None, None

    def receive(self, message):
        """The first message names a new `game`, or has the `record` of one."""
        if self.seat is None:
            record = field(message, "record", str)
            self.game = (
                tc.loads(record, tc.Game) if record else tc.Game(GAMES[field(message, "game", str)][1])
            )
            self.seat = Seat(0, message)
        elif isinstance(answer := self.seat.request(self.game, message), dict):
            self.post(json.dumps(answer), "")
            return
        elif answer is not self.game:  # a rematch
            self.game, self.seat.events_known = answer, 0
        while True:
            self.post(json.dumps(self.seat.update(self.game, {0})), tc.dumps(self.game))
            if self.game.turn in (None, 0):
                return
            self.game.play(EXPERT(self.game.view(self.game.turn)))
