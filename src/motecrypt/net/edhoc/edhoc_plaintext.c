/* PLAINTEXT_2 = (C_R, ID_CRED_R, MAC_2, EAD), and PLAINTEXT_3 is the same without the first. */
#include "motecrypt/core/ct.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

static MOTE_NOINLINE mote_status parse_own(mote_edhoc_credential *credential,
                                           const mote_edhoc_state *state) {
    const mote_edhoc_config *config = state->config;
    return mote_edhoc_parse_credential(credential, &state->kind, config->credential,
                                       config->credential_length,
                                       config->by_value || config->whole_cwt);
}

static mote_status compose(mote_edhoc_state *state, bool with_items) {
    const mote_edhoc_config *config = state->config;
    mote_edhoc_text *text = &state->text;
    mote_status status = parse_own(&text->credential, state);
    if (status != MOTE_OK || (text->credential.key_id == NULL && !config->by_value)) {
        return status != MOTE_OK ? status : MOTE_ERR_FORMAT;
    }

    /* Message 2 has the ephemeral key in front, and message 3 the cipher's tag behind. */
    uint8_t mac_bytes = state->kind.mac_bytes;
    text->bytes = state->buffer + EDHOC_BODY_OFFSET + (state->initiator ? 0 : EDHOC_WIDTH);
    size_t room =
        sizeof state->buffer - EDHOC_BODY_OFFSET - (state->initiator ? mac_bytes : EDHOC_WIDTH);
    mote_cbor_writer writer = {text->bytes, room, false};
    if (!state->initiator) {
        mote_edhoc_put_id(&writer, state->own_id.bytes, state->own_id.length);
    }
    if (config->by_value) {
        mote_cbor_put(&writer, MOTE_CBOR_MAP, 1);
        mote_cbor_put(&writer, MOTE_CBOR_UNSIGNED,
                      text->credential.is_cwt ? HEADER_KCWT : HEADER_KCCS);
        mote_cbor_put_raw(&writer, text->credential.bytes, text->credential.length);
    }
    text->verbatim = room - writer.left;
    text->key_id = config->by_value ? NULL : text->credential.key_id;
    text->key_id_length = text->credential.key_id_length;
    if (!config->by_value) {
        mote_edhoc_put_id(&writer, text->key_id, text->key_id_length);
    }
    mote_cbor_put_bytes(&writer, text->credential.x, mac_bytes); /* any bytes will do */
    text->items = writer.next;
    mote_edhoc_put_padding(&writer, config->padding);
    if (with_items) {
        status = mote_edhoc_put_items(state, &writer);
    }
    text->length = room - writer.left;
    return writer.failed ? MOTE_ERR_LENGTH : status;
}

mote_status mote_edhoc_compose(mote_edhoc_state *state) {
    return compose(state, true);
}

mote_status mote_edhoc_try_composing(mote_edhoc_state *state) {
    return compose(state, false);
}

/* The credential goes behind the plaintext. */
static mote_status look_up(mote_edhoc_state *state) {
    const mote_edhoc_config *config = state->config;
    mote_edhoc_text *text = &state->text;
    if (config->find == NULL || text->key_id_length > sizeof state->peer_key_id) {
        return config->find == NULL ? MOTE_ERR_UNSUPPORTED : MOTE_ERR_PEER;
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
    status = mote_edhoc_parse_credential(found, &state->kind, room, length, config->whole_cwt);
    if (status == MOTE_OK && found->key_id != NULL &&
        (found->key_id_length != text->key_id_length ||
         mote_ct_equal_bytes(found->key_id, text->key_id, text->key_id_length) == 0)) {
        return MOTE_ERR_PEER;
    }
    found->key_id = text->key_id;
    found->key_id_length = text->key_id_length;
    return status;
}

static bool is_for_verifier(const mote_edhoc_state *state) {
    return state->peer_by_value && state->text.credential.is_cwt && state->config->verifier != NULL;
}

/* `map` is ID_CRED_x, and is well formed. A lone key id must have come in its compact form. */
static mote_status take_by_value(mote_edhoc_state *state, mote_cbor_reader *map) {
    const mote_edhoc_config *config = state->config;
    mote_edhoc_credential *sent = &state->text.credential;
    bool alone = mote_cbor_get(map, MOTE_CBOR_MAP) == 1;
    int32_t header = alone ? mote_cbor_get_int(map) : 0;
    bool is_cwt = sent->is_cwt = header == HEADER_KCWT;
    if ((!is_cwt && header != HEADER_KCCS) || (!is_for_verifier(state) && config->trust == NULL)) {
        return header == HEADER_KID ? MOTE_ERR_FORMAT : MOTE_ERR_UNSUPPORTED;
    }
    mote_status status =
        mote_edhoc_parse_credential(sent, &state->kind, map->next, map->left, true);
    if (sent->is_cwt != is_cwt) {
        return MOTE_ERR_FORMAT;
    }
    if (status == MOTE_OK && !is_for_verifier(state)) {
        status = config->trust(config->context, sent->bytes, sent->length, sent->key_id,
                               sent->key_id_length);
    }
    return status == MOTE_PENDING ? MOTE_ERR_PEER : status;
}

/* Our own credential in the peer's place means that our messages are being reflected. */
static mote_status keep_peer(mote_edhoc_state *state) {
    const mote_edhoc_credential *peer = &state->text.credential;
    mote_edhoc_credential own;
    if (parse_own(&own, state) != MOTE_OK ||
        mote_ct_equal_bytes(own.x, peer->x, EDHOC_WIDTH) != 0) {
        return MOTE_ERR_PEER;
    }
    if (peer->key_id != NULL) {
        memcpy(state->peer_key_id, peer->key_id, peer->key_id_length);
    }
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
    bool by_value = state->peer_by_value = mote_cbor_peek(&reader) == MOTE_CBOR_MAP;
    if (by_value) {
        mote_cbor_skip(&reader);
        map.left -= reader.left;
    }
    text->verbatim = text->length - reader.left;
    text->key_id = by_value ? NULL : mote_edhoc_get_id(&reader, &text->key_id_length);
    (void)mote_cbor_get_exact(&reader, state->kind.mac_bytes);
    text->items = text->bytes + (text->length - reader.left);

    mote_status status = mote_edhoc_check_items(&reader, state->config);
    if (status == MOTE_OK && state->initiator) {
        status = mote_edhoc_keep_connection_id(&state->peer_id, connection_id, id_length);
    }
    if (status == MOTE_OK) {
        status = by_value ? take_by_value(state, &map) : look_up(state);
    }
    return status == MOTE_OK ? keep_peer(state) : status;
}

mote_status mote_edhoc_verify_credential(mote_edhoc_state *state) {
    if (!is_for_verifier(state)) {
        return MOTE_OK;
    }
    mote_edhoc_verifier verifier;
    mote_flash_copy(&verifier, state->config->verifier, sizeof verifier);
    return verifier.verify(state);
}
