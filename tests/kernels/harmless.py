"""Carries that never matter, for a reason that spans more of a kernel than a proof can take.

These are arguments to read, and no machine checks them. Below, W is 2^32, t is the product,
which is at most (p - 1)^2, and p is 2^n - c.
"""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Argument:
    example: tuple[str, int, str]  # a board, unroll and field that need it
    context: str  # a pattern for Mutants.context
    reason: str
    is_ever_set: bool = False  # in the sense in which the instruction takes it


ARGUMENTS = [
    Argument(
        ("micaz", 1, "p256k1"),
        r"mote_avr_p\d+k1_(fold|\w+_bare)\+.*; mul [^;]*; add r0, r\d+; <adc r1, r\d+>; adc ",
        """The top byte of high + 1, times the low digit of c, is added to byte 4 of the other
        bytes' product. high is at most c, which is below W + 2^15. So either the top byte is 0, or
        the others are below 2^15 and their product has no byte 4.""",
    ),
    Argument(
        ("micaz", 0, "p224r1"),
        r"mote_avr_p224r1_montgomery_reduce\+.*; add r19, r19; <sbc r19, r19>",
        """The sign of a column's carry. The one negative digit of c is the lowest, which takes
        from a column only that column's own low byte.""",
    ),
    Argument(
        ("telosb", 2, "p224r1"),
        r"mote_msp430_p(128|192|224|384)r1_tail\+.*; rla r5; <subc r5, r5>; inv r5; sub r5, r6",
        """It rounds the quotient q of the sum q 2^n + L, and without it q is always rounded up.
        That too leaves a value in [-p, p), if L + q c is not negative. q is negative only for
        P-224, whose sum stays above -2^224 + 2^191, and for P-384, whose sum stays above
        -2^384 + 2^351: there q is -1, and L is far above c.""",
        is_ever_set=True,
    ),
    Argument(
        ("rv32imc", 1, "p256r1"),
        r"mote_riscv_p256r1_product\+.*; c.add x7, x30; <sltu x5, x7, x30>; mul x29, x23, x16",
        """Column 13's running sum reaches W^2 with its first product. It grows with every limb of
        the operands, so that happens at the largest ones or never. The operands hold every pair of
        those.""",
    ),
]


def argument_for(context):
    return next((argument for argument in ARGUMENTS if re.match(argument.context, context)), None)
