"""The one table of the kinds of stage."""

from trickcore._engine.rules.spec cimport ANNOUNCE, ANNOUNCING, DECLARE, NAME_TRUMP, NAMING_TRUMP, STAGE_KINDS
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.stages.auction cimport describe_auction
from trickcore._engine.rules.stages.call_card cimport describe_call_card
from trickcore._engine.rules.stages.deal_more cimport describe_deal_more
from trickcore._engine.rules.stages.declare cimport describe_declare
from trickcore._engine.rules.stages.exchange cimport describe_exchange
from trickcore._engine.rules.stages.pass_cards cimport describe_pass_cards
from trickcore._engine.rules.stages.trick_bids cimport describe_trick_bids

cdef StageKind KINDS[STAGE_KINDS]
cdef list NAMES = []


cdef StageKind* new_kind(str name):
    NAMES.append(name)
    return &KINDS[len(NAMES) - 1]


describe_auction(new_kind("auction"))
describe_trick_bids(new_kind("trick_bids"))
describe_declare(new_kind("name_trump"), NAME_TRUMP, NAMING_TRUMP)
describe_call_card(new_kind("call_card"))
describe_exchange(new_kind("exchange"))
describe_declare(new_kind("announce"), ANNOUNCE, ANNOUNCING)
describe_declare(new_kind("declare"), DECLARE, ANNOUNCING)
describe_pass_cards(new_kind("pass_cards"))
describe_deal_more(new_kind("deal_more"))


cdef const StageKind* kind_named(str name) except NULL:
    """Takes a stage's type, as a record has it."""
    if name not in NAMES:
        raise NotImplementedError(f"the engine has no stage {name!r}: list it in stages/kinds.pyx")
    return &KINDS[<int>NAMES.index(name)]
