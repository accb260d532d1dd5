/* HPKE's single-shot calls on its post-quantum KEMs, with GCM, no info and no associated data. The
 * first of mlkem.c's sources is the key, and the second or the first sink is `enc`. */
#include "bench.h"

#include "motecrypt/scheme/hpke/hpke_pq_setup.h"

extern mote_source mlkem_sources[2];
extern mote_sink mlkem_sinks[2];

static const mote_hpke_pq_config *config_of(const mote_hpke_pq_kem *kem) {
    static mote_hpke_pq_config config;
    config.kem = kem;
    config.aead = &mote_hpke_aes128_gcm;
    config.recipient = config.key = &mlkem_sources[0];
    return &config;
}

/* The host names the KEM, by its address. */
mote_status bench_hpke_pq_seal(uint8_t *out, const uint8_t *in, size_t length,
                               const mote_hpke_pq_kem *kem) {
    return mote_hpke_pq_seal(out, length + MOTE_HPKE_TAG_BYTES, NULL, &mlkem_sinks[0],
                             config_of(kem), NULL, 0, in, length, &bench_rng);
}

mote_status bench_hpke_pq_open(uint8_t *out, const uint8_t *in, size_t length,
                               const mote_hpke_pq_kem *kem) {
    return mote_hpke_pq_open(out, length - MOTE_HPKE_TAG_BYTES, NULL, config_of(kem),
                             &mlkem_sources[1], NULL, 0, in, length);
}

/* A recipient's setup for an audit, with one rho for every seed as in mlkem.c. */
mote_status bench_hpke_pq_pinned(mote_hpke_context *context, const volatile uint8_t *rho,
                                 const mote_hpke_pq_kem *kem) {
    mote_hpke_pq_job job;
    mote_mlkem_work *work = &job.private_part.decapsulation.private_work;
    mote_hpke_pq_recipient_start(&job, config_of(kem), &mlkem_sources[1]);
    for (bool started = false; !started;) {
        started = job.private_kem.setup.kem_phase == PQ_FINISHING;
        started |= mote_hpke_pq_step(&job, 1) != MOTE_PENDING;
    }
    for (size_t i = 0; i < sizeof work->matrix_seed; i++) {
        work->matrix_seed[i] = rho[i];
    }
    mote_status status = mote_hpke_pq_step(&job, MOTE_BUDGET_ALL);
    (void)status; /* the finish gives it again */
    return mote_hpke_pq_finish(&job, context);
}
