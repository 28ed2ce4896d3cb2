"""A card, and an immutable set of cards."""

cimport cython
from cpython.object cimport PyObject_RichCompareBool
from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, FOOL, SUIT_SIZE, Bits, add, both, count, either, has, is_empty, minus, nth, pop_first, same,
    suit_cards
)
from trickcore._engine.base.rng cimport scramble
from trickcore._plumbing.arguments cimport as_int, whole

from trickcore._plumbing.pydantic_hooks import core_schema
from trickcore.cards import _names
from trickcore.cards._parsing import read_card
from trickcore.cards.suit import SUITS, Suit
from trickcore.errors import InvalidCard, shown, wrong_type


cdef class _Card:
    """The compiled half of Card, which is a Python class because only those can intern in __new__."""

    @property
    def suit(self):
        """The printed :class:`Suit`; the Fool's is ``Suit.TRUMPS``."""
        return SUITS[_names.suit_of(self.id)]

    @property
    def rank(self):
        """1 to 10, knave 11, knight 12, queen 13, king 14; a trump's number; 0 for the Fool."""
        return _names.rank_of(self.id)

    def __str__(self):
        return NAMES[self.id]

    def __repr__(self):
        return f"Card({NAMES[self.id]!r})"

    def __format__(self, spec, /):
        return format(NAMES[self.id], spec)

    def __hash__(self):
        return self.id

    def __richcmp__(self, other, int operator):
        if not isinstance(other, _Card):
            return NotImplemented
        return PyObject_RichCompareBool(self.id, (<_Card>other).id, operator)

    def __copy__(self):
        return self

    def __deepcopy__(self, memo, /):
        return self

    def __reduce__(self):
        return Card, (NAMES[self.id],)

    @classmethod
    def __get_pydantic_core_schema__(cls, source, handler, /):
        return core_schema(Card, Card, str)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema, handler, /):
        return {"type": "string", "examples": [NAMES[0]]}


with cython.binding(True):
    class Card(_Card):
        """One of the 78 cards, by any of its names. Cards are interned, and sort in deck order.

        With no deck to go by, "10" is the pip and the suit letter C is refused: see :meth:`Deck.parse`.
        """

        __slots__ = ()

        def __new__(cls, name, /):
            return CARDS[id_of(name)]

        def __init_subclass__(cls):
            raise TypeError("Card cannot be subclassed, because cards are interned")

        @staticmethod
        def of(suit, rank):
            """The card with this :attr:`suit` and :attr:`rank`."""
            if type(suit) is not Suit:
                raise wrong_type("suit", "a Suit", suit)
            if suit is Suit.TRUMPS:
                return CARDS[FOOL + whole(rank, "a trump's rank", 0, CARD_COUNT - FOOL - 1, InvalidCard)]
            return CARDS[_names.card_id(SUITS.index(suit), whole(rank, "rank", 1, SUIT_SIZE, InvalidCard))]

        @staticmethod
        def from_id(id, /):
            """The card with this ``id``, from 0 to 77."""
            return CARDS[whole(id, "a card id", 0, CARD_COUNT - 1, InvalidCard)]


cdef _Card intern(int number):
    cdef _Card card = _Card.__new__(Card)
    card.id = number
    return card


cdef tuple CARDS = tuple([intern(number) for number in range(CARD_COUNT)])
cdef tuple NAMES = tuple([_names.card_text(number) for number in range(CARD_COUNT)])


cdef object card_or_none(int card):
    return CARDS[card] if card < CARD_COUNT else None


cdef int id_of(object card) except -1:
    if isinstance(card, _Card):
        return (<_Card>card).id
    if isinstance(card, str):
        return read_card(card)
    raise wrong_type("a card", "a Card or its name", card)


cdef CardSet card_set(Bits cards):
    cdef CardSet made = CardSet.__new__(CardSet)
    made.cards = cards
    return made


@cython.final
@cython.freelist(16)
cdef class CardSet:
    """CardSet(cards=(), /)
--

An immutable set of cards that is also a sequence, in deck order.

    It takes cards or their names, and has ``| & - ^ <= < >= > in len`` as ``frozenset`` does.
    """

    def __cinit__(self, cards=(), /):
        # There is no __init__, so nothing can change a set once it is made.
        if cards is EMPTY:
            return
        if isinstance(cards, CardSet):
            self.cards = (<CardSet>cards).cards
        elif isinstance(cards, str):
            raise TypeError("a CardSet takes several cards; read one string with a deck's parse_hand()")
        else:
            for card in cards:
                add(&self.cards, id_of(card))

    @staticmethod
    def from_bits(bits, /):
        """The set that has card id ``n`` wherever bit ``n`` is set."""
        cdef Bits cards
        bits = as_int(bits, "bits")
        if bits < 0 or bits >> CARD_COUNT:
            raise InvalidCard(f"bits must be from 0 to 2**78 - 1, not {shown(bits)}")
        cards.low = bits & 0xFFFFFFFFFFFFFFFF
        cards.high = bits >> 64
        return card_set(cards)

    @property
    def bits(self):
        """An int in which bit ``n`` stands for card id ``n``."""
        if not self.cards.high:
            return self.cards.low
        return <object>self.cards.high << 64 | <object>self.cards.low

    def of(self, suit, /):
        """The cards that are printed with this suit."""
        if type(suit) is not Suit:
            raise wrong_type("suit", "a Suit", suit)
        return card_set(both(self.cards, suit_cards(SUITS.index(suit))))

    def isdisjoint(self, other, /):
        """Whether none of these cards is in the set."""
        return is_empty(both(self.cards, CardSet(other).cards))

    def __len__(self):
        return count(self.cards)

    def __bool__(self):
        return not is_empty(self.cards)

    def __contains__(self, card):
        return has(self.cards, id_of(card)) if isinstance(card, (_Card, str)) else False

    def __iter__(self):
        cdef _CardIterator iterator = _CardIterator.__new__(_CardIterator)
        iterator.left = self.cards
        return iterator

    def __getitem__(self, index):
        if isinstance(index, slice):
            return CardSet(list(self)[index])
        cdef int size = count(self.cards)
        index = as_int(index, "an index")
        if not -size <= index < size:
            raise IndexError(f"index {shown(index)} is out of range for {size} cards")
        cdef int place = index
        return CARDS[nth(self.cards, place + size if place < 0 else place)]

    def __or__(self, other):
        if not isinstance(other, CardSet):
            return NotImplemented
        return card_set(either(self.cards, (<CardSet>other).cards))

    def __and__(self, other):
        if not isinstance(other, CardSet):
            return NotImplemented
        return card_set(both(self.cards, (<CardSet>other).cards))

    def __sub__(self, other):
        if not isinstance(other, CardSet):
            return NotImplemented
        return card_set(minus(self.cards, (<CardSet>other).cards))

    def __xor__(self, other):
        if not isinstance(other, CardSet):
            return NotImplemented
        cdef Bits theirs = (<CardSet>other).cards
        return card_set(either(minus(self.cards, theirs), minus(theirs, self.cards)))

    def __eq__(self, other):
        return same(self.cards, (<CardSet>other).cards) if isinstance(other, CardSet) else NotImplemented

    def __le__(self, other):
        return within(self, other) if isinstance(other, CardSet) else NotImplemented

    def __ge__(self, other):
        return within(other, self) if isinstance(other, CardSet) else NotImplemented

    def __lt__(self, other):
        return within(self, other) and self != other if isinstance(other, CardSet) else NotImplemented

    def __gt__(self, other):
        return within(other, self) and self != other if isinstance(other, CardSet) else NotImplemented

    def __hash__(self):
        cdef uint64_t mixed = scramble(self.cards.low ^ scramble(self.cards.high))
        return <Py_ssize_t>mixed

    def __repr__(self):
        return f"CardSet({[str(card) for card in self]})"

    def __copy__(self):
        return self

    def __deepcopy__(self, memo, /):
        return self

    def __reduce__(self):
        return CardSet, (tuple([str(card) for card in self]),)

    @classmethod
    def __get_pydantic_core_schema__(cls, source, handler, /):
        return core_schema(CardSet, CardSet, _names_in)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema, handler, /):
        return {"type": "array", "items": Card.__get_pydantic_json_schema__(schema, handler)}


def _names_in(CardSet cards):
    return [str(card) for card in cards]


cdef object EMPTY = ()


cdef inline bint within(CardSet inner, CardSet outer) noexcept:
    return is_empty(minus(inner.cards, outer.cards))


@cython.final
@cython.internal
@cython.freelist(4)
cdef class _CardIterator:
    cdef Bits left

    def __iter__(self):
        return self

    def __next__(self):
        if is_empty(self.left):
            raise StopIteration
        return CARDS[pop_first(&self.left)]
