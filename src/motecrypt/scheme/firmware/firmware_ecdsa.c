#include "motecrypt/scheme/ecdsa/ecdsa_codec.h"
#include "motecrypt/scheme/firmware/firmware_reader.h"
#include "motecrypt/scheme/spki/spki_frame.h"

static mote_ecdsa_verify_job *ecdsa_of(mote_job *head) {
    return &((mote_firmware_ecdsa_job *)head)->private_then.job;
}

static mote_status ecdsa_checking_slice(mote_job *head) {
    return mote_firmware_follow(head, mote_ecdsa_verify_step(ecdsa_of(head), 1));
}

static mote_status ecdsa_reading_slice(mote_job *head) {
    mote_firmware_reader *reader = READER_OF(head);
    const mote_ec_public *key = reader->key;
    uint8_t digest[MOTE_HASH_MAX_BYTES];
    uint8_t raw[MOTE_ECDSA_MAX_BYTES];
    mote_status status = mote_firmware_digest(reader, digest);
    if (status != MOTE_OK) {
        return status;
    }
    if (!mote_firmware_has_digest(reader, digest)) {
        return MOTE_ERR_FAULT;
    }
    /* Bytes may follow the DER, as they do with `imgtool sign --pad-sig`. */
    size_t length = reader->signature_length;
    size_t width = mote_flash_byte(&key->private_curve->order_bytes);
    if (mote_ecdsa_read_der(raw, width, reader->signature, &length) != MOTE_OK) {
        return MOTE_ERR_SIGNATURE;
    }
    uint8_t digest_length = mote_hash_size(reader->hashing.core.hash);
    mote_ecdsa_verify_start_with(ecdsa_of(head), reader->scheme.ops, key, digest, digest_length,
                                 raw, 2 * width);
    mote_ecdsa_expect_digest(ecdsa_of(head), digest, digest_length);
    head->slice = ecdsa_checking_slice;
    return MOTE_PENDING;
}

void mote_firmware_ecdsa_start_with(mote_firmware_ecdsa_job *job, const mote_curve_ops *ops,
                                    const mote_named_curve *named, const mote_ec_public *key,
                                    const mote_hash *hash, const mote_firmware_slot *slot) {
    mote_firmware_reader *reader = READER_OF(job);
    if (mote_firmware_begin(reader, hash, slot)) {
        uint8_t der[MOTE_EC_MAX_SPKI_BYTES];
        reader->job.slice = ecdsa_reading_slice;
        reader->signature_type = MOTE_FIRMWARE_ECDSA;
        reader->key = key;
        reader->scheme.ops = ops;
        if (ops == NULL || named == NULL || key == NULL) {
            reader->job.status = MOTE_ERR_NULL;
        } else {
            mote_firmware_name_key(reader, der, mote_spki_write_ec(der, named, key));
        }
    }
}

mote_status mote_firmware_ecdsa_step(mote_firmware_ecdsa_job *job, unsigned budget) {
    return mote_verify_step((mote_job *)job, budget);
}

mote_status mote_firmware_ecdsa_finish(mote_firmware_ecdsa_job *job, mote_firmware_info *info) {
    return mote_firmware_finish(READER_OF(job), sizeof *job, info);
}

MOTE_NOINLINE mote_status mote_firmware_ecdsa_verify_with(
    mote_firmware_info *info, const mote_curve_ops *ops, const mote_named_curve *named,
    const mote_ec_public *key, const mote_hash *hash, const mote_firmware_slot *slot) {
    mote_firmware_ecdsa_job job;
    mote_firmware_ecdsa_start_with(&job, ops, named, key, hash, slot);
    (void)mote_job_step((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_firmware_finish(READER_OF(&job), sizeof job, info);
}
