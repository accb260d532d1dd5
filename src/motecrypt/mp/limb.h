/* Arithmetic on single limbs. */
#ifndef MOTE_LIMB_H
#define MOTE_LIMB_H

#include "motecrypt/core/ct.h"
#include "motecrypt/mp/limb_words.h"
#include "motecrypt/mp/multiplier.h"

#if MOTE_LIMB_BITS == 8
typedef int8_t mote_signed_limb;
typedef uint16_t mote_double_limb;
typedef int16_t mote_signed_double_limb;
#elif MOTE_LIMB_BITS == 16
typedef int16_t mote_signed_limb;
typedef uint32_t mote_double_limb;
typedef int32_t mote_signed_double_limb;
#elif MOTE_LIMB_BITS == 32
typedef int32_t mote_signed_limb;
typedef uint64_t mote_double_limb;
typedef int64_t mote_signed_double_limb;
#else
typedef int64_t mote_signed_limb;
__extension__ typedef unsigned __int128 mote_double_limb;
__extension__ typedef __int128 mote_signed_double_limb;
#endif

/* Every product of a secret in portable code is one of mote_limb_mul, mote_limb_mul_signed and
 * mote_limb_mul_low, so that a core whose multiply is not constant-time has one place to avoid it.
 */
#if MOTE_MULTIPLIER == MOTE_MULTIPLIER_FULL

static inline mote_double_limb mote_limb_mul(mote_limb a, mote_limb b) {
    return (mote_double_limb)((mote_double_limb)a * b);
}

static inline mote_signed_double_limb mote_limb_mul_signed(mote_signed_limb a, mote_limb b) {
    return (mote_signed_double_limb)((mote_signed_double_limb)a * (mote_signed_double_limb)b);
}

/* The low limb of a b. The unsigned 1 keeps narrow limbs from being promoted to int. */
static inline mote_limb mote_limb_mul_low(mote_limb a, mote_limb b) {
    return (mote_limb)(1U * a * b);
}

#else

static inline mote_double_limb mote_limb_mul(mote_limb a, mote_limb b) {
#if MOTE_LIMB_BITS == 64
    uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32), b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
    mote_double_limb middle =
        (mote_double_limb)mote_word_product(a0, b1) + mote_word_product(a1, b0);
    return ((mote_double_limb)mote_word_product(a1, b1) << 64) + (middle << 32) +
           mote_word_product(a0, b0);
#elif MOTE_LIMB_BITS == 32
    return mote_word_product(a, b);
#elif MOTE_MULTIPLIER == MOTE_MULTIPLIER_NONE /* in sums no wider than a small core needs */
    mote_double_limb product = 0;
    for (uint8_t i = 0; i < MOTE_LIMB_BITS; i++, b = (mote_limb)(b << 1)) {
        product = (mote_double_limb)(product + product + (mote_limb)(a & mote_ct_negative(b)));
    }
    return product;
#else
    return (mote_double_limb)mote_half_product(a, b);
#endif
}

static inline mote_signed_double_limb mote_limb_mul_signed(mote_signed_limb a, mote_limb b) {
    mote_double_limb excess = (mote_limb)(b & mote_ct_negative((mote_limb)a));
    return (mote_signed_double_limb)(mote_limb_mul((mote_limb)a, b) - (excess << MOTE_LIMB_BITS));
}

static inline mote_limb mote_limb_mul_low(mote_limb a, mote_limb b) {
#if MOTE_MULTIPLIER == MOTE_MULTIPLIER_SHORT && MOTE_LIMB_BITS <= 32
    return (mote_limb)mote_word_opaque((uint32_t)a * b);
#else
    return (mote_limb)mote_limb_mul(a, b);
#endif
}

#endif

static inline mote_limb mote_limb_high(mote_double_limb value) {
    return (mote_limb)(value >> MOTE_LIMB_BITS);
}

#endif
