"""PBN's names for seats, cards, calls and contracts."""

from trickcore.cards import FRENCH_DECK, Card
from trickcore.game import Game
from trickcore.games.bridge import Vulnerability, bridge_with
from trickcore.rules import Bid, Call, Move

SEATS = "NESW"
SEAT_TAGS = ("North", "East", "South", "West")
SUITS = "SHDC"  # in a hand's order
RANKS = "AKQJT98765432"
VULNERABILITIES: dict[Vulnerability, str] = {"none": "None", "ns": "NS", "ew": "EW", "both": "All"}
DOUBLES = (Call("double"), Call("redouble"))

# The tags that every exported board has, in their order.
MANDATORY_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South", "Dealer", "Vulnerable", "Deal"),
    *("Scoring", "Declarer", "Contract", "Result"),
)

CARDS: dict[str, Card] = {
    letter + rank: FRENCH_DECK.parse(rank.replace("T", "10") + letter) for letter in SUITS for rank in RANKS
}
BIDS: dict[str, Move] = {
    str(move).removeprefix("bid "): move for move in bridge_with("none").moves if str(move).startswith("bid ")
}
CALLS: dict[str, Move] = {**BIDS, "Pass": Bid.PASS, "X": DOUBLES[0], "XX": DOUBLES[1]}
NAMES: dict[Move, str] = {move: name for name, move in (CALLS | CARDS).items()}


def count_calls(game: Game) -> int:
    return sum(not isinstance(move, Card) for move in game.history)


def contract_of(game: Game) -> str:
    """Such as "4SX"; or in an auction, what it would be if all passed."""
    bids = [move for move in game.history if not isinstance(move, Card) and NAMES[move] in BIDS]
    return NAMES[bids[-1]] + "X" * game.doubles if bids else "Pass"
