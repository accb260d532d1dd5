/* Private: what a job that signs twice keeps, under MOTE_HARDEN. */
#ifndef MOTE_REPETITION_LAYOUT_H
#define MOTE_REPETITION_LAYOUT_H

#include "motecrypt/core/rng.h"
#include "motecrypt/curve/curves.h"
#include "motecrypt/sym/hash.h"

/* It ends its job. */
typedef struct {
    mote_element inputs[2]; /* which the first signing uses up */
    const mote_hash *hash;
    const mote_rng *rng;
    mote_rng replay; /* gives both signings the same bytes of that */
    uint8_t hedge[32];
    bool has_hedge;
    uint8_t made, length;
    uint8_t signatures[2][2 * MOTE_LARGER(MOTE_EC_MAX_SECRET_BYTES, MOTE_HASH_MAX_BYTES)];
} mote_repetition;

#endif
