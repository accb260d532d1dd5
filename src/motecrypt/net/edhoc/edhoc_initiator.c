#include "motecrypt/core/call.h"
#include "motecrypt/core/ct.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

#if MOTE_MAX_BITS >= 256

/* SUITES_I: those that we prefer and the responder has refused, and then the one that we select. */
static mote_status put_preferences(mote_cbor_writer *writer, const mote_edhoc_state *state) {
    const mote_edhoc_config *config =
        state->choices != NULL ? state->choices->config : state->config;
    size_t count = config->preferred_suite_count;
    uint8_t selected = mote_edhoc_index_of(state, state->kind.number);
    if (mote_input_missing(config->preferred_suites, count)) {
        return MOTE_ERR_NULL;
    }
    if (count >= sizeof state->buffer) {
        return MOTE_ERR_LENGTH;
    }
    if (count + selected != 0) {
        mote_cbor_put(writer, MOTE_CBOR_ARRAY, (uint32_t)count + selected + 1);
    }
    for (size_t i = 0; i < count; i++) {
        if (mote_edhoc_index_of(state, config->preferred_suites[i]) != state->choice_count) {
            return MOTE_ERR_SUITE;
        }
        mote_cbor_put_int(writer, config->preferred_suites[i]);
    }
    for (uint8_t i = 0; i <= selected; i++) {
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, mote_edhoc_number_at(state, i));
    }
    return MOTE_OK;
}

/* message_1 = (METHOD, SUITES_I, G_X, C_I, EAD), with G_X still to be made. */
static mote_status compose_1(mote_edhoc_state *state) {
    mote_cbor_writer writer = {state->buffer, sizeof state->buffer, false};
    mote_cbor_put(&writer, MOTE_CBOR_UNSIGNED, EDHOC_METHOD);
    mote_status status = put_preferences(&writer, state);
    mote_cbor_put(&writer, MOTE_CBOR_BYTES, EDHOC_WIDTH);
    state->ephemeral_x = writer.next;
    mote_cbor_put_raw(&writer, state->next.transcript, EDHOC_WIDTH); /* zeros */
    mote_edhoc_put_id(&writer, state->own_id.bytes, state->own_id.length);
    if (status == MOTE_OK) {
        status = mote_edhoc_put_items(state, &writer);
    }
    state->out_length = (uint16_t)(sizeof state->buffer - writer.left);
    return status;
}

static mote_status hash_1(mote_edhoc_state *state) {
    mote_declassify_bytes(state->buffer, state->out_length);
    mote_edhoc_digest(&state->scratch.hashing, state->kept.transcript, state->buffer,
                      state->out_length);
    return MOTE_OK;
}

static mote_status open_2(mote_edhoc_state *state, const uint8_t *message, size_t length) {
    return mote_edhoc_open_string(state, message, length, EDHOC_WIDTH, 0);
}

static mote_status unmask_2(mote_edhoc_state *state) {
    return mote_edhoc_mask(state, &state->next);
}

static mote_status seal_3(mote_edhoc_state *state) {
    return mote_edhoc_seal(state, LABEL_K_3);
}

static mote_status establish_unless_4(mote_edhoc_state *state) {
    return state->config->message_4 ? MOTE_OK : mote_edhoc_establish(state);
}

static mote_status unseal_4(mote_edhoc_state *state) {
    return mote_edhoc_unseal(state, LABEL_K_4);
}

static mote_status parse_4(mote_edhoc_state *state) {
    mote_declassify_bytes(state->text.bytes, state->text.length);
    mote_cbor_reader reader = {state->text.bytes, state->text.length, false};
    state->text.items = state->text.bytes;
    return mote_edhoc_check_items(&reader, state->config);
}

static mote_edhoc_task *const opening[]
    MOTE_FLASH = {compose_1, mote_edhoc_make_ephemeral, hash_1, NULL};

/* clang-format off */
static mote_edhoc_task *const after_2[] MOTE_FLASH = {
    mote_edhoc_resume,
    mote_edhoc_import_ephemeral,
    mote_edhoc_tabulate,
    mote_edhoc_multiply_ephemerals,
    mote_edhoc_begin_schedule,       /* TH_2, PRK_2e */
    unmask_2,
    mote_edhoc_parse,
    mote_edhoc_multiply_own_static,  /* early, since the verifier takes the comb's room */
    mote_edhoc_verify_credential,
    mote_edhoc_import_peer_static,
    mote_edhoc_multiply_peer_static,
    mote_edhoc_mix_peer_static,      /* PRK_3e2m */
    mote_edhoc_check_mac,
    mote_edhoc_deliver_items,        /* the message is not refused after this */
    mote_edhoc_forget_ephemeral,
    mote_edhoc_extend_transcript,    /* TH_3 */
    mote_edhoc_commit,
    mote_edhoc_mix_own_static,       /* PRK_4e3m */
    mote_edhoc_compose,
    mote_edhoc_write_mac,
    mote_edhoc_extend_transcript,    /* TH_4 */
    seal_3,
    mote_edhoc_commit,
    establish_unless_4,
    NULL};
/* clang-format on */

static mote_edhoc_task *const after_4[]
    MOTE_FLASH = {unseal_4, parse_4, mote_edhoc_deliver_items, mote_edhoc_establish, NULL};

const mote_edhoc_role mote_edhoc_initiator
    MOTE_FLASH = {opening, {{open_2, after_2}, {mote_edhoc_open_sealed, after_4}}};

#endif
