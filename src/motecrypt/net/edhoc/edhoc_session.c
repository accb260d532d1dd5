/* The driver: a message selects a list of tasks, which a job works through. */
#include "motecrypt/codec/copy_out.h"
#include "motecrypt/core/call.h"
#include "motecrypt/core/ct.h"
#include "motecrypt/core/job.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

#if MOTE_MAX_BITS >= 256

MOTE_STATIC_ASSERT(a_session_starts_with_its_job, offsetof(mote_edhoc, private_state.job) == 0);
MOTE_STATIC_ASSERT(one_byte_holds_any_body_length,
                   MOTE_EDHOC_BUFFER_BYTES - EDHOC_BODY_OFFSET <= 255);

/* A task's frames lie above those of the curve's slices. */
#define TASK_FRAME_BYTES (16 * sizeof(void *))

MOTE_NOINLINE void mote_edhoc_wipe_stack(void) {
    uint8_t stack[MOTE_STACK_WIPE_BYTES + TASK_FRAME_BYTES];
    mote_wipe(stack, sizeof stack);
}

static mote_edhoc_task *first_task(const mote_edhoc_state *state) {
    mote_edhoc_task *task;
    mote_flash_copy((void *)&task, (const void *)state->tasks, sizeof task);
    return task;
}

static MOTE_NOINLINE void conclude(mote_edhoc_state *state, mote_status status) {
    mote_wipe(&state->scratch, sizeof state->scratch);
    mote_wipe(&state->next, sizeof state->next);
    mote_wipe(state->static_product, sizeof state->static_product);
    mote_wipe(&state->text, sizeof state->text);
    if (status != MOTE_OK) {
        state->out_length = 0;
        state->role = state->reading ? state->role : NULL;
    } else if (state->reading) {
        state->accepted++;
    }
    size_t end = state->out_length == 0 ? 0 : (size_t)state->out_start + state->out_length;
    mote_wipe(state->buffer + end, sizeof state->buffer - end);
    mote_declassify_bytes(state->buffer, end);
}

static mote_status slice(mote_job *head) {
    mote_edhoc_state *state = (mote_edhoc_state *)head;
    mote_status status = first_task(state)(state);
    if (status == MOTE_PENDING) {
        return status;
    }
    head->phase = 0;
    state->tasks++;
    if (status == MOTE_OK && first_task(state) != NULL) {
        return MOTE_PENDING;
    }
    conclude(state, status);
    return status;
}

/* Composing our own plaintext now means that it cannot fail later. */
static mote_status check_config(mote_edhoc_state *state) {
    const mote_edhoc_config *config = state->config;
    if (config->key == NULL || config->credential == NULL ||
        mote_input_missing(config->connection_id, config->connection_id_length) ||
        (config->verifier != NULL ? config->storage == NULL : config->find == NULL)) {
        return MOTE_ERR_NULL;
    }
    if (config->rng == NULL || config->rng->fill == NULL) {
        return MOTE_ERR_RNG;
    }
    if (config->key->private_curve != &mote_secp256r1) {
        return MOTE_ERR_KEY;
    }
    state->own_id.length = 1; /* a zero byte, unless the configuration has an id */
    if (config->credential_length > MOTE_EDHOC_MAX_MESSAGE_BYTES ||
        (config->connection_id != NULL &&
         mote_edhoc_keep_connection_id(&state->own_id, config->connection_id,
                                       config->connection_id_length) != MOTE_OK)) {
        return MOTE_ERR_LENGTH;
    }
    return mote_edhoc_compose(state);
}

void mote_edhoc_start(mote_edhoc *session, const mote_edhoc_role *role,
                      const mote_edhoc_config *config) {
    if (session == NULL) {
        return;
    }
    mote_wipe(session, sizeof *session);
    mote_edhoc_state *state = &session->private_state;
    state->job.slice = slice;
    state->job.wipe = mote_edhoc_wipe_stack;
    state->job.status = MOTE_ERR_NULL;
    if (role == NULL || config == NULL) {
        return;
    }
    mote_flash_copy((void *)&state->tasks, (const void *)&role->opening, sizeof state->tasks);
    state->initiator = state->tasks != NULL;
    state->role = role;
    state->config = config;
    mote_status status = check_config(state);
    conclude(state, status);
    state->job.status = status == MOTE_OK && state->initiator ? MOTE_PENDING : status;
}

mote_status mote_edhoc_alive(const mote_edhoc *session) {
    if (session == NULL || session->private_state.role == NULL) {
        return mote_job_result((const mote_job *)session);
    }
    return MOTE_OK;
}

/* error = (ERR_CODE, ERR_INFO). No other message of ours starts with an integer and has two items.
 */
static bool take_error(mote_edhoc_state *state, const uint8_t *message, size_t length) {
    mote_cbor_reader reader = {message, length, false};
    int32_t code = mote_cbor_get_int(&reader);
    mote_cbor_skip(&reader);
    if (mote_cbor_done(&reader)) {
        state->peer_error = code;
    }
    return mote_cbor_done(&reader);
}

/* The message's hash is in next.transcript, where the responder needs that of message 1. */
static MOTE_NOINLINE mote_status take(mote_edhoc_state *state, const uint8_t *message,
                                      size_t length) {
    uint8_t *digest = state->next.transcript;
    mote_edhoc_digest(&state->scratch.hashing, digest, message, length);
    mote_wipe(&state->scratch.hashing, sizeof state->scratch.hashing);
    for (uint8_t i = 0; i < state->accepted; i++) {
        if (mote_ct_equal_bytes(digest, state->fingerprints[i], MOTE_EDHOC_FINGERPRINT_BYTES)) {
            return MOTE_ERR_REPLAY;
        }
    }
    if ((state->initiator || state->accepted != 0) && take_error(state, message, length)) {
        return MOTE_ERR_REFUSED;
    }
    if (state->established) {
        return MOTE_ERR_STATE;
    }
    mote_edhoc_turn turn;
    mote_flash_copy(&turn, &state->role->turns[state->accepted], sizeof turn);
    mote_status status = turn.open(state, message, length);
    if (status == MOTE_OK) {
        memcpy(state->fingerprints[state->accepted], digest, MOTE_EDHOC_FINGERPRINT_BYTES);
        memcpy(state->buffer, message, length);
        state->out_length = 0;
        state->reading = true;
        state->tasks = turn.tasks;
        state->job.status = MOTE_PENDING;
    }
    return status;
}

mote_status mote_edhoc_read(mote_edhoc *session, const uint8_t *message, size_t message_length) {
    mote_status status = mote_edhoc_alive(session);
    if (status != MOTE_OK || mote_input_missing(message, message_length)) {
        return status != MOTE_OK ? status : MOTE_ERR_NULL;
    }
    mote_edhoc_state *state = &session->private_state;
    if (state->job.status == MOTE_PENDING) {
        return MOTE_ERR_STATE;
    }
    if (message_length == 0 || message_length > sizeof state->buffer) {
        return MOTE_ERR_LENGTH;
    }
    if (mote_overlap(message, message_length, session, sizeof *session)) {
        return MOTE_ERR_OVERLAP;
    }
    status = take(state, message, message_length);
    if (status != MOTE_OK) {
        mote_wipe(&state->next, sizeof state->next);
    }
    mote_edhoc_wipe_stack();
    return status;
}

mote_status mote_edhoc_step(mote_edhoc *session, unsigned budget) {
    return mote_job_step_secret((mote_job *)session, budget);
}

mote_status mote_edhoc_give(const mote_edhoc *session, uint8_t *out, size_t size, size_t *length,
                            const uint8_t *bytes, size_t bytes_length, mote_status status) {
    return mote_copy_out(out, size, length, session, sizeof *session, bytes, bytes_length, status);
}

mote_status mote_edhoc_write(mote_edhoc *session, uint8_t *out, size_t size, size_t *length) {
    mote_status status = mote_edhoc_step(session, MOTE_BUDGET_ALL);
    if (status != MOTE_OK) {
        return mote_edhoc_give(session, out, size, length, NULL, 0, status);
    }
    const mote_edhoc_state *state = &session->private_state;
    return mote_edhoc_give(session, out, size, length, state->buffer + state->out_start,
                           state->out_length, status);
}

#endif
