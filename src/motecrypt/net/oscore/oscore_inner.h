/* What the files of OSCORE share. Numbers of sections are those of RFC 8613. */
#ifndef MOTE_OSCORE_INNER_H
#define MOTE_OSCORE_INNER_H

#include "motecrypt/net/oscore.h"
#include "motecrypt/net/oscore/coap_message.h"
#include "motecrypt/sym/ccm.h"

enum {
    OSCORE_ALGORITHM = 10, /* AES-CCM-16-64-128 in COSE */
    OSCORE_NONCE_BYTES = 13,
    OSCORE_TAG_BYTES = 8,
    OSCORE_PIV_BYTES = 5,
    OSCORE_FAR = 2 * MOTE_OSCORE_WINDOW,
    OSCORE_NO_ID_CONTEXT = 0xff
};

/* The first byte of the OSCORE option (6.1). */
enum {
    OSCORE_PIV_LENGTH = 0x07,
    OSCORE_HAS_KID = 0x08,
    OSCORE_HAS_KID_CONTEXT = 0x10,
    OSCORE_RESERVED = 0xe0
};

/* A context's stage. */
enum {
    OSCORE_WIPED,
    OSCORE_AWAITING_STORAGE,
    OSCORE_READY
};

/* A binding's stage. All but the last are a client's. */
enum {
    OSCORE_AWAITING_RESPONSE = 1,
    OSCORE_AWAITING_NOTIFICATION,
    OSCORE_ANSWERED,
    OSCORE_SERVING
};

void mote_oscore_copy(mote_oscore_number *to, const mote_oscore_number *number);

/* `sum` may be `number`. */
void mote_oscore_add(mote_oscore_number *sum, const mote_oscore_number *number, uint16_t more);

/* a - b, held within -OSCORE_FAR to OSCORE_FAR. */
int8_t mote_oscore_distance(const mote_oscore_number *a, const mote_oscore_number *b);

/* These write to a buffer that is known to have room, and return where they end. A counted string
 * has its length in its first byte. */
uint8_t *mote_oscore_put(uint8_t *to, const uint8_t *bytes, uint8_t length);
/* As a partial IV: with no leading zero, but at least one byte. */
uint8_t *mote_oscore_put_number(uint8_t *to, const mote_oscore_number *number);
/* As CBOR. It has under 24 bytes, or the length that stands for no ID context, which gives null. */
uint8_t *mote_oscore_put_counted(uint8_t *to, const uint8_t *counted);

/* Whether an option is of class U alone (4.1), other than those that OSCORE itself uses up. */
bool mote_oscore_stays_outside(uint16_t number);

/* Whether a counted string has just these bytes, which are public. */
bool mote_oscore_matches(const uint8_t *counted, const uint8_t *bytes, size_t length);

/* For a record that has its ids. MOTE_ERR_RANGE if they are equal. The salt is at most a block. */
mote_status mote_oscore_set_keys(mote_oscore_record *record, const uint8_t *salt,
                                 uint8_t salt_length, const uint8_t *secret, size_t secret_length);

#define OSCORE_FIELDS_ROOM                                                                         \
    (2 + OSCORE_PIV_BYTES + MOTE_OSCORE_ID_CONTEXT_ROOM + MOTE_OSCORE_ID_ROOM)
#define OSCORE_ASSOCIATED_ROOM (19 + OSCORE_PIV_BYTES + MOTE_OSCORE_ID_ROOM)

/* One message on its way through a public call. It starts as zeros. It holds every step's buffers,
 * since on an AVR a function with a frame is much longer. */
typedef struct mote_oscore_call {
    mote_coap_writer writer;
    mote_coap_reader reader; /* of the message */
    uint8_t *out;
    size_t size, written;
    mote_oscore_state *state;
    mote_oscore_binding *binding;
    bool is_request; /* the work sets this first */

    /* From mote_oscore_scan. */
    const uint8_t *message;
    size_t length;
    uint8_t header_length, code;
    bool observes, has_edhoc, has_proxy_path;
    const uint8_t *fields; /* the OSCORE option's value, or null */
    size_t fields_length;

    bool has_number; /* a partial IV */
    mote_oscore_number number;

    /* Reads the OSCORE option, and then the plaintext. Protecting uses only its `option`, for one
     * that the message is to gain. */
    mote_coap_reader inner;
    mote_oscore_number after; /* one past a received message's number, or 0 if it has none */
    mote_oscore_origin origin;
    uint8_t echo[1 + MOTE_OSCORE_ECHO_ROOM]; /* as a counted string */

    /* From here on, each is set before it is used. */
    uint8_t nonce[OSCORE_NONCE_BYTES];
    uint8_t associated[OSCORE_ASSOCIATED_ROOM];
    uint8_t new_fields[OSCORE_FIELDS_ROOM];
    mote_ccm ccm;
} mote_oscore_call;

/* The first step of a scan, which gives the header's length and the code. */
mote_status mote_oscore_read_header(mote_oscore_call *call);

/* Checks that the message is CoAP, and notes what it has. The reader stops behind the options. */
mote_status mote_oscore_scan(mote_oscore_call *call);

/* After a scan of a protected message: reads its number and its origin. The reader is left at the
 * ciphertext, which has at least a code and a tag. */
mote_status mote_oscore_decode(mote_oscore_call *call);

/* Puts the reader at the first option. */
void mote_oscore_rewind(mote_oscore_call *call);

/* The message's header and token, with another code. */
void mote_oscore_put_header(mote_oscore_call *call, uint8_t code);

/* Sets `ccm`. A request's number goes into the binding. */
void mote_oscore_set_cipher(mote_oscore_call *call, const mote_oscore_side *author,
                            const mote_oscore_side *reader);

/* Checks that the context can be used, and scans. */
mote_status mote_oscore_begin(mote_oscore_call *call);

/* Writes the protected form of a message that has passed all checks. Unless it is to have a
 * number, it takes its request's nonce. */
mote_status mote_oscore_seal(mote_oscore_call *call);

typedef mote_status mote_oscore_work(mote_oscore_call *call);

/* A public call: does the work, and wipes all of the output but its result. A request fills the
 * exchange, so a failure wipes that too. */
mote_status mote_oscore_run(uint8_t *out, size_t size, size_t *length,
                            mote_oscore_exchange *exchange, mote_oscore *context,
                            const uint8_t *message, size_t message_length, mote_oscore_work *work);

#endif
