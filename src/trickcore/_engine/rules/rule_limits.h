/* The limits on a rule set that size the engine's tables. Python reads them from limits.pyx. */
#ifndef TRICKCORE_RULE_LIMITS_H
#define TRICKCORE_RULE_LIMITS_H

enum {
    TC_SEATS = 8,
    TC_STAGES = 8,
    TC_BANS = 4,
    TC_TRICK_RULES = 6, /* the usual ones, and those that offers select */
    TC_TIERS = 8,
    TC_MELDS = 32,
    TC_WORDS = 96,
    TC_CHOICES = 80,   /* legal moves in one position, as the compiled interface promises */
    TC_MOVES = 1024,   /* in one deal */
    TC_MOVE_PLACES = 168, /* for a State to keep them in. Most take one: see asides.pxd and ladder.pxd */
    TC_POINTS = 30000, /* they are counted in 16 bits */
    TC_SCORE = 1000000, /* either way */
    TC_NODES = 256,    /* of one formula */
    TC_ALL_NODES = 512,
    TC_NUMBERS = 512   /* in all lookups */
};

#endif
