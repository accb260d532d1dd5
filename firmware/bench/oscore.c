/* One end of OSCORE, with an 8-byte salt and ids of one byte. */
#include "bench.h"

static mote_oscore context;
static mote_oscore_exchange exchange;
size_t bench_oscore_length;

/* `values` is the secret, the salt, our id and the peer's. */
mote_status bench_oscore_derive(const uint8_t *values) {
    mote_oscore_params params = {values,      16, values + 16, 8, values + 24, 1,
                                 values + 25, 1,  NULL,        0, true};
    return mote_oscore_derive(&context, &params);
}

mote_status bench_oscore_protect(uint8_t *out, size_t size, const uint8_t *message, size_t length) {
    return mote_oscore_protect_request(out, size, &bench_oscore_length, &exchange, &context,
                                       message, length);
}

mote_status bench_oscore_unprotect(uint8_t *out, size_t size, const uint8_t *message,
                                   size_t length) {
    return mote_oscore_unprotect_request(out, size, &bench_oscore_length, &exchange, &context,
                                         message, length);
}
