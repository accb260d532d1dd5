#include "motecrypt/scheme/firmware/firmware_reader.h"

#define JOB_OF(head) ((mote_firmware_mldsa_job *)(head))

static mote_mldsa_verify_job *mldsa_of(mote_job *head) {
    return &JOB_OF(head)->private_job.private_then.job;
}

static mote_status mldsa_checking_slice(mote_job *head) {
    return mote_firmware_follow(head,
                                mote_firmware_verdict(mote_mldsa_verify_step(mldsa_of(head), 1)));
}

/* A failure stays in the signature's job, whose first step gives it. */
static mote_status mldsa_preparing_slice(mote_job *head) {
    if (mote_mldsa_verify_prepare(mldsa_of(head), 1) != MOTE_PENDING) {
        mote_mldsa_verify_update(mldsa_of(head), JOB_OF(head)->private_digest,
                                 JOB_OF(head)->private_digest_length);
        head->slice = mldsa_checking_slice;
    }
    return MOTE_PENDING;
}

static mote_status mldsa_reading_slice(mote_job *head) {
    mote_firmware_reader *reader = READER_OF(head);
    mote_source signature;
    mote_status status =
        mote_firmware_digest_in_place(reader, JOB_OF(head)->private_digest, &signature);
    if (status != MOTE_OK) {
        return status;
    }
    if (!mote_firmware_has_digest(reader, JOB_OF(head)->private_digest)) {
        return MOTE_ERR_FAULT;
    }
    JOB_OF(head)->private_digest_length = mote_hash_size(reader->hashing.core.hash);
    mote_mldsa_verify_start(mldsa_of(head), reader->scheme.set, reader->key, NULL, 0, &signature);
    head->slice = mldsa_preparing_slice;
    return MOTE_PENDING;
}

void mote_firmware_mldsa_start(mote_firmware_mldsa_job *job, const mote_mldsa *set,
                               const mote_source *key, const mote_hash *hash,
                               const mote_firmware_slot *slot) {
    mote_firmware_reader *reader = READER_OF(job);
    if (job != NULL) {
        mote_firmware_begin_in_place(reader, key, hash, slot, MOTE_FIRMWARE_MLDSA);
        reader->job.slice = mldsa_reading_slice;
        reader->scheme.set = set;
        if (set == NULL) {
            reader->job.status = MOTE_ERR_NULL;
        }
    }
}

mote_status mote_firmware_mldsa_step(mote_firmware_mldsa_job *job, unsigned budget) {
    return mote_verify_step((mote_job *)job, budget);
}

mote_status mote_firmware_mldsa_finish(mote_firmware_mldsa_job *job, mote_firmware_info *info) {
    return mote_firmware_finish(READER_OF(job), sizeof *job, info);
}

MOTE_NOINLINE mote_status mote_firmware_mldsa_verify(mote_firmware_info *info,
                                                     const mote_mldsa *set, const mote_source *key,
                                                     const mote_hash *hash,
                                                     const mote_firmware_slot *slot) {
    mote_firmware_mldsa_job job;
    mote_firmware_mldsa_start(&job, set, key, hash, slot);
    (void)mote_job_step((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_firmware_finish(READER_OF(&job), sizeof job, info);
}
