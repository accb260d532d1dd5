/* Two provisioned motes pair under each protocol. That runs EDHOC and both exchanges. */
#include "motecrypt/core/memory.h"
#include "taint.h"

#include "motecrypt/core/ct.h"
#include "motecrypt/net/identity/identity_image.h"

typedef enum {
    EDHOC,
    EDHOC_BY_VALUE,
    ECMQV,
    ECMQV_BY_VALUE,
    ECDH,
    PROTOCOLS
} protocol;

typedef struct {
    uint8_t cells[MOTE_IMAGE_BYTES(MOTE_DEFAULT_REVOCATIONS)];
    uint8_t known[MOTE_CWT_BYTES];
    mote_nvm storage;
    mote_stored_rng generator;
    mote_rng rng;
    mote_link_neighbour table[1];
    mote_link link;
    mote_pairing pairing;
    union {
        mote_pairing_edhoc_room edhoc;
        mote_pairing_edhoc_by_value_room edhoc_by_value;
        mote_pairing_ecmqv_room ecmqv;
        mote_pairing_ecmqv_by_value_room ecmqv_by_value;
    } room;
    bool paired;
} mote;

static mote motes[2];

static void boot(mote *own, uint16_t id, const uint8_t *image) {
    memset(own, 0, sizeof *own);
    own->storage = storage_in(own->cells, sizeof own->cells);
    memcpy(own->cells, image, sizeof own->cells);
    for (size_t copy = 0; copy < MOTE_STORED_RNG_BYTES; copy += MOTE_STORED_RNG_BYTES / 2) {
        hide(own->cells + copy + 1, MOTE_STORED_RNG_BYTES / 2 - 1);
    }
    hide(own->cells + MOTE_IMAGE_SECP256R1_AT + 2 * 32 + MOTE_CRC_BYTES, 32 + MOTE_CRC_BYTES);
    hide(own->cells + MOTE_IMAGE_SECT163K1_AT + 2 * 21 + MOTE_CRC_BYTES, 21 + MOTE_CRC_BYTES);
    OK(mote_stored_rng_start(&own->generator, &own->storage, NULL, 0));
    own->rng = (mote_rng){mote_stored_rng_fill, &own->generator};
    OK(mote_link_init(&own->link, &mote_link_ccm, id, own->table, 1));
}

static mote_status start(mote *own, const mote *peer, protocol chosen) {
    mote_pairing_config config = {
        .link = &own->link, .rng = &own->rng, .storage = &own->storage, .known = own->known};
    const mote_identity_ops *ops =
        chosen < ECMQV ? MOTE_IDENTITY_OPS(&mote_secp256r1) : MOTE_IDENTITY_OPS(&mote_sect163k1);
    OK(mote_identity_credential_with(own->known, sizeof own->known, &config.known_length, ops,
                                     &peer->storage));
    switch (chosen) {
    case EDHOC:
        return mote_pairing_init_edhoc(&own->pairing, &config, &own->room.edhoc);
    case EDHOC_BY_VALUE:
        return mote_pairing_init_edhoc_by_value(&own->pairing, &config, &own->room.edhoc_by_value);
    case ECMQV:
        return mote_pairing_init_ecmqv(&own->pairing, &config, &own->room.ecmqv);
    case ECMQV_BY_VALUE:
        return mote_pairing_init_ecmqv_by_value(&own->pairing, &config, &own->room.ecmqv_by_value);
    default:
        return mote_pairing_init_ecdh(&own->pairing, &config, &own->room.ecmqv);
    }
}

static void step(mote *own, mote *peer, uint32_t now_ms) {
    mote_pairing_event event;
    OK(mote_pairing_step(&own->pairing, &event, now_ms, MOTE_BUDGET_ALL));
    OK(event.kind == MOTE_PAIRING_FAILED ? event.cause : MOTE_OK);
    own->paired |= event.kind == MOTE_PAIRING_PAIRED;
    if (event.kind == MOTE_PAIRING_SEND) {
        mote_watch_bytes(event.packet, event.length);
        OK(mote_pairing_receive(&peer->pairing, event.packet, event.length));
    }
}

/* What the manager does not do: a forged message 4, and a key update. */
static void edhoc_alone(void) {
    mote_edhoc sessions[2];
    mote_edhoc_config configs[2];
    mote_ec_secret keys[2];
    uint8_t message[MOTE_EDHOC_MAX_MESSAGE_BYTES];
    size_t length;
    for (uint16_t i = 0; i < 2; i++) {
        mote *own = &motes[i];
        boot(own, i + 1, i == 0 ? first_image : second_image);
        OK(mote_identity_secret(&keys[i], &mote_secp256r1, &own->storage));
        OK(mote_identity_credential(own->known, sizeof own->known, &length, &mote_secp256r1,
                                    &own->storage));
        configs[i] = (mote_edhoc_config){.rng = &own->rng,
                                         .key = &keys[i],
                                         .credential = own->known,
                                         .credential_length = length,
                                         .by_value = true,
                                         .message_4 = true,
                                         .verifier = &mote_edhoc_cwt_verifier,
                                         .storage = &own->storage};
        mote_edhoc_start(&sessions[i], i == 0 ? &mote_edhoc_initiator : &mote_edhoc_responder,
                         &configs[i]);
    }
    for (unsigned turn = 0; turn < 4; turn++) {
        OK(mote_edhoc_write(&sessions[turn % 2], message, sizeof message, &length));
        mote_watch_bytes(message, length);
        message[length - 1] ^= turn == 3;
        OK(mote_edhoc_read(&sessions[1 - turn % 2], message, length));
    }
    EXPECT(MOTE_ERR_TAG, mote_edhoc_step(&sessions[0], MOTE_BUDGET_ALL));
    OK(mote_edhoc_key_update(&sessions[1], NULL, 0));
    OK(mote_edhoc_export(&sessions[1], message, 16, 0, NULL, 0));
    PUBLISH(message, 16);
}

void check_pairing(void) {
    edhoc_alone();
    for (protocol chosen = EDHOC; chosen < PROTOCOLS; chosen++) {
        uint8_t frame[MOTE_LINK_CCM_OVERHEAD_BYTES];
        boot(&motes[0], 1, first_image);
        boot(&motes[1], 2, second_image);
        OK(start(&motes[0], &motes[1], chosen));
        OK(start(&motes[1], &motes[0], chosen));
        OK(mote_pairing_request(&motes[0].pairing, 2));
        for (uint32_t now_ms = 0; !motes[0].paired || !motes[1].paired; now_ms += 10) {
            OK(now_ms < 60000 ? MOTE_OK : MOTE_ERR_TIMEOUT);
            step(&motes[0], &motes[1], now_ms);
            step(&motes[1], &motes[0], now_ms);
        }
        OK(mote_link_seal(frame, sizeof frame, NULL, &motes[0].link, 2, 0, NULL, 0));
        PUBLISH(frame, sizeof frame);
    }
}
