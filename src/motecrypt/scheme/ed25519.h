/* Ed25519 and Ed25519ph (RFC 8032). They have their own SHA-512, and so work in a default build.
 *
 * Keys and jobs behave as ec_keys.h describes. */
#ifndef MOTE_ED25519_H
#define MOTE_ED25519_H

#include "motecrypt/scheme/c25519/c25519_keys_layout.h"

#define MOTE_ED25519_KEY_BYTES 32 /* of a public key, and of a private one, which is a seed */
#define MOTE_ED25519_SIGNATURE_BYTES 64
#define MOTE_ED25519_MAX_CONTEXT_BYTES 255

#if MOTE_MAX_BITS < 256
#define mote_ed25519_secret mote_ed25519_needs_MOTE_MAX_BITS_256
#define mote_ed25519_public mote_ed25519_needs_MOTE_MAX_BITS_256
#else

MOTE_BEGIN_DECLS

typedef struct {
    mote_25519_key private_key;
    uint8_t private_x[MOTE_ED25519_KEY_BYTES];
} mote_ed25519_public;

/* It holds the public key that was derived from its seed. No call takes one in beside the seed:
 * signatures under two different ones would give the key away. So store the exported seed, and
 * never this object, of which a damaged copy would do the same. */
typedef struct {
    mote_25519_key private_key;
    mote_ed25519_public private_public;
} mote_ed25519_secret;

MOTE_CHECKED mote_status mote_ed25519_keygen(mote_ed25519_secret *key,
                                             mote_ed25519_public *public_key, const mote_rng *rng);

/* Importing a seed takes as long as making a key. */
MOTE_CHECKED mote_status mote_ed25519_secret_import(mote_ed25519_secret *key, const uint8_t *bytes,
                                                    size_t bytes_length);
MOTE_CHECKED mote_status mote_ed25519_secret_export(uint8_t *out, size_t size, size_t *length,
                                                    const mote_ed25519_secret *key);
MOTE_CHECKED mote_status mote_ed25519_public_from_secret(mote_ed25519_public *public_key,
                                                         const mote_ed25519_secret *key);

typedef struct {
    mote_ed25519_space private_space;
} mote_ed25519_keygen_job;

/* The generator must last until the job is finished. A seed is copied. */
#define mote_ed25519_keygen_start MOTE_LAYOUT_NAME(mote_ed25519_keygen_start)
void mote_ed25519_keygen_start(mote_ed25519_keygen_job *job, const mote_rng *rng);
#define mote_ed25519_keygen_start_from_seed MOTE_LAYOUT_NAME(mote_ed25519_keygen_start_from_seed)
void mote_ed25519_keygen_start_from_seed(mote_ed25519_keygen_job *job, const uint8_t *bytes,
                                         size_t bytes_length);
MOTE_CHECKED mote_status mote_ed25519_keygen_step(mote_ed25519_keygen_job *job, unsigned budget);
/* `public_key` may be null, here and in mote_ed25519_keygen. */
MOTE_CHECKED mote_status mote_ed25519_keygen_finish(mote_ed25519_keygen_job *job,
                                                    mote_ed25519_secret *key,
                                                    mote_ed25519_public *public_key);

/* MOTE_ERR_POINT unless the bytes stand for a point of the curve. As in OpenSSL, that point may
 * have any order, and its y may be p or more. Anyone can sign under a point of small order, such as
 * 32 zero bytes, so never take a key from memory that may be blank. */
MOTE_CHECKED mote_status mote_ed25519_public_import(mote_ed25519_public *key, const uint8_t *bytes,
                                                    size_t bytes_length);
MOTE_CHECKED mote_status mote_ed25519_public_export(uint8_t *out, size_t size, size_t *length,
                                                    const mote_ed25519_public *key);

typedef struct {
    mote_25519_work private_work;
} mote_ed25519_import_job;

#define mote_ed25519_import_start MOTE_LAYOUT_NAME(mote_ed25519_import_start)
void mote_ed25519_import_start(mote_ed25519_import_job *job, const uint8_t *bytes,
                               size_t bytes_length);
MOTE_CHECKED mote_status mote_ed25519_import_step(mote_ed25519_import_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_ed25519_import_finish(mote_ed25519_import_job *job,
                                                    mote_ed25519_public *key);

/* With a null `rng` the signature is the standard's. Otherwise 32 bytes from it go into the nonce,
 * which stays safe even if they are not random.
 *
 * The message is read twice. If it changes in between, the call fails with MOTE_ERR_FAULT. */
MOTE_CHECKED mote_status mote_ed25519_sign(uint8_t *out, size_t size, size_t *length,
                                           const mote_ed25519_secret *key, const void *message,
                                           size_t message_length, const mote_rng *rng);

/* Ed25519ph takes the SHA-512 digest of a message, and a context that may be empty. */
MOTE_CHECKED mote_status mote_ed25519ph_sign(uint8_t *out, size_t size, size_t *length,
                                             const mote_ed25519_secret *key, const uint8_t *digest,
                                             size_t digest_length, const uint8_t *context,
                                             size_t context_length, const mote_rng *rng);

typedef struct {
    mote_ed25519_signing private_state;
} mote_ed25519_sign_job;

/* The job copies the key. Its other inputs must last, unchanged, until it is finished. */
#define mote_ed25519_sign_start MOTE_LAYOUT_NAME(mote_ed25519_sign_start)
void mote_ed25519_sign_start(mote_ed25519_sign_job *job, const mote_ed25519_secret *key,
                             const void *message, size_t message_length, const mote_rng *rng);
#define mote_ed25519ph_sign_start MOTE_LAYOUT_NAME(mote_ed25519ph_sign_start)
void mote_ed25519ph_sign_start(mote_ed25519_sign_job *job, const mote_ed25519_secret *key,
                               const uint8_t *digest, size_t digest_length, const uint8_t *context,
                               size_t context_length, const mote_rng *rng);
MOTE_CHECKED mote_status mote_ed25519_sign_step(mote_ed25519_sign_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_ed25519_sign_finish(mote_ed25519_sign_job *job, uint8_t *out,
                                                  size_t size, size_t *length);

/* MOTE_OK for a good signature, and MOTE_ERR_SIGNATURE for a wrong one. */
MOTE_CHECKED mote_status mote_ed25519_verify(const mote_ed25519_public *key, const void *message,
                                             size_t message_length, const uint8_t *signature,
                                             size_t signature_length);
MOTE_CHECKED mote_status mote_ed25519ph_verify(const mote_ed25519_public *key,
                                               const uint8_t *digest, size_t digest_length,
                                               const uint8_t *context, size_t context_length,
                                               const uint8_t *signature, size_t signature_length);

typedef struct {
    mote_ed25519_space private_space;
    mote_edwards_addend private_table[MOTE_EDWARDS_ADDENDS];
#if MOTE_HARDEN
    mote_sha512_core private_witness; /* hashes all that the job's own hash does */
#endif
} mote_ed25519_verify_job;

/* Start the job, give it the message in any number of pieces, and then step it. It keeps no pointer
 * to an input. A piece after the first step, or for Ed25519ph, fails it with MOTE_ERR_STATE. */
#define mote_ed25519_verify_start MOTE_LAYOUT_NAME(mote_ed25519_verify_start)
void mote_ed25519_verify_start(mote_ed25519_verify_job *job, const mote_ed25519_public *key,
                               const uint8_t *signature, size_t signature_length);
void mote_ed25519_verify_update(mote_ed25519_verify_job *job, const void *data, size_t data_length);
#define mote_ed25519ph_verify_start MOTE_LAYOUT_NAME(mote_ed25519ph_verify_start)
void mote_ed25519ph_verify_start(mote_ed25519_verify_job *job, const mote_ed25519_public *key,
                                 const uint8_t *digest, size_t digest_length,
                                 const uint8_t *context, size_t context_length,
                                 const uint8_t *signature, size_t signature_length);
MOTE_CHECKED mote_status mote_ed25519_verify_step(mote_ed25519_verify_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_ed25519_verify_finish(mote_ed25519_verify_job *job);

MOTE_END_DECLS

#endif
#endif
