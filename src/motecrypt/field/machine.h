/* A register machine over one field.
 *
 * A formula is a list of two-byte instructions in flash. That costs a fraction of the calls that
 * it stands for, and its straight line cannot branch on a secret. */
#ifndef MOTE_MACHINE_H
#define MOTE_MACHINE_H

#include "motecrypt/core/words.h"
#include "motecrypt/field/verify.h"
#include "motecrypt/mp/mp.h"

/* The registers. A file that gives one a role names it again, as in `enum { KEY = S }`. */
enum {
    K, /* the scalar of a multiplication */
    S, /* the second scalar of a double one; else the scheme's own */
    E, /* the scheme's own */
    X, /* the point being worked on */
    Y,
    Z,
    PX, /* the affine operand */
    PY,
    T0, /* temporaries, which inversions and powers destroy */
    T1,
    T2,
    T3,
    T4
};

MOTE_STATIC_ASSERT(inversions_keep_all_but_the_temporaries, T0 - MOTE_KEPT_REGISTERS == 0);

enum {
    OP_MUL, /* the first five index mote_modulus.kernel */
    OP_SQR,
    OP_ADD,
    OP_SUB,
    OP_HALF,
    OP_COPY,
    OP_SELECT,
    OP_SWAP,
    OP_TEST,
    OP_SET,
    OP_LOAD,
    OP_ENTER,
    OP_LEAVE,
    OP_END
};

#define INSTRUCTION(op, r, a, b) ((op) << 4 | (r)), ((a) << 4 | (b))
#define MUL(r, a, b) INSTRUCTION(OP_MUL, r, a, b)
#define SQR(r, a) INSTRUCTION(OP_SQR, r, a, a)
#define ADD(r, a, b) INSTRUCTION(OP_ADD, r, a, b)
#define SUB(r, a, b) INSTRUCTION(OP_SUB, r, a, b)
#define HALF(r, a) INSTRUCTION(OP_HALF, r, a, a)
#define COPY(r, a) INSTRUCTION(OP_COPY, r, a, a)
/* r = a, or an exchange of the two, where the machine's mask is set. Only a core with a data cache
 * has the exchange; the others pick a formula. */
#define SELECT(r, a) INSTRUCTION(OP_SELECT, r, a, a)
#if MOTE_DATA_CACHE
#define SWAP(r, a) INSTRUCTION(OP_SWAP, r, a, a)
#endif
/* Sets the mask to a == 0. */
#define TEST(a) INSTRUCTION(OP_TEST, a, a, a)
/* r = a plain integer below 16. Unlike the others it writes the whole register, so a value that is
 * copied there next can serve under a longer modulus. */
#define SET(r, value) INSTRUCTION(OP_SET, r, 0, value)
/* r = one of the machine's constants, plain. */
#define LOAD(r, index) INSTRUCTION(OP_LOAD, r, 0, index)
/* Converts r from a plain integer to the field's form, and back. Sums work in either. */
#define ENTER(r) INSTRUCTION(OP_ENTER, r, r, r)
#define LEAVE(r) INSTRUCTION(OP_LEAVE, r, r, r)
#define END (OP_END << 4)

#define MOTE_FORMULA(name, ...) const uint8_t name[] MOTE_FLASH = {__VA_ARGS__, END}

/* For a mote_register by which a secret picks one of several formulas that differ only in their
 * registers. The audit cannot see that the operations are the same. So it takes the choice for
 * public, and X, Y and Z for secret. `holder` is a `type` with the registers in `file`. */
#define MOTE_CHOOSE_FORMULA(choice, holder, type, file)                                            \
    MOTE_AUDIT_CHOICE(choice, holder, offsetof(type, file) + X * sizeof(mote_element),             \
                      3 * sizeof(mote_element))

/* Copies a modulus from flash. A machine's registers stay as they are. */
void mote_field_load(mote_field *field, const mote_modulus *modulus);

/* Runs a formula. Returns the mask. */
mote_limb mote_machine_run_portable(mote_machine *machine, const uint8_t *formula);
MOTE_REPLACEABLE(mote_machine_run);

#endif
