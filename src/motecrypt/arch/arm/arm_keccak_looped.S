/* Keccak-f[1600] at unroll=0, in place and in the plain order: a loop for each step. It is Thumb-1,
 * which every Cortex-M runs. void kernel(state, iota's constants, pi's cycle). */
#include "motecrypt/arch/keccak_kernels.h"

#ifdef MOTE_ARM_KECCAK_LOOPED
#include "motecrypt/arch/arm/arm_macros.h"
#include "motecrypt/arch/keccak_macros.h"

#define STATE r0
#define ROUND r12 /* eight times its number */
#define CYCLE lr

.macro CHI_STEP x, result, third, second, first
    .if \x == 3
    movs \result, \third
    .endif
    bics \result, \second
    eors \result, \first
    str \result, [STATE, #8 * \x]
.endm

FUNCTION MOTE_ARM_KECCAK_LOOPED
    push {r1, r4-r7, lr}
    mov CYCLE, r2
    movs r1, #0

    /* The columns' sums go on the stack, from the last word down, and the first again on top. */
.Lround:
    mov ROUND, r1
    sub sp, #8
    adds STATE, #40
    movs r1, #10
    movs r5, #160
1:  subs STATE, #4
    movs r3, r2
    ldr r2, [STATE, r5]
    .irp row, 0, 1, 2, 3
    ldr r4, [STATE, #40 * \row]
    eors r2, r4
    .endr
    push {r2}
    subs r1, #1
    bne 1b
    str r2, [sp, #40]
    str r3, [sp, #44]

    /* Theta, on the lane at offset r1. r2 and r3 are the sum of the column before. */
    adds r7, STATE, #4
    ldr r2, [sp, #32]
    ldr r3, [sp, #36]
.Lcolumn:
    ldr r4, [sp, #8]
    ldr r5, [sp, #12]
    lsls r6, r5, #1
    adcs r4, r4
    adcs r5, r5
    eors r4, r2
    eors r5, r3
1:  ldr r2, [STATE, r1]
    ldr r3, [r7, r1]
    eors r2, r4
    eors r3, r5
    str r2, [STATE, r1]
    str r3, [r7, r1]
    adds r1, #40
    cmp r1, #200
    blo 1b
    pop {r2, r3}
    subs r1, #192
    cmp r1, #40
    bne .Lcolumn
    add sp, #8

    /* Rho and pi, along the cycle. r1 is the step, r4 rho's offset, and r6 and r7 the lane. */
    movs r1, #0
    movs r4, #0
    ldr r6, [STATE, #8]
    ldr r7, [STATE, #12]
.Llane:
    adds r4, r1
    adds r4, #1
    movs r2, r6
    movs r3, r7
    lsls r5, r4, #27
    bcs 1f
    movs r2, r7
    movs r3, r6
1:  lsrs r5, #27
    negs r6, r5 /* rotate each half, and exchange the bits that did not wrap around */
    rors r2, r6
    rors r3, r6
    movs r6, r2
    eors r6, r3
    lsrs r6, r5
    lsls r6, r5
    eors r2, r6
    eors r3, r6
    mov r5, CYCLE
    ldrb r5, [r5, r1]
    adds r5, STATE
    ldr r6, [r5]
    ldr r7, [r5, #4]
    stmia r5!, {r2, r3}
    adds r1, #1
    cmp r1, #24
    bne .Llane

    /* Chi, on one half of a row's lanes at a time. */
    movs r7, #10
1:  ldr r1, [STATE]
    ldr r2, [STATE, #8]
    ldr r3, [STATE, #16]
    ldr r4, [STATE, #24]
    ldr r5, [STATE, #32]
    CHI CHI_STEP, r1, r2, r3, r4, r5, r6
    adds STATE, #4
    subs r7, #1
    lsrs r1, r7, #1
    bcs 1b
    adds STATE, #32
    cmp r7, #0
    bne 1b
    subs STATE, #200

    /* Iota. */
    ldr r1, [sp]
    add r1, ROUND
    ldmia r1!, {r2, r3}
    ldr r4, [STATE]
    ldr r5, [STATE, #4]
    eors r2, r4
    eors r3, r5
    str r2, [STATE]
    str r3, [STATE, #4]
    mov r1, ROUND
    adds r1, #8
    cmp r1, #8 * 24
    bne .Lround
    pop {r1, r4-r7, pc}
END MOTE_ARM_KECCAK_LOOPED

#endif
