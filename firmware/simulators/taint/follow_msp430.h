/* Follows the secrets through one MSP430 instruction, once its operands are decoded. */
#ifndef TAINT_FOLLOW_MSP430_H
#define TAINT_FOLLOW_MSP430_H

#include "../msp430_encoding.h"
#include "state.h"

/* Among the registers' secrets: the multiplier's first operand, and the address that it went to. */
enum {
    FACTOR_VALUE = 16,
    FACTOR_SECRET,
    FACTOR_MODE
};

static void follow_multiplier(sim_taint *taint, uint32_t address, tainted operand) {
    uint32_t *r = taint->registers;
    if (address < OP2) {
        r[FACTOR_VALUE] = operand.value;
        r[FACTOR_SECRET] = operand.secret;
        r[FACTOR_MODE] = address;
        return;
    }
    uint32_t sum = product_secret((tainted){r[FACTOR_VALUE], r[FACTOR_SECRET]}, operand);
    if (r[FACTOR_MODE] != MPY) {
        uint32_t before = r[FACTOR_MODE] >= MAC ? taint_load(taint, public_value(RESLO), 4) : 0;
        sum = from_lowest_up(r[FACTOR_SECRET] | operand.secret | before);
    }
    taint_store(taint, public_value(RESLO), 4, sum);
    taint_store(taint, public_value(SUMEXT), 2, r[FACTOR_MODE] != MPY ? all_if_any(sum) : 0);
}

static inline tainted address_of(const sim_taint *taint, operand it) {
    return (tainted){it.place, (uint16_t)from_lowest_up(taint->registers[it.base])};
}

static inline tainted follow_operand(sim_taint *taint, operand it, bool byte) {
    if (it.mode == REGISTER) {
        return (tainted){it.value, taint->registers[it.place] & ones(byte ? 8 : 16)};
    }
    tainted address = address_of(taint, it);
    if (it.mode == INCREMENT) {
        tainted before = {it.place, taint->registers[it.base]};
        taint->registers[it.base] = tainted_offset(before, byte && it.base > SP ? 1 : 2, 16).secret;
    }
    return (tainted){it.value, taint_load(taint, address, byte ? 1 : 2)};
}

static inline void follow_result(sim_taint *taint, operand to, bool byte, tainted result) {
    uint32_t secret = result.secret & ones(byte ? 8 : 16);
    if (to.mode != REGISTER) {
        taint_store(taint, address_of(taint, to), byte ? 1 : 2, secret);
        if (to.place >= MPY && to.place <= OP2) {
            follow_multiplier(taint, to.place,
                              (tainted){result.value & ones(byte ? 8 : 16), secret});
        }
    } else if (to.place == PC || to.place == SP) {
        taint_forbid(taint, secret, to.place == PC ? LEAK_BRANCH : LEAK_ADDRESS);
    } else if (to.place != CONSTANTS) {
        taint->registers[to.place] = secret;
    }
}

static inline void follow_flags(sim_taint *taint, tainted result, unsigned width, bool carry,
                                bool overflow) {
    taint->registers[SR] = (taint->registers[SR] & ~(CARRY | ZERO | NEGATIVE | OVERFLOW)) | carry |
                           is_zero_secret(result) * ZERO |
                           (result.secret >> (width - 1)) * NEGATIVE | overflow * OVERFLOW;
}

static inline tainted follow_sum(sim_taint *taint, tainted a, tainted b, tainted carry,
                                 unsigned width) {
    tainted_sum sum = tainted_add(a, b, carry, width);
    follow_flags(taint, sum.sum, width, sum.carry, sum.overflow);
    return sum.sum;
}

static inline void follow_two(sim_taint *taint, unsigned opcode, operand from, operand to,
                              bool byte, unsigned status) {
    unsigned width = byte ? 8 : 16;
    tainted x = follow_operand(taint, from, byte);
    tainted y = follow_operand(taint, to, byte);
    tainted carry = {status & CARRY, taint->registers[SR] & CARRY};
    tainted result = x;
    bool sign_is_secret = (x.secret | y.secret) >> (width - 1) != 0;
    bool is_one_register = from.mode == REGISTER && to.mode == REGISTER && from.place == to.place;
    if (is_one_register && (opcode == XOR || (opcode >= SUBC && opcode <= CMP))) {
        x = y = public_value(0);
    }
    if (opcode == ADD || opcode == ADDC) {
        carry = opcode == ADDC ? carry : public_value(0);
        result = follow_sum(taint, y, x, carry, width);
        result.secret = is_one_register ? x.secret << 1 | carry.secret : result.secret;
    } else if (opcode >= SUBC && opcode <= CMP) {
        carry = opcode == SUBC ? carry : public_value(1);
        result = follow_sum(taint, y, tainted_not(x, width), carry, width);
    } else if (opcode == DADD) {
        result = (tainted){0, all_if_any(x.secret | y.secret | carry.secret) & ones(width)};
        follow_flags(taint, result, width, result.secret != 0, false);
    } else if (opcode == BIC || opcode == BIS) {
        result = opcode == BIC ? tainted_and(y, tainted_not(x, width)) : tainted_or(y, x);
    } else if (opcode != MOV) {
        result = opcode == XOR ? tainted_xor(y, x) : tainted_and(y, x);
        bool overflow = opcode == XOR && sign_is_secret; /* both negative, also in one register */
        follow_flags(taint, result, width, is_zero_secret(result), overflow);
    }
    if (opcode != CMP && opcode != BIT) {
        follow_result(taint, to, byte, result);
    }
}

/* `stack` is the pointer before the instruction pushes. */
static inline void follow_one(sim_taint *taint, unsigned opcode, operand it, bool byte,
                              unsigned status, uint16_t stack) {
    unsigned width = byte ? 8 : 16;
    tainted x = follow_operand(taint, it, byte);
    tainted result = {x.value << 8 | x.value >> 8, x.secret << 8 | x.secret >> 8}; /* of SWPB */
    if (opcode == PUSH || opcode == CALL) {
        taint_forbid(taint, opcode == CALL ? x.secret : 0, LEAK_BRANCH);
        bool is_short = byte && opcode == PUSH;
        taint_store(taint, public_value(stack - 2U), is_short ? 1 : 2,
                    opcode == PUSH ? x.secret : 0);
        return;
    }
    if (opcode == SXT) {
        result = (tainted){x.value & 0xff, (uint32_t)(int8_t)x.secret & ones(width)};
        follow_flags(taint, result, width, is_zero_secret(result), false);
    } else if (opcode != SWPB) {
        tainted top = {status & CARRY, taint->registers[SR] & CARRY};
        top = opcode == RRA ? (tainted){x.value >> (width - 1), x.secret >> (width - 1)} : top;
        result = (tainted){top.value << (width - 1) | x.value >> 1,
                           top.secret << (width - 1) | x.secret >> 1};
        follow_flags(taint, result, width, x.secret & 1, false);
    }
    follow_result(taint, it, byte, result);
}

static inline void follow_jump(sim_taint *taint, unsigned condition) {
    static const uint16_t tested[] = {
        ZERO, ZERO, CARRY, CARRY, NEGATIVE, NEGATIVE | OVERFLOW, NEGATIVE | OVERFLOW, 0};
    taint_forbid(taint, taint->registers[SR] & tested[condition], LEAK_BRANCH);
}

/* `frame` holds the status register, and above it the return address. */
static inline void follow_interrupt(sim_taint *taint, uint16_t frame) {
    taint_store(taint, public_value(frame), 4, taint->registers[SR]);
    taint->registers[SR] = 0;
}

static inline void follow_return_from_interrupt(sim_taint *taint, uint16_t frame) {
    taint->registers[SR] = taint_load(taint, public_value(frame), 2);
    taint_forbid(taint, taint_load(taint, public_value(frame + 2U), 2), LEAK_BRANCH);
}

#endif
