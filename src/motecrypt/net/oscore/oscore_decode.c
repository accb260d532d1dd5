/* The OSCORE option and the payload of a protected message (6). */
#include "motecrypt/codec/cbor.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"

/* Flags, a partial IV, a kid context behind its length, and a kid. With no flag it is empty. */
static mote_status read_fields(mote_oscore_call *call) {
    mote_coap_reader *reader = &call->inner;
    mote_coap_open(reader, call->fields, call->fields_length);
    uint8_t flags = 0;
    if (reader->left != 0) {
        flags = mote_coap_get_byte(reader);
        if (flags == 0 || (flags & OSCORE_RESERVED) != 0) {
            return MOTE_ERR_FORMAT;
        }
    }
    uint8_t width = flags & OSCORE_PIV_LENGTH;
    mote_coap_take(reader, width);
    if (width > OSCORE_PIV_BYTES || reader->failed) {
        return MOTE_ERR_FORMAT;
    }
    if (width != 0) {
        if (width > 1 && *reader->option.value == 0) { /* a leading zero */
            return MOTE_ERR_FORMAT;
        }
        call->has_number = true;
        (void)mote_oscore_put(call->number.bytes + sizeof call->number - width,
                              reader->option.value, width);
    }
    if (flags & OSCORE_HAS_KID_CONTEXT) {
        mote_coap_take(reader, mote_coap_get_byte(reader));
        call->origin.kid_context = reader->option.value;
        call->origin.kid_context_length = reader->option.length;
    }
    if (flags & OSCORE_HAS_KID) {
        call->origin.kid = reader->next;
        call->origin.kid_length = reader->left;
    } else if (reader->left != 0 || call->is_request) {
        return MOTE_ERR_FORMAT;
    }
    return reader->failed || (call->is_request && !call->has_number) ? MOTE_ERR_FORMAT : MOTE_OK;
}

/* A byte string of under 256 bytes, as any that EDHOC here can take. */
static void read_message_3(mote_oscore_call *call) {
    mote_coap_reader *reader = &call->reader;
    const uint8_t *start = reader->next;
    uint8_t length = mote_coap_get_byte(reader) ^ MOTE_CBOR_BYTES;
    if (length > 24) {
        reader->failed = true;
    }
    mote_coap_take(reader, length == 24 ? mote_coap_get_byte(reader) : length);
    call->origin.message_3 = start;
    call->origin.message_3_length = (size_t)(reader->next - start);
}

mote_status mote_oscore_decode(mote_oscore_call *call) {
    if (call->fields == NULL) {
        return MOTE_ERR_UNPROTECTED;
    }
    if (call->has_edhoc && call->is_request) {
        read_message_3(call);
    }
    /* A path in an outer Proxy-Uri would overrule the protected one. */
    if (call->has_proxy_path || call->reader.failed || call->reader.left <= OSCORE_TAG_BYTES ||
        !mote_coap_code_is(call->code, call->is_request)) {
        return MOTE_ERR_FORMAT;
    }
    return read_fields(call);
}

mote_status mote_oscore_identify(mote_oscore_origin *origin, const uint8_t *message,
                                 size_t message_length) {
    mote_oscore_call call;
    mote_wipe(&call, sizeof call);
    mote_wipe(origin, sizeof *origin);
    call.is_request = true;
    call.message = message;
    call.length = message_length;
    mote_status status = origin == NULL ? MOTE_ERR_NULL : mote_oscore_scan(&call);
    if (status == MOTE_OK) {
        status = mote_oscore_decode(&call);
    }
    if (status == MOTE_OK) {
        *origin = call.origin;
    }
    return status;
}
