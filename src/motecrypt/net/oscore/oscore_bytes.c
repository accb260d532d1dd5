/* Short strings of bytes. */
#include "motecrypt/codec/cbor.h"
#include "motecrypt/net/oscore/oscore_inner.h"

MOTE_NOINLINE uint8_t *mote_oscore_put(uint8_t *to, const uint8_t *bytes, uint8_t length) {
    for (; length > 0; length--) {
        *to++ = *bytes++;
    }
    return to;
}

MOTE_NOINLINE uint8_t *mote_oscore_put_string(uint8_t *to, const uint8_t *bytes, uint8_t length) {
    *to++ = MOTE_CBOR_BYTES | length;
    return mote_oscore_put(to, bytes, length);
}

uint8_t *mote_oscore_put_id_string(uint8_t *to, const mote_oscore_id *id) {
    return mote_oscore_put_string(to, mote_oscore_id_bytes(id), id->length);
}

bool mote_oscore_same(const uint8_t *a, const uint8_t *b, uint8_t length) {
    for (; length > 0; length--) {
        if (*a++ != *b++) {
            return false;
        }
    }
    return true;
}
