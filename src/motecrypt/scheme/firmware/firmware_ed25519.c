#include "motecrypt/scheme/firmware/firmware_reader.h"

#if MOTE_MAX_BITS >= 256

MOTE_STATIC_ASSERT(the_reader_holds_a_signature,
                   MOTE_ECDSA_MAX_DER_BYTES >= MOTE_ED25519_SIGNATURE_BYTES);

static mote_ed25519_verify_job *ed25519_of(void *job) {
    return &((mote_firmware_ed25519_job *)job)->private_then.job;
}

static mote_status ed25519_checking_slice(mote_job *head) {
    return mote_firmware_follow(head, mote_ed25519_verify_step(ed25519_of(head), 1));
}

/* The job that this starts lies on top of the signature. */
static mote_status start_checking(mote_firmware_reader *reader) {
    uint8_t signature[MOTE_ED25519_SIGNATURE_BYTES];
    memcpy(signature, reader->signature, sizeof signature);
    mote_ed25519_verify_start(ed25519_of(reader), reader->key, signature, sizeof signature);
    return reader->signature_length == sizeof signature ? MOTE_PENDING : MOTE_ERR_SIGNATURE;
}

static mote_status ed25519_reading_slice(mote_job *head) {
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    mote_status status = mote_firmware_digest(READER_OF(head), digest);
    if (status == MOTE_OK) {
        if (!mote_firmware_has_digest(READER_OF(head), digest)) {
            return MOTE_ERR_FAULT;
        }
        uint8_t length = mote_hash_size(READER_OF(head)->hashing.core.hash);
        status = start_checking(READER_OF(head));
        mote_ed25519_verify_update(ed25519_of(head), digest, length);
        head->slice = ed25519_checking_slice;
    }
    return status;
}

static void feed_ed25519(mote_firmware_reader *reader, const uint8_t *bytes, size_t length) {
    mote_ed25519_verify_update(ed25519_of(reader), bytes, length);
}

static mote_status pure_feeding_slice(mote_job *head) {
    mote_status status = mote_firmware_feed_signed(READER_OF(head));
    if (status == MOTE_OK) {
        head->slice = ed25519_checking_slice;
        status = MOTE_PENDING;
    }
    return status;
}

static mote_status pure_finding_slice(mote_job *head) {
    mote_status status = mote_firmware_find_signature(READER_OF(head));
    if (status == MOTE_OK) {
        status = start_checking(READER_OF(head));
        READER_OF(head)->feed = feed_ed25519;
        mote_firmware_rewind(READER_OF(head));
        head->slice = pure_feeding_slice;
    }
    return status;
}

static void start_reading(mote_firmware_reader *reader, const mote_ed25519_public *key,
                          const mote_hash *hash, const mote_firmware_slot *slot,
                          mote_status (*slice)(mote_job *head)) {
    if (mote_firmware_begin(reader, hash, slot)) {
        uint8_t der[MOTE_25519_SPKI_BYTES];
        reader->job.slice = slice;
        reader->signature_type = MOTE_FIRMWARE_ED25519;
        reader->key = key;
        reader->job.status = mote_ed25519_public_export_spki(der, sizeof der, NULL, key);
        if (reader->job.status == MOTE_OK) {
            mote_firmware_name_key(reader, der, sizeof der);
        }
    }
}

void mote_firmware_ed25519_start(mote_firmware_ed25519_job *job, const mote_ed25519_public *key,
                                 const mote_hash *hash, const mote_firmware_slot *slot) {
    start_reading(READER_OF(job), key, hash, slot, ed25519_reading_slice);
}

void mote_firmware_ed25519_pure_start(mote_firmware_ed25519_job *job,
                                      const mote_ed25519_public *key, const mote_hash *hash,
                                      const mote_firmware_slot *slot) {
    start_reading(READER_OF(job), key, hash, slot, pure_finding_slice);
}

mote_status mote_firmware_ed25519_step(mote_firmware_ed25519_job *job, unsigned budget) {
    return mote_verify_step((mote_job *)job, budget);
}

mote_status mote_firmware_ed25519_finish(mote_firmware_ed25519_job *job, mote_firmware_info *info) {
    return mote_firmware_finish(READER_OF(job), sizeof *job, info);
}

static MOTE_NOINLINE mote_status run_ed25519(mote_firmware_info *info,
                                             const mote_ed25519_public *key, const mote_hash *hash,
                                             const mote_firmware_slot *slot,
                                             mote_status (*slice)(mote_job *head)) {
    mote_firmware_ed25519_job job;
    start_reading(READER_OF(&job), key, hash, slot, slice);
    (void)mote_job_step((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_firmware_finish(READER_OF(&job), sizeof job, info);
}

mote_status mote_firmware_ed25519_verify(mote_firmware_info *info, const mote_ed25519_public *key,
                                         const mote_hash *hash, const mote_firmware_slot *slot) {
    return run_ed25519(info, key, hash, slot, ed25519_reading_slice);
}

mote_status mote_firmware_ed25519_pure_verify(mote_firmware_info *info,
                                              const mote_ed25519_public *key, const mote_hash *hash,
                                              const mote_firmware_slot *slot) {
    return run_ed25519(info, key, hash, slot, pure_finding_slice);
}

#endif
