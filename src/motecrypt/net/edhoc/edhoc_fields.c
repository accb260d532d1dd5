/* The encodings that several messages share. */
#include "motecrypt/net/edhoc/edhoc_inner.h"

/* Whether the byte is all of an integer's encoding: -24 to 23. */
static bool is_small_integer(uint8_t byte) {
    return (byte & 0xdfU) < 24;
}

const uint8_t *mote_edhoc_get_id(mote_cbor_reader *reader, size_t *length) {
    if (reader->left != 0 && is_small_integer(*reader->next)) {
        *length = 1;
        reader->left--;
        return reader->next++;
    }
    const uint8_t *id = mote_cbor_get_string(reader, MOTE_CBOR_BYTES, length);
    if (*length == 1 && is_small_integer(*id)) {
        mote_cbor_fail(reader);
    }
    return id;
}

void mote_edhoc_put_id(mote_cbor_writer *writer, const uint8_t *id, size_t length) {
    if (length != 1 || !is_small_integer(*id)) {
        mote_cbor_put(writer, MOTE_CBOR_BYTES, (uint32_t)length);
    }
    mote_cbor_put_raw(writer, id, length);
}

MOTE_NOINLINE mote_status mote_edhoc_keep_connection_id(mote_edhoc_connection *kept,
                                                        const uint8_t *id, size_t length) {
    if (length > sizeof kept->bytes) {
        return MOTE_ERR_LENGTH;
    }
    memcpy(kept->bytes, id, length);
    kept->length = (uint8_t)length;
    return MOTE_OK;
}

/* The default is one zero byte, or empty for a responder that can: its id goes in every request. */
void mote_edhoc_choose_connection_id(mote_edhoc_state *state) {
    const mote_edhoc_config *config = state->config;
    state->own_id.bytes[0] = 0;
    state->own_id.length = state->peer_id.length == 0;
    if (config->connection_id != NULL) {
        (void)mote_edhoc_keep_connection_id(&state->own_id, config->connection_id,
                                            config->connection_id_length);
    }
}

mote_status mote_edhoc_open_string(mote_edhoc_state *state, const uint8_t *message, size_t length,
                                   uint8_t before, uint8_t behind) {
    mote_cbor_reader reader = {message, length, false};
    const uint8_t *body = mote_cbor_get_string(&reader, MOTE_CBOR_BYTES, &length);
    if (!mote_cbor_done(&reader)) {
        return MOTE_ERR_FORMAT;
    }
    if (length < (size_t)before + behind) {
        return MOTE_ERR_LENGTH;
    }
    state->ephemeral_x = state->buffer + (body - message);
    state->text.bytes = state->ephemeral_x + before;
    state->text.length = length - before - behind;
    return MOTE_OK;
}

mote_status mote_edhoc_open_sealed(mote_edhoc_state *state, const uint8_t *message, size_t length) {
    return mote_edhoc_open_string(state, message, length, 0, state->kind.mac_bytes);
}

void mote_edhoc_close_string(mote_edhoc_state *state, const uint8_t *end) {
    uint8_t head[MOTE_CBOR_MAX_HEAD_BYTES];
    uint8_t length = (uint8_t)(end - state->buffer - EDHOC_BODY_OFFSET);
    uint8_t head_length = mote_cbor_head(head, MOTE_CBOR_BYTES, length);
    state->out_start = (uint8_t)(EDHOC_BODY_OFFSET - head_length);
    state->out_length = (uint16_t)(head_length + length);
    memcpy(state->buffer + state->out_start, head, head_length);
}
