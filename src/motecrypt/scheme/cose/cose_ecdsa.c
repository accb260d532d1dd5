/* ES256 and ES384 (RFC 9053, 2.1). */
#include "motecrypt/core/call.h"
#include "motecrypt/core/job.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/cose/cose_message.h"

MOTE_STATIC_ASSERT(a_cose_ecdsa_job_starts_with_its_head,
                   offsetof(mote_cose_ecdsa_job, private_job) == 0);

mote_status mote_cose_ecdsa_step(mote_cose_ecdsa_job *job, unsigned budget) {
    return mote_job_step_secret((mote_job *)job, budget);
}

mote_status mote_cose_ecdsa_finish(mote_cose_ecdsa_job *job, uint8_t *out, size_t size,
                                   size_t *length) {
    if (job == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    uint8_t signature[MOTE_ECDSA_MAX_BYTES];
    mote_cose *cose = &job->private_cose;
    mote_status status = mote_ecdsa_sign_finish(&job->private_job, signature, sizeof signature,
                                                &cose->signature_length);
    cose->signature = signature;
    status = mote_cose_write(out, size, length, cose, status);
    mote_wipe(cose, sizeof *cose);
    mote_wipe(signature, sizeof signature);
    return status;
}

#if MOTE_MAX_BITS >= 256

/* Returns the digest's length. The stream borrows the room of a job that has not started. */
static size_t digest_signed(uint8_t *digest, void *room, const mote_hash *hash,
                            const mote_cose *cose) {
    size_t length;
    mote_hash_start(room, hash);
    mote_cose_hash(room, cose);
    return mote_hash_finish(room, digest, MOTE_HASH_MAX_BYTES, &length) == MOTE_OK ? length : 0;
}

MOTE_STATIC_ASSERT(each_job_holds_a_hash,
                   sizeof(mote_hash_stream) <= sizeof(mote_ecdsa_sign_job) &&
                       sizeof(mote_hash_stream) <= sizeof(mote_ecdsa_verify_job));

static void start_signing(mote_cose_ecdsa_job *job, const mote_ec_secret *key,
                          const mote_cose *cose, const mote_rng *rng, int algorithm,
                          const mote_curve_ops *ops, const mote_hash *hash) {
    if (job == NULL) {
        return;
    }
    mote_wipe(job, sizeof *job);
    mote_status status = mote_cose_admit(&job->private_cose, cose, algorithm);
    if (status != MOTE_OK) {
        ((mote_job *)job)->status = status;
        return;
    }
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    size_t length = digest_signed(digest, job, hash, &job->private_cose);
    mote_ecdsa_sign_start_with(&job->private_job, ops, key, hash, digest, length, rng);
}

static void start_verifying(mote_ecdsa_verify_job *job, const mote_ec_public *key,
                            const mote_cose *cose, int algorithm, const mote_curve_ops *ops,
                            const mote_hash *hash) {
    if (!mote_cose_admit_job(job, sizeof *job, cose, algorithm)) {
        return;
    }
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    size_t length = digest_signed(digest, job, hash, cose);
    mote_ecdsa_verify_start_with(job, ops, key, digest, length, cose->signature,
                                 cose->signature_length);
}

#define DEFINE_ALGORITHM(name, algorithm, curve, hash)                                             \
    void mote_cose_##name##_sign_start(mote_cose_ecdsa_job *job, const mote_ec_secret *key,        \
                                       const mote_cose *cose, const mote_rng *rng) {               \
        start_signing(job, key, cose, rng, algorithm, MOTE_SIGN_OPS(curve), hash);                 \
    }                                                                                              \
    void mote_cose_##name##_verify_start(mote_ecdsa_verify_job *job, const mote_ec_public *key,    \
                                         const mote_cose *cose) {                                  \
        start_verifying(job, key, cose, algorithm, MOTE_VERIFY_OPS(curve), hash);                  \
    }                                                                                              \
    MOTE_NOINLINE mote_status mote_cose_##name##_sign(                                             \
        uint8_t *out, size_t size, size_t *length, const mote_ec_secret *key,                      \
        const mote_cose *cose, const mote_rng *rng) {                                              \
        mote_cose_ecdsa_job job;                                                                   \
        mote_cose_##name##_sign_start(&job, key, cose, rng);                                       \
        (void)mote_job_step_secret((mote_job *)&job, MOTE_BUDGET_ALL);                             \
        return mote_cose_ecdsa_finish(&job, out, size, length);                                    \
    }                                                                                              \
    MOTE_NOINLINE mote_status mote_cose_##name##_verify(const mote_ec_public *key,                 \
                                                        const mote_cose *cose) {                   \
        mote_ecdsa_verify_job job;                                                                 \
        mote_cose_##name##_verify_start(&job, key, cose);                                          \
        return mote_verify_run((mote_job *)&job);                                                  \
    }

DEFINE_ALGORITHM(es256, MOTE_COSE_ES256, &mote_secp256r1, &mote_sha256)
#if MOTE_MAX_BITS >= 384 && MOTE_HASH_MAX_BYTES >= 48
DEFINE_ALGORITHM(es384, MOTE_COSE_ES384, &mote_secp384r1, &mote_sha384)
#endif

#endif
