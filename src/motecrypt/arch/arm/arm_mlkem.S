/* The kernels of lattice/mlkem_poly.h for the Cortex-M0 and M3, with short multiplies only.
 *
 * A word holds two coefficients. No sum or difference leaves its 16 bits, so one instruction does
 * both. The products are those of lattice/mlkem_modular.h. */
#include "motecrypt/arch/mlkem_kernels.h"

#if (defined(MOTE_ARM_THUMB1) || defined(MOTE_ARM_THUMB2)) && !defined(MOTE_ARM_UMAAL)
#include "motecrypt/arch/arm/arm_macros.h"

#if MOTE_UNROLL > 0
#define WORDS_IN_A_LOOP 4
#else
#define WORDS_IN_A_LOOP 1
#endif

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

/* `high` becomes the word of both remainders. `upper`, if given, holds 0xffff0000. */
.macro TIMES_BOTH low, high, factor, q, upper
    TIMES \low, \factor, \q
    TIMES \high, \factor, \q
    .ifb \upper
        lsrs \high, #16
        lsls \high, #16
    .else
        ands \high, \upper
    .endif
    lsrs \low, #16
    orrs \high, \low
.endm

/* By the factor in r1, with q in r3. Destroys `word`. */
.macro TIMES_WORD to, word, upper
    lsrs \to, \word, #16
    uxth \word, \word
    TIMES_BOTH \word, \to, r1, r3, \upper
.endm

.macro SET_UPPER to
    movs \to, #1
    lsls \to, #16
    negs \to, \to
.endm

/* The words a in r5 and b in r6. lr is the multiple of q that keeps both differences positive. */
.macro FORWARD upper
    TIMES_WORD r4, r6, \upper
    subs r6, r5, r4
    add r6, lr
    adds r5, r4
.endm

.macro INVERSE upper
    subs r4, r6, r5
    adds r5, r6
    add r4, lr
    TIMES_WORD r6, r4, \upper
.endm

.macro NEXT_ROOT from, backward
    .if \backward
        subs \from, #4
        ldr r1, [\from]
    .else
        ldm \from!, {r1}
    .endif
.endm

/* The next word of a block's first half, and its partner. */
.macro NEXT_WORDS butterflies, distance, upper
    ldr r5, [r0]
    ldr r6, [r0, \distance]
    \butterflies \upper
    str r6, [r0, \distance]
    stm r0!, {r5}
.endm

/* r0 goes through the polynomial, and r12 is where the inner loop ends. Short blocks have loops of
 * their own, with the roots at r7. Long ones keep that pointer on the stack, below their end. */
.macro LAYER name, butterflies, backward
FUNCTION \name
    movs r3, #128
    lsls r3, #2
    adds r3, r0
    push {r1, r3-r7, lr}
    mov r12, r3
    SET_Q r3
    lsls r4, r3, #16
    adds r4, r3
    lsls r4, #3 * \backward
    mov lr, r4
#if MOTE_UNROLL > 0
    movs r7, r1
    movs r4, r2
    SET_UPPER r2
    cmp r4, #4
    bhi 3f
    beq 2f
1:  .rept 2
        NEXT_ROOT r7, \backward
        ldm r0!, {r5, r6}
        subs r0, #8
        \butterflies r2
        stm r0!, {r5, r6}
    .endr
    cmp r0, r12
    bne 1b
    pop {r1, r3-r7, pc}
2:  NEXT_ROOT r7, \backward
    NEXT_WORDS \butterflies, #8, r2
    NEXT_WORDS \butterflies, #8, r2
    adds r0, #8
    cmp r0, r12
    bne 2b
    pop {r1, r3-r7, pc}
3:  movs r2, r4
#endif
    lsls r2, #1
    SET_UPPER r7
4:  ldr r4, [sp]
    NEXT_ROOT r4, \backward
    str r4, [sp]
    adds r4, r0, r2
    mov r12, r4
5:  .rept WORDS_IN_A_LOOP
        NEXT_WORDS \butterflies, r2, r7
    .endr
    cmp r0, r12
    bne 5b
    adds r0, r2
    ldr r4, [sp, #4]
    cmp r0, r4
    bne 4b
    pop {r1, r3-r7, pc}
END \name
.endm

LAYER mote_mlkem_forward_layer, FORWARD, 0
LAYER mote_mlkem_inverse_layer, INVERSE, 1

FUNCTION mote_mlkem_scale
    push {r4-r7, lr}
    lsls r1, #1
    adds r1, r0
    mov r12, r1
    mov r1, r2
    SET_Q r3
1:  ldm r0!, {r4-r7}
    subs r0, #16
    TIMES_WORD r2, r4
    TIMES_WORD r4, r5
    TIMES_WORD r5, r6
    TIMES_WORD r6, r7
    stm r0!, {r2, r4-r6}
    cmp r0, r12
    bne 1b
    pop {r4-r7, pc}
END mote_mlkem_scale

/* With b0 in r3 and b1 in r4. It ends by comparing r0 with its end. */
.macro ADD_PAIR
    mov r7, r12
    ldr r5, [r0, r7]
    mov r7, r8
    ldr r7, [r0, r7]
    lsrs r6, r7, #16    /* a1 */
    uxth r7, r7         /* a0 */
    TIMES r5, r6, r1
    lsrs r5, #16
    muls r5, r4
    muls r6, r3
    muls r3, r7
    muls r4, r7
    adds r3, r5
    adds r4, r6
    mov r5, r9
    TIMES_BOTH r3, r4, r5, r1
    ldr r5, [r0]
    adds r5, r4
    stm r0!, {r5}
    cmp r0, lr
.endm

/* The sum, a and the roots all take a word for each pair. So r0 goes through the sum, until lr, and
 * the others are r8 and r12 further on. r1 is q, and r9 its inverse. Two of the three bytes of a
 * pair of b are an aligned halfword: by turns the first two and the last. */
FUNCTION mote_mlkem_multiply_add
    push {r4-r7, lr}
    ldr r4, [sp, #20]
    lsls r4, #2
    adds r4, r0
    mov lr, r4
    mov r4, r8
    mov r5, r9
    push {r4, r5}
    subs r1, r0
    mov r8, r1
    subs r3, r0
    mov r12, r3
    SET_Q r1
    movs r3, #0x6b
    .irp byte, 0xa8, 0xf3, 0x01
        lsls r3, #8
        adds r3, #\byte
    .endr
    mov r9, r3
    lsrs r3, r2, #1
    bcc 1f
    subs r2, #3
    b 2f
1:  ldrh r3, [r2]
    ldrb r4, [r2, #2]
    lsrs r5, r3, #12
    lsls r4, #4
    orrs r4, r5
    lsls r3, #20
    lsrs r3, #20
    ADD_PAIR
    beq 3f
2:  ldrb r3, [r2, #3]
    ldrh r4, [r2, #4]
    adds r2, #6
    lsls r5, r4, #28
    lsrs r5, #20
    orrs r3, r5
    lsrs r4, #4
    ADD_PAIR
    bne 1b
3:  pop {r4, r5}
    mov r8, r4
    mov r9, r5
    pop {r4-r7, pc}
END mote_mlkem_multiply_add

#endif
