#include "taint.h"

/* The lengths give whole lanes, parts of lanes and more than a block. */
void check_sha3(void) {
    uint8_t secret[203];
    uint8_t out[203];
    make_secret(secret, sizeof secret);
    OK(mote_sha3(out, sizeof out, NULL, MOTE_SHA3_512, secret, sizeof secret));
    PUBLISH(out, MOTE_SHA3_512_BYTES);
    OK(mote_shake256(out, sizeof out, secret, sizeof secret));
    PUBLISH(out, sizeof out);

    mote_shake_stream stream;
    mote_shake128_start(&stream);
    mote_shake_update(&stream, secret, 3);
    mote_shake_update(&stream, secret, sizeof secret);
    OK(mote_shake_read(&stream, out, 3));
    OK(mote_shake_read(&stream, out, sizeof out));
    PUBLISH(out, sizeof out);
}
