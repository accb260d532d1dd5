#include "motecrypt/scheme/ec/ec_job.h"

#include "motecrypt/core/scratch.h"

MOTE_NOINLINE bool mote_ec_has_input(mote_ec_work *work, const uint8_t *bytes, size_t length) {
    if (length != 0 && bytes != NULL) {
        return true;
    }
    mote_ec_refuse(work, length == 0 ? MOTE_ERR_LENGTH : MOTE_ERR_NULL);
    return false;
}

MOTE_STATIC_ASSERT(keys_start_with_their_curve, offsetof(mote_ec_secret, private_curve) == 0 &&
                                                    offsetof(mote_ec_public, private_curve) == 0);

/* Refuses the job unless the key, of either kind, is on its curve. */
static MOTE_NOINLINE bool suits(mote_ec_work *work, const void *key) {
    if (key != NULL &&
        mote_declassify_pointer(*(const mote_curve *const *)key) == work->ops.curve) {
        return true;
    }
    mote_ec_refuse(work, key == NULL ? MOTE_ERR_NULL : MOTE_ERR_KEY);
    return false;
}

MOTE_NOINLINE void mote_ec_take_secret(mote_ec_work *work, mote_limb *reg,
                                       const mote_ec_secret *key) {
    if (suits(work, key)) {
        mote_copy_words(reg, key->private_scalar, sizeof key->private_scalar);
        MOTE_FORGET_SCRATCH();
        MOTE_MARK(&work->machine, reg, 1, PLAIN_SCALAR);
    }
}

MOTE_NOINLINE void mote_ec_take_public(mote_ec_work *work, const mote_ec_public *key,
                                       bool needs_y) {
    if (suits(work, key)) {
        SET_PAIR(work, PX, &key->private_point, PLAIN_COORDINATE);
        if (needs_y && key->private_x_only) {
            mote_ec_refuse(work, MOTE_ERR_KEY);
        }
    }
}

void mote_ec_take_digest(mote_ec_work *work, mote_limb *reg, const uint8_t *digest, size_t length) {
    if (mote_ec_has_input(work, digest, length)) {
        mote_scalar_from_bits(reg, digest, length, &work->machine.field);
        mote_scalar_reduce(reg, &work->machine.field);
        MOTE_MARK(&work->machine, reg, 1, PLAIN_SCALAR);
    }
}

mote_status mote_ec_give_public(mote_ec_work *work, mote_ec_public *key) {
    if (key == NULL) {
        return MOTE_ERR_NULL;
    }
    mote_clear_words(key, sizeof *key);
    mote_status status = mote_job_result(HEAD_OF(work));
    if (status == MOTE_OK) {
        /* Past the field's limbs, a register may hold what a scalar left there. */
        size_t size = work->machine.field.modulus.limbs * sizeof(mote_limb);
        EXPECT(work, PX, PLAIN_COORDINATE);
        EXPECT(work, PY, PLAIN_COORDINATE);
        key->private_curve = work->ops.curve;
        mote_copy_words(key->private_point.x, REG(work, PX), size);
        mote_copy_words(key->private_point.y, REG(work, PY), size);
    }
    return status;
}

mote_status mote_ec_then(mote_ec_work *work, mote_status status) {
    if (status != MOTE_OK) {
        return status;
    }
    work->job.phase++;
    return MOTE_PENDING;
}

mote_status mote_ec_try_candidate(mote_ec_work *work, const uint8_t *candidate,
                                  mote_status when_exhausted) {
    mote_scalar_from_bits(REG(work, K), candidate, work->curve.order_bytes, &work->machine.field);
    if (mote_declassify(mote_scalar_valid(REG(work, K), &work->machine.field))) {
        MARK(work, K, PLAIN_SCALAR);
        work->own.tries = 0;
        return MOTE_OK;
    }
    return ++work->own.tries < MOTE_MAX_CANDIDATES ? MOTE_PENDING : when_exhausted;
}
