#include "motecrypt/net/oscore/coap_message.h"

#include "motecrypt/core/ct.h"

/* An option's delta and length are each a nibble. These two say that more bytes follow. */
enum {
    ONE_MORE = 13,
    TWO_MORE = 14,
    TWO_MORE_BASE = 269
};

bool mote_coap_code_is(uint8_t code, bool request) {
    if (request) {
        return code != 0 && code < COAP_CODE(1, 0);
    }
    return code >= COAP_CODE(2, 0) && code < COAP_CODE(6, 0);
}

uint8_t mote_coap_header_length(const uint8_t *message, size_t length) {
    if (length == 0) {
        return 0;
    }
    /* Less version 1 and the type, the first byte is the token's length. */
    uint8_t token = (uint8_t)((message[0] & 0xcfU) ^ 0x40U);
    uint8_t header = (uint8_t)(COAP_FIXED_BYTES + token);
    return token <= COAP_MAX_HEADER_BYTES - COAP_FIXED_BYTES && header <= length ? header : 0;
}

void mote_coap_open(mote_coap_reader *reader, const uint8_t *bytes, size_t length) {
    reader->option.number = 0;
    reader->next = bytes;
    reader->left = length;
}

MOTE_NOINLINE void mote_coap_take(mote_coap_reader *reader, size_t length) {
    if (length > reader->left) {
        reader->failed = true;
        length = reader->left;
    }
    reader->option.value = reader->next;
    reader->option.length = length;
    reader->next += length;
    reader->left -= length;
}

MOTE_NOINLINE uint8_t mote_coap_get_byte(mote_coap_reader *reader) {
    if (reader->left == 0) {
        reader->failed = true;
        return 0;
    }
    reader->left--;
    mote_declassify_bytes(reader->next, 1);
    return *reader->next++;
}

/* What a nibble stands for. It must fit 16 bits. */
static MOTE_NOINLINE uint16_t get_field(mote_coap_reader *reader, uint8_t nibble) {
    if (nibble < ONE_MORE) {
        return nibble;
    }
    uint8_t first = mote_coap_get_byte(reader);
    if (nibble == ONE_MORE) {
        return (uint16_t)(first + ONE_MORE);
    }
    uint16_t value = (uint16_t)((unsigned)first << 8 | mote_coap_get_byte(reader));
    if (nibble != TWO_MORE || value > UINT16_MAX - TWO_MORE_BASE) {
        reader->failed = true;
    }
    return (uint16_t)(value + TWO_MORE_BASE);
}

bool mote_coap_next(mote_coap_reader *reader) {
    mote_coap_option *option = &reader->option;
    option->value = reader->next;
    option->length = reader->left;
    if (reader->left == 0) {
        return false;
    }
    uint8_t head = mote_coap_get_byte(reader);
    if (head == COAP_PAYLOAD_MARKER) {
        if (reader->left == 0) {
            reader->failed = true;
        }
        return false;
    }
    uint16_t delta = get_field(reader, head >> 4);
    option->number = (uint16_t)(option->number + delta);
    if (option->number < delta) {
        reader->failed = true;
    }
    mote_coap_take(reader, get_field(reader, head & 15U));
    return !reader->failed;
}

MOTE_NOINLINE void mote_coap_put_byte(mote_coap_writer *writer, uint8_t byte) {
    if (writer->next == writer->end) {
        writer->failed = true;
    } else {
        *writer->next++ = byte;
    }
}

MOTE_NOINLINE void mote_coap_put(mote_coap_writer *writer, const uint8_t *bytes, size_t length) {
    uint8_t *to = writer->next;
    if (length > (size_t)(writer->end - to)) {
        writer->failed = true;
        return;
    }
    writer->next += length;
    while (length-- > 0) {
        *to++ = *bytes++;
    }
}

/* Writes the bytes that a delta or a length needs behind the option's head, and returns its nibble.
 */
static MOTE_NOINLINE uint8_t put_field(mote_coap_writer *writer, uint16_t value) {
    if (value < ONE_MORE) {
        return (uint8_t)value;
    }
    uint8_t nibble = ONE_MORE;
    uint8_t low = (uint8_t)(value - ONE_MORE); /* the two bases have the same low byte */
    if (value >= TWO_MORE_BASE) {
        nibble = TWO_MORE;
        mote_coap_put_byte(writer, (uint8_t)((value - TWO_MORE_BASE) >> 8));
    }
    mote_coap_put_byte(writer, low);
    return nibble;
}

void mote_coap_put_option(mote_coap_writer *writer, const mote_coap_option *option) {
    uint8_t *head = writer->next;
    mote_coap_put_byte(writer, 0);
    uint8_t nibbles =
        (uint8_t)(put_field(writer, (uint16_t)(option->number - writer->number)) << 4);
    nibbles |= put_field(writer, (uint16_t)option->length);
    if (!writer->failed) {
        *head = nibbles;
    }
    writer->number = option->number;
    mote_coap_put(writer, option->value, option->length);
}
