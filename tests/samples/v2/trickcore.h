/* trickcore's compiled interface: a table of functions over an opaque state.
 *
 * Moves are action numbers: indexes into rules.moves. A state and a sampler borrow from the Game or View
 * that they came from, so keep that object alive while they are in use. */
#ifndef TRICKCORE_H
#define TRICKCORE_H

#include <Python.h>
#include <stdint.h>

/* A later version only adds functions at the end of the table, and still serves callers of this one. */
#define TRICKCORE_API_VERSION 2
#define TRICKCORE_MAX_PLAYERS 8
#define TRICKCORE_MAX_MOVES 80

/* A deal in progress. Keep one wherever you like, and fill it with load, sample or copy before any other
 * call. Its bytes are private. */
typedef struct { uint64_t opaque[128]; } trickcore_state;

/* Draws deals that fit one View. Threads may share it. */
typedef struct trickcore_sampler trickcore_sampler;

typedef struct {
    int version;

    /* These two need the GIL. On failure they set an exception, and return -1 or NULL. */
    int (*load)(trickcore_state *state, PyObject *game);
    const trickcore_sampler *(*sampler)(PyObject *view);

    /* The rest do not. */

    /* The deal that Game.from_view(view, seed=seed) gives. */
    void (*sample)(trickcore_state *state, const trickcore_sampler *sampler, uint64_t seed);
    void (*copy)(trickcore_state *to, const trickcore_state *from);
    /* The seat to move, or -1 once the deal is over. */
    int (*turn)(const trickcore_state *state);
    /* Writes the legal actions in ascending order, and returns how many there are. `actions` needs room for
     * TRICKCORE_MAX_MOVES. */
    int (*legal_moves)(const trickcore_state *state, uint8_t *actions);
    /* Returns 0; or -1 for an illegal action, which changes nothing. */
    int (*play)(trickcore_state *state, int action);
    /* Writes each seat's points and payoff, and returns the number of seats; or -1 until the deal is over.
     * Either array may be NULL. */
    int (*result)(const trickcore_state *state, int32_t *points, double *payoffs);

    /* Version 2 adds these. */

    /* The length of an observation, which is the same throughout a rule set. */
    int (*observation_size)(const trickcore_state *state);
    /* Writes what game.view(seat).observation() gives, and returns its length. A seat of -1 is a spectator.
     * For a seat that the game lacks, it writes nothing and returns -1. */
    int (*observe)(const trickcore_state *state, int seat, uint8_t *observation);
} trickcore_api;

/* Call this once, as your module is imported. It returns NULL with an ImportError if the installed trickcore
 * cannot serve this header's version. */
static inline const trickcore_api *trickcore_import(void) {
    PyObject *module = PyImport_ImportModule("trickcore.capi");
    PyObject *capsule = module ? PyObject_CallMethod(module, "table", "i", TRICKCORE_API_VERSION) : NULL;
    void *table = capsule ? PyCapsule_GetPointer(capsule, "trickcore.capi") : NULL;
    Py_XDECREF(capsule);
    Py_XDECREF(module);
    return (const trickcore_api *)table;
}

#endif
