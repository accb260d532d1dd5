/* Signing (SEC 1, 4.1.3): r = x(k G) mod n, and s = (e + r d) / k mod n.
 *
 * s is found as e/k + r (d/k). Both quotients come first, so that the multiplication may use up k.
 */
#include "motecrypt/core/scratch.h"
#include "motecrypt/field/invert.h"
#include "motecrypt/scheme/ec/nonce.h"
#include "motecrypt/scheme/ecdsa.h"
#include "motecrypt/scheme/harden/repetition.h"

enum {
    FINDING_NONCE,
    INVERTING,
    MULTIPLYING,
    COMBINING
};

/* Each register takes its roles in this order. All are plain, but for the inverse. */
enum {
    NONCE = K, /* k, in [1, n) */
    SIG_R = K,
    KEY = S, /* d, in [1, n) */
    KEY_OVER_NONCE = S,
    SIG_S = S,
    DIGEST = E, /* e, in [0, n) */
    DIGEST_OVER_NONCE = E,
    NONCE_INVERSE = Z
};

static MOTE_FORMULA(start_inverse, COPY(NONCE_INVERSE, NONCE), ENTER(NONCE_INVERSE));
static MOTE_FORMULA(divide_by_nonce,
    MUL(KEY_OVER_NONCE, KEY, NONCE_INVERSE), MUL(DIGEST_OVER_NONCE, DIGEST, NONCE_INVERSE));

/* Modulo p. n may have a limb more than p, which SET clears. */
static MOTE_FORMULA(take_x, SET(SIG_R, 0), COPY(SIG_R, PX));

/* Modulo n again. Sets the mask where r or s is 0. */
static MOTE_FORMULA(combine,
    COPY(T0, SIG_R), ENTER(T0),
    MUL(SIG_S, KEY_OVER_NONCE, T0), ADD(SIG_S, SIG_S, DIGEST_OVER_NONCE),
    MUL(T0, T0, SIG_S), TEST(T0));

static mote_status sign_slice(mote_job *head) {
    mote_ec_work *work = WORK_OF(head);
    mote_status status;
    if (head->phase == FINDING_NONCE) {
        status = mote_rfc6979_nonce(work);
        if (status == MOTE_OK) {
            (void)mote_ec_run(work, start_inverse);
        }
    } else if (head->phase == INVERTING) {
        status = mote_invert(&work->machine);
        if (status == MOTE_OK) {
            (void)mote_ec_run(work, divide_by_nonce);
        }
    } else if (head->phase == MULTIPLYING) {
        status = mote_ec_multiply(work, work->ops.fixed_base);
    } else {
        EXPECT(work, PX, PLAIN_COORDINATE);
        (void)mote_ec_run(work, take_x);
        mote_ec_use_order(work);
        mote_scalar_reduce(REG(work, SIG_R), &work->machine.field);
        MARK(work, SIG_R, PLAIN_SCALAR);
        return mote_declassify(mote_ec_run(work, combine)) ? MOTE_ERR_NONCE : MOTE_OK;
    }
    return mote_ec_then(work, status);
}

static inline void write_signature(uint8_t *out, mote_ec_work *work, size_t width) {
    EXPECT(work, SIG_S, PLAIN_SCALAR);
    mote_mp_to_bytes(out, REG(work, SIG_R), width);
    mote_mp_to_bytes(out + width, REG(work, SIG_S), width);
}

#if MOTE_HARDEN

MOTE_STATIC_ASSERT(the_inputs_are_neighbours, DIGEST == KEY + 1);

static mote_status sign_twice_slice(mote_job *head) {
    mote_ecdsa_sign_job *job = (mote_ecdsa_sign_job *)head;
    mote_repetition *repetition = &job->private_twice.repetition;
    mote_ec_work *work = WORK_OF(head);
    mote_status status = sign_slice(head);
    if (status != MOTE_OK) {
        return status;
    }
    size_t width = work->curve.order_bytes;
    write_signature(mote_repetition_room(repetition), work, width);
    mote_clear_words(&work->machine.file, sizeof work->machine.file);
    SET_PAIR(work, KEY, repetition->inputs, PLAIN_SCALAR);
    job->private_nonce.hash.hash = repetition->hash;
    return mote_repetition_take(head, repetition, 2 * width);
}

static void open_repetition(mote_ecdsa_sign_job *job) {
    mote_repetition *repetition = &job->private_twice.repetition;
    mote_ec_work *work = WORK_OF(job);
    work->job.slice = sign_twice_slice;
    work->rng = mote_repetition_open(repetition, work->rng);
    repetition->hash = job->private_nonce.hash.hash;
    mote_copy_words(repetition->inputs, &REG(work, KEY), sizeof repetition->inputs);
    MOTE_FORGET_SCRATCH();
}

/* For a job that has just been started. `status` is that of the hashing. */
static void expect_digest(mote_ec_work *work, mote_status status, const uint8_t *digest,
                          size_t length) {
    static MOTE_FORMULA(same_digest, SUB(T0, T0, DIGEST), TEST(T0));
    if (work->job.status == MOTE_PENDING) {
        mote_ec_take_digest(work, REG(work, T0), digest, length);
        if (status != MOTE_OK || !mote_declassify(mote_ec_run(work, same_digest))) {
            mote_ec_refuse(work, status != MOTE_OK ? status : MOTE_ERR_FAULT);
        }
    }
}

#else
#define open_repetition(job) ((void)0)
#endif

void mote_ecdsa_sign_start_with(mote_ecdsa_sign_job *job, const mote_curve_ops *ops,
                                const mote_ec_secret *key, const mote_hash *hash,
                                const uint8_t *digest, size_t digest_length, const mote_rng *rng) {
    mote_ec_work *work = WORK_OF(job);
    MOTE_START_TWICE(job, STARTED_BYTES)
    if (mote_ec_begin(work, sizeof *job, sign_slice, ops)) {
        work->rng = rng;
        mote_rfc6979_take_hash(&job->private_nonce, hash);
        mote_ec_take_secret(work, REG(work, KEY), key);
        mote_ec_take_digest(work, REG(work, DIGEST), digest, digest_length);
        open_repetition(job);
    }
    MOTE_FORGET_STARTS();
}

mote_status mote_ecdsa_sign_step(mote_ecdsa_sign_job *job, unsigned budget) {
    return mote_job_step_secret(HEAD_OF(job), budget);
}

mote_status mote_ecdsa_sign_finish(mote_ecdsa_sign_job *job, uint8_t *out, size_t size,
                                   size_t *length) {
#if MOTE_HARDEN
    size_t offset = offsetof(mote_ecdsa_sign_job, private_twice.repetition);
    return mote_repetition_finish(HEAD_OF(job), offset, out, size, length);
#else
    mote_ec_work *work = WORK_OF(job);
    mote_status status = mote_job_result(HEAD_OF(job));
    size_t width = status == MOTE_OK ? work->curve.order_bytes : 0;
    status = mote_output_open(out, size, length, 2 * width, status);
    if (status == MOTE_OK) {
        write_signature(out, work, width);
    }
    mote_wipe(job, sizeof *job);
    return status;
#endif
}

MOTE_NOINLINE mote_status mote_ecdsa_sign_digest_with(uint8_t *out, size_t size, size_t *length,
                                                      const mote_curve_ops *ops,
                                                      const mote_ec_secret *key,
                                                      const mote_hash *hash, const uint8_t *digest,
                                                      size_t digest_length, const mote_rng *rng) {
    mote_ecdsa_sign_job job;
    mote_ecdsa_sign_start_with(&job, ops, key, hash, digest, digest_length, rng);
    (void)mote_job_step_secret(HEAD_OF(&job), MOTE_BUDGET_ALL);
    return mote_ecdsa_sign_finish(&job, out, size, length);
}

MOTE_AS_WRITTEN mote_status mote_ecdsa_sign_with(uint8_t *out, size_t size, size_t *length,
                                                 const mote_curve_ops *ops,
                                                 const mote_ec_secret *key, const mote_hash *hash,
                                                 const void *message, size_t message_length,
                                                 const mote_rng *rng) {
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    size_t digest_length;
    mote_status status =
        mote_digest(digest, sizeof digest, &digest_length, hash, message, message_length);
    if (status != MOTE_OK) {
        return mote_output_open(out, size, length, 0, status);
    }
#if MOTE_HARDEN /* A weakened hash might be that of a forger's message too. */
    mote_ecdsa_sign_job job;
    mote_ecdsa_sign_start_with(&job, ops, key, hash, digest, digest_length, rng);
    status = mote_digest(digest, sizeof digest, &digest_length, hash, message, message_length);
    expect_digest(WORK_OF(&job), status, digest, digest_length);
    (void)mote_job_step_secret(HEAD_OF(&job), MOTE_BUDGET_ALL);
    return mote_ecdsa_sign_finish(&job, out, size, length);
#else
    return mote_ecdsa_sign_digest_with(out, size, length, ops, key, hash, digest, digest_length,
                                       rng);
#endif
}
