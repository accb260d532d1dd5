/* EDHOC_KDF (4.1.2) is HKDF-Expand with the info (label, context, length) in CBOR. The context is
 * hashed where it lies. */
#include "motecrypt/net/edhoc/edhoc_inner.h"
#include "motecrypt/sym/hash/hash_inner.h"

MOTE_NOINLINE void mote_edhoc_feed_head(mote_edhoc_hashing *hashing, uint8_t type,
                                        size_t argument) {
    uint8_t head[MOTE_CBOR_MAX_HEAD_BYTES];
    mote_hash_feed(&hashing->core, head, mote_cbor_head(head, type, (uint32_t)argument));
}

void mote_edhoc_feed_string(mote_edhoc_hashing *hashing, const uint8_t *bytes, size_t length) {
    mote_edhoc_feed_head(hashing, MOTE_CBOR_BYTES, length);
    mote_hash_feed(&hashing->core, bytes, length);
}

void mote_edhoc_digest(mote_edhoc_hashing *hashing, uint8_t *digest, const uint8_t *bytes,
                       size_t length) {
    mote_hash_open(&hashing->core, &mote_sha256);
    mote_hash_feed(&hashing->core, bytes, length);
    (void)mote_hash_close(&hashing->core, digest);
}

void mote_edhoc_set_key(mote_edhoc_hashing *hashing, const uint8_t *key) {
    mote_hmac_set_key(&hashing->key, &hashing->core, &mote_sha256, key, EDHOC_WIDTH);
}

void mote_edhoc_kdf_open(mote_edhoc_hashing *hashing, uint16_t label, size_t context_length,
                         uint8_t counter) {
    mote_hmac_open(&hashing->core, &hashing->key);
    mote_hash_feed(&hashing->core, hashing->block, counter == 1 ? 0 : sizeof hashing->block);
    mote_edhoc_feed_head(hashing, MOTE_CBOR_UNSIGNED, label);
    mote_edhoc_feed_head(hashing, MOTE_CBOR_BYTES, context_length);
}

void mote_edhoc_kdf_close(mote_edhoc_hashing *hashing, size_t length, uint8_t counter) {
    mote_edhoc_feed_head(hashing, MOTE_CBOR_UNSIGNED, length);
    mote_hash_feed(&hashing->core, &counter, 1);
    (void)mote_hmac_close(&hashing->core, &hashing->key, hashing->block);
}

void mote_edhoc_kdf(mote_edhoc_hashing *hashing, uint16_t label, const uint8_t *context,
                    size_t context_length, size_t length, uint8_t counter) {
    mote_edhoc_kdf_open(hashing, label, context_length, counter);
    mote_hash_feed(&hashing->core, context, context_length);
    mote_edhoc_kdf_close(hashing, length, counter);
}

void mote_edhoc_derive(mote_edhoc_hashing *hashing, const mote_edhoc_epoch *epoch, uint8_t label,
                       size_t length) {
    mote_edhoc_set_key(hashing, epoch->key);
    mote_edhoc_kdf(hashing, label, epoch->transcript, EDHOC_WIDTH, length, 1);
}
