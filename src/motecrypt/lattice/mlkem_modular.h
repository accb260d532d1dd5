/* Arithmetic modulo ML-KEM's prime. It never divides, and has no branch. */
#ifndef MOTE_MLKEM_MODULAR_H
#define MOTE_MLKEM_MODULAR_H

#include "motecrypt/mp/limb.h"

#define MOTE_MLKEM_Q 3329U

/* mote_mlkem_reduce divides by a radix R, modulo q. A constant is stored as a factor, in a form
 * that makes up for that. */
#if MOTE_NATIVE_LIMB_BITS < 32

/* Montgomery's reduction: R is 2^16. */
typedef uint16_t mote_mlkem_factor;
#define MOTE_MLKEM_RADIX 2285UL
#define MOTE_MLKEM_FACTOR(x) ((mote_mlkem_factor)(MOTE_MLKEM_RADIX * (x) % MOTE_MLKEM_Q))

static inline uint32_t mote_mlkem_product(uint16_t a, uint16_t b) {
#if MOTE_MULTIPLIER == MOTE_MULTIPLIER_FULL
    return (uint32_t)a * b;
#else
    return mote_half_product(a, b);
#endif
}

/* x / R, in [0, q), for x < 2^16 q. 62209 is 1 / q modulo 2^16. */
static inline uint16_t mote_mlkem_reduce(uint32_t x) {
    uint16_t multiple = (uint16_t)mote_mlkem_product((uint16_t)x, 62209U);
    uint16_t r = (uint16_t)((x >> 16) - (mote_mlkem_product(multiple, MOTE_MLKEM_Q) >> 16));
    uint8_t below = (uint8_t)mote_ct_mask((mote_limb)(r >> 15));
    return (uint16_t)(r + ((below * 0x101U) & MOTE_MLKEM_Q));
}

/* In [0, q), for any a. */
static inline uint16_t mote_mlkem_times(uint16_t a, mote_mlkem_factor factor) {
    return mote_mlkem_reduce(mote_mlkem_product(a, factor));
}

#else

/* Plantard's reduction: R is -2^32. A factor includes the product by 1 / q modulo 2^32. */
typedef uint32_t mote_mlkem_factor;
#define MOTE_MLKEM_RADIX 1976UL
#define MOTE_MLKEM_Q_INVERSE 0x6ba8f301UL
#define MOTE_MLKEM_FACTOR(x)                                                                       \
    ((mote_mlkem_factor)(MOTE_MLKEM_RADIX * (x) % MOTE_MLKEM_Q * MOTE_MLKEM_Q_INVERSE))

static inline uint32_t mote_mlkem_product(uint32_t a, uint32_t b) {
#if MOTE_MULTIPLIER <= MOTE_MULTIPLIER_SHORT
    return a * b;
#else
    return (uint32_t)mote_word_product(a, b);
#endif
}

/* In [0, q), for any a of 16 bits. The first product, times q, is x + 2^32 r, where x is a times
 * what the factor stands for. Rounding it up to 16 bits adds at most 2^16 q, which leaves r. */
static inline uint16_t mote_mlkem_times(uint32_t a, mote_mlkem_factor factor) {
    uint32_t rounded = (mote_mlkem_product(a, factor) >> 16) + 1;
    return (uint16_t)(mote_mlkem_product(rounded, MOTE_MLKEM_Q) >> 16);
}

/* x / R, in [0, q), for x < 2^16 q. */
static inline uint16_t mote_mlkem_reduce(uint32_t x) {
    return mote_mlkem_times(x, MOTE_MLKEM_Q_INVERSE);
}

#endif

#endif
