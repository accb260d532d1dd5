/* Keccak-f[1600] at unroll=0, in place and in the plain order: a loop for each step. */
#include "motecrypt/arch/keccak_kernels.h"

#if defined(MOTE_ARCH_AVR) && MOTE_UNROLL == 0
#include "motecrypt/arch/avr/avr_macros.h"
#include "motecrypt/arch/keccak_macros.h"

#define BYTES 0, 1, 2, 3, 4, 5, 6, 7
#define LANE 18 /* eight registers */
#define ROUND r17 /* eight times its number */
#define STEP r16

#ifdef __AVR_3_BYTE_PC__
#define RETURN_BYTES 3
#else
#define RETURN_BYTES 2
#endif

.macro ADVANCE low, bytes
    subi \low, lo8(-(\bytes))
    sbci \low+1, hi8(-(\bytes))
.endm

/* Z = a table in flash, plus a register. */
.macro FIND table, index
    ldi r30, lo8(\table)
    ldi r31, hi8(\table)
    add r30, \index
    adc r31, r1
.endm

.macro CHI_STEP x, result, third, second, first
    .if (\result) != (\third)
    mov \result, \third
    .endif
    or \result, \second
    eor \result, \second
    eor \result, \first
    std Y+8*\x, \result
.endm

/* Y is at the state between the steps. */
FUNCTION mote_avr_keccak_compact
    .irp register, r15, r16, r17, r28, r29
    push \register
    .endr
    movw r28, r24
    FLASH_PAGE
    clr ROUND

    /* The columns' sums go on the stack, from the last byte down. */
.Lround:
    adiw r28, 40
    movw r30, r28
    ADVANCE 30, 80
    movw r26, r28
    ADVANCE 26, 160
    ldi STEP, 40
1:  ld LANE, -Y
    ld r0, -Z
    eor LANE, r0
    ld r0, -X
    eor LANE, r0
    ldd r0, Y+40
    eor LANE, r0
    ldd r0, Z+40
    eor LANE, r0
    push LANE
    dec STEP
    brne 1b

    /* Theta. Columns 1 and 4 go into column 0, then 2 and 0 into 1: always three further on. */
    ldi STEP, 8
.Lcolumn:
    clr LANE
    clr LANE+1
    .irp i, 2, 4, 6
    movw LANE+\i, LANE
    .endr
    rcall .Ladd_sum
    ldi r30, 1
    rcall .Lleft
    rcall .Ladd_sum
    ldi r30, 5
1:  .irp i, BYTES
    ldd r0, Y+\i
    eor r0, LANE+\i
    std Y+\i, r0
    .endr
    adiw r28, 40
    dec r30
    brne 1b
    ADVANCE 28, -192
    cpi STEP, 8
    brne .Lcolumn
    sbiw r28, 40
    in r30, 0x3d
    in r31, 0x3e
    adiw r30, 40
    STACK_TO r30, r31

    /* Rho and pi, along the cycle. r15 is rho's offset, and the first step only fetches a lane. */
    clr STEP
    clr r15
    movw r26, r28
    adiw r26, 8
    rjmp .Lexchange
.Llane:
    FIND mote_keccak_cycle, STEP
    MOTE_LPM r0, Z
    movw r26, r28
    add r26, r0
    adc r27, r1
    inc STEP
    add r15, STEP
    mov r30, r15
    andi r30, 63
    rcall .Lleft
.Lexchange:
    .irp i, BYTES
    ld r0, X
    st X+, LANE+\i
    mov LANE+\i, r0
    .endr
    cpi STEP, 24
    brne .Llane

    /* Chi, on one byte of a row's lanes at a time. */
    ldi STEP, 40
1:  .irp x, 0, 1, 2, 3, 4
    ldd LANE+\x, Y+8*\x
    .endr
    CHI CHI_STEP, LANE, LANE+1, LANE+2, LANE+3, LANE+4, LANE+5
    adiw r28, 1
    dec STEP
    mov r30, STEP
    andi r30, 7
    brne 1b
    adiw r28, 32
    tst STEP
    brne 1b
    ADVANCE 28, -200

    /* Iota. */
    FIND mote_keccak_rounds, ROUND
    movw r26, r28
    ldi STEP, 8
1:  MOTE_LPM LANE, Z+
    ld r0, X
    eor r0, LANE
    st X+, r0
    inc ROUND
    dec STEP
    brne 1b

    cpi ROUND, 8 * 24
    breq 1f
    rjmp .Lround
1:  .irp register, r29, r28, r17, r16, r15
    pop \register
    .endr
    ret

/* LANE ^= the sum at offset STEP, which then moves three lanes on. */
.Ladd_sum:
    in r30, 0x3d
    in r31, 0x3e
    add r30, STEP
    adc r31, r1
    .irp i, BYTES
    ldd r0, Z+1+RETURN_BYTES+\i
    eor LANE+\i, r0
    .endr
    subi STEP, 16
    brcc 1f
    subi STEP, -40
1:  ret

/* Rotates LANE left by r30 bits. */
1:  mov r0, LANE+7
    .irp i, 7, 6, 5, 4, 3, 2, 1
    mov LANE+\i, LANE+\i-1
    .endr
    mov LANE, r0
.Lleft:
    subi r30, 8
    brcc 1b
    subi r30, -8
    breq 2f
1:  lsl LANE
    .irp i, 1, 2, 3, 4, 5, 6, 7
    rol LANE+\i
    .endr
    adc LANE, r1
    dec r30
    brne 1b
2:  ret
END mote_avr_keccak_compact

#endif
