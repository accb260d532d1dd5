/* The field and the formulas of Curve25519 on the Cortex-M3 and M4. Values are loose, as
 * field/p25519.h describes. */
#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARM_THUMB2) && defined(MOTE_P25519_KERNEL)
#ifdef MOTE_ARM_UMAAL
#define BY_POINTERS product
#include "motecrypt/arch/arm/arm_field_thumb2.h"
#include "motecrypt/arch/arm/arm_p25519_umaal.h"
#else
#define BY_POINTERS product, square, scaling
#include "motecrypt/arch/arm/arm_field_thumb2.h"
#include "motecrypt/arch/arm/arm_p25519_halves.h"
#endif

/* Moves bit 255 to the bottom of r8. */
.macro TAKE_TOP_BIT
    adds r7, r7
    adc r8, r8, r8
    lsrs r7, r7, #1
    mov r9, #19
.endm

/* What stands from bit 255 up goes in at the bottom, times 19. */
ROUTINE mote_arm_p25519_sum
    COMBINE adds, adcs
    TAKE_TOP_BIT
    add r8, r8, #2
    mul r8, r8, r9
    adds r0, r0, r8
    EACH adcs, #0, r1, r2, r3, r4, r5, r6, r7
    bx lr
END mote_arm_p25519_sum

/* The same, where that is from -2 to 1, and with p added. */
ROUTINE mote_arm_p25519_difference
    COMBINE subs, sbcs
    TAKE_TOP_BIT
    mls r8, r8, r9, r9
    orr r7, r7, #0x80000000
    subs r0, r0, r8
    EACH sbcs, #0, r1, r2, r3, r4, r5, r6, r7
    bx lr
END mote_arm_p25519_difference

LINEAR_KERNEL MOTE_P25519_KERNEL(add), mote_arm_p25519_sum
LINEAR_KERNEL MOTE_P25519_KERNEL(sub), mote_arm_p25519_difference

#ifdef MOTE_ARM_UMAAL
PRODUCT_KERNEL MOTE_P25519_KERNEL(mul), mote_arm_p25519_product
LINEAR_KERNEL MOTE_P25519_KERNEL(sqr), mote_arm_p25519_square
LINEAR_KERNEL MOTE_P25519_KERNEL(scale), mote_arm_p25519_scaling
#else
SCALING_ROUTINE mote_arm_p25519_scaling
PRODUCT_KERNEL MOTE_P25519_KERNEL(scale), mote_arm_p25519_scaling
#if MOTE_UNROLL == 0
LEAST_PRODUCT MOTE_P25519_KERNEL(mul)
#else
PRODUCTS mote_arm_p25519, PRODUCT_BLOCK, SQUARE_BLOCK
PRODUCT_KERNEL MOTE_P25519_KERNEL(mul), mote_arm_p25519_product
PRODUCT_KERNEL MOTE_P25519_KERNEL(sqr), mote_arm_p25519_square
#endif
#endif

#ifdef MOTE_P25519_FORMULA

.macro CHOOSE_LIMB limb, other
#ifdef MOTE_ARM_UMAAL
    sel \limb, \other, \limb
#else
    eor \other, \other, \limb
    and \other, \other, r10
    eor \limb, \limb, \other
#endif
.endm

.macro CHOOSE_LIMBS first, second, more:vararg
    ldrd r8, r9, [r12], #8
    CHOOSE_LIMB \first, r8
    CHOOSE_LIMB \second, r9
    .ifnb \more
        CHOOSE_LIMBS \more
    .endif
.endm

ROUTINE mote_arm_p25519_choice
    ldr r10, [sp, #4]
    asr r10, r10, #31
#ifdef MOTE_ARM_UMAAL
    uadd8 r10, r10, r10
#endif
    CHOOSE_LIMBS r0, r1, r2, r3, r4, r5, r6, r7
    bx lr
END mote_arm_p25519_choice

.macro CALL_ROUTINE routine
    bl mote_arm_p25519_\routine
.endm

#ifdef MOTE_ARM_UMAAL
.set holds_products, 1
#else
.set holds_products, 0
#endif

.macro ENTER_FORMULA
    push {r1, r2, r4-r11, lr}
    mov r11, r0
.endm

.macro NEXT_ROUND label, takes_bits
    .if \takes_bits
        ldr r12, [sp, #4]
        lsl r12, r12, #1
        str r12, [sp, #4]
    .endif
    AGAIN \label, r12
.endm

.macro LEAVE_FORMULA
    pop {r1, r2, r4-r11, pc}
.endm

#include "motecrypt/arch/c25519_formulas.h"

#endif
#endif
