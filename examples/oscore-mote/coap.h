/* As much of CoAP (RFC 7252) as this mote needs. A CoAP stack of your own can take its place. */
#ifndef COAP_H
#define COAP_H

#include "board.h"

#define CODE(kind, detail) ((kind) << 5 | (detail))
#define CODE_AT 1
#define PAYLOAD_MARKER 0xff

typedef struct {
    uint8_t bytes[DATAGRAM_BYTES];
    size_t length;
} message;

/* Message ids and tokens count up from this, which should be random. */
void coap_start(uint16_t first_id);

/* Starts a confirmable POST. `options` are encoded, and end with the payload's marker. */
void coap_post(message *request, const char *options);

/* Starts the response to a request. */
void coap_answer(message *response, const message *request, uint8_t code);

void coap_append(message *to, const char *text);

/* Whether the path is just this one segment, and no other option must be understood. */
bool coap_is_for(const message *request, const char *path);

const uint8_t *coap_payload(const message *from, size_t *length);

/* Sends a request until it is acknowledged, and waits for its response. False if none comes. */
bool coap_call(message *response, const message *request);

/* Waits so long. */
void coap_idle(uint32_t ms);

/* The program supplies this, and both calls above use it. An empty response is not sent. */
void serve(message *response, const message *request);

#endif
