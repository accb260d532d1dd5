/* The public operation, from n and e alone. Its sequence of products depends only on e. */
#include "motecrypt/scheme/rsa/rsa_primitives.h"

#if MOTE_RSA_REDUCTION == MOTE_RSA_REDUCTION_MONTGOMERY
#define PRODUCT_REDUCER(divide) mote_ring_montgomery
#else
#define PRODUCT_REDUCER(divide) (divide)
#endif

bool mote_rsa_take_key(mote_rsa_state *state, const mote_rsa_public *key, const mote_hash *hash,
                       mote_ring_reducer divide) {
    mote_ring *ring = &state->ring;
    mote_status status = key == NULL ? MOTE_ERR_NULL : mote_hash_check(hash);
    if (status != MOTE_OK) {
        return mote_ring_require(ring, false, status);
    }
    ring->reduce = PRODUCT_REDUCER(divide);
    ring->divide = divide;
    ring->modulus = key->private_n;
    state->hash = hash;
    state->mgf1_hash = hash;
    state->e = key->private_e;
    return mote_ring_require(ring, state->e != 0, MOTE_ERR_KEY);
}

bool mote_rsa_take_public(mote_rsa_state *state, const mote_rsa_public *key, const mote_hash *hash,
                          mote_ring_reducer divide, mote_word *work, size_t work_size) {
    return mote_rsa_take_key(state, key, hash, divide) &&
           mote_ring_take_work(&state->ring, work, work_size,
                               MOTE_RSA_PUBLIC_WORDS(8 * mote_rsa_block_length(state)));
}

bool mote_rsa_take_digest(mote_rsa_state *state, const uint8_t *digest, size_t digest_length) {
    return mote_ring_take_input(&state->ring, digest, digest_length) &&
           mote_ring_require(&state->ring, digest_length == mote_hash_bytes(state->hash),
                             MOTE_ERR_LENGTH);
}

void mote_rsa_open_public(mote_rsa_state *state, const mote_rsa_public *key) {
    mote_ring *ring = &state->ring;
    const mote_stored *n = &key->private_n;
    mote_ring_set_modulus(ring, n, mote_ring_slot(ring, 2, mote_stored_limbs(n)));
#if MOTE_HARDEN && MOTE_RING_RESIDENT
    state->modulus_sum = mote_sum_words(ring->work, ring->limbs * sizeof(mote_limb));
#endif
}

mote_limb mote_rsa_set_input(mote_rsa_state *state, const uint8_t *bytes) {
    mote_ring *ring = &state->ring;
    size_t n = ring->limbs;
    mote_limb *input = mote_ring_slot(ring, 0, n);
    mote_stored_load_bytes(input, n, bytes, mote_rsa_block_length(state));
    mote_stored_load(input + n, n, &ring->modulus);
    return mote_mp_less(input, input + n, n);
}

enum {
    BEGIN,
    ENTER,
    SQUARE,
    MULTIPLY,
    DONE
};

/* The base stays plain, so a product with it takes r out of Montgomery form. The last one should,
 * and 3, 17 and 65537 have no other. That saves a copy of the base and a final reduction. */
mote_status mote_rsa_raise(mote_rsa_state *state, mote_limb *r, const mote_limb *base,
                           const mote_limb *last) {
    mote_ring *ring = &state->ring;
    switch (state->stage) {
    case BEGIN:
        mote_ring_copy(ring, r, base);
        state->bits_left = 0;
#if MOTE_HARDEN
        state->squares = 0;
#endif
        for (uint32_t rest = state->e; rest > 1; rest >>= 1) {
            state->bits_left++;
        }
        state->stage = ENTER;
        break;
    case ENTER:
        mote_ring_enter(ring, r);
        state->stage = SQUARE;
        break;
    case SQUARE:
        mote_ring_square(ring, r);
#if MOTE_HARDEN
        state->squares++;
#endif
        state->stage = (state->e >> --state->bits_left & 1U) != 0 ? MULTIPLY : SQUARE;
        break;
    case MULTIPLY:
        mote_ring_multiply(ring, r, state->bits_left == 0 ? last : base);
        state->stage = state->bits_left == 0 ? DONE : ENTER;
        break;
    default:
        state->stage = BEGIN;
        return MOTE_OK;
    }
    return MOTE_PENDING;
}

mote_status mote_rsa_public_slice(mote_ring *ring) {
    mote_limb *input = mote_ring_slot(ring, 0, ring->limbs);
    mote_limb *result = input + ring->limbs;
    mote_status status = mote_rsa_raise(STATE_OF(ring), result, input, input);
    if (status == MOTE_OK) {
        (void)mote_ring_to_bytes(ring, result);
    }
    return status;
}

#if MOTE_HARDEN
#define TELLING_BYTES 16 /* no signer can make so many of a signature and its block the same */

/* Anyone can find the root of a power that was cut short, or that its base was copied over. */
mote_status mote_rsa_recover_slice(mote_ring *ring) {
    mote_rsa_state *state = STATE_OF(ring);
    mote_limb *input = mote_ring_slot(ring, 0, ring->limbs);
    mote_limb *result = input + ring->limbs;
    if (ring->job.phase == 0) {
        return mote_ring_then(ring, mote_rsa_raise(state, result, input, input));
    }
    if (mote_ct_equal_bytes((uint8_t *)input, (uint8_t *)result, TELLING_BYTES) != 0) {
        return MOTE_ERR_SIGNATURE;
    }
    (void)mote_ring_to_bytes(ring, result);
    return state->e >> state->squares % 32 == 1 ? MOTE_OK : MOTE_ERR_FAULT;
}
#endif

mote_status mote_rsa_give_block(mote_rsa_state *state, size_t size, uint8_t *out, size_t out_size,
                                size_t *length) {
    return mote_ring_finish(RING_OF(state), size, out, out_size, length,
                            state == NULL ? 0 : mote_rsa_block_length(state));
}
