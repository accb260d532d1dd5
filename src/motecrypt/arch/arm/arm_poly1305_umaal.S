/* A block of Poly1305, with the steps and the ranges of sym/cipher/poly1305.c. r is in r8 to r11. */
#include "motecrypt/arch/aead_kernels.h"

#ifdef MOTE_ARM_UMAAL
#include "motecrypt/arch/arm/arm_macros.h"

/* Adds r times a word to t0 to t3, and sets t4 to what carries out. */
.macro ROW word, t0, t1, t2, t3, t4
    movs \t4, #0
    umaal \t0, \t4, \word, r8
    umaal \t1, \t4, \word, r9
    umaal \t2, \t4, \word, r10
    umaal \t3, \t4, \word, r11
.endm

/* Adds lr, r2, r3 and r4 to the sum in r0, r1, r7, r12 and r6. */
.macro ADD_HIGH_HALF
    adds r0, r0, lr
    adcs r1, r1, r2
    adcs r7, r7, r3
    adcs r12, r12, r4
    adc r6, r6, #0
.endm

/* void (mote_poly1305 *poly, const uint8_t *block) */
FUNCTION mote_arm_poly1305_block
    push {r0, r4-r11, lr}
    ldm r1, {r1, r7, r12, lr}
    ldm r0!, {r8-r11}
    ldm r0, {r2-r6}
    adds r2, r2, r1
    adcs r3, r3, r7
    adcs r4, r4, r12
    adcs r5, r5, lr
    adc r6, r6, #1

    /* Each row frees the register of its word for the next one's carry. */
    movs r0, #0
    movs r1, #0
    movs r7, #0
    mov r12, #0
    ROW r2, r0, r1, r7, r12, lr
    ROW r3, r1, r7, r12, lr, r2
    ROW r4, r7, r12, lr, r2, r3
    ROW r5, r12, lr, r2, r3, r4
    ROW r6, lr, r2, r3, r4, r5

    and r6, lr, #3
    bic lr, lr, #3
    ADD_HIGH_HALF
    .rept 2
    lsrs r4, r4, #1
    rrxs r3, r3
    rrxs r2, r2
    rrx lr, lr
    .endr
    ADD_HIGH_HALF

    pop {r2}
    adds r2, #16
    stm r2!, {r0, r1, r7, r12}
    str r6, [r2]
    pop {r4-r11, pc}
END mote_arm_poly1305_block

#endif
