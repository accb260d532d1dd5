/* The kernels of lattice/mlkem_poly.h. Interrupts are off for one butterfly or pair at a time. */
#include "motecrypt/arch/mlkem_kernels.h"
#ifdef MOTE_ARCH_MSP430
#include "motecrypt/arch/msp430/msp430_macros.h"

#define Q 3329

/* r10 keeps the caller's interrupt state. */
.macro ENTER saved:vararg
    .irp register, r10, \saved
    push \register
    .endr
    mov sr, r10
    and #8, r10
.endm

.macro LEAVE saved:vararg
    .irp register, \saved, r10
    pop \register
    .endr
    ret
.endm

.macro ALLOW_INTERRUPTS
    bis r10, sr
.endm

/* Montgomery's, of the multiplier's result, which is below 2^16 q. 62209 is 1 / q modulo 2^16. The
 * upper halves differ by less than q, and a borrow adds q. */
.macro REDUCE to, scratch
    mov &RESHI, \to
    mov &RESLO, &MPY
    mov #62209, &OP2
    mov &RESLO, &MPY
    mov #Q, &OP2
    sub &RESHI, \to
    subc \scratch, \scratch
    and #Q, \scratch
    add \scratch, \to
.endm

/* r12 and r15 go through the halves of a block, r13 through the roots, and r14 is the distance in
 * bytes. r9 is the root, r6 the end of the first half, and r5 that of the polynomial. */
.macro LAYER name, butterfly, backward
FUNCTION \name
    ENTER r9, r8, r7, r6, r5
    rla r14
    mov r12, r5
    add #512, r5
1:  .if \backward
    decd r13
    mov @r13, r9
    .else
    mov @r13+, r9
    .endif
    mov r12, r15
    add r14, r15
    mov r15, r6
2:  dint
    mov @r12+, r7
    \butterfly
    cmp r12, r6
    jne 2b
    mov r15, r12
    cmp r12, r5
    jne 1b
    LEAVE r5, r6, r7, r8, r9
END \name
.endm

.macro FORWARD
    mov r9, &MPY
    OP MOV, NEXT(15), ABSOLUTE(OP2)
    REDUCE r8, r11
    ALLOW_INTERRUPTS
    add r8, -2(r12)
    add #Q, r7
    sub r8, r7
    mov r7, -2(r15)
.endm

.macro INVERSE
    mov @r15+, r8
    add r8, -2(r12)
    add #(8 * Q), r8
    sub r7, r8
    mov r9, &MPY
    mov r8, &OP2
    REDUCE r8, r11
    ALLOW_INTERRUPTS
    mov r8, -2(r15)
.endm

LAYER mote_mlkem_forward_layer, FORWARD, 0
LAYER mote_mlkem_inverse_layer, INVERSE, 1

FUNCTION mote_mlkem_scale
    ENTER r9
1:  dint
    mov @r12+, r9
    mov r14, &MPY
    mov r9, &OP2
    REDUCE r9, r11
    ALLOW_INTERRUPTS
    mov r9, -2(r12)
    dec r13
    jne 1b
    LEAVE r9
END mote_mlkem_scale

/* b0 and b1 are in r6 and r7, a0 and a1 in r8 and r9, and r4 counts. */
FUNCTION mote_mlkem_multiply_add
    ENTER r9, r8, r7, r6, r5, r4
    mov 16(sp), r4
1:  mov.b @r14+, r6
    mov.b @r14+, r7
    mov.b @r14+, r11
    mov r7, r5
    and #15, r5
    swpb r5
    bis r5, r6
    swpb r11
    bis r11, r7
    .rept 4
    rra r7
    .endr
    and #0xfff, r7
    mov @r13+, r8
    dint
    mov @r13+, r9
    mov r9, &MPY
    OP MOV, NEXT(15), ABSOLUTE(OP2)
    REDUCE r5, r11
    mov r5, &MPY
    mov r7, &OP2
    mov r8, &MAC
    mov r6, &OP2
    REDUCE r5, r11
    add r5, 0(r12)
    mov r8, &MPY
    mov r7, &OP2
    mov r9, &MAC
    mov r6, &OP2
    REDUCE r5, r11
    ALLOW_INTERRUPTS
    add r5, 2(r12)
    add #4, r12
    dec r4
    jne 1b
    LEAVE r4, r5, r6, r7, r8, r9
END mote_mlkem_multiply_add

#endif
