"""The inputs of the two networks. trickcore/_engine/players/network.pyx builds the same ones from a deal.

A plane is a set of cards: an array of four 10-bit masks, one for each suit, with the trump suit first.
"""

import numpy as np

RANKS = 10
DECIDED = 61  # more points than this change nothing
LAST_TRICK = 17  # from here on nothing is hidden, and the ending is solved

BITS = ((np.arange(1 << RANKS)[:, None] >> np.arange(RANKS)) & 1).astype(np.float32)


def _hats(knots):
    """Row n blends the two knots around n, so that near numbers share what is learnt."""
    values = np.arange(knots[-1] + 1)
    return np.stack([np.interp(values, knots, row) for row in np.eye(len(knots))], 1).astype(np.float32)


_POINTS = _hats([0, 12, 24, 33, 40, 46, 50, 54, 57, 59, 60, DECIDED])
# Turn-up rank, tricks played, and the points of the seat to move and of the other.
NUMBER_CODES = (
    np.eye(RANKS, dtype=np.float32),
    _hats([0, 5, 9, 12, 14, 15, 16, LAST_TRICK]),
    _POINTS,
    _POINTS,
)


def input_size(planes):
    return 4 * RANKS * planes + sum(code.shape[1] for code in NUMBER_CODES)


def encode(planes, turn_up, tricks, own_points, other_points):
    """The inputs, and the order that the suits were put in: the plain suits are alike, so they are sorted."""
    keys = sum(plane.astype(np.int64) << (RANKS * i + 2) for i, plane in enumerate(planes)) + np.arange(4)
    keys[:, 1:].sort(axis=1)
    masks = (keys[:, None, :] >> (RANKS * np.arange(len(planes)) + 2)[:, None]) & 1023
    numbers = (turn_up, tricks, np.minimum(own_points, DECIDED), np.minimum(other_points, DECIDED))
    parts = [BITS.take(masks, 0).reshape(len(keys), -1)]
    parts += [code.take(number, 0) for code, number in zip(NUMBER_CODES, numbers, strict=True)]
    return np.concatenate(parts, 1), keys & 3
