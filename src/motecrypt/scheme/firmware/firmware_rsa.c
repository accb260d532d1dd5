/* The workspace first holds the key's DER, and then the signature in its last number. */
#include "motecrypt/scheme/firmware/firmware_reader.h"
#include "motecrypt/scheme/rsa/rsa_primitives.h"

static mote_rsa_verify_job *rsa_of(mote_job *head) {
    return &((mote_firmware_rsa_job *)head)->private_then.job;
}

static size_t least_work(const mote_rsa_public *key) {
    return MOTE_RSA_PUBLIC_WORDS(8 * key->private_n.length) * sizeof(mote_word);
}

static mote_status rsa_checking_slice(mote_job *head) {
    return mote_firmware_follow(head, mote_rsa_verify_step(rsa_of(head), 1));
}

static mote_status rsa_reading_slice(mote_job *head) {
    mote_firmware_reader *reader = READER_OF(head);
    const mote_rsa_public *key = reader->key;
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    mote_status status = mote_firmware_digest(reader, digest);
    if (status != MOTE_OK) {
        return status;
    }
    if (!mote_firmware_has_digest(reader, digest)) {
        return MOTE_ERR_FAULT;
    }
    if (reader->signature_length != key->private_n.length) {
        return MOTE_ERR_SIGNATURE;
    }
    mote_rsa_pss_verify_in_place(rsa_of(head), key, reader->hashing.core.hash, digest,
                                 reader->signature, reader->scheme.work, least_work(key));
    head->slice = rsa_checking_slice;
    return MOTE_PENDING;
}

static mote_status check_rsa(const mote_rsa_public *key, const mote_word *work, size_t work_size) {
    if (key == NULL || work == NULL) {
        return MOTE_ERR_NULL;
    }
    size_t bits = mote_rsa_bits(key);
    if (bits != 2048 && bits != 3072) {
        return bits == 0 ? MOTE_ERR_KEY : MOTE_ERR_UNSUPPORTED;
    }
    return work_size < least_work(key) ? MOTE_ERR_BUFFER : MOTE_OK;
}

void mote_firmware_rsa_start(mote_firmware_rsa_job *job, const mote_rsa_public *key,
                             const mote_hash *hash, const mote_firmware_slot *slot, mote_word *work,
                             size_t work_size) {
    mote_firmware_reader *reader = READER_OF(job);
    if (!mote_firmware_begin(reader, hash, slot)) {
        return;
    }
    reader->job.status = check_rsa(key, work, work_size);
    if (reader->job.status == MOTE_OK) {
        uint8_t *room = (uint8_t *)work;
        size_t width = key->private_n.length;
        size_t length;
        reader->job.slice = rsa_reading_slice;
        reader->signature_type = width == 256 ? MOTE_FIRMWARE_RSA2048 : MOTE_FIRMWARE_RSA3072;
        reader->signature = room + least_work(key) - width;
        reader->signature_length = (uint16_t)width;
        reader->key = key;
        reader->scheme.work = work;
        reader->job.status = mote_rsa_public_export_der(room, least_work(key), &length, key);
        if (reader->job.status == MOTE_OK) {
            mote_firmware_name_key(reader, room, length);
        }
    }
}

mote_status mote_firmware_rsa_step(mote_firmware_rsa_job *job, unsigned budget) {
    return mote_verify_step((mote_job *)job, budget);
}

mote_status mote_firmware_rsa_finish(mote_firmware_rsa_job *job, mote_firmware_info *info) {
    return mote_firmware_finish(READER_OF(job), sizeof *job, info);
}

MOTE_NOINLINE mote_status mote_firmware_rsa_verify(mote_firmware_info *info,
                                                   const mote_rsa_public *key,
                                                   const mote_hash *hash,
                                                   const mote_firmware_slot *slot, mote_word *work,
                                                   size_t work_size) {
    mote_firmware_rsa_job job;
    mote_firmware_rsa_start(&job, key, hash, slot, work, work_size);
    (void)mote_job_step((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_firmware_finish(READER_OF(&job), sizeof job, info);
}
