"""A player is any callable from a View to a move. This one plays Briscola and Tarocchi."""

import trickcore as tc


def thrifty(view):
    """Takes a trick that has points in it as cheaply as it can, and otherwise plays its least card."""
    if view.phase is tc.Phase.BIDDING:
        return tc.Bid.PASS
    trick, table, trump = view.rules.trick, view.table, view.trump
    cards = view.legal_moves()
    winners = [card for card in cards if table and trick.winner([*table, card], trump) == len(table)]
    if winners and trick.points(table):
        return min(winners, key=lambda card: trick.strength(card, trump))
    return min(cards, key=lambda card: (trick.points([card]), trick.strength(card, trump)))


if __name__ == "__main__":
    report = tc.arena(tc.Briscola(), thrifty, tc.ai.Random(), deals=500, seed=1)
    print(f"thrifty scores {report.score:.1%} against Random")
