/* The flows of Thumb, with the DSP's instructions and single-precision floats (the ARMv7-M manual,
 * chapters A5 and A6). */
#ifndef TAINT_FLOW_THUMB_H
#define TAINT_FLOW_THUMB_H

#include "flow_arm.h"

static inline flow extension(uint32_t to, uint32_t addend, uint32_t from, uint32_t width,
                             bool is_signed) {
    return sized(flow_of(FIELD, to, addend, from), width, is_signed);
}

/* REV and REV16, which is that after a rotation. REVSH and RBIT are seldom met. */
static inline flow reversal(uint32_t form, uint32_t to, uint32_t from) {
    return with_shift(flow_of(form < 2 ? REVERSE : MIX, to, NOTHING, from), ROTATE, form % 2 * 16);
}

static inline flow narrow_arithmetic(uint32_t code, bool sets_flags) {
    static const uint8_t operations[] = {OP_AND, OP_EOR, OP_MOV, OP_MOV, OP_MOV, OP_ADC,
                                         OP_SBC, OP_MOV, OP_TST, OP_RSB, OP_CMP, OP_CMN,
                                         OP_ORR, OP_MOV, OP_BIC, OP_MVN};
    uint32_t number = bits(code, 9, 6);
    uint32_t to = bits(code, 2, 0);
    uint32_t from = bits(code, 5, 3);
    flow it = arm_arithmetic(operations[number], to, to, from, sets_flags);
    if (operations[number] == OP_RSB) {
        return arm_arithmetic(OP_RSB, to, from, NOTHING, sets_flags);
    }
    if (number == 13) {
        it.kind = PRODUCT;
        it.a = (uint8_t)to;
    } else if (operations[number] == OP_MOV) {
        it.b = (uint8_t)to;
        it = shifted_by_register(it, number == 7 ? ROTATE : number - 2, from);
    }
    return it;
}

static inline flow narrow_miscellaneous(uint32_t code) {
    uint32_t to = bits(code, 2, 0);
    uint32_t from = bits(code, 5, 3);
    if ((code & 0x0500) == 0x0100) { /* CBZ, CBNZ */
        return flow_of(IF_EQUAL, NOTHING, to, NOTHING);
    }
    if ((code & 0x0600) == 0x0400) {
        bool pops = bits(code, 11, 11);
        uint32_t list = bits(code, 7, 0) | bits(code, 8, 8) << (pops ? ARM_PC : ARM_LR);
        return transfer_many(pops, ARM_SP, list, !pops, pops, true);
    }
    if (bits(code, 11, 8) == 2) {
        return extension(to, NOTHING, from, bits(code, 6, 6) ? 8 : 16, !bits(code, 7, 7));
    }
    if (bits(code, 11, 8) == 0) {
        return moved(ARM_SP, NOTHING);
    }
    return bits(code, 11, 8) == 10 ? reversal(bits(code, 7, 6), to, from) : plain_flow(NO_FLOW);
}

static inline flow narrow_transfer(uint32_t code) {
    static const uint8_t sizes[] = {4, 2, 1, 1, 4, 2, 1, 2};
    uint32_t form = bits(code, 11, 9);
    uint32_t size = bits(code, 15, 15) ? 2 : bits(code, 12, 12) ? 1 : 4;
    flow it = transfer(bits(code, 11, 11), bits(code, 2, 0), bits(code, 5, 3),
                       size * bits(code, 10, 6), size);
    if (bits(code, 15, 12) == 5) {
        it = sized(flow_of(form >= 3 ? LOAD : STORE, it.to, it.a, bits(code, 8, 6)), sizes[form],
                   form % 4 == 3);
    }
    return it;
}

static inline flow narrow_flow(uint32_t code, bool sets_flags) {
    static const uint8_t with_byte[] = {OP_MOV, OP_CMP, OP_ADD, OP_SUB};
    static const uint8_t on_any_register[] = {OP_ADD, OP_CMP, OP_MOV};
    uint32_t low = bits(code, 2, 0);
    uint32_t high = bits(code, 10, 8);
    uint32_t byte = bits(code, 7, 0);
    bool loads = bits(code, 11, 11);
    flow it;
    if (code < 0x1800) {
        it = arm_arithmetic(OP_MOV, low, NOTHING, bits(code, 5, 3), sets_flags);
        it = with_encoded_shift(it, bits(code, 12, 11), bits(code, 10, 6));
    } else if (code < 0x2000) {
        it = arm_arithmetic(bits(code, 9, 9) ? OP_SUB : OP_ADD, low, bits(code, 5, 3),
                            bits(code, 8, 6), sets_flags);
        it = bits(code, 10, 10) ? with_constant(it, bits(code, 8, 6)) : it;
    } else if (code < 0x4000) {
        it = arm_arithmetic(with_byte[bits(code, 12, 11)], high, high, NOTHING, sets_flags);
        it.constant = byte;
    } else if (code < 0x4400) {
        it = narrow_arithmetic(code, sets_flags);
    } else if (code < 0x4700) {
        uint32_t to = bits(code, 7, 7) << 3 | low;
        it = arm_arithmetic(on_any_register[bits(code, 9, 8)], to, to, bits(code, 6, 3), false);
    } else if (code < 0x4800) {
        it = flow_of(JUMP, bits(code, 7, 7) ? ARM_LR : NOTHING, bits(code, 6, 3), NOTHING);
    } else if (code < 0x5000 || bits(code, 15, 12) == 9) {
        it = transfer(loads, high, code < 0x5000 ? ARM_PC : ARM_SP, 4 * byte, 4);
    } else if (code < 0x9000) {
        it = narrow_transfer(code);
    } else if (code < 0xb000) { /* an address near the PC or SP */
        it = moved(high, NOTHING);
    } else if (code < 0xc000) {
        it = narrow_miscellaneous(code);
    } else if (code < 0xd000) {
        it = transfer_many(loads, high, byte, false, true, !loads || !(byte >> high & 1));
    } else {
        it = plain_flow(JUMP);
        it.condition = code < 0xde00 ? (uint8_t)bits(code, 11, 8) : ALWAYS;
    }
    return it;
}

/* With a shifted register or a modified constant, which the caller adds. */
static inline flow wide_arithmetic(uint32_t code) {
    enum {
        NONE = 0xff
    };
    static const uint8_t operations[] = {OP_AND, OP_BIC, OP_ORR, OP_ORN, OP_EOR, NONE,
                                         NONE,   NONE,   OP_ADD, NONE,   OP_ADC, OP_SBC,
                                         NONE,   OP_SUB, OP_RSB, NONE};
    uint32_t operation = operations[bits(code, 24, 21)];
    uint32_t to = bits(code, 11, 8);
    uint32_t a = bits(code, 19, 16);
    if (bits(code, 24, 21) == 6) { /* PKHBT, PKHTB */
        flow it = flow_of(INSERT, to, a, bits(code, 3, 0));
        it.constant = bits(code, 5, 5) ? 0xffff : 0xffff0000;
        return it;
    }
    if (operation == NONE) {
        return plain_flow(UNKNOWN);
    }
    bool only_moves = a == ARM_PC && (operation == OP_ORR || operation == OP_ORN);
    return arm_arithmetic(operation, to == ARM_PC ? NOTHING : to, only_moves ? NOTHING : a,
                          bits(code, 3, 0), bits(code, 20, 20));
}

static inline flow wide_with_constant(uint32_t code) {
    static const uint32_t copies[] = {1, 0x00010001, 0x01000100, 0x01010101};
    uint32_t to = bits(code, 11, 8);
    uint32_t a = bits(code, 19, 16);
    uint32_t field = bits(code, 26, 26) << 11 | bits(code, 14, 12) << 8 | bits(code, 7, 0);
    uint32_t lowest = bits(code, 14, 12) << 2 | bits(code, 7, 6);
    uint32_t top = bits(code, 4, 0);
    if (!bits(code, 25, 25)) {
        flow it = wide_arithmetic(code);
        it.sets_carry = field >= 0x400;
        return with_constant(it, it.sets_carry ? rotate_right(0x80 | (field & 0x7f), field >> 7)
                                               : (field & 0xff) * copies[field >> 8]);
    }
    flow it = with_shift(flow_of(INSERT, to, to, a == ARM_PC ? NOTHING : a), LEFT, lowest);
    switch (bits(code, 24, 20)) {
    case 0x00:
    case 0x0a:
        return with_constant(
            arm_arithmetic(bits(code, 23, 23) ? OP_SUB : OP_ADD, to, a, NOTHING, false), field);
    case 0x04:
        return moved(to, NOTHING);
    case 0x0c: /* MOVT */
        return with_constant(it, 0xffff0000);
    case 0x16: /* BFI, BFC */
        it.constant = ((2U << top) - 1) & ~((1U << lowest) - 1);
        return it;
    case 0x14:
    case 0x1c:
        return with_shift(extension(to, NOTHING, a, top + 1, !bits(code, 23, 23)), RIGHT, lowest);
    default: /* saturating */
        return flow_of(MIX, to, a, NOTHING);
    }
}

static inline flow wide_on_registers(uint32_t code) {
    uint32_t to = bits(code, 11, 8);
    uint32_t a = bits(code, 19, 16);
    uint32_t b = bits(code, 3, 0);
    uint32_t group = bits(code, 23, 20);
    flow it = flow_of(MIX, to, a == ARM_PC ? NOTHING : a, b);
    if (group < 8 && !bits(code, 7, 7)) {
        it = arm_arithmetic(OP_MOV, to, NOTHING, a, group % 2);
        return shifted_by_register(it, group / 2, b);
    }
    if (group < 8 && !(group & 2)) {
        it = extension(to, it.a, b, group & 4 ? 8 : 16, group % 2 == 0);
        return with_shift(it, ROTATE, 8 * bits(code, 5, 4));
    }
    if (group >= 8 && !bits(code, 7, 7)) { /* on halves or bytes, side by side */
        return with_pair(it, bits(code, 5, 4) == 0 ? FLAGS_GE : NOTHING);
    }
    if (group == 9) {
        return reversal(bits(code, 5, 4), to, b);
    }
    return with_third(it, group == 10 ? FLAGS_GE : NOTHING); /* SEL */
}

static inline flow wide_multiply(uint32_t code) {
    uint32_t to = bits(code, 11, 8);
    uint32_t third = bits(code, 15, 12);
    uint32_t a = bits(code, 19, 16);
    uint32_t b = bits(code, 3, 0);
    if (bits(code, 23, 23) && bits(code, 7, 4) != 15) {
        return long_product(third, to, a, b, bits(code, 22, 22));
    }
    return with_third(flow_of(bits(code, 23, 20) == 0 ? PRODUCT : MIX, to, a, b),
                      third == ARM_PC ? NOTHING : third);
}

static inline flow wide_transfer(uint32_t code) {
    uint32_t reg = bits(code, 15, 12);
    uint32_t base = bits(code, 19, 16);
    uint32_t size = 1U << bits(code, 22, 21);
    bool is_preload = reg == ARM_PC && size < 4;
    flow it =
        transfer(bits(code, 20, 20), is_preload ? NOTHING : reg, base, bits(code, 11, 0), size);
    it.is_signed = bits(code, 24, 24);
    if (it.is_signed && it.kind == STORE) {
        return plain_flow(UNKNOWN);
    }
    if (base == ARM_PC || bits(code, 23, 23)) {
        return indexed(it, true, bits(code, 23, 23), false);
    }
    if (bits(code, 11, 11)) {
        it.constant = bits(code, 7, 0);
        return indexed(it, bits(code, 10, 10), bits(code, 9, 9), bits(code, 8, 8));
    }
    it.b = (uint8_t)bits(code, 3, 0);
    return with_shift(it, LEFT, bits(code, 5, 4));
}

/* Pairs, table branches and exclusives. */
static inline flow wide_pair(uint32_t code) {
    bool loads = bits(code, 20, 20);
    flow it = transfer(loads, bits(code, 15, 12), bits(code, 19, 16), 4 * bits(code, 7, 0), 4);
    if (bits(code, 24, 24) || bits(code, 21, 21)) {
        return indexed(with_pair(it, bits(code, 11, 8)), bits(code, 24, 24), bits(code, 23, 23),
                       bits(code, 21, 21));
    }
    if (!bits(code, 23, 23)) {
        return with_third(it, loads ? NOTHING : bits(code, 11, 8));
    }
    it = sized(with_constant(it, 0), 1 + bits(code, 4, 4), false);
    if (bits(code, 7, 5) == 0 && loads) {
        it.b = (uint8_t)bits(code, 3, 0);
        return with_shift(it, LEFT, bits(code, 4, 4));
    }
    return bits(code, 7, 5) != 2 ? plain_flow(UNKNOWN)
                                 : with_third(it, loads ? NOTHING : bits(code, 3, 0));
}

static inline flow wide_control(uint32_t code) {
    flow it = flow_of(JUMP, bits(code, 14, 14) ? ARM_LR : NOTHING, NOTHING, NOTHING);
    bool is_status = bits(code, 7, 0) < 4; /* the other special registers are public */
    if ((code & 0x5000) != 0) {
        return it;
    }
    if (bits(code, 25, 22) < ALWAYS) {
        it.condition = (uint8_t)bits(code, 25, 22);
        return it;
    }
    if (bits(code, 26, 21) == 0x1f) {
        return flow_of(is_status ? READ_FLAGS : XOR, bits(code, 11, 8), NOTHING, NOTHING);
    }
    if (bits(code, 26, 21) == 0x1c && is_status) {
        it = flow_of(bits(code, 11, 11) ? WRITE_FLAGS : MIX, NOTHING, NOTHING, bits(code, 19, 16));
        return with_pair(it, bits(code, 10, 10) ? FLAGS_GE : NOTHING);
    }
    return plain_flow(NO_FLOW);
}

static inline flow float_transfer(uint32_t code, bool is_double) {
    bool loads = bits(code, 20, 20);
    uint32_t base = bits(code, 19, 16);
    uint32_t reg = bits(code, 15, 12);
    uint32_t first = FLOAT_0 + 2 * reg + (is_double ? 0 : bits(code, 22, 22));
    uint32_t words = bits(code, 7, 0);
    if (bits(code, 24, 21) == 2) { /* two registers of the core, and two of these */
        first = FLOAT_0 + 2 * bits(code, 3, 0) + bits(code, 5, 5);
        flow it = loads ? with_pair(flow_of(COPY_PAIR, reg, first, NOTHING), base)
                        : with_pair(flow_of(COPY_PAIR, first, reg, NOTHING), first + 1);
        return with_third(it, loads ? first + 1 : base);
    }
    if (bits(code, 24, 24) && !bits(code, 21, 21)) {
        flow it = transfer(loads, first, base, 4 * words, 4);
        return indexed(with_pair(it, is_double ? first + 1 : NOTHING), true, bits(code, 23, 23),
                       false);
    }
    if (first + words > FLAG_N || (is_double && words % 2 != 0)) {
        return plain_flow(UNKNOWN);
    }
    return transfer_many(loads, base, (((uint64_t)1 << words) - 1) << first, bits(code, 24, 24),
                         bits(code, 23, 23), bits(code, 21, 21));
}

static inline flow float_flow(uint32_t code) {
    bool is_double = bits(code, 8, 8);
    bool to_core = bits(code, 20, 20);
    uint32_t reg = bits(code, 15, 12);
    uint32_t d = FLOAT_0 + 2 * reg + bits(code, 22, 22);
    uint32_t n = FLOAT_0 + 2 * bits(code, 19, 16) + bits(code, 7, 7);
    uint32_t m = FLOAT_0 + 2 * bits(code, 3, 0) + bits(code, 5, 5);
    if (bits(code, 11, 9) != 5 || bits(code, 28, 28) || (is_double && bits(code, 25, 25))) {
        return plain_flow(UNKNOWN);
    }
    if (!bits(code, 25, 25)) {
        return float_transfer(code, is_double);
    }
    if (bits(code, 4, 4)) { /* VMOV, VMRS and VMSR */
        n = bits(code, 23, 21) == 7 ? FLOAT_STATUS : n;
        return !to_core        ? moved(n, reg)
               : reg == ARM_PC ? flow_of(WRITE_FLAGS, NOTHING, NOTHING, n)
                               : moved(reg, n);
    }
    if ((code & 0x00b00000) != 0x00b00000) { /* the first four products accumulate */
        bool accumulates = bits(code, 23, 23) ? bits(code, 21, 20) != 0 : !bits(code, 21, 21);
        return with_third(flow_of(MIX, d, n, m), accumulates ? d : NOTHING);
    }
    uint32_t operation = bits(code, 19, 16);
    if (!bits(code, 6, 6) || (operation == 0 && !bits(code, 7, 7))) {
        return moved(d, bits(code, 6, 6) ? m : NOTHING);
    }
    if (operation / 2 == 2) { /* VCMP */
        return flow_of(MIX, FLOAT_STATUS, d, operation == 4 ? m : NOTHING);
    }
    bool reads_d = (operation & 2) != 0; /* conversions of halves and of fixed points */
    return flow_of(MIX, d, reads_d ? d : NOTHING, operation > 8 && reads_d ? NOTHING : m);
}

/* The first halfword is the upper one. */
static inline flow wide_flow(uint32_t code) {
    if ((code & 0xec000000) == 0xec000000) {
        return float_flow(code);
    }
    if (bits(code, 31, 25) == 0x74) {
        return bits(code, 22, 22)
                   ? wide_pair(code)
                   : transfer_many(bits(code, 20, 20), bits(code, 19, 16), bits(code, 15, 0),
                                   bits(code, 24, 24), bits(code, 23, 23), bits(code, 21, 21));
    }
    if (bits(code, 31, 25) == 0x75) {
        return with_encoded_shift(wide_arithmetic(code), bits(code, 5, 4),
                                  bits(code, 14, 12) << 2 | bits(code, 7, 6));
    }
    if (bits(code, 31, 27) == 0x1e) {
        return bits(code, 15, 15) ? wide_control(code) : wide_with_constant(code);
    }
    return bits(code, 31, 25) == 0x7c   ? wide_transfer(code)
           : bits(code, 31, 24) == 0xfa ? wide_on_registers(code)
                                        : wide_multiply(code);
}

/* `it_state` is ITSTATE, which is 0 outside an IT block. */
static inline flow thumb_flow(uint32_t first, uint32_t second, uint32_t it_state) {
    flow it = first < 0xe800 ? narrow_flow(first, it_state == 0) : wide_flow(first << 16 | second);
    it.condition = it_state != 0 ? (uint8_t)(it_state >> 4) : it.condition;
    return it;
}

/* ITSTATE for the instruction that follows this one. */
static inline uint32_t next_it_state(uint32_t first, uint32_t it_state) {
    if (bits(first, 15, 8) == 0xbf && bits(first, 3, 0) != 0) {
        return bits(first, 7, 0);
    }
    return bits(it_state, 2, 0) == 0 ? 0 : (it_state & 0xe0) | (it_state << 1 & 0x1f);
}

#endif
