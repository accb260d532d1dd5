#include "motecrypt/codec/bytes.h"
#include "motecrypt/codec/cbor.h"

void mote_cbor_fail(mote_cbor_reader *reader) {
    reader->left = 0;
    reader->failed = true;
}

MOTE_NOINLINE uint8_t mote_cbor_peek(const mote_cbor_reader *reader) {
    return reader->left == 0 ? MOTE_CBOR_END : *reader->next & 0xe0U;
}

static MOTE_NOINLINE const uint8_t *take(mote_cbor_reader *reader, uint32_t length) {
    if (reader->failed || length > reader->left) {
        mote_cbor_fail(reader);
        return NULL;
    }
    const uint8_t *bytes = reader->next;
    reader->next += length;
    reader->left -= (size_t)length;
    return bytes;
}

uint32_t mote_cbor_get(mote_cbor_reader *reader, uint8_t type) {
    if (reader->left != 0 && mote_cbor_peek(reader) == type) {
        uint8_t small = *reader->next++ & 0x1fU;
        reader->left--;
        if (small < 24) {
            return small;
        }
        uint8_t width = (uint8_t)(1U << (small - 24));
        const uint8_t *bytes = small <= 26 && type != MOTE_CBOR_SIMPLE ? take(reader, width) : NULL;
        /* In the shortest form, the argument needs the upper half of its bytes. */
        if (bytes != NULL && (width == 1 ? *bytes >= 24 : mote_load_be(bytes, width / 2) != 0)) {
            return mote_load_be(bytes, width);
        }
    }
    mote_cbor_fail(reader);
    return 0;
}

void mote_cbor_expect(mote_cbor_reader *reader, uint8_t type, uint32_t argument) {
    if (mote_cbor_get(reader, type) != argument) {
        mote_cbor_fail(reader);
    }
}

int32_t mote_cbor_get_int(mote_cbor_reader *reader) {
    bool negative = mote_cbor_peek(reader) == MOTE_CBOR_NEGATIVE;
    uint32_t argument = mote_cbor_get(reader, negative ? MOTE_CBOR_NEGATIVE : MOTE_CBOR_UNSIGNED);
    if (reader->failed || argument > 0x7fffffffUL) {
        mote_cbor_fail(reader);
        return 0;
    }
    return negative ? -1 - (int32_t)argument : (int32_t)argument;
}

const uint8_t *mote_cbor_get_string(mote_cbor_reader *reader, uint8_t type, size_t *length) {
    uint32_t argument = mote_cbor_get(reader, type);
    const uint8_t *bytes = take(reader, argument);
    *length = bytes == NULL ? 0 : (size_t)argument;
    return bytes;
}

const uint8_t *mote_cbor_get_exact(mote_cbor_reader *reader, size_t length) {
    mote_cbor_expect(reader, MOTE_CBOR_BYTES, (uint32_t)length);
    return take(reader, (uint32_t)length);
}

/* Passes over a head that mote_cbor_get cannot read: a float, or an integer or tag of 64 bits. */
static bool skip_wide_head(mote_cbor_reader *reader, uint8_t type) {
    uint8_t small = reader->left == 0 ? 0 : *reader->next & 0x1fU;
    bool is_float = type == MOTE_CBOR_SIMPLE && small >= 25 && small <= 27;
    bool is_wide = small == 27 && (type <= MOTE_CBOR_NEGATIVE || type == MOTE_CBOR_TAG);
    if (!is_float && !is_wide) {
        return false;
    }
    const uint8_t *head = take(reader, 1U + (1U << (small - 24)));
    if (is_wide && head != NULL && mote_load_be(head + 1, 4) == 0) {
        mote_cbor_fail(reader);
    }
    return true;
}

/* Each item takes a byte at least, which bounds the count of those still owed. */
void mote_cbor_skip(mote_cbor_reader *reader) {
    for (size_t owed = 1; owed != 0 && !reader->failed; owed--) {
        uint8_t type = mote_cbor_peek(reader);
        uint32_t argument = skip_wide_head(reader, type) ? 0 : mote_cbor_get(reader, type);
        if (type == MOTE_CBOR_BYTES || type == MOTE_CBOR_TEXT) {
            (void)take(reader, argument);
        } else if (type == MOTE_CBOR_TAG) {
            owed++;
        } else if (type == MOTE_CBOR_ARRAY || type == MOTE_CBOR_MAP) {
            for (uint8_t i = type == MOTE_CBOR_MAP ? 2 : 1; i > 0; i--) {
                if (owed - 1 > reader->left || argument > reader->left - (owed - 1)) {
                    mote_cbor_fail(reader);
                    return;
                }
                owed += (size_t)argument;
            }
        }
    }
}
