/* Keccak-f[1600] above unroll=0, in place and in the plain order. A round is two passes.
 *
 * The first goes by columns, with theta's lane in registers. It rotates each lane, and moves it to
 * the row that pi names, but not yet along that row. The second does that, with chi and iota, on
 * two bytes of every lane at a time. It pushes the columns' sums for the next round.
 *
 * An AVR has no AND with a complement. So some lanes are kept inverted, which turns most of chi
 * into AND and OR. The macros follow which are, and invert where they must. */
#include "motecrypt/arch/keccak_kernels.h"

#if defined(MOTE_ARCH_AVR) && MOTE_UNROLL > 0
#include "motecrypt/arch/avr/avr_macros.h"
#include "motecrypt/arch/keccak_macros.h"

/* Bit x + 5y is set for an inverted lane. A search of all sets, and of the lane at which chi starts
 * in each row, found these to take the fewest cycles. */
#define INVERTED 0x314223
#define CHI_STARTS 0, 2, 1, 1, 3
#define IS_INVERTED(x, y) ((INVERTED >> ((x) % 5 + 5 * (y))) & 1)
#define SUM_IS_INVERTED(x)                                                                         \
    (IS_INVERTED(x, 0) ^ IS_INVERTED(x, 1) ^ IS_INVERTED(x, 2) ^ IS_INVERTED(x, 3) ^ \
     IS_INVERTED(x, 4))

#define BYTES 0, 1, 2, 3, 4, 5, 6, 7
#define FIVE 0, 1, 2, 3, 4
#define SUMS_BYTES 40

/* Registers by number. The first pass has two lanes, at r2 and r10. */
#define THETA 18
#define SUMS 2 /* five pairs */
#define ROW 12 /* five pairs and a spare one */
#define COUNT r24

/* Moves Y to this offset in the state. */
.macro SEEK offset
    .set .Lstep, (\offset) - .Lbase
    .if .Lstep
    subi r28, (0 - .Lstep) & 255
    sbci r29, ((0 - .Lstep) >> 8) & 255
    .endif
    .set .Lbase, \offset
.endm

/* Brings a lane into reach, at Y + .Lat, with the one above or below it. */
.macro REACH x, y
    .set .Lat, 8 * (\x) + 40 * (\y)
    .if .Lat < .Lbase || .Lat > .Lbase + 56
    .if (\y) == 4
    SEEK .Lat-40
    .else
    SEEK .Lat
    .endif
    .endif
    .set .Lat, .Lat - .Lbase
.endm

.macro LEFT lane, bits
    .rept \bits
    lsl \lane
    .irp i, 1, 2, 3, 4, 5, 6, 7
    rol \lane+\i
    .endr
    adc \lane, r1
    .endr
.endm

.macro RIGHT lane, bits
    mov r0, \lane
    .rept \bits
    lsr r0
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ror \lane+\i
    .endr
    .endr
.endm

.macro LOAD lane, x, y
    REACH \x, \y
    .irp i, BYTES
    ldd \lane+\i, Y+.Lat+\i
    .endr
.endm

/* Theta, and rho but for a rotation by .Lbytes, which STORE does. */
.macro THETA_RHO lane, x, y
    .irp i, BYTES
    eor \lane+\i, THETA+\i
    .endr
    FIND_RHO \x, \y
    .set .Lbytes, (.Lrho + 3) / 8
    .if .Lrho < 8 * .Lbytes
    RIGHT \lane, 8*.Lbytes-.Lrho
    .else
    LEFT \lane, .Lrho-8*.Lbytes
    .endif
.endm

.macro STORE lane, x, y
    REACH \x, \y
    .irp i, BYTES
    std Y+.Lat+((\i+.Lbytes)&7), \lane+\i
    .endr
.endm

/* Byte i of a column's sum, with Z at the stack pointer. */
#define SUM_AT(x, i) Z+SUMS_BYTES-10*((i)/2)-2*((x)%5)-((i)&1)

/* Pi leaves one lane of a column in its row, and the other four in a cycle. */
.macro COLUMN x
    .irp i, BYTES
    ldd THETA+\i, SUM_AT(\x+1, \i)
    .endr
    LEFT THETA, 1
    .irp i, BYTES
    ldd r0, SUM_AT(\x+4, \i)
    eor THETA+\i, r0
    .endr

    .set .Lrow, (5 - \x) % 5
    LOAD 2, \x, .Lrow
    THETA_RHO 2, \x, .Lrow
    STORE 2, \x, .Lrow

    .set .Lrow, (.Lrow + 1) % 5
    LOAD 2, \x, .Lrow
    .irp lane, 2, 10, 2, 10
    THETA_RHO \lane, \x, .Lrow
    .set .Lrow, (2 * \x + 3 * .Lrow) % 5
    .if .Lrow != (6 - \x) % 5
    LOAD 12-\lane, \x, .Lrow
    .endif
    STORE \lane, \x, .Lrow
    .endr
.endm

.macro BOTH op, to, from
    \op \to, \from
    \op \to+1, \from+1
.endm

/* Bit n of .Lflags says whether the pair of registers at n is inverted. */
#define HOLDS_INVERTED(pair) ((.Lflags >> (pair)) & 1)
.macro NOTE pair, inverted
    .set .Lflags, (.Lflags & ~(1 << (\pair))) | ((\inverted) << (\pair))
.endm

.macro MAKE pair, inverted
    .if HOLDS_INVERTED(\pair) != (\inverted)
    com \pair
    com \pair+1
    NOTE \pair, \inverted
    .endif
.endm

.macro CHI_STEP x, result, third, second, first
    .if (\result) != (\third)
    movw \result, \third
    .set .Lwanted, HOLDS_INVERTED(\third)
    NOTE \result, .Lwanted
    .endif
    .set .Lwanted, 1 - HOLDS_INVERTED(\second)
    MAKE \result, .Lwanted
    .if .Lwanted
    BOTH or, \result, \second
    .else
    BOTH and, \result, \second
    .endif
    BOTH eor, \result, \first
    .set .Lwanted, .Lwanted ^ HOLDS_INVERTED(\first)
    NOTE \result, .Lwanted
    .set .Lcolumn, (\x + .Lstart) % 5
    .set .Lwanted, IS_INVERTED(.Lcolumn, .Lrow)
    MAKE \result, .Lwanted

    /* Iota must not reach a step that reads this result. */
    .if .Lrow == 0 && .Lcolumn == 0
    .if \x != 0
    .error "chi must start at lane 0 in row 0"
    .endif
    .irp i, 0, 1
    MOTE_LPM r0, Z+
    eor \result+\i, r0
    .endr
    .endif
    std Y+8*.Lcolumn, \result
    std Y+8*.Lcolumn+1, \result+1
    .if .Lrow == 0
    movw SUMS+2*.Lcolumn, \result
    .else
    BOTH eor, SUMS+2*.Lcolumn, \result
    .endif
.endm

.macro CHI_ROW y
    .set .Lrow, \y
    PICK .Lstart, \y, CHI_STARTS
    SEEK 40*\y
    .set .Lflags, 0
    .irp i, FIVE
    .set .Lx, (\i + .Lstart) % 5
    .set .Lcolumn, (.Lx + 3 * \y) % 5
    ldd ROW+2*\i, Y+8*.Lcolumn
    ldd ROW+2*\i+1, Y+8*.Lcolumn+1
    .set .Lwanted, SUM_IS_INVERTED(.Lcolumn + 1) ^ SUM_IS_INVERTED(.Lcolumn + 4)
    .set .Lwanted, .Lwanted ^ IS_INVERTED(.Lcolumn, .Lx)
    NOTE ROW+2*\i, .Lwanted
    .endr
    CHI CHI_STEP, ROW, ROW+2, ROW+4, ROW+6, ROW+8, ROW+10
.endm

/* Ends a loop that goes through the state two bytes at a time. */
.macro PUSH_SUMS_AND_REPEAT label
    .irp i, BYTES, 8, 9
    push SUMS+\i
    .endr
    SEEK 2
    dec COUNT
    breq 1f
    rjmp \label
1:  .set .Lbase, 8
.endm

.macro DROP_SUMS
    adiw r30, SUMS_BYTES
    STACK_TO r30, r31
.endm

FUNCTION mote_avr_keccak_unrolled
    .irp register, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push \register
    .endr
    movw r28, r24
    rcall .Linvert
    .set .Lbase, 0

    ldi COUNT, 4
.Lsums:
    .irp y, FIVE
    SEEK 40*\y
    .irp i, BYTES, 8, 9
    .if \y == 0
    ldd SUMS+\i, Y+8*(\i/2)+(\i&1)
    .else
    ldd r0, Y+8*(\i/2)+(\i&1)
    eor SUMS+\i, r0
    .endif
    .endr
    .endr
    PUSH_SUMS_AND_REPEAT .Lsums
    FLASH_PAGE
    ldi r26, lo8(mote_keccak_rounds)
    ldi r27, hi8(mote_keccak_rounds)

.Lround:
    in r30, 0x3d
    in r31, 0x3e
    cpi r26, lo8(mote_keccak_rounds + 8 * 24)
    brne .Lcolumns
    DROP_SUMS
    sbiw r28, 8
    rcall .Linvert
    .irp register, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop \register
    .endr
    ret

.Lcolumns:
    .irp x, FIVE
    COLUMN \x
    .endr
    DROP_SUMS
    SEEK 0
    movw r30, r26
    adiw r26, 8
    ldi COUNT, 4
.Lrows:
    .irp y, FIVE
    CHI_ROW \y
    .endr
    PUSH_SUMS_AND_REPEAT .Lrows
    rjmp .Lround

/* Inverts those lanes of the state at Y. */
.Linvert:
    movw r30, r28
    .set .Lbase, 0
    .set .Llane, 0
    .rept 25
    .if (INVERTED >> .Llane) & 1
    .if .Llane > .Lbase
    adiw r30, 8 * (.Llane - .Lbase)
    .endif
    rcall .Linvert_lane
    .set .Lbase, .Llane + 1
    .endif
    .set .Llane, .Llane + 1
    .endr
    ret

.Linvert_lane:
    .rept 8
    ld r0, Z
    com r0
    st Z+, r0
    .endr
    ret
END mote_avr_keccak_unrolled

#endif
