/* Private: what Diffie-Hellman groups and jobs are made of. */
#ifndef MOTE_DH_LAYOUT_H
#define MOTE_DH_LAYOUT_H

#include "motecrypt/core/rng.h"
#include "motecrypt/mp/ring_layout.h"

/* Lives in flash. The top bit of p is set, and its length is a multiple of 64 bits. */
struct mote_dh_group {
    mote_stored p;
    mote_stored order;    /* of the generator; empty if p is a safe prime */
    uint8_t secret_bytes; /* the fewest that keep the group's strength */
};

typedef struct mote_dh_state mote_dh_state;

/* Lives in flash. One instance for each operation, so that the linker can drop the other. */
struct mote_dh_ops {
    const struct mote_dh_group *group;
    const mote_limb *comb;
    /* Slices of a check of the peer's value that does not need the order. */
    mote_status (*screen)(mote_dh_state *state);
};

struct mote_dh_state {
    mote_ring ring;
    const struct mote_dh_ops *ops;
    const struct mote_dh_secret *key;
    /* Each routine's own counters. It finds them at zero, and leaves them so if it succeeds. */
    union {
        uint16_t columns_left; /* of the comb */
        struct {
            uint16_t limbs;  /* still in use; 0 before the first slice */
            uint8_t negated; /* 1 while the symbol is minus that of what is left */
        } screen;
        struct {
            uint16_t position; /* of a bit, in the exponent and the order */
            uint8_t stage;
        } walk;
        uint8_t folded; /* buckets, in this pass */
    } own;
};

#define MOTE_DECLARE_DH_GROUP(name)                                                                \
    extern const mote_dh_group name;                                                               \
    extern const mote_dh_ops MOTE_PASTE(name, _public), MOTE_PASTE(name, _agree),                  \
        MOTE_PASTE(name, _all)

#endif
