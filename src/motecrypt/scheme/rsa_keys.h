/* RSA keys, and the workspaces that RSA needs.
 *
 * A key only points to its bytes, which may be in flash. They must stay in place and unchanged for
 * as long as the key is used. Keys are made on a host: see docs/reference/rsa-and-dh.md. */
#ifndef MOTE_RSA_KEYS_H
#define MOTE_RSA_KEYS_H

#include "motecrypt/scheme/rsa/rsa_layout.h"

MOTE_BEGIN_DECLS

#define MOTE_RSA_MIN_BITS 1024
#define MOTE_RSA_MAX_BITS 4096

/* The length of a signature or a ciphertext. */
#define MOTE_RSA_BYTES(bits) (((bits) + 7) / 8)

/* How many mote_word a workspace needs for keys of up to `bits` bits, as in
 *     mote_word work[MOTE_RSA_PUBLIC_WORDS(2048)];
 * Calls take it as (work, sizeof work), and give MOTE_ERR_BUFFER if it is too small. The public
 * size serves verification and encryption; the secret size serves every call. */
#define MOTE_RSA_PUBLIC_WORDS(bits) ((MOTE_RING_RESIDENT + 4) * (size_t)MOTE_LIMBS(bits))
#define MOTE_RSA_SECRET_WORDS(bits) MOTE_RSA_SECRET_WORDS_FOR(bits, MOTE_RSA_WINDOW)

/* A private operation uses the widest window that its workspace holds, from 1 up to
 * MOTE_RSA_WINDOW. This assumes two primes of equal size. Where they differ, pass twice the bits
 * of the larger. */
#define MOTE_RSA_SECRET_WORDS_FOR(bits, window)                                                    \
    MOTE_RSA_SECRET_LIMBS(MOTE_LIMBS(bits), MOTE_LIMBS(MOTE_RSA_CRT ? ((bits) + 1) / 2 : (bits)),  \
                          window)

typedef struct {
    mote_stored private_n;
    uint32_t private_e; /* 0 in an unset key */
} mote_rsa_public;

typedef struct mote_rsa_secret {
    mote_rsa_public private_public;
    mote_stored private_parts[MOTE_RSA_PARTS];
} mote_rsa_secret;

#define mote_rsa_public_import MOTE_JOB_LINK_NAME(mote_rsa_public_import)
#define mote_rsa_public_import_der MOTE_JOB_LINK_NAME(mote_rsa_public_import_der)
#define mote_rsa_secret_import_der MOTE_JOB_LINK_NAME(mote_rsa_secret_import_der)

/* n is big-endian, and may start with zero bytes. A size outside the limits above is
 * MOTE_ERR_LENGTH. An even n, an even e and e = 1 are MOTE_ERR_RANGE. */
MOTE_CHECKED mote_status mote_rsa_public_import(mote_rsa_public *key, const uint8_t *n,
                                                size_t n_length, mote_storage storage, uint32_t e);

/* From the DER of PKCS#1's RSAPublicKey, and of its RSAPrivateKey with two primes. Anything else
 * is MOTE_ERR_FORMAT. Numbers that cannot belong to one key are MOTE_ERR_RANGE; a subtler mismatch
 * shows as MOTE_ERR_FAULT when the key is used. */
MOTE_CHECKED mote_status mote_rsa_public_import_der(mote_rsa_public *key, const uint8_t *der,
                                                    size_t der_length, mote_storage storage);
MOTE_CHECKED mote_status mote_rsa_secret_import_der(mote_rsa_secret *key, const uint8_t *der,
                                                    size_t der_length, mote_storage storage);

/* The public half. Null for a null key. */
const mote_rsa_public *mote_rsa_public_of(const mote_rsa_secret *key);

/* The size of n. 0 for a null or unset key. */
size_t mote_rsa_bits(const mote_rsa_public *key);

MOTE_END_DECLS

#endif
