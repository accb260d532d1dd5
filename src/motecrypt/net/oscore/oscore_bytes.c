/* Short strings of bytes. */
#include "motecrypt/codec/cbor.h"
#include "motecrypt/net/oscore/oscore_inner.h"

#define CBOR_NULL 0xf6

MOTE_NOINLINE uint8_t *mote_oscore_put(uint8_t *to, const uint8_t *bytes, uint8_t length) {
    for (; length > 0; length--) {
        *to++ = *bytes++;
    }
    return to;
}

uint8_t *mote_oscore_put_counted(uint8_t *to, const uint8_t *counted) {
    uint8_t length = *counted++;
    if (length == OSCORE_NO_ID_CONTEXT) {
        *to++ = CBOR_NULL;
        return to;
    }
    *to++ = MOTE_CBOR_BYTES | length;
    return mote_oscore_put(to, counted, length);
}

bool mote_oscore_matches(const uint8_t *counted, const uint8_t *bytes, size_t length) {
    uint8_t left = *counted++;
    if (left != length || left == OSCORE_NO_ID_CONTEXT) {
        return false;
    }
    for (; left > 0; left--) {
        if (*counted++ != *bytes++) {
            return false;
        }
    }
    return true;
}
