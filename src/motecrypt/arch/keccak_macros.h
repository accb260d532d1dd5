/* What the unrolled Keccak kernels work out while they are assembled. The terms are FIPS 202's: pi
 * takes lane (x, y) to (y, 2x + 3y), so lane (x, y) of chi's input was (x + 3y, x). */
#ifndef MOTE_KECCAK_MACROS_H
#define MOTE_KECCAK_MACROS_H
/* clang-format off */

/* Sets `symbol` to one of five values. */
.macro PICK symbol, index, v0, v1, v2, v3, v4
    .if (\index) == 0
    .set \symbol, \v0
    .elseif (\index) == 1
    .set \symbol, \v1
    .elseif (\index) == 2
    .set \symbol, \v2
    .elseif (\index) == 3
    .set \symbol, \v3
    .else
    .set \symbol, \v4
    .endif
.endm

/* .Lrho = how far rho rotates a lane to the left. */
.macro FIND_RHO column, row
    .if (\row) == 0
    PICK .Lrho, \column, 0, 1, 62, 28, 27
    .elseif (\row) == 1
    PICK .Lrho, \column, 36, 44, 6, 55, 20
    .elseif (\row) == 2
    PICK .Lrho, \column, 3, 10, 43, 25, 39
    .elseif (\row) == 3
    PICK .Lrho, \column, 41, 45, 15, 21, 8
    .else
    PICK .Lrho, \column, 18, 2, 61, 56, 14
    .endif
.endm

/* Chi on a row, with one spare register: `step x, result, third, second, first` must set
 *     result = first ^ (third & ~second),
 * which is lane x. From the second step on, the result takes the third's place. In the last two,
 * `second` is already a result, which differs from the input only where `third` is 0.
 * The row ends up in b2, b3, b4, spare and b1. */
.macro CHI step, b0, b1, b2, b3, b4, spare
    \step 3, \spare, \b0, \b4, \b3
    \step 1, \b3, \b3, \b2, \b1
    \step 4, \b1, \b1, \b0, \b4
    \step 2, \b4, \b4, \spare, \b2
    \step 0, \b2, \b2, \b3, \b0
.endm

/* clang-format on */
#endif
