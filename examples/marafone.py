"""Marafone, declared from trickcore's parts: Tressette for four, with trumps."""

import trickcore as tc
from trickcore.scoring import side

MARAFONA = tc.Meld("marafona", 3, "A 2 3 of trumps")
SCORE = (side.points // 3).labelled("cards") + side.melds.labelled("marafona")


class Marafone(tc.Preset, name="marafone"):
    """Marafone: two partnerships play Tressette, after one seat has named trumps.

    :param first_deal: the holder of the 4 of coins names trumps. Otherwise the seat after the dealer does.
    """

    def __init__(self, *, first_deal: bool = True):
        super().__init__(
            name="marafone",
            players=4,
            sides=2,
            hand_size=10,
            trick=tc.Tressette().trick,
            last_trick=3,
            unit=3,
            stages=[tc.stages.NameTrump("4 of coins" if first_deal else tc.Seat.AFTER_DEALER, leads=True)],
            melds=[MARAFONA],
            score=SCORE,
        )
        self.first_deal = first_deal


def play_match(player, seed):
    match = tc.Match(Marafone(), target=41, seed=seed)
    first_namer = match.game.turn
    while not match.is_over:
        if not match.game.is_over:
            match.game.play(player(match.game.view(match.game.turn)))
        elif match.rules.first_deal:
            match.next_game(Marafone(first_deal=False), dealer=first_namer)
        else:
            match.next_game()
    return match


if __name__ == "__main__":
    match = play_match(tc.ai.Heuristic(), seed=7)
    print(f"after {len(match.games)} deals the sides have {match.scores[:2]}")
