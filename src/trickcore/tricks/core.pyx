"""TrickRules: the engine's trick functions behind checked arguments."""

cimport cython

from trickcore._engine.base.bits cimport (
    CARD_COUNT, Bits, add, first, has, is_empty, minus, nothing, overlap, pop_first, suit_cards
)
from trickcore._engine.rules.trick cimport (
    FIXED_TRUMP_POWER, FOLLOW_OVERTRUMP, NO_GROUP, NO_TRUMP_SUIT, ROWS_PER_TRICK, SUIT_TRUMP_POWER,
    TRUMP_GROUP, Play, Ranking, Trick, clear_trick, duties, lay, note_partner, playable, points_of,
    ruled_out_by
)
from trickcore._plumbing.arguments cimport pickled_dict
from trickcore.cards.sets cimport CardSet, _Card, card_or_none, card_set

from itertools import islice

from trickcore._plumbing.arguments import flag
from trickcore.cards import Suit
from trickcore.errors import InvalidCard, InvalidDeal, Reason, TrickcoreError, wrong_type
from trickcore.tricks._definition import Follow, define
from trickcore.tricks._refusals import refusal

cdef tuple SUITS = tuple(Suit)


cdef int rank_cards(Ranking* ranking, object definition, int trump) except -1:
    cdef _Card card
    cdef Bits members
    cdef int group, power, number, stronger
    for number in range(CARD_COUNT):
        ranking.group[number] = NO_GROUP
    for group, order in enumerate(definition.orders):
        for power, card in enumerate(reversed(order), 1):
            ranking.group[card.id], ranking.power[card.id] = group, power
    for power, card in enumerate(reversed(definition.trump_suit(trump)), 1):
        ranking.group[card.id], ranking.power[card.id] = TRUMP_GROUP, power + SUIT_TRUMP_POWER
    for power, card in enumerate(reversed(definition.trumps), 1):
        ranking.group[card.id] = TRUMP_GROUP
        ranking.power[card.id] = power + FIXED_TRUMP_POWER
    for card in definition.deck:
        add(&ranking.members[ranking.group[card.id]], card.id)
    for card in definition.deck:
        members = ranking.members[ranking.group[card.id]]
        while not is_empty(members):
            stronger = pop_first(&members)
            if ranking.power[stronger] > ranking.power[card.id]:
                add(&ranking.above[card.id], stronger)
    return 0


cdef void tabulate_duties(Play* row) noexcept:
    """Derives the tables of what is owed and of voids from duties(), so that they cannot disagree."""
    cdef Ranking* ranking = &row.ranking
    cdef Trick trick
    cdef Bits lacking, members
    cdef int led, played, group
    for led in range(NO_GROUP):
        if is_empty(ranking.members[led]):
            continue
        clear_trick(&trick)
        lay(ranking, &trick, first(ranking.members[led]))
        if row.goes_by_lead:
            duties(row, &trick, ranking.owed[led])  # it then sets at most two
        for played in range(NO_GROUP):
            if is_empty(ranking.members[played]):
                continue
            lacking = ruled_out_by(row, &trick, first(ranking.members[played]))
            for group in range(NO_GROUP):
                members = ranking.members[group]
                if not is_empty(members) and is_empty(minus(members, lacking)):
                    row.voids_shown[led][played] |= 1 << group


cdef int compile_play(Play* row, object definition, int trump) except -1:
    cdef int card, points
    row.trump, row.follow = trump, tuple(Follow).index(definition.follow)
    row.spares_partner = not definition.must_trump_partner
    row.goes_by_lead = row.follow < FOLLOW_OVERTRUMP and not row.spares_partner
    for card, points in enumerate(definition.points_under(trump)):
        row.points[card] = points
        row.deck_points += points
        if points < 0:
            add(&row.penalties, card)
    rank_cards(&row.ranking, definition, trump)
    row.excuse = row.ranking.members[NO_GROUP]
    for top in (definition.trumps + definition.trump_suit(trump))[:1]:
        add(&row.top_trump, top.id)
    tabulate_duties(row)
    return 0


cdef void pool_voids(Play* rows) noexcept:
    """Observations have the voids that a play would show under any trump suit, so each row gets them all."""
    cdef int led, played, i, shown
    for led in range(NO_GROUP):
        for played in range(NO_GROUP):
            shown = 0
            for i in range(ROWS_PER_TRICK):
                shown |= rows[i].voids_shown[led][played]
            for i in range(ROWS_PER_TRICK):
                rows[i].voids_shown[led][played] = shown


def _restore_trick_rules(arguments):
    return TrickRules(**pickled_dict(arguments))


@cython.final
cdef class TrickRules:
    """TrickRules(*, deck, order, follow=..., points=None, trumps=None, trump_order=None, \
trump_points=None, must_trump_partner=True)
--

Which cards may be played to a trick, which wins it, and what it is worth. It holds no state.

    :param deck: the cards in play.
    :param order: ranks from high to low, as one string or as a mapping by :class:`Suit`.
    :param follow: the duty to follow; by default ``Follow.FREE``.
    :param points: by rank or by card; a card's key wins, and anything unlisted is worth 0.
    :param trumps: cards, high to low, that leave their suit and are always trumps, above the ``trump``
        suit. In the tarot deck these are trumps 21 to 1 by default, and an unlisted Fool is an excuse: it
        may always be played and never wins.
    :param trump_order: what tops a suit when it is trumps, high to low; the rest of it follows in its usual
        order. Give ranks, as in ``"J 9"``, or map a :class:`Suit` to cards, as in ``{Suit.HEARTS: "JH JD"}``.
        A card of another suit is then a trump for every purpose. Such a suit has at most 16 cards.
    :param trump_points: like ``points``, for a card while it is in the trump suit. Anything unlisted keeps
        its usual points.
    :param must_trump_partner: if not, a seat that cannot follow a plain suit may play anything while its
        partner is winning.

    In every method, ``table`` is the cards played to the trick so far, in order, ``trump`` is a :class:`Suit`
    or ``None``, and ``partner_winning`` says whether the best card of the table is a partner's. Cards may be
    given by name.
    """

    def __cinit__(
        self, *, deck, order, follow=Follow.FREE, points=None, trumps=None, trump_order=None,
        trump_points=None, must_trump_partner=True
    ):
        cdef int i
        self.definition = define(
            deck, order, follow, points, trumps, trump_order, trump_points, must_trump_partner
        )
        self.deck = deck
        self.cards = (<CardSet?>deck.cards).cards
        for i in range(ROWS_PER_TRICK):
            compile_play(&self.plays[i], self.definition, i)
        pool_voids(self.plays)

    @property
    def follow(self):
        """The duty to follow."""
        return self.definition.follow

    @property
    def trumps(self):
        """The cards that are always trumps, high to low."""
        return self.definition.trumps

    @property
    def must_trump_partner(self):
        """Whether the duty to trump holds while a partner is winning."""
        return self.definition.must_trump_partner

    def _trumps_under(self, trump):
        return card_set(self.plays[self.read_trump(trump)].ranking.members[TRUMP_GROUP])

    def legal(self, hand, table, trump, partner_winning=False):
        """The cards of the hand that may be played, as a :class:`CardSet`."""
        cdef Trick trick
        cdef int suit = self.read_trump(trump)
        self.read_table(table, suit, &trick)
        if partner_winning is not False:
            note_partner(&self.plays[suit], &trick, flag(partner_winning, "partner_winning"))
        return card_set(playable(&self.plays[suit], &trick, self.read_cards(hand)))

    def winner(self, table, trump):
        """The index in ``table`` of the card that is winning; of two equal cards, the first."""
        cdef Trick trick
        self.read_table(table, self.read_trump(trump), &trick)
        if not trick.size:
            raise TrickcoreError("an empty table has no winner")
        return trick.best_place

    def points(self, cards, trump=None):
        """What these cards are worth together."""
        cdef const Play* row = &self.plays[self.read_trump(trump)]
        cdef long long total = 0
        if isinstance(cards, CardSet):
            return points_of(row, self.read_cards(cards))
        for card in self.deck._read_all(cards):
            total += row.points[self.read_card(card)]
        return total

    def strength(self, card, trump):
        """A number that is higher for the stronger card of a suit, and higher for a trump than for any
        other card. An excuse has 0."""
        return self.plays[self.read_trump(trump)].ranking.power[self.read_card(card)]

    def check(self, card, hand, table, trump, partner_winning=False):
        """Raises :class:`IllegalMove`, with the reason, unless the card may be played from the hand."""
        cdef Trick trick
        cdef int suit = self.read_trump(trump)
        cdef int played = self.read_card(card)
        cdef Bits held = self.read_cards(hand)
        self.read_table(table, suit, &trick)
        note_partner(&self.plays[suit], &trick, flag(partner_winning, "partner_winning"))
        cdef Bits legal = playable(&self.plays[suit], &trick, held)
        if not has(legal, played):
            raise self.refuse_card(played, held, &trick, suit, card_set(legal))

    cdef int read_card(self, object card) except -1:
        if not isinstance(card, _Card) or not has(self.cards, (<_Card>card).id):
            card = self.deck.parse(card)
        return (<_Card?>card).id

    cdef Bits read_cards(self, object cards) except *:
        cdef Bits found = nothing()
        if isinstance(cards, CardSet) and is_empty(minus((<CardSet>cards).cards, self.cards)):
            return (<CardSet>cards).cards
        if type(cards) is not list and type(cards) is not tuple:
            cards = self.deck._read_all(cards)
        for card in cards:
            add(&found, self.read_card(card))
        return found

    cdef list read_dealt(self, object cards, str name):
        """The ids of some part of a deal, in order and with any repeats."""
        try:
            return [self.read_card(card) for card in islice(self.deck._read_all(cards), CARD_COUNT + 1)]
        except InvalidCard as error:
            raise InvalidDeal(f"{name}: {error}") from None

    cdef int read_trump(self, object trump) except -1:
        cdef int i
        if trump is None:
            return NO_TRUMP_SUIT
        for i in range(NO_TRUMP_SUIT):
            if trump is SUITS[i]:
                return i
        if trump is not SUITS[NO_TRUMP_SUIT]:
            raise wrong_type("trump", "a Suit or None", trump)
        if is_empty(self.plays[NO_TRUMP_SUIT].ranking.members[TRUMP_GROUP]):
            raise TrickcoreError("trump cannot be Suit.TRUMPS: these rules have no fixed trumps")
        return NO_TRUMP_SUIT

    cdef int read_table(self, object table, int trump, Trick* trick) except -1:
        if type(table) is not list and type(table) is not tuple:
            if isinstance(table, (CardSet, set, frozenset)) and len(table) > 1:
                raise wrong_type("table", "the cards in the order played", table)
            table = self.deck._read_all(table)
        clear_trick(trick)
        for card in table:
            if trick.size == CARD_COUNT:
                raise TrickcoreError("a table holds at most 78 cards")
            lay(&self.plays[trump].ranking, trick, self.read_card(card))
        return 0

    cdef object trump_suit(self, int trump):
        if trump < NO_TRUMP_SUIT or overlap(minus(self.cards, self.plays[trump].excuse), suit_cards(4)):
            return SUITS[trump]
        return None

    cdef object refuse_card(self, int card, Bits hand, const Trick* trick, int trump, object legal):
        """The error for a card that playable() left out."""
        cdef const Ranking* ranking = &self.plays[trump].ranking
        if not has(hand, card):
            return refusal(Reason.NOT_IN_HAND, legal, self.deck, card_or_none(card))
        if ranking.group[card] == TRUMP_GROUP and (
            trick.led == TRUMP_GROUP or not overlap(hand, ranking.members[trick.led])
        ):
            reason = Reason.MUST_OVERTRUMP
        elif ranking.group[card] == trick.led:
            reason = Reason.MUST_WIN
        elif overlap(hand, ranking.members[trick.led]):
            reason = Reason.MUST_FOLLOW_SUIT
        else:
            reason = Reason.MUST_TRUMP
        return refusal(reason, legal, self.deck, card_or_none(card), SUITS[trick.led])

    @property
    def _definition(self):
        return self.definition

    def _arguments(self):
        return self.definition.arguments()

    def __eq__(self, other):
        if not isinstance(other, TrickRules):
            return NotImplemented
        return self.definition == (<TrickRules>other).definition

    def __hash__(self):
        return hash(self.definition)

    def __repr__(self):
        given = self._arguments().items()
        arguments = [f"{name}={value!r}" for name, value in given if value or value is False]
        return f"TrickRules({', '.join(arguments)})"

    def __copy__(self):
        return self

    def __deepcopy__(self, memo, /):
        return self

    def __reduce__(self):
        return _restore_trick_rules, (self._arguments(),)
