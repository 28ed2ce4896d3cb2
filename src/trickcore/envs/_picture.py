"""A view as pixels, for tools that record video: a map of the deck, coloured by where each card is."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from trickcore.view import View, _facts

_CELL_HEIGHT, _CELL_WIDTH, _GAP = 32, 24, 4
_FELT, _UNSEEN, _SEEN, _OWN, _TRUMP = (20, 70, 45), (45, 95, 70), (130, 130, 130), (255, 255, 255), (0, 0, 0)
# By seat, the Okabe-Ito colours, which people who are colour-blind can tell apart.
_SEATS = np.array(
    [
        (230, 159, 0),
        (86, 180, 233),
        (204, 121, 167),
        (240, 228, 66),
        (213, 94, 0),
        (0, 114, 178),
        (0, 158, 115),
        (190, 190, 190),
    ]
)


def as_picture(view: View) -> NDArray[np.uint8]:
    """A row for each suit, and a column for each of its cards in deck order.

    The viewer's cards are white. A card on the table has its seat's colour, a taken one a dark shade of that,
    and one known to be in another hand a white centre in it. Other seen cards are grey; trumps have a black
    foot.
    """
    deck, players = view.rules.deck.cards, view.rules.players
    rims = {card: _UNSEEN if card in view.unseen else _SEEN for card in deck}
    for seat in range(players):
        rims |= dict.fromkeys(view.captured(seat), _SEATS[seat] // 2)
        rims |= dict.fromkeys(view.known(seat), _OWN if seat == view.seat else _SEATS[seat])
    rims |= {card: _SEATS[seat] for seat, card in zip(_facts.trick_seats(view), view.table, strict=False)}
    held = {card for seat in range(players) for card in view.known(seat)}

    suits = [deck.of(suit) for suit in dict.fromkeys(card.suit for card in deck)]
    height, width = _CELL_HEIGHT + _GAP, _CELL_WIDTH + _GAP
    pixels = np.full((len(suits) * height + _GAP, max(map(len, suits)) * width + _GAP, 3), _FELT, np.uint8)
    for row, cards in enumerate(suits):
        for column, card in enumerate(cards):
            cell = pixels[_GAP + row * height :, _GAP + column * width :][:_CELL_HEIGHT, :_CELL_WIDTH]
            cell[:] = rims[card]
            if card in held:
                cell[2 * _GAP : -2 * _GAP, 2 * _GAP : -2 * _GAP] = _OWN
            if _facts.is_trump(view, card) or card.suit is view.trump:
                cell[-_GAP:] = _TRUMP
    return pixels
