/* A mote that posts its readings to a standard CoAP server, and takes commands from it. EDHOC
 * agrees the keys, and OSCORE protects every message. docs/guides/oscore.md has the steps. */
#include <stdlib.h>

#include "coap.h"
#include "network.h"

#define SERVER_ID 2 /* of the network's motes, the one whose image the server has */
#define PERIOD_MS 10000
#define RESERVE 63 /* messages between two writes to the EEPROM */

/* Uri-Path, Content-Format 65 for EDHOC, and the payload's marker. */
#define TO_EDHOC "\273.well-known\005edhoc\021\101\377"
#define TO_READINGS "\270readings\377"

static mote_stored_rng generator;
static const mote_rng rng = {mote_stored_rng_fill, &generator};
static const mote_nvm *context_storage;
static mote_oscore context;
static message sent, received;

static mote_status find_server(void *unused, uint8_t *out, size_t size, size_t *length,
                               const uint8_t *key_id, size_t key_id_length) {
    (void)unused;
    if (key_id_length != 2 || key_id[0] != SERVER_ID >> 8 || key_id[1] != (SERVER_ID & 255)) {
        return MOTE_ERR_PEER;
    }
    return mote_credential_find(out, size, length, &mote_secp256r1, &board_storage,
                                network_credentials_secp256r1, sizeof network_credentials_secp256r1,
                                MOTE_IN_FLASH, SERVER_ID);
}

/* Posts the session's messages until none is due, and gives it each response. */
static mote_status talk(mote_edhoc *session) {
    for (;;) {
        size_t length;
        coap_post(&sent, TO_EDHOC);
        mote_status status = mote_edhoc_coap_write(session, sent.bytes + sent.length,
                                                   sizeof sent.bytes - sent.length, &length);
        if (status != MOTE_OK || length == 0) {
            return status;
        }
        sent.length += length;
        if (!coap_call(&received, &sent)) {
            return MOTE_ERR_TIMEOUT;
        }
        const uint8_t *payload = coap_payload(&received, &length);
        status = mote_edhoc_read(session, payload, length);
        if (status != MOTE_OK) {
            return status;
        }
    }
}

/* Only a finished handshake replaces the context. Inlined, its session would stay on the stack. */
__attribute__((noinline)) static mote_status shake_hands(void) {
    mote_edhoc session;
    mote_ec_secret key;
    uint8_t credential[MOTE_CWT_BYTES];
    const mote_edhoc_config config = {.rng = &rng,
                                      .key = &key,
                                      .credential = credential,
                                      .credential_length = sizeof credential,
                                      .message_4 = true,
                                      .find = find_server};
    mote_status status = mote_identity_secret(&key, &mote_secp256r1, &board_storage);
    if (status == MOTE_OK) {
        status = mote_identity_credential(credential, sizeof credential, NULL, &mote_secp256r1,
                                          &board_storage);
    }
    if (status == MOTE_OK) {
        mote_edhoc_start(&session, &mote_edhoc_initiator, &config);
        status = talk(&session);
    }
    if (status == MOTE_OK) {
        status = mote_oscore_from_edhoc(&context, &session);
    }
    if (status == MOTE_OK) {
        status = mote_oscore_store(&context, context_storage, RESERVE);
    }
    mote_wipe(&session, sizeof session);
    mote_wipe(&key, sizeof key);
    return status;
}

__attribute__((noinline)) static mote_status post_reading(uint16_t reading) {
    message plain;
    mote_oscore_exchange exchange;
    char digits[6];
    coap_post(&plain, TO_READINGS);
    coap_append(&plain, utoa(reading, digits, 10));
    mote_status status =
        mote_oscore_protect_request(sent.bytes, sizeof sent.bytes, &sent.length, &exchange,
                                    &context, plain.bytes, plain.length);
    if (status != MOTE_OK) {
        return status;
    }
    if (!coap_call(&received, &sent)) {
        return MOTE_ERR_TIMEOUT;
    }
    return mote_oscore_unprotect_response(plain.bytes, sizeof plain.bytes, &plain.length, &exchange,
                                          &context, received.bytes, received.length);
}

/* PUT /led, with 0 or 1. */
static void obey(message *response, const message *request) {
    size_t length;
    const uint8_t *payload = coap_payload(request, &length);
    if (!coap_is_for(request, "led")) {
        coap_answer(response, request, CODE(4, 4));
    } else if (request->bytes[CODE_AT] != CODE(0, 3)) {
        coap_answer(response, request, CODE(4, 5));
    } else if (length != 1 || (*payload != '0' && *payload != '1')) {
        coap_answer(response, request, CODE(4, 0));
    } else {
        board_set_led(*payload == '1');
        coap_answer(response, request, CODE(2, 4));
        coap_append(response, board_led() ? "\377the LED is on" : "\377the LED is off");
    }
}

void serve(message *response, const message *request) {
    static message command, result;
    mote_oscore_exchange exchange;
    mote_status status =
        mote_oscore_unprotect_request(command.bytes, sizeof command.bytes, &command.length,
                                      &exchange, &context, request->bytes, request->length);
    if (status == MOTE_OK) {
        obey(&result, &command);
        status =
            mote_oscore_protect_response(response->bytes, sizeof response->bytes, &response->length,
                                         &exchange, &context, result.bytes, result.length);
    }
    if (status != MOTE_OK &&
        mote_oscore_refuse(response->bytes, sizeof response->bytes, &response->length, status,
                           &context, request->bytes, request->length) != MOTE_OK) {
        response->length = 0;
    }
}

int main(void) {
    static mote_nvm_region region;
    size_t image_bytes;
    uint16_t first_id;
    board_start();
    if (mote_identity_image_bytes(&image_bytes, &board_storage) != MOTE_OK ||
        mote_stored_rng_start(&generator, &board_storage, NULL, 0) != MOTE_OK ||
        mote_stored_rng_fill(&generator, (uint8_t *)&first_id, sizeof first_id) != MOTE_OK) {
        board_set_led(true); /* the EEPROM has no image */
        abort();
    }
    coap_start(first_id);
    context_storage =
        mote_nvm_region_open(&region, &board_storage, image_bytes, MOTE_OSCORE_NVM_BYTES);

    bool has_keys = mote_oscore_load(&context, context_storage, RESERVE) == MOTE_OK;
    for (;;) {
        has_keys = has_keys || shake_hands() == MOTE_OK;
        if (has_keys) {
            uint16_t reading = board_reading();
            mote_status status = post_reading(reading);
            if (status == MOTE_ERR_ECHO) { /* the server has restarted, and kept the context */
                status = post_reading(reading);
            }
            /* A server that has lost the context cannot protect its error. Anyone could forge
             * that, so it costs at most one handshake a period. */
            has_keys = status != MOTE_ERR_UNPROTECTED;
        }
        coap_idle(PERIOD_MS);
    }
}
