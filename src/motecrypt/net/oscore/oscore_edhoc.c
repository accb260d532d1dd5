/* The context of an EDHOC session (RFC 9528, A.1). */
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"

#if MOTE_MAX_BITS >= 256

enum {
    SECRET_LABEL = 0,
    SALT_LABEL = 1
};

typedef struct {
    size_t length;
    uint8_t secret[16], salt[8];
} exports;

/* Each side chose the id by which it receives. */
static mote_status fill(mote_oscore_record *record, mote_edhoc *session, exports *own) {
    mote_status status = mote_edhoc_connection_id(session, record->recipient.id + 1,
                                                  MOTE_OSCORE_ID_ROOM, &own->length);
    record->recipient.id[0] = (uint8_t)own->length;
    if (status == MOTE_OK) {
        status = mote_edhoc_peer_connection_id(session, record->sender.id + 1, MOTE_OSCORE_ID_ROOM,
                                               &own->length);
        record->sender.id[0] = (uint8_t)own->length;
    }
    if (status != MOTE_OK) {
        return status == MOTE_ERR_BUFFER ? MOTE_ERR_LENGTH : status;
    }
    if (!mote_edhoc_established(session) ||
        mote_edhoc_export(session, own->secret, sizeof own->secret, SECRET_LABEL, NULL, 0) !=
            MOTE_OK ||
        mote_edhoc_export(session, own->salt, sizeof own->salt, SALT_LABEL, NULL, 0) != MOTE_OK) {
        return MOTE_ERR_STATE;
    }
    record->id_context[0] = OSCORE_NO_ID_CONTEXT;
    return mote_oscore_set_keys(record, own->salt, sizeof own->salt, own->secret,
                                sizeof own->secret);
}

MOTE_NOINLINE mote_status mote_oscore_from_edhoc(mote_oscore *context, mote_edhoc *session) {
    if (context == NULL) {
        return MOTE_ERR_NULL;
    }
    exports own;
    mote_wipe(context, sizeof *context);
    mote_status status = fill(&context->private_state.record, session, &own);
    mote_wipe(&own, sizeof own);
    if (status == MOTE_OK) {
        context->private_state.stage = OSCORE_READY;
        mote_wipe(session, sizeof *session);
    } else {
        mote_wipe(context, sizeof *context);
    }
    return status;
}

#endif
