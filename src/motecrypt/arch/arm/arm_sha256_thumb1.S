/* SHA-256's compression for the Cortex-M0, which rotates only in place and by a register.
 *
 * The working variables a, b, e and f are in low registers, and c, d, g and h in high ones. They
 * change places from round to round, and are back after four. The last 16 words of the schedule
 * are on the stack. */
#include "motecrypt/arch/arch.h"

#ifdef MOTE_ARM_THUMB1
#include "motecrypt/arch/arm/arm_macros.h"

#define STATE_AT 64
#define CONSTANTS_END_AT 68
#define WORDS_AT 24 /* while the schedule is expanded, with six registers pushed */

/* sum = ror(ror(ror(x, r1) ^ x, second) ^ x, third). It leaves `third` in r1. */
.macro SIGMA sum, x, second, third
    mov \sum, \x
    rors \sum, r1
    eors \sum, \x
    movs r1, #\second
    rors \sum, r1
    eors \sum, \x
    movs r1, #\third
    rors \sum, r1
.endm

/* r0 points into the constants, `bc` is b ^ c, and `t` is free. The new a, c, e, g and b ^ c end in
 * `b`, `d`, `t`, `h` and `f`. */
.macro ROUND i, a, b, c, d, e, f, g, h, bc, t
    ldm r0!, {\t}
#if MOTE_UNROLL == 2
    ldr r1, [sp, #4 * (\i)]
#else
    mov r1, r12
    ldr r1, [r0, r1]
#endif
    adds \t, r1
    add \t, \h
    mov \h, \f
    mov r1, \g
    eors \f, r1
    ands \f, \e
    eors \f, r1                     /* Ch */
    adds \t, \f
    movs r1, #13
    SIGMA \f, \e, 14, 11            /* by 11, 25 and 6 */
    adds \t, \f
    mov \f, \a
    eors \f, \b
    ands \bc, \f
    eors \bc, \b                    /* Maj */
    adds \bc, \t
    add \t, \d
    mov \d, \b
    SIGMA \b, \a, 12, 22            /* by 22, 2 and 13, since r1 is still 11 */
    adds \b, \bc
.endm

.macro FOUR_ROUNDS i
    ROUND (\i + 0), r4, r5, r8, r9, r6, r7, r10, r11, r3, r2
    ROUND (\i + 1), r5, r4, r9, r8, r2, r6, r11, r10, r7, r3
    ROUND (\i + 2), r4, r5, r8, r9, r3, r2, r10, r11, r6, r7
    ROUND (\i + 3), r5, r4, r9, r8, r7, r3, r11, r10, r2, r6
.endm

/* word += ror(ror(x, first) ^ x, second) ^ x >> shift. It uses r0 and r1, and `x` may be r1. */
.macro ADD_SMALL_SIGMA word, x, first, second, shift
    mov r0, \x
    rors r0, \first
    eors r0, \x
    rors r0, \second
    lsrs r1, \x, #\shift
    eors r0, r1
    adds \word, r0
.endm

/* Renews word i, which is in `word`, and loads the next one. r4 to r7 are 11, 7, 2 and 17. */
.macro EXPAND i, word, next
    ldr \next, [sp, #WORDS_AT + 4 * ((\i + 1) % 16)]
    ADD_SMALL_SIGMA \word, \next, r4, r5, 3
    ldr r1, [sp, #WORDS_AT + 4 * ((\i + 14) % 16)]
    ADD_SMALL_SIGMA \word, r1, r6, r7, 10
    ldr r1, [sp, #WORDS_AT + 4 * ((\i + 9) % 16)]
    adds \word, r1
    str \word, [sp, #WORDS_AT + 4 * \i]
.endm

.macro ADD_TO_STATE first, second
    ldr r1, [r0]
    ldr r2, [r0, #4]
    add r1, \first
    add r2, \second
    stm r0!, {r1, r2}
.endm

/* mote_status (uint32_t *state, void *block, const uint32_t *constants) */
FUNCTION mote_arm_sha256_unrolled
    push {r4-r7, lr}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    adds r3, r2, #1
    adds r3, #255
    push {r0, r3-r7}                /* the state, and the end of the constants */
    sub sp, #64
    mov r3, sp
    .rept 4
        ldm r1!, {r4-r7}
        .irp word, r4, r5, r6, r7
            rev \word, \word
        .endr
        stm r3!, {r4-r7}
    .endr
    ldm r0!, {r4-r7}
    mov r8, r6
    mov r9, r7
    mov r3, r6
    eors r3, r5
    ldm r0!, {r6, r7}
    ldm r0, {r0, r1}
    mov r10, r0
    mov r11, r1
    mov r0, r2

.Lsixteen:
#if MOTE_UNROLL == 2
    .irp i, 0, 4, 8, 12
        FOUR_ROUNDS \i
    .endr
#else
    mov r1, sp
    subs r1, r0
    subs r1, #4
    mov r12, r1                     /* from the next round's constant to this round's word */
    movs r1, #64
    adds r1, r0
    mov lr, r1
1:  FOUR_ROUNDS 0
    cmp r0, lr
    beq 2f
    b 1b
2:
#endif
    ldr r1, [sp, #CONSTANTS_END_AT]
    cmp r0, r1
    bne .Lexpand
#if MOTE_HARDEN /* a forger can steer 16 rounds to any result */
    cmp r0, r1
    bne .Lexpand
#endif

    ldr r0, [sp, #STATE_AT]
    ADD_TO_STATE r4, r5
    ADD_TO_STATE r8, r9
    ADD_TO_STATE r6, r7
    ADD_TO_STATE r10, r11
    add sp, #CONSTANTS_END_AT + 4
    pop {r4-r7}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    movs r0, #0 /* MOTE_OK */
    pop {r4-r7, pc}

.Lexpand:
    push {r0, r3-r7}
    movs r4, #11
    movs r5, #7
    movs r6, #2
    movs r7, #17
    ldr r2, [sp, #WORDS_AT]
    .irp i, 0, 2, 4, 6, 8, 10, 12, 14
        EXPAND \i, r2, r3
        EXPAND (\i + 1), r3, r2
    .endr
    pop {r0, r3-r7}
    b .Lsixteen
END mote_arm_sha256_unrolled

#endif
