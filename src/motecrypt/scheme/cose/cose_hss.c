/* HSS-LMS (RFC 8778). */
#include "motecrypt/core/job.h"
#include "motecrypt/scheme/cose/cose_message.h"

void mote_cose_hss_verify_start(mote_lms_verify_job *job, const mote_source *key,
                                const mote_cose *cose) {
    if (!mote_cose_admit_job(job, sizeof *job, cose, MOTE_COSE_HSS_LMS)) {
        return;
    }
    mote_source signature = MOTE_SOURCE_IN_RAM(cose->signature, cose->signature_length);
    mote_hss_verify_start(job, key, &mote_sha256, &signature);
    for (uint8_t index = 0; index < MOTE_COSE_PIECES; index++) {
        uint8_t room[MOTE_COSE_ROOM_BYTES];
        const uint8_t *bytes;
        size_t length = mote_cose_piece(cose, index, room, &bytes);
        mote_lms_verify_update(job, bytes, length);
    }
}

MOTE_NOINLINE mote_status mote_cose_hss_verify(const mote_source *key, const mote_cose *cose) {
    mote_lms_verify_job job;
    mote_cose_hss_verify_start(&job, key, cose);
    return mote_verify_run((mote_job *)&job);
}
