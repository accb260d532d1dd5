/* The OSCORE option and the payload of a protected message (6). */
#include "motecrypt/codec/cbor.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"

/* Flags, a partial IV, a kid context behind its length, and a kid. With no flag it is empty. */
static MOTE_NOINLINE bool read_fields(mote_oscore_call *call) {
    mote_coap_reader *reader = &call->inner;
    mote_coap_open(reader, call->fields, call->fields_length);
    uint8_t flags = 0;
    if (call->fields_length != 0) {
        flags = mote_coap_get_byte(reader);
        if (flags == 0 || (flags & OSCORE_RESERVED) != 0) {
            return false;
        }
    }
    uint8_t width = flags & OSCORE_PIV_LENGTH;
    if (width > OSCORE_PIV_BYTES) {
        return false;
    }
    for (; width > 0; width--) {
        uint8_t byte = mote_coap_get_byte(reader);
        if (byte == 0 && width > 1 && !call->has_number) {
            return false; /* a leading zero */
        }
        call->number.bytes[sizeof call->number - width] = byte;
        call->has_number = true;
    }
    if (flags & OSCORE_HAS_KID_CONTEXT) {
        call->origin.kid_context_length = mote_coap_get_byte(reader);
        call->origin.kid_context = reader->next;
        mote_coap_take(reader, call->origin.kid_context_length);
    }
    if (flags & OSCORE_HAS_KID) {
        call->origin.kid = reader->next;
        call->origin.kid_length = reader->left;
    } else if (reader->left != 0 || call->is_request) {
        return false;
    }
    return !reader->failed && (call->has_number || !call->is_request);
}

/* A byte string of under 256 bytes, as any that EDHOC here can take. */
static void read_message_3(mote_oscore_call *call) {
    mote_coap_reader *reader = &call->reader;
    call->origin.message_3 = reader->next;
    uint8_t length = mote_coap_get_byte(reader) ^ MOTE_CBOR_BYTES;
    if (length > 24) {
        reader->failed = true;
    }
    mote_coap_take(reader, length == 24 ? mote_coap_get_byte(reader) : length);
    call->origin.message_3_length = (size_t)(reader->next - call->origin.message_3);
}

mote_status mote_oscore_decode(mote_oscore_call *call) {
    if (call->fields == NULL) {
        return MOTE_ERR_UNPROTECTED;
    }
    if (call->has_edhoc && call->is_request) {
        read_message_3(call);
    }
    bool is_sound = !call->reader.failed && call->reader.left > OSCORE_TAG_BYTES &&
                    mote_coap_code_is(call->code, call->is_request) && read_fields(call);
    return is_sound ? MOTE_OK : MOTE_ERR_FORMAT;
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
