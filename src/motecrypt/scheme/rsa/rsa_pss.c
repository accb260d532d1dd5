/* RSASSA-PSS. The encoding has one bit fewer than n:
 *     (zeros, 1, salt) XOR MGF1(H), H, 0xbc       where H = hash(8 zeros, digest, salt) */
#include "motecrypt/scheme/rsa/rsa_primitives.h"

#define TRAILER 0xbc

typedef struct {
    uint8_t *data; /* the masked part: a byte into the block if n has 8k + 1 bits */
    uint8_t *h;
    size_t data_length;
    size_t hash_length;
    uint8_t first_bits; /* those of data[0] that belong to the encoding */
} pss_parts;

/* The shortest key leaves `data` at least a byte beside the widest digest. */
MOTE_STATIC_ASSERT(every_key_holds_a_digest, MOTE_HASH_MAX_BYTES + 3 <= MOTE_RSA_MIN_BITS / 8);

static void find_parts(pss_parts *parts, const mote_rsa_state *state) {
    uint8_t *block = mote_rsa_block(state);
    unsigned spare = (1U - mote_stored_bits(&state->ring.modulus)) % 8;
    parts->hash_length = mote_hash_bytes(state->hash);
    parts->data = spare == 0 ? block + 1 : block;
    parts->h = block + mote_rsa_block_length(state) - 1 - parts->hash_length;
    parts->data_length = (size_t)(parts->h - parts->data);
    parts->first_bits = (uint8_t)(0xffU >> spare);
}

/* Masks or unmasks `data`, and clears the bits that lie outside the encoding. */
static mote_status toggle_mask(const pss_parts *parts, const mote_hash *hash) {
    mote_status status =
        mote_mgf1_mask(parts->data, parts->data_length, hash, parts->h, parts->hash_length);
    parts->data[0] &= parts->first_bits;
    return status;
}

/* Writes H. `out` may overlap the inputs. Not inlined, so that its hash state and MGF1's are not on
 * the stack together. */
static MOTE_NOINLINE mote_status hash_salted(uint8_t *out, const mote_hash *hash,
                                             const uint8_t *digest, const uint8_t *salt,
                                             size_t salt_length) {
    mote_hash_core core;
    uint8_t zeros[8] = {0};
    core.failure = MOTE_OK;
    mote_hash_open(&core, hash);
    mote_hash_feed(&core, zeros, sizeof zeros);
    mote_hash_feed(&core, digest, mote_hash_bytes(hash));
    mote_hash_feed(&core, salt, salt_length);
    (void)mote_hash_close(&core, out);
    return core.failure;
}

/* Judges the block, whatever it holds, and destroys it. `digest` lies outside the workspace. */
static mote_status check_encoding(const mote_rsa_state *state, const uint8_t *digest) {
    pss_parts parts;
    find_parts(&parts, state);
    uint8_t *block = mote_rsa_block(state);
    uint8_t *expected = block + mote_rsa_block_length(state);
    if ((parts.data != block && block[0] != 0) || parts.data[0] > parts.first_bits ||
        parts.h[parts.hash_length] != TRAILER) {
        return MOTE_ERR_SIGNATURE;
    }
    if (toggle_mask(&parts, state->mgf1_hash) != MOTE_OK) {
        return MOTE_ERR_ENGINE;
    }
    const uint8_t *salt = parts.data;
    while (*salt == 0 && salt + 1 < parts.h) {
        salt++;
    }
    size_t salt_length = (size_t)(parts.h - salt - 1);
    if (*salt++ != 1 ||
        (state->length.salt != salt_length && state->length.salt != MOTE_RSA_ANY_SALT)) {
        return MOTE_ERR_SIGNATURE;
    }
    if (hash_salted(expected, state->hash, digest, salt, salt_length) != MOTE_OK) {
        return MOTE_ERR_ENGINE;
    }
    return mote_ct_equal_bytes(expected, parts.h, parts.hash_length) != 0 ? MOTE_OK
                                                                          : MOTE_ERR_SIGNATURE;
}

static mote_status verify_slice(mote_ring *ring) {
    const mote_rsa_verify_job *job = (mote_rsa_verify_job *)ring;
    mote_status status = mote_rsa_recover_slice(ring);
    if (status == MOTE_OK) {
        status = check_encoding(&job->private_state, job->private_digest);
    }
    return status == MOTE_OK ? mote_job_accept(&ring->job) : status;
}

void mote_rsa_pss_verify_start(mote_rsa_verify_job *job, const mote_rsa_public *key,
                               const mote_hash *hash, size_t salt_length, const uint8_t *digest,
                               size_t digest_length, const uint8_t *signature,
                               size_t signature_length, mote_word *work, size_t work_size) {
    mote_rsa_verify_begin(job, verify_slice, key, hash, digest, digest_length, signature,
                          signature_length, work, work_size);
    mote_rsa_expect_check(job, verify_slice);
    if (job != NULL) {
        job->private_state.length.salt = salt_length;
    }
}

void mote_rsa_pss_verify_in_place(mote_rsa_verify_job *job, const mote_rsa_public *key,
                                  const mote_hash *hash, const uint8_t *digest,
                                  const uint8_t *signature, mote_word *work, size_t work_size) {
    mote_rsa_state *state = STATE_OF(job);
    MOTE_START_TWICE(job, sizeof *job)
    if (mote_ring_begin(RING_OF(job), sizeof *job, verify_slice) &&
        mote_rsa_take_public(state, key, hash, mote_ring_divide_vartime, work, work_size)) {
        state->length.salt = mote_hash_size(hash);
        memcpy(job->private_digest, digest, state->length.salt);
        mote_rsa_open_public(state, key);
    }
    mote_rsa_take_signature(state, signature);
}

MOTE_NOINLINE mote_status mote_rsa_pss_verify_digest(const mote_rsa_public *key,
                                                     const mote_hash *hash, size_t salt_length,
                                                     const uint8_t *digest, size_t digest_length,
                                                     const uint8_t *signature,
                                                     size_t signature_length, mote_word *work,
                                                     size_t work_size) {
    mote_rsa_verify_job job;
    mote_rsa_pss_verify_start(&job, key, hash, salt_length, digest, digest_length, signature,
                              signature_length, work, work_size);
    return mote_verify_run(RING_HEAD(&job));
}

/* In: the digest, behind the block. Out: the input, below n since it has a bit fewer. */
static mote_status encode_slice(mote_ring *ring) {
    mote_rsa_state *state = STATE_OF(ring);
    uint8_t *block = mote_rsa_block(state);
    size_t length = mote_rsa_block_length(state);
    pss_parts parts;
    find_parts(&parts, state);
    if (state->length.salt >= parts.data_length) {
        return MOTE_ERR_LENGTH;
    }
    uint8_t *salt = parts.h - state->length.salt;
    memset(block, 0, length);
    if (state->length.salt != 0 &&
        mote_rng_fill(SECRET_STATE_OF(ring)->rng, salt, state->length.salt) != MOTE_OK) {
        return MOTE_ERR_RNG;
    }
    salt[-1] = 1;
    block[length - 1] = TRAILER;
    if (hash_salted(parts.h, state->hash, block + length, salt, state->length.salt) != MOTE_OK ||
        toggle_mask(&parts, state->mgf1_hash) != MOTE_OK) {
        return MOTE_ERR_ENGINE;
    }
    (void)mote_rsa_set_input(state, block);
    ring->next = mote_rsa_secret_slice;
    return MOTE_PENDING;
}

void mote_rsa_pss_sign_start(mote_rsa_sign_job *job, const mote_rsa_secret *key,
                             const mote_hash *hash, size_t salt_length, const uint8_t *digest,
                             size_t digest_length, const mote_rng *rng, mote_word *work,
                             size_t work_size) {
    mote_rsa_state *state = STATE_OF(job);
    if (mote_ring_begin(RING_OF(job), sizeof *job, encode_slice) &&
        mote_rsa_take_secret(&job->private_state, key, hash, rng, work, work_size) &&
        mote_rsa_take_digest(state, digest, digest_length)) {
        mote_rsa_open_secret(&job->private_state);
        memcpy(mote_rsa_block(state) + mote_rsa_block_length(state), digest, digest_length);
        state->length.salt = salt_length;
        state->ring.job.wipe = mote_mgf1_wipe_stack;
    }
}

MOTE_NOINLINE mote_status mote_rsa_pss_sign_digest(uint8_t *out, size_t size, size_t *length,
                                                   const mote_rsa_secret *key,
                                                   const mote_hash *hash, size_t salt_length,
                                                   const uint8_t *digest, size_t digest_length,
                                                   const mote_rng *rng, mote_word *work,
                                                   size_t work_size) {
    mote_rsa_sign_job job;
    mote_rsa_pss_sign_start(&job, key, hash, salt_length, digest, digest_length, rng, work,
                            work_size);
    (void)mote_job_step_secret(RING_HEAD(&job), MOTE_BUDGET_ALL);
    return mote_rsa_sign_finish(&job, out, size, length);
}
