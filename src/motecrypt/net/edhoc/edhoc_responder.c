#include "motecrypt/net/edhoc/edhoc_inner.h"

#if MOTE_MAX_BITS >= 256

/* The initiator selects the last suite. Returns that choice of ours, unless the initiator prefers
 * another of them: then, as for a suite that we lack, their count. */
static uint8_t selected_choice(const mote_edhoc_state *state, mote_cbor_reader *reader) {
    uint32_t count = 1;
    if (mote_cbor_peek(reader) == MOTE_CBOR_ARRAY) {
        count = mote_cbor_get(reader, MOTE_CBOR_ARRAY);
        if (count < 2) {
            mote_cbor_fail(reader);
        }
    }
    uint8_t index = state->choice_count;
    bool prefers_another = false;
    for (; count > 0 && !reader->failed; count--) {
        prefers_another = prefers_another || index != state->choice_count;
        index = mote_edhoc_index_of(state, mote_cbor_get_int(reader));
    }
    return prefers_another ? state->choice_count : index;
}

/* message_1 = (METHOD, SUITES_I, G_X, C_I, EAD). */
static mote_status open_1(mote_edhoc_state *state, const uint8_t *message, size_t length) {
    mote_cbor_reader reader = {message, length, false};
    bool our_method = mote_cbor_get_int(&reader) == EDHOC_METHOD;
    uint8_t choice = selected_choice(state, &reader);
    bool our_suite = choice != state->choice_count;
    size_t x_length, id_length;
    const uint8_t *x = mote_cbor_get_string(&reader, MOTE_CBOR_BYTES, &x_length);
    const uint8_t *connection_id = mote_edhoc_get_id(&reader, &id_length);
    size_t items_length = reader.left;
    mote_status status = mote_edhoc_check_items(&reader, our_suite && state->choices != NULL
                                                             ? state->choices[choice].config
                                                             : state->config);
    if (status != MOTE_ERR_FORMAT && !our_suite) {
        return MOTE_ERR_SUITE;
    }
    if (status != MOTE_OK || !our_method) {
        return status != MOTE_OK ? status : MOTE_ERR_UNSUPPORTED;
    }
    if (x_length != EDHOC_WIDTH ||
        mote_edhoc_keep_connection_id(&state->peer_id, connection_id, id_length) != MOTE_OK) {
        return MOTE_ERR_LENGTH;
    }
    mote_edhoc_select(state, choice);
    mote_edhoc_choose_connection_id(state);
    state->ephemeral_x = state->buffer + (x - message);
    state->text.bytes = state->text.items = state->buffer + (length - items_length);
    state->text.length = items_length;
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

static mote_status compose_4(mote_edhoc_state *state) {
    size_t room = sizeof state->buffer - EDHOC_BODY_OFFSET - state->kind.mac_bytes;
    mote_cbor_writer writer = {state->buffer + EDHOC_BODY_OFFSET, room, false};
    state->text.bytes = writer.next;
    mote_status status = state->config->message_4 ? mote_edhoc_put_items(state, &writer) : MOTE_OK;
    state->text.length = room - writer.left;
    return status;
}

static mote_status seal_4(mote_edhoc_state *state) {
    return state->config->message_4 ? mote_edhoc_seal(state, LABEL_K_4) : MOTE_OK;
}

/* clang-format off */
static mote_edhoc_task *const after_1[] MOTE_FLASH = {
    mote_edhoc_deliver_items,
    mote_edhoc_import_ephemeral,
    mote_edhoc_tabulate,
    make_ephemeral_2,
    mote_edhoc_multiply_ephemerals,  /* the message is not refused after this */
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
    mote_edhoc_check_mac,
    mote_edhoc_deliver_items,        /* the message is not refused after this */
    mote_edhoc_forget_ephemeral,
    mote_edhoc_extend_transcript,    /* TH_4 */
    mote_edhoc_commit,
    compose_4,
    seal_4,
    mote_edhoc_establish,
    NULL};
/* clang-format on */

const mote_edhoc_role mote_edhoc_responder
    MOTE_FLASH = {NULL, {{open_1, after_1}, {mote_edhoc_open_sealed, after_3}}};

#endif
