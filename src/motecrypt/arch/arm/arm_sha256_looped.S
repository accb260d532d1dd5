/* SHA-256's compression in little flash, for Thumb-2. The working variables a to h are r4 to r11,
 * and the block, at r1, holds sixteen words of the schedule. */
#include "motecrypt/arch/arch.h"

#ifdef MOTE_ARM_THUMB2
#include "motecrypt/arch/arm/arm_macros.h"

/* r1 points into the block and lr into the constants. `old` is b ^ c, and `new` becomes a ^ b. The
 * next round finds its a to h in b, a, d, c, f, e, h and g. */
.macro PAIRED_ROUND old, new, a, b, c, d, e, f, g, h
    ldr r0, [r1], #4
    ldr \new, [lr], #4
    add \new, r0
    add \new, \h
    eor r0, \e, \e, ror #5
    eor r0, r0, \e, ror #19
    add \new, \new, r0, ror #6
    eor r0, \f, \g
    and r0, \e
    eor r0, \g
    add \new, r0                    /* T1 */
    mov \h, \f
    add \f, \d, \new
    mov \d, \b
    eor r0, \a, \a, ror #11
    eor r0, r0, \a, ror #20
    add \b, \new, r0, ror #2
    eor \new, \a, \d
    ands \old, \new
    eors \old, \d                   /* Maj */
    add \b, \old
.endm

/* Renews the block at r1, and leaves r1 at its end. Word i is in r0, and words i - 2 and i - 1 in
 * r6 and r7. r3 goes around the block to word i + 1, and word i + 9 lies opposite that. */
.macro RENEW_SCHEDULE
    push {r4-r7}
    mov r12, r1
    ldr r0, [r1]
    ldrd r6, r7, [r1, #56]
    movs r3, #0
3:  lsrs r2, r6, #10
    eor r6, r6, r6, ror #2
    eor r2, r2, r6, ror #17
    add r2, r0
    mov r6, r7
    adds r3, #4
    ands r3, #60                    /* the loop's flags: nothing below sets any */
    eor r4, r3, #32
    ldr r0, [r12, r3]
    ldr r4, [r12, r4]
    add r2, r4
    eor r4, r0, r0, ror #11
    lsr r5, r0, #3
    eor r5, r5, r4, ror #7
    add r7, r2, r5
    stm r1!, {r7}
    bne 3b
    pop {r4-r7}
.endm

/* mote_status (uint32_t *state, void *block, const uint32_t *constants) */
FUNCTION mote_arm_sha256_looped
    add r3, r2, #256
    push {r0, r3-r11, lr}           /* the state, and the end of the constants */
    mov lr, r2
    ldm r0, {r4-r11}
    movs r2, #16
1:  ldr r0, [r1]
    rev r0, r0
    stm r1!, {r0}
    subs r2, #1
    bne 1b

.Lsixteen:
    mov r12, r1
    subs r1, #64
    eor r2, r5, r6
2:  PAIRED_ROUND r2, r3, r4, r5, r6, r7, r8, r9, r10, r11
    PAIRED_ROUND r3, r2, r5, r4, r7, r6, r9, r8, r11, r10
    cmp r1, r12
    bne 2b
    ldr r0, [sp, #4]
    cmp lr, r0
    beq .Lfinish
    subs r1, #64
    RENEW_SCHEDULE
    b .Lsixteen

.Lfinish:
#if MOTE_HARDEN /* a forger can steer 16 rounds to any result */
    ldr r0, [sp, #4]
    cmp lr, r0
    bne .Lsixteen
#endif
    ldr r0, [sp]
    push {r4-r11}
    movs r3, #8
4:  pop {r1}
    ldr r2, [r0]
    add r1, r2
    stm r0!, {r1}
    subs r3, #1
    bne 4b
    movs r0, #0 /* MOTE_OK */
    pop {r2-r11, pc}
END mote_arm_sha256_looped

#endif
