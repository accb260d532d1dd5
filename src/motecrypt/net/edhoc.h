/* EDHOC (RFC 9528) with static Diffie-Hellman keys on both sides (method 3) and cipher suite 2:
 * secp256r1, SHA-256, and AES-CCM with 8-byte tags.
 *
 * Start a session. Then read each message that arrives, and write the one that is due. Writing does
 * all the work that is left; to do it in slices, step the session first.
 *
 *     initiator   start, write 1             read 2, write 3             read 4, write nothing
 *     responder   start      read 1, write 2             read 3, write 4
 *
 * A session survives every message that it refuses, and still waits for the same one: anyone can
 * send a bad message, or an error. To give up instead, abort the session or wipe it. A session
 * holds secrets until it is wiped, and must not be moved while work is pending. */
#ifndef MOTE_EDHOC_H
#define MOTE_EDHOC_H

#include "motecrypt/net/edhoc/edhoc_layout.h"

MOTE_BEGIN_DECLS

/* The limit on a message, in and out. A credential that is looked up shares this room with the
 * message that names it. */
#define MOTE_EDHOC_MAX_MESSAGE_BYTES MOTE_EDHOC_BUFFER_BYTES
#define MOTE_EDHOC_MAX_KEY_ID_BYTES MOTE_EDHOC_KEY_ID_ROOM
#define MOTE_EDHOC_MAX_CONNECTION_ID_BYTES MOTE_EDHOC_CONNECTION_ID_ROOM

typedef struct mote_edhoc_role mote_edhoc_role;
typedef struct mote_edhoc_verifier mote_edhoc_verifier;

#if MOTE_MAX_BITS >= 256
#define mote_edhoc_initiator MOTE_LAYOUT_NAME(mote_edhoc_role_initiator)
#define mote_edhoc_responder MOTE_LAYOUT_NAME(mote_edhoc_role_responder)
extern const mote_edhoc_role mote_edhoc_initiator, mote_edhoc_responder;
/* Checks a CWT against the authority and the revocation list of a provisioned mote. Only a program
 * that names it links signature verification. */
extern const mote_edhoc_verifier mote_edhoc_cwt_verifier;
#else
#define mote_edhoc_initiator mote_edhoc_needs_MOTE_MAX_BITS_256
#define mote_edhoc_responder mote_edhoc_needs_MOTE_MAX_BITS_256
#endif

/* It lies in RAM, as does all that it points to, and lasts unchanged until the handshake is done.
 * Sessions may share one. Zero the members that you do not use.
 *
 * A credential is a CWT, or a CWT's claims alone (a CCS), with a secp256r1 COSE key. Where it is
 * named by key id, a CWT stands for its claims, and its signature is not looked at. */
typedef struct mote_edhoc_config {
    const mote_rng *rng;
    const mote_ec_secret *key;
    const uint8_t *credential; /* of `key`; it must have a key id */
    size_t credential_length;
    bool by_value;  /* sends the credential, which must be a CWT, and not its key id */
    bool message_4; /* the responder confirms the key; both sides must agree on this */

    /* For peers that send a key id. Copies out that credential, and sets *length. Any status but
     * MOTE_OK refuses the message with it: MOTE_ERR_PEER if the id is unknown, MOTE_ERR_BUFFER if
     * `size` is too small. The peer has not yet proved that the id is its own. */
    mote_status (*find)(void *context, uint8_t *out, size_t size, size_t *length,
                        const uint8_t *key_id, size_t key_id_length);
    void *context;

    /* For peers that send a CWT: &mote_edhoc_cwt_verifier, and the storage that it reads. */
    const mote_edhoc_verifier *verifier;
    const mote_nvm *storage;

    /* What the peer may call this session. If it is null, an initiator's is one zero byte, and a
     * responder's is empty, or a zero byte if the initiator's is empty: OSCORE needs two that
     * differ. For an empty one, give any pointer and no length. */
    const uint8_t *connection_id;
    size_t connection_id_length;
    uint8_t padding; /* bytes added to the plaintext of message 2 or 3, to hide its length */

    /* For an initiator with other EDHOC code beside this: the suites that it prefers to suite 2,
     * best first, and that the responder has refused. */
    const int16_t *preferred_suites;
    size_t preferred_suite_count;
} mote_edhoc_config;

typedef struct {
    mote_edhoc_state private_state;
} mote_edhoc;

/* `role` is &mote_edhoc_initiator or &mote_edhoc_responder. Later calls report what this refused.
 * That, and an initiator's failing generator, are the only errors that end a session. */
void mote_edhoc_start(mote_edhoc *session, const mote_edhoc_role *role,
                      const mote_edhoc_config *config);

/* Copies a message in. MOTE_OK means only that work on it is now pending: step or write gives the
 * verdict. Any other status leaves all as it was, with the last message still there to write:
 *
 *     MOTE_ERR_REPLAY    this session has accepted that message before
 *     MOTE_ERR_REFUSED   it is an error message; see mote_edhoc_peer_error
 *     MOTE_ERR_STATE     work is pending, or no message is due
 *     MOTE_ERR_SUITE, MOTE_ERR_UNSUPPORTED, MOTE_ERR_FORMAT, MOTE_ERR_LENGTH */
MOTE_CHECKED mote_status mote_edhoc_read(mote_edhoc *session, const uint8_t *message,
                                         size_t message_length);

/* Does at most `budget` slices, and at least one. Returns MOTE_PENDING, then the verdict on the
 * message that was read, until another is read. */
MOTE_CHECKED mote_status mote_edhoc_step(mote_edhoc *session, unsigned budget);

/* Finishes the work, and gives its verdict and the message to send. That is empty if none is due.
 * It can be written again until another is read, so keep a copy to retransmit after a refusal. */
MOTE_CHECKED mote_status mote_edhoc_write(mote_edhoc *session, uint8_t *out, size_t size,
                                          size_t *length);

/* Writes the error message for `cause`, and wipes the session unless `out` is refused.
 * MOTE_ERR_SUITE offers suite 2, and MOTE_ERR_PEER says that the credential is unknown; the others
 * go as text. For MOTE_ERR_REFUSED the message is empty, since an error gets no answer. */
MOTE_CHECKED mote_status mote_edhoc_abort(mote_edhoc *session, uint8_t *out, size_t size,
                                          size_t *length, mote_status cause);

/* The ERR_CODE of the last error message that was read, or 0: 1 for an unspecified error, 2 for a
 * wrong suite, 3 for an unknown credential. */
int32_t mote_edhoc_peer_error(const mote_edhoc *session);

/* Whether the handshake is done, though its last message may still have to be written. */
bool mote_edhoc_established(const mote_edhoc *session);

/* Once the peer is authenticated by message 2 or 3, else MOTE_ERR_STATE. An initiator that wants
 * one peer in particular checks the key id before it sends message 3. */
MOTE_CHECKED mote_status mote_edhoc_peer_key_id(const mote_edhoc *session, uint8_t *out,
                                                size_t size, size_t *length);
/* Once message 1 or 2 is accepted. An initiator knows its own from the start. */
MOTE_CHECKED mote_status mote_edhoc_connection_id(const mote_edhoc *session, uint8_t *out,
                                                  size_t size, size_t *length);
MOTE_CHECKED mote_status mote_edhoc_peer_connection_id(const mote_edhoc *session, uint8_t *out,
                                                       size_t size, size_t *length);

/* EDHOC_Exporter: fills `out`, at most 8,160 bytes, from an established session. Labels 0 and 1 are
 * OSCORE's, and those from 32768 are for private use. A context has at most 65,535 bytes.
 * An initiator may export while it waits for message 4, when the key is not yet confirmed. */
MOTE_CHECKED mote_status mote_edhoc_export(mote_edhoc *session, uint8_t *out, size_t size,
                                           uint16_t label, const uint8_t *context,
                                           size_t context_length);

/* EDHOC_KeyUpdate: replaces the session's key by one that does not reveal it. Both sides must use
 * the same context. */
MOTE_CHECKED mote_status mote_edhoc_key_update(mote_edhoc *session, const uint8_t *context,
                                               size_t context_length);

MOTE_END_DECLS

#endif
