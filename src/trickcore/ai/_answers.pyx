"""What a model says of a position, for an AI's author."""

from cpython.buffer cimport PyBUF_CONTIG
from libc.string cimport memset

from trickcore._engine.network.model cimport Choices, Model, is_judged_after, judge, score_moves, soften
from trickcore._engine.players.search.lookahead cimport play_by_policy
from trickcore._engine.players.search.move_chances cimport policy_temperature
from trickcore._engine.rules.outcome cimport Outcome
from trickcore._engine.rules.spec cimport MAX_PLAYERS, OVER, PLAYING, RuleSpec
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._plumbing.array_pool cimport data_of
from trickcore.ai._built_in cimport as_players_see_it, view_to_move
from trickcore.game cimport Game
from trickcore.view._position cimport spec_of
from trickcore.view.core cimport View

from trickcore._plumbing.optional import require_numpy


cdef int write_policy(Networks networks, const State* state, float* chances) noexcept nogil:
    cdef const RuleSpec* spec = &networks.rules.spec
    cdef Choices choices
    cdef int i, work
    memset(chances, 0, spec.action_count * sizeof(float))
    if state.phase == OVER:
        return 1
    work = score_moves(&networks.model, spec, state, &choices)
    soften(&choices, policy_temperature())
    for i in range(choices.size):
        chances[spec.action_of[choices.moves[i]]] = choices.scores[i]
    return work


cdef int write_value(Networks networks, const State* deal, float* payoffs) noexcept nogil:
    """The policy first plays on to where the critic can judge."""
    cdef const RuleSpec* spec = &networks.rules.spec
    cdef const Model* model = &networks.model
    cdef int horizon = deal.tricks_done + (deal.phase == PLAYING and deal.trick.size > 0)
    cdef Outcome outcomes[MAX_PLAYERS]
    cdef State state = deal[0]
    cdef Tally tally
    cdef double mean = 0
    cdef int work = 1
    cdef int seat
    if state.phase == PLAYING or not model.judges_stages:
        horizon = horizon if is_judged_after(spec, horizon) else spec.trick_count
        work += play_by_policy(model, spec, &state, horizon)
    if state.phase == OVER:
        tally_deal(spec, &state, &tally)
        for seat in range(spec.players):
            payoffs[seat] = tally.payoffs[seat]
        return work
    work += judge(model, spec, &state, (1 << spec.players) - 1, outcomes)
    for seat in range(spec.players):
        mean += outcomes[seat].payoff / spec.players
    for seat in range(spec.players):
        payoffs[seat] = outcomes[seat].payoff - mean  # real ones add up to 0
    return work


def policy_at(model, view):
    cdef View checked = view_to_move(view)
    cdef State seen = as_players_see_it(checked)
    numpy = require_numpy("Model.policy")
    chances = numpy.empty(checked.rule_set.spec.action_count, numpy.float32)
    cdef Networks networks = <Networks?>model._networks_for(checked.rule_set)
    write_policy(networks, &seen, <float*>data_of(chances, PyBUF_CONTIG))
    return chances


def value_at(model, Game game not None):
    cdef int players = spec_of(game).players
    numpy = require_numpy("Model.value")
    payoffs = numpy.empty(players, numpy.float32)
    cdef Networks networks = <Networks?>model._networks_for(game.rule_set)
    write_value(networks, &game.state, <float*>data_of(payoffs, PyBUF_CONTIG))
    return payoffs
