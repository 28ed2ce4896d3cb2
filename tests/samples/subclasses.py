"""A user's classes, whose instances are in the sample pickles."""

import threading

import trickcore as tc


class LongHands(tc.Preset, name="sample_hands"):
    def __init__(self, *, cards=3):
        super().__init__(name="sample_hands", players=4, sides=2, hand_size=cards, trick=tc.Briscola().trick)
        self.cards = cards


class NotedRules(tc.Briscola):
    __slots__ = ("note",)


class NotedGame(tc.Game):
    __slots__ = ("__dict__", "note")


class NotedMatch(tc.Match):
    __slots__ = ("note",)


class LockedMatch(tc.Match):
    def __getstate__(self):
        return {name: value for name, value in vars(self).items() if name != "lock"}

    def __setstate__(self, state):
        vars(self).update(state, lock=threading.Lock())
