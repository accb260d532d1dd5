/* Verification (RFC 8032, 5.1.7), without the cofactor: with k = H(R, A, M) mod L, the signature is
 * good if S < L, and S B - k A has the very bytes of R. Everything here is public. */
#include "motecrypt/core/harden.h"
#include "motecrypt/scheme/c25519/ed25519_job.h"

#if MOTE_MAX_BITS >= 256

enum {
    VERIFY_READING, /* the only phase that takes more of the message */
    VERIFY_CLOSING,
    VERIFY_REDUCING,
    VERIFY_COMBINING,
    VERIFY_COMPARING /* and under MOTE_HARDEN, once more */
};

/* A waits in (X, Y). */
enum {
    CLAIMED_S = K,
    FOUND_CHALLENGE = S,
    CLAIMED_R_BYTES = E,
    FOUND_R_BYTES = Z
};

MOTE_STATIC_ASSERT(the_table_holds_two_digests,
                   sizeof(mote_edwards_addend) >= 2 * MOTE_ED25519_DIGEST_BYTES);

static MOTE_FORMULA(take_challenge, COPY(FOUND_CHALLENGE, T0));

#define JOB_OF(work) ((mote_ed25519_verify_job *)(work))

#if MOTE_HARDEN

/* A k that does not depend on R lets anyone sign. So a second hash gets the same, and gets R by a
 * call of its own. */
#define ALSO_FOR_WITNESS(work, function, ...) function(&JOB_OF(work)->private_witness, __VA_ARGS__)
#define open_witness(work) mote_sha512_open(&JOB_OF(work)->private_witness)

static mote_status check_digest(mote_25519_work *work, uint8_t *digest) {
    uint8_t *second = digest + MOTE_ED25519_DIGEST_BYTES;
    mote_sha512_close(&JOB_OF(work)->private_witness, second);
    return mote_ct_equal_bytes(digest, second, MOTE_25519_BYTES) != 0 ? MOTE_OK : MOTE_ERR_FAULT;
}

static mote_status combine(mote_25519_work *work, mote_edwards_addend *table) {
    uint16_t before = work->position;
    mote_status status = mote_edwards_combine_vartime(work, table);
    mote_count_walk(&work->walked, before, work->position);
    return status;
}

/* T0 = 1 + d x^2 y^2 + x^2 - y^2. */
static MOTE_FORMULA(edwards_equation,
    SQR(T1, X), SQR(T2, Y), LOAD(T0, EDWARDS_D), MUL(T0, T0, T1), MUL(T0, T0, T2),
    ADD(T0, T0, T1), SUB(T0, T0, T2), SET(T1, 1), ADD(T0, T0, T1));

/* A chain that met a zero gives (0, 0). One that was cut short depends on few bits of k, and so
 * does one whose k was not reduced whole. A right k lacks an upper half once in 2^124.
 * Anyone can sign for an A with x y = 0, which a skip may put in the place of the key. */
static mote_status accept_point(mote_25519_work *work) {
    const mote_limb *upper = REG(work, FOUND_CHALLENGE) + MOTE_P25519_LIMBS / 2;
    const mote_edwards_addend *key = JOB_OF(work)->private_table;
    work->job.phase = VERIFY_COMPARING + 1;
    (void)mote_25519_run(work, edwards_equation);
    mote_25519_settle(work, REG(work, T0));
    if (mote_mp_is_zero(REG(work, T0), MOTE_P25519_LIMBS) == 0 ||
        mote_mp_is_zero(key->coordinates[ADDEND_PRODUCT - ADDEND_PLUS], MOTE_P25519_LIMBS) != 0 ||
        mote_mp_is_zero(upper, MOTE_P25519_LIMBS / 2) != 0 || work->walked < MOTE_LONG_WALK) {
        return MOTE_ERR_FAULT;
    }
    return mote_job_accept(&work->job);
}

#else
#define ALSO_FOR_WITNESS(work, function, ...) ((void)0)
#define open_witness(work) ((void)0)
#define check_digest(work, digest) MOTE_OK
#define combine mote_edwards_combine_vartime
#define accept_point(work) MOTE_OK
#endif

/* With the machine on the order. */
static inline bool s_is_reduced(mote_25519_work *work) {
    return mote_mp_less(REG(work, CLAIMED_S), work->machine.field.m, MOTE_P25519_LIMBS) != 0;
}

static mote_status ed25519_verify_slice(mote_job *head) {
    mote_25519_work *work = WORK_25519(head);
    mote_edwards_addend *table = JOB_OF(head)->private_table;
    mote_status status = MOTE_OK;
    if (head->phase == VERIFY_COMBINING) {
        status = combine(work, table);
    } else if (head->phase == VERIFY_COMPARING || (MOTE_HARDEN && head->phase > VERIFY_COMPARING)) {
        if (head->phase == VERIFY_COMPARING && mote_edwards_normalize(work) == MOTE_PENDING) {
            return MOTE_PENDING;
        }
        uint8_t *found = BYTES_IN(work, FOUND_R_BYTES);
        mote_edwards_encode(found, work);
        return mote_ct_equal_bytes(found, BYTES_IN(work, CLAIMED_R_BYTES), MOTE_25519_BYTES) != 0
                   ? accept_point(work)
                   : MOTE_ERR_SIGNATURE;
    } else if (head->phase == VERIFY_CLOSING) {
        mote_sha512_close(mote_ed25519_hash(work), (uint8_t *)table);
        status = check_digest(work, (uint8_t *)table);
    } else if (head->phase == VERIFY_REDUCING) {
        mote_edwards_reduce(work, (const uint8_t *)table, MOTE_ED25519_DIGEST_BYTES);
        (void)mote_25519_run(work, take_challenge);
        status = !MOTE_HARDEN || s_is_reduced(work) ? MOTE_OK : MOTE_ERR_SIGNATURE;
    }
    return mote_25519_then(work, status);
}

static inline void feed_both(mote_25519_work *work, const void *data, size_t length) {
    mote_sha512_feed(mote_ed25519_hash(work), data, length);
    ALSO_FOR_WITNESS(work, mote_sha512_feed, data, length);
}

/* For a job that has just begun, and whose hash is open. */
static void take_claim(mote_25519_work *work, const mote_ed25519_public *key,
                       const uint8_t *signature, size_t length) {
    mote_status status = mote_25519_check_key(key);
    if (status == MOTE_OK) {
        status = mote_25519_check_bytes(signature, length, MOTE_ED25519_SIGNATURE_BYTES);
    }
    if (!mote_25519_admit(work, status)) {
        return;
    }
    mote_sha512_feed(mote_ed25519_hash(work), signature, MOTE_25519_BYTES);
    ALSO_FOR_WITNESS(work, mote_sha512_feed, signature, MOTE_25519_BYTES);
    feed_both(work, key->private_key.bytes, MOTE_ED25519_KEY_BYTES);
    mote_25519_take_coordinate(work, REG(work, X), key->private_x);
    mote_25519_take_coordinate(work, REG(work, Y), key->private_key.bytes);
    mote_25519_copy(BYTES_IN(work, CLAIMED_R_BYTES), signature);
    mote_25519_from_bytes(REG(work, CLAIMED_S), signature + MOTE_25519_BYTES, MOTE_25519_BYTES);
    mote_edwards_use_order(work);
    if (!s_is_reduced(work)) {
        work->job.status = MOTE_ERR_SIGNATURE;
    }
}

void mote_ed25519_verify_start(mote_ed25519_verify_job *job, const mote_ed25519_public *key,
                               const uint8_t *signature, size_t signature_length) {
    mote_25519_work *work = WORK_25519(job);
    if (mote_edwards_begin(work, sizeof *job, ed25519_verify_slice)) {
        mote_sha512_open(mote_ed25519_hash(work));
        open_witness(work);
        take_claim(work, key, signature, signature_length);
    }
}

void mote_ed25519_verify_update(mote_ed25519_verify_job *job, const void *data,
                                size_t data_length) {
    mote_job *head = HEAD_25519(job);
    if (job == NULL || (head->status != MOTE_OK && head->status != MOTE_PENDING)) {
        return;
    }
    if (head->status == MOTE_OK || head->phase != VERIFY_READING) {
        head->status = MOTE_ERR_STATE;
    } else if (mote_input_missing(data, data_length)) {
        head->status = MOTE_ERR_NULL;
    } else {
        feed_both(WORK_25519(job), data, data_length);
    }
}

/* The digest waits in the table. Behind a long context it would cost the start a third block. */
static mote_status hash_digest_slice(mote_job *head) {
    const uint8_t *digest = (const uint8_t *)((mote_ed25519_verify_job *)head)->private_table;
    feed_both(WORK_25519(head), digest, MOTE_ED25519_DIGEST_BYTES);
    head->slice = ed25519_verify_slice;
    return MOTE_PENDING;
}

void mote_ed25519ph_verify_start(mote_ed25519_verify_job *job, const mote_ed25519_public *key,
                                 const uint8_t *digest, size_t digest_length,
                                 const uint8_t *context, size_t context_length,
                                 const uint8_t *signature, size_t signature_length) {
    mote_25519_work *work = WORK_25519(job);
    mote_status status = mote_ed25519ph_check(digest, digest_length, context, context_length);
    if (mote_edwards_begin(work, sizeof *job, hash_digest_slice) &&
        mote_25519_admit(work, status)) {
        mote_ed25519ph_open(mote_ed25519_hash(work), context, (uint8_t)context_length);
        ALSO_FOR_WITNESS(work, mote_ed25519ph_open, context, (uint8_t)context_length);
        take_claim(work, key, signature, signature_length);
        memcpy(job->private_table, digest, MOTE_ED25519_DIGEST_BYTES);
        work->job.phase = VERIFY_CLOSING;
    }
}

mote_status mote_ed25519_verify_step(mote_ed25519_verify_job *job, unsigned budget) {
    return mote_verify_step(HEAD_25519(job), budget);
}

mote_status mote_ed25519_verify_finish(mote_ed25519_verify_job *job) {
    return mote_verify_finish(HEAD_25519(job), sizeof *job);
}

MOTE_NOINLINE mote_status mote_ed25519_verify(const mote_ed25519_public *key, const void *message,
                                              size_t message_length, const uint8_t *signature,
                                              size_t signature_length) {
    mote_ed25519_verify_job job;
    mote_ed25519_verify_start(&job, key, signature, signature_length);
    mote_ed25519_verify_update(&job, message, message_length);
    return mote_verify_run(HEAD_25519(&job));
}

MOTE_NOINLINE mote_status mote_ed25519ph_verify(const mote_ed25519_public *key,
                                                const uint8_t *digest, size_t digest_length,
                                                const uint8_t *context, size_t context_length,
                                                const uint8_t *signature, size_t signature_length) {
    mote_ed25519_verify_job job;
    mote_ed25519ph_verify_start(&job, key, digest, digest_length, context, context_length,
                                signature, signature_length);
    return mote_verify_run(HEAD_25519(&job));
}

#endif
