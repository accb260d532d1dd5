/* Verifying a request (8.2) or a response (8.4). Only the last step changes any state.
 *
 * The plaintext goes to the end of the output. The message then grows from the start, and the
 * writer's end follows the reader, so that nothing is overwritten before it is read. */
#include "motecrypt/core/ct.h"
#include "motecrypt/net/oscore/oscore_inner.h"
#include "motecrypt/sym/cipher/aes.h"

#define OBSERVE_BYTES 3

/* A notification's Observe is empty, and gets a value that rises with its partial IV. */
static MOTE_NOINLINE void put_inner(mote_oscore_call *call) {
    mote_coap_option *option = &call->inner.option;
    if (option->number == COAP_OBSERVE) {
        call->observes = true;
        if (!call->is_request) {
            option->value = call->after.bytes + sizeof call->after - OBSERVE_BYTES;
            option->length = OBSERVE_BYTES;
        }
    } else if (option->number == COAP_ECHO && option->length <= MOTE_OSCORE_ECHO_ROOM) {
        call->echo[0] = (uint8_t)option->length;
        (void)mote_oscore_put(call->echo + 1, option->value, call->echo[0]);
    }
    call->writer.end = call->inner.next;
    mote_coap_put_option(&call->writer, option);
}

/* Outer options count only if they are of class U, and no inner one has their number. */
static void merge(mote_oscore_call *call) {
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

/* Sets whether the number before `after` is welcome, and returns 0 unless it was. */
static MOTE_NOINLINE uint8_t mark(mote_oscore_state *state, uint8_t after, bool welcome) {
    uint8_t *byte = &state->missed[after / 8U % sizeof state->missed];
    uint8_t bit = (uint8_t)(1U << after % 8U);
    uint8_t was = *byte & bit;
    *byte = (uint8_t)((*byte ^ was) | (welcome ? bit : 0));
    return was;
}

/* The replay window (7.4). A request with our Echo is newer than the restart, so a lost window,
 * which welcomes nothing, starts again from that one (B.1.2). */
static mote_status accept_request(mote_oscore_call *call) {
    mote_oscore_state *state = call->state;
    int8_t ahead = 1;
    if (state->challenge[0] == 0) {
        ahead = mote_oscore_distance(&call->after, &state->heard);
    } else {
        mote_declassify_bytes(call->echo, sizeof call->echo);
        if (!mote_oscore_matches(state->challenge, call->echo + 1, call->echo[0])) {
            return MOTE_ERR_ECHO;
        }
        state->challenge[0] = 0;
    }
    uint8_t low = call->after.bytes[sizeof call->after - 1];
    if (ahead > 0) {
        mote_oscore_copy(&state->heard, &call->after);
        state->nonce_unused = true;
        while (--ahead > 0) {
            (void)mark(state, (uint8_t)(low - ahead), true);
        }
        (void)mark(state, low, false);
    } else if (ahead <= -MOTE_OSCORE_WINDOW || !mark(state, low, false)) {
        return MOTE_ERR_REPLAY;
    }
    mote_oscore_binding *binding = call->binding;
    binding->stage = OSCORE_SERVING;
    binding->observes = call->observes;
    return MOTE_OK;
}

/* A notification without a partial IV is the oldest (7.4.1). */
static mote_status accept_response(mote_oscore_call *call) {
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
    if (call->echo[0] == 0) {
        return MOTE_OK;
    }
    (void)mote_oscore_put(call->state->echo, call->echo, sizeof call->echo);
    return call->code == COAP_UNAUTHORIZED ? MOTE_ERR_ECHO : MOTE_OK;
}

/* All but the last step. */
static mote_status open_message(mote_oscore_call *call) {
    mote_status status = mote_oscore_decode(call);
    if (status != MOTE_OK) {
        return status;
    }
    const mote_oscore_origin *origin = &call->origin;
    if (origin->kid != NULL &&
        !mote_oscore_matches(call->state->record.recipient.id, origin->kid, origin->kid_length)) {
        return MOTE_ERR_PEER;
    }
    if (origin->kid_context != NULL &&
        !mote_oscore_matches(call->state->record.id_context, origin->kid_context,
                             origin->kid_context_length)) {
        return MOTE_ERR_PEER;
    }
    mote_oscore_set_cipher(call, &call->state->record.recipient, &call->state->record.sender);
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
    return call->writer.failed ? MOTE_ERR_BUFFER : MOTE_OK;
}

static mote_status take_request(mote_oscore_call *call) {
    call->is_request = true;
    mote_status status = mote_oscore_begin(call);
    if (status == MOTE_OK) {
        status = open_message(call);
    }
    if (status != MOTE_OK) {
        return status;
    }
    return accept_request(call);
}

static mote_status take_response(mote_oscore_call *call) {
    mote_status status = mote_oscore_begin(call);
    if (status != MOTE_OK) {
        return status;
    }
    if (call->binding->stage == 0 || call->binding->stage == OSCORE_SERVING) {
        return MOTE_ERR_STATE;
    }
    status = open_message(call);
    if (status != MOTE_OK) {
        return status;
    }
    return accept_response(call);
}

mote_status mote_oscore_unprotect_request(uint8_t *out, size_t size, size_t *length,
                                          mote_oscore_exchange *exchange, mote_oscore *context,
                                          const uint8_t *message, size_t message_length) {
    return mote_oscore_run(out, size, length, exchange, context, message, message_length,
                           take_request);
}

mote_status mote_oscore_unprotect_response(uint8_t *out, size_t size, size_t *length,
                                           mote_oscore_exchange *exchange, mote_oscore *context,
                                           const uint8_t *message, size_t message_length) {
    return mote_oscore_run(out, size, length, exchange, context, message, message_length,
                           take_response);
}
