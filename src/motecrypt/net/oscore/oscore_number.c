/* Sequence numbers, by bytes: 64-bit integers would take a small core much more code. */
#include "motecrypt/net/oscore/oscore_inner.h"

void mote_oscore_copy(mote_oscore_number *to, const mote_oscore_number *number) {
    (void)mote_oscore_put(to->bytes, number->bytes, sizeof *number);
}

void mote_oscore_add(mote_oscore_number *sum, const mote_oscore_number *number, uint16_t more) {
    for (uint8_t i = sizeof sum->bytes; i-- > 0;) {
        uint16_t column = (uint16_t)(number->bytes[i] + (more & 0xffU));
        sum->bytes[i] = (uint8_t)column;
        more = (uint16_t)((more >> 8) + (column >> 8));
    }
}

int8_t mote_oscore_distance(const mote_oscore_number *a, const mote_oscore_number *b) {
    const uint8_t *from = a->bytes;
    const uint8_t *less = b->bytes;
    int distance = 0;
    for (uint8_t left = sizeof *a; left > 0; left--) {
        distance = 256 * distance + *from++ - *less++;
        if (distance > OSCORE_FAR) {
            return OSCORE_FAR;
        }
        if (distance < -OSCORE_FAR) {
            return -OSCORE_FAR;
        }
    }
    return (int8_t)distance;
}

uint8_t *mote_oscore_put_number(uint8_t *to, const mote_oscore_number *number) {
    const uint8_t *byte = number->bytes;
    uint8_t width = sizeof number->bytes;
    for (; width > 1 && *byte == 0; width--) {
        byte++;
    }
    return mote_oscore_put(to, byte, width);
}
