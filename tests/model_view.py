"""What a seat of the model knows, worked out from its log. A viewer of None is a spectator."""

# Every other event shows no card. A called card is only named.
_SHOW_ONE = {"Dealt", "Drew", "Discarded", "CardPassed", "HolderFound", "Played", "PipPaid"}
_SHOW_SOME = {"Dealt": 2, "Received": 3, "HandShown": 2, "Melded": 3, "Ended": 2}


def seen(deal, viewer):
    cards = set(deal.proved)
    for event in deal.logs[viewer]:
        if event[0] in _SHOW_ONE:
            cards.add(event[-1])
        if event[0] == "Swapped":
            cards.add(event[2])
        if event[0] in _SHOW_SOME:
            cards |= event[_SHOW_SOME[event[0]]]
    return cards - {None}


def known(deal, viewer, seat):
    """A card that was shown with the exchanger may since have been discarded."""
    return (seen(deal, viewer) - (set() if viewer == seat else deal.untraced)) & {*deal.hands[seat]}


def sides(deal, viewer):
    """By seat, its side if the viewer knows it."""
    if deal.called is None or deal.called in seen(deal, viewer) or deal.phase == "over":
        return deal.sides
    settled = {deal.soloist, viewer, *deal.cannot_be_partner, *deal.open_seats}
    return [deal.sides[seat] if seat in settled else None for seat in deal.seats]


def points(deal, viewer):
    hidden = {*deal.discards} - (seen(deal, viewer) - (set() if viewer == deal.exchanger else deal.untraced))
    hidden = () if deal.phase == "over" else hidden
    return tuple(deal.points(deal.allies(seat, sides(deal, viewer)), hidden) for seat in deal.seats)
