/* The steps of a formula, for the engine and for its vector kernels. */
#ifndef TRICKCORE_FORMULA_OPS_H
#define TRICKCORE_FORMULA_OPS_H

/* In the order of trickcore.scoring._nodes.Op. Those before OP_ADD have no operands. */
enum {
    OP_CONSTANT, OP_POINTS, OP_TRICKS, OP_BID, OP_MELDS, OP_SIZE, OP_SAID, OP_TOOK, OP_WON, OP_PLAYED,
    OP_CARRY, OP_IS_SOLOIST, OP_IS_TAKER, OP_IS_DEALER, OP_TRUMP_IS, OP_TURNED_UP, OP_AUCTION_ROUND,
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_ABS, OP_EQUAL, OP_UNEQUAL, OP_LESS, OP_AT_MOST, OP_AND,
    OP_OR, OP_WHERE, OP_LOOKUP,
    OP_SUM, OP_HIGHEST
};

enum { GROUP_ME, GROUP_SIDE, GROUP_SOLOIST, GROUP_TAKERS, GROUP_TABLE };

#endif
