/* s = k + e d.
 *
 * The nonce's seed is a hash of a tag, n, the key, the generator's bytes or zeros, and the message.
 * The tag keeps it apart from other schemes' nonces, and n from other curves'. The key comes before
 * the message so that nobody else can find two messages with one seed, even with SHA-1.
 *
 * The message is read a second time for r. Had it changed, one nonce would sign two messages and
 * give the key away, so the seed is made again from those very bytes, and must come out the same.
 */
#include "motecrypt/core/scratch.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/scheme/ec/ec_layout.h"
#include "motecrypt/scheme/ec/seeded_nonce.h"
#include "motecrypt/scheme/harden/repetition.h"
#include "motecrypt/scheme/schnorr/schnorr_common.h"

enum {
    OPENING_SEED,
    SEEDING,
    DRAWING,
    MULTIPLYING,
    CHALLENGING,
    COMBINING
};

/* All are plain scalars. */
enum {
    MULTIPLIER = K, /* k, which the multiplication uses up */
    KEY = S,        /* d */
    SIG_S = S,
    NONCE = E /* k, kept */
};

static const char nonce_tag[] MOTE_FLASH = "motecrypt ECSDSA";

MOTE_STATIC_ASSERT(a_digest_can_hold_the_hedge, MOTE_HASH_MAX_BYTES >= MOTE_HEDGE_BYTES);

/* The generator's bytes wait in the state's digest. Destroys T0. */
static void open_seed(mote_schnorr_sign_job *job, mote_hash_core *core) {
    mote_ec_work *work = &job->private_work;
    uint8_t tag[sizeof nonce_tag];
    mote_hash_open(core, job->private_state.core.hash);
    mote_flash_copy(tag, nonce_tag, sizeof nonce_tag);
    mote_hash_feed(core, tag, sizeof nonce_tag);
    mote_schnorr_feed(work, core, work->machine.field.m, work->curve.order_bytes);
    mote_schnorr_feed(work, core, REG(work, KEY), work->curve.order_bytes);
    mote_hash_feed(core, job->private_state.digest, MOTE_HEDGE_BYTES);
}

static MOTE_FORMULA(keep_nonce, COPY(NONCE, MULTIPLIER));
static MOTE_FORMULA(combine,
    ENTER(CHALLENGE), MUL(SIG_S, KEY, CHALLENGE), ADD(SIG_S, SIG_S, NONCE),
    MUL(T0, CHALLENGE, SIG_S), TEST(T0)); /* whether e or s is 0 */

static mote_status make_signature(mote_schnorr_sign_job *job) {
    mote_ec_work *work = &job->private_work;
    mote_schnorr_state *state = &job->private_state;
    uint8_t *seed = mote_hash_spare(&job->private_witness);
    uint8_t size = mote_hash_close(&job->private_witness, seed);
    mote_limb unchanged = mote_ct_equal_bytes(seed, state->digest, size);
    (void)mote_hash_close(&state->core, state->digest);
    if (job->private_witness.failure != MOTE_OK || state->core.failure != MOTE_OK) {
        return MOTE_ERR_ENGINE;
    }
    if (!mote_declassify(unchanged)) {
        return MOTE_ERR_FAULT;
    }
    mote_ec_use_order(work);
    (void)mote_schnorr_reduce(work, state);
    return mote_declassify(mote_ec_run(work, combine)) ? MOTE_ERR_NONCE : MOTE_OK;
}

static mote_status sign_slice(mote_job *head) {
    mote_schnorr_sign_job *job = (mote_schnorr_sign_job *)head;
    mote_ec_work *work = &job->private_work;
    mote_schnorr_state *state = &job->private_state;
    mote_status status;
    switch (head->phase) {
    case OPENING_SEED:
        status =
            work->rng == NULL ? MOTE_OK : mote_rng_fill(work->rng, state->digest, MOTE_HEDGE_BYTES);
        /* An engine's state cannot be copied, so the witness is opened in its own right. */
        open_seed(job, &job->private_witness);
        open_seed(job, &state->core);
        break;
    case SEEDING:
        status = mote_schnorr_absorb(state, NULL);
        if (status == MOTE_OK) {
            (void)mote_hash_close(&state->core, state->digest);
        }
        break;
    case DRAWING:
        status = mote_seeded_nonce(work, &state->core, state->digest);
        if (status == MOTE_OK) {
            (void)mote_ec_run(work, keep_nonce);
        }
        break;
    case MULTIPLYING:
        status = mote_ec_multiply(work, work->ops.fixed_base);
        if (status == MOTE_OK) {
            mote_schnorr_open_challenge(work, state);
        }
        break;
    case CHALLENGING:
        status = mote_schnorr_absorb(state, &job->private_witness);
        break;
    default:
        return make_signature(job);
    }
    return mote_ec_then(work, status);
}

/* Drawing the nonce hashes a few frames further down than other slices do. */
static void wipe_stack(void) {
    uint8_t stack[MOTE_STACK_WIPE_BYTES + 16];
    mote_wipe(stack, sizeof stack);
}

static inline void write_schnorr(uint8_t *out, mote_schnorr_sign_job *job, size_t r_width) {
    memcpy(out, job->private_state.digest, r_width);
    mote_mp_to_bytes(out + r_width, REG(WORK_OF(job), SIG_S), WORK_OF(job)->curve.order_bytes);
}

#if MOTE_HARDEN

static mote_status schnorr_twice_slice(mote_job *head) {
    mote_schnorr_sign_job *job = (mote_schnorr_sign_job *)head;
    mote_repetition *repetition = &job->private_repetition;
    mote_status status = sign_slice(head);
    if (status != MOTE_OK) {
        return status;
    }
    size_t r_width = mote_hash_bytes(job->private_state.core.hash);
    write_schnorr(mote_repetition_room(repetition), job, r_width);
    memset(job->private_state.digest, 0, sizeof job->private_state.digest);
    SET_REG(WORK_OF(job), KEY, repetition->inputs, PLAIN_SCALAR);
    return mote_repetition_take(head, repetition, r_width + WORK_OF(job)->curve.order_bytes);
}

static void repeat_schnorr(mote_schnorr_sign_job *job) {
    mote_ec_work *work = WORK_OF(job);
    work->job.slice = schnorr_twice_slice;
    work->rng = mote_repetition_open(&job->private_repetition, work->rng);
    mote_copy_words(job->private_repetition.inputs, REG(work, KEY), sizeof(mote_element));
    MOTE_FORGET_SCRATCH();
}

#else
#define repeat_schnorr(job) ((void)0)
#endif

void mote_schnorr_sign_start_with(mote_schnorr_sign_job *job, const mote_curve_ops *ops,
                                  const mote_ec_secret *key, const mote_hash *hash,
                                  const void *message, size_t message_length, const mote_rng *rng) {
    mote_ec_work *work = WORK_OF(job);
    MOTE_START_TWICE(job, sizeof *job)
    if (mote_ec_begin(work, sizeof *job, sign_slice, ops)) {
        work->rng = rng;
        work->job.wipe = wipe_stack;
        mote_ec_take_secret(work, REG(work, KEY), key);
        mote_schnorr_take_message(work, &job->private_state, hash, message, message_length);
        repeat_schnorr(job);
    }
    MOTE_FORGET_STARTS();
}

mote_status mote_schnorr_sign_step(mote_schnorr_sign_job *job, unsigned budget) {
    return mote_job_step_secret(HEAD_OF(job), budget);
}

mote_status mote_schnorr_sign_finish(mote_schnorr_sign_job *job, uint8_t *out, size_t size,
                                     size_t *length) {
#if MOTE_HARDEN
    size_t offset = offsetof(mote_schnorr_sign_job, private_repetition);
    return mote_repetition_finish(HEAD_OF(job), offset, out, size, length);
#else
    mote_ec_work *work = WORK_OF(job);
    mote_status status = mote_job_result(HEAD_OF(job));
    size_t r_width = status == MOTE_OK ? mote_hash_bytes(job->private_state.core.hash) : 0;
    size_t s_width = status == MOTE_OK ? work->curve.order_bytes : 0;
    status = mote_output_open(out, size, length, r_width + s_width, status);
    if (status == MOTE_OK) {
        write_schnorr(out, job, r_width);
    }
    mote_wipe(job, sizeof *job);
    return status;
#endif
}

MOTE_NOINLINE mote_status mote_schnorr_sign_with(uint8_t *out, size_t size, size_t *length,
                                                 const mote_curve_ops *ops,
                                                 const mote_ec_secret *key, const mote_hash *hash,
                                                 const void *message, size_t message_length,
                                                 const mote_rng *rng) {
    mote_schnorr_sign_job job;
    mote_schnorr_sign_start_with(&job, ops, key, hash, message, message_length, rng);
    (void)mote_job_step_secret(HEAD_OF(&job), MOTE_BUDGET_ALL);
    return mote_schnorr_sign_finish(&job, out, size, length);
}
