#include "../bench/signed_sources.h"
#include "faults.h"

void faults_caller(const uint8_t *message) {
    mote_lms_verify_job job;
    mote_hss_verify_start(&job, &bench_signer, &mote_sha256, &bench_signature);
    mote_lms_verify_update(&job, message, FAULTS_DATA_BYTES);
    faults_ignore(mote_lms_verify_step(&job, MOTE_BUDGET_ALL));
    FAULTS_DECIDE(&job, mote_lms_verify_finish);
}
