# What a search is asked.

from libc.stdint cimport uint64_t

from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.network.model cimport Choices, Model
from trickcore._engine.players.search.advisor cimport Advisor
from trickcore._engine.players.search.match_chances cimport Standing
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.quick_tables cimport QuickTables
from trickcore._engine.simulate.tables cimport KernelRules


cdef struct Brief:
    const RuleSpec* spec
    const KernelRules* kernel_rules  # or NULL, if no kernel plays them
    const QuickTables* quick
    const Model* model  # or NULL
    const Advisor* advisor  # in place of a model; or NULL
    const State* view  # of the seat to move
    const Sampler* sampler  # of that view, with any assumptions
    const Standing* standing  # of the match, or NULL to play for the deal alone
    uint64_t key
    double effort
    const Choices* scored  # the legal moves, by the policy of either; or NULL
    const int* pair  # two moves to try on every deal, in place of all the legal ones; or NULL
