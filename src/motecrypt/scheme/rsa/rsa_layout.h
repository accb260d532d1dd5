/* Private: what RSA keys and jobs are made of. */
#ifndef MOTE_RSA_LAYOUT_H
#define MOTE_RSA_LAYOUT_H

#include "motecrypt/core/rng.h"
#include "motecrypt/mp/ring_layout.h"
#include "motecrypt/sym/hash.h"

/* The secret numbers, in the order of PKCS#1. */
enum {
    MOTE_RSA_PART_D,
    MOTE_RSA_PART_P,
    MOTE_RSA_PART_Q,
    MOTE_RSA_PART_DP,
    MOTE_RSA_PART_DQ,
    MOTE_RSA_PART_QINV,
    MOTE_RSA_PARTS
};

typedef struct {
    mote_ring ring;
    const mote_hash *hash;
    const mote_hash *mgf1_hash;
    union {
        size_t salt;    /* in PSS */
        size_t message; /* once OAEP has decoded it */
    } length;
    uint32_t e;
    uint16_t bits_left; /* of the exponent */
    uint8_t stage;      /* of the power under way; 0 between powers */
#if MOTE_HARDEN
    uint8_t squares; /* that the last power has made */
    /* Lets two starts be compared on it too. A spoilt modulus may be one that can be factored. */
    unsigned modulus_sum;
#endif
} mote_rsa_state;

typedef struct {
    mote_rsa_state state;
    const struct mote_rsa_secret *key;
    const mote_rng *rng;
    uint8_t window; /* in bits, from 1 to MOTE_RSA_WINDOW */
    union {
        uint8_t entries; /* of the table, built so far */
        uint8_t squares; /* that the window under way still needs */
    } count;
    uint8_t crt_phase;
} mote_rsa_secret_state;

/* The limbs of a private operation: the modulus if it is resident, the input and the blinding
 * factor, then in numbers of `part` limbs the results, the table, a copy of one entry on a core
 * with a cache, and a product. */
#define MOTE_RSA_SECRET_LIMBS(limbs, part, window)                                                 \
    ((MOTE_RING_RESIDENT + 2) * (size_t)(limbs) +                                                  \
     (1 + MOTE_RSA_CRT + ((size_t)1 << (window)) + MOTE_DATA_CACHE + 2) * (size_t)(part) + 1)

/* A caller and a library that disagree on the size of a digest, which these calls' jobs hold, fail
 * to link. */
#ifdef MOTE_HASH_LINK_NAME
#define mote_rsa_pkcs1_verify_start MOTE_HASH_LINK_NAME(mote_rsa_pkcs1_verify_start)
#define mote_rsa_pss_verify_start MOTE_HASH_LINK_NAME(mote_rsa_pss_verify_start)
#define mote_rsa_pss_mgf1_verify_start MOTE_HASH_LINK_NAME(mote_rsa_pss_mgf1_verify_start)
#define mote_rsa_oaep_decrypt_start MOTE_HASH_LINK_NAME(mote_rsa_oaep_decrypt_start)
#define mote_rsa_oaep_mgf1_decrypt_start MOTE_HASH_LINK_NAME(mote_rsa_oaep_mgf1_decrypt_start)
#endif

#endif
