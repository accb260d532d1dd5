/* The responses to a refused request (7.4, 8.2, B.1.2). */
#include "motecrypt/net/oscore/oscore_inner.h"

/* In a message's first byte. */
enum {
    NON_CONFIRMABLE = 0x10,
    ACKNOWLEDGEMENT = 0x20
};

static uint8_t code_for(mote_status cause) {
    if (cause == MOTE_ERR_FORMAT) {
        return COAP_BAD_OPTION;
    }
    if (cause == MOTE_ERR_TAG) {
        return COAP_BAD_REQUEST;
    }
    if (cause == MOTE_ERR_BUFFER || cause == MOTE_ERR_LENGTH) {
        return COAP_TOO_LARGE;
    }
    if (cause == MOTE_ERR_PEER || cause == MOTE_ERR_REPLAY || cause == MOTE_ERR_UNPROTECTED) {
        return COAP_UNAUTHORIZED;
    }
    return COAP_SERVER_ERROR;
}

static MOTE_NOINLINE mote_status check_answerable(mote_oscore_call *call) {
    mote_status status = call->out == NULL ? MOTE_ERR_NULL : mote_oscore_read_header(call);
    if (status == MOTE_OK &&
        ((call->message[0] & ACKNOWLEDGEMENT) || !mote_coap_code_is(call->code, true))) {
        status = MOTE_ERR_FORMAT;
    }
    return status;
}

/* A Max-Age of 0 keeps it out of caches. The code is left to the caller. */
static mote_status put_error(mote_oscore_call *call) {
    mote_status status = check_answerable(call);
    if (status != MOTE_OK) {
        return status;
    }
    call->inner.option.number = COAP_MAX_AGE;
    mote_oscore_put_header(call, 0);
    mote_coap_put_option(&call->writer, &call->inner.option);
    return call->writer.failed ? MOTE_ERR_BUFFER : MOTE_OK;
}

/* Turns the call round: from the request, to a 4.01 with its header and nothing else. Protecting
 * adds the Echo. Like the request it has a number, since that may be a replay. */
static mote_status put_challenge(mote_oscore_call *call) {
    call->is_request = true;
    mote_status status = mote_oscore_begin(call);
    if (status == MOTE_OK) {
        status = check_answerable(call);
    }
    if (status == MOTE_OK) {
        status = call->state->challenge[0] != 0 ? mote_oscore_decode(call) : MOTE_ERR_STATE;
    }
    if (status != MOTE_OK) {
        return status;
    }
    mote_oscore_copy(&call->binding->request, &call->number);
    call->is_request = call->observes = false;
    call->length = call->header_length;
    call->code = COAP_UNAUTHORIZED;
    return mote_oscore_seal(call);
}

mote_status mote_oscore_refuse(uint8_t *out, size_t size, size_t *length, mote_status cause,
                               mote_oscore *context, const uint8_t *message,
                               size_t message_length) {
    mote_oscore_exchange exchange;
    mote_status status =
        mote_oscore_run(out, size, length, &exchange, context, message, message_length,
                        cause == MOTE_ERR_ECHO ? put_challenge : put_error);
    if (status == MOTE_OK) {
        if ((out[0] & NON_CONFIRMABLE) == 0) {
            out[0] |= ACKNOWLEDGEMENT;
        }
        if (cause != MOTE_ERR_ECHO) {
            out[COAP_CODE_AT] = code_for(cause);
        }
    }
    return status;
}
