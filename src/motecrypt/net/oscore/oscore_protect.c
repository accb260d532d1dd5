/* Protecting a request (8.1) or a response (8.3). */
#include "motecrypt/net/oscore/oscore_inner.h"
#include "motecrypt/sym/cipher/aes.h"

/* Makes the OSCORE option the one to add. */
static MOTE_NOINLINE void add_fields(mote_oscore_call *call) {
    const mote_oscore_record *record = &call->state->record;
    uint8_t *next = call->new_fields;
    if (call->has_number) {
        uint8_t flags = mote_oscore_width(&call->number);
        next = mote_oscore_put(next + 1, mote_oscore_last(&call->number, flags), flags);
        if (call->is_request) {
            if (record->id_context_length != OSCORE_NO_ID_CONTEXT) {
                flags |= OSCORE_HAS_KID_CONTEXT;
                *next++ = record->id_context_length;
                next = mote_oscore_put(next, record->id_context, record->id_context_length);
            }
            flags |= OSCORE_HAS_KID;
            next = mote_oscore_put(next, mote_oscore_id_bytes(&record->sender.id),
                                   record->sender.id.length);
        }
        call->new_fields[0] = flags;
    }
    call->added.number = COAP_OSCORE;
    call->added.value = call->new_fields;
    call->added.length = (size_t)(next - call->new_fields);
}

/* A request returns the peer's Echo. A response has ours, while the window is lost. */
static void add_echo(mote_oscore_call *call) {
    const mote_oscore_state *state = call->state;
    const uint8_t *value = state->echo;
    uint8_t length = state->echo_length;
    if (!call->is_request) {
        value = state->challenge.bytes;
        length = state->stage == OSCORE_AWAITING_ECHO ? sizeof state->challenge : 0;
    }
    call->added.number = length != 0 ? COAP_ECHO : 0;
    call->added.value = value;
    call->added.length = length;
}

/* Copies the inner or the outer options. The added one goes among them, unless its number is 0 or
 * the message has its own. Observe goes in both, and inside a response it is empty (4.1.3.5). */
static MOTE_NOINLINE void copy_options(mote_oscore_call *call, bool inner) {
    mote_coap_option *option = &call->reader.option;
    mote_oscore_rewind(call);
    call->writer.number = 0;
    for (;;) {
        bool has_more = mote_coap_next(&call->reader);
        if (call->added.number > call->writer.number &&
            (!has_more || call->added.number < option->number)) {
            mote_coap_put_option(&call->writer, &call->added);
        }
        if (!has_more) {
            return;
        }
        if (option->number != COAP_OBSERVE) {
            if (mote_oscore_stays_outside(option->number) == inner) {
                continue;
            }
        } else if (inner && !call->is_request) {
            option->length = 0;
        }
        mote_coap_put_option(&call->writer, option);
    }
}

static uint8_t outer_code(const mote_oscore_call *call) {
    if (call->is_request) {
        return call->observes ? COAP_FETCH : COAP_POST;
    }
    return call->observes ? COAP_CONTENT : COAP_CHANGED;
}

/* The context decides this, so that no copy of an exchange can use a nonce again. */
static bool takes_request_nonce(const mote_oscore_call *call) {
    return !call->is_request && !call->observes && call->state->nonce_unused &&
           mote_oscore_distance(&call->state->heard, &call->binding->request) == 1;
}

static mote_status take_number(mote_oscore_state *state) {
    if (state->next.bytes[0] != 0) {
        return MOTE_ERR_EXHAUSTED;
    }
    if (state->keep != NULL && mote_oscore_distance(&state->next, &state->record.bound) >= 0) {
        mote_status status = state->keep(state);
        if (status != MOTE_OK) {
            return status;
        }
    }
    mote_oscore_add(&state->next, &state->next, 1);
    return MOTE_OK;
}

mote_status mote_oscore_seal(mote_oscore_call *call) {
    call->has_number = !takes_request_nonce(call);
    mote_oscore_copy(&call->number, &call->state->next);
    mote_oscore_put_header(call, outer_code(call));
    add_fields(call);
    copy_options(call, false);
    mote_coap_put_byte(&call->writer, COAP_PAYLOAD_MARKER);
    uint8_t *text = call->writer.next;
    mote_coap_put_byte(&call->writer, call->code);
    add_echo(call);
    copy_options(call, true);
    mote_coap_put(&call->writer, call->reader.option.value, call->reader.option.length);
    if (call->writer.failed || (size_t)(call->writer.end - call->writer.next) < OSCORE_TAG_BYTES) {
        return MOTE_ERR_BUFFER;
    }

    if (call->has_number) {
        mote_status status = take_number(call->state);
        if (status != MOTE_OK) {
            return status;
        }
    } else {
        call->state->nonce_unused = false;
    }
    mote_oscore_set_cipher(call, false);
    (void)mote_ccm_crypt(text, text, (size_t)(call->writer.next - text), &call->ccm, false);
    call->writer.next += OSCORE_TAG_BYTES;
    return MOTE_OK;
}

static mote_status protect(mote_oscore_call *call) {
    mote_status status = mote_oscore_begin(call);
    if (status != MOTE_OK) {
        return status;
    }
    mote_oscore_binding *binding = call->binding;
    if (call->is_request) {
        binding->stage = OSCORE_AWAITING_RESPONSE;
        binding->observes = call->observes;
    } else if (binding->stage != OSCORE_SERVING) {
        return MOTE_ERR_STATE;
    }
    if (call->observes > binding->observes || !mote_coap_code_is(call->code, call->is_request)) {
        return MOTE_ERR_FORMAT;
    }
    if (call->fields != NULL || call->has_edhoc || call->has_proxy_path) {
        return MOTE_ERR_UNSUPPORTED;
    }
    status = mote_oscore_seal(call);
    if (status == MOTE_OK && call->is_request) {
        call->state->echo_length = 0;
    }
    return status;
}

mote_status mote_oscore_protect_request(uint8_t *out, size_t size, size_t *length,
                                        mote_oscore_exchange *exchange, mote_oscore *context,
                                        const uint8_t *message, size_t message_length) {
    return mote_oscore_run(out, size, length, exchange, context, message, message_length, true,
                           protect);
}

mote_status mote_oscore_protect_response(uint8_t *out, size_t size, size_t *length,
                                         const mote_oscore_exchange *exchange, mote_oscore *context,
                                         const uint8_t *message, size_t message_length) {
    /* Protecting a response only reads the exchange. */
    return mote_oscore_run(out, size, length, (mote_oscore_exchange *)exchange, context, message,
                           message_length, false, protect);
}
