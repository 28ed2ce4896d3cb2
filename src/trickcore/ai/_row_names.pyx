"""Names each row of a network's tables by the fact that it stands for, such as "held 1:trump 0": the next
seat has the highest trump. Rules of one family share the rows whose names are the same.

Saved models hold these names, so a change needs a new model format.
"""

from trickcore._engine.network.encoding cimport (
    MELD, NUMBER, SLOT, STAGE, WORD, Block, Encoding, plan_encoding
)
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.simulate.layers cimport QUESTIONS, TABLE_COUNT
from trickcore.rules._rule_set cimport RuleSet, checked_rules, move_object

NUMBER_MARK = "#"  # before the number that ends a name. Near numbers mean much the same


cdef list slot_names(const Encoding* encoding):
    suits = ["plain"] if encoding.has_alike_suits else [f"suit {suit}" for suit in range(4)]
    names = [f":{suit} {rank}" for suit in suits for rank in range(encoding.suit_size)]
    return [*names, *[f":trump {rank}" for rank in range(encoding.trump_size)], ":excuse"]


cdef list stage_names(RuleSet rules):
    kinds = [type(stage).__name__ for stage in rules.definition.stages]
    return [*[f"{kind} {kinds[:place].count(kind)}" for place, kind in enumerate(kinds)], "play"]


cdef str word_name(RuleSet rules, int move):
    word = str(move_object(rules, move))
    is_number = word.isascii() and word.isdigit() and len(word) < 9 and word == str(int(word))
    return NUMBER_MARK + word if is_number else ":" + word.replace(NUMBER_MARK, NUMBER_MARK + " ")


cdef list endings_in(RuleSet rules, const Encoding* encoding, const Block* block):
    places = range(block.rows.size)
    if block.unit == SLOT:
        return slot_names(encoding)[:block.rows.size]
    if block.unit == STAGE:
        return [f":{name}" for name in stage_names(rules)]
    if block.unit == NUMBER:
        return [f"{NUMBER_MARK}{block.rows.low + (place << block.rows.shift)}" for place in places]
    if block.unit in (WORD, MELD):
        first = rules.spec.first_meld if block.unit == MELD else FIRST_CALL
        return [word_name(rules, first + place) for place in places]
    return [f":{place}" for place in places]


def row_names(rules, bint is_critic):
    """A tuple of them for each table."""
    cdef RuleSet checked = checked_rules(rules)
    cdef const Block* block
    cdef Encoding encoding
    cdef int i
    plan_encoding(&checked.spec, is_critic, &encoding)
    tables = [[] for _ in range(TABLE_COUNT)]
    for i in range(encoding.block_count):
        block = &encoding.blocks[i]
        name, endings = block.name.decode(), endings_in(checked, &encoding, block)
        owners = range(block.owner, block.owner + block.planes)
        if block.unit == SLOT and block.table == QUESTIONS:
            owners = [stage_names(checked)[block.owner]]
        tables[block.table] += [f"{name} {owner}{ending}" for owner in owners for ending in endings]
    return tuple(map(tuple, tables))
