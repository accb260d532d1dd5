/* The linear routines of mp/mp.h. Loops count with DEC, which leaves the carry alone. */
#include "motecrypt/arch/arch.h"
#ifdef MOTE_ARCH_AVR
#include "motecrypt/arch/avr/avr_macros.h"

/* Prepares a count of at least 1 for REPEAT, and clears the carry. */
.macro COUNT low, high
    subi \low, 1
    sbci \high, 0
    inc \low
.endm

.macro REPEAT low, high, label
    dec \low
    brne \label
    dec \high
    brpl \label
.endm

/* r24 = the carry. */
.macro RETURN_CARRY
    ldi r24, 0
    rol r24
    ret
.endm

.macro ADD_OR_SUB name, instruction
FUNCTION \name
    movw r26, r22
    movw r30, r20
    movw r22, r28
    movw r28, r24
    COUNT r18, r19
1:  ld r24, X+
    ld r25, Z+
    \instruction r24, r25
    st Y+, r24
    REPEAT r18, r19, 1b
    movw r28, r22
    RETURN_CARRY
END \name
.endm

ADD_OR_SUB mote_avr_mp_add, adc
ADD_OR_SUB mote_avr_mp_sub, sbc

/* Z = the first argument, X = the second, and the third is the count. */
.macro TWO_ARRAYS
    movw r30, r24
    movw r26, r22
    COUNT r20, r21
.endm

/* Adds or subtracts the array at X, masked by r18, into the one at Z. */
.macro MASKED instruction
1:  ld r24, X+
    and r24, r18
    ld r25, Z
    \instruction r25, r24
    st Z+, r25
    REPEAT r20, r21, 1b
.endm

FUNCTION mote_avr_mp_add_masked
    TWO_ARRAYS
    MASKED adc
    RETURN_CARRY
END mote_avr_mp_add_masked

/* mote_avr_mp_less keeps r0, r18, r19, r22 and r23, and leaves Z past r. */
FUNCTION mote_avr_mp_reduce_once
    mov r19, r20
    mov r0, r21
    LONG_CALL mote_avr_mp_less
    dec r18 /* all ones where top is 0 */
    and r18, r24
    com r18
    mov r20, r19
    mov r21, r0
    sub r30, r20
    sbc r31, r21
    movw r26, r22
    COUNT r20, r21
    MASKED sbc
    ret
END mote_avr_mp_reduce_once

FUNCTION mote_avr_mp_select
    TWO_ARRAYS
1:  ld r24, X+
    ld r25, Z
    eor r24, r25
    and r24, r18
    eor r24, r25
    st Z+, r24
    REPEAT r20, r21, 1b
    ret
END mote_avr_mp_select

FUNCTION mote_avr_mp_swap
    TWO_ARRAYS
1:  ld r24, X
    ld r25, Z
    mov r19, r24
    eor r19, r25
    and r19, r18
    eor r24, r19
    eor r25, r19
    st X+, r24
    st Z+, r25
    REPEAT r20, r21, 1b
    ret
END mote_avr_mp_swap

FUNCTION mote_avr_mp_less
    TWO_ARRAYS
1:  ld r24, Z+
    ld r25, X+
    cpc r24, r25
    REPEAT r20, r21, 1b
    sbc r24, r24
    ret
END mote_avr_mp_less

FUNCTION mote_avr_mp_add_row
    TWO_ARRAYS
    ldi r24, 0
    ldi r19, 0
1:  ld r25, X+
    mul r25, r18
    add r0, r24
    adc r1, r19
    mov r24, r1
    ld r25, Z
    add r0, r25
    adc r24, r19
    st Z+, r0
    REPEAT r20, r21, 1b
    clr r1
    ret
END mote_avr_mp_add_row

FUNCTION mote_avr_mp_is_zero
    movw r30, r24
    add r22, r24
    adc r23, r25
    ldi r24, 0
1:  ld r25, Z+
    or r24, r25
    cp r30, r22
    brne 1b
    cp r31, r23
    brne 1b
    subi r24, 1
    sbc r24, r24
    ret
END mote_avr_mp_is_zero

FUNCTION mote_avr_mp_bit
    ldi r18, 1
    sbrc r22, 1
    ldi r18, 4
    sbrc r22, 0
    lsl r18
    sbrc r22, 2
    swap r18
    .rept 3
    lsr r23
    ror r22
    .endr
    movw r30, r24
    add r30, r22
    adc r31, r23
    ld r24, Z
    and r24, r18
    neg r24
    RETURN_CARRY
END mote_avr_mp_bit

FUNCTION mote_avr_mp_halve
    movw r30, r24
    add r30, r22
    adc r31, r23
    COUNT r22, r23
    lsr r20
1:  ld r24, -Z
    ror r24
    st Z, r24
    REPEAT r22, r23, 1b
    ret
END mote_avr_mp_halve

#endif
