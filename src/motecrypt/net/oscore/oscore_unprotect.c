/* Verifying a request (8.2) or a response (8.4). Only the last step changes any state.
 *
 * The plaintext goes to the end of the output. The message then grows from the start, and the
 * writer's end follows the reader, so that nothing is overwritten before it is read. */
#include "motecrypt/core/ct.h"
#include "motecrypt/net/oscore/oscore_inner.h"
#include "motecrypt/sym/cipher/aes.h"

#define OBSERVE_BYTES 3

static MOTE_NOINLINE bool is_for_us(const mote_oscore_call *call) {
    const mote_oscore_record *record = &call->state->record;
    const mote_oscore_origin *origin = &call->origin;
    uint8_t length = record->id_context_length;
    if (origin->kid_context != NULL &&
        (length == OSCORE_NO_ID_CONTEXT || origin->kid_context_length != length ||
         !mote_oscore_same(origin->kid_context, record->id_context, length))) {
        return false;
    }
    const mote_oscore_id *id = &record->recipient.id;
    return origin->kid == NULL ||
           (origin->kid_length == id->length &&
            mote_oscore_same(origin->kid, mote_oscore_id_bytes(id), id->length));
}

/* A notification's Observe is empty, and gets a value that rises with its partial IV. */
static MOTE_NOINLINE void put_inner(mote_oscore_call *call) {
    mote_coap_option *option = &call->inner.option;
    call->writer.end = call->inner.next;
    if (option->number == COAP_OBSERVE) {
        call->observes = true;
        if (!call->is_request) {
            uint8_t width = mote_oscore_width(&call->after);
            option->length = width = width < OBSERVE_BYTES ? width : OBSERVE_BYTES;
            option->value = mote_oscore_last(&call->after, width);
        }
    }
    mote_coap_put_option(&call->writer, option);
    if (option->number == COAP_ECHO && option->length <= MOTE_OSCORE_ECHO_ROOM &&
        !call->writer.failed) {
        call->echo = call->writer.next - option->length;
        call->echo_length = (uint8_t)option->length;
    }
}

/* Outer options count only if they are of class U, and no inner one has their number. */
static MOTE_NOINLINE void merge(mote_oscore_call *call) {
    const mote_coap_option *inner = &call->inner.option;
    const mote_coap_option *outer = &call->reader.option;
    const uint8_t *end = call->writer.end;
    call->observes = false;
    call->code = mote_coap_get_byte(&call->inner);
    mote_oscore_rewind(call);
    bool has_inner = mote_coap_next(&call->inner);
    bool has_outer = mote_coap_next(&call->reader);
    call->writer.end = inner->value;
    mote_oscore_put_header(call, call->code);
    while (has_inner || has_outer) {
        if (has_inner && (!has_outer || inner->number <= outer->number)) {
            put_inner(call);
            has_inner = mote_coap_next(&call->inner);
            call->writer.end = inner->value;
        } else {
            if (outer->number != call->writer.number && mote_oscore_stays_outside(outer->number)) {
                mote_coap_put_option(&call->writer, outer);
            }
            has_outer = mote_coap_next(&call->reader);
        }
    }
    call->writer.end = end;
    mote_coap_put(&call->writer, inner->value, inner->length);
}

/* The replay window (7.4). A request with our Echo is newer than the restart, so a lost window
 * starts again from that one (B.1.2). */
static MOTE_NOINLINE mote_status accept_request(mote_oscore_call *call) {
    mote_oscore_state *state = call->state;
    int8_t ahead = mote_oscore_distance(&call->after, &state->heard);
    if (state->stage == OSCORE_AWAITING_ECHO) {
        mote_declassify_bytes(call->echo, call->echo_length);
        if (call->echo_length != sizeof state->challenge ||
            !mote_oscore_same(call->echo, state->challenge.bytes, sizeof state->challenge)) {
            return MOTE_ERR_ECHO;
        }
        state->stage = OSCORE_READY;
        state->missed = 0;
        ahead = 1;
    }
    uint32_t missed = state->missed;
    if (ahead > 0) {
        while (ahead-- > 0) {
            missed = missed << 1 | (ahead != 0);
        }
        mote_oscore_copy(&state->heard, &call->after);
        state->nonce_unused = true;
    } else {
        uint32_t bit = 1;
        while (ahead++ < 0) {
            bit <<= 1;
        }
        if ((missed & bit) == 0) {
            return MOTE_ERR_REPLAY;
        }
        missed ^= bit;
    }
    state->missed = missed;
    call->binding->stage = OSCORE_SERVING;
    call->binding->observes = call->observes;
    return MOTE_OK;
}

/* A notification without a partial IV is the oldest (7.4.1). */
static MOTE_NOINLINE mote_status accept_response(mote_oscore_call *call) {
    mote_oscore_binding *binding = call->binding;
    if (call->observes && !binding->observes) {
        return MOTE_ERR_FORMAT;
    }
    if (binding->stage != OSCORE_AWAITING_RESPONSE &&
        (binding->stage == OSCORE_ANSWERED ||
         mote_oscore_distance(&call->after, &binding->notified) <= 0)) {
        return MOTE_ERR_REPLAY;
    }
    mote_oscore_copy(&binding->notified, &call->after);
    binding->stage = call->observes ? OSCORE_AWAITING_NOTIFICATION : OSCORE_ANSWERED;
    if (call->echo_length == 0) {
        return MOTE_OK;
    }
    (void)mote_oscore_put(call->state->echo, call->echo, call->echo_length);
    call->state->echo_length = call->echo_length;
    return call->code == COAP_UNAUTHORIZED ? MOTE_ERR_ECHO : MOTE_OK;
}

static mote_status unprotect(mote_oscore_call *call) {
    mote_status status = mote_oscore_begin(call);
    if (status != MOTE_OK) {
        return status;
    }
    if (!call->is_request &&
        (call->binding->stage == 0 || call->binding->stage == OSCORE_SERVING)) {
        return MOTE_ERR_STATE;
    }
    status = mote_oscore_decode(call);
    if (status != MOTE_OK) {
        return status;
    }
    if (!is_for_us(call)) {
        return MOTE_ERR_PEER;
    }
    mote_oscore_set_cipher(call, true);
    size_t length = call->reader.left - OSCORE_TAG_BYTES;
    size_t size = (size_t)(call->writer.end - call->writer.next);
    if (size < length) {
        return MOTE_ERR_BUFFER;
    }
    uint8_t *text = call->writer.next + (size - length);
    mote_coap_open(&call->inner, text, length);
    if (!mote_ccm_crypt(text, call->reader.next, length, &call->ccm, true)) {
        return MOTE_ERR_TAG;
    }
    mote_oscore_add(&call->after, &call->number, call->has_number);
    merge(call);
    if (call->inner.failed || !mote_coap_code_is(call->code, call->is_request)) {
        return MOTE_ERR_FORMAT;
    }
    if (call->writer.failed) {
        return MOTE_ERR_BUFFER;
    }
    return call->is_request ? accept_request(call) : accept_response(call);
}

mote_status mote_oscore_unprotect_request(uint8_t *out, size_t size, size_t *length,
                                          mote_oscore_exchange *exchange, mote_oscore *context,
                                          const uint8_t *message, size_t message_length) {
    return mote_oscore_run(out, size, length, exchange, context, message, message_length, true,
                           unprotect);
}

mote_status mote_oscore_unprotect_response(uint8_t *out, size_t size, size_t *length,
                                           mote_oscore_exchange *exchange, mote_oscore *context,
                                           const uint8_t *message, size_t message_length) {
    return mote_oscore_run(out, size, length, exchange, context, message, message_length, false,
                           unprotect);
}
