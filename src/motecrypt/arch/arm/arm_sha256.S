/* SHA-256's compression for cores that rotate an operand for free: Thumb-2 and XScale. The working
 * variables a to h are r4 to r11. */
#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARM_THUMB2) || defined(MOTE_ARM_XSCALE)
#include "motecrypt/arch/arm/arm_macros.h"

/* r1 points into the block and lr into the constants. `old` is b ^ c, and `new` becomes a ^ b. */
.macro ROUND old, new, a, b, c, d, e, f, g, h
    ldr r0, [r1], #4
    ldr \new, [lr], #4
    add \h, \h, r0
    add \h, \h, \new
    eor r0, \e, \e, ror #5
    eor r0, r0, \e, ror #19
    add \h, \h, r0, ror #6
    eor r0, \f, \g
    and r0, r0, \e
    eor r0, r0, \g
    add \h, \h, r0
    add \d, \d, \h
    eor r0, \a, \a, ror #11
    eor r0, r0, \a, ror #20
    add \h, \h, r0, ror #2
    eor \new, \a, \b
    and \old, \old, \new
    eor \old, \old, \b
    add \h, \h, \old
.endm

/* Renews word i, which is in `word`. The word two before is in `late`, and is replaced. */
.macro EXPAND i, word, early, late
    lsr r0, \late, #10
    eor \late, \late, \late, ror #2
    eor r0, r0, \late, ror #17
    ldr \early, [r1, #4 * ((\i + 1) % 16)]
    ldr \late, [r1, #4 * ((\i + 9) % 16)]
    add \word, \word, r0
    add \word, \word, \late
    eor \late, \early, \early, ror #11
    lsr r0, \early, #3
    eor r0, r0, \late, ror #7
    add \late, \word, r0
    str \late, [r1, #4 * \i]
.endm

.macro BIG_ENDIAN word
#ifdef MOTE_ARM_THUMB2
    rev \word, \word
#else
    eor r12, \word, \word, ror #16
    bic r12, r12, #0x00ff0000
    mov \word, \word, ror #8
    eor \word, \word, r12, lsr #8
#endif
.endm

.macro ADD_TO_STATE w0, w1, w2, w3
    ldm lr, {r0-r3}
    add r0, r0, \w0
    add r1, r1, \w1
    add r2, r2, \w2
    add r3, r3, \w3
    stm lr!, {r0-r3}
.endm

/* The end of the round constants, found from pc so that the code may run at any address. */
    .hidden mote_sha256_rounds
.macro ROUNDS_END pointer
#ifdef MOTE_ARM_THUMB2
    movw \pointer, #:lower16:(mote_sha256_rounds + 256 - (.Lhere + 4))
    movt \pointer, #:upper16:(mote_sha256_rounds + 256 - (.Lhere + 4))
#else
    ldr \pointer, .Ldistance
#endif
.Lhere:
    add \pointer, pc
.endm

FUNCTION mote_arm_sha256_compress
    add r2, r1, #64
    ROUNDS_END r3
    push {r0, r2-r11, lr}           /* the state, and the ends of the block and the constants */
    sub lr, r3, #256
1:  ldm r1, {r4-r7}
    .irp word, r4, r5, r6, r7
        BIG_ENDIAN \word
    .endr
    stm r1!, {r4-r7}
    cmp r1, r2
    bne 1b
    ldm r0, {r4-r11}
    sub r1, r1, #64

.Lsixteen:
    eor r2, r5, r6
2:  ROUND r2, r3, r4, r5, r6, r7, r8, r9, r10, r11
    ROUND r3, r2, r11, r4, r5, r6, r7, r8, r9, r10
    ROUND r2, r3, r10, r11, r4, r5, r6, r7, r8, r9
    ROUND r3, r2, r9, r10, r11, r4, r5, r6, r7, r8
    ROUND r2, r3, r8, r9, r10, r11, r4, r5, r6, r7
    ROUND r3, r2, r7, r8, r9, r10, r11, r4, r5, r6
    ROUND r2, r3, r6, r7, r8, r9, r10, r11, r4, r5
    ROUND r3, r2, r5, r6, r7, r8, r9, r10, r11, r4
    ldr r0, [sp, #4]
    cmp r1, r0
    bne 2b
    ldr r0, [sp, #8]
    cmp lr, r0
    beq .Lfinish

    push {lr}
    sub r1, r1, #64
    ldr r2, [r1]
    ldr r12, [r1, #56]
    ldr lr, [r1, #60]
    .irp i, 0, 2, 4, 6, 8, 10, 12, 14
        EXPAND \i, r2, r3, r12
        EXPAND (\i + 1), r3, r2, lr
    .endr
    pop {lr}
    b .Lsixteen

.Lfinish:
#if MOTE_HARDEN /* a forger can steer 16 rounds to any result */
    ldr r0, [sp, #8]
    cmp lr, r0
    bne .Lsixteen
#endif
    pop {lr}
    ADD_TO_STATE r4, r5, r6, r7
    ADD_TO_STATE r8, r9, r10, r11
    mov r0, #0 /* MOTE_OK */
    pop {r2-r11, pc}
#ifndef MOTE_ARM_THUMB2
.Ldistance:
    .word mote_sha256_rounds + 256 - (.Lhere + 8)
#endif
END mote_arm_sha256_compress

#endif
