/* GCM and ChaCha20-Poly1305 in place, with a nonce of 12 bytes and no associated data. */
#include "bench.h"

#define TAG_BYTES 16

static mote_aead_params params;

static const mote_aead_params *keyed(const uint8_t *key, size_t key_length, const uint8_t *nonce) {
    params.key = key;
    params.key_length = key_length;
    params.nonce = nonce;
    params.nonce_length = 12;
    params.tag_length = TAG_BYTES;
    return &params;
}

#define BOTH_WAYS(name, aead, key_length)                                                          \
    mote_status bench_##name##_seal(uint8_t *text, size_t size, const uint8_t *key,                \
                                    const uint8_t *nonce) {                                        \
        return mote_aead_seal(text, size, NULL, aead, keyed(key, key_length, nonce), text,         \
                              size - TAG_BYTES);                                                   \
    }                                                                                              \
    mote_status bench_##name##_open(uint8_t *text, size_t size, const uint8_t *key,                \
                                    const uint8_t *nonce) {                                        \
        return mote_aead_open(text, size, NULL, aead, keyed(key, key_length, nonce), text, size);  \
    }

BOTH_WAYS(gcm, &mote_aes128_gcm, 16)
BOTH_WAYS(chacha20poly1305, &mote_chacha20_poly1305, 32)
