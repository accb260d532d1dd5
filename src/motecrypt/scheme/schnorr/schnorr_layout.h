/* Private: what a Schnorr job holds beyond its workspace. */
#ifndef MOTE_SCHNORR_LAYOUT_H
#define MOTE_SCHNORR_LAYOUT_H

#include "motecrypt/scheme/harden/repetition_layout.h"
#include "motecrypt/sym/hash.h"

typedef struct {
    const uint8_t *message;
    size_t length;
    size_t done;
    mote_hash_core core;
    uint8_t digest[MOTE_HASH_MAX_BYTES]; /* the nonce's seed, or r */
} mote_schnorr_state;

#endif
