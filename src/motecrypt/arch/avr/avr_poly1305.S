/* A block of Poly1305, with the steps and the ranges of sym/cipher/poly1305.c. The product is two
 * strips, each of the whole sum by half of r, which go column by column. */
#include "motecrypt/arch/arch.h"
#ifdef MOTE_ARCH_AVR
#include "motecrypt/arch/avr/avr_macros.h"

/* Offsets in a mote_poly1305, which is at Y. */
#define SUM 16
#define SUM_BYTES 17
#define PRODUCT 33

/* Registers by number: half of r, the last eight bytes of the sum that were read, and the three
 * bytes of a column, which take turns. */
#define HELD(j) (2 + (j))
#define WINDOW(i) (10 + (i) % 8)
#define COLUMN(k) (18 + (k) % 3)
#define ZERO r21
#define TOP r22
#define HIGH_HALF r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15, r16, r17

/* Adds byte j of r's half, times its partner in the sum, to column k. Bytes 3 and 7 are below 16
 * and come first, so they cannot carry into the third byte. */
.macro ADD_PRODUCT j
    .if k >= \j && k - \j < SUM_BYTES
    mul HELD(\j), WINDOW(k - \j)
    add COLUMN(k), r0
    adc COLUMN(k + 1), r1
    .if \j % 4 != 3
    adc COLUMN(k + 2), ZERO
    .endif
    .endif
.endm

/* Adds the 16 bytes in registers to those at Y + from, into the sum. */
.macro ADD_HIGH_HALF from
    clc
    .set k, 0
    .irp register, HIGH_HALF
    ldd r0, Y + \from + k
    adc r0, \register
    std Y + SUM + k, r0
    .set k, k + 1
    .endr
    adc TOP, ZERO
.endm

/* void (mote_poly1305 *poly, const uint8_t *block) */
FUNCTION mote_avr_poly1305_block
    .irp register, HIGH_HALF, r28, r29
    push \register
    .endr
    movw r28, r24
    movw r26, r22
    sub ZERO, ZERO
    .set k, 0
    .rept 16
    ld r0, X+
    ldd r1, Y + SUM + k
    adc r0, r1
    std Y + SUM + k, r0
    .set k, k + 1
    .endr
    ldd r0, Y + SUM + 16
    adc r0, ZERO
    inc r0
    std Y + SUM + 16, r0

    movw r26, r28
    movw r30, r28
    adiw r30, PRODUCT
    clt
    rcall .Lstrip
    adiw r30, 8
    set
    rcall .Lstrip

    adiw r30, 8
    .irp register, HIGH_HALF
    ld \register, Z+
    .endr
    ldi TOP, 3
    and TOP, r2
    eor r2, TOP
    ADD_HIGH_HALF PRODUCT
    .rept 2
    lsr r17
    .irp n, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    ror r\n
    .endr
    .endr
    ADD_HIGH_HALF SUM
    std Y + SUM + 16, TOP

    clr r1
    .irp n, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop r\n
    .endr
    ret

/* Writes 24 bytes at Z: the sum times the eight bytes at X, which is below 2^191. With T set, it
 * adds the first 16 that were there. */
.Lstrip:
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    ld HELD(\j), X+
    .endr
    clr COLUMN(0)
    clr COLUMN(1)
    .set k, 0
    .rept 24
    clr COLUMN(k + 2)
    .if k < SUM_BYTES
    ldd WINDOW(k), Y + SUM + k
    .endif
    .if k < 16
    brtc 1f
    ldd r0, Z + k
    add COLUMN(k), r0
    adc COLUMN(k + 1), ZERO
1:
    .endif
    .irp j, 3, 7, 0, 1, 2, 4, 5, 6
    ADD_PRODUCT \j
    .endr
    std Z + k, COLUMN(k)
    .set k, k + 1
    .endr
    ret
END mote_avr_poly1305_block

#endif
