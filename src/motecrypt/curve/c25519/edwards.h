/* Points of -x^2 + y^2 = 1 + d x^2 y^2, the curve of Ed25519, in the extended coordinates of Hisil,
 * Wong, Carter and Dawson ("Twisted Edwards curves revisited", 2008). The formulas hold for all
 * points. Everything here takes constant time, and keeps K, S and E unless it says otherwise. */
#ifndef MOTE_EDWARDS_H
#define MOTE_EDWARDS_H

#include "motecrypt/curve/c25519/c25519_work.h"

enum {
    /* The point is (X / Z, Y / Z). Only an addition needs X Y / Z, so that waits as two factors. */
    FACTOR_E = T2,
    FACTOR_H = T3,
    /* The addend is (y + x) / 2, (y - x) / 2 and d x y. An addition keeps it. */
    ADDEND_PLUS = PX,
    ADDEND_MINUS = PY,
    ADDEND_PRODUCT = T0,
    ADDEND_SCALE = T1 /* by which those three are multiplied, in a mote_edwards_addend */
};

/* The machine's constants. */
enum {
    EDWARDS_D,
    EDWARDS_ROOT_OF_MINUS_ONE,
    EDWARDS_ORDER, /* L, of the base point B */
    EDWARDS_RADIX  /* 2^248 */
};
extern const mote_limb mote_edwards_constants[];
extern const mote_modulus mote_edwards_order;

/* mote_25519_begin, with those constants. */
bool mote_edwards_begin(mote_25519_work *work, size_t size, mote_status (*slice)(mote_job *));

/* Doubles the point, at least once. It destroys nothing else. */
void mote_edwards_double(mote_25519_work *work, uint8_t count);

/* To negate an addend, exchange its first two parts and negate the third. */
static inline void mote_edwards_exchange_sums(mote_25519_work *work, mote_limb mask) {
    mote_mp_swap(REG(work, ADDEND_PLUS), REG(work, ADDEND_MINUS), MOTE_P25519_LIMBS, mask);
}

/* Adds an addend whose scale is 1, or has been multiplied into Z. */
void mote_edwards_add(mote_25519_work *work);

/* Slices that leave x and y in X and Y, settled. They destroy Z and the temporaries. */
mote_status mote_edwards_normalize(mote_25519_work *work);

/* The 32 bytes of such a point (RFC 8032, 5.1.2), which may lie in another register. */
void mote_edwards_encode(uint8_t *bytes, const mote_25519_work *work);

/* Slices that find a settled x in X for the y in Y. It has the parity of `sign`, or is 0.
 * MOTE_ERR_POINT if there is none. They destroy the other registers from Z on. For public data. */
mote_status mote_edwards_lift_vartime(mote_25519_work *work, uint8_t sign);

/* Moves the machine to the order, and sets T0 to a little-endian integer modulo L. The bytes lie
 * outside T0 to T2, which it destroys. */
void mote_edwards_reduce(mote_25519_work *work, const uint8_t *bytes, uint8_t length);
void mote_edwards_use_order(mote_25519_work *work);

/* Slices that set the point to K B, for K below 2^255. They destroy K, and the addend. */
mote_status mote_edwards_multiply_base(mote_25519_work *work);

/* Slices that set the point to K B - S (X, Y), for public K and S below L. They destroy K. */
mote_status mote_edwards_combine_vartime(mote_25519_work *work, mote_edwards_addend *table);

#endif
