#include "motecrypt/scheme/elgamal/elgamal_job.h"

bool mote_elgamal_begin(mote_elgamal_job *job, mote_status (*slice)(mote_job *),
                        const mote_elgamal_ops *ops) {
    mote_elgamal_state *state = STATE_OF(job);
    if (!mote_ec_clear(WORK_OF(job), sizeof *job)) {
        return false;
    }
    if (ops != NULL) {
        mote_flash_copy(&state->ops, ops, sizeof state->ops);
        mote_flash_copy(&state->work.ops, state->ops.base, sizeof state->work.ops);
    }
    state->work.job.slice = slice;
    return mote_ec_load_curve(&state->work);
}

mote_status mote_elgamal_step(mote_elgamal_job *job, unsigned budget) {
    return mote_job_step_secret(HEAD_OF(job), budget);
}

mote_status mote_elgamal_finish(mote_elgamal_job *job, mote_elgamal_ciphertext *out) {
    mote_status status = out == NULL ? MOTE_ERR_NULL : mote_job_result(HEAD_OF(job));
    mote_wipe(out, sizeof *out);
    if (status == MOTE_OK && STATE_OF(job)->makes_mask) {
        status = MOTE_ERR_STATE;
    } else if (status == MOTE_OK) {
        EXPECT(WORK_OF(job), MASKED_Y, PLAIN_COORDINATE);
        EXPECT(WORK_OF(job), EPHEMERAL_X, PLAIN_COORDINATE);
        out->private_curve = WORK_OF(job)->ops.curve;
        memcpy(out->private_points, &REG(WORK_OF(job), MASKED_X), sizeof out->private_points);
    }
    mote_wipe(job, sizeof *job);
    return status;
}

mote_status mote_elgamal_complete(mote_elgamal_job *job, mote_elgamal_ciphertext *out) {
    (void)mote_job_step_secret(HEAD_OF(job), MOTE_BUDGET_ALL);
    return mote_elgamal_finish(job, out);
}

#define LOW_WORD (MOTE_ELGAMAL_VALUE_BYTES - 4)

void mote_elgamal_keep_value(mote_elgamal_state *state, uint32_t value, uint8_t is_signed) {
    state->negative = mote_ct_mask((uint8_t)(value >> 24) >> 7 & is_signed);
    for (uint8_t i = MOTE_ELGAMAL_VALUE_BYTES; i > LOW_WORD; i--, value >>= 8) {
        state->value[i - 1] = (uint8_t)(value ^ state->negative);
    }
}

void mote_elgamal_take_value(mote_elgamal_state *state, uint32_t value, mote_value_type type) {
    const uint8_t *bytes = state->value + LOW_WORD;
    uint8_t is_signed = type & 1U;
    mote_elgamal_keep_value(state, value, is_signed);
    if (type > MOTE_VALUE_INT32) {
        mote_ec_refuse(&state->work, MOTE_ERR_FORMAT);
    } else if (state->ops.values == NULL) {
        mote_ec_refuse(&state->work, MOTE_ERR_UNSUPPORTED);
    } else if (type >= MOTE_VALUE_UINT32) {
        state->ops.values++;
    } else if (mote_declassify((uint8_t)(bytes[0] | bytes[1] | (bytes[2] >> 7 & is_signed)))) {
        mote_ec_refuse(&state->work, MOTE_ERR_RANGE);
    }
}

static MOTE_FORMULA(clear_scalar, SET(K, 0));
static MOTE_FORMULA(apply_sign,
    SET(T0, 0), SET(T1, 1), SUB(T0, T0, T1), SUB(T0, T0, K), SELECT(K, T0));

void mote_elgamal_load_value(mote_elgamal_state *state) {
    mote_ec_work *work = &state->work;
    mote_ec_use_order(work);
    (void)mote_ec_run(work, clear_scalar);
    mote_mp_from_bytes(REG(work, K), state->value, sizeof state->value);
    MARK(work, K, PLAIN_SCALAR);
    work->machine.mask = state->negative;
    (void)mote_ec_run(work, apply_sign);
}

/* Inlined under LTO, it costs an AVR the shared prologue of its caller. */
MOTE_NOINLINE mote_status mote_elgamal_draw(mote_elgamal_state *state) {
    mote_ec_work *work = &state->work;
    mote_ec_use_order(work);
    mote_status status = mote_ec_draw_scalar(work);
    memcpy(state->spare.parts.r, REG(work, K), sizeof(mote_element));
    return status;
}

mote_status mote_elgamal_normalize(mote_ec_work *work) {
    mote_status status = work->curve.normalize(work);
    if (status == MOTE_ERR_POINT) {
        memset(&REG(work, PX), 0, sizeof(mote_affine));
        status = MOTE_OK;
    }
    return status;
}

/* SET clears what a scalar may have left past the field's limbs. The masked point's registers never
 * hold one that long. */
MOTE_FORMULA(mote_elgamal_keep_masked, COPY(MASKED_X, PX), COPY(MASKED_Y, PY));
MOTE_FORMULA(mote_elgamal_keep_ephemeral, SET(X, 0), SET(Y, 0), COPY(X, PX), COPY(Y, PY));

#define TIMES_POWERS(x, y, z) SQR(T0, z), MUL(x, x, T0), MUL(T0, T0, z), MUL(y, y, T0)
MOTE_FORMULA(mote_elgamal_share_z,
    TIMES_POWERS(X, Y, MASKED_Z), TIMES_POWERS(MASKED_X, MASKED_Y, Z), MUL(Z, Z, MASKED_Z));
MOTE_FORMULA(mote_elgamal_unshare,
    TIMES_POWERS(MASKED_X, MASKED_Y, Z), LEAVE(MASKED_X), LEAVE(MASKED_Y));
