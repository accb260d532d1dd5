/* OSCORE (RFC 8613) with AES-CCM-16-64-128 and HKDF-SHA-256. See docs/guides/oscore.md.
 *
 * The calls turn a whole CoAP message, as a UDP datagram holds it, into a protected one and back.
 * They keep its type, message id and token. Retransmission and duplicates are the CoAP stack's.
 *
 *     client   protect_request                                      unprotect_response
 *     server                     unprotect_request, protect_response
 *
 * One context serves both roles. Never copy one: the two would use the same nonces. An output
 * that overlaps another argument is MOTE_ERR_OVERLAP. */
#ifndef MOTE_OSCORE_H
#define MOTE_OSCORE_H

#include "motecrypt/net/edhoc.h"
#include "motecrypt/net/oscore/oscore_layout.h"

MOTE_BEGIN_DECLS

#define MOTE_OSCORE_MAX_ID_BYTES MOTE_OSCORE_ID_ROOM
#define MOTE_OSCORE_MAX_ID_CONTEXT_BYTES MOTE_OSCORE_ID_CONTEXT_ROOM
#define MOTE_OSCORE_MAX_SALT_BYTES 64
/* The limit on a message that goes in. */
#define MOTE_OSCORE_MAX_MESSAGE_BYTES 65280U
/* The most that protecting adds, with the longest ids and Echo. Unprotecting never adds. */
#define MOTE_OSCORE_MAX_OVERHEAD_BYTES 96
/* How many of a peer's sequence numbers, up to the newest, are accepted out of order. */
#define MOTE_OSCORE_WINDOW 32

/* The security context that we share with one peer. It holds keys until it is wiped. */
typedef struct {
    mote_oscore_state private_state;
} mote_oscore;

/* Ties the responses to their request. Keep it beside the token, and use it only with the context
 * that filled it. It holds no secret. */
typedef struct {
    mote_oscore_binding private_binding;
} mote_oscore_exchange;

/* Zero the members that you do not use. */
typedef struct {
    const uint8_t *secret; /* the master secret: at least 16 bytes */
    size_t secret_length;
    const uint8_t *salt;
    size_t salt_length;
    const uint8_t *sender_id; /* ours. The two must differ, and one may be empty */
    size_t sender_id_length;
    const uint8_t *recipient_id;
    size_t recipient_id_length;
    const uint8_t *id_context; /* null for none, which is not the same as an empty one */
    size_t id_context_length;
    /* A promise that no context ever came from these values, nor will, even after a restart.
     * Without it, the context gives MOTE_ERR_STATE until mote_oscore_store has succeeded. */
    bool single_use;
} mote_oscore_params;

/* MOTE_ERR_LENGTH for a short secret or a long salt or id, and MOTE_ERR_RANGE for equal ids. */
MOTE_CHECKED mote_status mote_oscore_derive(mote_oscore *context, const mote_oscore_params *params);

/* The context of an established session (RFC 9528, A.1), whose connection ids become the ids. On
 * success it wipes the session, so that no second context can come from it: first write its last
 * message, and ask it who the peer is. */
MOTE_CHECKED mote_status mote_oscore_from_edhoc(mote_oscore *context, mote_edhoc *session);

#define MOTE_OSCORE_NVM_BYTES MOTE_NVM_BYTES(MOTE_OSCORE_RECORD_BYTES)

/* Puts a new context into storage, and from now on writes there once in `reserve` + 1 sequence
 * numbers. These go on from those of the record that it replaces, so a fixed secret may be derived
 * and stored at each start-up. Without `single_use` the storage must hold a record or be erased to
 * 0xff, or it is MOTE_ERR_UNPROVISIONED. Any failure wipes the context. `nvm` must stay valid,
 * and serves one context at a time: wipe the one that it had. */
MOTE_CHECKED mote_status mote_oscore_store(mote_oscore *context, const mote_nvm *nvm,
                                           uint16_t reserve);

/* After a restart: brings a stored context back. MOTE_ERR_STATE if there is none. The replay window
 * is lost, so requests give MOTE_ERR_ECHO until the peer has answered a challenge. */
MOTE_CHECKED mote_status mote_oscore_load(mote_oscore *context, const mote_nvm *nvm,
                                          uint16_t reserve);

/* Fills `exchange`. MOTE_ERR_FORMAT unless the message is a CoAP request, and MOTE_ERR_UNSUPPORTED
 * if it has an OSCORE or EDHOC option, or a Proxy-Uri with a path or a query. */
MOTE_CHECKED mote_status mote_oscore_protect_request(uint8_t *out, size_t size, size_t *length,
                                                     mote_oscore_exchange *exchange,
                                                     mote_oscore *context, const uint8_t *message,
                                                     size_t message_length);

/* Takes one response, or an observation's notifications from older to newer. Others are
 * MOTE_ERR_REPLAY. MOTE_ERR_ECHO is a genuine challenge, and ends the exchange: protect the request
 * again, and it will carry the answer. Every other refusal changes nothing. */
MOTE_CHECKED mote_status mote_oscore_unprotect_response(uint8_t *out, size_t size, size_t *length,
                                                        mote_oscore_exchange *exchange,
                                                        mote_oscore *context,
                                                        const uint8_t *message,
                                                        size_t message_length);

/* What a request says of its sender, none of it proved yet. It points into the message. */
typedef struct {
    const uint8_t *kid; /* the recipient id of the context to use */
    size_t kid_length;
    const uint8_t *kid_context; /* its ID context, or null if the request names none */
    size_t kid_context_length;
    /* Null unless the request is combined with EDHOC's message 3 (RFC 9668). That is for the
     * session whose own connection id is `kid`. */
    const uint8_t *message_3;
    size_t message_3_length;
} mote_oscore_origin;

/* MOTE_ERR_UNPROTECTED for CoAP with no OSCORE option. */
MOTE_CHECKED mote_status mote_oscore_identify(mote_oscore_origin *origin, const uint8_t *message,
                                              size_t message_length);

/* Fills `exchange`. MOTE_ERR_UNPROTECTED, MOTE_ERR_FORMAT, MOTE_ERR_PEER if it is for another
 * context, MOTE_ERR_TAG, MOTE_ERR_REPLAY or MOTE_ERR_ECHO. A refusal changes nothing in the
 * context, and mote_oscore_refuse writes its response. */
MOTE_CHECKED mote_status mote_oscore_unprotect_request(uint8_t *out, size_t size, size_t *length,
                                                       mote_oscore_exchange *exchange,
                                                       mote_oscore *context, const uint8_t *message,
                                                       size_t message_length);

/* The first response to the newest request takes that request's nonce, unless it has Observe. Any
 * other takes a sequence number. MOTE_ERR_FORMAT if it has Observe and the request had none. */
MOTE_CHECKED mote_status mote_oscore_protect_response(uint8_t *out, size_t size, size_t *length,
                                                      const mote_oscore_exchange *exchange,
                                                      mote_oscore *context, const uint8_t *message,
                                                      size_t message_length);

/* Writes the response to a request that was refused for `cause`: an error that is not protected,
 * or for MOTE_ERR_ECHO the challenge. Only that needs `context`. It has the request's message id,
 * so give a new one to a response that is not an acknowledgement. MOTE_ERR_FORMAT if the message
 * does not start as a request, and so must get no response. */
MOTE_CHECKED mote_status mote_oscore_refuse(uint8_t *out, size_t size, size_t *length,
                                            mote_status cause, mote_oscore *context,
                                            const uint8_t *message, size_t message_length);

MOTE_END_DECLS

#endif
