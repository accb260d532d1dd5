/* The key is read here only for its name, which can do no more than lead to a signature. The
 * verdict rests on what the signature's own job reads. */
#include "motecrypt/core/source_read.h"
#include "motecrypt/scheme/firmware/firmware_reader.h"

void mote_firmware_begin_in_place(mote_firmware_reader *reader, const mote_source *key,
                                  const mote_hash *hash, const mote_firmware_slot *slot,
                                  uint8_t signature_type) {
    if (!mote_firmware_begin(reader, hash, slot)) {
        return;
    }
    if (mote_source_missing(key)) {
        reader->job.status = MOTE_ERR_NULL;
        return;
    }
    reader->job.status = key->length != 0 ? MOTE_PENDING : MOTE_ERR_KEY;
    reader->key = key;
    reader->signature_type = signature_type;
    reader->signature = NULL; /* so the reader skips it */
    reader->signature_length = UINT16_MAX;
    reader->hashing.own.in_place.key_left = key->length;
    mote_hash_open(&reader->hashing.core, hash);
}

static MOTE_NOINLINE mote_status name_piece_of_key(mote_firmware_reader *reader) {
    const mote_source *key = reader->key;
    size_t *left = &reader->hashing.own.in_place.key_left;
    uint8_t piece[MOTE_FIRMWARE_PIECE_BYTES];
    size_t length = *left < sizeof piece ? *left : sizeof piece;
    if (mote_source_read(key, key->length - *left, piece, length) != MOTE_OK) {
        return MOTE_ERR_STORAGE;
    }
    mote_hash_feed(&reader->hashing.core, piece, length);
    *left -= length;
    if (*left == 0) {
        (void)mote_hash_close(&reader->hashing.core, reader->hashing.key_hash);
    }
    return MOTE_PENDING;
}

/* The reader has seen that the whole record lies within the slot. */
static mote_status read_signature(void *context, size_t offset, uint8_t *out, size_t length) {
    const mote_firmware_reader *reader = context;
    return reader->slot->read(reader->slot->context, reader->at + (uint32_t)offset, out, length);
}

mote_status mote_firmware_digest_in_place(mote_firmware_reader *reader, uint8_t *digest,
                                          mote_source *signature) {
    if (reader->hashing.own.in_place.key_left != 0) {
        return name_piece_of_key(reader);
    }
    bool had_signature = reader->has_signature;
    mote_status status = mote_firmware_digest(reader, digest);
    if (!had_signature) {
        reader->hashing.own.in_place.signature_at = reader->at - reader->signature_length;
    }
    if (status == MOTE_OK) {
        reader->at = reader->hashing.own.in_place.signature_at;
        *signature =
            (mote_source)MOTE_SOURCE_READ_BY(read_signature, reader, reader->signature_length);
    }
    return status;
}
