/* HPKE (RFC 9180) with HKDF-SHA256, in its base and authenticated modes.
 *
 * Each KEM has calls of its own, which set up a context or seal one message. The sender's side of a
 * setup gives `enc`, from which the recipient's side finds the same context.
 *
 * An output that overlaps an input is MOTE_ERR_OVERLAP, and both stay as they are. Only the calls
 * on a context work in place. */
#ifndef MOTE_HPKE_H
#define MOTE_HPKE_H

#include "motecrypt/scheme/ecdh.h"
#include "motecrypt/scheme/hpke/hpke_layout.h"
#include "motecrypt/scheme/x25519.h"

MOTE_BEGIN_DECLS

#define MOTE_HPKE_TAG_BYTES 16

/* An AEAD with its number in HPKE. Declare yours `const` and MOTE_FLASH. Unless it takes keys of at
 * most 32 bytes, nonces of 12 and tags of 16, it is MOTE_ERR_DESCRIPTOR. */
typedef struct mote_hpke_aead mote_hpke_aead;
struct mote_hpke_aead {
    const mote_aead *aead;
    uint16_t id;
};

extern const mote_hpke_aead mote_hpke_aes128_gcm, mote_hpke_chacha20_poly1305;

/* The keys of one sender's messages, and their sequence number. Never copy or restore a sender's:
 * two messages would get the same nonce. Erase it with mote_wipe. */
typedef struct {
    mote_hpke_keys private_keys;
} mote_hpke_context;

/* A sender's context seals, and a recipient's opens, in the same order. The other call is
 * MOTE_ERR_STATE, and a message beyond 2^32 - 1 is MOTE_ERR_EXHAUSTED. A failure leaves the context
 * as it was.
 */
MOTE_CHECKED mote_status mote_hpke_seal(uint8_t *out, size_t size, size_t *length,
                                        mote_hpke_context *context, const uint8_t *associated,
                                        size_t associated_length, const void *message,
                                        size_t message_length);
MOTE_CHECKED mote_status mote_hpke_open(uint8_t *out, size_t size, size_t *length,
                                        mote_hpke_context *context, const uint8_t *associated,
                                        size_t associated_length, const uint8_t *ciphertext,
                                        size_t ciphertext_length);

/* Fills `out`, of at most 8,160 bytes, with a secret that both sides get for the same label. */
MOTE_CHECKED mote_status mote_hpke_export(uint8_t *out, size_t size,
                                          const mote_hpke_context *context, const uint8_t *label,
                                          size_t label_length);

#if MOTE_MAX_BITS < 256
#define mote_hpke_p256_config mote_hpke_needs_MOTE_MAX_BITS_256
#define mote_hpke_x25519_config mote_hpke_needs_MOTE_MAX_BITS_256
#else

/* DHKEM(P-256, HKDF-SHA256). */
#define MOTE_HPKE_P256_ENC_BYTES 65

/* Both sides give the same, except for `key`. */
typedef struct {
    const mote_hpke_aead *aead;
    const mote_ec_public *recipient;
    const mote_ec_public *sender; /* null in the base mode */
    const mote_ec_secret *key;    /* this side's own; null for a sender in the base mode */
    const uint8_t *info;
    size_t info_length;
} mote_hpke_p256_config;

/* One message, as `enc` and then the ciphertext. The ephemeral key depends on the generator, the
 * recipient, the associated data and the message. */
MOTE_CHECKED mote_status mote_hpke_p256_seal(uint8_t *out, size_t size, size_t *length,
                                             const mote_hpke_p256_config *config,
                                             const uint8_t *associated, size_t associated_length,
                                             const void *message, size_t message_length,
                                             const mote_rng *rng);
MOTE_CHECKED mote_status mote_hpke_p256_open(uint8_t *out, size_t size, size_t *length,
                                             const mote_hpke_p256_config *config,
                                             const uint8_t *associated, size_t associated_length,
                                             const uint8_t *sealed, size_t sealed_length);

/* The two sides of a setup. The sender's writes `enc` to `out`. Its ephemeral key depends on the
 * generator and the recipient. */
MOTE_CHECKED mote_status mote_hpke_p256_sender(mote_hpke_context *context, uint8_t *out,
                                               size_t size, const mote_hpke_p256_config *config,
                                               const mote_rng *rng);
MOTE_CHECKED mote_status mote_hpke_p256_recipient(mote_hpke_context *context,
                                                  const mote_hpke_p256_config *config,
                                                  const uint8_t *enc, size_t enc_length);

/* The job copies the config. The keys, the info, `enc` and the generator must stay untouched until
 * it is finished. */
typedef struct {
    mote_dhkem private_kem;
    union {
        mote_ec_keygen_job keygen;
        mote_ec_import_job reading;
        mote_ecdh_job agreement;
    } private_part;
} mote_hpke_p256_job;

#define mote_hpke_p256_sender_start MOTE_LAYOUT_NAME(mote_hpke_p256_sender_start)
void mote_hpke_p256_sender_start(mote_hpke_p256_job *job, uint8_t *out, size_t size,
                                 const mote_hpke_p256_config *config, const mote_rng *rng);
#define mote_hpke_p256_recipient_start MOTE_LAYOUT_NAME(mote_hpke_p256_recipient_start)
void mote_hpke_p256_recipient_start(mote_hpke_p256_job *job, const mote_hpke_p256_config *config,
                                    const uint8_t *enc, size_t enc_length);
MOTE_CHECKED mote_status mote_hpke_p256_step(mote_hpke_p256_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_hpke_p256_finish(mote_hpke_p256_job *job, mote_hpke_context *context);

/* DHKEM(X25519, HKDF-SHA256), with the same calls. */
#define MOTE_HPKE_X25519_ENC_BYTES 32

typedef struct {
    const mote_hpke_aead *aead;
    const mote_x25519_public *recipient;
    const mote_x25519_public *sender;
    const mote_x25519_secret *key;
    const uint8_t *info;
    size_t info_length;
} mote_hpke_x25519_config;

MOTE_CHECKED mote_status mote_hpke_x25519_seal(uint8_t *out, size_t size, size_t *length,
                                               const mote_hpke_x25519_config *config,
                                               const uint8_t *associated, size_t associated_length,
                                               const void *message, size_t message_length,
                                               const mote_rng *rng);
MOTE_CHECKED mote_status mote_hpke_x25519_open(uint8_t *out, size_t size, size_t *length,
                                               const mote_hpke_x25519_config *config,
                                               const uint8_t *associated, size_t associated_length,
                                               const uint8_t *sealed, size_t sealed_length);

MOTE_CHECKED mote_status mote_hpke_x25519_sender(mote_hpke_context *context, uint8_t *out,
                                                 size_t size, const mote_hpke_x25519_config *config,
                                                 const mote_rng *rng);
MOTE_CHECKED mote_status mote_hpke_x25519_recipient(mote_hpke_context *context,
                                                    const mote_hpke_x25519_config *config,
                                                    const uint8_t *enc, size_t enc_length);

typedef struct {
    mote_dhkem private_kem;
    union {
        mote_x25519_keygen_job keygen;
        mote_x25519_job agreement;
    } private_part;
} mote_hpke_x25519_job;

#define mote_hpke_x25519_sender_start MOTE_LAYOUT_NAME(mote_hpke_x25519_sender_start)
void mote_hpke_x25519_sender_start(mote_hpke_x25519_job *job, uint8_t *out, size_t size,
                                   const mote_hpke_x25519_config *config, const mote_rng *rng);
#define mote_hpke_x25519_recipient_start MOTE_LAYOUT_NAME(mote_hpke_x25519_recipient_start)
void mote_hpke_x25519_recipient_start(mote_hpke_x25519_job *job,
                                      const mote_hpke_x25519_config *config, const uint8_t *enc,
                                      size_t enc_length);
MOTE_CHECKED mote_status mote_hpke_x25519_step(mote_hpke_x25519_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_hpke_x25519_finish(mote_hpke_x25519_job *job,
                                                 mote_hpke_context *context);

#endif

MOTE_END_DECLS

#endif
