/* The Montgomery ladder with Hamburg's formulas ("Faster Montgomery and double-add ladders for
 * short Weierstrass curves", 2020): 8 products and 3 squares a bit, and no table.
 *
 * For the scalar's leading bits m, it holds Q = m P and R = -(m + 1) P, which lie on one line with
 * P. They share a Z that is never computed; the line and the curve give it back at the end. */
#include "motecrypt/curve/prime/jacobian.h"
#include "motecrypt/curve/prime/prime_methods.h"

enum {
    XQ = X,    /* (xQ - xP) Z^2 */
    XR = T2,   /* (xR - xP) Z^2 */
    YQ = Y,    /* 2 yQ Z^3 */
    YR = T3,   /* 2 yR Z^3 */
    GAP = Z,   /* (XR - XQ)^2 */
    SLOPE = T4 /* twice the line's slope, times Z */
};

enum {
    START,
    CLIMBING
};

/* Negates P where the mask is set. Then Q = P and R = -2 P, with Z = 2 y. */
static MOTE_FORMULA(set_up,
    SET(XQ, 0), SUB(T0, XQ, PY), SELECT(PY, T0),
    ENTER(PX), ENTER(PY),
    SQR(T0, PX), LOAD(SLOPE, CURVE_A), ENTER(SLOPE),
    ADD(SLOPE, SLOPE, T0), ADD(T0, T0, T0), ADD(SLOPE, SLOPE, T0),  /* 3 x^2 + a */
    ADD(T0, PY, PY), SQR(T0, T0), SQR(YQ, T0), MUL(T0, T0, PX),
    SQR(XR, SLOPE), SUB(XR, XR, T0), ADD(T0, T0, T0), SUB(XR, XR, T0),
    ADD(SLOPE, SLOPE, SLOPE), MUL(YR, SLOPE, XR), ADD(YR, YR, YQ),
    SQR(GAP, XR));

/* (Q, R) = (Q - R, 2 R). */
/* clang-format off */
#define RUNG(xq, yq, xr, yr)                                                                       \
    MUL(xq, xq, GAP), MUL(xr, xr, GAP),                                                            \
    MUL(yq, yq, yr), SQR(yr, yr),                     /* L = YQ YR, H = YR^2 */                    \
    SUB(GAP, xr, yq),                                 /* J = XR - L */                             \
    ADD(SLOPE, GAP, xr), SUB(SLOPE, SLOPE, yr),                                                    \
    SUB(T0, xq, yq), MUL(T0, T0, yr),                 /* V = H (XQ - L) */                         \
    MUL(xq, yr, yq),                                                                               \
    MUL(yq, yq, GAP), ADD(yq, yq, T0),                /* J L + V */                                \
    SQR(GAP, GAP), ADD(GAP, GAP, yq),                 /* the new XR - XQ */                        \
    ADD(xr, GAP, xq), MUL(yq, yq, yr),                                                             \
    MUL(yr, SLOPE, GAP), ADD(yr, yr, yq),                                                          \
    SQR(GAP, GAP)
/* clang-format on */

/* In the rung for a 0, Q and R take each other's part. With a data cache they are exchanged, and
 * stay so until the bit changes. Without one, the bit picks a formula that names them so. */
#if MOTE_DATA_CACHE
#define EXCHANGE SWAP(XQ, XR), SWAP(YQ, YR),
static MOTE_FORMULA(rung, EXCHANGE RUNG(XQ, YQ, XR, YR));

/* `bit` is 0 or 1. */
static const uint8_t *rung_for(mote_ec_work *work, mote_limb bit) {
    work->machine.mask = mote_ct_mask(bit ^ 1U ^ work->at.exchanged);
    work->at.exchanged = (uint8_t)(bit ^ 1U);
    return rung;
}
#else
#define EXCHANGE
static MOTE_FORMULA(rungs, RUNG(XR, YR, XQ, YQ), END, RUNG(XQ, YQ, XR, YR));

static const uint8_t *rung_for(mote_ec_work *work, mote_limb bit) {
    mote_register choice = (mote_register)(mote_ct_mask(bit) & (sizeof rungs / 2));
    MOTE_CHOOSE_FORMULA(choice, work, mote_ec_work, machine.file);
    return rungs + choice;
}
#endif

/* YR = 2 yP Z^3, and the slope itself. */
static MOTE_FORMULA(find_base,
    EXCHANGE MUL(YR, SLOPE, XQ), SUB(YR, YQ, YR), HALF(SLOPE, SLOPE), TEST(PX));

/* Each leaves Z as the fraction Z / T0. The slope's square is the sum of the three x, which gives
 * 3 xP Z^2. If xP is 0, a is not, and the product of the other two gives a Z^4. */
static MOTE_FORMULA(z_from_x,
    SQR(T0, SLOPE), SUB(T0, T0, XQ), SUB(T0, T0, XR), ADD(T1, PY, PY), MUL(T0, T0, T1),
    ADD(Z, PX, PX), ADD(Z, Z, PX), MUL(Z, Z, YR));
static MOTE_FORMULA(z_from_a,
    MUL(Z, XQ, XR), MUL(T0, SLOPE, YR), ADD(Z, Z, T0), ADD(T1, PY, PY), MUL(Z, Z, T1),
    LOAD(T0, CURVE_A), ENTER(T0), MUL(T0, T0, YR));

/* Q in Jacobian form, or P where the mask is set. */
static MOTE_FORMULA(to_jacobian,
    SQR(T1, T0), MUL(X, XQ, T1), MUL(T1, T1, T0), MUL(Y, YQ, T1), HALF(Y, Y),
    SQR(T0, Z), MUL(T0, T0, PX), ADD(X, X, T0),
    SET(T0, 1), ENTER(T0), SELECT(X, PX), SELECT(Y, PY), SELECT(Z, T0));

/* 2k mod n is odd exactly where k > n / 2. */
static MOTE_FORMULA(double_scalar, ADD(T1, K, K));
static MOTE_FORMULA(take_smaller,
    SET(T0, 0), SUB(T0, T0, K), SELECT(K, T0), SET(T0, 1), SUB(T0, K, T0), TEST(T0));

/* The formulas fail if Q or R passes through infinity. For k + n or k + 2n, whichever has one bit
 * more than n, that happens with k = 1, n - 2 and n - 1. Taking the smaller of k and n - k leaves
 * only 1, which the workspace notes. The leading bit is implied.
 *
 * In: K in [1, n). Out: the machine on the field, with the mask set if it took n - k. */
static void prepare_scalar(mote_ec_work *work) {
    mote_limb *k = REG(work, K);
    const mote_limb *order = work->machine.field.m;
    mote_ec_start_scalar(work);
    (void)mote_ec_run(work, double_scalar);
    mote_limb larger = mote_ct_mask(REG(work, T1)[0] & 1U);
    work->machine.mask = larger;
    work->flag.scalar_is_one = mote_ec_run(work, take_smaller);
    work->machine.mask = larger;

    mote_limb top = mote_mp_add_masked(k, order, MOTE_ELEMENT_LIMBS, MOTE_MASK_ALL);
    if (work->position < MOTE_ELEMENT_LIMBS * MOTE_LIMB_BITS) {
        top = mote_mp_bit(k, work->position);
    }
    (void)mote_mp_add_masked(k, order, MOTE_ELEMENT_LIMBS, mote_ct_mask(top ^ 1U));
    MARK(work, K, NO_VALUE); /* only its bits are read from here on */
    mote_ec_use_field(work);
}

/* The next eight rungs at once, if the field has a kernel for them, and then its order is whole
 * bytes. The points change places where two neighbouring bits differ, taking a 1 for those beyond
 * either end. */
static inline bool climb_a_byte(mote_ec_work *work) {
    if (!MOTE_POINT_KERNELS || work->position < 8) {
        return false;
    }
    unsigned below = work->position - 8U;
    uint32_t zeros = (uint8_t)~(REG(work, K)[below / MOTE_LIMB_BITS] >> below % MOTE_LIMB_BITS);
    if (!mote_point_kernel_runs(work, MOTE_RUNGS, 8, zeros << 24 ^ zeros << 23)) {
        return false;
    }
    work->position = (uint16_t)below;
    return true;
}

mote_status mote_mul_ladder(mote_ec_work *work) {
    const uint8_t *formula = set_up;
    if (work->phase == START) {
        work->phase = CLIMBING;
        if (MOTE_DATA_CACHE) {
            work->at.exchanged = 0;
        }
        prepare_scalar(work);
    } else if (work->position != 0) {
        if (climb_a_byte(work)) {
            return MOTE_PENDING;
        }
        formula = rung_for(work, mote_mp_bit(REG(work, K), --work->position));
    } else {
        work->phase = START;
        (void)rung_for(work, 1); /* undoes a last exchange */
        /* P is public, but may have been copied over a secret by masks. */
        bool x_is_zero = mote_declassify(mote_ec_run(work, find_base));
        (void)mote_ec_run(work, x_is_zero ? z_from_a : z_from_x);
        work->machine.mask = work->flag.scalar_is_one;
        formula = to_jacobian;
    }
    (void)mote_ec_run(work, formula);
    return work->phase == START ? MOTE_OK : MOTE_PENDING;
}
