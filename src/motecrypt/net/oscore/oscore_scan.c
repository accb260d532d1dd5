/* What OSCORE needs to know of a CoAP message, protected or not. */
#include "motecrypt/net/oscore/oscore_inner.h"

bool mote_oscore_stays_outside(uint16_t number) {
    return number == COAP_URI_HOST || number == COAP_URI_PORT || number == COAP_HOP_LIMIT ||
           number == COAP_PROXY_URI || number == COAP_PROXY_SCHEME;
}

/* Whether a URI is anything but scheme://authority. */
static bool has_path(const mote_coap_option *uri) {
    uint8_t seen = 0; /* of "://" */
    for (const uint8_t *letter = uri->value; letter != uri->value + uri->length; letter++) {
        if (seen == 0 || seen == 3) {
            if (*letter == '/' || *letter == '?') {
                return true;
            }
            seen |= *letter == ':';
        } else if (*letter == '/') {
            seen++;
        } else {
            return true;
        }
    }
    return seen != 3;
}

MOTE_NOINLINE void mote_oscore_rewind(mote_oscore_call *call) {
    mote_coap_open(&call->reader, call->message + call->header_length,
                   call->length - call->header_length);
}

void mote_oscore_put_header(mote_oscore_call *call, uint8_t code) {
    uint8_t *header = call->writer.next;
    mote_coap_put(&call->writer, call->message, call->header_length);
    if (!call->writer.failed) {
        header[COAP_CODE_AT] = code;
    }
}

MOTE_NOINLINE mote_status mote_oscore_read_header(mote_oscore_call *call) {
    if (call->message == NULL) {
        return MOTE_ERR_NULL;
    }
    call->header_length = mote_coap_header_length(call->message, call->length);
    if (call->header_length == 0) {
        return MOTE_ERR_FORMAT;
    }
    call->code = call->message[COAP_CODE_AT];
    return MOTE_OK;
}

mote_status mote_oscore_scan(mote_oscore_call *call) {
    mote_status status = mote_oscore_read_header(call);
    if (status != MOTE_OK) {
        return status;
    }
    if (call->length > MOTE_OSCORE_MAX_MESSAGE_BYTES) {
        return MOTE_ERR_LENGTH;
    }
    const mote_coap_option *option = &call->reader.option;
    mote_oscore_rewind(call);
    for (uint16_t last = 0; mote_coap_next(&call->reader); last = option->number) {
        /* No option that goes outside may be repeated. */
        if (option->number == last &&
            (last == COAP_OBSERVE || last == COAP_OSCORE || mote_oscore_stays_outside(last))) {
            return MOTE_ERR_FORMAT;
        }
        if (option->number == COAP_OBSERVE) {
            if (option->length > 3) {
                return MOTE_ERR_FORMAT;
            }
            call->observes = true;
        } else if (option->number == COAP_OSCORE) {
            call->fields = option->value;
            call->fields_length = option->length;
        } else if (option->number == COAP_EDHOC) {
            call->has_edhoc = true;
        } else if (option->number == COAP_PROXY_URI && has_path(option)) {
            call->has_proxy_path = true;
        }
    }
    return call->reader.failed ? MOTE_ERR_FORMAT : MOTE_OK;
}
