/* EDHOC over CoAP (RFC 9528, A.2). The client POSTs to /.well-known/edhoc, with a prefix that tells
 * the server which session is meant. A response's payload is a bare message: the server takes it
 * from mote_edhoc_write or mote_edhoc_abort, and the client gives it to mote_edhoc_read. */
#ifndef MOTE_EDHOC_COAP_H
#define MOTE_EDHOC_COAP_H

#include "motecrypt/net/edhoc.h"

MOTE_BEGIN_DECLS

/* For the Content-Format option. */
#define MOTE_EDHOC_COAP_REQUEST_FORMAT 65  /* application/cid-edhoc+cbor-seq */
#define MOTE_EDHOC_COAP_RESPONSE_FORMAT 64 /* application/edhoc+cbor-seq */

#define MOTE_EDHOC_COAP_MAX_PREFIX_BYTES (1 + MOTE_EDHOC_MAX_CONNECTION_ID_BYTES)

/* For a client: mote_edhoc_write, as the payload of a request. It is empty if no message is due. */
MOTE_CHECKED mote_status mote_edhoc_coap_write(mote_edhoc *session, uint8_t *out, size_t size,
                                               size_t *length);

/* For a client: mote_edhoc_abort, likewise. The payload is also empty if no message has been
 * accepted, since the server's name for the session is then unknown. */
MOTE_CHECKED mote_status mote_edhoc_coap_abort(mote_edhoc *session, uint8_t *out, size_t size,
                                               size_t *length, mote_status cause);

/* It points into the payload. */
typedef struct {
    const uint8_t *connection_id; /* our own, of the session that is meant; null for a new one */
    size_t connection_id_length;
    const uint8_t *message;
    size_t message_length;
} mote_edhoc_coap_request;

/* For a server. MOTE_ERR_FORMAT without a prefix, and MOTE_ERR_LENGTH without a message. */
MOTE_CHECKED mote_status mote_edhoc_coap_parse(mote_edhoc_coap_request *request,
                                               const uint8_t *payload, size_t payload_length);

/* For a server: the code of its response, for the verdict on a request. That is 2.04 for MOTE_OK
 * and for the client's error message, 5.00 for a fault of our own, and otherwise 4.00. */
uint8_t mote_edhoc_coap_code(mote_status verdict);

MOTE_END_DECLS

#endif
