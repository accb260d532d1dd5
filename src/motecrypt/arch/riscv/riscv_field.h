/* What the fields of 256 bits share on RV32IM. A carry is a comparison.
 *
 * Their routines work on a0 to a7, with a pointer to the other operand in t6. Sums keep t4 and t5,
 * and products destroy s0 to s7. */
#ifndef MOTE_RISCV_FIELD_H
#define MOTE_RISCV_FIELD_H
#include "motecrypt/arch/riscv/riscv_macros.h"
/* clang-format off */

/* One load or store for each of a0 to a7, or of s0 to s7. */
.macro EIGHT op, bank, base, offset=0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        \op \bank\i, \offset + 4 * \i(\base)
    .endr
.endm

/* sum += limb, and the carry goes to `carry`. */
.macro ADD_OUT sum, limb, carry
    add \sum, \sum, \limb
    sltu \carry, \sum, \limb
.endm

/* sum += limb, and the carry is added to `above`. */
.macro ADD_INTO sum, limb, above
    ADD_OUT \sum, \limb, t3
    add \above, \above, t3
.endm

/* The same with a carry in t0, in and out. */
.macro ADD_CARRY sum, limb
    ADD_OUT \sum, t0, t0
    ADD_INTO \sum, \limb, t0
.endm

.macro SUB_OUT difference, limb, borrow
    sltu \borrow, \difference, \limb
    sub \difference, \difference, \limb
.endm

.set PRODUCT_BYTES, 64      /* on the stack */

/* (low, middle, top) += x y. The first product of a column starts `top`. */
.macro MULTIPLY_ADD low, middle, top, x, y
    mul t4, \x, \y
    mulhu t5, \x, \y
    ADD_INTO \low, t4, t5
    .if started
        ADD_INTO \middle, t5, \top
    .else
        ADD_OUT \middle, t5, \top
    .endif
    .set started, 1
.endm

/* Stores column k of s a, or of the products of two different limbs of a. */
.macro COLUMN is_square, k, low, middle, top
    .set started, 0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .irp j, 0, 1, 2, 3, 4, 5, 6, 7
            .if \i + \j != \k
            .elseif !\is_square
                MULTIPLY_ADD \low, \middle, \top, s\i, a\j
            .elseif \i < \j
                MULTIPLY_ADD \low, \middle, \top, a\i, a\j
            .endif
        .endr
    .endr
    sw \low, 4 * \k(sp)
.endm

/* Columns 1 to 13. Leaves column 14 in t2. */
.macro COLUMNS is_square
    li t2, 0
    .irp k, 1, 4, 7, 10
        COLUMN \is_square, \k, t1, t2, t0
        COLUMN \is_square, (\k + 1), t2, t0, t1
        COLUMN \is_square, (\k + 2), t0, t1, t2
    .endr
    COLUMN \is_square, 13, t1, t2, t0
.endm

/* Doubles limb k of the stack and adds `limb`. t0 carries from both. */
.macro DOUBLE_AND_ADD k, limb
    lw t1, 4 * \k(sp)
    srli t2, t1, 31
    slli t1, t1, 1
    ADD_INTO t1, t0, t2
    ADD_OUT t1, \limb, t0
    add t0, t0, t2
    sw t1, 4 * \k(sp)
.endm

/* The routines `field`_product and `field`_square. They end in `field`_reduce, which pops the
 * product. A line that made both would leave the second without debugging lines. */
.macro PRODUCT_ROUTINE field
ROUTINE \field\()_product
    addi sp, sp, -PRODUCT_BYTES
    EIGHT lw, s, t6
    mul t0, s0, a0
    mulhu t1, s0, a0
    sw t0, 0(sp)
    COLUMNS 0
    COLUMN 0, 14, t2, t0, t1
    sw t0, 60(sp)
    tail \field\()_reduce
END \field\()_product
.endm

.macro SQUARE_ROUTINE field
ROUTINE \field\()_square
    addi sp, sp, -PRODUCT_BYTES
    li t1, 0
    COLUMNS 1
    sw t2, 56(sp)
    sw zero, 0(sp)
    sw zero, 60(sp)
    li t0, 0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        mul t4, a\i, a\i
        mulhu t5, a\i, a\i
        DOUBLE_AND_ADD (2 * \i), t4
        DOUBLE_AND_ADD (2 * \i + 1), t5
    .endr
    tail \field\()_reduce
END \field\()_square
.endm

/* The caller's s0 to s7 and ra, and three more of its registers. */
.set FRAME, 48

.macro SAVE op, more:vararg
    EIGHT \op, s, sp
    .set offset, 32
    .irp register, ra, \more
        \op \register, offset(sp)
        .set offset, offset + 4
    .endr
.endm

.macro TAKE_OPERANDS
    mv t0, a1
    mv t6, a2
    EIGHT lw, a, t0
.endm

/* These make a mote_field_kernel of a routine. */
.macro LINEAR_KERNEL name, routine
FUNCTION \name
    mv t4, a0
    mv t5, ra
    TAKE_OPERANDS
    call \routine
    EIGHT sw, a, t4
    mv ra, t5
    ret
END \name
.endm

.macro PRODUCT_KERNEL name, routine
FUNCTION \name
    addi sp, sp, -FRAME
    SAVE sw, a0
    TAKE_OPERANDS
    call \routine
    SAVE lw, t6
    EIGHT sw, a, t6
    addi sp, sp, FRAME
    ret
END \name
.endm

/* In a formula's kernel, s8 points to the machine's registers, s9 counts, and s10 holds its bits.
 */
.set ELEMENT, MOTE_MAX_BITS / 8

.macro LOAD_HELD register
    EIGHT lw, a, s8, (\register * ELEMENT)
.endm

.macro STORE_HELD register
    EIGHT sw, a, s8, (\register * ELEMENT)
.endm

.macro FIELD_CALL routine, result, a, b=-1
    HOLD \result, \a, \b
    .if \b >= 0
        addi t6, s8, \b * ELEMENT
    .endif
    CALL_ROUTINE \routine
.endm

/* clang-format on */
#endif
