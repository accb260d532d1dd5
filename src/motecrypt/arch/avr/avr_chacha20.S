/* ChaCha20's rounds. Words 8 to 11 stay in r2 to r17, and the other three of a quarter round pass
 * through A, B and D. r0 counts the double rounds. */
#include "motecrypt/arch/arch.h"
#ifdef MOTE_ARCH_AVR
#include "motecrypt/arch/avr/avr_macros.h"

/* The lowest byte comes first. A rotation by whole bytes only renames them. */
#define C8 r2, r3, r4, r5
#define C9 r6, r7, r8, r9
#define C10 r10, r11, r12, r13
#define C11 r14, r15, r16, r17
#define A r18, r19, r20, r21
#define B r22, r23, r24, r25
#define B_8 r25, r22, r23, r24
#define B_16 r24, r25, r22, r23
#define D r26, r27, r28, r29
#define D_16 r28, r29, r26, r27
#define D_24 r27, r28, r29, r26

.macro LOAD index, x0, x1, x2, x3
    ldd \x0, Z + 4 * \index
    ldd \x1, Z + 4 * \index + 1
    ldd \x2, Z + 4 * \index + 2
    ldd \x3, Z + 4 * \index + 3
.endm

.macro STORE index, x0, x1, x2, x3
    std Z + 4 * \index, \x0
    std Z + 4 * \index + 1, \x1
    std Z + 4 * \index + 2, \x2
    std Z + 4 * \index + 3, \x3
.endm

/* x += y, and z ^= x. */
.macro MIX x0, x1, x2, x3, y0, y1, y2, y3, z0, z1, z2, z3
    add \x0, \y0
    adc \x1, \y1
    adc \x2, \y2
    adc \x3, \y3
    eor \z0, \x0
    eor \z1, \x1
    eor \z2, \x2
    eor \z3, \x3
.endm

.macro ROTATE_LEFT_4 x0, x1, x2, x3
    .rept 4
    lsl \x0
    rol \x1
    rol \x2
    rol \x3
    adc \x0, r1
    .endr
.endm

.macro ROTATE_RIGHT_1 x0, x1, x2, x3
    bst \x0, 0
    lsr \x3
    ror \x2
    ror \x1
    ror \x0
    bld \x3, 7
.endm

/* On A, words b and d, and the four registers of c. */
.macro QUARTER b, c0, c1, c2, c3, d
    LOAD \b, B
    LOAD \d, D
    MIX A, B, D
    MIX \c0, \c1, \c2, \c3, D_16, B
    ROTATE_LEFT_4 B
    MIX A, B_8, D_16
    MIX \c0, \c1, \c2, \c3, D_24, B_8
    ROTATE_RIGHT_1 B_16
    STORE \b, B_16
    STORE \d, D_24
.endm

.macro MOVE_A from, to
    STORE \from, A
    LOAD \to, A
.endm

/* void (uint32_t *x) */
FUNCTION mote_avr_chacha20_rounds
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push r\n
    .endr
    movw r30, r24
    ldi r18, 10
    mov r0, r18
    LOAD 0, A
    LOAD 8, C8
    LOAD 9, C9
    LOAD 10, C10
    LOAD 11, C11
1:  QUARTER 4, C8, 12
    MOVE_A 0, 1
    QUARTER 5, C9, 13
    MOVE_A 1, 2
    QUARTER 6, C10, 14
    MOVE_A 2, 3
    QUARTER 7, C11, 15
    QUARTER 4, C9, 14
    MOVE_A 3, 2
    QUARTER 7, C8, 13
    MOVE_A 2, 1
    QUARTER 6, C11, 12
    MOVE_A 1, 0
    QUARTER 5, C10, 15
    dec r0
    breq 2f
    rjmp 1b
2:  STORE 0, A
    STORE 8, C8
    STORE 9, C9
    STORE 10, C10
    STORE 11, C11
    .irp n, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop r\n
    .endr
    ret
END mote_avr_chacha20_rounds

#endif
