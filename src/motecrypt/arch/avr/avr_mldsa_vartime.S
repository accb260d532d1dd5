/* The kernels of lattice/mldsa_poly.h. A number is three registers, the least significant first. */
#include "motecrypt/arch/mldsa_kernels.h"
#ifdef MOTE_ARCH_AVR
#include "motecrypt/arch/avr/avr_macros.h"

#define MODULUS 8380417

#define FACTOR r2, r3, r4
#define ZETA r5, r6, r7
#define LOW r18, r19, r20  /* of a product, and free after it */
#define HIGH r21, r22, r23 /* its result */
#define SPARE r24, r25, r16

#define ZERO r8
#define Q1 r9 /* bytes 1 and 2 of q */
#define Q2 r10
#define COUNT r11
#define HALF r12 /* the butterflies of a block */
#define BLOCKS r13
#define BLOCKS_LEFT r17

.macro EACH first, rest, d0, d1, d2, s0, s1, s2
    \first \d0, \s0
    \rest \d1, \s1
    \rest \d2, \s2
.endm

.macro SUBTRACT value, d0, d1, d2
    subi \d0, (\value) & 0xff
    sbci \d1, ((\value) >> 8) & 0xff
    sbci \d2, ((\value) >> 16) & 0xff
.endm

.macro READ instruction, pointer, registers:vararg
    .irp register, \registers
    \instruction \register, \pointer
    .endr
.endm

.macro WRITE pointer, registers:vararg
    .irp register, \registers
    st \pointer, \register
    .endr
.endm

.macro CARRY instruction, registers:vararg
    .ifnb \registers
    .irp register, \registers
    \instruction \register, ZERO
    .endr
    .endif
.endm

/* d += s and d -= s, for any 24 bits. The carry that 2 q gives must cancel the first. That takes a
 * second turn only if s is above 2 q. */
.macro ADD_LOOSE d0, d1, d2, s0, s1, s2
    EACH add, adc, \d0, \d1, \d2, \s0, \s1, \s2
    brcc 9f
8:  SUBTRACT 2*MODULUS, \d0, \d1, \d2
    brcc 8b
9:
.endm

.macro SUB_LOOSE d0, d1, d2, s0, s1, s2
    EACH sub, sbc, \d0, \d1, \d2, \s0, \s1, \s2
    brcc 9f
8:  SUBTRACT -2*MODULUS, \d0, \d1, \d2
    brcs 8b
9:
.endm

/* Adds a b at byte 1 of the product, and c d at byte 3. */
.macro ODD_PRODUCTS a, b, c, d
    mul \a, \b
    movw r24, r0
    mul \c, \d
    add r19, r24
    EACH adc, adc, r20, r21, r22, r25, r0, r1
    CARRY adc, r23
.endm

.macro MIDDLE_PRODUCT a, b
    mul \a, \b
    add r20, r0
    adc r21, r1
    CARRY adc, r22, r23
.endm

/* Takes q times the byte m off the product. As q is 1 modulo 256, that clears m. */
.macro CLEAR_BYTE m, p1, p2, p3, above:vararg
    mul \m, Q1
    movw r24, r0
    mul \m, Q2
    add r0, r25
    CARRY adc, r1
    EACH sub, sbc, \p1, \p2, \p3, r24, r0, r1
    CARRY sbc, \above
.endm

/* HIGH = a z / R, between 0 and 2 q, for z below q. Destroys LOW, r24 and r25. */
.macro MULTIPLY a0, a1, a2, z0, z1, z2
    mul \a0, \z0
    movw r18, r0
    mul \a1, \z1
    movw r20, r0
    mul \a2, \z2
    movw r22, r0
    ODD_PRODUCTS \a0, \z1, \a1, \z2
    ODD_PRODUCTS \a1, \z0, \a2, \z1
    MIDDLE_PRODUCT \a0, \z2
    MIDDLE_PRODUCT \a2, \z0
    CLEAR_BYTE r18, r19, r20, r21, r22, r23
    CLEAR_BYTE r19, r20, r21, r22, r23
    CLEAR_BYTE r20, r21, r22, r23
    SUBTRACT -MODULUS, HIGH
.endm

.macro PEEK_Y d0, d1, d2
    EACH ldd, ldd, \d0, \d1, \d2, Y+0, Y+1, Y+2
.endm

/* Y points to a butterfly's first coefficient, and X to its second. */
.macro FORWARD_BUTTERFLY
    READ ld, X+, FACTOR
    MULTIPLY FACTOR, ZETA
    PEEK_Y LOW
    movw r24, r18
    mov r16, r20
    ADD_LOOSE LOW, HIGH
    SUB_LOOSE SPARE, HIGH
    WRITE Y+, LOW
    sbiw r26, 3
    WRITE X+, SPARE
.endm

.macro INVERSE_BUTTERFLY
    READ ld, X+, LOW
    PEEK_Y HIGH
    movw r24, r18
    mov r16, r20
    SUB_LOOSE LOW, HIGH
    ADD_LOOSE SPARE, HIGH
    WRITE Y+, SPARE
    movw r2, r18
    mov r4, r20
    MULTIPLY FACTOR, ZETA
    sbiw r26, 3
    WRITE X+, HIGH
.endm

/* Y is the first argument. */
.macro ENTER registers:vararg
    .irp register, FACTOR, ZETA, ZERO, Q1, Q2, COUNT, r28, r29, \registers
    push \register
    .endr
    movw r28, r24
    clr ZERO
    ldi r24, hi8(MODULUS)
    mov Q1, r24
    ldi r24, hlo8(MODULUS)
    mov Q2, r24
.endm

.macro LEAVE registers:vararg
    .irp register, \registers, r29, r28, COUNT, Q2, Q1, ZERO, r7, r6, r5, r4, r3, r2
    pop \register
    .endr
    clr r1
    ret
.endm

.macro LOOP counter, start
    dec \counter
    breq 9f
    rjmp \start
9:
.endm

/* Eight layers. The forward ones read the zetas upwards, and halve the blocks' size. */
.macro TRANSFORM butterfly, is_forward
    ENTER HALF, BLOCKS, r16, BLOCKS_LEFT
    FLASH_PAGE
    movw r30, r22
    .if \is_forward
    ldi r24, 128
    ldi r25, 1
    .else
    ldi r24, 1
    ldi r25, 128
    subi r31, -3 /* the last zeta is 768 - 6 bytes on */
    sbiw r30, 6
    .endif
    movw HALF, r24
1:  mov BLOCKS_LEFT, BLOCKS
2:  ldi r24, 3
    mul HALF, r24
    movw r26, r0
    add r26, r28
    adc r27, r29
    READ MOTE_LPM, Z+, ZETA
    .if !\is_forward
    sbiw r30, 6
    .endif
    mov COUNT, HALF
3:  \butterfly
    LOOP COUNT, 3b
    movw r28, r26
    LOOP BLOCKS_LEFT, 2b
    subi r29, 3 /* back to the polynomial's start */
    .if \is_forward
    lsl BLOCKS
    lsr HALF
    .else
    lsr BLOCKS
    lsl HALF
    .endif
    breq 4f
    rjmp 1b
4:  LEAVE BLOCKS_LEFT, r16, BLOCKS, HALF
.endm

FUNCTION mote_mldsa_forward_vartime
    TRANSFORM FORWARD_BUTTERFLY, 1
END mote_mldsa_forward_vartime

FUNCTION mote_mldsa_inverse_vartime
    TRANSFORM INVERSE_BUTTERFLY, 0
END mote_mldsa_inverse_vartime

FUNCTION mote_mldsa_accumulate_vartime
    ENTER r16
    movw r26, r22
    movw r30, r20
    mov COUNT, r18
1:  READ ld, X+, FACTOR
    READ ld, Z+, ZETA
    MULTIPLY FACTOR, ZETA
    PEEK_Y LOW
    ADD_LOOSE LOW, HIGH
    WRITE Y+, LOW
    LOOP COUNT, 1b
    LEAVE r16
END mote_mldsa_accumulate_vartime

#endif
