/* COSE_Sign1 (RFC 9052) with ES256, ES384 and EdDSA, and verified with HSS-LMS too.
 * See docs/reference/cose.md.
 *
 * To sign, fill in a mote_cose. To verify, parse the message into one, pick the key, and verify.
 * The call names the algorithm, and a message that names another is MOTE_ERR_KEY. */
#ifndef MOTE_COSE_H
#define MOTE_COSE_H

#include "motecrypt/scheme/ecdsa.h"
#include "motecrypt/scheme/ed25519.h"
#include "motecrypt/scheme/lms.h"

MOTE_BEGIN_DECLS

/* It points into RAM, and owns nothing. Zero the members that you do not use. */
typedef struct {
    const uint8_t *payload;
    size_t payload_length;
    bool detached;           /* the payload is signed, and travels outside the message */
    const uint8_t *external; /* signed too, and never sent */
    size_t external_length;
    const uint8_t *key_id; /* null for none. Signing puts it in the unprotected header */
    size_t key_id_length;
    const uint8_t *protected_header; /* a CBOR map that names the algorithm; null for just that */
    size_t protected_header_length;

    /* Signing ignores these. */
    int32_t algorithm;
    const uint8_t *signature;
    size_t signature_length;
} mote_cose;

/* The most that signing adds to the payload, the key id and a protected header of your own. */
#define MOTE_COSE_OVERHEAD_BYTES 117

/* Points `cose` into the message, of which nothing is verified yet. Then set `external`, and
 * `payload` if it is detached.
 *
 * MOTE_ERR_FORMAT       it is no COSE_Sign1 in CBOR's shortest form, or has a parameter twice
 * MOTE_ERR_UNSUPPORTED  it names no algorithm by number, or has an unknown critical parameter
 * MOTE_ERR_LENGTH       it has more than 16 parameters */
MOTE_CHECKED mote_status mote_cose_parse(mote_cose *cose, const uint8_t *message,
                                         size_t message_length);

/* A job copies the mote_cose. What that points to must last, unchanged, until the finish. `rng` may
 * be null, as in ecdsa.h and ed25519.h. */
typedef struct {
    mote_ecdsa_sign_job private_job;
    mote_cose private_cose;
} mote_cose_ecdsa_job;

MOTE_CHECKED mote_status mote_cose_ecdsa_step(mote_cose_ecdsa_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_cose_ecdsa_finish(mote_cose_ecdsa_job *job, uint8_t *out, size_t size,
                                                size_t *length);

#if MOTE_MAX_BITS >= 256
/* secp256r1 with SHA-256. A start call hashes the whole payload. Step and finish a verifying job as
 * any other. */
MOTE_CHECKED mote_status mote_cose_es256_sign(uint8_t *out, size_t size, size_t *length,
                                              const mote_ec_secret *key, const mote_cose *cose,
                                              const mote_rng *rng);
MOTE_CHECKED mote_status mote_cose_es256_verify(const mote_ec_public *key, const mote_cose *cose);
#define mote_cose_es256_sign_start MOTE_LAYOUT_NAME(mote_cose_es256_sign_start)
void mote_cose_es256_sign_start(mote_cose_ecdsa_job *job, const mote_ec_secret *key,
                                const mote_cose *cose, const mote_rng *rng);
#define mote_cose_es256_verify_start MOTE_LAYOUT_NAME(mote_cose_es256_verify_start)
void mote_cose_es256_verify_start(mote_ecdsa_verify_job *job, const mote_ec_public *key,
                                  const mote_cose *cose);

/* Ed25519. */
MOTE_CHECKED mote_status mote_cose_eddsa_sign(uint8_t *out, size_t size, size_t *length,
                                              const mote_ed25519_secret *key, const mote_cose *cose,
                                              const mote_rng *rng);
MOTE_CHECKED mote_status mote_cose_eddsa_verify(const mote_ed25519_public *key,
                                                const mote_cose *cose);

typedef struct {
    mote_ed25519_sign_job private_job;
    mote_cose private_cose;
    uint8_t private_pieces;
    uint8_t private_room[17];
} mote_cose_eddsa_job;

#define mote_cose_eddsa_sign_start MOTE_LAYOUT_NAME(mote_cose_eddsa_sign_start)
void mote_cose_eddsa_sign_start(mote_cose_eddsa_job *job, const mote_ed25519_secret *key,
                                const mote_cose *cose, const mote_rng *rng);
MOTE_CHECKED mote_status mote_cose_eddsa_step(mote_cose_eddsa_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_cose_eddsa_finish(mote_cose_eddsa_job *job, uint8_t *out, size_t size,
                                                size_t *length);
#define mote_cose_eddsa_verify_start MOTE_LAYOUT_NAME(mote_cose_eddsa_verify_start)
void mote_cose_eddsa_verify_start(mote_ed25519_verify_job *job, const mote_ed25519_public *key,
                                  const mote_cose *cose);
#endif

#if MOTE_MAX_BITS >= 384 && MOTE_HASH_MAX_BYTES >= 48
/* secp384r1 with SHA-384. */
MOTE_CHECKED mote_status mote_cose_es384_sign(uint8_t *out, size_t size, size_t *length,
                                              const mote_ec_secret *key, const mote_cose *cose,
                                              const mote_rng *rng);
MOTE_CHECKED mote_status mote_cose_es384_verify(const mote_ec_public *key, const mote_cose *cose);
#define mote_cose_es384_sign_start MOTE_LAYOUT_NAME(mote_cose_es384_sign_start)
void mote_cose_es384_sign_start(mote_cose_ecdsa_job *job, const mote_ec_secret *key,
                                const mote_cose *cose, const mote_rng *rng);
#define mote_cose_es384_verify_start MOTE_LAYOUT_NAME(mote_cose_es384_verify_start)
void mote_cose_es384_verify_start(mote_ecdsa_verify_job *job, const mote_ec_public *key,
                                  const mote_cose *cose);
#endif

/* `key` is an HSS public key, as lms.h takes it. The job reads the signature in the message. */
MOTE_CHECKED mote_status mote_cose_hss_verify(const mote_source *key, const mote_cose *cose);
#define mote_cose_hss_verify_start MOTE_LAYOUT_NAME(mote_cose_hss_verify_start)
void mote_cose_hss_verify_start(mote_lms_verify_job *job, const mote_source *key,
                                const mote_cose *cose);

MOTE_END_DECLS

#endif
