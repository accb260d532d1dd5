/* Private: what OSCORE keeps of a peer, and of a request. */
#ifndef MOTE_OSCORE_LAYOUT_H
#define MOTE_OSCORE_LAYOUT_H

#include "motecrypt/store/nvm.h"

#define MOTE_OSCORE_ID_ROOM 7
#define MOTE_OSCORE_ID_CONTEXT_ROOM 16
#define MOTE_OSCORE_ECHO_ROOM 40 /* RFC 9175's limit */
#define MOTE_OSCORE_RECORD_BYTES 84

/* Big-endian. A sequence number has 40 bits, so with a byte more no sum overflows. */
typedef struct {
    uint8_t bytes[6];
} mote_oscore_number;

/* An id, or an ID context, is its length and then its bytes. */
typedef struct {
    uint8_t key[16];
    uint8_t id[1 + MOTE_OSCORE_ID_ROOM];
} mote_oscore_side;

/* It is all bytes, and is stored as it lies here. */
typedef struct {
    mote_oscore_number bound; /* where our numbers start after a restart */
    uint8_t id_context[1 + MOTE_OSCORE_ID_CONTEXT_ROOM]; /* a length of 0xff is none */
    mote_oscore_side sender, recipient;
    uint8_t common_iv[13];
} mote_oscore_record;

typedef struct mote_oscore_state {
    mote_oscore_number next;  /* our next sequence number */
    mote_oscore_number heard; /* one past the peer's highest */
    uint8_t challenge[7];     /* behind its length: the Echo that recovers a lost window, or none */
    uint8_t stage;
    bool nonce_unused; /* that of the peer's highest request, under our key */
    uint8_t missed[4]; /* bit n modulo 32: the number n - 1 is in the window, and still welcome */
    mote_status (*keep)(struct mote_oscore_state *state); /* null without storage */
    const mote_nvm *nvm;
    uint16_t reserve;
    mote_oscore_record record;
    uint8_t echo[1 + MOTE_OSCORE_ECHO_ROOM]; /* behind its length: for our next request */
} mote_oscore_state;

typedef struct {
    mote_oscore_number request;
    mote_oscore_number notified; /* after a response: one past its number, or 0 if it had none */
    uint8_t stage;
    bool observes;
} mote_oscore_binding;

#endif
