/* RSASSA-PKCS1-v1_5. Verification builds the block that signing would, and compares all of it. */
#include "motecrypt/codec/der.h"
#include "motecrypt/core/flash.h"
#include "motecrypt/scheme/rsa/rsa_primitives.h"

/* The bytes of DigestInfo besides the identifier and the digest, and the least padding before it.
 */
#define FRAMING_BYTES 10
#define MIN_PADDING_BYTES 11
#define MAX_INFO_BYTES (FRAMING_BYTES + sizeof((mote_hash *)NULL)->oid + MOTE_HASH_MAX_BYTES)

MOTE_STATIC_ASSERT(every_key_holds_a_digest_info,
                   MIN_PADDING_BYTES + MAX_INFO_BYTES <= MOTE_RSA_MIN_BITS / 8);
MOTE_STATIC_ASSERT(each_length_takes_one_byte, MAX_INFO_BYTES < 0x80);

static bool has_identifier(const mote_hash *hash) {
    uint8_t length = mote_flash_byte(&hash->oid_length);
    return length != 0 && length <= sizeof hash->oid;
}

/* Writes a block's worth of bytes (RFC 8017, section 9.2), for a hash that has an identifier.
 * `digest` does not overlap them.
 *     0, 1, 0xff ..., 0, SEQUENCE {SEQUENCE {the identifier, NULL}, OCTET STRING digest} */
static void encode(const mote_rsa_state *state, uint8_t *block, const uint8_t *digest) {
    uint8_t digest_length = mote_hash_size(state->hash);
    uint8_t oid_length = mote_flash_byte(&state->hash->oid_length);
    uint8_t info_length = (uint8_t)(FRAMING_BYTES + oid_length + digest_length);
    size_t padding = mote_rsa_block_length(state) - info_length;
    memset(block, 0xff, padding);
    block[0] = 0;
    block[1] = 1;
    uint8_t *at = block + padding - 1;
    *at++ = 0;
    *at++ = MOTE_DER_SEQUENCE;
    *at++ = (uint8_t)(info_length - 2);
    *at++ = MOTE_DER_SEQUENCE;
    *at++ = (uint8_t)(oid_length + 4);
    *at++ = MOTE_DER_OID;
    *at++ = oid_length;
    mote_flash_copy(at, state->hash->oid, oid_length);
    at += oid_length;
    *at++ = MOTE_DER_NULL;
    *at++ = 0;
    *at++ = MOTE_DER_OCTET_STRING;
    *at++ = digest_length;
    memcpy(at, digest, digest_length);
}

static mote_status verify_slice(mote_ring *ring) {
    mote_status status = mote_rsa_recover_slice(ring);
    if (status != MOTE_OK) {
        return status;
    }
    if (!has_identifier(STATE_OF(ring)->hash)) {
        return MOTE_ERR_UNSUPPORTED;
    }
    const mote_rsa_verify_job *job = (mote_rsa_verify_job *)ring;
    uint8_t *block = mote_rsa_block(&job->private_state);
    size_t length = mote_rsa_block_length(&job->private_state);
    encode(&job->private_state, block + length, job->private_digest);
    return mote_ct_equal_bytes(block, block + length, length) != 0 ? mote_job_accept(&ring->job)
                                                                   : MOTE_ERR_SIGNATURE;
}

void mote_rsa_pkcs1_verify_start(mote_rsa_verify_job *job, const mote_rsa_public *key,
                                 const mote_hash *hash, const uint8_t *digest, size_t digest_length,
                                 const uint8_t *signature, size_t signature_length, mote_word *work,
                                 size_t work_size) {
    mote_rsa_verify_begin(job, verify_slice, key, hash, digest, digest_length, signature,
                          signature_length, work, work_size);
    mote_rsa_expect_check(job, verify_slice);
}

MOTE_NOINLINE mote_status mote_rsa_pkcs1_verify_digest(
    const mote_rsa_public *key, const mote_hash *hash, const uint8_t *digest, size_t digest_length,
    const uint8_t *signature, size_t signature_length, mote_word *work, size_t work_size) {
    mote_rsa_verify_job job;
    mote_rsa_verify_begin(&job, verify_slice, key, hash, digest, digest_length, signature,
                          signature_length, work, work_size);
    mote_rsa_expect_check(&job, verify_slice);
    return mote_verify_run(RING_HEAD(&job));
}

void mote_rsa_pkcs1_sign_start(mote_rsa_sign_job *job, const mote_rsa_secret *key,
                               const mote_hash *hash, const uint8_t *digest, size_t digest_length,
                               const mote_rng *rng, mote_word *work, size_t work_size) {
    mote_rsa_state *state = STATE_OF(job);
    if (mote_ring_begin(RING_OF(job), sizeof *job, mote_rsa_secret_slice) &&
        mote_rsa_take_secret(&job->private_state, key, hash, rng, work, work_size) &&
        mote_rsa_take_digest(state, digest, digest_length) &&
        mote_ring_require(&state->ring, has_identifier(hash), MOTE_ERR_UNSUPPORTED)) {
        mote_rsa_open_secret(&job->private_state);
        encode(state, mote_rsa_block(state), digest);
        (void)mote_rsa_set_input(state, mote_rsa_block(state));
    }
}

MOTE_NOINLINE mote_status mote_rsa_pkcs1_sign_digest(uint8_t *out, size_t size, size_t *length,
                                                     const mote_rsa_secret *key,
                                                     const mote_hash *hash, const uint8_t *digest,
                                                     size_t digest_length, const mote_rng *rng,
                                                     mote_word *work, size_t work_size) {
    mote_rsa_sign_job job;
    mote_rsa_pkcs1_sign_start(&job, key, hash, digest, digest_length, rng, work, work_size);
    (void)mote_job_step_secret(RING_HEAD(&job), MOTE_BUDGET_ALL);
    return mote_rsa_sign_finish(&job, out, size, length);
}
