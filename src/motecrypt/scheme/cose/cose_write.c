#include "motecrypt/core/call.h"
#include "motecrypt/scheme/cose/cose_message.h"

static bool overlaps_content(const uint8_t *out, size_t size, const mote_cose *cose) {
    return mote_overlap(out, size, cose->payload, cose->payload_length) ||
           mote_overlap(out, size, cose->key_id, cose->key_id_length) ||
           mote_overlap(out, size, cose->protected_header, cose->protected_header_length);
}

static void put_message(mote_cbor_writer *writer, const mote_cose *cose) {
    uint8_t room[MOTE_COSE_ROOM_BYTES];
    const uint8_t *header;
    size_t header_length = mote_cose_protected(cose, room, &header);
    mote_cbor_put(writer, MOTE_CBOR_TAG, MOTE_COSE_TAG_SIGN1);
    mote_cbor_put(writer, MOTE_CBOR_ARRAY, 4);
    mote_cbor_put_bytes(writer, header, header_length);
    mote_cbor_put(writer, MOTE_CBOR_MAP, cose->key_id != NULL);
    if (cose->key_id != NULL) {
        mote_cbor_put(writer, MOTE_CBOR_UNSIGNED, MOTE_COSE_KEY_ID);
        mote_cbor_put_bytes(writer, cose->key_id, cose->key_id_length);
    }
    if (cose->detached) {
        mote_cbor_put(writer, MOTE_CBOR_SIMPLE, MOTE_CBOR_NULL);
    } else {
        mote_cbor_put_bytes(writer, cose->payload, cose->payload_length);
    }
    mote_cbor_put_bytes(writer, cose->signature, cose->signature_length);
}

mote_status mote_cose_write(uint8_t *out, size_t size, size_t *length, const mote_cose *cose,
                            mote_status status) {
    if (out != NULL && overlaps_content(out, size, cose)) {
        return mote_output_open(NULL, 0, length, 0, MOTE_ERR_OVERLAP);
    }
    status = mote_output_open(out, size, length, 1, status);
    if (status != MOTE_OK) {
        return status;
    }
    mote_cbor_writer writer = {out, size, false};
    put_message(&writer, cose);
    if (writer.failed) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_BUFFER);
    }
    if (length != NULL) {
        *length = size - writer.left;
    }
    return MOTE_OK;
}
