/* ML-KEM's packing, compression and sampling for every Cortex-M, by whole words. Each loop is
 * unrolled until a field starts a word again. lattice/mlkem_bytes.c has the twins.
 *
 * r0 is the output, r1 the input, and r2 counts coefficients. r4 is the packed word. */
#include "motecrypt/arch/mlkem_kernels.h"

#ifdef MOTE_MLKEM_BY_WORDS
#include "motecrypt/arch/arm/arm_macros.h"

.macro SET to, bytes:vararg
    .set started, 0
    .irp byte, \bytes
        .if started
            lsls \to, #8
            adds \to, #\byte
        .else
            movs \to, #\byte
        .endif
        .set started, 1
    .endr
.endm

/* The next field of the input. Destroys r7. */
.macro TAKE to, bits
    .if at == 0
        ldm r1!, {r4}
    .endif
    .if at + \bits > 32
        lsrs \to, r4, #at
        ldm r1!, {r4}
        lsls r7, r4, #64 - at - \bits
        lsrs r7, #32 - \bits
        orrs \to, r7
    .else
#ifdef MOTE_ARM_THUMB2
        ubfx \to, r4, #at, #\bits
#else
        lsls \to, r4, #32 - at - \bits
        lsrs \to, #32 - \bits
#endif
    .endif
    .set at, (at + \bits) % 32
.endm

/* The next field of the output. Destroys r7. */
.macro PUT from, bits
    .if at == 0
        movs r4, \from
    .else
        lsls r7, \from, #at
        orrs r4, r7
    .endif
    .if at + \bits >= 32
        stm r0!, {r4}
    .endif
    .if at + \bits > 32
        lsrs r4, \from, #32 - at
    .endif
    .set at, (at + \bits) % 32
.endm

/* `step` handles `each` coefficients, and the loop `period` of them. The polynomial is at `poly`,
 * and r12 is its end. */
.macro KERNEL name, poly, setup, step, bits, each, period
FUNCTION \name
    push {r4-r7, lr}
    lsls r2, #1
    adds r2, \poly
    mov r12, r2
    \setup \bits
    .set at, 0
    .set index, 0
1:  .rept \period / \each
        \step \bits
        .set index, index + \each
    .endr
    .ifc \poly, r1
        adds r1, #2 * \period
    .endif
    cmp \poly, r12
    beq 2f
    b 1b
2:  pop {r4-r7, pc}
END \name
.endm

.macro NOTHING bits
.endm

.macro PACK bits
    ldrh r5, [r1, #2 * index]
    PUT r5, \bits
.endm

.macro UNPACK bits
    TAKE r5, \bits
    TAKE r6, \bits
    lsls r6, #16
    orrs r5, r6
    stm r0!, {r5}
.endm

/* From bit 11 up, r (3327 * 2^11 + 1) + 383 is the twin's 3327 r + (r + 383) / 2^11. */
.macro BEFORE_COMPRESS bits
    SET r2, 0x67, 0xf8, 0x01
    SET r3, 0x01, 0x7f
.endm

.macro COMPRESS bits
    ldrh r5, [r1, #2 * index]
    muls r5, r2
    adds r5, r3
    lsls r5, #21 - \bits
    lsrs r5, #32 - \bits
    PUT r5, \bits
.endm

.macro BEFORE_DECOMPRESS bits
    movs r2, #1
    lsls r2, #\bits - 1
    SET r3, 13, 1
.endm

.macro DECOMPRESS bits
    .irp field, r5, r6
        TAKE \field, \bits
        muls \field, r3
        adds \field, r2
        lsrs \field, #\bits
    .endr
    ldr r7, [r0]
    lsls r6, #16
    adds r7, r5
    adds r7, r6
    stm r0!, {r7}
.endm

KERNEL mote_mlkem_pack, r1, NOTHING, PACK, 12, 1, 16
KERNEL mote_mlkem_unpack, r0, NOTHING, UNPACK, 12, 2, 16
KERNEL MOTE_MLKEM_KERNEL(compress_1), r1, BEFORE_COMPRESS, COMPRESS, 1, 1, 32
KERNEL MOTE_MLKEM_KERNEL(compress_4), r1, BEFORE_COMPRESS, COMPRESS, 4, 1, 16
KERNEL MOTE_MLKEM_KERNEL(compress_10), r1, BEFORE_COMPRESS, COMPRESS, 10, 1, 16
KERNEL MOTE_MLKEM_KERNEL(decompress_1), r0, BEFORE_DECOMPRESS, DECOMPRESS, 1, 2, 32
KERNEL MOTE_MLKEM_KERNEL(decompress_4), r0, BEFORE_DECOMPRESS, DECOMPRESS, 4, 2, 16
KERNEL MOTE_MLKEM_KERNEL(decompress_10), r0, BEFORE_DECOMPRESS, DECOMPRESS, 10, 2, 16

/* Eight samples with eta = 2 at a time. Each nibble of r4 becomes its sample plus 3, and a product
 * by r2 and the mask r3 spread two of them over a word. r6 is q - 3 in both halves. */
.macro NOISE name, keeps
FUNCTION \name
    SET r3, 0x33, 0x33, 0x33, 0x33
    push {r3-r7, lr}
    lsls r2, #1
    adds r2, r0
    mov r12, r2
    lsls r2, r3, #1
    eors r2, r3
    mov lr, r2          /* 0x55555555 */
    SET r2, 0x10, 0x01
    SET r3, 0x0f, 0x00, 0x0f
    SET r6, 0x0c, 0xfe, 0x0c, 0xfe
1:  ldm r1!, {r4}
    mov r7, lr
    lsrs r5, r4, #1
    ands r5, r7
    subs r4, r5         /* the ones in each two bits */
    ldr r7, [sp]
    lsrs r5, r4, #2
    ands r4, r7
    bics r7, r5
    adds r4, r7
    .rept 4
        uxtb r5, r4
        lsrs r4, #8
        muls r5, r2
        ands r5, r3
        adds r5, r6
        .if \keeps
            ldr r7, [r0]
            adds r5, r7
        .endif
        stm r0!, {r5}
    .endr
    cmp r0, r12
    bne 1b
    pop {r3-r7, pc}
END \name
.endm

NOISE MOTE_MLKEM_KERNEL(set_noise), 0
NOISE MOTE_MLKEM_KERNEL(add_noise), 1

FUNCTION mote_mlkem_sample_uniform
    push {r4, r5, r7, lr}
    SET r3, 13, 1
    .set at, 0
1:  .rept 16
        TAKE r5, 12
        cmp r5, r3
#ifdef MOTE_ARM_THUMB2
        it lo
        strhlo r5, [r0], #2
#else
        bhs 2f
        strh r5, [r0]
        adds r0, #2
2:
#endif
    .endr
    subs r2, #16
    beq 3f
    b 1b
3:  pop {r4, r5, r7, pc}
END mote_mlkem_sample_uniform

#endif
