/* What the two unrolled Keccak kernels share: void kernel(state, constants).
 *
 * Lanes are bit-interleaved: half 0 has the even bits and half 1 the odd ones, so that a rotation
 * is one of each half. The same half of a row's five lanes is a slot, which chi makes in registers
 * and one instruction stores. Rounds take turns: one pushes its slots, and the next writes them
 * back to the state. The last slot always goes to the state, which has been read by then.
 *
 * Seven of theta's ten words fit in registers, and the slots come in the order that reloads the
 * fewest. arm_keccak_bytes.c knows that order too. */
#ifndef MOTE_ARM_KECCAK_H
#define MOTE_ARM_KECCAK_H
/* clang-format off */

#include "motecrypt/arch/arm/arm_macros.h"
#include "motecrypt/arch/keccak_macros.h"

/* Chi's input, and its output in r1 to r5. */
#define B0 r6
#define B1 r5
#define B2 r1
#define B3 r2
#define B4 r3
#define SPARE r4

/* What theta adds to each column. Columns 1, 3 and 4 have one half at a time. */
#define D0_EVEN r11
#define D0_ODD r9
#define D1 r7
#define D2_EVEN r8
#define D2_ODD r10
#define D3 lr
#define D4 r12

/* The frame, above the slots that are pushed. */
#define AT_D1_ODD 0
#define AT_D3_EVEN 4
#define AT_D4_ODD 8
#define AT_D4_EVEN 12
#define AT_D3_ODD 16
#define AT_STATE 20
#define AT_CONSTANTS 24
#define FRAME(at) [sp, #.Lpushed + at]

#define LAST_SLOT 180

.set .Lpushed, 0 /* bytes below the frame */
.set .Lahead, 0  /* how far r0 is beyond the state's start */

/* .Lslot = the slot of a row's half. */
.macro FIND_SLOT row, half
    PICK .Lslot, \row, 0, 7, 8, 4, 1
    .set .Lslot, (.Lslot + 5 * (\half)) % 10
.endm

/* Word x of chi's input for a slot comes from half .Lfrom of column .Lcolumn, in row x, and is to
 * be rotated left by .Lturn. */
.macro FIND_SOURCE x, row, half
    .set .Lcolumn, ((\x) + 3 * (\row)) % 5
    FIND_RHO .Lcolumn, \x
    .set .Lfrom, ((\half) + .Lrho) & 1
    .set .Lturn, (.Lrho + 1 - (\half)) / 2
.endm

.macro GATHER to, x
    FIND_SOURCE \x, .Lrow, .Lhalf
    FIND_SLOT \x, .Lfrom
    .if .Lon_stack && .Lslot != 9
    ldr \to, [sp, #20 * (8 - .Lslot) + 4 * .Lcolumn]
    .else
    .set .Lat, 20 * .Lslot + 4 * .Lcolumn - .Lahead
    LOAD_FROM_STATE \to
    .endif
.endm

.macro THETA_RHO word, x
    FIND_SOURCE \x, .Lrow, .Lhalf
    .if .Lcolumn == 1
    ADD_AND_TURN \word, \x, D1
    .elseif .Lcolumn == 3
    ADD_AND_TURN \word, \x, D3
    .elseif .Lcolumn == 4
    ADD_AND_TURN \word, \x, D4
    .elseif .Lcolumn == 0 && .Lfrom == 0
    ADD_AND_TURN \word, \x, D0_EVEN
    .elseif .Lcolumn == 0
    ADD_AND_TURN \word, \x, D0_ODD
    .elseif .Lfrom == 0
    ADD_AND_TURN \word, \x, D2_EVEN
    .else
    ADD_AND_TURN \word, \x, D2_ODD
    .endif
.endm

.macro EACH_INPUT step
    \step B0, 0
    \step B1, 1
    \step B2, 2
    \step B3, 3
    \step B4, 4
.endm

/* Makes a slot, after loading `register` from the frame if one is named. */
.macro SLOT row, half, register, at
    .set .Lrow, \row
    .set .Lhalf, \half
    .ifnb \register
    RELOAD \register, \at
    .endif
    EACH_INPUT GATHER
    EACH_INPUT THETA_RHO
    CHI CHI_STEP, B0, B1, B2, B3, B4, SPARE
    .if \row == 0
    ldr r6, FRAME(AT_CONSTANTS)
    ldr r6, [r6, #8 * .Lon_stack + 4 * \half]
    eors r1, r6
    .endif
    FIND_SLOT \row, \half
    .if .Lon_stack || .Lslot == 9
    .if .Lon_stack == 0
    adds r0, #LAST_SLOT
    .endif
    stmia r0!, {r1-r5}
    .set .Lahead, 20 * .Lslot + 20
    .else
    push {r1-r5}
    .set .Lpushed, .Lpushed + 20
    .endif
.endm

/* In and out: the last slot in r1 to r5, and r0 at the state's end. */
.macro ROUND on_stack
    .set .Lon_stack, \on_stack
    FIND_THETA
    .set .Lahead, 0
    SLOT 0, 0
    SLOT 4, 0, D4, AT_D4_ODD
    SLOT 1, 1
    SLOT 2, 1, D3, AT_D3_EVEN
    SLOT 3, 0
    SLOT 0, 1, D1, AT_D1_ODD
    SLOT 4, 1, D4, AT_D4_EVEN
    SLOT 1, 0
    SLOT 2, 0, D3, AT_D3_ODD
    SLOT 3, 1
.endm

/* All rounds, once the caller's registers are saved. A word of 2 ends the constants, where an even
 * half would be 0 or 1. */
.macro PERMUTE
    push {r0, r1}
    sub sp, #AT_STATE
    adds r0, #LAST_SLOT
    ldmia r0!, {r1-r5}
.Lrounds:
    ROUND 0
    ROUND 1
    add sp, #.Lpushed
    ldr r6, [sp, #AT_CONSTANTS]
    adds r6, #16
    str r6, [sp, #AT_CONSTANTS]
    ldr r6, [r6]
    cmp r6, #2
    REPEAT_UNLESS_EQUAL .Lrounds
    add sp, #AT_CONSTANTS + 4
.endm

/* clang-format on */
#endif
