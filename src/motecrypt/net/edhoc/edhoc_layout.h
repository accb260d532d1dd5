/* Private: the state of an EDHOC session. */
#ifndef MOTE_EDHOC_LAYOUT_H
#define MOTE_EDHOC_LAYOUT_H

#include "motecrypt/net/credential.h"
#include "motecrypt/scheme/x25519.h"

#define MOTE_EDHOC_BUFFER_BYTES 256
#define MOTE_EDHOC_KEY_ID_ROOM 16
#define MOTE_EDHOC_CONNECTION_ID_ROOM 8
#define MOTE_EDHOC_WIDTH 32 /* of a coordinate, a digest and a key */
#define MOTE_EDHOC_FINGERPRINT_BYTES 8

/* Each side multiplies the other's ephemeral key twice, so a comb for it pays. It gets the room
 * that the table of a credential's verification needs anyway. One tooth is the point alone. */
#if MOTE_DOUBLE_BASE_POINTS >= 8
#define MOTE_EDHOC_TEETH 4
#elif MOTE_DOUBLE_BASE_POINTS >= 4
#define MOTE_EDHOC_TEETH 3
#else
#define MOTE_EDHOC_TEETH 1
#endif

typedef struct {
    uint8_t length;
    uint8_t bytes[MOTE_EDHOC_CONNECTION_ID_ROOM];
} mote_edhoc_connection;

/* The numbers of a suite. */
typedef struct {
    uint8_t number;
    uint8_t mac_bytes;       /* also of the cipher's tag */
    uint8_t key_type, curve; /* of a COSE_Key */
} mote_edhoc_kind;

struct mote_edhoc_state;

/* One slice of one task. It returns MOTE_PENDING until it is done. `job.phase` is 0 in its first
 * slice, and the task counts its slices there, as far as it needs to tell them apart. */
typedef mote_status mote_edhoc_task(struct mote_edhoc_state *state);

/* A point in the key schedule: the transcript hash, and the pseudorandom key. */
typedef struct {
    uint8_t transcript[MOTE_EDHOC_WIDTH];
    uint8_t key[MOTE_EDHOC_WIDTH];
} mote_edhoc_epoch;

/* A credential, in place. */
typedef struct {
    const uint8_t *bytes; /* CRED_x */
    size_t length;
    const uint8_t *key_id; /* null if it has none */
    size_t key_id_length;
    const uint8_t *x;
    const uint8_t *y; /* may be null */
    bool is_cwt;
} mote_edhoc_credential;

/* The plaintext that is being read or written, in the session's buffer. */
typedef struct {
    uint8_t *bytes;
    size_t length;
    size_t verbatim;       /* how much of its start goes into the MAC as it is */
    const uint8_t *key_id; /* as it was sent; null if the credential went by value */
    size_t key_id_length;
    uint8_t *items; /* the EAD, which ends the text. In message 2 and 3 the MAC lies before it */
    mote_edhoc_credential credential;
} mote_edhoc_text;

typedef struct {
    uint8_t product[MOTE_EDHOC_WIDTH]; /* first, so that it lies below the curve's registers */
    uint8_t block[MOTE_EDHOC_WIDTH];   /* the last output of the KDF */
    mote_hash_core core;
    mote_hmac_key key;
    uint8_t cipher_key[16];
    uint8_t associated[13 + MOTE_EDHOC_WIDTH];
} mote_edhoc_hashing;

typedef struct mote_edhoc_state {
    mote_job job;
    const struct mote_edhoc_role *role;      /* null unless the session is alive */
    const struct mote_edhoc_choice *choices; /* null if the suite below is the only one */
    const struct mote_edhoc_suite *suite;
    const struct mote_edhoc_config *config;
    mote_edhoc_kind kind;
    mote_edhoc_task *const *tasks; /* those still to do, in flash */
    bool initiator;
    bool reading;       /* the tasks are those of a message */
    bool authenticated; /* the message being read has passed its MAC */
    bool established;
    bool peer_by_value; /* in the last plaintext that was read */
    uint8_t choice_count;
    uint8_t offered;   /* the choice that the last error message asked for, or their count */
    uint8_t accepted;  /* how many of the two messages that each side can get */
    uint8_t out_start; /* of the message to send, in the buffer */
    uint8_t peer_key_id_length;
    uint16_t out_length; /* 0 if there is none to send */
    int32_t peer_error;
    uint8_t *ephemeral_x; /* in the buffer */
    mote_edhoc_text text;

    /* `next` replaces `kept` only once a message is authenticated. In the end, kept.key is PRK_out.
     */
    mote_edhoc_epoch kept, next;
    uint8_t static_product[MOTE_EDHOC_WIDTH]; /* of our static key and the peer's ephemeral one */
    union {
        mote_element scalar;
#if MOTE_MAX_BITS >= 256
        mote_x25519_secret x25519;
#endif
    } ephemeral; /* our private key */

    /* The start of each accepted message's hash, to know a repeat by. */
    uint8_t fingerprints[2][MOTE_EDHOC_FINGERPRINT_BYTES];
    uint8_t peer_key_id[MOTE_EDHOC_KEY_ID_ROOM];
    mote_edhoc_connection own_id, peer_id;
    uint8_t buffer[MOTE_EDHOC_BUFFER_BYTES];

    /* Zero between messages. Hashing leaves the comb and the peer's key alone. */
    union {
        struct {
            union {
                mote_ec_work work;
                mote_edhoc_hashing hashing; /* the larger one, with wide hashes on a narrow core */
            } front;
            mote_comb comb;
            mote_affine entries[1 << (MOTE_EDHOC_TEETH - 1)];
        } curve;
#if MOTE_MAX_BITS >= 256
        struct {
            union {
                mote_x25519_keygen_job keygen;
                mote_x25519_job agree;
                mote_edhoc_hashing hashing;
            } front;
            mote_x25519_public peer;
        } x25519;
#endif
        mote_edhoc_hashing hashing;
        mote_credential_job credential;
    } scratch;
} mote_edhoc_state;

#endif
