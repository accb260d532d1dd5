/* What a session has learnt: who the peer is, and keys for the application (4.2, appendix H). */
#include "motecrypt/core/call.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

#if MOTE_MAX_BITS >= 256

#define MAX_EXPORT_BYTES (255U * EDHOC_WIDTH)

int32_t mote_edhoc_peer_error(const mote_edhoc *session) {
    return session == NULL ? 0 : session->private_state.peer_error;
}

bool mote_edhoc_established(const mote_edhoc *session) {
    return session != NULL && session->private_state.established;
}

mote_status mote_edhoc_peer_key_id(const mote_edhoc *session, uint8_t *out, size_t size,
                                   size_t *length) {
    if (session == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    const mote_edhoc_state *state = &session->private_state;
    bool known = state->authenticated || state->accepted >= (state->initiator ? 1 : 2);
    return mote_edhoc_give(session, out, size, length, state->peer_key_id,
                           state->peer_key_id_length, known ? MOTE_OK : MOTE_ERR_STATE);
}

static mote_status give_id(const mote_edhoc *session, bool own, uint8_t *out, size_t size,
                           size_t *length) {
    if (session == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    const mote_edhoc_state *state = &session->private_state;
    const mote_edhoc_connection *id = own ? &state->own_id : &state->peer_id;
    bool known = state->accepted != 0 || (own && state->initiator && state->role != NULL);
    return mote_edhoc_give(session, out, size, length, id->bytes, id->length,
                           known ? MOTE_OK : MOTE_ERR_STATE);
}

mote_status mote_edhoc_connection_id(const mote_edhoc *session, uint8_t *out, size_t size,
                                     size_t *length) {
    return give_id(session, true, out, size, length);
}

mote_status mote_edhoc_peer_connection_id(const mote_edhoc *session, uint8_t *out, size_t size,
                                          size_t *length) {
    return give_id(session, false, out, size, length);
}

static mote_status check(const mote_edhoc *session, const uint8_t *context, size_t length) {
    if (session == NULL || mote_input_missing(context, length)) {
        return MOTE_ERR_NULL;
    }
    if (length != (uint16_t)length) {
        return MOTE_ERR_LENGTH;
    }
    if (mote_overlap(context, length, session, sizeof *session)) {
        return MOTE_ERR_OVERLAP;
    }
    return MOTE_OK;
}

/* An initiator has all that PRK_out needs before message 4 confirms it. */
static bool has_key(const mote_edhoc_state *state) {
    return state->established ||
           (state->initiator && state->accepted == 1 && state->job.status != MOTE_PENDING);
}

/* One block under PRK_out. */
static mote_edhoc_hashing *derive(mote_edhoc_state *state, uint8_t label, const uint8_t *context,
                                  size_t context_length) {
    mote_edhoc_hashing *hashing = &state->scratch.hashing;
    if (!state->established) {
        mote_edhoc_derive(hashing, &state->kept, LABEL_PRK_OUT, EDHOC_WIDTH);
    }
    mote_edhoc_set_key(hashing, state->established ? state->kept.key : hashing->block);
    mote_edhoc_kdf(hashing, label, context, context_length, EDHOC_WIDTH, 1);
    return hashing;
}

static void clean_up(mote_edhoc_hashing *hashing) {
    mote_wipe(hashing, sizeof *hashing);
    mote_edhoc_wipe_stack();
}

mote_status mote_edhoc_export(mote_edhoc *session, uint8_t *out, size_t size, uint16_t label,
                              const uint8_t *context, size_t context_length) {
    mote_status status = check(session, context, context_length);
    if (status == MOTE_OK && mote_overlap(out, size, context, context_length)) {
        return MOTE_ERR_OVERLAP;
    }
    if (status == MOTE_OK && size > MAX_EXPORT_BYTES) {
        status = MOTE_ERR_LENGTH;
    } else if (mote_input_missing(out, size)) {
        status = MOTE_ERR_NULL;
    } else if (status == MOTE_OK && !has_key(&session->private_state)) {
        status = MOTE_ERR_STATE;
    }
    status = mote_edhoc_give(session, out, size, NULL, NULL, 0, status);
    if (status != MOTE_OK) {
        return status;
    }
    mote_edhoc_hashing *hashing = derive(&session->private_state, LABEL_PRK_EXPORTER, NULL, 0);
    mote_edhoc_set_key(hashing, hashing->block);
    uint8_t counter = 1;
    for (size_t done = 0; done < size; done += EDHOC_WIDTH) {
        mote_edhoc_kdf(hashing, label, context, context_length, size, counter++);
        memcpy(out + done, hashing->block, size - done < EDHOC_WIDTH ? size - done : EDHOC_WIDTH);
    }
    clean_up(hashing);
    return MOTE_OK;
}

mote_status mote_edhoc_key_update(mote_edhoc *session, const uint8_t *context,
                                  size_t context_length) {
    mote_status status = check(session, context, context_length);
    if (status != MOTE_OK || !mote_edhoc_established(session)) {
        return status != MOTE_OK ? status : MOTE_ERR_STATE;
    }
    mote_edhoc_state *state = &session->private_state;
    mote_edhoc_hashing *hashing = derive(state, LABEL_KEY_UPDATE, context, context_length);
    memcpy(state->kept.key, hashing->block, EDHOC_WIDTH);
    clean_up(hashing);
    return MOTE_OK;
}

#endif
