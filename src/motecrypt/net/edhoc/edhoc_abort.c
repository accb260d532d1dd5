/* Ending a session with an error message (6). */
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

#if MOTE_MAX_BITS >= 256

static void put_suites(mote_cbor_writer *writer, const mote_edhoc_state *state) {
    if (state->choice_count > 1) {
        mote_cbor_put(writer, MOTE_CBOR_ARRAY, state->choice_count);
    }
    for (uint8_t i = 0; i < state->choice_count; i++) {
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, mote_edhoc_number_at(state, i));
    }
}

static void put_cause(mote_cbor_writer *writer, const mote_edhoc_state *state, mote_status cause) {
    if (cause == MOTE_ERR_REFUSED || (cause == MOTE_ERR_SUITE && state->initiator)) {
        return; /* an initiator learns of a wrong suite from an error, which gets no answer */
    }
    if (cause == MOTE_ERR_SUITE) {
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, EDHOC_WRONG_SUITE);
        put_suites(writer, state);
    } else if (cause == MOTE_ERR_PEER && !state->peer_by_value) { /* only for a reference (6.4) */
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, EDHOC_UNKNOWN_CREDENTIAL);
        mote_cbor_put(writer, MOTE_CBOR_SIMPLE, MOTE_CBOR_TRUE);
    } else {
        char text[MOTE_STATUS_TEXT_SIZE];
        (void)mote_status_text(text, sizeof text, cause);
        uint8_t length = 0;
        while (length < sizeof text - 1 && text[length] != '\0') {
            length++;
        }
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, EDHOC_UNSPECIFIED);
        mote_cbor_put(writer, MOTE_CBOR_TEXT, length);
        mote_cbor_put_raw(writer, (const uint8_t *)text, length);
    }
}

mote_status mote_edhoc_abort(mote_edhoc *session, uint8_t *out, size_t size, size_t *length,
                             mote_status cause) {
    uint8_t message[3 + MOTE_STATUS_TEXT_SIZE];
    mote_cbor_writer writer = {message, sizeof message, false};
    mote_status status = cause > MOTE_PENDING ? mote_edhoc_alive(session) : MOTE_ERR_RANGE;
    if (status == MOTE_OK) {
        put_cause(&writer, &session->private_state, cause);
    } else if (status == MOTE_ERR_REFUSED) { /* ended by code 0, which gets no answer */
        status = MOTE_OK;
    }
    status =
        mote_edhoc_give(session, out, size, length, message, sizeof message - writer.left, status);
    if (status == MOTE_OK) {
        mote_wipe(session, sizeof *session);
    }
    return status;
}

#endif
