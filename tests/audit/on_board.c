/* One of the checks of taint/, as firmware for `motecrypt audit --elf`. */
#include "taint/taint.h"

#include "mote_bench.h"
#include "motecrypt/core/ct.h"

void expect(mote_status wanted, mote_status found, const char *file, int line) {
    (void)file, (void)line;
    MOTE_BENCH_CHECK(found == wanted);
}

void hide(const void *bytes, size_t size) {
    MOTE_BENCH_SECRET(bytes, size);
}

void mote_watch_bytes(const void *bytes, size_t size) {
    MOTE_BENCH_PUBLIC(bytes, size);
}

void publish(const void *bytes, size_t size, const char *file, int line) {
    (void)file, (void)line;
    MOTE_BENCH_PUBLIC(bytes, size);
}

#ifndef CHECK
#define CHECK check_sha3
#endif

int main(void) {
    CHECK();
    MOTE_BENCH_DONE();
}
