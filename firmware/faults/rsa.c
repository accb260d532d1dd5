/* Keys lie in flash, where the host writes them. */
#include "faults.h"

#ifndef BENCH_RSA_BITS
#define BENCH_RSA_BITS 2048
#endif

extern const uint8_t bench_rsa_bytes[];
mote_rsa_public faults_key;
mote_rsa_secret faults_secret;

/* The host provides the workspace. */
size_t faults_work_bytes(size_t signs) {
    return sizeof(mote_word) *
           (signs ? MOTE_RSA_SECRET_WORDS(BENCH_RSA_BITS) : MOTE_RSA_PUBLIC_WORDS(BENCH_RSA_BITS));
}

void faults_load(size_t length) {
    faults_ignore(
        mote_rsa_public_import(&faults_key, bench_rsa_bytes, length, MOTE_IN_FLASH, 65537));
}

void faults_load_secret(size_t length) {
    faults_ignore(
        mote_rsa_secret_import_der(&faults_secret, bench_rsa_bytes, length, MOTE_IN_FLASH));
}

void faults_caller(size_t key_length, const uint8_t *digest, const uint8_t *signature,
                   size_t length) {
    mote_word work[MOTE_RSA_PUBLIC_WORDS(BENCH_RSA_BITS)];
    mote_rsa_verify_job job;
    faults_load(key_length);
    mote_rsa_pkcs1_verify_start(&job, &faults_key, &mote_sha256, digest, FAULTS_DATA_BYTES,
                                signature, length, work, sizeof work);
    faults_ignore(mote_rsa_verify_step(&job, MOTE_BUDGET_ALL));
    FAULTS_DECIDE(&job, mote_rsa_verify_finish);
}
