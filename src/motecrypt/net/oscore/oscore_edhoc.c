/* The context of an EDHOC session (RFC 9528, A.1). */
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore.h"

#if MOTE_MAX_BITS >= 256

enum {
    SECRET_LABEL = 0,
    SALT_LABEL = 1
};

MOTE_NOINLINE mote_status mote_oscore_from_edhoc(mote_oscore *context, mote_edhoc *session) {
    struct {
        mote_oscore_params params;
        uint8_t secret[16], salt[8];
        uint8_t id[MOTE_EDHOC_MAX_CONNECTION_ID_BYTES], peer_id[MOTE_EDHOC_MAX_CONNECTION_ID_BYTES];
    } own;
    mote_oscore_params *params = &own.params;
    mote_wipe(context, sizeof *context);
    mote_wipe(&own, sizeof own);
    params->secret = own.secret;
    params->secret_length = sizeof own.secret;
    params->salt = own.salt;
    params->salt_length = sizeof own.salt;
    params->sender_id = own.peer_id; /* each side chose the id by which it receives */
    params->recipient_id = own.id;
    params->single_use = true;

    mote_status status =
        mote_edhoc_connection_id(session, own.id, sizeof own.id, &params->recipient_id_length);
    if (status == MOTE_OK && !mote_edhoc_established(session)) {
        status = MOTE_ERR_STATE;
    }
    if (status == MOTE_OK) {
        status = mote_edhoc_peer_connection_id(session, own.peer_id, sizeof own.peer_id,
                                               &params->sender_id_length);
    }
    if (status == MOTE_OK) {
        status = mote_edhoc_export(session, own.secret, sizeof own.secret, SECRET_LABEL, NULL, 0);
    }
    if (status == MOTE_OK) {
        status = mote_edhoc_export(session, own.salt, sizeof own.salt, SALT_LABEL, NULL, 0);
    }
    if (status == MOTE_OK) {
        status = mote_oscore_derive(context, params);
    }
    if (status == MOTE_OK) {
        mote_wipe(session, sizeof *session);
    }
    mote_wipe(&own, sizeof own);
    return status;
}

#endif
