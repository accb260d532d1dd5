/* COSE_Sign1 = [protected, unprotected, payload or null, signature]. Its tag may be left out, or
 * stand behind a CWT's (RFC 8392, 6). */
#include "motecrypt/core/memory.h"
#include "motecrypt/scheme/cose/cose_message.h"

bool mote_cose_split(mote_cose *cose, mote_cbor_reader *unprotected, const uint8_t *message,
                     size_t length) {
    mote_cbor_reader reader = {message, length, false};
    memset(cose, 0, sizeof *cose);
    if (mote_cbor_peek(&reader) == MOTE_CBOR_TAG) {
        uint32_t tag = mote_cbor_get(&reader, MOTE_CBOR_TAG);
        if (tag == MOTE_COSE_TAG_CWT) {
            tag = mote_cbor_get(&reader, MOTE_CBOR_TAG);
        }
        if (tag != MOTE_COSE_TAG_SIGN1) {
            return false;
        }
    }
    mote_cbor_expect(&reader, MOTE_CBOR_ARRAY, 4);
    cose->protected_header =
        mote_cbor_get_string(&reader, MOTE_CBOR_BYTES, &cose->protected_header_length);
    *unprotected = reader;
    mote_cbor_skip(&reader);
    unprotected->left -= reader.left;
    cose->detached = mote_cbor_peek(&reader) == MOTE_CBOR_SIMPLE;
    if (cose->detached) {
        mote_cbor_expect(&reader, MOTE_CBOR_SIMPLE, MOTE_CBOR_NULL);
    } else {
        cose->payload = mote_cbor_get_string(&reader, MOTE_CBOR_BYTES, &cose->payload_length);
    }
    cose->signature = mote_cbor_get_string(&reader, MOTE_CBOR_BYTES, &cose->signature_length);
    return mote_cbor_done(&reader);
}
