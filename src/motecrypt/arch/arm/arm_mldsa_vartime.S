/* The kernels of lattice/mldsa_poly.h for Thumb-2. Four coefficients are three aligned words.
 *
 * In a register a coefficient is raised: it has the top 24 bits, so that the carry flag tells when a
 * sum needs 2 q taken off, and Montgomery's reduction by 2^32 divides by R. */
#include "motecrypt/arch/mldsa_kernels.h"

#ifdef MOTE_ARM_THUMB2
#include "motecrypt/arch/arm/arm_macros.h"

#define POLY_BYTES 768

#define ZETA r2
#define TEMP r3
#define MODULUS r12
#define MINUS_INVERSE lr /* of q, modulo 2^32 */

.macro LOAD_CONSTANTS
    movw MODULUS, #:lower16:8380417
    movt MODULUS, #:upper16:8380417
    movw MINUS_INVERSE, #0xdfff
    movt MINUS_INVERSE, #0xfc7f
.endm

/* The registers ascend. `from` may have a ! behind it. Destroys TEMP. */
.macro LOAD_FOUR from, c0, c1, c2, c3
    ldm \from, {\c0, \c1, \c2}
    bic \c3, \c2, #0xff
    lsr TEMP, \c1, #16
    lsl \c2, \c2, #24
    orr \c2, \c2, TEMP, lsl #8
    lsr TEMP, \c0, #24
    lsl \c1, \c1, #16
    orr \c1, \c1, TEMP, lsl #8
    lsl \c0, \c0, #8
.endm

/* Moves `to` on. */
.macro STORE_FOUR to, c0, c1, c2, c3
    lsr \c0, \c0, #8
    orr \c0, \c0, \c1, lsl #16
    lsr \c1, \c1, #16
    orr \c1, \c1, \c2, lsl #8
    orr \c2, \c3, \c2, lsr #24
    stm \to!, {\c0, \c1, \c2}
.endm

/* Moves `from` on by `step` bytes. Destroys TEMP. */
.macro LOAD_ZETA from, step
    ldrb ZETA, [\from, #1]
    ldrb TEMP, [\from, #2]
    orr ZETA, ZETA, TEMP, lsl #8
    ldrb TEMP, [\from], #\step
    orr ZETA, TEMP, ZETA, lsl #8
.endm

/* t = a z / R, below 2 q and not raised. One of a and z is raised, and one is below q. */
.macro MULTIPLY t, a, z, low, factor
    umull \low, \t, \a, \z
    mul \factor, \low, MINUS_INVERSE
    umlal \low, \t, \factor, MODULUS
.endm

/* difference = a - t and sum = a + t, where t, once it is shifted, is raised and at most 2 q. */
.macro DIFFERENCE difference, a, t, shift
    subs \difference, \a, \t, lsl #\shift
    it cc
    addcc \difference, \difference, MODULUS, lsl #9
.endm

.macro SUM sum, a, t, shift
    adds \sum, \a, \t, lsl #\shift
    it cs
    subcs \sum, \sum, MODULUS, lsl #9
.endm

/* The sums of a butterfly. The first replaces a. */
.macro FORWARD_SUMS a, t, difference
    DIFFERENCE \difference, \a, \t, 8
    SUM \a, \a, \t, 8
.endm

.macro INVERSE_SUMS a, b, difference
    cmp \a, MODULUS, lsl #9
    it cs
    subcs \a, \a, MODULUS, lsl #9
    DIFFERENCE \difference, \b, \a, 0
    SUM \a, \b, \a, 0
.endm

/* Whole butterflies, in place. They destroy TEMP, r8 and r9. */
.macro FORWARD a, b
    MULTIPLY TEMP, \b, ZETA, r8, r9
    FORWARD_SUMS \a, TEMP, \b
.endm

.macro INVERSE a, b
    INVERSE_SUMS \a, \b, TEMP
    MULTIPLY \b, TEMP, ZETA, r8, r9
    lsl \b, \b, #8
.endm

/* Four butterflies, between the coefficients at r0 and those at r1. */
.macro FORWARD_FOUR
    LOAD_FOUR r1, r8, r9, r10, r11
    .irp b, r8, r9, r10, r11
        MULTIPLY \b, \b, ZETA, r4, r5
    .endr
    LOAD_FOUR r0, r4, r5, r6, r7
    FORWARD_SUMS r4, r8, TEMP
    FORWARD_SUMS r5, r9, r8
    FORWARD_SUMS r6, r10, r9
    FORWARD_SUMS r7, r11, r10
    STORE_FOUR r0, r4, r5, r6, r7
    STORE_FOUR r1, TEMP, r8, r9, r10
.endm

.macro INVERSE_FOUR
    LOAD_FOUR r1, r8, r9, r10, r11
    LOAD_FOUR r0, r4, r5, r6, r7
    INVERSE_SUMS r4, r8, TEMP
    INVERSE_SUMS r5, r9, r8
    INVERSE_SUMS r6, r10, r9
    INVERSE_SUMS r7, r11, r10
    STORE_FOUR r0, r4, r5, r6, r7
    .irp b, TEMP, r8, r9, r10
        MULTIPLY \b, \b, ZETA, r4, r5
        lsl \b, \b, #8
    .endr
    STORE_FOUR r1, TEMP, r8, r9, r10
.endm

/* One of the six layers whose butterflies span whole words. r0 is the polynomial, r4 the next zeta,
 * r5 the bytes of half a block and r6 the polynomial's end. */
.macro WIDE_LAYER four, step
1:  LOAD_ZETA r4, \step
    add r1, r0, r5
    push {r1, r4-r6}
2:  \four
    ldr TEMP, [sp]
    cmp r0, TEMP
    bne 2b
    pop {r3-r6}
    mov r0, r1
    cmp r0, r6
    bne 1b
    sub r0, r0, #POLY_BYTES
.endm

FUNCTION mote_mldsa_forward_vartime
    push {r4-r11, lr}
    LOAD_CONSTANTS
    mov r4, r1
    mov r5, #POLY_BYTES / 2
    add r6, r0, #POLY_BYTES
3:  WIDE_LAYER FORWARD_FOUR, 3
    lsr r5, r5, #1
    cmp r5, #12
    bhs 3b

    /* The last two layers, whose zetas are at r1 and r10. */
    mov r1, r4
    add r10, r4, #3 * 64
    mov r11, r6
4:  LOAD_FOUR r0, r4, r5, r6, r7
    LOAD_ZETA r1, 3
    FORWARD r4, r6
    FORWARD r5, r7
    LOAD_ZETA r10, 3
    FORWARD r4, r5
    LOAD_ZETA r10, 3
    FORWARD r6, r7
    STORE_FOUR r0, r4, r5, r6, r7
    cmp r0, r11
    bne 4b
    pop {r4-r11, pc}
END mote_mldsa_forward_vartime

FUNCTION mote_mldsa_inverse_vartime
    push {r4-r11, lr}
    LOAD_CONSTANTS
    addw r10, r1, #3 * 254
    addw r1, r1, #3 * 126
    add r11, r0, #POLY_BYTES
4:  LOAD_FOUR r0, r4, r5, r6, r7
    LOAD_ZETA r10, -3
    INVERSE r4, r5
    LOAD_ZETA r10, -3
    INVERSE r6, r7
    LOAD_ZETA r1, -3
    INVERSE r4, r6
    INVERSE r5, r7
    STORE_FOUR r0, r4, r5, r6, r7
    cmp r0, r11
    bne 4b

    sub r0, r0, #POLY_BYTES
    mov r4, r1
    mov r5, #12
    mov r6, r11
3:  WIDE_LAYER INVERSE_FOUR, -3
    lsl r5, r5, #1
    cmp r5, #POLY_BYTES
    blo 3b
    pop {r4-r11, pc}
END mote_mldsa_inverse_vartime

FUNCTION mote_mldsa_accumulate_vartime
    add r3, r3, r3, lsl #1
    add r3, r3, r0
    push {r3-r11, lr} /* first the end of the sum */
    LOAD_CONSTANTS
1:  LOAD_FOUR r1!, r8, r9, r10, r11
    /* b's coefficients are not raised. */
    ldm r2!, {r5-r7}
    ubfx TEMP, r5, #0, #24
    MULTIPLY r8, r8, TEMP, TEMP, r4
    lsr TEMP, r5, #24
    bfi TEMP, r6, #8, #16
    MULTIPLY r9, r9, TEMP, TEMP, r4
    lsr TEMP, r6, #16
    bfi TEMP, r7, #16, #8
    MULTIPLY r10, r10, TEMP, TEMP, r4
    lsr TEMP, r7, #8
    MULTIPLY r11, r11, TEMP, TEMP, r4
    LOAD_FOUR r0, r4, r5, r6, r7
    SUM r4, r4, r8, 8
    SUM r5, r5, r9, 8
    SUM r6, r6, r10, 8
    SUM r7, r7, r11, 8
    STORE_FOUR r0, r4, r5, r6, r7
    ldr TEMP, [sp]
    cmp r0, TEMP
    bne 1b
    pop {r3-r11, pc}
END mote_mldsa_accumulate_vartime

#endif
