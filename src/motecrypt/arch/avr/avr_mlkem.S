/* The kernels of lattice/mlkem_poly.h. */
#include "motecrypt/arch/mlkem_kernels.h"
#ifdef MOTE_ARCH_AVR
#include "motecrypt/arch/avr/avr_macros.h"

#define Q 3329
#define ZERO r14
#define THIRTEEN r15

/* A product, whose upper half becomes its remainder. */
#define P0 r20
#define P1 r21
#define P2 r24
#define P3 r25

.macro ENTER saved:vararg
    .irp register, ZERO, THIRTEEN, r17, r28, r29, \saved
        push \register
    .endr
    clr ZERO
    ldi r17, 13
    mov THIRTEEN, r17
.endm

.macro LEAVE saved:vararg
    .irp register, \saved, r29, r28, r17, THIRTEEN, ZERO
        pop \register
    .endr
    clr r1
    ret
.endm

.macro ADD_CONSTANT low, high, value
    subi \low, (65536 - \value) & 255
    sbci \high, (65536 - \value) >> 8
.endm

.macro ADD_CROSS_TERM a, b
    mul \a, \b
    add P1, r0
    adc P2, r1
    adc P3, ZERO
.endm

.macro PRODUCT a0, a1, b0, b1
    mul \a0, \b0
    movw P0, r0
    mul \a1, \b1
    movw P2, r0
    ADD_CROSS_TERM \a0, \b1
    ADD_CROSS_TERM \a1, \b0
.endm

.macro ADD_PRODUCT a0, a1, b0, b1
    mul \a0, \b0
    add P0, r0
    adc P1, r1
    adc P2, ZERO
    adc P3, ZERO
    mul \a1, \b1
    add P2, r0
    adc P3, r1
    ADD_CROSS_TERM \a0, \b1
    ADD_CROSS_TERM \a1, \b0
.endm

/* Montgomery's, a byte at a time. q is 13 * 256 + 1, so taking q times the lowest byte away clears
 * that byte, with one multiplication. From below 2^16 q it gives (-q, q), and then [0, q). */
.macro REDUCE
    mul P0, THIRTEEN
    sub P1, r0
    sbc P2, r1
    sbc P3, ZERO
    mul P1, THIRTEEN
    sub P2, r0
    sbc P3, r1
    cp THIRTEEN, P3 /* carries if it is negative, and that carry is the 1 of q */
    sbc P0, P0
    and P0, THIRTEEN
    adc P2, ZERO
    adc P3, P0
.endm

#define ROOT r22, r23
#define DISTANCE r11
#define IN_BLOCK r12
#define IN_LAYER r13

/* Y and Z go through the halves of a block, and X through the roots. */
.macro LAYER name, butterfly, backward
FUNCTION \name
    ENTER r16, DISTANCE, IN_BLOCK, IN_LAYER
    FLASH_PAGE
    movw r28, r24
    movw r26, r22
    mov DISTANCE, r20
    ldi r16, 128
    mov IN_LAYER, r16
1:  .if \backward
        sbiw r26, 2
    .endif
    movw r30, r26
    MOTE_LPM r22, Z+
    MOTE_LPM r23, Z+
    .if !\backward
        movw r26, r30
    .endif
    movw r30, r28
    .rept 2
        add r30, DISTANCE
        adc r31, ZERO
    .endr
    mov IN_BLOCK, DISTANCE
2:  ld r16, Z
    ldd r17, Z+1
    ld r18, Y
    ldd r19, Y+1
    \butterfly
    dec IN_BLOCK
    brne 2b
    movw r28, r30
    sub IN_LAYER, DISTANCE
    brne 1b
    LEAVE IN_LAYER, IN_BLOCK, DISTANCE, r16
END \name
.endm

.macro FORWARD
    PRODUCT r16, r17, ROOT
    REDUCE
    movw r16, r18
    add r16, P2
    adc r17, P3
    st Y+, r16
    st Y+, r17
    ADD_CONSTANT r18, r19, Q
    sub r18, P2
    sbc r19, P3
    st Z+, r18
    st Z+, r19
.endm

.macro INVERSE
    movw P0, r18
    add P0, r16
    adc P1, r17
    st Y+, P0
    st Y+, P1
    ADD_CONSTANT r16, r17, (8 * Q)
    sub r16, r18
    sbc r17, r19
    PRODUCT r16, r17, ROOT
    REDUCE
    st Z+, P2
    st Z+, P3
.endm

LAYER mote_mlkem_forward_layer, FORWARD, 0
LAYER mote_mlkem_inverse_layer, INVERSE, 1

/* A count of 256 has the low byte 0, which the loop takes for 256. */
FUNCTION mote_mlkem_scale
    ENTER r16
    movw r30, r24
    mov r26, r22
    movw r22, r20
1:  ld r16, Z
    ldd r17, Z+1
    PRODUCT r16, r17, ROOT
    REDUCE
    st Z+, P2
    st Z+, P3
    dec r26
    brne 1b
    LEAVE r16
END mote_mlkem_scale

#define A0 r12, r13
#define A1 r22, r23
#define B0 r16, r17
#define B1 r18, r19
#define TURNED r10, r11
#define SUM_AT r8
#define ROOT_AT r6
#define PAIRS r5

.macro ADD_TO_SUM
    REDUCE
    ld P0, Z
    ldd P1, Z+1
    add P0, P2
    adc P1, P3
    st Z+, P0
    st Z+, P1
.endm

/* Y goes through a, and X through b. The sums of two products are below 2^16 q. */
FUNCTION mote_mlkem_multiply_add
    ENTER r16, r5, r6, r7, r8, r9, r10, r11, r12, r13
    FLASH_PAGE
    movw SUM_AT, r24
    movw r28, r22
    movw r26, r20
    movw ROOT_AT, r18
    mov PAIRS, r16
1:  ld r16, X+
    ld r17, X+
    ld r19, X+
    mov r18, r17
    andi r17, 0x0f
    swap r19
    swap r18
    eor r18, r19
    andi r18, 0x0f
    eor r18, r19
    andi r19, 0x0f
    .irp register, A0, A1
        ld \register, Y+
    .endr
    movw r30, ROOT_AT
    MOTE_LPM r10, Z+
    MOTE_LPM r11, Z+
    movw ROOT_AT, r30
    PRODUCT A1, TURNED
    REDUCE
    movw r10, P2
    movw r30, SUM_AT
    PRODUCT A0, B0
    ADD_PRODUCT TURNED, B1
    ADD_TO_SUM
    PRODUCT A0, B1
    ADD_PRODUCT A1, B0
    ADD_TO_SUM
    movw SUM_AT, r30
    dec PAIRS
    breq 2f
    rjmp 1b
2:  LEAVE r13, r12, r11, r10, r9, r8, r7, r6, r5, r16
END mote_mlkem_multiply_add

#endif
