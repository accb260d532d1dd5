#include "motecrypt/codec/bytes.h"
#include "motecrypt/codec/cbor.h"
#include "motecrypt/core/memory.h"

uint8_t mote_cbor_head(uint8_t *out, uint8_t type, uint32_t argument) {
    if (argument < 24) {
        *out = (uint8_t)(type | argument);
        return 1;
    }
    uint8_t width = argument > 0xffffU ? 4 : argument > 0xffU ? 2 : 1;
    *out = (uint8_t)(type | (24 + width / 2));
    mote_store_be(out + 1, width, argument);
    return (uint8_t)(width + 1);
}

MOTE_NOINLINE void mote_cbor_put_raw(mote_cbor_writer *writer, const uint8_t *bytes,
                                     size_t length) {
    if (length > writer->left) {
        writer->left = 0;
        writer->failed = true;
    } else if (length != 0) {
        memcpy(writer->next, bytes, length);
        writer->next += length;
        writer->left -= length;
    }
}

MOTE_NOINLINE void mote_cbor_put(mote_cbor_writer *writer, uint8_t type, uint32_t argument) {
    uint8_t head[MOTE_CBOR_MAX_HEAD_BYTES];
    mote_cbor_put_raw(writer, head, mote_cbor_head(head, type, argument));
}

void mote_cbor_put_int(mote_cbor_writer *writer, int32_t value) {
    mote_cbor_put(writer, value < 0 ? MOTE_CBOR_NEGATIVE : MOTE_CBOR_UNSIGNED,
                  (uint32_t)(value < 0 ? -1 - value : value));
}

void mote_cbor_put_bytes(mote_cbor_writer *writer, const uint8_t *bytes, size_t length) {
    mote_cbor_put(writer, MOTE_CBOR_BYTES, (uint32_t)length);
    mote_cbor_put_raw(writer, bytes, length);
}
