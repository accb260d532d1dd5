/* The host reads and writes the keys in place, so that no import or export is linked for it. */
#include "bench.h"

#if MOTE_MAX_BITS >= 256

static mote_ed25519_secret ed25519_secret;
static mote_ed25519_public ed25519_public;

/* Also marks the key as set. */
uint8_t *bench_ed25519_secret(void) {
    ed25519_secret.private_key.is_set = true;
    return ed25519_secret.private_key.bytes;
}

uint8_t *bench_ed25519_public(void) {
    return ed25519_secret.private_public.private_key.bytes;
}

mote_status bench_ed25519_keygen(void) {
    return mote_ed25519_keygen(&ed25519_secret, NULL, &bench_rng);
}

mote_status bench_ed25519_sign(uint8_t *out, const uint8_t *message, size_t length) {
    return mote_ed25519_sign(out, MOTE_ED25519_SIGNATURE_BYTES, NULL, &ed25519_secret, message,
                             length, NULL);
}

mote_status bench_ed25519_verify(const uint8_t *signer, const uint8_t *message, size_t length,
                                 const uint8_t *signature) {
    mote_status status =
        mote_ed25519_public_import(&ed25519_public, signer, MOTE_ED25519_KEY_BYTES);
    if (status != MOTE_OK) {
        return status;
    }
    return mote_ed25519_verify(&ed25519_public, message, length, signature,
                               MOTE_ED25519_SIGNATURE_BYTES);
}

mote_status bench_ed25519_cose_sign(uint8_t *out, size_t size, const uint8_t *payload,
                                    size_t payload_length) {
    mote_cose cose;
    mote_wipe(&cose, sizeof cose);
    cose.payload = payload;
    cose.payload_length = payload_length;
    return mote_cose_eddsa_sign(out, size, NULL, &ed25519_secret, &cose, NULL);
}

mote_status bench_ed25519_cose_verify(const uint8_t *signer, size_t signer_length,
                                      const uint8_t *message, size_t message_length) {
    mote_cose cose;
    mote_status status = mote_ed25519_public_import(&ed25519_public, signer, signer_length);
    if (status == MOTE_OK) {
        status = mote_cose_parse(&cose, message, message_length);
    }
    return status == MOTE_OK ? mote_cose_eddsa_verify(&ed25519_public, &cose) : status;
}

mote_status bench_ed25519_selftest_sign(void) {
    return mote_selftest_ed25519_sign();
}

mote_status bench_ed25519_selftest_verify(void) {
    return mote_selftest_ed25519_verify();
}

#endif
