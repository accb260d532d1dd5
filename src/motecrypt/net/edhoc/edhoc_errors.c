/* Reading an error message (6): error = (ERR_CODE, ERR_INFO). */
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

#if MOTE_MAX_BITS >= 256

/* The first of our choices that SUITES_R has, or their count. */
static uint8_t best_offered(const mote_edhoc_state *state, mote_cbor_reader *suites) {
    uint32_t count = 1;
    uint8_t best = state->choice_count;
    if (mote_cbor_peek(suites) == MOTE_CBOR_ARRAY) {
        count = mote_cbor_get(suites, MOTE_CBOR_ARRAY);
    }
    for (; count > 0 && !suites->failed; count--) {
        uint8_t index = mote_edhoc_index_of(state, mote_cbor_get_int(suites));
        best = index < best ? index : best;
    }
    return suites->failed ? state->choice_count : best;
}

/* No other message that we await starts with an integer and has two items. */
bool mote_edhoc_take_error(mote_edhoc_state *state, const uint8_t *message, size_t length) {
    mote_cbor_reader reader = {message, length, false};
    int32_t code = mote_cbor_get_int(&reader);
    mote_cbor_reader information = reader;
    mote_cbor_skip(&reader);
    if (!mote_cbor_done(&reader)) {
        return false;
    }
    state->peer_error = code;
    state->offered =
        code == EDHOC_WRONG_SUITE ? best_offered(state, &information) : state->choice_count;
    if (code == EDHOC_RESERVED_FOR_SUCCESS && !state->established) {
        mote_wipe(state, sizeof *state);
        state->job.status = MOTE_ERR_REFUSED;
    }
    return true;
}

#endif
