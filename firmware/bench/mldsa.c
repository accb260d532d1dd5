#include "signed_sources.h"

#ifndef BENCH_SCHEME
#define BENCH_SCHEME mote_mldsa44
#endif

mote_status bench_mldsa_verify(const uint8_t *message, size_t length) {
    return mote_mldsa_verify(&BENCH_SCHEME, &bench_signer, message, length, NULL, 0,
                             &bench_signature);
}

mote_status bench_mldsa_selftest(void) {
    return mote_selftest_mldsa(&BENCH_SCHEME);
}
