/* A C extension on trickcore's compiled interface. */
#include "trickcore.h"

static const trickcore_api *api;

/* Seat 0's points if everybody plays their first legal move. The game itself does not change. */
static PyObject *points(PyObject *module, PyObject *game) {
    trickcore_state state;
    uint8_t actions[TRICKCORE_MAX_MOVES];
    int32_t by_seat[TRICKCORE_MAX_PLAYERS];
    if (api->load(&state, game) < 0) return NULL;
    while (api->legal_moves(&state, actions)) api->play(&state, actions[0]);
    api->result(&state, by_seat, NULL);
    return PyLong_FromLong(by_seat[0]);
}

static PyMethodDef methods[] = {{"points", points, METH_O, NULL}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "first_moves", NULL, -1, methods};

PyMODINIT_FUNC PyInit_first_moves(void) {
    api = trickcore_import();
    return api ? PyModule_Create(&definition) : NULL;
}
