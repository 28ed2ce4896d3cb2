"""Cards that may not be played for a while."""

from dataclasses import replace
from typing import Annotated, Literal, final

from trickcore.declaring._cards import Cards
from trickcore.declaring._declared import Declared, declared
from trickcore.declaring._field_types import Setting, choice_of, optional
from trickcore.declaring._trump_cards import NAMED_CARDS
from trickcore.errors import InvalidRules


@final
@declared
class Ban(Declared):
    """Forbids some cards. Bans apply in order, after the duty to follow, and each lapses for a hand that has
    no other legal card.

    :param cards: a :class:`CardSet`, or text that lists cards, ranks and suits, such as ``"hearts QS"``.
        They may be :ref:`named by the trump <named-by-trump>`, here and in ``until``.
    :param on: ``"lead"`` forbids leading them, and ``"first trick"`` playing them to that trick.
    :param until: the ban ends once any of these cards has been played.
    """

    __module__ = "trickcore"

    cards: Annotated[Cards, NAMED_CARDS]
    on: Annotated[Literal["lead", "first trick"], choice_of("lead", "first trick")] = "lead"
    until: Annotated[Cards | None, optional(NAMED_CARDS)] = None

    def _resolved(self, setting: Setting) -> "Ban":
        ban = super()._resolved(setting)
        if not ban.cards:
            raise InvalidRules("cards is empty")
        return ban if ban.until else replace(ban, until=None)
