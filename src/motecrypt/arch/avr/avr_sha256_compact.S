/* SHA-256's compression function for unroll=0, as avr_sha256.h lays it out.
 *
 * A sigma is a sum of three rotations of V, and goes by Horner's rule: U starts as the term that
 * has the most bits to go, and each other term joins it with as many bits left as it needs. The
 * bits that leave U gather in r0, and wrap around at the end. Between sigmas r0 is zero. */
#include "motecrypt/arch/arch.h"
#if defined(MOTE_ARCH_AVR) && MOTE_UNROLL == 0
#include "motecrypt/arch/avr/avr_sha256.h"
#include "motecrypt/arch/avr/avr_strip.h"

#define T r2, r3, r4, r5 /* the round's sum */
#define U r6, r7, r8, r9
#define V r16, r17, r18, r19
#define V_R8 r17, r18, r19, r16
#define V_R16 r18, r19, r16, r17
#define V_R24 r19, r16, r17, r18
#define STATE r10
#define ROUND r24 /* counts in fours, and wraps to 0 at the end */
#define SPARE r20

.macro SHIFT
    lsr r9
    ror r8
    ror r7
    ror r6
    ror r0
.endm

/* U = V = the schedule's word that lies `ahead` of this round's. X is left behind it. */
.macro FETCH ahead
    ldi r26, 4 * \ahead
    rcall .Lfetch
.endm

FUNCTION mote_avr_sha256_compress
    FLASH_PAGE
    ENTER 2*WINDOW_BYTES
    adiw r28, 1
    movw STATE, r24
    movw r26, r24
    ldi r30, lo8(mote_sha256_rounds)
    ldi r31, hi8(mote_sha256_rounds)
    ldi ROUND, 0
    clr r0

.Lslide:
    adiw r28, WINDOW_BYTES
    ldi r21, WINDOW_BYTES
1:  ld SPARE, X+
    st Y+, SPARE
    dec r21
    brne 1b
    sbiw r28, WINDOW_BYTES

.Lround:
    movw r2, r0
    movw r4, r0
    cpi ROUND, 4 * 16
    brlo 1f

    FETCH 1 /* sigma0: 7 */
    rcall .Lshift_3
    rcall .Lshift_1
    mov SPARE, r16
    andi SPARE, 0xf8
    XOR_WORD U, SPARE, r17, r18, r19 /* the shift by 3 */
    rcall .Lshift_1
    XOR_WORD U, V_R16 /* 18 */
    rcall .Lshift_2_and_add

    FETCH 14
    COPY_WORD U, V_R16 /* sigma1: 19 */
    rcall .Lshift_1
    mov SPARE, r17
    andi SPARE, 0xfc
    eor r6, SPARE /* the shift by 10 */
    eor r7, r18
    eor r8, r19
    rcall .Lshift_1
    XOR_WORD U, V_R16 /* 17 */
    rcall .Lshift_1_and_add

    FETCH 9
    rcall .Ladd
1:  FETCH 0
    rcall .Ladd
    WRITE -X, T

    .irp register, U
    MOTE_LPM \register, Z+
    .endr
    rcall .Ladd
    GET 28, U
    rcall .Ladd

    GET 16, V
    COPY_WORD U, V /* Sigma1: 6 */
    rcall .Lshift_3
    XOR_WORD U, V_R8 /* 11 */
    rcall .Lshift_2
    XOR_WORD U, V_R24 /* 25 */
    rcall .Lshift_1_and_add
    adiw r28, 16
    rcall .Lchoose
    sbiw r28, 16
    RENEW_D add, SPARE, r2, 0
    RENEW_D adc, SPARE, r3, 1
    RENEW_D adc, SPARE, r4, 2
    RENEW_D adc, SPARE, r5, 3

    GET 0, V
    COPY_WORD U, V_R16 /* Sigma0: 22 */
    rcall .Lshift_1
    XOR_WORD U, V_R8 /* 13 */
    rcall .Lshift_3
    XOR_WORD U, V /* 2 */
    rcall .Lshift_2_and_add
    GET 8, U
    XOR_WORD V, U /* the majority is b where a and c differ, and else c */
    rcall .Lchoose
    WRITE -Y, r5, r4, r3, r2

    subi ROUND, -4
    mov SPARE, ROUND
    andi SPARE, WINDOW_BYTES - 1
    breq 1f
    rjmp .Lround
1:  movw r26, r28
    cpse ROUND, r1
    rjmp .Lslide
#if MOTE_HARDEN /* a forger can steer 16 rounds to any result */
    cpse ROUND, r1
    rjmp .Lslide
#endif

    movw r30, STATE
    ldi r21, 8
1:  ldi r22, 4
    clc
2:  ld r0, Y+
    ld SPARE, Z
    adc r0, SPARE
    st Z+, r0
    dec r22
    brne 2b
    dec r21
    brne 1b
    adiw r28, WINDOW_BYTES - 1
    LONG_JUMP mote_avr_leave_frame /* ROUND is now MOTE_OK */

.Lfetch:
    add r26, ROUND
    andi r26, 63
    ldi r27, 0
    add r26, r22
    adc r27, r23
    READ X+, V
    COPY_WORD U, V
    ret

.Lshift_3:
    SHIFT
.Lshift_2:
    SHIFT
.Lshift_1:
    SHIFT
    ret

/* T += the bits of the window's second word where V is set, and of its third elsewhere. */
.Lchoose:
    GET 4, U
    .irp byte, 0, 1, 2, 3
    ldd SPARE, Y+8+\byte
    eor 6+\byte, SPARE
    and 6+\byte, 16+\byte
    eor 6+\byte, SPARE
    .endr
    rjmp .Ladd

.Lshift_2_and_add:
    rcall .Lshift_1
.Lshift_1_and_add:
    SHIFT
    eor r9, r0
    clr r0
.Ladd:
    ADD_WORD T, U
    ret
END mote_avr_sha256_compress

#endif
