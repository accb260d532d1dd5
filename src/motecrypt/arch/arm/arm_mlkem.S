/* The kernels of lattice/mlkem_poly.h for the Cortex-M0 and M3, with short multiplies only.
 *
 * A word holds two coefficients. No sum or difference leaves its 16 bits, so one instruction does
 * both. The products are those of lattice/mlkem_modular.h. */
#include "motecrypt/arch/mlkem_kernels.h"

#if (defined(MOTE_ARM_THUMB1) || defined(MOTE_ARM_THUMB2)) && !defined(MOTE_ARM_UMAAL)
#include "motecrypt/arch/arm/arm_macros.h"

.macro SET_Q to
    movs \to, #13
    lsls \to, #8
    adds \to, #1
.endm

/* Leaves the remainder in the upper half. */
.macro TIMES x, factor, q
    muls \x, \factor
    lsrs \x, #16
    adds \x, #1
    muls \x, \q
.endm

/* `high` becomes the word of both remainders. */
.macro TIMES_BOTH low, high, factor, q
    TIMES \low, \factor, \q
    TIMES \high, \factor, \q
    EACH lsrs, #16, \low, \high
    lsls \high, #16
    orrs \high, \low
.endm

/* By the factor in r1, with q in r3. Destroys r5. */
.macro TIMES_WORD word
    uxth r5, \word
    lsrs \word, #16
    TIMES_BOTH r5, \word, r1, r3
.endm

/* r0 goes through the first half of a block, which ends at lr, and r2 is the distance in bytes. r12
 * goes through the roots. r7 is the multiple of q that keeps both differences positive. */
.macro LAYER name, butterflies, root_at, root_step, bias_shift
FUNCTION \name
    movs r3, #128
    lsls r3, #2
    adds r3, r0
    push {r3-r7, lr}
    subs r1, #\root_at
    mov r12, r1
    lsls r2, #1
    SET_Q r3
    lsls r7, r3, #16
    adds r7, r3
    lsls r7, #\bias_shift
1:  mov r4, r12
    ldr r1, [r4]
    \root_step r4, #4
    mov r12, r4
    adds r4, r0, r2
    mov lr, r4
2:  ldr r4, [r0, r2]
    ldr r6, [r0]
    \butterflies
    stm r0!, {r6}
    cmp r0, lr
    bne 2b
    adds r0, r2
    ldr r4, [sp]
    cmp r0, r4
    bne 1b
    pop {r3-r7, pc}
END \name
.endm

.macro FORWARD
    TIMES_WORD r4
    adds r5, r6, r7
    subs r5, r4
    str r5, [r0, r2]
    adds r6, r4
.endm

.macro INVERSE
    subs r5, r7, r6
    adds r6, r4
    adds r4, r5
    TIMES_WORD r4
    str r4, [r0, r2]
.endm

LAYER mote_mlkem_forward_layer, FORWARD, 0, adds, 0
LAYER mote_mlkem_inverse_layer, INVERSE, 4, subs, 3

FUNCTION mote_mlkem_scale
    push {r4-r6, lr}
    lsls r1, #1
    adds r1, r0
    mov r12, r1
    mov r1, r2
    SET_Q r3
1:  ldm r0!, {r4, r6}
    subs r0, #8
    TIMES_WORD r4
    TIMES_WORD r6
    stm r0!, {r4, r6}
    cmp r0, r12
    bne 1b
    pop {r4-r6, pc}
END mote_mlkem_scale

/* r12 goes through the roots, the sum ends at lr, and r8 is q and r9 its inverse. */
FUNCTION mote_mlkem_multiply_add
    push {r4-r7, lr}
    ldr r4, [sp, #20]
    lsls r4, #2
    adds r4, r0
    mov lr, r4
    mov r12, r3
    mov r4, r8
    mov r5, r9
    push {r4, r5}
    SET_Q r3
    mov r8, r3
    movs r3, #0x6b
    .irp byte, 0xa8, 0xf3, 0x01
        lsls r3, #8
        adds r3, #\byte
    .endr
    mov r9, r3
1:  ldrb r3, [r2]
    ldrb r4, [r2, #1]
    ldrb r5, [r2, #2]
    adds r2, #3
    lsls r6, r4, #28
    lsrs r6, #20
    orrs r3, r6         /* b0 */
    lsrs r4, #4
    lsls r5, #4
    orrs r4, r5         /* b1 */
    mov r7, r12
    ldm r7!, {r5}
    mov r12, r7
    ldrh r6, [r1, #2]   /* a1 */
    mov r7, r8
    TIMES r5, r6, r7
    lsrs r5, #16
    muls r5, r4
    muls r6, r3
    ldrh r7, [r1]       /* a0 */
    adds r1, #4
    muls r3, r7
    muls r4, r7
    adds r3, r5
    adds r4, r6
    mov r5, r9
    mov r6, r8
    TIMES_BOTH r3, r4, r5, r6
    ldr r5, [r0]
    adds r5, r4
    stm r0!, {r5}
    cmp r0, lr
    bne 1b
    pop {r4, r5}
    mov r8, r4
    mov r9, r5
    pop {r4-r7, pc}
END mote_mlkem_multiply_add

#endif
