/* The field and the formulas of Curve25519 on the Cortex-M0. Values are loose, as field/p25519.h
 * describes. */
#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARM_THUMB1) && defined(MOTE_P25519_KERNEL)
#include "motecrypt/arch/arm/arm_field_thumb1.h"
#include "motecrypt/arch/arm/arm_p25519_halves.h"

/* r4 to r7 op= r3. */
.macro WITH_CARRIED first, rest
    \first r4, r3
    movs r3, #0
    EACH \rest, r3, r5, r6, r7
.endm

/* The limbs op= the next ones at r1. */
.macro WITH_OPERAND first, rest, limb, more:vararg
    ldm r1!, {r3}
    \first \limb, r3
    .ifnb \more
        WITH_OPERAND \rest, \rest, \more
    .endif
.endm

/* From the sum of two flags, each less 1, to how many of them were carries or borrows. */
.macro COUNT_CARRIES is_difference
    .if \is_difference
        negs r3, r3
    .else
        adds r3, #2
    .endif
.endm

/* One pass, which starts with the top limb. What that has from bit 255 up goes in at the bottom,
 * times 19. For a difference that is from -2 to 1, and p is added too. */
.macro LOOSE_SUM name, first, rest, is_difference
ROUTINE \name
    ldr r4, [r0, #28]
    ldr r3, [r1, #28]
    \first r4, r3
    sbcs r3, r3
    adds r4, r4
    adcs r3, r3
    COUNT_CARRIES \is_difference
    .if \is_difference
        movs r5, #1
        adds r3, r5
        adds r4, r5
        rors r4, r5
    .else
        lsrs r4, r4, #1
    .endif
    movs r5, #19
    muls r3, r5
    push {r4}

    ldm r0!, {r4-r7}
    WITH_CARRIED \first, \rest
    sbcs r3, r3
    mov r12, r3
    WITH_OPERAND \first, \rest, r4, r5, r6, r7
    sbcs r3, r3
    add r3, r12
    COUNT_CARRIES \is_difference
    stm r2!, {r4-r7}

    ldm r0!, {r4-r6}
    pop {r7}
    WITH_CARRIED \first, \rest
    WITH_OPERAND \first, \rest, r4, r5, r6
    movs r3, #0
    \rest r7, r3
    stm r2!, {r4-r7}
    bx lr
END \name
.endm

LOOSE_SUM mote_arm_p25519_sum, adds, adcs, 0
LOOSE_SUM mote_arm_p25519_difference, subs, sbcs, 1
SCALING_ROUTINE mote_arm_p25519_scaling

KERNEL MOTE_P25519_KERNEL(add), mote_arm_p25519_sum
KERNEL MOTE_P25519_KERNEL(sub), mote_arm_p25519_difference
KERNEL MOTE_P25519_KERNEL(scale), mote_arm_p25519_scaling

#if MOTE_UNROLL == 0
LEAST_PRODUCT MOTE_P25519_KERNEL(mul)
#else
PRODUCTS mote_arm_p25519, PRODUCT_BLOCK, SQUARE_BLOCK
KERNEL MOTE_P25519_KERNEL(mul), mote_arm_p25519_product, 1
KERNEL MOTE_P25519_KERNEL(sqr), mote_arm_p25519_square, 1
#endif

#ifdef MOTE_P25519_FORMULA

ROUTINE mote_arm_p25519_choice
    ldr r3, [sp, #BITS]
    asrs r3, r3, #31
    .rept 4
        ldm r0!, {r4, r5}
        ldm r1!, {r6, r7}
        eors r6, r4
        eors r7, r5
        EACH ands, r3, r6, r7
        eors r4, r6
        eors r5, r7
        stm r2!, {r4, r5}
    .endr
    bx lr
END mote_arm_p25519_choice

.macro CALL_ROUTINE routine
    bl mote_arm_p25519_\routine
.endm

.set holds_products, 0

.macro ENTER_FORMULA
    MOVE_BY r0, (T0 / 2)
    MOVE_BY r0, (T0 / 2)
    SAVE_ALL r0-r2, r4-r7
.endm

.macro NEXT_ROUND label, takes_bits
    .if \takes_bits
        ldr r0, [sp, #BITS]
        lsls r0, r0, #1
        str r0, [sp, #BITS]
    .endif
    AGAIN \label
.endm

.macro LEAVE_FORMULA
    add sp, #12
    RESTORE_ALL
.endm

#include "motecrypt/arch/c25519_formulas.h"

#endif
#endif
