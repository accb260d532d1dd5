#include "motecrypt/scheme/hpke/hpke_kdf.h"

#include "motecrypt/core/words.h"

#define HKDF_SHA256_ID 1

static const char labels[][sizeof "shared_secret"] MOTE_FLASH = {
    [MOTE_HPKE_EAE_PRK] = "eae_prk",
    [MOTE_HPKE_SHARED_SECRET] = "shared_secret",
    [MOTE_HPKE_PSK_ID_HASH] = "psk_id_hash",
    [MOTE_HPKE_INFO_HASH] = "info_hash",
    [MOTE_HPKE_SECRET] = "secret",
    [MOTE_HPKE_KEY] = "key",
    [MOTE_HPKE_BASE_NONCE] = "base_nonce",
    [MOTE_HPKE_EXP] = "exp",
    [MOTE_HPKE_SEC] = "sec",
};
static const char kem_prefix[] MOTE_FLASH = "HPKE-v1KEM";
static const char suite_prefix[] MOTE_FLASH = "HPKE-v1HPKE";

void mote_hpke_set_empty_salt(mote_hpke_kdf *kdf) {
#if MOTE_HASH_COMPACT
    mote_hmac_set_key(&kdf->key, &kdf->hash, &mote_sha256, NULL, 0);
#else
    kdf->key.hash = &mote_sha256;
    mote_flash_copy_words(&kdf->key.as.chains, mote_hpke_unsalted, sizeof mote_hpke_unsalted);
#endif
}

static uint8_t *append_text(uint8_t *at, const char *text) {
    for (uint8_t letter; (letter = mote_flash_byte(text++)) != 0;) {
        *at++ = letter;
    }
    return at;
}

static uint8_t *append_number(uint8_t *at, uint16_t number) {
    *at++ = (uint8_t)(number >> 8);
    *at++ = (uint8_t)number;
    return at;
}

void mote_hpke_kdf_open(mote_hpke_kdf *kdf, const mote_hpke_keys *suite, mote_hpke_label label,
                        uint16_t length, const uint8_t *last) {
    uint8_t head[4 * sizeof length + sizeof suite_prefix + sizeof *labels];
    bool of_kem = label <= MOTE_HPKE_SHARED_SECRET;
    uint8_t *at = length == 0 ? head : append_number(head, length);
    at = append_number(append_text(at, of_kem ? kem_prefix : suite_prefix), suite->kem_id);
    if (!of_kem) {
        at = append_number(append_number(at, HKDF_SHA256_ID), suite->aead_id);
    }
    at = append_text(at, labels[label]);
    mote_hmac_open(&kdf->hash, &kdf->key);
    if (last != NULL) {
        mote_hash_feed(&kdf->hash, last, MOTE_HPKE_HASH_BYTES);
    }
    mote_hash_feed(&kdf->hash, head, (size_t)(at - head));
}

void mote_hpke_expanded(mote_hpke_kdf *kdf, uint8_t *out, uint8_t number) {
    mote_hash_feed(&kdf->hash, &number, 1);
    mote_hpke_extracted(kdf, out);
}
