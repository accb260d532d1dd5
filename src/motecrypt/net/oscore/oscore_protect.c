/* Protecting a request (8.1) or a response (8.3). */
#include "motecrypt/net/oscore/oscore_inner.h"
#include "motecrypt/sym/cipher/aes.h"

/* The OSCORE option's value, for a message with a number. Returns where it ends. */
static uint8_t *put_fields(uint8_t *start, const mote_oscore_call *call) {
    uint8_t *next = mote_oscore_put_number(start + 1, &call->number);
    uint8_t flags = (uint8_t)(next - start - 1);
    if (call->is_request) {
        const uint8_t *id = call->state->record.id_context;
        if (*id != OSCORE_NO_ID_CONTEXT) {
            flags |= OSCORE_HAS_KID_CONTEXT;
            next = mote_oscore_put(next, id, (uint8_t)(1 + *id));
        }
        flags |= OSCORE_HAS_KID;
        id = call->state->record.sender.id;
        next = mote_oscore_put(next, id + 1, *id);
    }
    *start = flags;
    return next;
}

/* Makes the OSCORE option the one to add. */
static void add_fields(mote_oscore_call *call) {
    mote_coap_option *added = &call->inner.option;
    added->number = COAP_OSCORE;
    added->value = call->new_fields;
    added->length = 0;
    if (call->has_number) {
        added->length = (size_t)(put_fields(call->new_fields, call) - added->value);
    }
}

/* A request returns the peer's Echo. A response has ours, while the window is lost. */
static void add_echo(mote_oscore_call *call) {
    const uint8_t *echo = call->is_request ? call->state->echo : call->state->challenge;
    uint8_t length = *echo;
    uint8_t number = length != 0 ? COAP_ECHO : 0;
    call->inner.option.number = number;
    call->inner.option.length = length;
    call->inner.option.value = echo + 1;
}

/* Copies the inner or the outer options. The added one goes among them, unless its number is 0 or
 * the message has its own. Observe goes in both, and inside a response it is empty (4.1.3.5). */
static MOTE_NOINLINE void copy_options(mote_oscore_call *call, bool inner) {
    mote_coap_option *option = &call->reader.option;
    mote_oscore_rewind(call);
    call->writer.number = 0;
    for (;;) {
        bool has_more = mote_coap_next(&call->reader);
        if (call->inner.option.number > call->writer.number &&
            (!has_more || call->inner.option.number < option->number)) {
            mote_coap_put_option(&call->writer, &call->inner.option);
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
    size_t length = (size_t)(call->writer.next - text);
    mote_coap_put(&call->writer, call->echo, OSCORE_TAG_BYTES); /* any bytes, as room for the tag */
    if (call->writer.failed) {
        return MOTE_ERR_BUFFER;
    }

    if (call->has_number) {
        mote_status status = take_number(call->state);
        if (status != MOTE_OK) {
            return status;
        }
    }
    mote_oscore_set_cipher(call, &call->state->record.sender, &call->state->record.recipient);
    (void)mote_ccm_crypt(text, text, length, &call->ccm, false);
    return MOTE_OK;
}

static mote_status check_plain(mote_oscore_call *call) {
    mote_status status = mote_oscore_begin(call);
    if (status != MOTE_OK) {
        return status;
    }
    if (call->fields != NULL || call->has_edhoc || call->has_proxy_path) {
        return MOTE_ERR_UNSUPPORTED;
    }
    return mote_coap_code_is(call->code, call->is_request) ? MOTE_OK : MOTE_ERR_FORMAT;
}

static mote_status send_request(mote_oscore_call *call) {
    call->is_request = call->has_number = true;
    mote_status status = check_plain(call);
    if (status == MOTE_OK) {
        status = mote_oscore_seal(call);
    }
    if (status == MOTE_OK) {
        mote_oscore_binding *binding = call->binding;
        binding->stage = OSCORE_AWAITING_RESPONSE;
        binding->observes = call->observes;
        call->state->echo[0] = 0;
    }
    return status;
}

static mote_status send_response(mote_oscore_call *call) {
    mote_status status = check_plain(call);
    if (status != MOTE_OK) {
        return status;
    }
    const mote_oscore_binding *binding = call->binding;
    if (binding->stage != OSCORE_SERVING) {
        return MOTE_ERR_STATE;
    }
    if (call->observes && !binding->observes) {
        return MOTE_ERR_FORMAT;
    }
    /* The context knows whether the nonce is unused, so no copy of an exchange can use it again. */
    bool is_newest = mote_oscore_distance(&call->state->heard, &binding->request) == 1;
    call->has_number = call->observes || !is_newest || !call->state->nonce_unused;
    status = mote_oscore_seal(call);
    /* Also after a notification: a response without a number would count as older (7.4.1). */
    if (status == MOTE_OK && is_newest) {
        call->state->nonce_unused = false;
    }
    return status;
}

mote_status mote_oscore_protect_request(uint8_t *out, size_t size, size_t *length,
                                        mote_oscore_exchange *exchange, mote_oscore *context,
                                        const uint8_t *message, size_t message_length) {
    return mote_oscore_run(out, size, length, exchange, context, message, message_length,
                           send_request);
}

mote_status mote_oscore_protect_response(uint8_t *out, size_t size, size_t *length,
                                         const mote_oscore_exchange *exchange, mote_oscore *context,
                                         const uint8_t *message, size_t message_length) {
    /* Protecting a response only reads the exchange. */
    return mote_oscore_run(out, size, length, (mote_oscore_exchange *)exchange, context, message,
                           message_length, send_response);
}
