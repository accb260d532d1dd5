/* EDHOC with message 4. A mote's key id is its address. */
#include "motecrypt/codec/bytes.h"
#include "motecrypt/net/pairing/pairing_manager.h"
#include "motecrypt/net/pairing/pairing_packets.h"
#include "motecrypt/net/pairing/pairing_states.h"
#include "motecrypt/net/pairing_protocols.h"

#if MOTE_MAX_BITS >= 256

#define EXPORTER_LABEL 32768U /* the first for private use */

MOTE_PAIRING_ASSERT_ROOM(mote_pairing_edhoc_room);
MOTE_PAIRING_ASSERT_ROOM(mote_pairing_edhoc_by_value_room);

static mote_pairing_edhoc_session *session_of(const mote_pairing *pairing) {
    return PROTOCOL_OF(pairing)->session;
}

static bool names_peer(const mote_pairing *pairing, const uint8_t *key_id, size_t length) {
    return length == 2 && mote_load_be(key_id, 2) == HANDSHAKE_OF(pairing)->peer;
}

static mote_status find(void *context, uint8_t *out, size_t size, size_t *length,
                        const uint8_t *key_id, size_t key_id_length) {
    const mote_pairing *pairing = context;
    const mote_pairing_config *config = CONFIG_OF(pairing);
    if (!names_peer(pairing, key_id, key_id_length)) {
        return MOTE_ERR_PEER;
    }
    return mote_credential_find(out, size, length, &mote_secp256r1, config->storage, config->known,
                                config->known_length, config->known_where,
                                HANDSHAKE_OF(pairing)->peer);
}

static mote_status start(mote_pairing *pairing) {
    mote_pairing_edhoc_session *session = session_of(pairing);
    mote_edhoc_config *config = &session->config;
    config->rng = CONFIG_OF(pairing)->rng;
    config->storage = CONFIG_OF(pairing)->storage;
    config->key = &session->key;
    config->credential = session->credential;
    config->connection_id = session->credential; /* empty on both sides, as the packets have it */
    config->message_4 = true;
    config->find = find;
    config->context = pairing;
    mote_status status = mote_identity_secret(&session->key, &mote_secp256r1, config->storage);
    if (status == MOTE_OK) {
        status =
            mote_identity_credential(session->credential, sizeof session->credential,
                                     &config->credential_length, &mote_secp256r1, config->storage);
    }
    bool initiator = is_initiator(HANDSHAKE_OF(pairing)->state);
    mote_edhoc_start(&session->edhoc, initiator ? &mote_edhoc_initiator : &mote_edhoc_responder,
                     config);
    return status;
}

/* An unknown peer is turned away before any multiplication. */
static mote_status start_by_id(mote_pairing *pairing) {
    uint8_t key_id[2];
    mote_store_be(key_id, 2, HANDSHAKE_OF(pairing)->peer);
    mote_status status =
        find(pairing, session_of(pairing)->credential, MOTE_CWT_BYTES, NULL, key_id, sizeof key_id);
    return status == MOTE_OK ? start(pairing) : status;
}

static mote_status start_by_value(mote_pairing *pairing) {
    session_of(pairing)->config.by_value = true;
    session_of(pairing)->config.verifier = &mote_edhoc_cwt_verifier;
    return start(pairing);
}

static mote_status take(mote_pairing *pairing, uint8_t number, size_t length) {
    (void)number; /* the session keeps its own count */
    return mote_edhoc_read(&session_of(pairing)->edhoc, PROTOCOL_OF(pairing)->inbox, length);
}

static mote_status work(mote_pairing *pairing, unsigned budget) {
    mote_edhoc *edhoc = &session_of(pairing)->edhoc;
    mote_status status = mote_edhoc_step(edhoc, budget);
    uint8_t state = HANDSHAKE_OF(pairing)->state;
    if (status != MOTE_OK || (state != COMPUTING_MESSAGE_3 && state != CHECKING_MESSAGE_3)) {
        return status;
    }
    /* Message 2 or 3 has just proved who sent it. That must be the peer, or one mote of the network
     * could take another's place in the table. */
    uint8_t key_id[MOTE_EDHOC_MAX_KEY_ID_BYTES];
    size_t length;
    status = mote_edhoc_peer_key_id(edhoc, key_id, sizeof key_id, &length);
    return status == MOTE_OK && !names_peer(pairing, key_id, length) ? MOTE_ERR_PEER : status;
}

static mote_status write_message(mote_pairing *pairing, uint8_t number, uint8_t *out, size_t size,
                                 size_t *length) {
    (void)number;
    return mote_edhoc_write(&session_of(pairing)->edhoc, out, size, length);
}

static mote_status give_key(mote_pairing *pairing, uint8_t *material) {
    return mote_edhoc_export(&session_of(pairing)->edhoc, material, MOTE_LINK_MATERIAL_BYTES,
                             EXPORTER_LABEL, NULL, 0);
}

mote_status mote_pairing_init_edhoc(mote_pairing *pairing, const mote_pairing_config *config,
                                    mote_pairing_edhoc_room *room) {
    mote_pairing_protocol protocol;
    MOTE_PAIRING_DESCRIBE(protocol, MOTE_HEADER_EDHOC, room, start_by_id, take, work, write_message,
                          give_key);
    return mote_pairing_init(pairing, config, &protocol);
}

mote_status mote_pairing_init_edhoc_by_value(mote_pairing *pairing,
                                             const mote_pairing_config *config,
                                             mote_pairing_edhoc_by_value_room *room) {
    mote_pairing_protocol protocol;
    MOTE_PAIRING_DESCRIBE(protocol, MOTE_HEADER_EDHOC, room, start_by_value, take, work,
                          write_message, give_key);
    return mote_pairing_init(pairing, config, &protocol);
}

#endif
