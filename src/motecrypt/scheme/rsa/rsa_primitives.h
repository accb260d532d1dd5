/* The two RSA operations on plain numbers, and what the paddings share.
 *
 * Both take their input in the workspace's first number and leave their result as a block: as many
 * big-endian bytes as n has, at the start of the ring's t. Blocks are built there too, and the
 * same number of bytes behind a block is free. */
#ifndef MOTE_RSA_PRIMITIVES_H
#define MOTE_RSA_PRIMITIVES_H

#include "motecrypt/core/call.h"
#include "motecrypt/core/harden.h"
#include "motecrypt/mp/ring.h"
#include "motecrypt/scheme/rsa_signature.h"
#include "motecrypt/sym/hash/hash_inner.h"

/* A job is cast to each of the structures that it starts with. */
MOTE_STATIC_ASSERT(rsa_state_starts_with_its_ring, offsetof(mote_rsa_state, ring) == 0);
MOTE_STATIC_ASSERT(rsa_secret_starts_with_its_state, offsetof(mote_rsa_secret_state, state) == 0);
MOTE_STATIC_ASSERT(rsa_jobs_start_with_their_state,
                   offsetof(mote_rsa_verify_job, private_state) == 0 &&
                       offsetof(mote_rsa_sign_job, private_state) == 0);

#define STATE_OF(job) ((mote_rsa_state *)(job))
#define SECRET_STATE_OF(job) ((mote_rsa_secret_state *)(job))

static inline uint8_t *mote_rsa_block(const mote_rsa_state *state) {
    return (uint8_t *)state->ring.t;
}

static inline size_t mote_rsa_block_length(const mote_rsa_state *state) {
    return state->ring.modulus.length;
}

/* The steps of a start function, after mote_ring_begin. Each may refuse the job, and returns
 * whether it is still pending. Keys, hashes and buffers are as the caller gave them, and may be
 * null. The second and third include the first, and the last follows one of them. `divide` must be
 * constant-time if the input is secret. */
bool mote_rsa_take_key(mote_rsa_state *state, const mote_rsa_public *key, const mote_hash *hash,
                       mote_ring_reducer divide);
bool mote_rsa_take_public(mote_rsa_state *state, const mote_rsa_public *key, const mote_hash *hash,
                          mote_ring_reducer divide, mote_word *work, size_t work_size);
bool mote_rsa_take_secret(mote_rsa_secret_state *secret, const mote_rsa_secret *key,
                          const mote_hash *hash, const mote_rng *rng, mote_word *work,
                          size_t work_size);
bool mote_rsa_take_digest(mote_rsa_state *state, const uint8_t *digest, size_t digest_length);

/* Requires that OAEP's block holds a message of this length. RSA-1024 has no room for SHA-512. */
static inline bool mote_rsa_oaep_fits(mote_rsa_state *state, size_t message_length) {
    size_t length = mote_rsa_block_length(state);
    size_t overhead = 2 * (size_t)mote_hash_size(state->hash) + 2;
    return mote_ring_require(
        &state->ring, overhead <= length && message_length <= length - overhead, MOTE_ERR_LENGTH);
}

/* Gives MGF1 its own hash, between a job's start and its first step. Either may be null. */
static inline void mote_rsa_take_mgf1(mote_rsa_state *state, const mote_hash *hash) {
    mote_status status = mote_hash_check(hash);
    if (state != NULL && mote_ring_require(&state->ring, status == MOTE_OK, status)) {
        state->mgf1_hash = hash;
    }
}

/* Once every input has been checked, these begin to use the workspace. */
void mote_rsa_open_public(mote_rsa_state *state, const mote_rsa_public *key);
void mote_rsa_open_secret(mote_rsa_secret_state *secret);

/* Sets the input from a block's worth of any bytes, which may be the block. Destroys the second
 * number. Returns the mask of the input's being below n, which both operations require. */
mote_limb mote_rsa_set_input(mote_rsa_state *state, const uint8_t *bytes);

/* Slices of r = base^(e - 1) last. e is odd and at least 3. All three are plain and below n. `base`
 * may be `last`, and r overlaps neither. */
mote_status mote_rsa_raise(mote_rsa_state *state, mote_limb *r, const mote_limb *base,
                           const mote_limb *last);

/* Slices of the two operations. The private one counts its phases in the job, from 0. It gives
 * MOTE_ERR_FAULT if its result does not raise back to the input. */
mote_status mote_rsa_public_slice(mote_ring *ring);
mote_status mote_rsa_secret_slice(mote_ring *ring);

/* The public one for a verification. Under MOTE_HARDEN it can be called again for the block. */
#if MOTE_HARDEN
mote_status mote_rsa_recover_slice(mote_ring *ring);
#else
#define mote_rsa_recover_slice mote_rsa_public_slice
#endif

/* Starts a verification, whose `check` calls mote_rsa_recover_slice and then judges the block. */
void mote_rsa_verify_begin(mote_rsa_verify_job *job, mote_status (*check)(mote_ring *ring),
                           const mote_rsa_public *key, const mote_hash *hash, const uint8_t *digest,
                           size_t digest_length, const uint8_t *signature, size_t signature_length,
                           mote_word *work, size_t work_size);

/* Follows that. Both of its starts had `check` from one argument, and half of a pointer may lead to
 * the line that accepts. */
static inline void mote_rsa_expect_check(mote_rsa_verify_job *job,
                                         mote_status (*check)(mote_ring *ring)) {
    if (MOTE_HARDEN && job != NULL && RING_OF(job)->next != check) {
        RING_HEAD(job)->status = MOTE_ERR_FAULT;
    }
}

/* The end of such a start, which is made only once. The job may be null, or refused. */
static inline void mote_rsa_take_signature(mote_rsa_state *state, const uint8_t *signature) {
    if (state == NULL || state->ring.job.status != MOTE_PENDING) {
        return;
    }
    mote_ring *ring = &state->ring;
    (void)mote_ring_require(ring, mote_rsa_set_input(state, signature) != 0, MOTE_ERR_SIGNATURE);
    if (MOTE_HARDEN) {
        const mote_limb *input = mote_ring_slot(ring, 0, ring->limbs);
        (void)mote_ring_require(ring, mote_mp_less(input, input + ring->limbs, ring->limbs) != 0,
                                MOTE_ERR_SIGNATURE);
    }
}

/* Starts a PSS verification whose salt is as long as its digest, and whose signature, of a block's
 * length, lies in the last number of the least workspace. */
void mote_rsa_pss_verify_in_place(mote_rsa_verify_job *job, const mote_rsa_public *key,
                                  const mote_hash *hash, const uint8_t *digest,
                                  const uint8_t *signature, mote_word *work, size_t work_size);

/* Ends a job of `size` bytes whose result is the whole block. */
mote_status mote_rsa_give_block(mote_rsa_state *state, size_t size, uint8_t *out, size_t out_size,
                                size_t *length);

/* XORs MGF1 of the seed into `data`, which it does not overlap. `length` is at most a block's.
 * MOTE_ERR_ENGINE if the hash fails, and then `data` is worthless. */
MOTE_CHECKED mote_status mote_mgf1_mask(uint8_t *data, size_t length, const mote_hash *hash,
                                        const uint8_t *seed, size_t seed_length);

/* The `wipe` of a job that pads with a hash, whose state is on the stack. */
void mote_mgf1_wipe_stack(void);

#endif
