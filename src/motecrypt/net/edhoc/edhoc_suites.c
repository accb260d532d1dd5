/* The suites that a session may use, and the tasks that each does in its own way. */
#include "motecrypt/net/edhoc/edhoc_inner.h"

MOTE_NOINLINE const mote_edhoc_suite *mote_edhoc_suite_at(const mote_edhoc_state *state,
                                                          uint8_t index) {
    return state->choices != NULL ? state->choices[index].suite : state->suite;
}

uint8_t mote_edhoc_number_at(const mote_edhoc_state *state, uint8_t index) {
    return mote_flash_byte(&mote_edhoc_suite_at(state, index)->kind.number);
}

uint8_t mote_edhoc_index_of(const mote_edhoc_state *state, int32_t number) {
    uint8_t index = 0;
    while (index < state->choice_count && mote_edhoc_number_at(state, index) != number) {
        index++;
    }
    return index;
}

void mote_edhoc_select(mote_edhoc_state *state, uint8_t index) {
    if (state->choices != NULL) {
        state->suite = state->choices[index].suite;
        state->config = state->choices[index].config;
    }
    mote_flash_copy(&state->kind, &state->suite->kind, sizeof state->kind);
}

static MOTE_NOINLINE mote_status run_suite_task(mote_edhoc_state *state, uint8_t which) {
    mote_edhoc_task *task;
    MOTE_FLASH_LOAD(task, state->suite->tasks[which]);
    return task != NULL ? task(state) : MOTE_OK;
}

mote_status mote_edhoc_make_ephemeral(mote_edhoc_state *state) {
    return run_suite_task(state, EDHOC_MAKE_EPHEMERAL);
}

mote_status mote_edhoc_import_ephemeral(mote_edhoc_state *state) {
    return run_suite_task(state, EDHOC_IMPORT_EPHEMERAL);
}

mote_status mote_edhoc_tabulate(mote_edhoc_state *state) {
    return run_suite_task(state, EDHOC_TABULATE);
}

mote_status mote_edhoc_multiply_ephemerals(mote_edhoc_state *state) {
    return run_suite_task(state, EDHOC_MULTIPLY_EPHEMERALS);
}

mote_status mote_edhoc_multiply_own_static(mote_edhoc_state *state) {
    return run_suite_task(state, EDHOC_MULTIPLY_OWN_STATIC);
}

mote_status mote_edhoc_import_peer_static(mote_edhoc_state *state) {
    return run_suite_task(state, EDHOC_IMPORT_PEER_STATIC);
}

mote_status mote_edhoc_multiply_peer_static(mote_edhoc_state *state) {
    return run_suite_task(state, EDHOC_MULTIPLY_PEER_STATIC);
}
