/* CoAP messages (RFC 7252, 3), as far as OSCORE needs them. A failure sticks.
 *
 * Codes, and the numbers and lengths of options, are public even when they were encrypted. */
#ifndef MOTE_COAP_MESSAGE_H
#define MOTE_COAP_MESSAGE_H

#include "motecrypt/core/compiler.h"

enum {
    COAP_CODE_AT = 1,
    COAP_FIXED_BYTES = 4,
    COAP_MAX_HEADER_BYTES = 12, /* with the token */
    COAP_PAYLOAD_MARKER = 0xff
};

#define COAP_CODE(kind, detail) ((kind) << 5 | (detail))

enum {
    COAP_POST = COAP_CODE(0, 2),
    COAP_FETCH = COAP_CODE(0, 5),
    COAP_CHANGED = COAP_CODE(2, 4),
    COAP_CONTENT = COAP_CODE(2, 5),
    COAP_BAD_REQUEST = COAP_CODE(4, 0),
    COAP_UNAUTHORIZED = COAP_CODE(4, 1),
    COAP_BAD_OPTION = COAP_CODE(4, 2),
    COAP_TOO_LARGE = COAP_CODE(4, 13),
    COAP_SERVER_ERROR = COAP_CODE(5, 0)
};

enum {
    COAP_URI_HOST = 3,
    COAP_OBSERVE = 6,
    COAP_URI_PORT = 7,
    COAP_OSCORE = 9,
    COAP_MAX_AGE = 14,
    COAP_HOP_LIMIT = 16,
    COAP_EDHOC = 21,
    COAP_PROXY_URI = 35,
    COAP_PROXY_SCHEME = 39,
    COAP_ECHO = 252
};

/* Whether the code is a request's, or else whether it is a response's. */
bool mote_coap_code_is(uint8_t code, bool request);

/* With the token. 0 if the message does not start with a header. */
uint8_t mote_coap_header_length(const uint8_t *message, size_t length);

typedef struct {
    const uint8_t *value;
    size_t length;
    uint16_t number;
} mote_coap_option;

typedef struct {
    mote_coap_option option;
    const uint8_t *next;
    size_t left;
    bool failed;
} mote_coap_reader;

/* It leaves `failed` as it is. */
void mote_coap_open(mote_coap_reader *reader, const uint8_t *bytes, size_t length);

uint8_t mote_coap_get_byte(mote_coap_reader *reader);
/* Passes over some bytes, which become the option's value. */
void mote_coap_take(mote_coap_reader *reader, size_t length);

/* False after the last option. The value is then the payload with its marker, or is empty. */
bool mote_coap_next(mote_coap_reader *reader);

typedef struct {
    uint8_t *next;
    const uint8_t *end;
    uint16_t number; /* of the last option */
    bool failed;
} mote_coap_writer;

void mote_coap_put_byte(mote_coap_writer *writer, uint8_t byte);
/* The bytes may lie ahead in the writer's own buffer. */
void mote_coap_put(mote_coap_writer *writer, const uint8_t *bytes, size_t length);
/* Numbers must not fall. */
void mote_coap_put_option(mote_coap_writer *writer, const mote_coap_option *option);

#endif
