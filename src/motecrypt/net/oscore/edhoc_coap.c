#include "motecrypt/net/edhoc_coap.h"

#include "motecrypt/core/call.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"
#include "motecrypt/net/oscore/coap_message.h"

#define NEW_SESSION (MOTE_CBOR_SIMPLE | MOTE_CBOR_TRUE)

mote_status mote_edhoc_coap_parse(mote_edhoc_coap_request *request, const uint8_t *payload,
                                  size_t payload_length) {
    mote_wipe(request, sizeof *request);
    if (request == NULL || mote_input_missing(payload, payload_length)) {
        return MOTE_ERR_NULL;
    }
    if (payload_length == 0) {
        return MOTE_ERR_FORMAT;
    }
    mote_cbor_reader reader = {payload + 1, payload_length - 1, false};
    const uint8_t *id = NULL;
    size_t id_length = 0;
    if (*payload != NEW_SESSION) {
        reader = (mote_cbor_reader){payload, payload_length, false};
        id = mote_edhoc_get_id(&reader, &id_length);
    }
    if (reader.failed) {
        return MOTE_ERR_FORMAT;
    }
    if (reader.left == 0) {
        return MOTE_ERR_LENGTH;
    }
    *request = (mote_edhoc_coap_request){id, id_length, reader.next, reader.left};
    return MOTE_OK;
}

uint8_t mote_edhoc_coap_code(mote_status verdict) {
    if (verdict == MOTE_OK || verdict == MOTE_ERR_REFUSED) {
        return COAP_CHANGED;
    }
    bool is_ours = verdict == MOTE_PENDING || verdict == MOTE_ERR_NULL ||
                   verdict == MOTE_ERR_BUFFER || verdict == MOTE_ERR_OVERLAP ||
                   verdict == MOTE_ERR_RNG || verdict == MOTE_ERR_STORAGE ||
                   verdict == MOTE_ERR_UNPROVISIONED || verdict == MOTE_ERR_FULL;
    return is_ours ? COAP_SERVER_ERROR : COAP_BAD_REQUEST;
}

#if MOTE_MAX_BITS >= 256

/* Returns its length. */
static uint8_t put_prefix(uint8_t *prefix, const mote_edhoc *session) {
    mote_cbor_writer writer = {prefix, MOTE_EDHOC_COAP_MAX_PREFIX_BYTES, false};
    if (session == NULL || session->private_state.accepted == 0) {
        mote_cbor_put(&writer, MOTE_CBOR_SIMPLE, MOTE_CBOR_TRUE);
    } else {
        const mote_edhoc_connection *id = &session->private_state.peer_id;
        mote_edhoc_put_id(&writer, id->bytes, id->length);
    }
    return (uint8_t)(writer.next - prefix);
}

/* mote_edhoc_abort has this type. A program that only writes links none of its texts. */
typedef mote_status message_writer(mote_edhoc *session, uint8_t *out, size_t size, size_t *length,
                                   mote_status cause);

static mote_status write_next(mote_edhoc *session, uint8_t *out, size_t size, size_t *length,
                              mote_status cause) {
    (void)cause;
    return mote_edhoc_write(session, out, size, length);
}

static mote_status put_payload(mote_edhoc *session, uint8_t *out, size_t size, size_t *length,
                               mote_status cause, message_writer *write) {
    if (session != NULL && mote_overlap(out, size, session, sizeof *session)) {
        return mote_output_open(NULL, 0, length, 0, MOTE_ERR_OVERLAP);
    }
    uint8_t prefix[MOTE_EDHOC_COAP_MAX_PREFIX_BYTES];
    uint8_t skipped = put_prefix(prefix, session);
    mote_status status = mote_output_open(out, size, length, skipped, MOTE_OK);
    size_t written = 0;
    if (status == MOTE_OK) {
        /* With no name for the session there is no error to send, as for MOTE_ERR_REFUSED. */
        status = write(session, out + skipped, size - skipped, &written,
                       prefix[0] == NEW_SESSION ? MOTE_ERR_REFUSED : cause);
    }
    if (written != 0) {
        memcpy(out, prefix, skipped);
        written += skipped;
    }
    if (length != NULL) {
        *length = written;
    }
    return status;
}

mote_status mote_edhoc_coap_write(mote_edhoc *session, uint8_t *out, size_t size, size_t *length) {
    /* The prefix comes out of the pending work. Writing gives the verdict again. */
    while (mote_edhoc_step(session, MOTE_BUDGET_ALL) == MOTE_PENDING) {
    }
    return put_payload(session, out, size, length, MOTE_OK, write_next);
}

mote_status mote_edhoc_coap_abort(mote_edhoc *session, uint8_t *out, size_t size, size_t *length,
                                  mote_status cause) {
    if (cause <= MOTE_PENDING) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_RANGE);
    }
    return put_payload(session, out, size, length, cause, mote_edhoc_abort);
}

#endif
