#include "coap.h"

#include <string.h>

#define TYPE 0x30
#define CONFIRMABLE 0x00
#define NON_CONFIRMABLE 0x10
#define ACKNOWLEDGEMENT 0x20
#define RESET 0x30
#define VERSION_1 0x40
#define ID_AT 2
#define TOKEN_AT 4

#define URI_HOST 3
#define URI_PORT 7
#define URI_PATH 11

#define FIRST_TIMEOUT_MS 2000UL
#define RETRANSMISSIONS 4

static uint16_t next_id;

void coap_start(uint16_t first_id) {
    next_id = first_id;
}

static void set_new_id(message *of) {
    of->bytes[ID_AT] = (uint8_t)(next_id >> 8);
    of->bytes[ID_AT + 1] = (uint8_t)next_id++;
}

static size_t header_length(const message *of) {
    return TOKEN_AT + (of->bytes[0] & 15U);
}

void coap_append(message *to, const char *text) {
    while (*text != '\0' && to->length < sizeof to->bytes) {
        to->bytes[to->length++] = (uint8_t)*text++;
    }
}

void coap_post(message *request, const char *options) {
    request->bytes[0] = VERSION_1 | CONFIRMABLE | 2;
    request->bytes[CODE_AT] = CODE(0, 2);
    set_new_id(request);
    memcpy(request->bytes + TOKEN_AT, request->bytes + ID_AT, 2);
    request->length = TOKEN_AT + 2;
    coap_append(request, options);
}

void coap_answer(message *response, const message *request, uint8_t code) {
    response->length = header_length(request);
    memcpy(response->bytes, request->bytes, response->length);
    response->bytes[CODE_AT] = code;
    if ((request->bytes[0] & TYPE) == CONFIRMABLE) {
        response->bytes[0] |= ACKNOWLEDGEMENT;
    }
}

typedef struct {
    size_t at, length; /* of the value */
    uint16_t number;
} option;

static uint16_t field(const message *in, size_t *at, uint8_t nibble) {
    uint16_t more = 0;
    for (uint8_t i = 13; i <= nibble && *at < in->length; i++) {
        more = (uint16_t)(more << 8 | in->bytes[(*at)++]);
    }
    return (uint16_t)(more + (nibble < 14 ? nibble : 269));
}

/* After the last option it gives false, and the payload. */
static bool next_option(const message *in, option *found) {
    found->at += found->length;
    uint8_t head = found->at < in->length ? in->bytes[found->at++] : PAYLOAD_MARKER;
    found->length = in->length - found->at;
    if (head == PAYLOAD_MARKER) {
        return false;
    }
    found->number += field(in, &found->at, head >> 4);
    found->length = field(in, &found->at, head & 15);
    if (found->length > in->length - found->at) {
        found->length = 0;
        return false;
    }
    return true;
}

bool coap_is_for(const message *request, const char *path) {
    option found = {header_length(request), 0, 0};
    bool matches = false;
    while (next_option(request, &found)) {
        if (found.number == URI_PATH && !matches && found.length == strlen(path) &&
            memcmp(request->bytes + found.at, path, found.length) == 0) {
            matches = true;
        } else if (found.number % 2 != 0 && found.number != URI_HOST && found.number != URI_PORT) {
            return false;
        }
    }
    return matches;
}

const uint8_t *coap_payload(const message *from, size_t *length) {
    option found = {header_length(from), 0, 0};
    while (next_option(from, &found)) {
    }
    *length = found.length;
    return from->bytes + found.at;
}

/* A request that comes again gets the same response, where OSCORE would take it for a replay. */
static void handle_request(const message *request) {
    static message last, response;
    if (request->length != last.length || memcmp(request->bytes, last.bytes, last.length) != 0) {
        last = *request;
        serve(&response, request);
        if ((response.bytes[0] & TYPE) == NON_CONFIRMABLE) {
            set_new_id(&response);
        }
    }
    if (response.length != 0) {
        board_send(response.bytes, response.length);
    }
}

/* Handles a request, or gives true for any other message. */
static bool receive(message *in) {
    in->length = board_receive(in->bytes);
    if (in->length < header_length(in) || (in->bytes[0] & 0xc0) != VERSION_1) {
        return false;
    }
    if (in->bytes[CODE_AT] != 0 && in->bytes[CODE_AT] < CODE(1, 0)) {
        handle_request(in);
        return false;
    }
    if ((in->bytes[0] & TYPE) == CONFIRMABLE) {
        uint8_t type = in->bytes[CODE_AT] == 0 ? RESET : ACKNOWLEDGEMENT;
        const uint8_t empty[] = {VERSION_1 | type, 0, in->bytes[ID_AT], in->bytes[ID_AT + 1]};
        board_send(empty, sizeof empty);
    }
    return true;
}

bool coap_call(message *response, const message *request) {
    bool acknowledged = false;
    for (uint8_t tries = 0; tries <= RETRANSMISSIONS; tries++) {
        if (!acknowledged) {
            board_send(request->bytes, request->length);
        }
        for (uint32_t start = board_ms(); board_ms() - start < FIRST_TIMEOUT_MS << tries;) {
            if (!receive(response)) {
                continue;
            }
            if (response->bytes[CODE_AT] == 0) {
                acknowledged |= memcmp(response->bytes + ID_AT, request->bytes + ID_AT, 2) == 0;
            } else if (header_length(response) == header_length(request) &&
                       memcmp(response->bytes + TOKEN_AT, request->bytes + TOKEN_AT, 2) == 0) {
                return true;
            }
        }
    }
    return false;
}

void coap_idle(uint32_t ms) {
    message ignored = {{0}, 0};
    for (uint32_t start = board_ms(); board_ms() - start < ms;) {
        (void)receive(&ignored);
    }
}
