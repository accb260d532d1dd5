/* Signing (RFC 8032, 5.1.6): r = H(prefix, M), R = r B, k = H(R, A, M), and S = r + k a mod L.
 *
 * A generator's bytes are XORed into the prefix. However poor they are, it stays secret, and two
 * signatures share their r only if they share both those bytes and the message.
 *
 * Had M changed between its two readings, one r would sign two messages and give the key away. So
 * r's hash is made again from the very bytes that go into k, and must come out the same. */
#include "motecrypt/scheme/c25519/ed25519_job.h"
#include "motecrypt/scheme/harden/repetition.h"

#if MOTE_MAX_BITS >= 256

enum {
    SIGN_EXPANDING,
    SIGN_OPENING_NONCE,
    SIGN_HASHING_NONCE,
    SIGN_REDUCING_NONCE,
    SIGN_MULTIPLYING,
    SIGN_NORMALIZING,
    SIGN_OPENING_CHALLENGE,
    SIGN_HASHING_CHALLENGE,
    SIGN_CHECKING_MESSAGE,
    SIGN_COMBINING
};

/* Each register takes its roles in this order. */
enum {
    NONCE_TO_MULTIPLY = K,
    R_BYTES = K,
    SIGNER_SEED = S,
    SCALAR_BYTES = S, /* a, clamped */
    RESPONSE = S,
    KEPT_NONCE = E,
    HEDGE_BYTES = Z,
    SECOND_READING = Z,
    CHALLENGE = Z /* k, in the form */
};

/* mote_edwards_reduce leaves each of r, k and a in T0. */
static MOTE_FORMULA(keep_nonce, COPY(NONCE_TO_MULTIPLY, T0), COPY(KEPT_NONCE, T0));
static MOTE_FORMULA(keep_challenge, COPY(CHALLENGE, T0), ENTER(CHALLENGE));
static MOTE_FORMULA(respond, MUL(RESPONSE, T0, CHALLENGE), ADD(RESPONSE, RESPONSE, KEPT_NONCE));

static void open_pure(mote_sha512_core *core, const uint8_t *context, uint8_t context_length) {
    (void)context, (void)context_length;
    mote_sha512_open(core);
}

static void open_pass(mote_ed25519_signing *state, const uint8_t *first_bytes) {
    state->open_hash(&state->space.hash.core, state->context, state->context_length);
    mote_sha512_feed(&state->space.hash.core, first_bytes, MOTE_25519_BYTES);
    state->done = 0;
}

static mote_status open_nonce(mote_ed25519_signing *state) {
    mote_25519_work *work = &state->space.work;
    uint8_t *prefix = mote_ed25519_digest(work) + MOTE_25519_BYTES;
    uint8_t *hedge = BYTES_IN(work, HEDGE_BYTES); /* zero, as the job began */
    if (work->rng != NULL && mote_rng_fill(work->rng, hedge, MOTE_25519_BYTES) != MOTE_OK) {
        return MOTE_ERR_RNG;
    }
    for (uint8_t i = 0; i < MOTE_25519_BYTES; i++) {
        prefix[i] ^= hedge[i];
    }
    open_pass(state, prefix);
    mote_copy_words(&state->witness, &state->space.hash.core, sizeof state->witness);
    return MOTE_OK;
}

/* Slices of a pass over the message, which end with its digest. Until then, the digest's place
 * holds a copy of each piece, so that both hashes get the same bytes. */
static mote_status hash_message(mote_ed25519_signing *state, bool is_second) {
    uint8_t *piece = mote_ed25519_digest(&state->space.work);
    size_t length = state->message_length - state->done;
    if (length == 0) {
        mote_sha512_close(&state->space.hash.core, piece);
        if (!is_second) {
            mote_25519_copy(state->first_reading, piece);
        }
        return MOTE_OK;
    }
    if (length > MOTE_ED25519_DIGEST_BYTES) {
        length = MOTE_ED25519_DIGEST_BYTES;
    }
    memcpy(piece, state->message + state->done, length);
    mote_sha512_feed(&state->space.hash.core, piece, length);
    if (is_second) {
        mote_sha512_feed(&state->witness, piece, length);
    }
    state->done += length;
    return MOTE_PENDING;
}

static mote_status check_message(mote_ed25519_signing *state) {
    uint8_t *second = BYTES_IN(&state->space.work, SECOND_READING);
    mote_sha512_close_to(&state->witness, second, MOTE_25519_BYTES);
    return mote_declassify(mote_ct_equal_bytes(second, state->first_reading, MOTE_25519_BYTES))
               ? MOTE_OK
               : MOTE_ERR_FAULT;
}

bool mote_ed25519_has_read_all(const mote_ed25519_signing *state) {
    uint8_t phase = state->space.work.job.phase;
    return (phase == SIGN_HASHING_NONCE || phase == SIGN_HASHING_CHALLENGE) &&
           state->done == state->message_length;
}

static inline void write_ed25519(uint8_t *out, mote_25519_work *work) {
    EXPECT(work, RESPONSE, PLAIN_SCALAR);
    mote_25519_copy(out, BYTES_IN(work, R_BYTES));
    mote_25519_to_bytes(out + MOTE_25519_BYTES, REG(work, RESPONSE));
}

#if MOTE_HARDEN

/* The second signing has its own copy of both halves, as a skip in the first may overwrite either.
 */
#define KEPT_SEED(state) ((uint8_t *)&(state)->repetition.inputs[0])
#define KEPT_PUBLIC_KEY(state) ((uint8_t *)&(state)->repetition.inputs[1])

static void open_second(mote_ed25519_signing *state, const mote_ed25519_secret *key) {
    mote_25519_work *work = &state->space.work;
    work->rng = mote_repetition_open(&state->repetition, work->rng);
    mote_25519_copy(KEPT_SEED(state), key->private_key.bytes);
    mote_25519_copy(KEPT_PUBLIC_KEY(state), key->private_public.private_key.bytes);
}

static mote_status end_signing(mote_ed25519_signing *state) {
    mote_25519_work *work = &state->space.work;
    write_ed25519(mote_repetition_room(&state->repetition), work);
    mote_clear_words(&work->machine.file, sizeof work->machine.file);
    mote_25519_copy(BYTES_IN(work, SIGNER_SEED), KEPT_SEED(state));
    mote_25519_copy(state->public_key, KEPT_PUBLIC_KEY(state));
    return mote_repetition_take(&work->job, &state->repetition, MOTE_ED25519_SIGNATURE_BYTES);
}

#else
#define open_second(state, key) ((void)0)
#define end_signing(state) MOTE_OK
#endif

mote_status mote_ed25519_sign_slice(mote_job *head) {
    mote_ed25519_signing *state = (mote_ed25519_signing *)head;
    mote_25519_work *work = WORK_25519(head);
    uint8_t phase = head->phase;
    mote_status status = MOTE_OK;
    if (phase == SIGN_MULTIPLYING) {
        status = mote_edwards_multiply_base(work);
    } else if (phase == SIGN_NORMALIZING) {
        status = mote_edwards_normalize(work);
    } else if (phase == SIGN_HASHING_NONCE || phase == SIGN_HASHING_CHALLENGE) {
        status = hash_message(state, phase == SIGN_HASHING_CHALLENGE);
    } else if (phase == SIGN_CHECKING_MESSAGE) {
        status = check_message(state);
    } else if (phase == SIGN_EXPANDING) {
        mote_ed25519_expand(work);
        mote_25519_copy(BYTES_IN(work, SCALAR_BYTES), mote_ed25519_digest(work));
    } else if (phase == SIGN_OPENING_NONCE) {
        status = open_nonce(state);
    } else if (phase == SIGN_OPENING_CHALLENGE) {
        mote_edwards_encode(BYTES_IN(work, R_BYTES), work);
        open_pass(state, BYTES_IN(work, R_BYTES));
        mote_sha512_feed(&state->space.hash.core, state->public_key, sizeof state->public_key);
    } else {
        mote_edwards_reduce(work, mote_ed25519_digest(work), MOTE_ED25519_DIGEST_BYTES);
        (void)mote_25519_run(work, phase == SIGN_REDUCING_NONCE ? keep_nonce : keep_challenge);
        if (phase == SIGN_COMBINING) {
            mote_edwards_reduce(work, BYTES_IN(work, SCALAR_BYTES), MOTE_25519_BYTES);
            (void)mote_25519_run(work, respond);
            return end_signing(state);
        }
    }
    return mote_25519_then(work, status);
}

/* Two signatures under different public halves give the key away. */
static MOTE_EACH_START void start_ed25519(mote_ed25519_sign_job *job,
                                          const mote_ed25519_secret *key, const void *message,
                                          size_t message_length, const mote_rng *rng) {
    mote_25519_work *work = WORK_25519(job);
    if (!mote_edwards_begin(work, sizeof *job, mote_ed25519_sign_slice)) {
        return;
    }
    mote_ed25519_signing *state = &job->private_state;
    work->rng = rng;
    state->message = message;
    state->message_length = message_length;
    state->open_hash = open_pure;
    if (mote_input_missing(message, message_length)) {
        work->job.status = MOTE_ERR_NULL;
    } else if (mote_25519_admit(work, mote_25519_check_key(key))) {
        mote_25519_copy(state->public_key, key->private_public.private_key.bytes);
        mote_25519_copy(BYTES_IN(work, SIGNER_SEED), key->private_key.bytes);
        open_second(state, key);
    }
}

void mote_ed25519_sign_start(mote_ed25519_sign_job *job, const mote_ed25519_secret *key,
                             const void *message, size_t message_length, const mote_rng *rng) {
    MOTE_START_TWICE(job, sizeof *job)
    start_ed25519(job, key, message, message_length, rng);
    MOTE_FORGET_STARTS();
}

void mote_ed25519ph_sign_start(mote_ed25519_sign_job *job, const mote_ed25519_secret *key,
                               const uint8_t *digest, size_t digest_length, const uint8_t *context,
                               size_t context_length, const mote_rng *rng) {
    mote_status status = mote_ed25519ph_check(digest, digest_length, context, context_length);
    mote_ed25519_sign_start(job, key, digest, digest_length, rng);
    if (job != NULL && mote_25519_admit(WORK_25519(job), status)) {
        job->private_state.open_hash = mote_ed25519ph_open;
        job->private_state.context = context;
        job->private_state.context_length = (uint8_t)context_length;
    }
}

mote_status mote_ed25519_sign_step(mote_ed25519_sign_job *job, unsigned budget) {
    return mote_job_step_secret(HEAD_25519(job), budget);
}

mote_status mote_ed25519_sign_finish(mote_ed25519_sign_job *job, uint8_t *out, size_t size,
                                     size_t *length) {
#if MOTE_HARDEN
    size_t offset = offsetof(mote_ed25519_signing, repetition);
    return mote_repetition_finish(HEAD_25519(job), offset, out, size, length);
#else
    mote_status status = mote_output_open(out, size, length, MOTE_ED25519_SIGNATURE_BYTES,
                                          mote_job_result(HEAD_25519(job)));
    if (status == MOTE_OK) {
        write_ed25519(out, WORK_25519(job));
    }
    mote_wipe(job, sizeof *job);
    return status;
#endif
}

MOTE_NOINLINE mote_status mote_ed25519_sign(uint8_t *out, size_t size, size_t *length,
                                            const mote_ed25519_secret *key, const void *message,
                                            size_t message_length, const mote_rng *rng) {
    mote_ed25519_sign_job job;
    mote_ed25519_sign_start(&job, key, message, message_length, rng);
    (void)mote_job_step_secret(HEAD_25519(&job), MOTE_BUDGET_ALL);
    return mote_ed25519_sign_finish(&job, out, size, length);
}

MOTE_NOINLINE mote_status mote_ed25519ph_sign(uint8_t *out, size_t size, size_t *length,
                                              const mote_ed25519_secret *key, const uint8_t *digest,
                                              size_t digest_length, const uint8_t *context,
                                              size_t context_length, const mote_rng *rng) {
    mote_ed25519_sign_job job;
    mote_ed25519ph_sign_start(&job, key, digest, digest_length, context, context_length, rng);
    (void)mote_job_step_secret(HEAD_25519(&job), MOTE_BUDGET_ALL);
    return mote_ed25519_sign_finish(&job, out, size, length);
}

#endif
