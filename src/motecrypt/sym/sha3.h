/* SHA-3 and SHAKE (FIPS 202). They work in every build, and are not descriptors. */
#ifndef MOTE_SHA3_H
#define MOTE_SHA3_H

#include "motecrypt/core/status.h"
#include "motecrypt/sym/hash/sponge_layout.h"

MOTE_BEGIN_DECLS

typedef MOTE_BYTE_ENUM{MOTE_SHA3_224 = 0, MOTE_SHA3_256 = 1, MOTE_SHA3_384 = 2,
                       MOTE_SHA3_512 = 3} mote_sha3_kind;

#define MOTE_SHA3_224_BYTES 28
#define MOTE_SHA3_256_BYTES 32
#define MOTE_SHA3_384_BYTES 48
#define MOTE_SHA3_512_BYTES 64

/* An unknown kind is MOTE_ERR_UNSUPPORTED. */
MOTE_CHECKED mote_status mote_sha3(uint8_t *out, size_t size, size_t *length, mote_sha3_kind kind,
                                   const void *data, size_t data_length);

typedef struct {
    mote_sponge private_sponge;
} mote_sha3_stream;

/* After a bad argument to start or update, finish returns MOTE_ERR_STATE. It wipes the stream. */
void mote_sha3_start(mote_sha3_stream *stream, mote_sha3_kind kind);
void mote_sha3_update(mote_sha3_stream *stream, const void *data, size_t data_length);
MOTE_CHECKED mote_status mote_sha3_finish(mote_sha3_stream *stream, uint8_t *out, size_t size,
                                          size_t *length);

/* These fill all of `out`. */
MOTE_CHECKED mote_status mote_shake128(uint8_t *out, size_t size, const void *data,
                                       size_t data_length);
MOTE_CHECKED mote_status mote_shake256(uint8_t *out, size_t size, const void *data,
                                       size_t data_length);

typedef struct {
    bool private_reading;
    mote_sponge private_sponge;
} mote_shake_stream;

/* The first read ends the input, and each goes on where the last one stopped. After a null argument
 * to update, or an update that follows a read, reads return MOTE_ERR_STATE. The stream gives away
 * its input, so use mote_wipe on it when done. */
void mote_shake128_start(mote_shake_stream *stream);
void mote_shake256_start(mote_shake_stream *stream);
void mote_shake_update(mote_shake_stream *stream, const void *data, size_t data_length);
MOTE_CHECKED mote_status mote_shake_read(mote_shake_stream *stream, uint8_t *out, size_t size);

MOTE_END_DECLS

#endif
