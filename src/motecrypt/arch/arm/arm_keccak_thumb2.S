/* Keccak-f[1600] in Thumb-2, in the terms of arm_keccak.h.
 *
 * No instruction only rotates for rho. A word owes its rotation, and pays it as the second operand
 * of whatever reads it. A result of chi owes what its first input did, also between permutations.
 * Theta's words must owe nothing, or debts would add up. So lane (3, 0) is made to owe nothing,
 * like lane (0, 0), which settles two columns' sums, and three more are rotated outright. */
#include "motecrypt/arch/keccak_kernels.h"

#if defined(MOTE_ARM_THUMB2) && MOTE_UNROLL > 0
#include "motecrypt/arch/arm/arm_keccak.h"

/* to = a op (b rotated left). */
.macro TURNED op, to, a, b, bits
    .if (\bits) & 31
    \op \to, \a, \b, ror #(-(\bits)) & 31
    .else
    \op\()s \to, \a, \b
    .endif
.endm

/* .Ldebt = what a word of the state owes. */
.macro FIND_DEBT x, row, half
    FIND_SOURCE \x, \row, \half
    .set .Ldebt, .Lturn
    .if (\x) == 3 && (\row) == 0
    .set .Ldebt, 0
    .endif
.endm

.macro LOAD_FROM_STATE to
    ldr \to, [r0, #.Lat]
.endm

.macro RELOAD register, at
    ldr \register, FRAME(\at)
.endm

.macro ADD_AND_TURN word, x, theta
    .set .Lowes\x, .Lturn
    .set .Lsource, .Lcolumn
    .set .Lsource_half, .Lfrom
    FIND_DEBT .Lsource, \x, .Lsource_half
    TURNED eor, \word, \theta, \word, .Ldebt
.endm

.macro CHI_STEP x, result, third, second, first
    PICK .Lsecond, \x, .Lowes1, .Lowes2, .Lowes3, .Lowes4, .Lowes0
    PICK .Lthird, \x, .Lowes2, .Lowes3, .Lowes4, .Lowes0, .Lowes1
    .if \x == 2 && .Lrow == 0
    .set .Lsecond, 0
    .endif
    TURNED bic, \result, \third, \second, .Lsecond-.Lthird
    .if \x == 3 && .Lrow == 0
    TURNED eor, \result, \result, \first, .Lowes3
    .else
    TURNED eor, \result, \first, \result, .Lthird-.Lowes\x
    .endif
.endm

/* The columns' sums go by their registers' numbers: 1 to 5 for odd halves, 7 to 11 for even ones.
 * This sets .Lsum to that of the .Lword-th word in memory, and .Ldebt. */
.macro FIND_WORD
    .set .Lslot, .Lword / 5
    .if .Lon_stack && .Lslot != 9
    .set .Lslot, 8 - .Lslot
    .endif
    PICK .Lrow, (.Lslot%5), 0, 4, 1, 2, 3
    PICK .Lhalf, (.Lslot%5), 0, 0, 1, 1, 0
    .set .Lhalf, .Lhalf ^ (.Lslot / 5)
    .set .Lsum, 7 - 6 * .Lhalf + .Lword % 5
    FIND_DEBT (.Lword%5), .Lrow, .Lhalf
    .set .Lword, .Lword + 1
.endm

.macro START_SUMS sums:vararg
    .irp sum, \sums
    FIND_WORD
    .set .Lsum_owes\sum, .Ldebt
    .endr
.endm

.macro ADD_TO_SUM word
    FIND_WORD
    .irp sum, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11
    .if \sum == .Lsum
    .if .Ldebt == 0
    TURNED eor, r\sum, \word, r\sum, .Lsum_owes\sum
    .set .Lsum_owes\sum, 0
    .else
    TURNED eor, r\sum, r\sum, \word, .Ldebt-.Lsum_owes\sum
    .endif
    .endif
    .endr
.endm

/* to = the sum `left` and the sum `right`, rotated left by `bits`. One of them owes nothing. */
.macro THETA_WORD to, left, right, bits
    .if .Lsum_owes\left == 0
    TURNED eor, \to, r\left, r\right, .Lsum_owes\right+\bits
    .elseif .Lsum_owes\right + \bits == 0
    TURNED eor, \to, r\right, r\left, .Lsum_owes\left
    .else
    .error "both sums owe a rotation"
    .endif
.endm

.macro FIND_THETA
    .set .Lword, 45
    START_SUMS 1, 2, 3, 4, 5
    .if .Lon_stack
    mov r0, sp
    .else
    subs r0, #200
    .endif
    .set .Lword, 0
    ldmia r0!, {r7-r11}
    START_SUMS 7, 8, 9, 10, 11
    .rept 13
    ldmia r0!, {r6, r12, lr}
    ADD_TO_SUM r6
    ADD_TO_SUM r12
    ADD_TO_SUM lr
    .endr
    ldr r6, [r0]
    ldr r0, FRAME(AT_STATE)
    ADD_TO_SUM r6

    .irp sum, 8, 9, 11
    ror r\sum, r\sum, #32 - .Lsum_owes\sum
    .set .Lsum_owes\sum, 0
    .endr
    THETA_WORD r6, 4, 7, 0 /* column 4, odd */
    THETA_WORD D1, 7, 3, 1
    THETA_WORD D4, 10, 1, 1
    THETA_WORD D2_ODD, 2, 10, 0
    THETA_WORD r1, 1, 9, 0 /* column 1, odd */
    THETA_WORD D3, 3, 11, 0
    THETA_WORD D0_EVEN, 11, 2, 1
    THETA_WORD r2, 9, 5, 1 /* column 3, even */
    THETA_WORD D0_ODD, 5, 8, 0
    THETA_WORD D2_EVEN, 8, 4, 1
    add r3, sp, #.Lpushed
    stmia r3, {r1, r2, r6, D4, D3}
.endm

.macro REPEAT_UNLESS_EQUAL label
    bne \label
.endm

FUNCTION MOTE_ARM_KECCAK_INTERLEAVED
    push {r4-r11, lr}
    PERMUTE
    pop {r4-r11, pc}
END MOTE_ARM_KECCAK_INTERLEAVED

#endif
