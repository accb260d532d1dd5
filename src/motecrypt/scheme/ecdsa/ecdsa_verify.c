/* Verification (SEC 1, 4.1.4): with u1 = e / s and u2 = r / s mod n, the signature is good if
 * x(u1 G + u2 Q) mod n is r. Everything here is public. */
#include "motecrypt/field/invert.h"
#include "motecrypt/scheme/ec/table_job.h"
#include "motecrypt/scheme/ecdsa/ecdsa_codec.h"
#include "motecrypt/scheme/harden/signed_digest.h"

enum {
    INVERTING,
    MULTIPLYING
};

/* Each register takes its roles in this order. Q is in (PX, PY). */
enum {
    DIGEST = K, /* e, plain, in [0, n) */
    U1 = K,     /* plain; 0 where e is */
    U2 = S,     /* plain, and never 0 */
    SIG_R = E,  /* plain, in [1, n), where match_x reads it */
    SIG_S = Z,  /* in [1, n), and then in the form for the inversion */
    S_INVERSE = Z
};

static MOTE_FORMULA(divide_by_s, MUL(U1, DIGEST, S_INVERSE), MUL(U2, SIG_R, S_INVERSE));

#if MOTE_HARDEN

enum {
    KEPT_DIGEST = X,
    KEPT_S = Y /* in the form */
};

static MOTE_FORMULA(enter_s, ENTER(SIG_S), COPY(KEPT_S, SIG_S), COPY(KEPT_DIGEST, DIGEST));

/* Sets the mask if u1 s = e, u2 s = r, and e is not 0. Where the first or the last fails, r stays,
 * and that is not 0. Anyone can sign a digest of zeros, and a wrong pointer often leads to one. */
static MOTE_FORMULA(multiply_back,
    MUL(T0, U1, KEPT_S), SUB(T0, T0, KEPT_DIGEST), TEST(T0),
    MUL(T0, U2, KEPT_S), SUB(T0, T0, SIG_R), COPY(T1, SIG_R), SELECT(T1, T0),
    TEST(KEPT_DIGEST), SELECT(T1, SIG_R), TEST(T1));

static mote_status keep_scalars(mote_ecdsa_verify_job *job) {
    mote_ec_work *work = WORK_OF(job);
    mote_copy_words(job->private_registers, &REG(work, K), sizeof job->private_registers);
    return mote_ec_run(work, multiply_back) != 0 ? MOTE_OK : MOTE_ERR_FAULT;
}

/* A chain that starts late, ends early or falls to infinity on the way depends on so few bits of u2
 * that a forger can guess them. Three eighths are enough, and a split scalar's halves have more.
 * A good signature may be made to do that too, so the chain then runs again, and that run stands.
 */
static mote_status multiply_and_match(mote_ecdsa_verify_job *job) {
    mote_ec_work *work = WORK_OF(job);
    if (work->stage != 0 && work->walked < work->enough) {
        work->stage = work->phase = work->enough = 0;
        mote_copy_words(&REG(work, K), job->private_registers, sizeof job->private_registers);
        MOTE_MARK(&work->machine, REG(work, K), 3, PLAIN_SCALAR);
        MARK_PAIR(work, PX, PLAIN_COORDINATE);
        mote_ec_use_order(work);
    }
    uint16_t before = work->position;
    mote_status status = mote_ec_sequence(work, work->ops.double_base, work->ops.match_x);
    mote_count_walk(&work->walked, before, work->position);
    if (status != MOTE_OK) {
        return status;
    }
    work->stage = 1;
    return mote_job_accept(&work->job);
}

typedef mote_ecdsa_verify_job table_space;

#define require_walk(work, positions) ((work)->enough = (uint8_t)(positions))

static MOTE_FORMULA(same_digest, SUB(T0, T0, DIGEST), TEST(T0));

void mote_ecdsa_expect_digest(mote_ecdsa_verify_job *job, const uint8_t *digest, size_t length) {
    mote_ec_work *work = WORK_OF(job);
    if (work->job.status == MOTE_PENDING) {
        mote_ec_take_digest(work, REG(work, T0), digest, length);
        if (mote_ec_run(work, same_digest) == 0) {
            mote_ec_refuse(work, MOTE_ERR_FAULT);
        }
    }
}

#else

static MOTE_FORMULA(enter_s, ENTER(SIG_S));

#define keep_scalars(job) MOTE_OK
#define require_walk(work, positions) ((void)0)

static inline mote_status multiply_and_match(mote_ecdsa_verify_job *job) {
    mote_ec_work *work = WORK_OF(job);
    return mote_ec_sequence(work, work->ops.double_base, work->ops.match_x);
}

/* Under a key table, the workspace needs no table of its own. */
typedef mote_ec_work table_space;

#endif

static mote_status verify_slice(mote_job *head) {
    mote_ec_work *work = WORK_OF(head);
    if (head->phase != INVERTING) {
        return multiply_and_match((mote_ecdsa_verify_job *)head);
    }
    mote_status status = mote_invert(&work->machine);
    if (status == MOTE_OK) {
        (void)mote_ec_run(work, divide_by_s);
        status = keep_scalars((mote_ecdsa_verify_job *)head);
    }
    return mote_ec_then(work, status);
}

/* Reads r or s into a register that is zero, and refuses the job unless it is in [1, n). */
static void take_half(mote_ec_work *work, mote_limb *reg, const uint8_t *bytes) {
    mote_mp_from_bytes(reg, bytes, work->curve.order_bytes);
    MOTE_MARK(&work->machine, reg, 1, PLAIN_SCALAR);
    if (mote_scalar_valid(reg, &work->machine.field) == 0) {
        MOTE_MARK(&work->machine, reg, 1, ANY_VALUE);
        mote_ec_refuse(work, MOTE_ERR_SIGNATURE);
    }
}

/* For a job that has just begun. It copies both inputs. */
static void take_signature(mote_ec_work *work, const uint8_t *digest, size_t digest_length,
                           const uint8_t *signature, size_t signature_length) {
    MARK(work, DIGEST, ANY_VALUE); /* where it is refused */
    mote_ec_take_digest(work, REG(work, DIGEST), digest, digest_length);
    if (signature_length != 2 * (size_t)work->curve.order_bytes) {
        mote_ec_refuse(work, MOTE_ERR_LENGTH);
    } else if (signature == NULL) {
        mote_ec_refuse(work, MOTE_ERR_NULL);
    } else {
        take_half(work, REG(work, SIG_R), signature);
        take_half(work, REG(work, SIG_S), signature + work->curve.order_bytes);
        (void)mote_ec_run(work, enter_s);
    }
}

void mote_ecdsa_verify_start_with(mote_ecdsa_verify_job *job, const mote_curve_ops *ops,
                                  const mote_ec_public *key, const uint8_t *digest,
                                  size_t digest_length, const uint8_t *signature,
                                  size_t signature_length) {
    mote_ec_work *work = WORK_OF(job);
    MOTE_START_TWICE(job, STARTED_BYTES)
    if (mote_ec_begin(work, sizeof *job, verify_slice, ops)) {
        MOTE_ATTACH_TABLE(&job->private_work);
        require_walk(work, 3U * work->curve.order_bytes);
        mote_ec_take_public(work, key, true);
        take_signature(work, digest, digest_length, signature, signature_length);
    }
}

mote_status mote_ecdsa_verify_step(mote_ecdsa_verify_job *job, unsigned budget) {
    return mote_verify_step(HEAD_OF(job), budget);
}

mote_status mote_ecdsa_verify_finish(mote_ecdsa_verify_job *job) {
    return mote_verify_finish(HEAD_OF(job), sizeof *job);
}

MOTE_NOINLINE mote_status mote_ecdsa_verify_digest_with(const mote_curve_ops *ops,
                                                        const mote_ec_public *key,
                                                        const uint8_t *digest, size_t digest_length,
                                                        const uint8_t *signature,
                                                        size_t signature_length) {
    mote_ecdsa_verify_job job;
    mote_ecdsa_verify_start_with(&job, ops, key, digest, digest_length, signature,
                                 signature_length);
    return mote_verify_run(HEAD_OF(&job));
}

MOTE_AS_WRITTEN mote_status mote_ecdsa_verify_with(const mote_curve_ops *ops,
                                                   const mote_ec_public *key, const mote_hash *hash,
                                                   const void *message, size_t message_length,
                                                   const uint8_t *signature,
                                                   size_t signature_length) {
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    size_t digest_length;
    mote_status status =
        mote_signed_digest(digest, sizeof digest, &digest_length, hash, message, message_length);
    if (status != MOTE_OK) {
        return mote_refusal(status);
    }
#if MOTE_HARDEN
    mote_ecdsa_verify_job job;
    mote_ecdsa_verify_start_with(&job, ops, key, digest, digest_length, signature,
                                 signature_length);
    mote_ecdsa_expect_digest(&job, digest, digest_length);
    return mote_verify_run(HEAD_OF(&job));
#else
    return mote_ecdsa_verify_digest_with(ops, key, digest, digest_length, signature,
                                         signature_length);
#endif
}

static void start_under_table(mote_ec_work *work, const mote_curve_ops *ops,
                              const mote_ec_table *table, const uint8_t *digest,
                              size_t digest_length, const uint8_t *signature,
                              size_t signature_length) {
    MOTE_START_TWICE(work, STARTED_BYTES)
    if (mote_ec_begin(work, sizeof *work, verify_slice, ops)) {
        take_signature(work, digest, digest_length, signature, signature_length);
        mote_ec_take_table(work, table);
        require_walk(work, work->key_comb != NULL ? work->key_comb->spacing - 1 : 0);
    }
}

void mote_ecdsa_table_verify_start_with(mote_ecdsa_verify_job *job, const mote_curve_ops *ops,
                                        const mote_ec_table *table, const uint8_t *digest,
                                        size_t digest_length, const uint8_t *signature,
                                        size_t signature_length) {
    start_under_table(WORK_OF(job), ops, table, digest, digest_length, signature, signature_length);
}

MOTE_NOINLINE mote_status mote_ecdsa_table_verify_digest_with(
    const mote_curve_ops *ops, const mote_ec_table *table, const uint8_t *digest,
    size_t digest_length, const uint8_t *signature, size_t signature_length) {
    table_space job;
    start_under_table(WORK_OF(&job), ops, table, digest, digest_length, signature,
                      signature_length);
    return mote_verify_run(HEAD_OF(&job));
}

MOTE_AS_WRITTEN mote_status mote_ecdsa_table_verify_with(
    const mote_curve_ops *ops, const mote_ec_table *table, const mote_hash *hash,
    const void *message, size_t message_length, const uint8_t *signature, size_t signature_length) {
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    size_t length;
    mote_status status =
        mote_signed_digest(digest, sizeof digest, &length, hash, message, message_length);
#if MOTE_HARDEN
    if (status != MOTE_OK) {
        return mote_refusal(status);
    }
    table_space job;
    start_under_table(WORK_OF(&job), ops, table, digest, length, signature, signature_length);
    mote_ecdsa_expect_digest(&job, digest, length);
    return mote_verify_run(HEAD_OF(&job));
#else
    return status != MOTE_OK ? status
                             : mote_ecdsa_table_verify_digest_with(ops, table, digest, length,
                                                                   signature, signature_length);
#endif
}
