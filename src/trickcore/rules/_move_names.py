"""What a player reads for a move."""

from trickcore._messages import ENGLISH, Message, catalogue
from trickcore.cards import Card, Deck, _names
from trickcore.cards.suit import SUITS
from trickcore.rules._values import Bid, Move


def move_name(move: Move, deck: Deck) -> Message:
    """A word that is a suit or a rank has the deck's name for it, which is read back as the same move."""
    if isinstance(move, Card):
        return deck._named(move)
    if isinstance(move, Bid):
        return Message(f"bid.{move.value}")
    for suit in SUITS[:4]:
        if move.word in (str(suit), deck.name(suit)):
            return deck._named(suit)
    for rank in _names.FAMILY_RANKS[deck.family]:
        if (name := _names.rank_name(rank, deck.family)) and name.text() == move.word:
            return name
    return word_name(move.word)


def word_name(word: str, kind: str = "word") -> Message:
    """A word that the catalogues lack is the same in every language."""
    key = f"{kind}.{word}"
    return Message(key) if key in catalogue(ENGLISH) else Message("bid.own_word", word=word)


def label_name(label: str) -> Message:
    """For the label of a carry, or of a part of a score."""
    return word_name(label, "label")
