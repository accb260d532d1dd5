/* Keccak-f[1600], in place and in the plain order. A round is two passes.
 *
 * The first goes by columns, with theta's lane in registers. It rotates each lane, and moves it to
 * the row that pi names, but not yet along that row. The second does that, with chi and iota, on
 * one word of every lane at a time. It pushes the columns' sums for the next round, and on top of
 * them the offset of iota's next word. */
#include "motecrypt/arch/keccak_kernels.h"

#ifdef MOTE_ARCH_MSP430
#include "motecrypt/arch/keccak_macros.h"
#include "motecrypt/arch/msp430/msp430_macros.h"

#define BIT 0xb000
#define BIC 0xc000
#define ONE 0x13 /* from the constant generator */
#define SWAP_BYTES 0x1080
#define FIVE 0, 1, 2, 3, 4
#define WORDS 0, 1, 2, 3

/* Registers by number. r4 points into the state, .Lbase bytes from its start. */
#define THETA 12
#define SUMS 11 /* five */
#define ROW 5   /* five and a spare one */

/* The first pass keeps a lane in four of r5 to r9. Each digit of .Llane names one, from the lowest
 * word up, and .Lfree is the fifth. */
#define WORD(i) ((.Llane >> (4 * ((i) & 3))) & 15)

.macro SEEK offset
    .set .Lstep, (\offset) - .Lbase
    .if .Lstep
    add #.Lstep, r4
    .endif
    .set .Lbase, \offset
.endm

.macro LEFT bits
    .rept \bits
    CHAIN 4, ADD, ADDC, WORD(I), WORD(I)
    OP ADDC, ZERO, WORD(0)
    .endr
.endm

.macro RIGHT bits
    .rept \bits
    OP BIT, ONE, WORD(0) /* sets the carry */
    .irp i, 3, 2, 1, 0
    OP_RRC WORD(\i)
    .endr
    .endr
.endm

/* Each low byte moves down a word, and then changes places with the high one. */
.macro RIGHT_BY_A_BYTE
    .irp i, 0, 1, 2
    OP MOV+BYTE, WORD(\i), .Lfree
    OP XOR+BYTE, WORD(\i+1), .Lfree
    OP XOR, .Lfree, WORD(\i)
    OP XOR, .Lfree, WORD(\i+1)
    .endr
    .irp i, WORDS
    .word SWAP_BYTES + WORD(\i)
    .endr
.endm

.macro THETA_RHO x, y
    CHAIN 4, XOR, XOR, REG(THETA + I), WORD(I)
    FIND_RHO \x, \y
    .if .Lrho % 16 > 5 && .Lrho % 16 < 11
    RIGHT_BY_A_BYTE
    .set .Lrho, .Lrho + 8
    .endif
    .if .Lrho % 16 < 8
    LEFT .Lrho%16
    .else
    RIGHT 16-.Lrho%16
    .endif
    .rept (.Lrho + 8) / 16 /* whole words only change their names */
    .set .Llane, ((.Llane & 0xfff) << 4) | (.Llane >> 12)
    .endr
.endm

.macro LOAD x, y
    SEEK 8*\x+40*\y
    MOVE 4, NEXT(4), WORD(I)
    .set .Lbase, .Lbase + 8
.endm

.macro STORE x, y
    .set .Lat, 8 * \x + 40 * \y - .Lbase
    MOVE 4, WORD(I), INDEX(.Lat + 2 * I, 4)
.endm

.macro EXCHANGE x, y
    SEEK 8*\x+40*\y
    .rept 4
    OP MOV, NEXT(4), .Lfree
    OP MOV, WORD(0), INDEX(-2, 4)
    .set .Lstored, WORD(0)
    .set .Llane, (.Llane >> 4) | (.Lfree << 12)
    .set .Lfree, .Lstored
    .endr
    .set .Lbase, .Lbase + 8
.endm

/* Pi leaves one lane of a column in its row, and the other four in a cycle. */
.macro COLUMN x
    .set .Llane, 0xfedc /* theta's */
    MOVE 4, STACK(20 - 5 * I - (\x + 1) % 5), WORD(I)
    LEFT 1
    CHAIN 4, XOR, XOR, STACK(20 - 5 * I - (\x + 4) % 5), WORD(I)

    .set .Llane, 0x8765
    .set .Lfree, 9
    .set .Lrow, (5 - \x) % 5
    LOAD \x, .Lrow
    THETA_RHO \x, .Lrow
    STORE \x, .Lrow

    .set .Lrow, (.Lrow + 1) % 5
    LOAD \x, .Lrow
    .irp move, EXCHANGE, EXCHANGE, EXCHANGE, STORE
    THETA_RHO \x, .Lrow
    .set .Lrow, (2 * \x + 3 * .Lrow) % 5
    \move \x, .Lrow
    .endr
.endm

.macro CHI_STEP x, result, third, second, first
    .if \x == 3
    OP MOV, \third, \result
    .endif
    OP BIC, \second, \result
    OP XOR, \first, \result
    .if .Lrow == 0 && \x == 0 /* the last step, so r5 is free */
    pop r5
    xor mote_keccak_rounds(r5), r7 /* the result */
    .endif
    OP MOV, \result, INDEX(8 * \x + 40 * .Lrow, 4)
    .if .Lrow == 4
    OP MOV, \result, SUMS+\x
    .else
    OP XOR, \result, SUMS+\x
    .endif
.endm

.macro PUSH_SUMS
    .irp register, r11, r12, r13, r14, r15
    push \register
    .endr
    incd r4
    incd r5
.endm

FUNCTION mote_msp430_keccak_permute
    SAVE_REGISTERS
    mov r12, r4
    mov #-8, r5
1:  .irp x, FIVE
    CHAIN 5, MOV, XOR, INDEX(8 * \x + 40 * I, 4), SUMS+\x
    .endr
    PUSH_SUMS
    jnz 1b
    push r5

.Lround:
    .set .Lbase, 8
    .irp x, FIVE
    COLUMN \x
    .endr
    SEEK 0
    mov @sp, r5
    add #42, sp
    push r5

.Lrows:
    .irp y, 4, 3, 2, 1, 0
    .set .Lrow, \y
    MOVE 5, INDEX(8 * ((I + 3 * \y) % 5) + 40 * \y, 4), REG(ROW + I)
    CHI CHI_STEP, ROW, ROW+1, ROW+2, ROW+3, ROW+4, ROW+5
    .endr
    PUSH_SUMS
    push r5
    bit #7, r5
    jnz .Lrows

    cmp #(8 * 24), r5
    jeq 1f
    br #.Lround
1:  add #42, sp
    RESTORE_REGISTERS
    ret
END mote_msp430_keccak_permute

#endif
