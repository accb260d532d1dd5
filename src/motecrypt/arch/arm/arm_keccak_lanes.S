/* Whole lanes into and out of a bit-interleaved state, for arm_keccak_bytes.c.
 *
 * Six bits number a bit of a lane, and interleaving rotates them. That is five swaps of the top
 * one, which picks the register, with each of the others. The first two only move bytes. */
#include "motecrypt/arch/keccak_kernels.h"

#ifdef MOTE_ARM_KECCAK_INTERLEAVED
#include "motecrypt/arch/arm/arm_macros.h"

#define STATE r0
#define PLACE r1
#define BYTES r2
#define LANES r3
#define LOW r4
#define HIGH r5

#ifdef MOTE_ARM_THUMB2
#define NIBBLES 0x0f0f0f0f
#define PAIRS 0x33333333
#define BITS 0x55555555
#else
#define NIBBLES r8
#define PAIRS r12
#define BITS lr
#endif

/* Exchanges the bits of HIGH under the mask with those of LOW that lie `bits` further up. */
.macro SWAP bits, mask
#ifdef MOTE_ARM_THUMB2
    eor r6, HIGH, LOW, lsr #\bits
    and r6, r6, #\mask
    eors HIGH, r6
    eor LOW, LOW, r6, lsl #\bits
#else
    mov r7, \mask
    lsrs r6, LOW, #\bits
    eors r6, HIGH
    ands r6, r7
    eors HIGH, r6
    lsls r6, #\bits
    eors LOW, r6
#endif
.endm

#if defined(MOTE_ARM_THUMB2) && defined(__ARM_FEATURE_UNALIGNED)

/* LOW and `to` = the lower and the upper halfwords of LOW and `from`, which is destroyed. */
.macro SWAP_HALFWORDS to, from
#ifdef MOTE_ARM_UMAAL
    pkhtb \to, \from, LOW, asr #16
    pkhbt LOW, LOW, \from, lsl #16
#else
    lsrs \to, LOW, #16
    bfi LOW, \from, #16, #16
    lsrs \from, #16
    bfi \to, \from, #16, #16
#endif
.endm

.macro LOAD_LANE
    ldr r7, [BYTES, #4]
    ldr LOW, [BYTES], #8
    SWAP_HALFWORDS HIGH, r7
    SWAP 8, 0x00ff00ff
.endm

.macro STORE_LANE
    SWAP 8, 0x00ff00ff
    SWAP_HALFWORDS r7, HIGH
    str r7, [BYTES, #4]
    str LOW, [BYTES], #8
.endm

#else

/* Every second byte. */
.macro LOAD_HALF word, first
    ldrb \word, [BYTES, #\first]
    .irp i, 1, 2, 3
    ldrb r6, [BYTES, #\first + 2 * \i]
    lsls r6, #8 * \i
    orrs \word, r6
    .endr
.endm

.macro STORE_HALF word, first
    strb \word, [BYTES, #\first]
    .irp i, 1, 2, 3
    lsrs \word, #8
    strb \word, [BYTES, #\first + 2 * \i]
    .endr
.endm

.macro LOAD_LANE
    LOAD_HALF LOW, 0
    LOAD_HALF HIGH, 1
    adds BYTES, #8
.endm

.macro STORE_LANE
    STORE_HALF LOW, 0
    STORE_HALF HIGH, 1
    adds BYTES, #8
.endm

#endif

#ifdef MOTE_ARM_THUMB2

/* r6 = where a half is, and the low byte of r12 = the rotation to the right that it owes. */
.macro FIND_HALF half
    .if \half == 0
    ldr r12, [PLACE], #4
    ubfx r6, r12, #8, #8
    .else
    lsr r6, r12, #24
    lsr r12, r12, #16
    .endif
.endm

#else

.macro FIND_HALF half
    ldrb r6, [PLACE, #\half]
    .if \half == 1
    adds PLACE, #2
    .endif
.endm

#endif

.macro ADD_HALF word, half
    FIND_HALF \half
#ifdef MOTE_ARM_THUMB2
    rsb r7, r12, #0
    rors \word, r7
#endif
    ldr r7, [STATE, r6]
    eors r7, \word
    str r7, [STATE, r6]
.endm

.macro READ_HALF word, half
    FIND_HALF \half
    ldr \word, [STATE, r6]
#ifdef MOTE_ARM_THUMB2
    ror \word, \word, r12
#endif
.endm

#ifdef MOTE_ARM_THUMB1
/* r6 ^= r6 << bits, which makes each mask from the one before. */
.macro SPREAD bits
    lsls r7, r6, #\bits
    eors r6, r7
.endm
#endif

.macro FOR_EACH_LANE
#ifdef MOTE_ARM_THUMB2
    push {r4-r7}
#else
    push {r4-r7, lr}
    mov r7, r8
    push {r7}
    movs r6, #0x0f
    SPREAD 16
    SPREAD 8
    mov NIBBLES, r6
    SPREAD 2
    mov PAIRS, r6
    SPREAD 1
    mov BITS, r6
#endif
1:
.endm

.macro NEXT_LANE
    subs LANES, #1
    bne 1b
#ifdef MOTE_ARM_THUMB2
    pop {r4-r7}
    bx lr
#else
    pop {r7}
    mov r8, r7
    pop {r4-r7, pc}
#endif
.endm

FUNCTION MOTE_ARM_KECCAK_ADD_LANES
    FOR_EACH_LANE
    LOAD_LANE
    SWAP 4, NIBBLES
    SWAP 2, PAIRS
    SWAP 1, BITS
    ADD_HALF LOW, 0
    ADD_HALF HIGH, 1
    NEXT_LANE
END MOTE_ARM_KECCAK_ADD_LANES

FUNCTION MOTE_ARM_KECCAK_READ_LANES
    FOR_EACH_LANE
    READ_HALF LOW, 0
    READ_HALF HIGH, 1
    SWAP 1, BITS
    SWAP 2, PAIRS
    SWAP 4, NIBBLES
    STORE_LANE
    NEXT_LANE
END MOTE_ARM_KECCAK_READ_LANES

#endif
