/* Private: the workspace that the jobs of X25519 and Ed25519 start with. */
#ifndef MOTE_C25519_LAYOUT_H
#define MOTE_C25519_LAYOUT_H

#include "motecrypt/core/rng.h"
#include "motecrypt/field/field_layout.h"

typedef struct {
    mote_job job;
    uint8_t phase; /* of the curve routine in progress; 0 between routines */
    uint8_t lane;  /* the blocks of the comb that are left in this column, or a table's entries */
    int8_t window; /* the value of an open window, and how many of its positions remain */
    uint8_t window_left;
    uint16_t position; /* the scalar's bit or column that the routine has reached */
#if MOTE_HARDEN
    uint8_t walked; /* positions that a verification has gone down */
#endif
    const mote_rng *rng;
    mote_machine machine;
} mote_25519_work;

/* A multiple of a public key, ready to be added. It is twice as large as an affine point, so a
 * table has half as many as on a prime curve. */
typedef struct {
    mote_element coordinates[4];
} mote_edwards_addend;

#define MOTE_EDWARDS_WIDTH (MOTE_DOUBLE_WIDTH > 2 ? MOTE_DOUBLE_WIDTH - 1 : 2)
#define MOTE_EDWARDS_ADDENDS (1 << (MOTE_EDWARDS_WIDTH - 2))

#endif
