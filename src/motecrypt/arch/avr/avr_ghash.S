/* A block of GHASH, on the table of sym/cipher/ghash_table.c. A product by x^8 only moves bytes, so
 * Horner's rule runs twice: over the low nibbles, which count x^4 times, and over the high ones. */
#include "motecrypt/arch/arch.h"
#if defined(MOTE_ARCH_AVR) && !MOTE_DATA_CACHE
#include "motecrypt/arch/avr/avr_macros.h"

/* The product's bytes in the order of a block, and in that of its four words in memory. */
#define BYTES r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15, r16, r17
#define WORDS r5, r4, r3, r2, r9, r8, r7, r6, r13, r12, r11, r10, r17, r16, r15, r14
#define EXCESS r18 /* the coefficients of x^128 to x^135 */
#define HIGH r19
#define LOW r20

/* Adds EXCESS (1 + x + x^2 + x^7) to the first two bytes. */
.macro FOLD
    eor r2, EXCESS
    mov HIGH, EXCESS
    clr LOW
    .rept 2
    lsr HIGH
    ror LOW
    eor r2, HIGH
    eor r3, LOW
    .endr
    clr HIGH
    lsl EXCESS
    rol HIGH
    eor r2, HIGH
    eor r3, EXCESS
.endm

/* Each byte becomes the one before it, plus its own of the row at Z. */
.macro SHIFT_AND_ADD index, byte, before, rest:vararg
    ldd \byte, Z + ((\index) ^ 3)
    .ifnb \before
    eor \byte, \before
    SHIFT_AND_ADD (\index - 1), \before, \rest
    .endif
.endm

/* void (mote_ghash *ghash, const uint8_t *block) */
FUNCTION mote_avr_ghash_block
    .irp register, BYTES
    push \register
    .endr
    movw r30, r24
    .irp register, WORDS
    ld \register, Z+
    .endr
    /* The sum's place holds the factor as a block. The table lies behind it, at r23:r22. */
    movw r26, r22
    movw r22, r30
    movw r30, r24
    .irp register, BYTES
    ld r0, X+
    eor r0, \register
    st Z+, r0
    .endr

    set
    rcall .Lhorner
    clr EXCESS
    ldi HIGH, 4
1:  clc
    .irp register, BYTES, EXCESS
    ror \register
    .endr
    dec HIGH
    brne 1b
    FOLD
    .irp register, r14, r15, r16, r17, r10, r11, r12, r13, r6, r7, r8, r9, r2, r3, r4, r5
    push \register
    .endr

    clt
    rcall .Lhorner
    .irp register, WORDS
    pop r0
    eor r0, \register
    st X+, r0
    .endr
    .irp n, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop r\n
    .endr
    ret

/* The key times the factor's high nibbles, or its low ones if T is set. Leaves X at the sum. */
.Lhorner:
    clr r2
    clr r3
    .irp n, 4, 6, 8, 10, 12, 14, 16
    movw r\n, r2
    .endr
    movw r26, r22
1:  ld r30, -X
    brtc 2f
    swap r30
2:  andi r30, 0xf0
    mov r31, r23
    add r30, r22
    adc r31, r1
    mov EXCESS, r17
    SHIFT_AND_ADD 15, r17, r16, r15, r14, r13, r12, r11, r10, r9, r8, r7, r6, r5, r4, r3, r2
    FOLD
    cp r26, r24
    brne 1b
    ret
END mote_avr_ghash_block

#endif
