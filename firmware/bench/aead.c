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

/* The names are whole, since `export` finds a function's file by its name. */
#define BOTH_WAYS(seal, open, aead, key_length)                                                    \
    mote_status seal(uint8_t *text, size_t size, const uint8_t *key, const uint8_t *nonce) {       \
        return mote_aead_seal(text, size, NULL, aead, keyed(key, key_length, nonce), text,         \
                              size - TAG_BYTES);                                                   \
    }                                                                                              \
    mote_status open(uint8_t *text, size_t size, const uint8_t *key, const uint8_t *nonce) {       \
        return mote_aead_open(text, size, NULL, aead, keyed(key, key_length, nonce), text, size);  \
    }

BOTH_WAYS(bench_gcm_seal, bench_gcm_open, &mote_aes128_gcm, 16)
BOTH_WAYS(bench_chacha20poly1305_seal, bench_chacha20poly1305_open, &mote_chacha20_poly1305, 32)
