/* Every call of HPKE, and both of its AEADs. The blocking setups run the jobs. */
#include "taint.h"

static uint8_t message[70], sealed[160], opened[sizeof message];
static size_t length;

/* A nonce of another length than 12 makes GCM's counter a secret. */
static void check_aead(const mote_aead *aead, size_t key_length, size_t nonce_length) {
    uint8_t key[32], nonce[20] = {0};
    mote_aead_params params = {key, key_length, nonce, nonce_length, message, 21, 16};
    make_secret(key, sizeof key);
    OK(mote_aead_seal(sealed, sizeof sealed, &length, aead, &params, message, sizeof message));
    PUBLISH(sealed, length);
    OK(mote_aead_open(opened, sizeof opened, NULL, aead, &params, sealed, length));
    sealed[0] ^= 1;
    EXPECT(MOTE_ERR_TAG,
           mote_aead_open(opened, sizeof opened, NULL, aead, &params, sealed, length));
}

static void check_contexts(mote_hpke_context *sender, mote_hpke_context *recipient) {
    for (int round = 0; round < 2; round++) {
        OK(mote_hpke_seal(sealed, sizeof sealed, &length, sender, NULL, 0, message, 20));
        PUBLISH(sealed, length);
        OK(mote_hpke_open(opened, sizeof opened, NULL, recipient, NULL, 0, sealed, length));
    }
    OK(mote_hpke_export(opened, sizeof opened, sender, message, 5));
    PUBLISH(opened, sizeof opened);
}

/* In the authenticated mode, from a key to itself. */
#define CHECK_KEM(kem, aead, enc_bytes)                                                            \
    do {                                                                                           \
        const mote_hpke_##kem##_config config = {aead, &own, &own, &key, message, 9};              \
        mote_hpke_context sender, recipient;                                                       \
        OK(mote_hpke_##kem##_seal(sealed, sizeof sealed, &length, &config, message, 3, message,    \
                                  sizeof message, &secret_rng));                                   \
        PUBLISH(sealed, length);                                                                   \
        OK(mote_hpke_##kem##_open(opened, sizeof opened, NULL, &config, message, 3, sealed,        \
                                  length));                                                        \
        OK(mote_hpke_##kem##_sender(&sender, sealed, enc_bytes, &config, &secret_rng));            \
        PUBLISH(sealed, enc_bytes);                                                                \
        OK(mote_hpke_##kem##_recipient(&recipient, &config, sealed, enc_bytes));                   \
        check_contexts(&sender, &recipient);                                                       \
    } while (0)

static void check_p256(void) {
    mote_ec_secret key;
    mote_ec_public own;
    OK(mote_ec_keygen(&key, &own, &mote_secp256r1, &secret_rng));
    PUBLISH(&own, sizeof own);
    CHECK_KEM(p256, &mote_hpke_aes128_gcm, MOTE_HPKE_P256_ENC_BYTES);
}

static void check_x25519(void) {
    mote_x25519_secret key;
    mote_x25519_public own;
    OK(mote_x25519_keygen(&key, &own, &secret_rng));
    PUBLISH(&own, sizeof own);
    CHECK_KEM(x25519, &mote_hpke_chacha20_poly1305, MOTE_HPKE_X25519_ENC_BYTES);
}

void check_hpke(void) {
    make_secret(message, sizeof message);
    check_aead(&mote_aes128_gcm, 16, 12);
    check_aead(&mote_aes128_gcm, 16, 20);
    check_aead(&mote_chacha20_poly1305, 32, 12);
    check_p256();
    check_x25519();
}
