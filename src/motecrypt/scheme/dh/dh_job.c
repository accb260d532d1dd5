#include "motecrypt/scheme/dh/dh_job.h"

bool mote_dh_begin(mote_dh_job *job, mote_status (*next)(mote_ring *ring), const mote_dh_ops *ops,
                   const mote_dh_secret *key, mote_word *work, size_t work_size, uint8_t numbers) {
    mote_ring *ring = RING_OF(job);
    if (!mote_ring_begin(ring, sizeof *job, next)) {
        return false;
    }
    if (ops == NULL || key == NULL) {
        return mote_ring_require(ring, false, MOTE_ERR_NULL);
    }
    mote_declassify_bytes(key, offsetof(mote_dh_secret, private_bytes));
    mote_dh_ops copy;
    mote_flash_copy(&copy, ops, sizeof copy);
    mote_flash_copy(&ring->modulus, &copy.group->p, sizeof ring->modulus);
    ring->reduce = mote_ring_montgomery;
    job->private_state.ops = ops;
    job->private_state.key = key;
    size_t limbs = (MOTE_RING_RESIDENT + 2U + numbers) * mote_stored_limbs(&ring->modulus);
    return mote_ring_require(ring, key->private_group == copy.group, MOTE_ERR_KEY) &&
           mote_ring_take_work(ring, work, work_size, limbs) &&
           mote_ring_take_input(ring, key, sizeof *key);
}

void mote_dh_open(mote_ring *ring) {
    mote_stored p = ring->modulus;
    mote_ring_set_modulus(ring, &p, mote_ring_slot(ring, 0, mote_stored_limbs(&p)));
}

mote_limb mote_dh_secret_bit(const mote_dh_state *state, unsigned index) {
    mote_stored exponent = {state->key->private_bytes, state->key->private_length, MOTE_IN_RAM};
    return mote_stored_bit(&exponent, index);
}

mote_limb mote_dh_is_one(const mote_ring *ring, const mote_limb *a) {
    mote_ring_copy(ring, ring->t, a);
    ring->t[0] ^= 1U;
    return mote_mp_is_zero(ring->t, ring->limbs);
}

mote_status mote_dh_conclude(mote_ring *ring, const mote_limb *result) {
    if (mote_declassify(mote_dh_is_one(ring, result))) {
        return MOTE_ERR_RANGE;
    }
    (void)mote_ring_to_bytes(ring, result);
    return MOTE_OK;
}

mote_status mote_dh_step(mote_dh_job *job, unsigned budget) {
    return mote_job_step_secret(RING_HEAD(job), budget);
}

mote_status mote_dh_finish(mote_dh_job *job, uint8_t *out, size_t size, size_t *length) {
    return mote_ring_finish(RING_OF(job), sizeof *job, out, size, length,
                            job == NULL ? 0 : RING_OF(job)->modulus.length);
}
