/* Products and Montgomery's reduction by Karatsuba's method, on a core with kernels for digits. */
#ifndef MOTE_RING_KARATSUBA_H
#define MOTE_RING_KARATSUBA_H

#include "motecrypt/core/stack_layout.h"
#include "motecrypt/mp/ring.h"
#include "motecrypt/mp/ring_kernels.h"

#ifdef MOTE_DIGIT_LIMBS

/* Whoever passes a smaller workspace is short of RAM, and is spared this method's deeper stack. */
#define MOTE_DIGITS_MIN_WORK_LIMBS 1024

/* The digits of the modulus, or 0 where this method does not suit. Two digits would gain nothing.
 */
static inline uint8_t mote_ring_digits(const mote_ring *ring) {
    bool suits = ring->limbs % MOTE_DIGIT_LIMBS == 0 && ring->limbs > 2 * MOTE_DIGIT_LIMBS &&
                 ring->work_limbs >= MOTE_DIGITS_MIN_WORK_LIMBS;
    return suits ? (uint8_t)(ring->limbs / MOTE_DIGIT_LIMBS) : 0;
}

/* As mote_mp_mul, for k digits from 3 to 63. A square does not read y. It is told apart by a flag,
 * since a secret index may have chosen y. */
void mote_digits_mul(mote_limb *t, const mote_limb *x, const mote_limb *y, uint8_t k, bool squares);

/* As mote_blocks_quotient. */
int8_t mote_digits_quotient(mote_limb *t, const mote_limb *m, uint8_t k, mote_limb inverse);

/* mote_stack_wipe, as deep as a slice with those two goes. */
void mote_digits_wipe_stack(void);

#endif

#endif
