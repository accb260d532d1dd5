/* Lopez-Dahab coordinates, with the mixed addition of Al-Daoud and others: 8 products and 5
 * squares. Doubling takes 5 squares and 3 products, or 4 where b is not 1. */
#include "motecrypt/curve/binary/binary_point.h"

#if MOTE_BINARY_COORDINATES == MOTE_BINARY_COORDINATES_LOPEZ_DAHAB

static MOTE_FORMULA(double_z, SQR(Z, Z), SQR(T0, Z), SQR(X, X), MUL(Z, Z, X), SQR(Y, Y));
static MOTE_FORMULA(double_times_a, ADD(Y, Y, Z));
static MOTE_FORMULA(double_rest,
    SQR(X, X), ADD(X, X, T0),                                     /* X^4 + b Z^4 */
    ADD(Y, Y, T0), MUL(Y, Y, X), MUL(T0, T0, Z), ADD(Y, Y, T0));

/* Keeps T2 to T4. */
void mote_binary_double(mote_ec_work *work) {
    (void)mote_ec_run(work, double_z);
    (void)mote_ec_run(work, work->curve.doubling);
    if (mote_binary_a(work) != 0) {
        (void)mote_ec_run(work, double_times_a);
    }
    (void)mote_ec_run(work, double_rest);
}

static MOTE_FORMULA(add_differences,
    SQR(T0, Z), MUL(T0, T0, PY), ADD(Y, Y, T0),                   /* A = Y + y Z^2 */
    MUL(T0, Z, PX), ADD(X, X, T0),                                /* B = X + x Z */
    MUL(T0, X, Z), SQR(Z, T0), SQR(X, X)); /* C = B Z */
static MOTE_FORMULA(add_times_a, ADD(X, X, T0));
static MOTE_FORMULA(add_rest,
    MUL(X, X, T0), MUL(T0, T0, Y), SQR(Y, Y),
    ADD(X, X, T0), ADD(X, X, Y),                                  /* A^2 + A C + C (B^2 + a C) */
    ADD(T0, T0, Z), MUL(Y, Z, PX), ADD(Y, Y, X), MUL(Y, Y, T0),   /* (x Z + X) (A C + Z) */
    ADD(T0, PX, PY), SQR(T1, Z), MUL(T0, T0, T1), ADD(Y, Y, T0));

/* An excluded point gives Z = 0, and equal points also give X = 0. */
void mote_binary_add(mote_ec_work *work) {
    (void)mote_ec_run(work, add_differences);
    if (mote_binary_a(work) != 0) {
        (void)mote_ec_run(work, add_times_a);
    }
    (void)mote_ec_run(work, add_rest);
}

/* Returns the mask of equal operands, whose sum is then wrong. */
static mote_limb add_and_tell_if_equal(mote_ec_work *work) {
    mote_binary_add(work);
    mote_limb no_z = mote_ec_run(work, mote_point_is_infinity);
    return no_z & mote_ec_run(work, mote_point_has_zero_x);
}

static void double_operand(mote_ec_work *work) {
    (void)mote_ec_run(work, mote_binary_load);
    mote_binary_double(work);
}

void mote_binary_add_complete(mote_ec_work *work) {
    mote_limb was_infinity = mote_ec_run(work, mote_point_is_infinity);
    mote_limb were_equal = add_and_tell_if_equal(work);
    (void)mote_ec_run(work, mote_point_set_aside);
    double_operand(work);
    work->machine.mask = (mote_limb)~were_equal;
    (void)mote_ec_run(work, mote_point_take_back);
    work->machine.mask = was_infinity;
    (void)mote_ec_run(work, mote_binary_load_masked);
}

void mote_binary_add_vartime(mote_ec_work *work) {
    if (mote_ec_run(work, mote_point_is_infinity) != 0) {
        mote_chain_restarts(work);
        (void)mote_ec_run(work, mote_binary_load);
    } else if (add_and_tell_if_equal(work) != 0) {
        mote_chain_restarts(work);
        double_operand(work);
    }
}

#endif
