/* Deterministic CBOR (RFC 8949, 4.2.1), for public data.
 *
 * Heads are as short as they can be, lengths are definite, and arguments have at most 32 bits. The
 * reader refuses all else, but can skip floats and 64-bit numbers. The order of a map's keys is for
 * its caller to check.
 *
 * A failure sticks: later calls do nothing and return zeros, so one check at the end is enough. */
#ifndef MOTE_CBOR_H
#define MOTE_CBOR_H

#include "motecrypt/core/compiler.h"

/* The major types, as they stand in an item's first byte. */
enum {
    MOTE_CBOR_UNSIGNED = 0x00,
    MOTE_CBOR_NEGATIVE = 0x20, /* the argument is -1 - value */
    MOTE_CBOR_BYTES = 0x40,
    MOTE_CBOR_TEXT = 0x60,
    MOTE_CBOR_ARRAY = 0x80,
    MOTE_CBOR_MAP = 0xa0,
    MOTE_CBOR_TAG = 0xc0,
    MOTE_CBOR_SIMPLE = 0xe0,
    MOTE_CBOR_END = 0xff /* no item is left */
};

/* Simple values. */
#define MOTE_CBOR_TRUE 21
#define MOTE_CBOR_NULL 22

#define MOTE_CBOR_MAX_HEAD_BYTES 5

/* Starts as {bytes, length, false}. */
typedef struct {
    const uint8_t *next;
    size_t left;
    bool failed;
} mote_cbor_reader;

void mote_cbor_fail(mote_cbor_reader *reader);

/* Whether all was read, and nothing failed. */
static inline bool mote_cbor_done(const mote_cbor_reader *reader) {
    return reader->left == 0 && !reader->failed;
}

/* The type of the next item. */
uint8_t mote_cbor_peek(const mote_cbor_reader *reader);

/* Reads a head of this type, and returns its argument. */
uint32_t mote_cbor_get(mote_cbor_reader *reader, uint8_t type);
void mote_cbor_expect(mote_cbor_reader *reader, uint8_t type, uint32_t argument);

int32_t mote_cbor_get_int(mote_cbor_reader *reader);

/* A byte or text string, in place. Null after a failure. */
const uint8_t *mote_cbor_get_string(mote_cbor_reader *reader, uint8_t type, size_t *length);
/* A byte string of just this length. */
const uint8_t *mote_cbor_get_exact(mote_cbor_reader *reader, size_t length);

/* Passes over one item and all that it holds, to any depth. */
void mote_cbor_skip(mote_cbor_reader *reader);

/* Starts as {out, size, false}. */
typedef struct {
    uint8_t *next;
    size_t left;
    bool failed;
} mote_cbor_writer;

/* Writes up to MOTE_CBOR_MAX_HEAD_BYTES, and returns how many. */
uint8_t mote_cbor_head(uint8_t *out, uint8_t type, uint32_t argument);

/* Bytes that are CBOR already. They may be null if there are none. */
void mote_cbor_put_raw(mote_cbor_writer *writer, const uint8_t *bytes, size_t length);
void mote_cbor_put(mote_cbor_writer *writer, uint8_t type, uint32_t argument);
void mote_cbor_put_int(mote_cbor_writer *writer, int32_t value);
void mote_cbor_put_bytes(mote_cbor_writer *writer, const uint8_t *bytes, size_t length);

#endif
