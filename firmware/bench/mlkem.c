/* ML-KEM, between two sources and two sinks that the host sets. */
#include "bench.h"

#ifndef BENCH_SCHEME
#define BENCH_SCHEME mote_mlkem768
#endif

extern const uint8_t bench_mlkem_room[];
mote_source mlkem_sources[2]; /* hpke_pq.c uses these too */
mote_sink mlkem_sinks[2];

/* For an output that the board has no room for: the sums of every 16th byte. */
static mote_status fold_output(void *context, size_t offset, const uint8_t *bytes, size_t length) {
    uint8_t *sums = context;
    for (uint8_t at = (uint8_t)offset, left = (uint8_t)length; left > 0; left--, at++) {
        sums[at % 16] = (uint8_t)(sums[at % 16] + *bytes++);
    }
    return MOTE_OK;
}

/* In flash at `offset`, or at `in_ram` if the host cannot write there. */
void bench_mlkem_source(size_t which, uint8_t *in_ram, size_t offset, size_t length) {
    mlkem_sources[which].context = in_ram != NULL ? in_ram : (uint8_t *)bench_mlkem_room + offset;
    mlkem_sources[which].storage = in_ram != NULL ? MOTE_IN_RAM : MOTE_IN_FLASH;
    mlkem_sources[which].length = length;
}

void bench_mlkem_sink(size_t which, uint8_t *buffer, size_t size, size_t folds) {
    mlkem_sinks[which].write = folds ? fold_output : NULL;
    mlkem_sinks[which].context = buffer;
    mlkem_sinks[which].size = size;
}

mote_status bench_mlkem_keygen(uint8_t *seed) {
    return mote_mlkem_keygen(seed, MOTE_MLKEM_SEED_BYTES, NULL, &mlkem_sinks[0], &mlkem_sinks[1],
                             &BENCH_SCHEME, &bench_rng);
}

mote_status bench_mlkem_encapsulate(uint8_t *out) {
    return mote_mlkem_encapsulate(out, MOTE_MLKEM_SHARED_BYTES, NULL, &mlkem_sinks[0],
                                  &BENCH_SCHEME, &mlkem_sources[0], &bench_rng);
}

mote_status bench_mlkem_decapsulate(uint8_t *out) {
    return mote_mlkem_decapsulate(out, MOTE_MLKEM_SHARED_BYTES, NULL, &BENCH_SCHEME,
                                  &mlkem_sources[0], &mlkem_sources[1]);
}

mote_status bench_mlkem_selftest(void) {
    return mote_selftest_mlkem();
}

/* An audit compares runs whose public values are equal, and each seed gives another rho. So after
 * the first slice, which declassifies those 32 bytes, it puts its own in their place. */
static void pin_matrix(mote_mlkem_work *work, const volatile uint8_t *rho) {
    for (size_t i = 0; i < sizeof work->matrix_seed; i++) {
        work->matrix_seed[i] = rho[i];
    }
}

mote_status bench_mlkem_keygen_pinned(uint8_t *seed, const uint8_t *rho) {
    mote_mlkem_keygen_job job;
    mote_mlkem_keygen_start(&job, &mlkem_sinks[0], &mlkem_sinks[1], &BENCH_SCHEME, &bench_rng);
    for (unsigned budget = 1; mote_mlkem_keygen_step(&job, budget) == MOTE_PENDING;) {
        pin_matrix(&job.private_work, rho);
        budget = MOTE_BUDGET_ALL;
    }
    return mote_mlkem_keygen_finish(&job, seed, MOTE_MLKEM_SEED_BYTES, NULL);
}

mote_status bench_mlkem_decapsulate_pinned(uint8_t *out, const uint8_t *rho) {
    mote_mlkem_decapsulate_job job;
    mote_mlkem_decapsulate_start(&job, &BENCH_SCHEME, &mlkem_sources[0], &mlkem_sources[1]);
    for (unsigned budget = 1; mote_mlkem_decapsulate_step(&job, budget) == MOTE_PENDING;) {
        pin_matrix(&job.private_work, rho);
        budget = MOTE_BUDGET_ALL;
    }
    return mote_mlkem_decapsulate_finish(&job, out, MOTE_MLKEM_SHARED_BYTES, NULL);
}
