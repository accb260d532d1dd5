#include "signed_sources.h"

mote_status bench_lms_verify(const uint8_t *message, size_t length) {
    return mote_hss_verify(&bench_signer, &mote_sha256, message, length, &bench_signature);
}

mote_status bench_lms_selftest(void) {
    return mote_selftest_lms(&mote_sha256);
}
