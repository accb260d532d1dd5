/* The parts of signing and verifying that do not depend on the padding. */
#include "motecrypt/scheme/rsa/rsa_primitives.h"

void mote_rsa_verify_begin(mote_rsa_verify_job *job, mote_status (*check)(mote_ring *ring),
                           const mote_rsa_public *key, const mote_hash *hash, const uint8_t *digest,
                           size_t digest_length, const uint8_t *signature, size_t signature_length,
                           mote_word *work, size_t work_size) {
    mote_ring *ring = RING_OF(job);
    mote_rsa_state *state = STATE_OF(job);
    MOTE_START_TWICE(job, sizeof *job)
    if (mote_ring_begin(ring, sizeof *job, check) &&
        mote_rsa_take_public(state, key, hash, mote_ring_divide_vartime, work, work_size) &&
        mote_rsa_take_digest(state, digest, digest_length) &&
        mote_ring_take_input(ring, signature, signature_length) &&
        mote_ring_require(ring, signature_length == mote_rsa_block_length(state),
                          MOTE_ERR_LENGTH)) {
        memcpy(job->private_digest, digest, digest_length);
        mote_rsa_open_public(state, key);
    }
    mote_rsa_take_signature(state, signature);
}

mote_status mote_rsa_verify_step(mote_rsa_verify_job *job, unsigned budget) {
    return mote_verify_step(RING_HEAD(job), budget);
}

mote_status mote_rsa_verify_finish(mote_rsa_verify_job *job) {
    return mote_verify_finish(RING_HEAD(job), sizeof *job);
}

mote_status mote_rsa_sign_step(mote_rsa_sign_job *job, unsigned budget) {
    return mote_job_step_secret(RING_HEAD(job), budget);
}

mote_status mote_rsa_sign_finish(mote_rsa_sign_job *job, uint8_t *out, size_t size,
                                 size_t *length) {
    return mote_rsa_give_block(STATE_OF(job), sizeof *job, out, size, length);
}
