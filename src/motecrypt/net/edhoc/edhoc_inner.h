/* The tasks that the two roles are made of. Sections are those of RFC 9528. */
#ifndef MOTE_EDHOC_INNER_H
#define MOTE_EDHOC_INNER_H

#include "motecrypt/codec/cbor.h"
#include "motecrypt/core/flash.h"
#include "motecrypt/net/edhoc.h"

#define EDHOC_METHOD 3
#define EDHOC_MAX_CHOICES 3
#define EDHOC_BODY_OFFSET 2 /* the longest head of a byte string that fits the buffer */
#define EDHOC_WIDTH MOTE_EDHOC_WIDTH

/* The COSE header parameters that name a credential. */
#define HEADER_KID 4
#define HEADER_KCWT 13
#define HEADER_KCCS 14

/* The labels of the KDF (4.1.2). The nonce's follows each cipher key's. */
enum {
    LABEL_KEYSTREAM_2 = 0,
    LABEL_SALT_3E2M = 1,
    LABEL_MAC_2 = 2,
    LABEL_K_3 = 3,
    LABEL_SALT_4E3M = 5,
    LABEL_MAC_3 = 6,
    LABEL_PRK_OUT = 7,
    LABEL_K_4 = 8,
    LABEL_PRK_EXPORTER = 10,
    LABEL_KEY_UPDATE = 11
};

typedef struct {
    /* Checks what it can without work. It changes nothing unless it returns MOTE_OK, and then
     * points the state at where the message is about to be copied. */
    mote_status (*open)(mote_edhoc_state *state, const uint8_t *message, size_t length);
    mote_edhoc_task *const *tasks; /* up to a null one */
} mote_edhoc_turn;

/* The work on a suite's curve. The ephemeral keys lie at `ephemeral_x`. A product with our static
 * key goes to `static_product`, and the others to the hashing state. */
enum {
    EDHOC_MAKE_EPHEMERAL,
    EDHOC_IMPORT_EPHEMERAL, /* the peer's, which the next three use */
    EDHOC_TABULATE,         /* may be null */
    EDHOC_MULTIPLY_EPHEMERALS,
    EDHOC_MULTIPLY_OWN_STATIC,
    EDHOC_IMPORT_PEER_STATIC,
    EDHOC_MULTIPLY_PEER_STATIC,
    EDHOC_SUITE_TASKS
};

/* These three live in flash. */
struct mote_edhoc_suite {
    mote_edhoc_kind kind;
    mote_status (*check_key)(const mote_edhoc_config *config);
    mote_edhoc_task *tasks[EDHOC_SUITE_TASKS];
};
struct mote_edhoc_role {
    mote_edhoc_task *const *opening; /* null for the responder */
    mote_edhoc_turn turns[2];
};
struct mote_edhoc_verifier {
    mote_edhoc_task *verify;
};

/* For a task that sets something up and then steps it: true only once. */
static inline bool mote_edhoc_first_slice(mote_edhoc_state *state) {
    bool first = state->job.phase == 0;
    state->job.phase = 1;
    return first;
}

/* edhoc_session.c. As deep as a task or an export reaches. */
void mote_edhoc_wipe_stack(void);

/* MOTE_OK for a session that is alive, else why it is not. */
mote_status mote_edhoc_alive(const mote_edhoc *session);

/* mote_copy_out, from a session. */
mote_status mote_edhoc_give(const mote_edhoc *session, uint8_t *out, size_t size, size_t *length,
                            const uint8_t *bytes, size_t bytes_length, mote_status status);

/* ERR_CODE */
enum {
    EDHOC_RESERVED_FOR_SUCCESS = 0,
    EDHOC_UNSPECIFIED = 1,
    EDHOC_WRONG_SUITE = 2,
    EDHOC_UNKNOWN_CREDENTIAL = 3
};

/* edhoc_errors.c. Whether this is an error message, which it then notes. */
bool mote_edhoc_take_error(mote_edhoc_state *state, const uint8_t *message, size_t length);

/* edhoc_suites.c. The session's choices by their index. One that is not there has their count. */
const mote_edhoc_suite *mote_edhoc_suite_at(const mote_edhoc_state *state, uint8_t index);
uint8_t mote_edhoc_number_at(const mote_edhoc_state *state, uint8_t index);
uint8_t mote_edhoc_index_of(const mote_edhoc_state *state, int32_t number);
void mote_edhoc_select(mote_edhoc_state *state, uint8_t index);
mote_edhoc_task mote_edhoc_make_ephemeral, mote_edhoc_import_ephemeral, mote_edhoc_tabulate,
    mote_edhoc_multiply_ephemerals, mote_edhoc_multiply_own_static, mote_edhoc_import_peer_static,
    mote_edhoc_multiply_peer_static;

/* edhoc_cose_key.c. Finds the key in a CWT or a CCS. CRED_x is the claims, unless a CWT goes
 * `whole`. */
mote_status mote_edhoc_parse_credential(mote_edhoc_credential *credential,
                                        const mote_edhoc_kind *kind, const uint8_t *bytes,
                                        size_t length, bool whole);

/* edhoc_items.c. Checking reads to the end, and gives the verdict on all that the reader has met.
 * Delivering hands the text's items to the application, and putting asks it for ours. */
mote_status mote_edhoc_check_items(mote_cbor_reader *reader, const mote_edhoc_config *config);
mote_edhoc_task mote_edhoc_deliver_items;
mote_status mote_edhoc_put_items(mote_edhoc_state *state, mote_cbor_writer *writer);
void mote_edhoc_put_padding(mote_cbor_writer *writer, uint8_t length);

/* edhoc_fields.c. Connection and key identifiers in their compact form (3.3.2). */
const uint8_t *mote_edhoc_get_id(mote_cbor_reader *reader, size_t *length);
void mote_edhoc_put_id(mote_cbor_writer *writer, const uint8_t *id, size_t length);
mote_status mote_edhoc_keep_connection_id(mote_edhoc_connection *kept, const uint8_t *id,
                                          size_t length);
/* Takes the configuration's id, or else a default that differs from the peer's. */
void mote_edhoc_choose_connection_id(mote_edhoc_state *state);
/* For the messages that are one byte string: the text, with so many bytes before and behind it. */
mote_status mote_edhoc_open_string(mote_edhoc_state *state, const uint8_t *message, size_t length,
                                   uint8_t before, uint8_t behind);
mote_status mote_edhoc_open_sealed(mote_edhoc_state *state, const uint8_t *message, size_t length);
/* The message to send is the byte string from EDHOC_BODY_OFFSET up to `end`. */
void mote_edhoc_close_string(mote_edhoc_state *state, const uint8_t *end);

/* edhoc_plaintext.c. Composing leaves room for the MAC, and a trial of it leaves out the
 * application's items. Parsing finds the peer's credential. */
mote_edhoc_task mote_edhoc_compose, mote_edhoc_try_composing, mote_edhoc_parse,
    mote_edhoc_verify_credential;

/* edhoc_kdf.c. Block `counter` of EDHOC_KDF goes to `block`, where the one before it must lie.
 * Between open and close, feed the core `context_length` bytes. */
void mote_edhoc_set_key(mote_edhoc_hashing *hashing, const uint8_t *key);
void mote_edhoc_kdf_open(mote_edhoc_hashing *hashing, uint16_t label, size_t context_length,
                         uint8_t counter);
void mote_edhoc_kdf_close(mote_edhoc_hashing *hashing, size_t length, uint8_t counter);
void mote_edhoc_kdf(mote_edhoc_hashing *hashing, uint16_t label, const uint8_t *context,
                    size_t context_length, size_t length, uint8_t counter);
/* The first block under an epoch's key, with its transcript as the context. */
void mote_edhoc_derive(mote_edhoc_hashing *hashing, const mote_edhoc_epoch *epoch, uint8_t label,
                       size_t length);
void mote_edhoc_feed_head(mote_edhoc_hashing *hashing, uint8_t type, size_t argument);
void mote_edhoc_feed_string(mote_edhoc_hashing *hashing, const uint8_t *bytes, size_t length);
void mote_edhoc_digest(mote_edhoc_hashing *hashing, uint8_t *digest, const uint8_t *bytes,
                       size_t length);

/* edhoc_schedule.c. These move `next` on; committing makes it `kept`, and resuming is the reverse.
 */
mote_edhoc_task mote_edhoc_begin_schedule, mote_edhoc_mix_own_static, mote_edhoc_mix_peer_static,
    mote_edhoc_write_mac, mote_edhoc_check_mac, mote_edhoc_forget_ephemeral,
    mote_edhoc_extend_transcript, mote_edhoc_commit, mote_edhoc_resume, mote_edhoc_establish;

/* edhoc_cipher.c. The text of message 2 is masked, and those of 3 and 4 are sealed under `kept`. */
mote_status mote_edhoc_mask(mote_edhoc_state *state, const mote_edhoc_epoch *epoch);
mote_status mote_edhoc_seal(mote_edhoc_state *state, uint8_t label);
mote_status mote_edhoc_unseal(mote_edhoc_state *state, uint8_t label);

#endif
