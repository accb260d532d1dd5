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

/* As a nonce starts: the id ends where `padded` does. */
typedef struct {
    uint8_t length;
    uint8_t padded[MOTE_OSCORE_ID_ROOM];
} mote_oscore_id;

typedef struct {
    mote_oscore_id id;
    uint8_t key[16];
} mote_oscore_side;

/* It is all bytes, and is stored as it lies here. */
typedef struct {
    mote_oscore_number bound;  /* where our numbers start after a restart */
    uint8_t id_context_length; /* 0xff for none */
    uint8_t id_context[MOTE_OSCORE_ID_CONTEXT_ROOM];
    mote_oscore_side sender, recipient;
    uint8_t common_iv[13];
} mote_oscore_record;

typedef struct mote_oscore_state {
    mote_oscore_number next;      /* our next sequence number */
    mote_oscore_number heard;     /* one past the peer's highest */
    mote_oscore_number challenge; /* the Echo that recovers a lost window */
    uint8_t stage;
    bool nonce_unused; /* that of the peer's highest request, under our key */
    uint32_t missed;   /* bit i: the number heard - 1 - i is still welcome */
    mote_status (*keep)(struct mote_oscore_state *state); /* null without storage */
    const mote_nvm *nvm;
    uint16_t reserve;
    uint8_t echo_length; /* of the peer's Echo, which our next request returns */
    mote_oscore_record record;
    uint8_t echo[MOTE_OSCORE_ECHO_ROOM];
} mote_oscore_state;

typedef struct {
    mote_oscore_number request;
    mote_oscore_number notified; /* after a response: one past its number, or 0 if it had none */
    uint8_t stage;
    bool observes;
} mote_oscore_binding;

#endif
