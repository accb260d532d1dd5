/* SHA-256's compression function above unroll=0, as avr_sha256.h lays it out. Sixteen rounds take
 * turns with sixteen words of the schedule, so that each has all registers. In the rounds, X points
 * into the schedule and Z into the constants. */
#include "motecrypt/arch/arch.h"
#if defined(MOTE_ARCH_AVR) && MOTE_UNROLL > 0
#include "motecrypt/arch/avr/avr_sha256.h"

/* The rounds' words. */
#define A r2, r3, r4, r5
#define B_XOR_C r6, r7, r8, r9
#define E r10, r11, r12, r13
#define F r14, r15, r16, r17
#define T r18, r19, r20, r21
#define T_R8 r19, r20, r21, r18 /* the round's sum */
#define U r22, r23, r24, r25
#define U_R8 r23, r24, r25, r22

/* The schedule's: those that lie 15, 1 and 2 before the next, and two for its sigmas. */
#define EARLY r2, r3, r4, r5
#define LAST r6, r7, r8, r9
#define LATE r18, r19, r20, r21
#define S r10, r11, r12, r13
#define S_R8 r11, r12, r13, r10
#define S_R16 r12, r13, r10, r11
#define V r14, r15, r16, r17
#define V_R16 r16, r17, r14, r15

#define COUNT r24

.macro LEFT bits, w0, w1, w2, w3
    .rept \bits
    lsl \w0
    rol \w1
    rol \w2
    rol \w3
    adc \w0, r1
    .endr
.endm

.macro RIGHT bits, w0, w1, w2, w3
    mov r0, \w0
    .rept \bits
    lsr r0
    ror \w3
    ror \w2
    ror \w1
    ror \w0
    .endr
.endm

/* One byte of sum += g ^ (e & (f ^ g)), which uses up f. */
.macro CHOOSE instruction, sum, e, f, byte
    ldd r0, Y+24+\byte
    eor \f, r0
    and \f, \e
    eor \f, r0
    \instruction \sum, \f
.endm

/* One byte of x = sum + (b ^ ((a ^ b) & x)), where x was b ^ c. a becomes a ^ b. */
.macro MAJORITY instruction, sum, a, x, byte
    ldd r0, Y+4+\byte
    eor \a, r0
    and \x, \a
    eor \x, r0
    \instruction \x, \sum
.endm

/* x is b ^ c. Afterwards a and x have changed roles, and so have e and f. */
.macro ROUND a0, a1, a2, a3, x0, x1, x2, x3, e0, e1, e2, e3, f0, f1, f2, f3
    COPY_WORD T, \e0, \e1, \e2, \e3
    LEFT 2, T /* Sigma1: 6 */
    COPY_WORD U, \e0, \e1, \e2, \e3
    RIGHT 2, U /* 11 */
    XOR_WORD U_R8, \e3, \e0, \e1, \e2 /* 25 */
    RIGHT 1, U
    XOR_WORD T, U
    READ X+, U
    ADD_WORD T_R8, U
    .irp register, U
    MOTE_LPM \register, Z+
    .endr
    ADD_WORD T_R8, U
    GET 28, U
    ADD_WORD T_R8, U
    CHOOSE add, r19, \e0, \f0, 0
    CHOOSE adc, r20, \e1, \f1, 1
    CHOOSE adc, r21, \e2, \f2, 2
    CHOOSE adc, r18, \e3, \f3, 3
    RENEW_D add, \f0, r19, 0
    RENEW_D adc, \f1, r20, 1
    RENEW_D adc, \f2, r21, 2
    RENEW_D adc, \f3, r18, 3

    COPY_WORD U, \a0, \a1, \a2, \a3
    LEFT 3, U /* Sigma0: 2 */
    XOR_WORD U_R8, \a2, \a3, \a0, \a1 /* 13 */
    LEFT 1, U
    XOR_WORD U_R8, \a3, \a0, \a1, \a2 /* 22 */
    LEFT 2, U
    ADD_WORD T_R8, U_R8
    MAJORITY add, r19, \a0, \x0, 0
    MAJORITY adc, r20, \a1, \x1, 1
    MAJORITY adc, r21, \a2, \x2, 2
    MAJORITY adc, r18, \a3, \x3, 3
    WRITE -Y, \x3, \x2, \x1, \x0
.endm

.macro EXCHANGE p0, p1, p2, p3, q0, q1, q2, q3
    COPY_WORD U, \p0, \p1, \p2, \p3
    COPY_WORD \p0, \p1, \p2, \p3, \q0, \q1, \q2, \q3
    COPY_WORD \q0, \q1, \q2, \q3, U
.endm

/* Sets the zero flag if the rounds so far are a multiple of `rounds`. */
.macro TEST_ROUNDS rounds
    mov r22, r30
    subi r22, lo8(mote_sha256_rounds)
    andi r22, 4 * \rounds - 1
.endm

.macro BACK_ONE_BLOCK low, high
    subi \low, 64
    sbci \high, 0
.endm

.macro EXPAND words
    ldi COUNT, \words
    rcall .Lexpand
.endm

FUNCTION mote_avr_sha256_compress
    FLASH_PAGE
    .irp register, A, B_XOR_C, E, F, r28, r29, r24, r25
    push \register
    .endr
    in r28, 0x3d
    in r29, 0x3e
    subi r28, 2 * WINDOW_BYTES
    sbci r29, 0
    STACK_TO_Y

    adiw r28, WINDOW_BYTES + 1
    movw r26, r24
    ldi COUNT, WINDOW_BYTES / 2
1:  .rept 2
    ld r0, X+
    st Y+, r0
    .endr
    dec COUNT
    brne 1b
    sbiw r28, WINDOW_BYTES
    movw r26, r22
    ldi r30, lo8(mote_sha256_rounds)
    ldi r31, hi8(mote_sha256_rounds)

.Lsixteen:
    GET 0, A
    GET 4, B_XOR_C
    GET 8, U
    XOR_WORD B_XOR_C, U
    GET 16, E
    GET 20, F
.Lround:
    ROUND A, B_XOR_C, E, F
#if MOTE_UNROLL == 2
    ROUND B_XOR_C, A, F, E
#else
    EXCHANGE A, B_XOR_C
    EXCHANGE E, F
#endif
    TEST_ROUNDS 8
    breq 1f
    rjmp .Lround

1:  TEST_ROUNDS 64
    breq .Lfinish
    ldi COUNT, WINDOW_BYTES / 8
2:  .rept 8
    ld r0, Y+
    std Y+WINDOW_BYTES-1, r0
    .endr
    dec COUNT
    brne 2b
    TEST_ROUNDS 16
    breq .Lschedule
    rjmp .Lround

.Lfinish:
#if MOTE_HARDEN /* a forger can steer 16 rounds to any result */
    TEST_ROUNDS 64
    breq 1f
    rjmp .Lround
1:
#endif
    adiw r28, WINDOW_BYTES
    ldd r31, Y+WINDOW_BYTES /* the state's address, pushed last */
    ldd r30, Y+WINDOW_BYTES+1
    sbiw r28, WINDOW_BYTES
    ldi COUNT, 8
1:  .irp instruction, add, adc, adc, adc
    ld r18, Y+
    ld r19, Z
    \instruction r18, r19
    st Z+, r18
    .endr
    dec COUNT
    brne 1b
    adiw r28, WINDOW_BYTES + 1
    STACK_TO_Y
    .irp register, r29, r28, r17, r16, r15, r14, r13, r12, r11, r10, r9, r8, r7, r6, r5, r4, r3, r2
    pop \register
    .endr
    ret /* COUNT is now MOTE_OK */

.Lschedule:
    movw r22, r30
    sbiw r26, 4 * 2
    READ X+, LATE
    READ X+, LAST
    movw r30, r26
    BACK_ONE_BLOCK r30, r31
    movw r28, r30
    READ Z+, EARLY
    sbiw r26, 4 * 7
    EXPAND 7
    BACK_ONE_BLOCK r26, r27
    EXPAND 8
    BACK_ONE_BLOCK r30, r31
    EXPAND 1
    sbiw r26, 4 * 9
    movw r30, r22
    in r28, 0x3d
    in r29, 0x3e
    adiw r28, WINDOW_BYTES + 1
    rjmp .Lsixteen

/* Renews COUNT words at Y. Z is one word ahead and X nine, and neither wraps around meanwhile.
 * EARLY starts as the word at Y. */
.Lexpand:
    COPY_WORD S, LATE
    RIGHT 2, LATE /* sigma1: 19 */
    XOR_WORD S, LATE
    RIGHT 1, S /* 17 */
    andi r21, 0x3f /* LATE's top three bytes are now the shift by 10 */
    eor r12, r19
    eor r13, r20
    eor r10, r21
    COPY_WORD LATE, LAST
    READ X+, LAST
    ADD_WORD LAST, S_R16
    ADD_WORD LAST, EARLY

    READ Z+, EARLY
    COPY_WORD S, EARLY
    LEFT 1, S /* sigma0: 7 */
    COPY_WORD V, EARLY
    RIGHT 2, V
    XOR_WORD S_R8, V_R16 /* 18 */
    lsr r17
    ror r16
    ror r15
    ror r14
    andi r17, 0x1f
    XOR_WORD S_R8, V /* the shift by 3 */
    ADD_WORD LAST, S_R8
    WRITE Y+, r9, r8, r7, r6
    dec COUNT
    breq 1f
    rjmp .Lexpand
1:  ret
END mote_avr_sha256_compress

#endif
