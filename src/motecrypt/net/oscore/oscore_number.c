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
    int distance = 0;
    for (size_t i = 0; i < sizeof a->bytes; i++) {
        distance = 256 * distance + a->bytes[i] - b->bytes[i];
        if (i + 1 < sizeof a->bytes && (distance < -1 || distance > 1)) {
            return distance < 0 ? INT8_MIN : INT8_MAX;
        }
    }
    return (int8_t)(distance < INT8_MIN ? INT8_MIN : distance > INT8_MAX ? INT8_MAX : distance);
}

uint8_t mote_oscore_width(const mote_oscore_number *number) {
    uint8_t width = sizeof number->bytes;
    for (const uint8_t *byte = number->bytes; width > 1 && *byte == 0; byte++) {
        width--;
    }
    return width;
}
