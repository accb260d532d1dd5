#include "faults.h"

mote_ed25519_public faults_key;
mote_ed25519_secret faults_secret;

void faults_load(const uint8_t *key, size_t length) {
    faults_ignore(mote_ed25519_public_import(&faults_key, key, length));
}

void faults_load_secret(const uint8_t *key, size_t length) {
    faults_ignore(mote_ed25519_secret_import(&faults_secret, key, length));
}

void faults_caller(const uint8_t *key, size_t key_length, const uint8_t *message,
                   const uint8_t *signature, size_t length) {
    mote_ed25519_verify_job job;
    faults_load(key, key_length);
    mote_ed25519_verify_start(&job, &faults_key, signature, length);
    mote_ed25519_verify_update(&job, message, FAULTS_DATA_BYTES);
    faults_ignore(mote_ed25519_verify_step(&job, MOTE_BUDGET_ALL));
    FAULTS_DECIDE(&job, mote_ed25519_verify_finish);
}
