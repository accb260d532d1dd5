#include "motecrypt/scheme/firmware/firmware_reader.h"

#include "motecrypt/core/ct.h"
#include "motecrypt/core/wipe.h"

#define IMAGE_MAGIC 0x96f3b83dUL
#define TRAILER_MAGIC 0x6907
#define PROTECTED_MAGIC 0x6908
#define RECORD_HEAD_BYTES 4

/* Places in the header. */
enum {
    AT_LOAD_ADDRESS = 4,
    AT_HEADER_LENGTH = 8,
    AT_PROTECTED_LENGTH = 10,
    AT_PAYLOAD_LENGTH = 12,
    AT_FLAGS = 16,
    AT_MAJOR = 20,
    AT_MINOR = 21,
    AT_REVISION = 22,
    AT_BUILD = 24
};

/* Types of records. */
enum {
    RECORD_KEY_HASH = 0x01,
    RECORD_KEY = 0x02,
    RECORD_SHA256 = 0x10, /* SHA-384 and SHA-512 are the next two */
    RECORD_SECURITY_COUNTER = 0x50
};

/* What comes once the unparsed bytes have been fed. */
enum {
    NEXT_HEADER,
    NEXT_TRAILER_RECORD,
    NEXT_END_OF_KEY,
    NEXT_PROTECTED_AREA,
    NEXT_PROTECTED_RECORD
};

static uint16_t load16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | (unsigned)bytes[1] << 8);
}

static MOTE_NOINLINE uint32_t load32(const uint8_t *bytes) {
    return load16(bytes) | (uint32_t)load16(bytes + 2) << 16;
}

/* The one place that reads the slot. It skips the bytes if `out` is null. This and the functions
 * below give MOTE_PENDING when all is well. */
static mote_status fetch(mote_firmware_reader *reader, uint8_t *out, size_t length) {
    const mote_firmware_slot *slot = reader->slot;
    uint32_t offset = reader->at;
    reader->at += (uint32_t)length;
    if (reader->at < offset || reader->at > slot->size) {
        return MOTE_ERR_LENGTH;
    }
    if (out != NULL && length != 0) {
        if (slot->read(slot->context, offset, out, length) != MOTE_OK) {
            return MOTE_ERR_STORAGE;
        }
        if (reader->feed != NULL) {
            reader->feed(reader, out, length);
        }
    }
    return MOTE_PENDING;
}

static mote_status feed_unparsed(mote_firmware_reader *reader) {
    uint8_t piece[MOTE_FIRMWARE_PIECE_BYTES];
    size_t length = reader->unparsed < sizeof piece ? (size_t)reader->unparsed : sizeof piece;
    reader->unparsed -= (uint32_t)length;
    return fetch(reader, piece, length);
}

static void feed_hash(mote_firmware_reader *reader, const uint8_t *bytes, size_t length) {
    mote_hash_feed(&reader->hashing.core, bytes, length);
}

static void open_hash(mote_firmware_reader *reader) {
    mote_hash_open(&reader->hashing.core, reader->hashing.core.hash);
    reader->feed = feed_hash;
}

static bool same_digest(const mote_firmware_reader *reader, const uint8_t *a, const uint8_t *b) {
    return mote_ct_equal_bytes(a, b, mote_hash_size(reader->hashing.core.hash)) != 0;
}

static mote_status open_area(mote_firmware_reader *reader, uint16_t magic) {
    uint8_t head[RECORD_HEAD_BYTES];
    mote_status status = fetch(reader, head, sizeof head);
    if (status != MOTE_PENDING) {
        return status;
    }
    reader->area_left = (uint16_t)(load16(head + 2) - sizeof head);
    return load16(head) == magic && load16(head + 2) >= sizeof head ? status : MOTE_ERR_FORMAT;
}

/* Reads a record's type and length, and takes the whole record off its area. */
static mote_status open_record(mote_firmware_reader *reader, uint8_t *head) {
    if (reader->area_left < RECORD_HEAD_BYTES) {
        return MOTE_ERR_FORMAT;
    }
    reader->area_left -= RECORD_HEAD_BYTES;
    mote_status status = fetch(reader, head, RECORD_HEAD_BYTES);
    if (status == MOTE_PENDING) {
        if (load16(head + 2) > reader->area_left) {
            return MOTE_ERR_FORMAT;
        }
        reader->area_left -= load16(head + 2);
    }
    return status;
}

static mote_status read_header(mote_firmware_reader *reader) {
    const uint8_t *header = reader->header;
    mote_status status = fetch(reader, reader->header, sizeof reader->header);
    if (status != MOTE_PENDING) {
        return status;
    }
    if (load32(header) != IMAGE_MAGIC ||
        load16(header + AT_HEADER_LENGTH) < MOTE_FIRMWARE_HEADER_BYTES) {
        return MOTE_ERR_FORMAT;
    }
    uint32_t payload = load32(header + AT_PAYLOAD_LENGTH);
    reader->at = payload + load16(header + AT_HEADER_LENGTH) + load16(header + AT_PROTECTED_LENGTH);
    reader->job.phase = NEXT_TRAILER_RECORD;
    return reader->at < payload ? MOTE_ERR_LENGTH : open_area(reader, TRAILER_MAGIC);
}

/* Nothing in the trailer is signed, so all that it can do is lead to a signature. That is the first
 * one behind a record that names our key. */
static mote_status read_trailer_record(mote_firmware_reader *reader) {
    uint8_t head[RECORD_HEAD_BYTES];
    mote_status status = open_record(reader, head);
    if (status != MOTE_PENDING) {
        return status;
    }
    uint16_t type = load16(head);
    uint16_t length = load16(head + 2);
    uint8_t digest_length = mote_hash_size(reader->hashing.core.hash);
    if (type == RECORD_KEY) {
        open_hash(reader);
        reader->unparsed = length;
        reader->job.phase = NEXT_END_OF_KEY;
        return status;
    }
    if (type == reader->signature_type && reader->names_key && !reader->has_signature) {
        if (length > reader->signature_length) {
            return MOTE_ERR_FORMAT;
        }
        reader->signature_length = length;
        reader->has_signature = true;
        return fetch(reader, reader->signature, length);
    }
    uint8_t *named = mote_hash_spare(&reader->hashing.core);
    uint8_t *out = NULL;
    if (length == digest_length && type == RECORD_KEY_HASH) {
        out = named;
    } else if (length == digest_length && type == RECORD_SHA256 + (digest_length - 32U) / 16) {
        out = reader->hashing.claimed_digest;
    }
    status = fetch(reader, out, length);
    if (type == RECORD_KEY_HASH) {
        reader->names_key = out != NULL && same_digest(reader, named, reader->hashing.key_hash);
    }
    return status;
}

mote_status mote_firmware_find_signature(mote_firmware_reader *reader) {
    mote_hash_core *core = &reader->hashing.core;
    if (reader->unparsed != 0) {
        return feed_unparsed(reader);
    }
    if (reader->job.phase == NEXT_HEADER) {
        return read_header(reader);
    }
    if (reader->job.phase == NEXT_END_OF_KEY) {
        (void)mote_hash_close(core, mote_hash_spare(core));
        reader->names_key = same_digest(reader, mote_hash_spare(core), reader->hashing.key_hash);
        reader->feed = NULL;
        reader->job.phase = NEXT_TRAILER_RECORD;
        return MOTE_PENDING;
    }
    if (reader->area_left != 0) {
        return read_trailer_record(reader);
    }
    return core->failure != MOTE_OK || reader->has_signature ? core->failure : MOTE_ERR_KEY;
}

void mote_firmware_rewind(mote_firmware_reader *reader) {
    const uint8_t *header = reader->header;
    reader->at = MOTE_FIRMWARE_HEADER_BYTES;
    reader->unparsed = load32(header + AT_PAYLOAD_LENGTH) +
                       (uint16_t)(load16(header + AT_HEADER_LENGTH) - MOTE_FIRMWARE_HEADER_BYTES);
    reader->job.phase = NEXT_PROTECTED_AREA;
    reader->feed(reader, header, MOTE_FIRMWARE_HEADER_BYTES);
}

static mote_status read_protected_record(mote_firmware_reader *reader) {
    uint8_t head[RECORD_HEAD_BYTES];
    mote_status status = open_record(reader, head);
    if (status != MOTE_PENDING) {
        return status;
    }
    if (load16(head) != RECORD_SECURITY_COUNTER) {
        reader->unparsed = load16(head + 2);
        return status;
    }
    return load16(head + 2) == sizeof reader->security_counter
               ? fetch(reader, reader->security_counter, sizeof reader->security_counter)
               : MOTE_ERR_FORMAT;
}

/* Where the signed bytes end, and the trailer starts. */
static inline uint32_t signed_length(const uint8_t *header) {
    return load32(header + AT_PAYLOAD_LENGTH) + load16(header + AT_HEADER_LENGTH) +
           load16(header + AT_PROTECTED_LENGTH);
}

mote_status mote_firmware_feed_signed(mote_firmware_reader *reader) {
    if (reader->unparsed != 0) {
        return feed_unparsed(reader);
    }
    uint16_t length = load16(reader->header + AT_PROTECTED_LENGTH);
    if (reader->job.phase == NEXT_PROTECTED_AREA && length != 0) {
        reader->job.phase = NEXT_PROTECTED_RECORD;
        mote_status status = open_area(reader, PROTECTED_MAGIC);
        bool agrees = reader->area_left == (uint16_t)(length - RECORD_HEAD_BYTES);
        return status != MOTE_PENDING || agrees ? status : MOTE_ERR_FORMAT;
    }
    if (reader->area_left != 0) {
        return read_protected_record(reader);
    }
    /* Or a skip could have the signed payload read from behind the forger's own. */
    return !MOTE_HARDEN || reader->at == signed_length(reader->header) ? MOTE_OK : MOTE_ERR_FAULT;
}

#if MOTE_HARDEN

/* Without it, a signed image could pass as the payload behind any header. */
static bool has_fed_header(const mote_hash_core *core) {
    return !mote_hash_is_md(core->hash) ||
           core->state.md.count.parts.fill == MOTE_FIRMWARE_HEADER_BYTES;
}

/* The key's name has served, and is neither zeros nor anything signed. */
static void close_digest(mote_firmware_reader *reader, uint8_t *digest) {
    uint8_t *kept = reader->hashing.key_hash;
    memcpy(digest, kept, mote_hash_close(&reader->hashing.core, kept));
}

bool mote_firmware_has_digest(const mote_firmware_reader *reader, const uint8_t *digest) {
    return same_digest(reader, digest, reader->hashing.key_hash);
}

#else
#define has_fed_header(core) true
#define close_digest(reader, digest) (void)mote_hash_close(&(reader)->hashing.core, digest)
#endif

mote_status mote_firmware_digest(mote_firmware_reader *reader, uint8_t *digest) {
    mote_status status;
    if (reader->job.phase < NEXT_PROTECTED_AREA) {
        status = mote_firmware_find_signature(reader);
        if (status != MOTE_OK) {
            return status;
        }
        open_hash(reader);
        mote_firmware_rewind(reader);
        return has_fed_header(&reader->hashing.core) ? MOTE_PENDING : MOTE_ERR_FAULT;
    }
    status = mote_firmware_feed_signed(reader);
    if (status != MOTE_OK) {
        return status;
    }
    close_digest(reader, digest);
    status = reader->hashing.core.failure;
    return status != MOTE_OK || same_digest(reader, digest, reader->hashing.claimed_digest)
               ? status
               : MOTE_ERR_DIGEST;
}

bool mote_firmware_begin(mote_firmware_reader *reader, const mote_hash *hash,
                         const mote_firmware_slot *slot) {
    if (reader == NULL) {
        return false;
    }
    mote_wipe(reader, sizeof *reader);
    reader->slot = slot;
    reader->signature = reader->hashing.own.signature;
    reader->signature_length = sizeof reader->hashing.own.signature;
    reader->hashing.core.hash = hash;
    reader->job.status = slot == NULL || slot->read == NULL ? MOTE_ERR_NULL : mote_hash_check(hash);
    return reader->job.status == MOTE_OK;
}

void mote_firmware_name_key(mote_firmware_reader *reader, const uint8_t *der, size_t length) {
    mote_hash_core *core = &reader->hashing.core;
    mote_hash_open(core, core->hash);
    mote_hash_feed(core, der, length);
    (void)mote_hash_close(core, reader->hashing.key_hash);
    reader->job.status = length != 0 ? MOTE_PENDING : MOTE_ERR_KEY;
}

MOTE_AS_WRITTEN mote_status mote_firmware_end(MOTE_SKIPPED_RESULT mote_firmware_reader *reader,
                                              size_t size, mote_firmware_info *info) {
    mote_status status = info == NULL ? MOTE_ERR_NULL : mote_job_result((mote_job *)reader);
    mote_wipe(info, sizeof *info);
    if (status == MOTE_OK) {
        const uint8_t *header = reader->header;
        info->load_address = load32(header + AT_LOAD_ADDRESS);
        info->payload_offset = load16(header + AT_HEADER_LENGTH);
        info->payload_length = load32(header + AT_PAYLOAD_LENGTH);
        info->flags = load32(header + AT_FLAGS);
        info->major = header[AT_MAJOR];
        info->minor = header[AT_MINOR];
        info->revision = load16(header + AT_REVISION);
        info->build = load32(header + AT_BUILD);
        info->security_counter = load32(reader->security_counter);
    }
#if MOTE_HARDEN
    if (info == NULL && reader != NULL) {
        reader->job.status = status;
    }
    return mote_verify_finish((mote_job *)reader, size);
#else
    mote_wipe(reader, size);
    return status;
#endif
}
