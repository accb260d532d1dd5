#include "motecrypt/net/edhoc/edhoc_inner.h"

#if MOTE_MAX_BITS >= 256

/* The initiator selects the last suite. Ours must be that one, and not one that it prefers. */
static bool selects_our_suite(mote_cbor_reader *reader) {
    uint32_t count = 1;
    if (mote_cbor_peek(reader) == MOTE_CBOR_ARRAY) {
        count = mote_cbor_get(reader, MOTE_CBOR_ARRAY);
        if (count < 2) {
            mote_cbor_fail(reader);
        }
    }
    uint32_t place_from_end = 0;
    for (; count > 0 && !reader->failed; count--) {
        if (mote_cbor_get_int(reader) == EDHOC_SUITE && place_from_end == 0) {
            place_from_end = count;
        }
    }
    return place_from_end == 1;
}

/* message_1 = (METHOD, SUITES_I, G_X, C_I, EAD). */
static mote_status open_1(mote_edhoc_state *state, const uint8_t *message, size_t length) {
    mote_cbor_reader reader = {message, length, false};
    bool our_method = mote_cbor_get_int(&reader) == EDHOC_METHOD;
    bool our_suite = selects_our_suite(&reader);
    size_t x_length;
    const uint8_t *x = mote_cbor_get_string(&reader, MOTE_CBOR_BYTES, &x_length);
    const uint8_t *connection_id = mote_edhoc_get_id(&reader, &length);
    mote_status status = mote_edhoc_get_ead(&reader);
    if (status != MOTE_ERR_FORMAT && !our_suite) {
        return MOTE_ERR_SUITE;
    }
    if (status != MOTE_OK || !our_method) {
        return status != MOTE_OK ? status : MOTE_ERR_UNSUPPORTED;
    }
    if (x_length != EDHOC_WIDTH ||
        mote_edhoc_keep_connection_id(&state->peer_id, connection_id, length) != MOTE_OK) {
        return MOTE_ERR_LENGTH;
    }
    if (state->config->connection_id == NULL) {
        state->own_id.length = length == 0; /* empty or a zero byte, whichever the peer's is not */
    }
    state->ephemeral_x = state->buffer + (x - message);
    return MOTE_OK;
}

static mote_status make_ephemeral_2(mote_edhoc_state *state) {
    state->ephemeral_x = state->buffer + EDHOC_BODY_OFFSET;
    return mote_edhoc_make_ephemeral(state);
}

static mote_status mask_2(mote_edhoc_state *state) {
    mote_edhoc_close_string(state, state->text.bytes + state->text.length);
    return mote_edhoc_mask(state, &state->kept);
}

static mote_status unseal_3(mote_edhoc_state *state) {
    return mote_edhoc_unseal(state, LABEL_K_3);
}

static mote_status seal_4(mote_edhoc_state *state) {
    state->text.bytes = state->buffer + EDHOC_BODY_OFFSET;
    state->text.length = 0;
    return state->config->message_4 ? mote_edhoc_seal(state, LABEL_K_4) : MOTE_OK;
}

/* clang-format off */
static mote_edhoc_task *const after_1[] MOTE_FLASH = {
    mote_edhoc_import_ephemeral,
    mote_edhoc_tabulate,
    make_ephemeral_2,                /* nothing fails after this */
    mote_edhoc_multiply_ephemerals,
    mote_edhoc_begin_schedule,       /* TH_2, PRK_2e */
    mote_edhoc_commit,
    mote_edhoc_multiply_own_static,
    mote_edhoc_mix_own_static,       /* PRK_3e2m */
    mote_edhoc_compose,
    mote_edhoc_write_mac,
    mote_edhoc_extend_transcript,    /* TH_3 */
    mask_2,
    mote_edhoc_commit,
    NULL};

static mote_edhoc_task *const after_3[] MOTE_FLASH = {
    mote_edhoc_resume,
    unseal_3,
    mote_edhoc_parse,
    mote_edhoc_verify_credential,
    mote_edhoc_import_peer_static,
    mote_edhoc_multiply_peer_static,
    mote_edhoc_mix_peer_static,      /* PRK_4e3m */
    mote_edhoc_check_mac,            /* nothing fails after this */
    mote_edhoc_extend_transcript,    /* TH_4 */
    mote_edhoc_commit,
    seal_4,
    mote_edhoc_establish,
    NULL};
/* clang-format on */

const mote_edhoc_role mote_edhoc_responder
    MOTE_FLASH = {NULL, {{open_1, after_1}, {mote_edhoc_open_sealed, after_3}}};

#endif
