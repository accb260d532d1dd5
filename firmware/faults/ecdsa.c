#include "faults.h"

mote_ec_public faults_key;
mote_ec_secret faults_secret;

void faults_load(const uint8_t *key, size_t length) {
    faults_ignore(mote_ec_public_import_uncompressed(&faults_key, &BENCH_CURVE, key, length));
}

void faults_load_secret(const uint8_t *key, size_t length) {
    faults_ignore(mote_ec_secret_import(&faults_secret, &BENCH_CURVE, key, length));
}

void faults_caller(const uint8_t *key, size_t key_length, const uint8_t *digest,
                   const uint8_t *signature, size_t length) {
    mote_ecdsa_verify_job job;
    faults_load(key, key_length);
    mote_ecdsa_verify_start(&job, &BENCH_CURVE, &faults_key, digest, FAULTS_DATA_BYTES, signature,
                            length);
    faults_ignore(mote_ecdsa_verify_step(&job, MOTE_BUDGET_ALL));
    FAULTS_DECIDE(&job, mote_ecdsa_verify_finish);
}
