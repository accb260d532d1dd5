#include "faults.h"

mote_ed25519_public faults_key;
mote_ed25519_secret faults_secret;

void faults_load(const uint8_t *key, size_t length) {
    faults_ignore(mote_ed25519_public_import(&faults_key, key, length));
}

void faults_load_secret(const uint8_t *key, size_t length) {
    faults_ignore(mote_ed25519_secret_import(&faults_secret, key, length));
}

/* The first three are the import's as they stand. A skip among a caller's own arguments could point
 * it at zeros, and the library cannot know. */
void faults_caller(mote_ed25519_public *key, const uint8_t *bytes, size_t length,
                   const uint8_t *message, const uint8_t *signature) {
    mote_ed25519_verify_job job;
    faults_ignore(mote_ed25519_public_import(key, bytes, length));
    mote_ed25519_verify_start(&job, key, signature, MOTE_ED25519_SIGNATURE_BYTES);
    mote_ed25519_verify_update(&job, message, FAULTS_DATA_BYTES);
    faults_ignore(mote_ed25519_verify_step(&job, MOTE_BUDGET_ALL));
    FAULTS_DECIDE(&job, mote_ed25519_verify_finish);
}
