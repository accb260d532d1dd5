/* LabeledExtract and LabeledExpand (RFC 9180, 4), as HMAC with SHA-256 under a kept key. */
#ifndef MOTE_HPKE_KDF_H
#define MOTE_HPKE_KDF_H

#include "motecrypt/scheme/hpke.h"
#include "motecrypt/sym/hash/hash_inner.h"

#define MOTE_HPKE_HASH_BYTES MOTE_SHA256_BYTES

typedef MOTE_BYTE_ENUM{
    MOTE_HPKE_EAE_PRK, /* these two are a DHKEM's, and the others the key schedule's */
    MOTE_HPKE_SHARED_SECRET, MOTE_HPKE_PSK_ID_HASH, MOTE_HPKE_INFO_HASH, MOTE_HPKE_SECRET,
    MOTE_HPKE_KEY,           MOTE_HPKE_BASE_NONCE,  MOTE_HPKE_EXP,       MOTE_HPKE_SEC,
} mote_hpke_label;

/* Takes a digest as the salt of an extraction, or the key of an expansion. */
static inline void mote_hpke_set_key(mote_hpke_kdf *kdf, const uint8_t *key) {
    mote_hmac_set_key(&kdf->key, &kdf->hash, &mote_sha256, key, MOTE_HPKE_HASH_BYTES);
}

/* The same for the empty salt, whose chains are in flash. */
void mote_hpke_set_empty_salt(mote_hpke_kdf *kdf);
extern const uint32_t mote_hpke_unsalted[2 * MOTE_MD_WORDS];

/* Opens an HMAC, and feeds it all that comes before the keying material or the info. `length` is
 * that of an expansion, or 0 for an extraction. `last` is the expansion's last block, or null. */
void mote_hpke_kdf_open(mote_hpke_kdf *kdf, const mote_hpke_keys *suite, mote_hpke_label label,
                        uint16_t length, const uint8_t *last);

/* Ends an extraction. */
static inline void mote_hpke_extracted(mote_hpke_kdf *kdf, uint8_t *out) {
    (void)mote_hmac_close(&kdf->hash, &kdf->key, out);
}

/* Ends a block of an expansion, and writes all of it. They are numbered from 1. */
void mote_hpke_expanded(mote_hpke_kdf *kdf, uint8_t *out, uint8_t number);

#endif
