#include "motecrypt/scheme/firmware/firmware_reader.h"

static mote_lms_verify_job *lms_of(mote_job *head) {
    return &((mote_firmware_hss_job *)head)->private_then.job;
}

static mote_status hss_checking_slice(mote_job *head) {
    return mote_firmware_follow(head, mote_firmware_verdict(mote_lms_verify_step(lms_of(head), 1)));
}

static mote_status hss_reading_slice(mote_job *head) {
    mote_firmware_reader *reader = READER_OF(head);
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    mote_source signature;
    mote_status status = mote_firmware_digest_in_place(reader, digest, &signature);
    if (status != MOTE_OK) {
        return status;
    }
    if (!mote_firmware_has_digest(reader, digest)) {
        return MOTE_ERR_FAULT;
    }
    mote_hss_verify_start(lms_of(head), reader->key, reader->hashing.core.hash, &signature);
    mote_lms_verify_update(lms_of(head), digest,
                           MOTE_SHA256_BYTES); /* or it has refused the hash */
    head->slice = hss_checking_slice;
    return MOTE_PENDING;
}

void mote_firmware_hss_start(mote_firmware_hss_job *job, const mote_source *key,
                             const mote_hash *hash, const mote_firmware_slot *slot) {
    if (job != NULL) {
        mote_firmware_begin_in_place(READER_OF(job), key, hash, slot, MOTE_FIRMWARE_HSS);
        READER_OF(job)->job.slice = hss_reading_slice;
    }
}

mote_status mote_firmware_hss_step(mote_firmware_hss_job *job, unsigned budget) {
    return mote_verify_step((mote_job *)job, budget);
}

mote_status mote_firmware_hss_finish(mote_firmware_hss_job *job, mote_firmware_info *info) {
    return mote_firmware_finish(READER_OF(job), sizeof *job, info);
}

MOTE_NOINLINE mote_status mote_firmware_hss_verify(mote_firmware_info *info, const mote_source *key,
                                                   const mote_hash *hash,
                                                   const mote_firmware_slot *slot) {
    mote_firmware_hss_job job;
    mote_firmware_hss_start(&job, key, hash, slot);
    (void)mote_job_step((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_firmware_finish(READER_OF(&job), sizeof job, info);
}
