/* Products on XScale in a fixed time.
 *
 * Its multiplier stops early when the top five bits of the last operand are equal. So a multiplier
 * w whose top two bits are equal has the top one flipped, which changes it by 2^31 either way, and
 * the row makes up for that by adding or subtracting 2^31 a. It subtracts by adding the complement,
 * so the row's carry starts 2^31 higher, and ends so. */
#ifndef MOTE_ARM_XSCALE_H
#define MOTE_ARM_XSCALE_H
/* clang-format off */

multiplier .req r3
flipped    .req r8   /* a mask */
raised     .req r9   /* a mask: flipped from 0 to 1 */
amends     .req r10
zero       .req r11
carry      .req lr

.macro ROW_START
    eor flipped, multiplier, multiplier, lsl #1
    mvn flipped, flipped, asr #31
    bic raised, flipped, multiplier, asr #31
    eor multiplier, multiplier, flipped, lsl #31
    mov carry, raised, lsl #31
.endm

/* (carry, out) = limb w + in + carry. */
.macro ROW_STEP out, in, limb
    adds \out, \in, carry
    and amends, \limb, flipped
    eor amends, amends, raised
    adc carry, zero, amends, lsr #1
    adds \out, \out, amends, lsl #31
    adc carry, carry, #0
mote_audit_v1_steady_\@: /* the audit follows single bits, and cannot see that two differ */
    umlal \out, carry, \limb, multiplier
.endm

.macro ROW_END top
    sub \top, carry, raised, lsl #31
.endm

/* clang-format on */
#endif
