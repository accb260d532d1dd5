/* The kernels of lattice/mlkem_poly.h for the Cortex-M4.
 *
 * A word holds two coefficients. No sum or difference leaves its 16 bits, so one instruction does
 * both. In a product of lattice/mlkem_modular.h, a long multiply by q needs no rounding. */
#include "motecrypt/arch/mlkem_kernels.h"

#ifdef MOTE_ARM_UMAAL
#include "motecrypt/arch/arm/arm_macros.h"

#define Q 3329

/* With q in r3. Destroys lr. */
.macro TIMES x, factor
    mul \x, \x, \factor
    umull lr, \x, \x, r3
.endm

/* Destroys r12 and `word` too. */
.macro TIMES_WORD to, word, factor
    lsr r12, \word, #16
    uxth \word, \word
    TIMES r12, \factor
    TIMES \word, \factor
    orr \to, \word, r12, lsl #16
.endm

/* r11 is the multiple of q that keeps both differences positive. */
.macro FORWARD a, b, root
    TIMES_WORD r12, \b, \root
    sub \b, r11, r12
    add \b, \a
    add \a, r12
.endm

.macro INVERSE a, b, root
    sub r12, r11, \a
    add \a, \b
    add \b, r12
    TIMES_WORD \b, \b, \root
.endm

/* It ends by comparing r0 with its end. */
.macro TWO_WORDS butterflies
    ldm r0, {r4, r5}
    ldm r10, {r6, r7}
    \butterflies r4, r6, r8
    \butterflies r5, r7, r8
    stm r0!, {r4, r5}
    stm r10!, {r6, r7}
    cmp r0, r9
.endm

/* r0 and r10 go through the halves of a block, and r9 is where the second starts. r2 is the
 * distance in bytes. The end of the polynomial is on the stack. Blocks of two words go in twos. */
.macro LAYER name, butterflies, backward
FUNCTION \name
    add r3, r0, #512
    push {r3-r11, lr}
    movw r3, #Q
    movw r11, #Q << (3 * \backward)
    movt r11, #Q << (3 * \backward)
    lsls r2, #1
    cmp r2, #4
    beq 3f
1:  .if \backward
        ldr r8, [r1, #-4]!
    .else
        ldr r8, [r1], #4
    .endif
    add r9, r0, r2
    mov r10, r9
2:  TWO_WORDS \butterflies
#if MOTE_UNROLL > 0
    beq 5f
    TWO_WORDS \butterflies
#endif
    bne 2b
5:  mov r0, r10
    ldr r4, [sp]
    cmp r0, r4
    bne 1b
    pop {r3-r11, pc}

3:  ldr r9, [sp]
4:  ldm r0, {r4-r7}
    .if \backward
        ldrd r10, r8, [r1, #-8]!
    .else
        ldm r1!, {r8, r10}
    .endif
    \butterflies r4, r5, r8
    \butterflies r6, r7, r10
    stm r0!, {r4-r7}
    cmp r0, r9
    bne 4b
    pop {r3-r11, pc}
END \name
.endm

LAYER mote_mlkem_forward_layer, FORWARD, 0
LAYER mote_mlkem_inverse_layer, INVERSE, 1

FUNCTION mote_mlkem_scale
    push {r4-r7, lr}
    movw r3, #Q
1:  ldm r0, {r4-r7}
    .irp word, r4, r5, r6, r7
        TIMES_WORD \word, \word, r2
    .endr
    stm r0!, {r4-r7}
    subs r1, #8
    bne 1b
    pop {r4-r7, pc}
END mote_mlkem_scale

/* With b0 and b1 in r4. The halves are below 2^15, so signed products suit them. */
.macro ADD_PAIR
    ldr r5, [r1], #4            /* a0 and a1 */
    ldr r6, [r8], #4
    smuadx r7, r4, r5
    lsr lr, r5, #16
    TIMES r6, lr
    pkhbt r5, r5, r6, lsl #16
    smuad r6, r4, r5
    ldr r4, [r0]
    TIMES r6, r9
    TIMES r7, r9
    add r4, r6
    add r4, r4, r7, lsl #16
    str r4, [r0], #4
    subs r12, #1
.endm

/* r8 goes through the roots, r9 is 1 / q, and r12 counts. Two of the three bytes of a pair of b are
 * an aligned halfword: by turns the first two and the last. */
FUNCTION mote_mlkem_multiply_add
    push {r4-r9, lr}
    ldr r12, [sp, #28]
    mov r8, r3
    movw r3, #Q
    movw r9, #0xf301
    movt r9, #0x6ba8
    tst r2, #1
    bne 2f
1:  ldrb r6, [r2, #2]
    ldrh r4, [r2], #3
    lsrs r5, r4, #12
    orr r5, r5, r6, lsl #4
    bic r4, #0xf000
    orr r4, r4, r5, lsl #16
    ADD_PAIR
    beq 3f
2:  ldrh r5, [r2, #1]
    ldrb r4, [r2], #3
    bfi r4, r5, #8, #4
    lsrs r5, #4
    orr r4, r4, r5, lsl #16
    ADD_PAIR
    bne 1b
3:  pop {r4-r9, pc}
END mote_mlkem_multiply_add

#endif
