/* The signature calls that hash a message first. */
#include "motecrypt/scheme/harden/signed_digest.h"
#include "motecrypt/scheme/rsa/rsa_primitives.h"

typedef struct {
    uint8_t bytes[MOTE_HASH_MAX_BYTES];
    size_t length;
} message_digest;

/* The arguments are the caller's, unchecked. */
static MOTE_IN_CALLER mote_status hash_message(message_digest *digest, const mote_hash *hash,
                                               const void *message, size_t message_length) {
    return mote_signed_digest(digest->bytes, sizeof digest->bytes, &digest->length, hash, message,
                              message_length);
}

mote_status mote_rsa_pkcs1_verify(const mote_rsa_public *key, const mote_hash *hash,
                                  const void *message, size_t message_length,
                                  const uint8_t *signature, size_t signature_length,
                                  mote_word *work, size_t work_size) {
    message_digest digest;
    MOTE_GUARD_RETURN();
    mote_status status = hash_message(&digest, hash, message, message_length);
    return status != MOTE_OK
               ? mote_refusal(status)
               : mote_rsa_pkcs1_verify_digest(key, hash, digest.bytes, digest.length, signature,
                                              signature_length, work, work_size);
}

mote_status mote_rsa_pss_verify(const mote_rsa_public *key, const mote_hash *hash,
                                size_t salt_length, const void *message, size_t message_length,
                                const uint8_t *signature, size_t signature_length, mote_word *work,
                                size_t work_size) {
    message_digest digest;
    MOTE_GUARD_RETURN();
    mote_status status = hash_message(&digest, hash, message, message_length);
    return status != MOTE_OK
               ? mote_refusal(status)
               : mote_rsa_pss_verify_digest(key, hash, salt_length, digest.bytes, digest.length,
                                            signature, signature_length, work, work_size);
}

mote_status mote_rsa_pkcs1_sign(uint8_t *out, size_t size, size_t *length,
                                const mote_rsa_secret *key, const mote_hash *hash,
                                const void *message, size_t message_length, const mote_rng *rng,
                                mote_word *work, size_t work_size) {
    message_digest digest;
    mote_status status = hash_message(&digest, hash, message, message_length);
    return status != MOTE_OK
               ? mote_output_open(out, size, length, 0, status)
               : mote_rsa_pkcs1_sign_digest(out, size, length, key, hash, digest.bytes,
                                            digest.length, rng, work, work_size);
}

mote_status mote_rsa_pss_sign(uint8_t *out, size_t size, size_t *length, const mote_rsa_secret *key,
                              const mote_hash *hash, size_t salt_length, const void *message,
                              size_t message_length, const mote_rng *rng, mote_word *work,
                              size_t work_size) {
    message_digest digest;
    mote_status status = hash_message(&digest, hash, message, message_length);
    return status != MOTE_OK
               ? mote_output_open(out, size, length, 0, status)
               : mote_rsa_pss_sign_digest(out, size, length, key, hash, salt_length, digest.bytes,
                                          digest.length, rng, work, work_size);
}
