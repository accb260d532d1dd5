/* The field and the formulas of Curve25519 on RV32IM. Values are loose, as field/p25519.h describes.
 *
 * Each routine makes one pass, which starts with the top limb. What that has from bit 255 up goes in
 * at the bottom, times 19, and leaves it room for the last carry. t0 carries. */
#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARCH_RISCV) && defined(MOTE_P25519_KERNEL)
#include "motecrypt/arch/riscv/riscv_field.h"

/* Splits (a7, t0) at bit 31: a7 keeps the lower part, and t0 gets the upper times 19. */
.macro SPLIT_TOP
    srli t1, a7, 31
    slli a7, a7, 1
    srli a7, a7, 1
    add t0, t0, t0
    add t0, t0, t1
    li t1, 19
    mul t0, t0, t1
.endm

ROUTINE mote_riscv_p25519_sum
    lw t1, 28(t6)
    ADD_OUT a7, t1, t0
    SPLIT_TOP
    .irp i, 0, 1, 2, 3, 4, 5, 6
        lw t1, 4 * \i(t6)
        ADD_CARRY a\i, t1
    .endr
    add a7, a7, t0
    ret
END mote_riscv_p25519_sum

/* The upper part q is from -2 to 1. With p added, bit 255 is set and 19 (1 - q) comes off. */
ROUTINE mote_riscv_p25519_difference
    lw t1, 28(t6)
    SUB_OUT a7, t1, t0
    lui t2, 0x80000
    xor a7, a7, t2
    SPLIT_TOP
    or a7, a7, t2
    .irp i, 0, 1, 2, 3, 4, 5, 6
        lw t1, 4 * \i(t6)
        SUB_OUT a\i, t0, t2
        SUB_OUT a\i, t1, t0
        add t0, t0, t2
    .endr
    sub a7, a7, t0
    ret
END mote_riscv_p25519_difference

/* (sum, t0) = sum + limb t6 + t0. */
.macro ADD_TIMES sum, limb
    mul t1, \limb, t6
    mulhu t2, \limb, t6
    ADD_CARRY \sum, t1
    add t0, t0, t2
.endm

/* a0 to a7 gain `factor` times themselves, or times s0 to s7. */
.macro ADD_MULTIPLE bank, factor
    li t6, \factor
    li t0, 0
    ADD_TIMES a7, \bank\()7
    SPLIT_TOP
    .irp i, 0, 1, 2, 3, 4, 5, 6
        ADD_TIMES a\i, \bank\i
    .endr
    add a7, a7, t0
.endm

ROUTINE mote_riscv_p25519_scaling
    ADD_MULTIPLE a, 121664
    ret
END mote_riscv_p25519_scaling

ROUTINE mote_riscv_p25519_reduce
    EIGHT lw, a, sp
    EIGHT lw, s, sp, 32
    ADD_MULTIPLE s, 38
    addi sp, sp, PRODUCT_BYTES
    ret
END mote_riscv_p25519_reduce

PRODUCT_ROUTINE mote_riscv_p25519
SQUARE_ROUTINE mote_riscv_p25519

LINEAR_KERNEL mote_riscv_p25519_add, mote_riscv_p25519_sum
LINEAR_KERNEL mote_riscv_p25519_sub, mote_riscv_p25519_difference
LINEAR_KERNEL mote_riscv_p25519_scale, mote_riscv_p25519_scaling
PRODUCT_KERNEL mote_riscv_p25519_mul, mote_riscv_p25519_product
PRODUCT_KERNEL mote_riscv_p25519_sqr, mote_riscv_p25519_square

#ifdef MOTE_P25519_FORMULA

ROUTINE mote_riscv_p25519_choice
    srai t0, s10, 31
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        lw t1, 4 * \i(t6)
        xor t1, t1, a\i
        and t1, t1, t0
        xor a\i, a\i, t1
    .endr
    ret
END mote_riscv_p25519_choice

.macro CALL_ROUTINE routine
    call mote_riscv_p25519_\routine
.endm

.set holds_products, 1

.macro ENTER_FORMULA
    addi sp, sp, -FRAME
    SAVE sw, s8, s9, s10
    mv s8, a0
    mv s9, a1
    mv s10, a2
.endm

.macro NEXT_ROUND label, takes_bits
    .if \takes_bits
        slli s10, s10, 1
    .endif
    addi s9, s9, -1
    bnez s9, \label
.endm

.macro LEAVE_FORMULA
    SAVE lw, s8, s9, s10
    addi sp, sp, FRAME
    ret
.endm

#include "motecrypt/arch/c25519_formulas.h"

#endif
#endif
