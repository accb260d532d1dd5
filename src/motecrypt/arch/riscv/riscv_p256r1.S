/* Arithmetic modulo p = 2^256 - 2^224 + 2^192 + 2^96 - 1 on RV32IM, in Montgomery form. */
#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARCH_RISCV) && defined(MOTE_P256R1_MUL)
#include "motecrypt/arch/riscv/riscv_field.h"

/* Adds p if t1 is 1. Adding 2^96 - 1 is subtracting 1 from the low three limbs. */
.macro PLUS_P
    SUB_OUT a0, t1, t0
    SUB_OUT a1, t0, t2
    SUB_OUT a2, t2, t0
    sub t0, t1, t0
    .irp limb, a3, a4, a5
        ADD_OUT \limb, t0, t0
    .endr
    add t0, t0, t1
    ADD_OUT a6, t0, t0
    sub t0, t0, t1
    add a7, a7, t0
.endm

/* Takes a0 to a7 plus 2^256 t0, which is below 2p, modulo p. */
.macro REDUCE_ONCE
    li t1, 1
    .irp limb, a0, a1, a2
        ADD_OUT \limb, t1, t1
    .endr
    xori t1, t1, 1              /* from here on, a borrow */
    SUB_OUT a3, t1, t2
    SUB_OUT a4, t2, t1
    SUB_OUT a5, t1, t2
    addi t2, t2, 1
    SUB_OUT a6, t2, t1
    xori t1, t1, 1
    ADD_OUT a7, t1, t1
    or t1, t1, t0
    xori t1, t1, 1
    PLUS_P
.endm

ROUTINE mote_riscv_p256r1_sum
    lw t1, 0(t6)
    ADD_OUT a0, t1, t0
    .irp i, 1, 2, 3, 4, 5, 6, 7
        lw t1, 4 * \i(t6)
        ADD_CARRY a\i, t1
    .endr
    REDUCE_ONCE
    ret
END mote_riscv_p256r1_sum

ROUTINE mote_riscv_p256r1_difference
    lw t0, 0(t6)
    SUB_OUT a0, t0, t1
    .irp i, 1, 2, 3, 4, 5, 6, 7
        lw t0, 4 * \i(t6)
        ADD_OUT t0, t1, t1
        SUB_OUT a\i, t0, t2
        or t1, t1, t2
    .endr
    PLUS_P
    ret
END mote_riscv_p256r1_difference

/* Half, rounded down, plus (p + 1) / 2 for an odd number. That is 0, 0, t1, 0, 0, t1, t1, t1 - 1. */
ROUTINE mote_riscv_p256r1_halve
    slli t1, a0, 31
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        srli a\i, a\i, 1
        .irp next, 1, 2, 3, 4, 5, 6, 7
            .if \next == \i + 1
                slli t0, a\next, 31
                or a\i, a\i, t0
            .endif
        .endr
    .endr
    ADD_OUT a2, t1, t0
    ADD_OUT a3, t0, t0
    ADD_OUT a4, t0, t0
    .irp limb, a5, a6
        add t0, t0, t1
        ADD_OUT \limb, t0, t0
    .endr
    srai t1, t1, 31
    srli t1, t1, 1
    add a7, a7, t0
    add a7, a7, t1
    ret
END mote_riscv_p256r1_halve

/* Limb `sum` takes the signed carry in t0, and the terms. t0 becomes its own carry. */
.macro REDUCE_COLUMN sum, minus, plus:vararg
    srai t1, t0, 31
    ADD_OUT \sum, t0, t0
    add t0, t0, t1
    .irp limb, \plus
        ADD_INTO \sum, \limb, t0
    .endr
    .ifnc \minus, zero
        SUB_OUT \sum, \minus, t1
        sub t0, t0, t1
    .endif
.endm

/* Since p = -1 mod 2^96, the quotient's limbs appear, in s0 to s7, as its multiple is added. */
ROUTINE mote_riscv_p256r1_reduce
    EIGHT lw, s, sp
    EIGHT lw, a, sp, 32
    ADD_OUT s3, s0, t0
    ADD_CARRY s4, s1
    ADD_CARRY s5, s2
    ADD_CARRY s6, s3
    ADD_INTO s6, s0, t0
    REDUCE_COLUMN s7, s0, s4, s1
    REDUCE_COLUMN a0, s1, s5, s2, s0
    REDUCE_COLUMN a1, s2, s6, s3, s1
    REDUCE_COLUMN a2, s3, s7, s4, s2
    REDUCE_COLUMN a3, s4, s5, s3
    REDUCE_COLUMN a4, s5, s6, s4
    REDUCE_COLUMN a5, s6, s7, s5
    REDUCE_COLUMN a6, s7, s6
    REDUCE_COLUMN a7, zero, s7
    REDUCE_ONCE
    addi sp, sp, PRODUCT_BYTES
    ret
END mote_riscv_p256r1_reduce

PRODUCT_ROUTINE mote_riscv_p256r1
SQUARE_ROUTINE mote_riscv_p256r1

LINEAR_KERNEL mote_riscv_p256r1_add, mote_riscv_p256r1_sum
LINEAR_KERNEL mote_riscv_p256r1_sub, mote_riscv_p256r1_difference
LINEAR_KERNEL mote_riscv_p256r1_half, mote_riscv_p256r1_halve
PRODUCT_KERNEL mote_riscv_p256r1_mul, mote_riscv_p256r1_product
PRODUCT_KERNEL mote_riscv_p256r1_sqr, mote_riscv_p256r1_square

#if MOTE_MAX_BITS >= 256
#include "motecrypt/arch/point_formulas.h"

.macro CALL_ROUTINE routine
    call mote_riscv_p256r1_\routine
.endm

/* Takes the next of the exchanges from their top bit. */
ROUTINE mote_riscv_p256r1_exchange
    srai a4, s10, 31
    slli s10, s10, 1
    addi a0, s8, XQ * ELEMENT
    addi a1, s8, XR * ELEMENT
    .irp start, 0, ELEMENT
        .irp i, 0, 1, 2, 3, 4, 5, 6, 7
            lw a2, \start + 4 * \i(a0)
            lw a3, \start + 4 * \i(a1)
            xor a5, a2, a3
            and a5, a5, a4
            xor a2, a2, a5
            xor a3, a3, a5
            sw a2, \start + 4 * \i(a0)
            sw a3, \start + 4 * \i(a1)
        .endr
    .endr
    ret
END mote_riscv_p256r1_exchange

FUNCTION mote_riscv_p256r1_points
    addi sp, sp, -FRAME
    SAVE sw, s8, s9, s10
    mv s8, a0
    mv s9, a2
    mv s10, a3
    addi a1, a1, -MOTE_MIXED_ADDITION
    beqz a1, 2f
    bgtz a1, 3f
1:  DOUBLING
    addi s9, s9, -1
    bnez s9, 1b
    j 4f
2:  ADDITION
    j 4f
3:  call mote_riscv_p256r1_exchange
1:  RUNG
    call mote_riscv_p256r1_exchange
    addi s9, s9, -1
    bnez s9, 1b
4:  SAVE lw, s8, s9, s10
    addi sp, sp, FRAME
    ret
END mote_riscv_p256r1_points

#endif
#endif
