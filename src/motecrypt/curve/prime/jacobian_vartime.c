#include "motecrypt/curve/prime/jacobian.h"
#include "motecrypt/curve/prime/prime_methods.h"

MOTE_NOINLINE bool mote_point_is_infinity_vartime(mote_ec_work *work) {
    return (MOTE_UNROLL == 0 || REG(work, Z)[0] == 0) &&
           mote_ec_run(work, mote_point_is_infinity) != 0;
}

void mote_point_add_vartime(mote_ec_work *work) {
    if (mote_point_is_infinity_vartime(work)) {
        mote_chain_restarts(work);
        (void)mote_ec_run(work, mote_point_load);
        return;
    }
    mote_point_add(work);
    if (mote_point_is_infinity_vartime(work) && mote_ec_run(work, mote_point_has_zero_x) != 0) {
        mote_chain_restarts(work);
        (void)mote_ec_run(work, mote_point_load);
        mote_point_double(work);
    }
}

mote_status mote_on_field_vartime(mote_ec_work *work, mote_ec_step *method,
                                  const mote_modulus *field) {
    const mote_modulus *usual = work->curve.field;
    work->curve.field = field;
    mote_status status = method(work);
    work->curve.field = usual;
    if (status != MOTE_PENDING) {
        mote_ec_use_field(work);
    }
    return status;
}

enum {
    CANDIDATE = E /* for x, plain */
};

static MOTE_FORMULA(x_is_candidate,
    COPY(T1, CANDIDATE), ENTER(T1), SQR(T0, Z), MUL(T0, T0, T1), SUB(T0, T0, X), TEST(T0));

/* Compares X with (E + j n) Z^2 for each such value below p, which needs no inversion. */
mote_status mote_jacobian_match_x_vartime(mote_ec_work *work) {
    const mote_limb *m = work->machine.field.m;
    mote_limb carry = mote_point_is_infinity_vartime(work);
    while (carry == 0 && mote_mp_less(REG(work, CANDIDATE), m, MOTE_ELEMENT_LIMBS) != 0) {
        MARK(work, CANDIDATE, PLAIN_COORDINATE);
        if (mote_ec_run(work, x_is_candidate) != 0) {
            return MOTE_OK;
        }
        mote_ec_use_order(work);
        carry = mote_mp_add(REG(work, CANDIDATE), REG(work, CANDIDATE), m, MOTE_ELEMENT_LIMBS);
        mote_ec_use_field(work);
    }
    return MOTE_ERR_SIGNATURE;
}
