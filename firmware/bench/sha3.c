#include "bench.h"

mote_status bench_sha3_256(uint8_t *out, size_t size, const uint8_t *data, size_t length) {
    return mote_sha3(out, size, NULL, MOTE_SHA3_256, data, length);
}

mote_status bench_shake128(uint8_t *out, size_t size, const uint8_t *data, size_t length) {
    return mote_shake128(out, size, data, length);
}
