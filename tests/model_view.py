"""What a seat of the model knows, worked out from its log. A viewer of None is a spectator."""

# Every other event shows no card. A called card is only named.
_SHOW_ONE = {"Dealt", "Drew", "Discarded", "CardPassed", "HolderFound", "Played", "PipPaid"}
_SHOW_SOME = {"Dealt": 2, "Received": 3, "HandShown": 2, "Ended": 2}


def seen(deal, viewer):
    cards = set()
    for event in deal.logs[viewer]:
        if event[0] in _SHOW_ONE:
            cards.add(event[-1])
        if event[0] in _SHOW_SOME:
            cards |= event[_SHOW_SOME[event[0]]]
    return cards - {None}


def sides(deal, viewer):
    """By seat, its side if the viewer knows it."""
    if deal.called is None or deal.called in seen(deal, viewer) or deal.phase == "over":
        return deal.sides
    settled = {deal.soloist, viewer, *deal.cannot_be_partner}
    return [deal.sides[seat] if seat in settled else None for seat in deal.seats]


def points(deal, viewer):
    known, with_discards = sides(deal, viewer), viewer == deal.exchanger or deal.phase == "over"
    return tuple(deal.points(deal.allies(seat, known), with_discards) for seat in deal.seats)
