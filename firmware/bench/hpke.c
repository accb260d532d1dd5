/* HPKE's single-shot calls in the base mode, with no info and no associated data. The host sets the
 * keys in place. */
#include "bench.h"

#if MOTE_MAX_BITS >= 256

static mote_ec_secret p256_secret;
static mote_ec_public p256_public;
static mote_x25519_secret x25519_secret;
static mote_x25519_public x25519_public;

/* These two mark the keys as set, and give the place of the private one, or of a public
 * coordinate. */
void *bench_hpke_p256_key(size_t index) {
    p256_secret.private_curve = p256_public.private_curve = &mote_secp256r1;
    return index == 0   ? p256_secret.private_scalar
           : index == 1 ? p256_public.private_point.x
                        : p256_public.private_point.y;
}

void *bench_hpke_x25519_key(size_t index) {
    x25519_secret.private_key.is_set = x25519_public.private_key.is_set = true;
    return index == 0 ? x25519_secret.private_key.bytes : x25519_public.private_key.bytes;
}

/* The names are whole, since `export` finds a function's file by its name. */
#define BOTH_WAYS(sealing, opening, kem, cipher)                                                   \
    mote_status sealing(uint8_t *out, size_t size, const uint8_t *in, size_t length) {             \
        static mote_hpke_##kem##_config config;                                                    \
        config.aead = &mote_hpke_##cipher;                                                         \
        config.recipient = &kem##_public;                                                          \
        return mote_hpke_##kem##_seal(out, size, NULL, &config, NULL, 0, in, length, &bench_rng);  \
    }                                                                                              \
    mote_status opening(uint8_t *out, size_t size, const uint8_t *in, size_t length) {             \
        static mote_hpke_##kem##_config config;                                                    \
        config.aead = &mote_hpke_##cipher;                                                         \
        config.recipient = &kem##_public;                                                          \
        config.key = &kem##_secret;                                                                \
        return mote_hpke_##kem##_open(out, size, NULL, &config, NULL, 0, in, length);              \
    }

BOTH_WAYS(bench_hpke_p256_aes128_gcm_seal, bench_hpke_p256_aes128_gcm_open, p256, aes128_gcm)
BOTH_WAYS(bench_hpke_p256_chacha20_poly1305_seal, bench_hpke_p256_chacha20_poly1305_open, p256,
          chacha20_poly1305)
BOTH_WAYS(bench_hpke_x25519_aes128_gcm_seal, bench_hpke_x25519_aes128_gcm_open, x25519, aes128_gcm)
BOTH_WAYS(bench_hpke_x25519_chacha20_poly1305_seal, bench_hpke_x25519_chacha20_poly1305_open,
          x25519, chacha20_poly1305)

#endif
