/* COSE_Sign1, and the EDHOC suites that pairing does not use. */
#include "motecrypt/core/memory.h"
#include "taint.h"

static uint8_t out[MOTE_EDHOC_MAX_MESSAGE_BYTES];
static size_t length;

static void check_cose(void) {
    mote_ec_secret key;
    mote_ec_public public_key;
    mote_ed25519_secret seed;
    uint8_t payload[70];
    make_secret(payload, sizeof payload);
    mote_cose cose = {.payload = payload, .payload_length = sizeof payload, .detached = true};
    OK(mote_ec_keygen(&key, &public_key, &mote_secp256r1, &secret_rng));
    OK(mote_cose_es256_sign(out, sizeof out, &length, &key, &cose, &secret_rng));
    PUBLISH(out, length);
    OK(mote_ed25519_keygen(&seed, NULL, &secret_rng));
    OK(mote_cose_eddsa_sign(out, sizeof out, &length, &seed, &cose, &secret_rng));
    PUBLISH(out, length);
}

static mote_status trust(void *context, const uint8_t *credential, size_t credential_length,
                         const uint8_t *key_id, size_t key_id_length) {
    (void)context, (void)credential, (void)credential_length, (void)key_id, (void)key_id_length;
    return MOTE_OK;
}

typedef struct {
    mote_ec_secret key;
    mote_x25519_secret x25519_key;
    uint8_t credential[12 + 32];
    mote_edhoc_config config;
    mote_edhoc_choice choice;
    mote_edhoc session;
} party;

static void join(party *own, const mote_edhoc_suite *suite, const mote_edhoc_role *role) {
    bool is_x25519 = suite == &mote_edhoc_suite_0;
    const uint8_t start[] = {
        0xa1, 8, 0xa1, 1, 0xa3, 1, is_x25519 ? 1 : 2, 0x20, is_x25519 ? 4 : 1, 0x21, 0x58, 32};
    uint8_t *x = (uint8_t *)memcpy(own->credential, start, sizeof start) + sizeof start;
    if (is_x25519) {
        mote_x25519_public public_key;
        OK(mote_x25519_keygen(&own->x25519_key, &public_key, &secret_rng));
        PUBLISH(&public_key, sizeof public_key);
        OK(mote_x25519_public_export(x, 32, NULL, &public_key));
    } else {
        mote_ec_public public_key;
        OK(mote_ec_keygen(&own->key, &public_key, &mote_secp256r1, &secret_rng));
        PUBLISH(&public_key, sizeof public_key);
        OK(mote_ec_public_export(x, 32, NULL, &public_key, MOTE_POINT_X));
    }
    own->config = (mote_edhoc_config){.rng = &secret_rng,
                                      .key = &own->key,
                                      .x25519_key = &own->x25519_key,
                                      .credential = own->credential,
                                      .credential_length = sizeof own->credential,
                                      .by_value = true,
                                      .trust = trust};
    own->choice = (mote_edhoc_choice){suite, &own->config};
    mote_edhoc_start_with(&own->session, role, &own->choice, 1);
}

static void check_suite(const mote_edhoc_suite *suite) {
    party sides[2];
    join(&sides[0], suite, &mote_edhoc_initiator);
    join(&sides[1], suite, &mote_edhoc_responder);
    for (unsigned turn = 0; turn < 3; turn++) {
        OK(mote_edhoc_write(&sides[turn % 2].session, out, sizeof out, &length));
        OK(mote_edhoc_read(&sides[1 - turn % 2].session, out, length));
    }
    OK(mote_edhoc_step(&sides[1].session, MOTE_BUDGET_ALL));
    OK(mote_edhoc_export(&sides[1].session, out, 16, 0, NULL, 0));
    PUBLISH(out, 16);
}

void check_standards(void) {
    check_cose();
    check_suite(&mote_edhoc_suite_0);
    check_suite(&mote_edhoc_suite_3);
}
