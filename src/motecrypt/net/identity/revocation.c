/* The image holds the signed part of the list twice, each with a CRC. It is read and written a few
 * bytes at a time, since it may be larger than the RAM that mote_nvm_load would need for it. */
#include "motecrypt/net/revocation.h"

#include "motecrypt/core/job.h"
#include "motecrypt/core/memory.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/identity/identity_authority.h"
#include "motecrypt/net/identity/identity_image.h"
#include "motecrypt/store/nvm_check.h"

#define TAG 0x21 /* a revocation list, in version 1 */
#define SEQUENCE_AT 1
#define COUNT_AT 5
#define IDS_AT 7
#define COPY_BYTES(revocations) (IDS_AT + 2U * (revocations) + MOTE_CRC_BYTES)

MOTE_STATIC_ASSERT(image_length, MOTE_IMAGE_BYTES(3) == MOTE_IMAGE_LISTS_AT + 2 * COPY_BYTES(3));
MOTE_STATIC_ASSERT(a_revocation_job_starts_with_its_head,
                   offsetof(mote_revocation_job, private_head) == 0);
MOTE_STATIC_ASSERT(the_job_holds_a_crc,
                   sizeof(((mote_revocation_job *)0)->private_crc) == MOTE_CRC_BYTES);

/* The job's phase. While it writes a copy, `private_written` counts the bytes that are done. */
enum {
    VERIFYING_SIGNATURE,
    WRITING_FIRST_COPY,
    WRITING_SECOND_COPY,
    UPDATED
};

typedef struct {
    uint32_t sequence;
    size_t at, spare_at; /* of the copy that counts, and of the other */
    uint16_t room;       /* for so many ids */
    bool revoked;        /* the list names the id that was asked about */
} kept_list;

/* Sets `sequence` and `revoked` from the copy at `at`. One that is no newer than `rival`, which may
 * be null, counts as spoilt. */
static mote_status read_copy(kept_list *kept, const mote_nvm *storage, uint16_t id,
                             const kept_list *rival) {
    uint8_t bytes[IDS_AT];
    size_t offset = kept->at + IDS_AT;
    mote_status status = storage->read(storage->context, kept->at, bytes, IDS_AT);
    if (status != MOTE_OK) {
        return status;
    }
    uint16_t count = (uint16_t)mote_load_be(bytes + COUNT_AT, 2);
    kept->sequence = mote_load_be(bytes + SEQUENCE_AT, 4);
    if (bytes[0] != TAG || count > kept->room ||
        (rival != NULL && kept->sequence <= rival->sequence)) {
        return MOTE_ERR_UNPROVISIONED;
    }
    uint32_t crc = mote_image_crc(MOTE_CRC_START, bytes, IDS_AT);
    kept->revoked = false;
    for (; count > 0 && status == MOTE_OK; count--, offset += 2) {
        status = storage->read(storage->context, offset, bytes, 2);
        crc = mote_image_crc(crc, bytes, 2);
        kept->revoked |= mote_load_be(bytes, 2) == id;
    }
    return status == MOTE_OK ? mote_image_check_crc(storage, offset, crc) : status;
}

/* Of two sound copies the newer counts: a write that is cut short can put a spoilt one right. */
static mote_status read_kept(kept_list *kept, const mote_nvm *storage, uint16_t id) {
    mote_image_header header;
    mote_status status = mote_image_read_header(&header, storage);
    if (status != MOTE_OK) {
        return status;
    }
    kept->room = header.revocations;
    kept->at = MOTE_IMAGE_LISTS_AT;
    kept->spare_at = MOTE_IMAGE_LISTS_AT + COPY_BYTES(header.revocations);
    status = read_copy(kept, storage, id, NULL);
    if (status != MOTE_OK && status != MOTE_ERR_UNPROVISIONED) {
        return status;
    }
    kept_list second;
    second.room = kept->room;
    second.at = kept->spare_at;
    second.spare_at = kept->at;
    mote_status of_second = read_copy(&second, storage, id, status == MOTE_OK ? kept : NULL);
    if (of_second == MOTE_OK) {
        memcpy(kept, &second, sizeof second);
    }
    return of_second == MOTE_ERR_UNPROVISIONED ? status : of_second;
}

mote_status mote_revocation_check(const mote_nvm *storage, uint16_t id) {
    kept_list kept;
    mote_status status = read_kept(&kept, storage, id);
    return status == MOTE_OK && kept.revoked ? MOTE_ERR_REVOKED : status;
}

mote_status mote_revocation_sequence(uint32_t *sequence, const mote_nvm *storage) {
    kept_list kept;
    if (sequence == NULL) {
        return MOTE_ERR_NULL;
    }
    mote_status status = read_kept(&kept, storage, 0);
    *sequence = status == MOTE_OK ? kept.sequence : 0;
    return status;
}

/* Checks that the list is newer and fits. The copy that counts is to be overwritten last. */
static mote_status plan_writing(mote_revocation_job *job) {
    kept_list kept;
    mote_status status = read_kept(&kept, job->private_storage, 0);
    if (status != MOTE_OK) {
        return status;
    }
    job->private_copies[0] = kept.spare_at;
    job->private_copies[1] = kept.at;
    if (mote_load_be(job->private_list + SEQUENCE_AT, 4) <= kept.sequence) {
        return MOTE_ERR_REPLAY;
    }
    return job->private_length > IDS_AT + 2U * kept.room ? MOTE_ERR_FULL : MOTE_OK;
}

/* A byte that is right already is left alone: a list grows slowly, and cells wear. */
static mote_status write_byte(const mote_nvm *storage, size_t offset, uint8_t byte) {
    mote_status status = mote_nvm_compare(storage, offset, &byte, 1);
    return status == MOTE_ERR_STATE ? mote_nvm_write_checked(storage, offset, &byte, 1) : status;
}

static mote_status write_slice(mote_revocation_job *job) {
    size_t at = job->private_copies[job->private_head.phase - WRITING_FIRST_COPY];
    size_t next = job->private_written++, length = job->private_length;
    if (next < length + MOTE_CRC_BYTES) {
        return write_byte(job->private_storage, at + next,
                          next < length ? job->private_list[next]
                                        : job->private_crc[next - length]);
    }
    /* The CRC is that of the list as it was verified, so this also notices a reused buffer. */
    kept_list written = {.at = at, .room = (uint16_t)((length - IDS_AT) / 2)};
    mote_status status = read_copy(&written, job->private_storage, 0, NULL);
    job->private_written = 0;
    job->private_head.phase++;
    return status == MOTE_ERR_UNPROVISIONED ? MOTE_ERR_STATE : status;
}

static mote_status update_slice(mote_job *head) {
    mote_revocation_job *job = (mote_revocation_job *)head;
    mote_status status;
    if (head->phase != VERIFYING_SIGNATURE) {
        status = write_slice(job);
    } else {
        status = mote_ecdsa_verify_step(&job->private_work.verify, 1);
        if (status == MOTE_OK) {
            status = plan_writing(job); /* again: a blocking update may have come between */
            head->phase = WRITING_FIRST_COPY;
        }
    }
    return status == MOTE_OK && head->phase != UPDATED ? MOTE_PENDING : status;
}

static mote_status begin(mote_revocation_job *job, const mote_identity_ops *ops, size_t length) {
    const mote_nvm *storage = job->private_storage;
    const uint8_t *list = job->private_list;
    mote_identity_ops part;
    if (mote_identity_load_ops(&part, ops) != MOTE_OK || storage == NULL ||
        storage->write == NULL || mote_input_missing(list, length)) {
        return MOTE_ERR_NULL;
    }
    if (part.verify == NULL) {
        return MOTE_ERR_UNSUPPORTED;
    }
    if (length < IDS_AT + 2U * part.width) {
        return MOTE_ERR_LENGTH;
    }
    if (list[0] != TAG) {
        return MOTE_ERR_FORMAT;
    }
    length -= 2 * (size_t)part.width;
    if (length != IDS_AT + 2 * mote_load_be(list + COUNT_AT, 2)) {
        return MOTE_ERR_LENGTH;
    }
    job->private_length = length;
    mote_status status = plan_writing(job);
    if (status != MOTE_OK) {
        return status;
    }
    mote_store_be(job->private_crc, MOTE_CRC_BYTES, ~mote_image_crc(MOTE_CRC_START, list, length));
    mote_hash_start(&job->private_work.hash, &mote_sha256);
    mote_hash_update(&job->private_work.hash, list, length);
    return mote_authority_verify_start(&job->private_work, ops, storage, list + length);
}

void mote_revocation_update_start_with(mote_revocation_job *job, const mote_identity_ops *ops,
                                       const mote_nvm *storage, const uint8_t *list,
                                       size_t list_length) {
    if (job != NULL) {
        mote_wipe(job, sizeof *job);
        job->private_head.slice = update_slice;
        job->private_storage = storage;
        job->private_list = list;
        job->private_head.status = begin(job, ops, list_length);
    }
}

mote_status mote_revocation_update_step(mote_revocation_job *job, unsigned budget) {
    return mote_job_step((mote_job *)job, budget);
}

mote_status mote_revocation_update_finish(mote_revocation_job *job) {
    mote_status status = mote_job_result((mote_job *)job);
    mote_wipe(job, sizeof *job);
    return status;
}

MOTE_NOINLINE mote_status mote_revocation_update_with(const mote_identity_ops *ops,
                                                      const mote_nvm *storage, const uint8_t *list,
                                                      size_t list_length) {
    mote_revocation_job job;
    mote_revocation_update_start_with(&job, ops, storage, list, list_length);
    return mote_job_step(&job.private_head, MOTE_BUDGET_ALL);
}
