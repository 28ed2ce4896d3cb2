cdef extern from "rules/rule_limits.h":
    cpdef enum:
        MAX_PLAYERS "TC_SEATS"
        MAX_STAGES "TC_STAGES"
        MAX_BANS "TC_BANS"
        MAX_TIERS "TC_TIERS"
        MAX_MELDS "TC_MELDS"
        MAX_CALLS "TC_WORDS"
        MAX_CHOICES "TC_CHOICES"
        MAX_MOVES "TC_MOVES"
        MAX_POINTS "TC_POINTS"
        MAX_NODES "TC_NODES"
        MAX_ALL_NODES "TC_ALL_NODES"
        MAX_NUMBERS "TC_NUMBERS"
