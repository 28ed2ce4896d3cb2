"""The least and the most that each node of a program can be, whatever the deal and the seat."""

from collections.abc import Sequence

from trickcore.declaring._trump_cards import ALL_TRUMPS
from trickcore.scoring._nodes import AT_CLOSING, GROUPS, Facts, Node, Op

Range = tuple[int, int]

COMPARISONS = {Op.EQUAL, Op.UNEQUAL, Op.LESS, Op.AT_MOST}
CONDITIONS = COMPARISONS | {Op.WON, Op.IS_SOLOIST, Op.IS_TAKER, Op.IS_DEALER, Op.AND, Op.OR}
CONDITIONS |= {Op.TRUMP_IS, Op.TURNED_UP, Op.CLOSED}


def range_of(node: Node, nodes: Sequence[Node], ranges: Sequence[Range], facts: Facts) -> Range:
    """The engine works out every node, even in a branch not taken, so each range must hold always."""
    op = node.op
    if op is Op.CONSTANT:
        return node.number, node.number
    if op in CONDITIONS:
        return 0, 1
    if not node.operands:
        return _of_term(node, facts)
    if op is Op.WHERE:
        return _of_where(node, nodes, ranges)
    low, high = first = ranges[node.operands[0]]
    last = ranges[node.operands[-1]]
    if op is Op.ADD:
        return low + last[0], high + last[1]
    if op is Op.SUBTRACT and (divisor := _modulus(node, nodes)):
        return 0, divisor - 1
    if op is Op.SUBTRACT:
        return low - last[1], high - last[0]
    if op is Op.MULTIPLY:
        return _product(first, last)
    if op is Op.DIVIDE:
        return low // node.number, high // node.number
    if op is Op.ABS:
        return max(low, -high, 0), max(-low, high)
    if op is Op.SUM:
        return _product(first, _sizes(node.group, facts))
    if op is Op.HIGHEST:
        return first
    return min(node.numbers[low : high + 1]), max(node.numbers[low : high + 1])


def _modulus(difference: Node, nodes: Sequence[Node]) -> int:
    """n if it is x - x // n * n, which is how x % n is kept; otherwise 0."""
    x, product = difference.operands[0], nodes[difference.operands[1]]
    if product.op is not Op.MULTIPLY:
        return 0
    quotient, factor = (nodes[operand] for operand in product.operands)
    is_remainder = factor.op is Op.CONSTANT and quotient == Node(Op.DIVIDE, (x,), number=factor.number)
    return factor.number if is_remainder else 0


def _sizes(group: int, facts: Facts) -> Range:
    name, players = GROUPS[group], facts.players
    if name == "table":
        return players, players
    fewest = int(facts.is_settled or name in ("me", "side"))
    return fewest, {"side": players - 1, "takers": facts.most_takers}.get(name, 1)


def _of_term(node: Node, facts: Facts) -> Range:
    fewest, most = _sizes(node.group, facts)
    if node.op in AT_CLOSING:
        return _of_term(node._replace(op=AT_CLOSING[node.op]), facts)
    if node.op is Op.DOUBLES:
        return 0, facts.most_doubles
    if node.op is Op.POINTS:
        return facts.points
    if node.op is Op.AUCTION_ROUND:
        return 1, facts.auction_rounds
    if node.op is Op.CARRY:
        return _product(facts.carry or (0, 0), (fewest, most))
    if node.op is Op.SIZE:
        return fewest, most
    cards = len(node.cards) + (facts.most_trumps - 1) * (ALL_TRUMPS in tuple(node.cards))
    return 0, {
        Op.TRICKS: facts.tricks,
        Op.BID: most * (facts.highest_bid or 0),
        Op.MELDS: most * (facts.most_melds or 0),
        Op.SAID: most,
        Op.VULNERABLE: most,
        Op.TOOK: cards,
        Op.HELD: cards,
        Op.MATADORS: facts.most_trumps,
        Op.PLAYED: min(most, cards),
    }[node.op]


def _product(a: Range, b: Range) -> Range:
    corners = a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]
    return min(corners), max(corners)


def _of_where(node: Node, nodes: Sequence[Node], ranges: Sequence[Range]) -> Range:
    """A branch that the condition compares is narrowed by it, so that where(x > 3, 3, x) is at most 3."""
    condition, a, b = node.operands
    branches = [ranges[a], ranges[b]]
    if nodes[condition].op in (Op.LESS, Op.AT_MOST):
        left, right = nodes[condition].operands
        gap = int(nodes[condition].op is Op.LESS)
        branches = [_given(a, left, right, gap, ranges), _given(b, right, left, 1 - gap, ranges)]
        branches = [(low, high) for low, high in branches if low <= high] or [ranges[a], ranges[b]]
    return min(low for low, _ in branches), max(high for _, high in branches)


def _given(branch: int, smaller: int, larger: int, gap: int, ranges: Sequence[Range]) -> Range:
    """A node's range when smaller + gap <= larger."""
    low, high = ranges[branch]
    if branch == smaller:
        high = min(high, ranges[larger][1] - gap)
    if branch == larger:
        low = max(low, ranges[smaller][0] + gap)
    return low, high
