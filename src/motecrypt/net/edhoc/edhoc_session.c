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
    state->authenticated = false;
    if (status != MOTE_OK) {
        state->out_length = 0;
        if (!state->reading) {
            state->role = NULL;
            mote_wipe(&state->kept, sizeof state->kept);
            (void)mote_edhoc_forget_ephemeral(state);
        }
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

/* Composing our own plaintext now means that only the application's items can fail later. */
static mote_status check_choice(mote_edhoc_state *state, uint8_t index) {
    if (mote_edhoc_suite_at(state, index) == NULL) {
        return MOTE_ERR_NULL;
    }
    mote_edhoc_select(state, index);
    const mote_edhoc_config *config = state->config;
    if (config == NULL || config->credential == NULL ||
        mote_input_missing(config->connection_id, config->connection_id_length) ||
        (config->verifier != NULL ? config->storage == NULL
                                  : config->find == NULL && config->trust == NULL)) {
        return MOTE_ERR_NULL;
    }
    mote_status (*check_key)(const mote_edhoc_config *);
    MOTE_FLASH_LOAD(check_key, state->suite->check_key);
    mote_status status = check_key(config);
    if (status != MOTE_OK || config->rng == NULL || config->rng->fill == NULL) {
        return status != MOTE_OK ? status : MOTE_ERR_RNG;
    }
    if (config->credential_length > MOTE_EDHOC_MAX_MESSAGE_BYTES ||
        config->connection_id_length > MOTE_EDHOC_MAX_CONNECTION_ID_BYTES) {
        return MOTE_ERR_LENGTH;
    }
    mote_edhoc_choose_connection_id(state);
    return mote_edhoc_index_of(state, state->kind.number) == index ? mote_edhoc_try_composing(state)
                                                                   : MOTE_ERR_SUITE;
}

/* For a wiped session that has been given its suites. It goes on with the one at `selected`. */
static void begin_session(mote_edhoc_state *state, const mote_edhoc_role *role, uint8_t count,
                          uint8_t selected) {
    state->job.slice = slice;
    state->job.wipe = mote_edhoc_wipe_stack;
    state->job.status = role == NULL ? MOTE_ERR_NULL : MOTE_ERR_RANGE;
    if (role == NULL || count == 0 || count > EDHOC_MAX_CHOICES) {
        return;
    }
    mote_flash_copy((void *)&state->tasks, (const void *)&role->opening, sizeof state->tasks);
    state->initiator = state->tasks != NULL;
    state->role = role;
    state->offered = state->choice_count = count;
    mote_status status = MOTE_OK;
    for (uint8_t i = 0; i < count && status == MOTE_OK; i++) {
        status = check_choice(state, i);
    }
    if (status == MOTE_OK) {
        mote_edhoc_select(state, selected);
        mote_edhoc_choose_connection_id(state);
    }
    conclude(state, status);
    state->job.status = status == MOTE_OK && state->initiator ? MOTE_PENDING : status;
}

void mote_edhoc_start(mote_edhoc *session, const mote_edhoc_role *role,
                      const mote_edhoc_config *config) {
    if (session != NULL) {
        mote_wipe(session, sizeof *session);
        session->private_state.suite = &mote_edhoc_suite_2;
        session->private_state.config = config;
        begin_session(&session->private_state, role, 1, 0);
    }
}

static void start_choosing(mote_edhoc *session, const mote_edhoc_role *role,
                           const mote_edhoc_choice *choices, uint8_t count, uint8_t selected) {
    mote_wipe(session, sizeof *session);
    session->private_state.choices = choices;
    begin_session(&session->private_state, role, count, selected);
}

void mote_edhoc_start_with(mote_edhoc *session, const mote_edhoc_role *role,
                           const mote_edhoc_choice *choices, uint8_t choice_count) {
    if (session != NULL) {
        start_choosing(session, role, choices, choice_count, 0);
    }
}

mote_status mote_edhoc_renegotiate(mote_edhoc *session) {
    mote_status status = mote_edhoc_alive(session);
    if (status != MOTE_OK) {
        return status;
    }
    const mote_edhoc_state *state = &session->private_state;
    if (!state->initiator || state->accepted != 0 || state->job.status == MOTE_PENDING) {
        return MOTE_ERR_STATE;
    }
    if (state->offered == state->choice_count ||
        mote_edhoc_suite_at(state, state->offered) == state->suite) {
        return MOTE_ERR_SUITE;
    }
    start_choosing(session, state->role, state->choices, state->choice_count, state->offered);
    return MOTE_OK;
}

MOTE_NOINLINE mote_status mote_edhoc_alive(const mote_edhoc *session) {
    if (session == NULL || session->private_state.role == NULL) {
        return mote_job_result((const mote_job *)session);
    }
    return MOTE_OK;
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
    if ((state->initiator || state->accepted != 0) &&
        mote_edhoc_take_error(state, message, length)) {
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
