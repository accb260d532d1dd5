/* The known answers, all in flash. codegen/selftest.py says where each comes from. */
#ifndef MOTE_SELFTEST_ANSWERS_H
#define MOTE_SELFTEST_ANSWERS_H

#include "motecrypt/core/flash.h"
#include "motecrypt/scheme/selftest.h"

/* Each member starts with as many bytes as the curve needs. */
struct mote_curve_answers {
    uint8_t secret[MOTE_EC_MAX_SECRET_BYTES];
    uint8_t point[MOTE_EC_MAX_PUBLIC_BYTES]; /* its public key, uncompressed */
    uint8_t shared[MOTE_EC_MAX_BYTES];       /* of those two */
    uint8_t signature[MOTE_ECDSA_MAX_BYTES]; /* on mote_answer_digest */
};

/* The exponent is the first bytes of mote_answer_digest, as few as the group allows. */
struct mote_dh_answers {
    const mote_dh_ops *ops;
    const uint8_t *shared; /* of the exponent and its own public value */
};

typedef struct {
    uint8_t secret[32], point[32], shared[32]; /* of the key and its own public one */
} mote_x25519_answers;
extern const mote_x25519_answers mote_answers_x25519;

typedef struct {
    uint8_t seed[32], point[32], message[1], signature[64];
} mote_ed25519_answers;
extern const mote_ed25519_answers mote_answers_ed25519;

static inline mote_status mote_selftest_verdict(bool right) {
    return right ? MOTE_OK : MOTE_ERR_FAULT;
}

/* `found` is in RAM, and `answer` in flash. */
bool mote_selftest_matches(const uint8_t *found, const uint8_t *answer, size_t length);

extern const uint8_t mote_answer_digest[MOTE_SHA256_BYTES];
extern const uint8_t mote_answer_sha1[MOTE_SHA1_BYTES], mote_answer_sha256[MOTE_SHA256_BYTES];
extern const uint8_t mote_answer_sha384[MOTE_SHA384_BYTES], mote_answer_sha512[MOTE_SHA512_BYTES];
extern const uint8_t mote_answer_sha3[32];
extern const uint8_t mote_answer_ccm[31];
extern const uint8_t mote_answer_gcm[16], mote_answer_chacha20_poly1305[16];
extern const uint8_t mote_answer_rsa_modulus[128], mote_answer_rsa_signature[128];

#endif
