/* EDHOC (RFC 9528) with static Diffie-Hellman keys on both sides (method 3), in the cipher suites
 * 0, 2 and 3.
 *
 * Start a session. Then read each message that arrives, and write the one that is due. Writing does
 * all the work that is left; to do it in slices, step the session first.
 *
 *     initiator   start, write 1             read 2, write 3             read 4, write nothing
 *     responder   start      read 1, write 2             read 3, write 4
 *
 * A session survives every message that it refuses, and still waits for the same one: anyone can
 * send a bad message, or an error. The exception is error code 0, which ends it. To give up, abort
 * the session or wipe it. A session holds secrets until it is wiped, and must not be moved while
 * work is pending. */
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
typedef struct mote_edhoc_suite mote_edhoc_suite;
typedef struct mote_edhoc_verifier mote_edhoc_verifier;

#if MOTE_MAX_BITS >= 256
#define mote_edhoc_initiator MOTE_LAYOUT_NAME(mote_edhoc_role_initiator)
#define mote_edhoc_responder MOTE_LAYOUT_NAME(mote_edhoc_role_responder)
extern const mote_edhoc_role mote_edhoc_initiator, mote_edhoc_responder;
/* All have SHA-256 and AES-CCM. Suite 0 is on X25519, and the others are on secp256r1. Suite 3 has
 * tags of 16 bytes, and the others of 8. A program links only those that it names. */
extern const mote_edhoc_suite mote_edhoc_suite_0, mote_edhoc_suite_2, mote_edhoc_suite_3;
/* Checks a CWT against the authority and the revocation list of a provisioned mote. Only a program
 * that names it links signature verification. */
extern const mote_edhoc_verifier mote_edhoc_cwt_verifier;
#else
#define mote_edhoc_initiator mote_edhoc_needs_MOTE_MAX_BITS_256
#define mote_edhoc_responder mote_edhoc_needs_MOTE_MAX_BITS_256
#endif

/* An item of external authorization data (EAD). */
typedef struct {
    int32_t label;        /* negative if the receiver must understand it; 0 is padding */
    const uint8_t *value; /* null if it has none */
    size_t value_length;
} mote_edhoc_item;

/* It lies in RAM, as does all that it points to, and lasts unchanged until the handshake is done.
 * Sessions may share one. Zero the members that you do not use.
 *
 * A credential is a CWT, or a CWT's claims alone (a CCS), with a COSE key on the suite's curve.
 * Where it is named by key id, a CWT's signature is not looked at. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): initializers rely on this order */
typedef struct mote_edhoc_config {
    const mote_rng *rng;
    const mote_ec_secret *key; /* for suites 2 and 3 */
    const uint8_t *credential; /* of our key; it needs a key id, unless it goes by value */
    size_t credential_length;
    bool by_value;  /* sends the credential, and not its key id */
    bool message_4; /* the responder confirms the key; both sides must agree on this */

    /* For peers that send a key id. Copies out that credential, and sets *length. Any status but
     * MOTE_OK refuses the message with it: MOTE_ERR_PEER if the id is unknown, MOTE_ERR_BUFFER if
     * `size` is too small. The peer has not yet proved that the id is its own. */
    mote_status (*find)(void *context, uint8_t *out, size_t size, size_t *length,
                        const uint8_t *key_id, size_t key_id_length);
    void *context; /* for every function here */

    /* For peers that send a CWT: &mote_edhoc_cwt_verifier, and the storage that it reads. */
    const mote_edhoc_verifier *verifier;
    const mote_nvm *storage;

    /* What the peer may call this session. If it is null, an initiator's is one zero byte, and a
     * responder's is empty, or a zero byte if the initiator's is empty: OSCORE needs two that
     * differ. For an empty one, give any pointer and no length. */
    const uint8_t *connection_id;
    size_t connection_id_length;
    uint8_t padding; /* bytes added to the plaintext of message 2 or 3, to hide its length */

    /* For an initiator with other EDHOC code beside this: the suites that it prefers to ours,
     * best first, and that the responder has refused. Of several choices, the first one's count. */
    const int16_t *preferred_suites;
    size_t preferred_suite_count;

#if MOTE_MAX_BITS >= 256
    const mote_x25519_secret *x25519_key; /* for suite 0 */
#endif

    /* By key id, a CWT is itself what both sides authenticate (CRED_x), as the RFC has it. Without
     * this its claims are, as in pairing. Both sides must agree on this. */
    bool whole_cwt;

    /* For peers that send a CCS, or a CWT where there is no verifier. Any status but MOTE_OK
     * refuses the message with it. `key_id` is null if it has none. The peer has proved nothing
     * yet. */
    mote_status (*trust)(void *context, const uint8_t *credential, size_t credential_length,
                         const uint8_t *key_id, size_t key_id_length);

    /* Gets each item of message 1 to 4 but padding: of 2 to 4 once the message is authenticated.
     * MOTE_ERR_UNSUPPORTED passes over an item, unless that is critical. Any other status but
     * MOTE_OK refuses the message with it. If this is null, no item is understood. Forget
     * the items of a message that is then refused: the next may come from someone else. */
    mote_status (*take_item)(void *context, uint8_t message, const mote_edhoc_item *item);
    /* Points to the items to send in that message, and returns how many. They are copied at once.
     * If they do not fit, the session ends with MOTE_ERR_LENGTH. */
    size_t (*give_items)(void *context, uint8_t message, const mote_edhoc_item **items);
} mote_edhoc_config;

/* Suites 2 and 3 may share a configuration. */
typedef struct mote_edhoc_choice {
    const mote_edhoc_suite *suite;
    const mote_edhoc_config *config;
} mote_edhoc_choice;

typedef struct {
    mote_edhoc_state private_state;
} mote_edhoc;

/* Starts with suite 2. `role` is &mote_edhoc_initiator or &mote_edhoc_responder. Later calls report
 * what this refused. That, an initiator's failing generator, items of ours that do not fit, and
 * error code 0 are the only errors that end a session. */
void mote_edhoc_start(mote_edhoc *session, const mote_edhoc_role *role,
                      const mote_edhoc_config *config);

/* The same with one to three different suites, which last as a configuration does. A responder
 * takes any of them. An initiator selects the first. */
void mote_edhoc_start_with(mote_edhoc *session, const mote_edhoc_role *role,
                           const mote_edhoc_choice *choices, uint8_t choice_count);

/* For an initiator whose message 1 got error code 2: starts again with the first of its suites that
 * the responder offered. Write the new message 1. MOTE_ERR_SUITE if there is no other, or no such
 * error, and the session is then as it was. */
MOTE_CHECKED mote_status mote_edhoc_renegotiate(mote_edhoc *session);

/* Copies a message in. MOTE_OK means only that work on it is now pending: step or write gives the
 * verdict. Any other status leaves all as it was, with the last message still there to write,
 * unless the message is error code 0:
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

/* Writes the error message for `cause`, and wipes the session unless `out` is refused or the
 * session has ended by itself, which leaves no key. A responder's MOTE_ERR_SUITE offers our suites,
 * and MOTE_ERR_PEER says that the key id is unknown; the others go as text. For MOTE_ERR_REFUSED,
 * and an initiator's MOTE_ERR_SUITE, the message is empty, since an error gets no answer. */
MOTE_CHECKED mote_status mote_edhoc_abort(mote_edhoc *session, uint8_t *out, size_t size,
                                          size_t *length, mote_status cause);

/* The ERR_CODE of the last error message that was read, or 0: 1 for an unspecified error, 2 for a
 * wrong suite, 3 for an unknown credential. */
int32_t mote_edhoc_peer_error(const mote_edhoc *session);

/* Whether the handshake is done, though its last message may still have to be written. */
bool mote_edhoc_established(const mote_edhoc *session);

/* Once the peer is authenticated by message 2 or 3, else MOTE_ERR_STATE. An initiator that wants
 * one peer in particular checks the key id before it sends message 3. It is empty for a credential
 * that came by value without one. */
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
