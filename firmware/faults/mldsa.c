#include "../bench/signed_sources.h"
#include "faults.h"

#ifndef BENCH_SCHEME
#define BENCH_SCHEME mote_mldsa44
#endif

void faults_caller(const uint8_t *message) {
    mote_mldsa_verify_job job;
    mote_mldsa_verify_start(&job, &BENCH_SCHEME, &bench_signer, NULL, 0, &bench_signature);
    mote_mldsa_verify_update(&job, message, FAULTS_DATA_BYTES);
    faults_ignore(mote_mldsa_verify_step(&job, MOTE_BUDGET_ALL));
    FAULTS_DECIDE(&job, mote_mldsa_verify_finish);
}
