/* ECDSA (SEC 1, 4.1), with nonces from RFC 6979.
 *
 * A raw signature is r and s, each mote_curve_order_bytes long. The _digest calls take a digest of
 * any length but 0; the others hash a message first. */
#ifndef MOTE_ECDSA_H
#define MOTE_ECDSA_H

#include "motecrypt/scheme/ec/ec_layout.h"
#include "motecrypt/scheme/ec_keys.h"
#include "motecrypt/scheme/harden/repetition_layout.h"
#include "motecrypt/sym/hash.h"

MOTE_BEGIN_DECLS

#define MOTE_ECDSA_MAX_BYTES (2 * MOTE_EC_MAX_SECRET_BYTES)
#define MOTE_ECDSA_MAX_DER_BYTES (MOTE_ECDSA_MAX_BYTES + (MOTE_MAX_ORDER_BITS > 480 ? 9 : 8))

/* With a null `rng` the signature is deterministic. Otherwise 32 bytes from it go into the nonce
 * as well, which then stays safe even if they are not random. If it reports failure, so does the
 * call. */
#define mote_ecdsa_sign(out, size, length, curve, key, hash, message, message_length, rng)         \
    mote_ecdsa_sign_with(out, size, length, MOTE_SIGN_OPS(curve), key, hash, message,              \
                         message_length, rng)
MOTE_CHECKED mote_status mote_ecdsa_sign_with(uint8_t *out, size_t size, size_t *length,
                                              const mote_curve_ops *ops, const mote_ec_secret *key,
                                              const mote_hash *hash, const void *message,
                                              size_t message_length, const mote_rng *rng);

/* `hash` derives the nonce. RFC 6979 asks for the one that made the digest. */
#define mote_ecdsa_sign_digest(out, size, length, curve, key, hash, digest, digest_length, rng)    \
    mote_ecdsa_sign_digest_with(out, size, length, MOTE_SIGN_OPS(curve), key, hash, digest,        \
                                digest_length, rng)
MOTE_CHECKED mote_status mote_ecdsa_sign_digest_with(uint8_t *out, size_t size, size_t *length,
                                                     const mote_curve_ops *ops,
                                                     const mote_ec_secret *key,
                                                     const mote_hash *hash, const uint8_t *digest,
                                                     size_t digest_length, const mote_rng *rng);

typedef union {
    mote_ec_work private_work;
    mote_nonce_state private_nonce;
#if MOTE_HARDEN
    struct {
        uint8_t in_use[MOTE_LARGER(sizeof(mote_ec_work), sizeof(mote_nonce_state))];
        mote_repetition repetition;
    } private_twice;
#endif
} mote_ecdsa_sign_job;

/* The job copies the key and the digest. The generator must last until it is finished. */
#define mote_ecdsa_sign_start(job, curve, key, hash, digest, digest_length, rng)                   \
    mote_ecdsa_sign_start_with(job, MOTE_SIGN_OPS(curve), key, hash, digest, digest_length, rng)
void mote_ecdsa_sign_start_with(mote_ecdsa_sign_job *job, const mote_curve_ops *ops,
                                const mote_ec_secret *key, const mote_hash *hash,
                                const uint8_t *digest, size_t digest_length, const mote_rng *rng);
MOTE_CHECKED mote_status mote_ecdsa_sign_step(mote_ecdsa_sign_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_ecdsa_sign_finish(mote_ecdsa_sign_job *job, uint8_t *out, size_t size,
                                                size_t *length);

/* MOTE_OK for a good signature, whether its s is low or high. MOTE_ERR_SIGNATURE for a wrong one.
 */
#define mote_ecdsa_verify(curve, key, hash, message, message_length, signature, signature_length)  \
    mote_ecdsa_verify_with(MOTE_VERIFY_OPS(curve), key, hash, message, message_length, signature,  \
                           signature_length)
MOTE_CHECKED mote_status mote_ecdsa_verify_with(const mote_curve_ops *ops,
                                                const mote_ec_public *key, const mote_hash *hash,
                                                const void *message, size_t message_length,
                                                const uint8_t *signature, size_t signature_length);

#define mote_ecdsa_verify_digest(curve, key, digest, digest_length, signature, signature_length)   \
    mote_ecdsa_verify_digest_with(MOTE_VERIFY_OPS(curve), key, digest, digest_length, signature,   \
                                  signature_length)
MOTE_CHECKED mote_status mote_ecdsa_verify_digest_with(const mote_curve_ops *ops,
                                                       const mote_ec_public *key,
                                                       const uint8_t *digest, size_t digest_length,
                                                       const uint8_t *signature,
                                                       size_t signature_length);

typedef struct {
    mote_double_work private_work;
#if MOTE_HARDEN
    mote_element private_registers[MOTE_KEPT_REGISTERS]; /* as the multiplication found them */
#endif
} mote_ecdsa_verify_job;

/* The job copies all three inputs. */
#define mote_ecdsa_verify_start(job, curve, key, digest, digest_length, signature,                 \
                                signature_length)                                                  \
    mote_ecdsa_verify_start_with(job, MOTE_VERIFY_OPS(curve), key, digest, digest_length,          \
                                 signature, signature_length)
void mote_ecdsa_verify_start_with(mote_ecdsa_verify_job *job, const mote_curve_ops *ops,
                                  const mote_ec_public *key, const uint8_t *digest,
                                  size_t digest_length, const uint8_t *signature,
                                  size_t signature_length);
MOTE_CHECKED mote_status mote_ecdsa_verify_step(mote_ecdsa_verify_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_ecdsa_verify_finish(mote_ecdsa_verify_job *job);

/* For verifiers that take only s <= n / 2: replaces a raw signature's s by n - s if need be. */
MOTE_CHECKED mote_status mote_ecdsa_make_low_s(uint8_t *signature, size_t signature_length,
                                               const mote_curve *curve);

/* Between raw and DER, in place if wanted. Anything but the one minimal DER encoding, with nothing
 * behind it, is MOTE_ERR_FORMAT. An integer wider than the order is MOTE_ERR_LENGTH. */
MOTE_CHECKED mote_status mote_ecdsa_to_der(uint8_t *out, size_t size, size_t *length,
                                           const mote_curve *curve, const uint8_t *signature,
                                           size_t signature_length);
MOTE_CHECKED mote_status mote_ecdsa_from_der(uint8_t *out, size_t size, size_t *length,
                                             const mote_curve *curve, const uint8_t *der,
                                             size_t der_length);

/* The length of the DER signature at the start of a padded slot. */
MOTE_CHECKED mote_status mote_ecdsa_der_length(size_t *length, const uint8_t *slot,
                                               size_t slot_size);

MOTE_END_DECLS

#endif
