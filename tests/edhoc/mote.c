/* A session on a simulated board, which the host drives call by call. */
#include "motecrypt.h"

#include "motecrypt/core/memory.h"

mote_edhoc session;

static mote_edhoc_config config;
static mote_ec_secret key;
static mote_nvm storage;
static const uint8_t *peer;
static size_t peer_length;

static mote_status draw(void *ephemeral, uint8_t *out, size_t size) {
    memcpy(out, ephemeral, size);
    return MOTE_OK;
}

static mote_rng rng = {draw, NULL};

static mote_status find(void *context, uint8_t *out, size_t size, size_t *length,
                        const uint8_t *key_id, size_t key_id_length) {
    (void)context, (void)key_id, (void)key_id_length;
    memcpy(out, peer, peer_length < size ? peer_length : size);
    *length = peer_length;
    return MOTE_OK;
}

static mote_status read_image(void *image, size_t offset, uint8_t *out, size_t length) {
    memcpy(out, (const uint8_t *)image + offset, length);
    return MOTE_OK;
}

/* `scalars` are the static key and the ephemeral one. */
mote_status set_up(uint8_t *scalars, const uint8_t *credential, size_t length) {
    rng.context = scalars + 32;
    config.rng = &rng;
    config.key = &key;
    config.credential = credential;
    config.credential_length = length;
    config.connection_id = credential; /* empty */
    config.message_4 = true;
    return mote_ec_secret_import(&key, &mote_secp256r1, scalars, 32);
}

void know_peer(const uint8_t *credential, size_t length) {
    config.find = find;
    peer = credential;
    peer_length = length;
}

void go_by_value(uint8_t *image) {
    storage.read = read_image;
    storage.context = image;
    config.by_value = true;
    config.verifier = &mote_edhoc_cwt_verifier;
    config.storage = &storage;
}

void begin_session(bool initiator) {
    mote_edhoc_start(&session, initiator ? &mote_edhoc_initiator : &mote_edhoc_responder, &config);
}

void begin_suite_3(bool initiator) {
    static const mote_edhoc_choice choice = {&mote_edhoc_suite_3, &config};
    mote_edhoc_start_with(&session, initiator ? &mote_edhoc_initiator : &mote_edhoc_responder,
                          &choice, 1);
}
