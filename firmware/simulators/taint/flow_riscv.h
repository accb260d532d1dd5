/* The flows of RV32IMC, by the encodings of the unprivileged specification. */
#ifndef TAINT_FLOW_RISCV_H
#define TAINT_FLOW_RISCV_H

#include "flow.h"

enum {
    RISCV_RA = 1,
    RISCV_SP = 2
};

static inline uint32_t x_register(uint32_t number) {
    return number == 0 ? NOTHING : number;
}

/* OP and OP-IMM. `b` is NOTHING in the second. */
static inline flow riscv_arithmetic(uint32_t function, bool is_other, uint32_t to, uint32_t a,
                                    uint32_t b, uint32_t constant) {
    static const uint8_t kinds[] = {ADD, 0, LESS, LESS, XOR, 0, OR, AND};
    if (function % 4 == 1) {
        shift_kind shift = function == 1 ? LEFT : is_other ? SIGNED_RIGHT : RIGHT;
        return shifted_by_register(with_shift(moved(to, a), shift, constant & 31), shift, b);
    }
    flow it = function == 0 && is_other ? difference(to, a, b) : flow_of(kinds[function], to, a, b);
    it.constant = constant;
    it.is_signed = function == 2;
    return it;
}

static inline flow riscv_wide_flow(uint32_t code) {
    uint32_t to = x_register(bits(code, 11, 7));
    uint32_t a = x_register(bits(code, 19, 15));
    uint32_t b = x_register(bits(code, 24, 20));
    uint32_t function = bits(code, 14, 12);
    uint32_t constant = (uint32_t)sign_extend(bits(code, 31, 20), 12);
    switch (bits(code, 6, 0)) {
    case 0x03:
        return sized(transfer(true, to, a, constant, 0), 1U << function % 4, function < 4);
    case 0x23:
        return transfer(false, b, a, (constant & ~31U) | bits(code, 11, 7), 1U << function % 4);
    case 0x13:
        return riscv_arithmetic(function, function == 5 && bits(code, 30, 30), to, a, NOTHING,
                                constant);
    case 0x33:
        return bits(code, 25, 25) ? flow_of(function == 0 ? PRODUCT : MIX, to, a, b)
                                  : riscv_arithmetic(function, bits(code, 30, 30), to, a, b, 0);
    case 0x63:
        return sized(flow_of(function < 2 ? IF_EQUAL : IF_LESS, NOTHING, a, b), 0, function < 6);
    case 0x67:
        return flow_of(JUMP, to, a, NOTHING);
    case 0x17: /* AUIPC, LUI, JAL, and the system's registers, which are taken to be public */
    case 0x37:
    case 0x6f:
    case 0x73:
        return moved(to, NOTHING);
    case 0x0f:
        return plain_flow(NO_FLOW);
    default:
        return plain_flow(UNKNOWN);
    }
}

static inline flow riscv_short_arithmetic(uint32_t code, uint32_t to, uint32_t constant) {
    static const uint8_t functions[] = {0, 4, 6, 7};
    uint32_t group = bits(code, 11, 10);
    if (group != 2 && bits(code, 12, 12)) { /* of RV64 */
        return plain_flow(UNKNOWN);
    }
    if (group < 3) {
        return riscv_arithmetic(group < 2 ? 5 : 7, group == 1, to, to, NOTHING, constant);
    }
    return riscv_arithmetic(functions[bits(code, 6, 5)], true, to, to, 8 + bits(code, 4, 2), 0);
}

static inline flow riscv_short_flow(uint32_t code) {
    uint32_t to = x_register(bits(code, 11, 7));
    uint32_t from = x_register(bits(code, 6, 2));
    uint32_t high = 8 + bits(code, 9, 7);
    uint32_t low = 8 + bits(code, 4, 2);
    uint32_t constant = (uint32_t)sign_extend(bits(code, 12, 12) << 5 | bits(code, 6, 2), 6);
    uint32_t offset = bits(code, 5, 5) << 6 | bits(code, 12, 10) << 3 | bits(code, 6, 6) << 2;
    /* The quadrant, and then the function, as two octal digits. The stack pointer is public. */
    switch (bits(code, 1, 0) << 3 | bits(code, 15, 13)) {
    case 000:
        return moved(low, NOTHING);
    case 002:
    case 006:
        return transfer(!bits(code, 15, 15), low, high, offset, 4);
    case 010:
        return with_constant(flow_of(ADD, to, to, NOTHING), constant);
    case 011:
        return moved(RISCV_RA, NOTHING);
    case 012:
    case 013:
        return moved(to, NOTHING);
    case 014:
        return riscv_short_arithmetic(code, high, constant);
    case 015:
        return plain_flow(NO_FLOW);
    case 016:
    case 017:
        return flow_of(IF_EQUAL, NOTHING, high, NOTHING);
    case 020:
        return constant < 32 ? with_shift(moved(to, to), LEFT, constant) : plain_flow(UNKNOWN);
    case 022:
        offset = bits(code, 3, 2) << 6 | bits(code, 12, 12) << 5 | bits(code, 6, 4) << 2;
        return transfer(true, to, RISCV_SP, offset, 4);
    case 024:
        if (from == NOTHING) {
            return flow_of(JUMP, bits(code, 12, 12) ? RISCV_RA : NOTHING, to, NOTHING);
        }
        return flow_of(ADD, to, bits(code, 12, 12) ? to : NOTHING, from);
    case 026:
        return transfer(false, from, RISCV_SP, bits(code, 8, 7) << 6 | bits(code, 12, 9) << 2, 4);
    default:
        return plain_flow(UNKNOWN);
    }
}

static inline flow riscv_flow(uint32_t code) {
    return bits(code, 1, 0) == 3 ? riscv_wide_flow(code) : riscv_short_flow(code & 0xffff);
}

#endif
