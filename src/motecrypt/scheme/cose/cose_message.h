/* What every algorithm of COSE_Sign1 shares: the message, and the bytes that are signed. */
#ifndef MOTE_COSE_MESSAGE_H
#define MOTE_COSE_MESSAGE_H

#include "motecrypt/codec/cbor.h"
#include "motecrypt/core/harden.h"
#include "motecrypt/scheme/cose.h"

enum {
    MOTE_COSE_TAG_SIGN1 = 18,
    MOTE_COSE_TAG_CWT = 61
};

/* Header parameters (RFC 9052, 3.1). */
enum {
    MOTE_COSE_ALGORITHM = 1,
    MOTE_COSE_CRITICAL = 2,
    MOTE_COSE_KEY_ID = 4
};

/* RFC 9053 and RFC 8778. */
enum {
    MOTE_COSE_ES256 = -7,
    MOTE_COSE_EDDSA = -8,
    MOTE_COSE_ES384 = -35,
    MOTE_COSE_HSS_LMS = -46
};

/* cose_split.c. Finds the four parts of a message, and reads neither header: `unprotected` is left
 * at that item. Returns false if it is malformed. */
bool mote_cose_split(mote_cose *cose, mote_cbor_reader *unprotected, const uint8_t *message,
                     size_t length);

/* cose_headers.c. Copies a caller's mote_cose for signing with this algorithm, and checks it. */
mote_status mote_cose_admit(mote_cose *copy, const mote_cose *cose, int algorithm);

/* cose_signed.c. MOTE_OK if all that is signed can be read, and the algorithm is this one. */
mote_status mote_cose_check(const mote_cose *cose, int algorithm);

/* The same ahead of a verifying job's start. If it returns false, the job is null or has failed. */
bool mote_cose_admit_job(void *job, size_t job_size, const mote_cose *cose, int algorithm);

/* The protected header's bytes, which may have to be made in `room`. Returns their length. */
#define MOTE_COSE_ROOM_BYTES 17
size_t mote_cose_protected(const mote_cose *cose, uint8_t *room, const uint8_t **bytes);

/* The Sig_structure (4.4) in the same way, as pieces that may be empty. */
#define MOTE_COSE_PIECES 6
size_t mote_cose_piece(const mote_cose *cose, uint8_t index, uint8_t *room, const uint8_t **bytes);

void mote_cose_hash(mote_hash_stream *stream, const mote_cose *cose);

/* cose_write.c. The end of a signing job: writes the message, unless `status` is an error. */
mote_status mote_cose_write(uint8_t *out, size_t size, size_t *length, const mote_cose *cose,
                            mote_status status);

#endif
