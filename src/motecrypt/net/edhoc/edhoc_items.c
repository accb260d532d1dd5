/* EAD (3.8): items of a label and perhaps a byte string. A negative label makes one critical. */
#include "motecrypt/core/call.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

#define PADDING_LABEL 0

/* A label beyond 32 bits with its sign is given as the nearest one, which no application has. */
static void get_item(mote_cbor_reader *reader, mote_edhoc_item *item) {
    bool critical = mote_cbor_peek(reader) == MOTE_CBOR_NEGATIVE;
    uint32_t argument = mote_cbor_get(reader, critical ? MOTE_CBOR_NEGATIVE : MOTE_CBOR_UNSIGNED);
    int32_t label = (int32_t)(argument > 0x7fffffffUL ? 0x7fffffffUL : argument);
    item->label = critical ? -1 - label : label;
    item->value = NULL;
    item->value_length = 0;
    if (mote_cbor_peek(reader) == MOTE_CBOR_BYTES) {
        item->value = mote_cbor_get_string(reader, MOTE_CBOR_BYTES, &item->value_length);
    }
}

mote_status mote_edhoc_check_items(mote_cbor_reader *reader, const mote_edhoc_config *config) {
    mote_status status = MOTE_OK;
    while (reader->left != 0) {
        mote_edhoc_item item;
        get_item(reader, &item);
        if (item.label < 0 && config->take_item == NULL) {
            status = MOTE_ERR_UNSUPPORTED;
        }
    }
    return reader->failed ? MOTE_ERR_FORMAT : status;
}

/* The initiator sends the odd messages, and the responder the even ones. */
static uint8_t number_being_read(const mote_edhoc_state *state) {
    return (uint8_t)(2 * state->accepted + 1 + state->initiator);
}

mote_status mote_edhoc_deliver_items(mote_edhoc_state *state) {
    const mote_edhoc_config *config = state->config;
    const mote_edhoc_text *text = &state->text;
    mote_cbor_reader reader = {text->items, (size_t)(text->bytes + text->length - text->items),
                               false};
    while (reader.left != 0 && config->take_item != NULL) {
        mote_edhoc_item item;
        get_item(&reader, &item);
        if (item.label == PADDING_LABEL) {
            continue;
        }
        mote_status status = config->take_item(config->context, number_being_read(state), &item);
        if (status != MOTE_OK && (status != MOTE_ERR_UNSUPPORTED || item.label < 0)) {
            return status > MOTE_PENDING ? status : MOTE_ERR_UNSUPPORTED;
        }
    }
    return MOTE_OK;
}

mote_status mote_edhoc_put_items(mote_edhoc_state *state, mote_cbor_writer *writer) {
    const mote_edhoc_config *config = state->config;
    const mote_edhoc_item *item = NULL;
    size_t count = 0;
    if (config->give_items != NULL) {
        uint8_t number = state->reading ? (uint8_t)(number_being_read(state) + 1) : 1;
        count = config->give_items(config->context, number, &item);
    }
    mote_status status = mote_input_missing(item, count) ? MOTE_ERR_NULL : MOTE_OK;
    for (; count > 0 && status == MOTE_OK && !writer->failed; count--, item++) {
        mote_cbor_put_int(writer, item->label);
        if (item->value != NULL) {
            mote_cbor_put_bytes(writer, item->value, item->value_length);
        } else if (item->value_length != 0) {
            status = MOTE_ERR_NULL;
        }
    }
    if (status == MOTE_OK && writer->failed) {
        status = MOTE_ERR_LENGTH;
    }
    /* The fault is ours and not the message's, so the session ends. */
    state->reading = state->reading && status == MOTE_OK;
    return status;
}

/* One item takes any length but 26, where the head of its value would have to grow. */
void mote_edhoc_put_padding(mote_cbor_writer *writer, uint8_t length) {
    if (length == 1 || length == 26) {
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, PADDING_LABEL);
        length--;
    }
    if (length != 0) {
        length = (uint8_t)(length - (length < 26 ? 2 : 3));
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, PADDING_LABEL);
        mote_cbor_put(writer, MOTE_CBOR_BYTES, length);
    }
    for (; length > 0; length--) {
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, 0);
    }
}
