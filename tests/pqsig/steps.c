/* Either job on a board, over a key and a signature that the test has written to flash. */
#include "motecrypt.h"
#include "motecrypt/core/flash.h"

extern const uint8_t bench_signed_room[];

static union {
    mote_lms_verify_job lms;
    mote_mldsa_verify_job mldsa;
} job;
static mote_source key, signature;

static mote_status read_flash(void *bytes, size_t offset, uint8_t *out, size_t length) {
    mote_flash_copy(out, (const uint8_t *)bytes + offset, length);
    return MOTE_OK;
}

void place(size_t key_length, size_t signature_length, bool by_callback) {
    key = (mote_source)MOTE_SOURCE_IN_FLASH(bench_signed_room, key_length);
    signature = (mote_source)MOTE_SOURCE_IN_FLASH(bench_signed_room + key_length, signature_length);
    key.read = signature.read = by_callback ? read_flash : NULL;
}

mote_lms_verify_job *start_lms(void) {
    mote_hss_verify_start(&job.lms, &key, &mote_sha256, &signature);
    return &job.lms;
}

mote_mldsa_verify_job *start_mldsa(const mote_mldsa *set, const uint8_t *context, size_t length) {
    mote_mldsa_verify_start(&job.mldsa, set, &key, context, length, &signature);
    return &job.mldsa;
}
