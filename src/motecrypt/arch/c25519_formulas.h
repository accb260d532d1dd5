/* The four formulas that take nearly all of Curve25519's time, as assembly: the same steps as in
 * curve/c25519/, without decoding each instruction and saving the caller's registers around it.
 *
 * A core that has them defines MOTE_P25519_FORMULA for their names. Beside what formula_macros.h
 * asks for, it supplies ENTER_FORMULA, NEXT_ROUND and LEAVE_FORMULA, and `holds_products`, and then
 * includes this. Its routine `choice` is a copy where the top one of the formula's bits is set. */
#ifndef MOTE_C25519_FORMULAS_H
#define MOTE_C25519_FORMULAS_H

#include "motecrypt/arch/arch.h"

#if defined(MOTE_P25519_FORMULA) && !defined(__ASSEMBLER__)

/* Runs a formula `count` times, at least once, on a machine's registers. Each rung takes the next
 * of the bits, from the top, and doubles the ladder's second point if that is set. */
typedef void mote_25519_formula(mote_limb *registers, unsigned count, uint32_t bits);
mote_25519_formula MOTE_P25519_FORMULA(rung), MOTE_P25519_FORMULA(doubling),
    MOTE_P25519_FORMULA(addition), MOTE_P25519_FORMULA(squaring);

#elif defined(MOTE_P25519_FORMULA)
#include "motecrypt/arch/formula_macros.h"
/* clang-format off */

.set SUM_X, Y
.set SUM_Z, PY

.macro RUNG_25519
    FIELD_ADD T0, X, Z
    FIELD_SUB T1, X, Z
    FIELD_ADD T2, SUM_X, SUM_Z
    FIELD_SUB T3, SUM_X, SUM_Z
    FIELD_MUL X, T3, T0
    FIELD_MUL Z, T2, T1
    FIELD_ADD SUM_X, Z, X
    FIELD_SQR SUM_X, SUM_X
    FIELD_SUB SUM_Z, X, Z
    FIELD_SQR SUM_Z, SUM_Z
    FIELD_MUL SUM_Z, SUM_Z, PX
    FIELD_CALL choice, T1, T1, T3
    FIELD_SQR T1, T1
    FIELD_CALL choice, T0, T0, T2
    FIELD_SQR T0, T0
    FIELD_SUB T2, T0, T1
    FIELD_CALL scaling, Z, T2
    FIELD_ADD Z, Z, T0
    FIELD_MUL Z, Z, T2
    FIELD_MUL X, T0, T1
.endm

.set FACTOR_E, T2
.set FACTOR_H, T3

.macro DOUBLING_25519
    FIELD_ADD FACTOR_E, Y, X
    FIELD_SQR FACTOR_E, FACTOR_E
    FIELD_SQR X, X
    FIELD_SQR Y, Y
    FIELD_ADD FACTOR_H, Y, X
    FIELD_SUB FACTOR_E, FACTOR_E, FACTOR_H
    FIELD_SUB Y, Y, X                   /* G */
    FIELD_SQR Z, Z
    FIELD_ADD Z, Z, Z
    FIELD_SUB Z, Z, Y                   /* F */
    FIELD_MUL X, Z, FACTOR_E
    FIELD_MUL Z, Z, Y
    FIELD_MUL Y, Y, FACTOR_H
.endm

.macro ADDITION_25519
    FIELD_MUL FACTOR_E, FACTOR_E, FACTOR_H
    FIELD_MUL FACTOR_E, FACTOR_E, T0    /* C */
    FIELD_ADD FACTOR_H, Y, X
    FIELD_MUL FACTOR_H, FACTOR_H, PX    /* B */
    FIELD_SUB Y, Y, X
    FIELD_MUL Y, Y, PY                  /* A */
    FIELD_SUB X, Z, FACTOR_E            /* F */
    FIELD_ADD Z, Z, FACTOR_E            /* G */
    FIELD_SUB FACTOR_E, FACTOR_H, Y
    FIELD_ADD FACTOR_H, FACTOR_H, Y
    FIELD_MUL Y, Z, FACTOR_H
    FIELD_MUL Z, Z, X
    FIELD_MUL X, X, FACTOR_E
    FLUSH
.endm

.macro SQUARING_25519
    FIELD_SQR Z, Z
.endm

/* `carried` is the last result of a round, which the next one starts with. */
.macro FORMULA name, round, carried=-1, takes_bits=0
FUNCTION \name
    ENTER_FORMULA
    .if holds_products && \carried >= 0
        HOLD \carried, \carried, -1
    .endif
1:  \round
    NEXT_ROUND 1b, \takes_bits
    FLUSH
    LEAVE_FORMULA
END \name
.endm

FORMULA MOTE_P25519_FORMULA(rung), RUNG_25519, X, 1
FORMULA MOTE_P25519_FORMULA(doubling), DOUBLING_25519, Y
FORMULA MOTE_P25519_FORMULA(addition), ADDITION_25519
FORMULA MOTE_P25519_FORMULA(squaring), SQUARING_25519, Z

/* clang-format on */
#endif

#endif
