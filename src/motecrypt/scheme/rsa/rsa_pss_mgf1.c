/* PSS whose MGF1 has a hash of its own. */
#include "motecrypt/scheme/rsa/rsa_primitives.h"

void mote_rsa_pss_mgf1_verify_start(mote_rsa_verify_job *job, const mote_rsa_public *key,
                                    const mote_hash *hash, const mote_hash *mgf1_hash,
                                    size_t salt_length, const uint8_t *digest, size_t digest_length,
                                    const uint8_t *signature, size_t signature_length,
                                    mote_word *work, size_t work_size) {
    mote_rsa_pss_verify_start(job, key, hash, salt_length, digest, digest_length, signature,
                              signature_length, work, work_size);
    mote_rsa_take_mgf1(STATE_OF(job), mgf1_hash);
}

MOTE_NOINLINE mote_status mote_rsa_pss_mgf1_verify_digest(
    const mote_rsa_public *key, const mote_hash *hash, const mote_hash *mgf1_hash,
    size_t salt_length, const uint8_t *digest, size_t digest_length, const uint8_t *signature,
    size_t signature_length, mote_word *work, size_t work_size) {
    mote_rsa_verify_job job;
    mote_rsa_pss_mgf1_verify_start(&job, key, hash, mgf1_hash, salt_length, digest, digest_length,
                                   signature, signature_length, work, work_size);
    return mote_verify_run(RING_HEAD(&job));
}

void mote_rsa_pss_mgf1_sign_start(mote_rsa_sign_job *job, const mote_rsa_secret *key,
                                  const mote_hash *hash, const mote_hash *mgf1_hash,
                                  size_t salt_length, const uint8_t *digest, size_t digest_length,
                                  const mote_rng *rng, mote_word *work, size_t work_size) {
    mote_rsa_pss_sign_start(job, key, hash, salt_length, digest, digest_length, rng, work,
                            work_size);
    mote_rsa_take_mgf1(STATE_OF(job), mgf1_hash);
}

MOTE_NOINLINE mote_status mote_rsa_pss_mgf1_sign_digest(
    uint8_t *out, size_t size, size_t *length, const mote_rsa_secret *key, const mote_hash *hash,
    const mote_hash *mgf1_hash, size_t salt_length, const uint8_t *digest, size_t digest_length,
    const mote_rng *rng, mote_word *work, size_t work_size) {
    mote_rsa_sign_job job;
    mote_rsa_pss_mgf1_sign_start(&job, key, hash, mgf1_hash, salt_length, digest, digest_length,
                                 rng, work, work_size);
    (void)mote_job_step_secret(RING_HEAD(&job), MOTE_BUDGET_ALL);
    return mote_rsa_sign_finish(&job, out, size, length);
}
