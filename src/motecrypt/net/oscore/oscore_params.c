/* A context from values that the caller gives. */
#include "motecrypt/core/call.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"

#define LEAST_SECRET_BYTES 16

static MOTE_NOINLINE mote_status set_counted(uint8_t *counted, const uint8_t *bytes, size_t length,
                                             uint8_t room) {
    if (mote_input_missing(bytes, length)) {
        return MOTE_ERR_NULL;
    }
    if (length > room) {
        return MOTE_ERR_LENGTH;
    }
    *counted = (uint8_t)length;
    (void)mote_oscore_put(counted + 1, bytes, (uint8_t)length);
    return MOTE_OK;
}

static MOTE_NOINLINE mote_status set_ids(mote_oscore_record *record,
                                         const mote_oscore_params *params) {
    if (params == NULL || params->secret == NULL ||
        mote_input_missing(params->salt, params->salt_length)) {
        return MOTE_ERR_NULL;
    }
    if (params->secret_length < LEAST_SECRET_BYTES ||
        params->salt_length > MOTE_OSCORE_MAX_SALT_BYTES) {
        return MOTE_ERR_LENGTH;
    }
    mote_status status = set_counted(record->id_context, params->id_context,
                                     params->id_context_length, MOTE_OSCORE_ID_CONTEXT_ROOM);
    if (params->id_context == NULL) {
        record->id_context[0] = OSCORE_NO_ID_CONTEXT;
    }
    if (status == MOTE_OK) {
        status = set_counted(record->sender.id, params->sender_id, params->sender_id_length,
                             MOTE_OSCORE_ID_ROOM);
    }
    if (status == MOTE_OK) {
        status = set_counted(record->recipient.id, params->recipient_id,
                             params->recipient_id_length, MOTE_OSCORE_ID_ROOM);
    }
    return status;
}

mote_status mote_oscore_derive(mote_oscore *context, const mote_oscore_params *params) {
    if (context == NULL) {
        return MOTE_ERR_NULL;
    }
    mote_oscore_state *state = &context->private_state;
    mote_wipe(context, sizeof *context);
    mote_status status = set_ids(&state->record, params);
    if (status == MOTE_OK) {
        status = mote_oscore_set_keys(&state->record, params->salt, (uint8_t)params->salt_length,
                                      params->secret, params->secret_length);
    }
    if (status == MOTE_OK) {
        state->stage = params->single_use ? OSCORE_READY : OSCORE_AWAITING_STORAGE;
    } else {
        mote_wipe(context, sizeof *context);
    }
    return status;
}
