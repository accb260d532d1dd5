/* EC-Schnorr signatures: ECSDSA of ISO/IEC 14888-3.
 *
 * A signature is r, as long as a digest, and then s, mote_curve_order_bytes long. The nonce's point
 * is hashed before the message, so there are no calls that take a digest. */
#ifndef MOTE_SCHNORR_H
#define MOTE_SCHNORR_H

#include "motecrypt/scheme/ec_keys.h"
#include "motecrypt/scheme/schnorr/schnorr_layout.h"

MOTE_BEGIN_DECLS

#define MOTE_SCHNORR_MAX_BYTES (MOTE_HASH_MAX_BYTES + MOTE_EC_MAX_SECRET_BYTES)

/* With a null `rng` the signature is deterministic. Otherwise 32 bytes from it go into the nonce
 * as well. The message is read twice, and MOTE_ERR_FAULT means that it changed in between. */
#define mote_schnorr_sign(out, size, length, curve, key, hash, message, message_length, rng)       \
    mote_schnorr_sign_with(out, size, length, MOTE_SIGN_OPS(curve), key, hash, message,            \
                           message_length, rng)
MOTE_CHECKED mote_status mote_schnorr_sign_with(uint8_t *out, size_t size, size_t *length,
                                                const mote_curve_ops *ops,
                                                const mote_ec_secret *key, const mote_hash *hash,
                                                const void *message, size_t message_length,
                                                const mote_rng *rng);

typedef struct {
    mote_ec_work private_work;
    mote_schnorr_state private_state;
    mote_hash_core private_witness;
#if MOTE_HARDEN
    mote_repetition private_repetition;
#endif
} mote_schnorr_sign_job;

/* The job copies the key. The message and the generator must last until it is finished. */
#define mote_schnorr_sign_start(job, curve, key, hash, message, message_length, rng)               \
    mote_schnorr_sign_start_with(job, MOTE_SIGN_OPS(curve), key, hash, message, message_length, rng)
void mote_schnorr_sign_start_with(mote_schnorr_sign_job *job, const mote_curve_ops *ops,
                                  const mote_ec_secret *key, const mote_hash *hash,
                                  const void *message, size_t message_length, const mote_rng *rng);
MOTE_CHECKED mote_status mote_schnorr_sign_step(mote_schnorr_sign_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_schnorr_sign_finish(mote_schnorr_sign_job *job, uint8_t *out,
                                                  size_t size, size_t *length);

/* MOTE_OK for a good signature, MOTE_ERR_SIGNATURE for a wrong one. */
#define mote_schnorr_verify(curve, key, hash, message, message_length, signature,                  \
                            signature_length)                                                      \
    mote_schnorr_verify_with(MOTE_VERIFY_OPS(curve), key, hash, message, message_length,           \
                             signature, signature_length)
MOTE_CHECKED mote_status mote_schnorr_verify_with(const mote_curve_ops *ops,
                                                  const mote_ec_public *key, const mote_hash *hash,
                                                  const void *message, size_t message_length,
                                                  const uint8_t *signature,
                                                  size_t signature_length);

typedef struct {
    mote_double_work private_work;
    mote_schnorr_state private_state;
} mote_schnorr_verify_job;

/* The job copies the key and the signature. The message must last until it is finished. */
#define mote_schnorr_verify_start(job, curve, key, hash, message, message_length, signature,       \
                                  signature_length)                                                \
    mote_schnorr_verify_start_with(job, MOTE_VERIFY_OPS(curve), key, hash, message,                \
                                   message_length, signature, signature_length)
void mote_schnorr_verify_start_with(mote_schnorr_verify_job *job, const mote_curve_ops *ops,
                                    const mote_ec_public *key, const mote_hash *hash,
                                    const void *message, size_t message_length,
                                    const uint8_t *signature, size_t signature_length);
MOTE_CHECKED mote_status mote_schnorr_verify_step(mote_schnorr_verify_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_schnorr_verify_finish(mote_schnorr_verify_job *job);

MOTE_END_DECLS

#endif
