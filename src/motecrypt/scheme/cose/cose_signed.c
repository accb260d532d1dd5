/* What is signed: ["Signature1", protected, external, payload] (RFC 9052, 4.4). */
#include "motecrypt/core/call.h"
#include "motecrypt/core/flash.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/cose/cose_message.h"

static const uint8_t signature1[]
    MOTE_FLASH = {0x84, 0x6a, 'S', 'i', 'g', 'n', 'a', 't', 'u', 'r', 'e', '1'};

MOTE_STATIC_ASSERT(the_room_holds_the_first_piece,
                   sizeof signature1 + MOTE_CBOR_MAX_HEAD_BYTES <= MOTE_COSE_ROOM_BYTES);

/* RFC 9864 gives each algorithm a second number, which also names the curve. */
static int32_t first_number(int32_t algorithm) {
    return algorithm == -9    ? MOTE_COSE_ES256
           : algorithm == -19 ? MOTE_COSE_EDDSA
           : algorithm == -51 ? MOTE_COSE_ES384
                              : algorithm;
}

mote_status mote_cose_check(const mote_cose *cose, int algorithm) {
    if (cose == NULL || mote_input_missing(cose->payload, cose->payload_length) ||
        (cose->detached && cose->payload == NULL) ||
        mote_input_missing(cose->external, cose->external_length) ||
        mote_input_missing(cose->protected_header, cose->protected_header_length)) {
        return MOTE_ERR_NULL;
    }
    size_t bits = cose->payload_length | cose->external_length | cose->key_id_length |
                  cose->protected_header_length;
    if (bits != (uint32_t)bits) {
        return MOTE_ERR_LENGTH;
    }
    return first_number(cose->algorithm) == algorithm ? MOTE_OK : MOTE_ERR_KEY;
}

bool mote_cose_admit_job(void *job, size_t job_size, const mote_cose *cose, int algorithm) {
    mote_status status = mote_cose_check(cose, algorithm);
    if (job != NULL && status != MOTE_OK) {
        mote_wipe(job, job_size);
        ((mote_job *)job)->status = status;
    }
    return job != NULL && status == MOTE_OK;
}

size_t mote_cose_protected(const mote_cose *cose, uint8_t *room, const uint8_t **bytes) {
    if (cose->protected_header != NULL) {
        *bytes = cose->protected_header;
        return cose->protected_header_length;
    }
    *bytes = room;
    room[0] = MOTE_CBOR_MAP | 1;
    room[1] = MOTE_COSE_ALGORITHM;
    return 2U + mote_cbor_head(room + 2, MOTE_CBOR_NEGATIVE, (uint32_t)(-1 - cose->algorithm));
}

/* Each of the three strings is two pieces: what stands before it, and its bytes. */
size_t mote_cose_piece(const mote_cose *cose, uint8_t index, uint8_t *room, const uint8_t **bytes) {
    size_t length = index < 4 ? cose->external_length : cose->payload_length;
    *bytes = index < 4 ? cose->external : cose->payload;
    if (index < 2) {
        length = mote_cose_protected(cose, room, bytes);
    }
    if (index % 2 != 0) {
        return length;
    }
    size_t start = index == 0 ? sizeof signature1 : 0;
    mote_flash_copy(room, signature1, sizeof signature1);
    *bytes = room;
    return start + mote_cbor_head(room + start, MOTE_CBOR_BYTES, (uint32_t)length);
}

void mote_cose_hash(mote_hash_stream *stream, const mote_cose *cose) {
    for (uint8_t index = 0; index < MOTE_COSE_PIECES; index++) {
        uint8_t room[MOTE_COSE_ROOM_BYTES];
        const uint8_t *bytes;
        size_t length = mote_cose_piece(cose, index, room, &bytes);
        mote_hash_update(stream, bytes, length);
    }
}
