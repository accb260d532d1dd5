/* PLAINTEXT_2 = (C_R, ID_CRED_R, MAC_2, EAD), and PLAINTEXT_3 is the same without the first. */
#include "motecrypt/core/ct.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

static mote_status parse_own(mote_edhoc_credential *credential, const mote_edhoc_config *config) {
    return mote_edhoc_parse_credential(credential, config->credential, config->credential_length,
                                       config->by_value);
}

mote_status mote_edhoc_compose(mote_edhoc_state *state) {
    const mote_edhoc_config *config = state->config;
    mote_edhoc_text *text = &state->text;
    mote_status status = parse_own(&text->credential, config);
    if (status != MOTE_OK || text->credential.key_id == NULL) {
        return status != MOTE_OK ? status : MOTE_ERR_FORMAT;
    }

    /* Message 2 has the ephemeral key in front, and message 3 the cipher's tag behind. */
    text->bytes = state->buffer + EDHOC_BODY_OFFSET + (state->initiator ? 0 : EDHOC_WIDTH);
    size_t room = sizeof state->buffer - EDHOC_BODY_OFFSET -
                  (state->initiator ? EDHOC_MAC_BYTES : EDHOC_WIDTH);
    mote_cbor_writer writer = {text->bytes, room, false};
    if (!state->initiator) {
        mote_edhoc_put_id(&writer, state->own_id.bytes, state->own_id.length);
    }
    if (config->by_value) {
        mote_cbor_put(&writer, MOTE_CBOR_MAP, 1);
        mote_cbor_put(&writer, MOTE_CBOR_UNSIGNED, HEADER_KCWT);
        mote_cbor_put_raw(&writer, config->credential, config->credential_length);
    }
    text->verbatim = room - writer.left;
    text->key_id = config->by_value ? NULL : text->credential.key_id;
    text->key_id_length = text->credential.key_id_length;
    if (!config->by_value) {
        mote_edhoc_put_id(&writer, text->key_id, text->key_id_length);
    }
    mote_cbor_put(&writer, MOTE_CBOR_BYTES, EDHOC_MAC_BYTES);
    text->mac = writer.next;
    mote_cbor_put_raw(&writer, text->credential.x, EDHOC_MAC_BYTES); /* any bytes will do */
    mote_edhoc_put_padding(&writer, config->padding);
    text->length = room - writer.left;
    return writer.failed ? MOTE_ERR_LENGTH : MOTE_OK;
}

/* The credential goes behind the plaintext. */
static mote_status look_up(mote_edhoc_state *state) {
    const mote_edhoc_config *config = state->config;
    mote_edhoc_text *text = &state->text;
    if (config->find == NULL || text->key_id_length > sizeof state->peer_key_id) {
        return MOTE_ERR_PEER;
    }
    uint8_t *room = text->bytes + text->length;
    size_t size = (size_t)(state->buffer + sizeof state->buffer - room);
    size_t length = 0;
    mote_status status =
        config->find(config->context, room, size, &length, text->key_id, text->key_id_length);
    if (status != MOTE_OK || length > size) {
        return status > MOTE_PENDING ? status : MOTE_ERR_BUFFER;
    }
    mote_edhoc_credential *found = &text->credential;
    status = mote_edhoc_parse_credential(found, room, length, false);
    if (status == MOTE_OK && found->key_id != NULL &&
        (found->key_id_length != text->key_id_length ||
         mote_ct_equal_bytes(found->key_id, text->key_id, text->key_id_length) == 0)) {
        return MOTE_ERR_PEER;
    }
    found->key_id = text->key_id;
    found->key_id_length = text->key_id_length;
    return status;
}

/* `map` is ID_CRED_x, and is well formed. A lone key id must have come in its compact form. */
static mote_status take_by_value(mote_edhoc_state *state, mote_cbor_reader *map) {
    bool alone = mote_cbor_get(map, MOTE_CBOR_MAP) == 1;
    int32_t header = alone ? mote_cbor_get_int(map) : 0;
    if (header != HEADER_KCWT || state->config->verifier == NULL) {
        return header == HEADER_KID ? MOTE_ERR_FORMAT : MOTE_ERR_UNSUPPORTED;
    }
    return mote_edhoc_parse_credential(&state->text.credential, map->next, map->left, true);
}

/* Our own credential in the peer's place means that our messages are being reflected. */
static mote_status keep_peer(mote_edhoc_state *state) {
    const mote_edhoc_credential *peer = &state->text.credential;
    mote_edhoc_credential own;
    if (parse_own(&own, state->config) != MOTE_OK || peer->key_id == NULL ||
        mote_ct_equal_bytes(own.x, peer->x, EDHOC_WIDTH) != 0) {
        return MOTE_ERR_PEER;
    }
    memcpy(state->peer_key_id, peer->key_id, peer->key_id_length);
    state->peer_key_id_length = (uint8_t)peer->key_id_length;
    return MOTE_OK;
}

mote_status mote_edhoc_parse(mote_edhoc_state *state) {
    mote_edhoc_text *text = &state->text;
    mote_declassify_bytes(text->bytes, text->length);
    mote_cbor_reader reader = {text->bytes, text->length, false};
    size_t id_length = 0;
    const uint8_t *connection_id = state->initiator ? mote_edhoc_get_id(&reader, &id_length) : NULL;

    mote_cbor_reader map = reader;
    bool by_value = mote_cbor_peek(&reader) == MOTE_CBOR_MAP;
    if (by_value) {
        mote_cbor_skip(&reader);
        map.left -= reader.left;
    }
    text->verbatim = text->length - reader.left;
    text->key_id = by_value ? NULL : mote_edhoc_get_id(&reader, &text->key_id_length);
    text->mac = (uint8_t *)mote_cbor_get_exact(&reader, EDHOC_MAC_BYTES);

    mote_status status = mote_edhoc_get_ead(&reader);
    if (status == MOTE_OK && state->initiator) {
        status = mote_edhoc_keep_connection_id(&state->peer_id, connection_id, id_length);
    }
    if (status == MOTE_OK) {
        status = by_value ? take_by_value(state, &map) : look_up(state);
    }
    return status == MOTE_OK ? keep_peer(state) : status;
}
