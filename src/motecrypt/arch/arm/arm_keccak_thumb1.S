/* Keccak-f[1600] in Thumb-1, in the terms of arm_keccak.h. */
#include "motecrypt/arch/keccak_kernels.h"

#if defined(MOTE_ARM_THUMB1) && MOTE_UNROLL > 0
#include "motecrypt/arch/arm/arm_keccak.h"

.macro LOAD_FROM_STATE to
    .if .Lat < 128
    ldr \to, [r0, #.Lat]
    .else
    movs \to, #.Lat
    ldr \to, [r0, \to]
    .endif
.endm

.macro RELOAD register, at
    .ifc \register,D1
    ldr D1, FRAME(\at)
    .else
    ldr SPARE, FRAME(\at)
    mov \register, SPARE
    .endif
.endm

.macro ADD_AND_TURN word, x, theta
    .if .Lcolumn == 1
    eors \word, \theta
    .else
    mov SPARE, \theta
    eors \word, SPARE
    .endif
    .if .Lturn & 31
    movs SPARE, #32 - .Lturn
    rors \word, SPARE
    .endif
.endm

.macro CHI_STEP x, result, third, second, first
    .if \x == 3
    movs \result, \third
    .endif
    bics \result, \second
    eors \result, \first
.endm

/* Points r0 at a slot other than the last, which is then read. */
.macro SEEK slot
    .set .Lat, 20 * \slot
    .if .Lon_stack
    .set .Lat, 20 * (8 - \slot)
    .if .Lat != .Lahead
    add r0, sp, #.Lat
    .endif
    .elseif .Lat > .Lahead
    adds r0, #.Lat - .Lahead
    .elseif .Lat < .Lahead
    subs r0, #.Lahead - .Lat
    .endif
    .set .Lahead, .Lat + 20
.endm

.macro ADD_SLOTS slots:vararg
    .irp slot, \slots
    SEEK \slot
    ldmia r0!, {r6, r7}
    eors r1, r6
    eors r2, r7
    ldmia r0!, {r6, r7}
    eors r3, r6
    eors r4, r7
    ldmia r0!, {r6}
    eors r5, r6
    .endr
.endm

/* From a column's odd sum: r6 = theta's odd half for the next column, and r7 = the even half for
 * the one before. Each takes the even sum of the column beyond. r0 is 31. */
.macro THETA_WORDS odd, two_after, two_before
    mov r6, \odd
    mov r7, \odd
    eors r6, \two_after
    rors r7, r0
    eors r7, \two_before
.endm

.macro FIND_THETA
    .set .Lahead, 200
    .if .Lon_stack
    ADD_SLOTS 6, 5, 3, 2
    .else
    ADD_SLOTS 2, 3, 5, 6
    .endif
    mov r12, r1
    mov r10, r2
    mov lr, r3
    mov r8, r4
    mov r9, r5
    .if .Lon_stack
    SEEK 1
    ldmia r0!, {r1-r5}
    ADD_SLOTS 0, 8, 7, 4
    .else
    SEEK 7
    ldmia r0!, {r1-r5}
    ADD_SLOTS 8, 0, 1, 4
    .endif

    movs r0, #31
    THETA_WORDS r12, r3, r4
    str r6, FRAME(AT_D1_ODD)
    str r7, FRAME(AT_D4_EVEN)
    mov D4, r7
    THETA_WORDS r10, r4, r5
    mov D2_ODD, r6
    mov D0_EVEN, r7
    THETA_WORDS r8, r1, r2
    str r6, FRAME(AT_D4_ODD)
    mov D2_EVEN, r7
    THETA_WORDS r9, r2, r3
    mov D0_ODD, r6
    str r7, FRAME(AT_D3_EVEN)
    THETA_WORDS lr, r5, r1 /* and D1 */
    str r6, FRAME(AT_D3_ODD)
    mov D3, r6
    ldr r0, FRAME(AT_STATE)
.endm

.macro REPEAT_UNLESS_EQUAL label
    beq 1f
    b \label
1:
.endm

FUNCTION MOTE_ARM_KECCAK_INTERLEAVED
    push {r4-r7, lr}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {r4-r7}
    PERMUTE
    pop {r4-r7}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    pop {r4-r7, pc}
END MOTE_ARM_KECCAK_INTERLEAVED

#endif
