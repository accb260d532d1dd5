#include "motecrypt/mp/ring.h"

#include "motecrypt/mp/montgomery.h"
#include "motecrypt/mp/product.h"
#include "motecrypt/mp/ring_karatsuba.h"

/* Whether a block kernel suits the modulus, in which case this makes the call. */
#ifdef MOTE_BLOCK_LIMBS
#define BY_BLOCKS(ring, call) (mote_ring_blocks(ring) != 0 && ((call), true))
#else
#define BY_BLOCKS(ring, call) false
#endif

/* The same for Karatsuba's method. */
#ifdef MOTE_DIGIT_LIMBS
#define BY_DIGITS(ring, call) (mote_ring_digits(ring) != 0 && ((call), true))
#else
#define BY_DIGITS(ring, call) false
#endif

void mote_ring_set_modulus(mote_ring *ring, const mote_stored *modulus, mote_limb *t) {
    ring->modulus = *modulus;
    ring->limbs = mote_stored_limbs(modulus);
    ring->t = t;
#ifdef MOTE_DIGIT_LIMBS
    if (mote_ring_digits(ring) != 0 && ring->job.wipe == NULL) {
        ring->job.wipe = mote_digits_wipe_stack;
    }
#endif
    mote_limb *m = MOTE_RING_RESIDENT ? ring->work : t;
    mote_stored_load(m, ring->limbs, modulus);
    /* An odd number is its own inverse modulo 8, and each step of Newton's doubles the bits. */
    mote_limb inverse = m[0];
    for (uint8_t bits = 3; bits < MOTE_LIMB_BITS; bits *= 2) {
        inverse = mote_limb_mul_low(inverse, (mote_limb)(2U - mote_limb_mul_low(inverse, m[0])));
    }
    ring->inverse = (mote_limb)(0U - inverse);
}

void mote_ring_copy(const mote_ring *ring, mote_limb *r, const mote_limb *a) {
    memcpy(r, a, ring->limbs * sizeof *r);
}

static void set_zero(const mote_ring *ring, mote_limb *r) {
    memset(r, 0, ring->limbs * sizeof *r);
}

void mote_ring_set_one(const mote_ring *ring, mote_limb *r) {
    set_zero(ring, r);
    r[0] = 1;
}

static void post(mote_ring *ring, mote_limb *r, size_t rows, mote_ring_reducer reducer) {
    ring->target = r;
    ring->rows = rows;
    ring->pending = reducer;
    if (!MOTE_RING_RESIDENT) {
        mote_stored_load(r, ring->limbs, &ring->modulus);
    }
}

void mote_ring_multiply(mote_ring *ring, mote_limb *r, const mote_limb *a) {
    if (MOTE_PRODUCT != MOTE_PRODUCT_AUTO ||
        !(BY_DIGITS(ring, mote_digits_mul(ring->t, r, a, mote_ring_digits(ring), false)) ||
          BY_BLOCKS(ring, mote_blocks_mul(ring->t, r, a, mote_ring_blocks(ring))))) {
        mote_mp_mul(ring->t, r, a, ring->limbs);
    }
    post(ring, r, ring->limbs, ring->reduce);
}

void mote_ring_square(mote_ring *ring, mote_limb *r) {
    if (MOTE_SQUARE != MOTE_SQUARE_AUTO ||
        !(BY_DIGITS(ring, mote_digits_mul(ring->t, r, r, mote_ring_digits(ring), true)) ||
          BY_BLOCKS(ring, mote_blocks_sqr(ring->t, r, mote_ring_blocks(ring))))) {
        mote_mp_sqr(ring->t, r, ring->limbs);
    }
    post(ring, r, ring->limbs, ring->reduce);
}

void mote_ring_enter(mote_ring *ring, mote_limb *r) {
    if (ring->reduce != ring->divide) {
        set_zero(ring, ring->t);
        mote_ring_copy(ring, ring->t + ring->limbs, r);
        post(ring, r, ring->limbs, ring->divide);
    }
}

void mote_ring_leave(mote_ring *ring, mote_limb *r) {
    if (ring->reduce != ring->divide) {
        mote_ring_copy(ring, ring->t, r);
        set_zero(ring, ring->t + ring->limbs);
        post(ring, r, ring->limbs, ring->reduce);
    }
}

void mote_ring_remainder(mote_ring *ring, mote_limb *r, const mote_limb *a, size_t n) {
    memcpy(ring->t, a, n * sizeof *a);
    ring->t[n] = 0; /* so that the top `limbs` limbs are below m */
    post(ring, r, n + 1 - ring->limbs, ring->divide);
}

uint8_t *mote_ring_to_bytes(mote_ring *ring, const mote_limb *a) {
    uint8_t *bytes = (uint8_t *)ring->t;
    mote_mp_to_bytes(bytes, a, ring->modulus.length);
    return bytes;
}

#ifdef MOTE_BLOCK_LIMBS
static inline void reduce_blocks(mote_ring *ring, const mote_limb *m) {
    int8_t top;
    if (!BY_DIGITS(ring,
                   top = mote_digits_quotient(ring->t, m, mote_ring_digits(ring), ring->inverse))) {
        top = mote_blocks_quotient(ring->t, m, mote_ring_blocks(ring), ring->inverse);
    }
    mote_blocks_reduce_once(ring->target, ring->t + ring->limbs, m, mote_ring_blocks(ring), top);
}
#endif

void mote_ring_montgomery(mote_ring *ring) {
    const mote_limb *m = mote_ring_modulus(ring);
    ring->pending = NULL;
    if (BY_BLOCKS(ring, reduce_blocks(ring, m))) {
        return;
    }
    mote_limb *r = MOTE_RING_RESIDENT ? ring->target : ring->t;
    mote_mp_montgomery_reduce(r, ring->t, m, ring->limbs, ring->inverse);
    if (!MOTE_RING_RESIDENT) {
        mote_ring_copy(ring, ring->target, r);
    }
}
