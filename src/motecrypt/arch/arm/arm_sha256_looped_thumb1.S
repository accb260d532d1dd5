/* SHA-256's compression in the least flash, for Thumb-1. The working variables a to h are on the
 * stack, and move up a place in each round. The block holds the schedule's last 16 words. */
#include "motecrypt/arch/arch.h"

#ifdef MOTE_ARM_THUMB1
#include "motecrypt/arch/arm/arm_macros.h"

/* r2 = r1 ^ ror(x, bits). It uses r3. */
.macro XOR_ROTATED x, bits
    .ifnc \x, r2
        mov r2, \x
    .endif
    movs r3, #\bits
    rors r2, r3
    eors r2, r1
.endm

/* r0 += ror(r1, least) ^ ror(r1, middle) ^ ror(r1, most) */
.macro ADD_SIGMA least, middle, most
    XOR_ROTATED r1, (\most - \middle)
    XOR_ROTATED r2, (\middle - \least)
    movs r3, #\least
    rors r2, r3
    adds r0, r2
.endm

/* r0 += ror(r1, least) ^ ror(r1, most) ^ r1 >> shift */
.macro ADD_SMALL_SIGMA least, most, shift
    XOR_ROTATED r1, (\most - \least)
    lsrs r1, #\shift
    XOR_ROTATED r2, \least
    adds r0, r2
.endm

/* Moves r4 on by some words, around the block, and loads that word into r1. */
.macro LOAD_AHEAD words
    adds r4, #4 * \words
    ands r4, r5
    ldr r1, [r6, r4]
.endm

/* mote_status (uint32_t *state, void *block, const uint32_t *constants) */
FUNCTION mote_arm_sha256_looped
    push {r0, r4-r7, lr}
    mov r12, r2
    mov lr, r1
    ldm r0, {r0-r7}
    push {r0-r7}
    mov r6, lr
    movs r7, #0                     /* four times the round */

.Lround:
    movs r5, #60
    movs r4, r7
    ands r4, r5
    ldr r0, [r6, r4]
    cmp r4, r7
    bne .Lexpand
    rev r0, r0
    b .Lstore
.Lexpand:
    LOAD_AHEAD 1
    ADD_SMALL_SIGMA 7, 18, 3
    LOAD_AHEAD 8
    adds r0, r1
    LOAD_AHEAD 5
    ADD_SMALL_SIGMA 17, 19, 10
.Lstore:
    ands r5, r7
    str r0, [r6, r5]

    mov r1, r12
    ldr r1, [r1, r7]
    adds r0, r1
    add r5, sp, #16
    ldm r5!, {r1-r4}                /* e, f, g and h */
    subs r5, #12
    stm r5!, {r1-r3}
    adds r0, r4
    eors r2, r3
    ands r2, r1
    eors r2, r3                     /* Ch */
    adds r0, r2
    ADD_SIGMA 6, 11, 25

    pop {r1-r4}                     /* a, b, c and d */
    adds r4, r0
    str r4, [sp]                    /* the new e */
    push {r1-r3}
    eors r2, r1
    eors r3, r1
    ands r2, r3
    eors r2, r1                     /* Maj */
    adds r0, r2
    ADD_SIGMA 2, 13, 22
    push {r0}                       /* the new a */

    adds r7, #4
    lsrs r0, r7, #8
    beq .Lround
#if MOTE_HARDEN /* a forger can steer 16 rounds to any result */
    lsrs r0, r7, #8
    beq .Lround
#endif

    ldr r0, [sp, #32]
1:  pop {r1}
    ldr r2, [r0]
    adds r1, r2
    stm r0!, {r1}
    subs r7, #256 / 8
    bne 1b
    movs r0, #0 /* MOTE_OK */
    pop {r1, r4-r7, pc}
END mote_arm_sha256_looped

#endif
