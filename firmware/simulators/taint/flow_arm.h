/* The flows of ARM's 32-bit instructions, as XScale runs them (the ARMv5 manual, chapter A3), and
 * the parts that Thumb shares. */
#ifndef TAINT_FLOW_ARM_H
#define TAINT_FLOW_ARM_H

#include "../decode_arm.h"
#include "flow.h"

enum {
    ARM_LR = 14
};

/* clang-format off */
typedef enum {
    OP_AND, OP_EOR, OP_SUB, OP_RSB, OP_ADD, OP_ADC, OP_SBC, OP_RSC,
    OP_TST, OP_TEQ, OP_CMP, OP_CMN, OP_ORR, OP_MOV, OP_BIC, OP_MVN, OP_ORN
} arm_operation;
/* clang-format on */

static inline flow arm_arithmetic(uint32_t operation, uint32_t to, uint32_t a, uint32_t b,
                                  bool sets_flags) {
    static const struct {
        uint8_t kind, carry;
        bool inverts_a, inverts_second;
    } table[] = {
        [OP_AND] = {AND, NO_CARRY, false, false},  [OP_EOR] = {XOR, NO_CARRY, false, false},
        [OP_SUB] = {ADD, ONE, false, true},        [OP_RSB] = {ADD, ONE, true, false},
        [OP_ADD] = {ADD, NO_CARRY, false, false},  [OP_ADC] = {ADD, CARRY_FLAG, false, false},
        [OP_SBC] = {ADD, CARRY_FLAG, false, true}, [OP_RSC] = {ADD, CARRY_FLAG, true, false},
        [OP_TST] = {AND, NO_CARRY, false, false},  [OP_TEQ] = {XOR, NO_CARRY, false, false},
        [OP_CMP] = {ADD, ONE, false, true},        [OP_CMN] = {ADD, NO_CARRY, false, false},
        [OP_ORR] = {OR, NO_CARRY, false, false},   [OP_MOV] = {XOR, NO_CARRY, false, false},
        [OP_BIC] = {AND, NO_CARRY, false, true},   [OP_MVN] = {XOR, NO_CARRY, false, true},
        [OP_ORN] = {OR, NO_CARRY, false, true}};
    bool only_tests = operation >= OP_TST && operation <= OP_CMN;
    bool only_moves = operation == OP_MOV || operation == OP_MVN;
    flow it =
        flow_of(table[operation].kind, only_tests ? NOTHING : to, only_moves ? NOTHING : a, b);
    it.carry = table[operation].carry;
    it.inverts_a = table[operation].inverts_a;
    it.inverts_second = table[operation].inverts_second;
    it.sets_flags = sets_flags || only_tests;
    return it;
}

/* A count of 0 stands for 32, and in a rotation for one bit through the carry. */
static inline flow with_encoded_shift(flow it, uint32_t shift, uint32_t count) {
    if (count == 0 && shift != LEFT) {
        return shift == ROTATE ? with_shift(it, THROUGH_CARRY, 1) : with_shift(it, shift, 32);
    }
    return with_shift(it, shift, count);
}

/* P, U and W, as both instruction sets name these bits. */
static inline flow indexed(flow it, bool before, bool up, bool writes_back) {
    it.indexes_after = !before;
    it.subtracts = !up;
    it.writes_back = writes_back || !before;
    return it;
}

static inline flow transfer_many(bool loads, uint32_t base, uint64_t list, bool before, bool up,
                                 bool writes_back) {
    int bytes = 4 * __builtin_popcountll(list);
    flow it = flow_of(loads ? LOAD_MANY : STORE_MANY, NOTHING, base, NOTHING);
    it.list = list;
    it.offset = (int16_t)((up ? 0 : -bytes) + (before == up ? 4 : 0));
    it.constant = writes_back ? (uint32_t)(up ? bytes : -bytes) : 0;
    return it;
}

static inline flow long_product(uint32_t low, uint32_t high, uint32_t a, uint32_t b, bool adds) {
    flow it = with_third(with_pair(flow_of(MIX, low, a, b), high), adds ? low : NOTHING);
    it.also_from = adds ? (uint8_t)high : NOTHING;
    return it;
}

static inline flow arm_multiply(uint32_t code) {
    uint32_t high = bits(code, 19, 16);
    uint32_t low = bits(code, 15, 12);
    uint32_t a = bits(code, 3, 0);
    uint32_t b = bits(code, 11, 8);
    bool adds = bits(code, 21, 21);
    flow it = bits(code, 23, 23) ? long_product(low, high, a, b, adds)
                                 : with_third(flow_of(PRODUCT, high, a, b), adds ? low : NOTHING);
    it.sets_flags = bits(code, 20, 20);
    return bits(code, 23, 22) == 1 ? plain_flow(UNKNOWN) : it;
}

/* What stands where a comparison would, if it set no flags. */
static inline flow arm_miscellaneous(uint32_t code) {
    uint32_t first = bits(code, 19, 16);
    uint32_t second = bits(code, 15, 12);
    uint32_t from = bits(code, 3, 0);
    uint32_t group = bits(code, 22, 21);
    if (bits(code, 25, 25) || (bits(code, 7, 4) == 0 && group % 2 == 1)) { /* MSR */
        bool writes_flags = group == 1 && bits(code, 19, 19);
        return flow_of(writes_flags ? WRITE_FLAGS : NO_FLOW, NOTHING, NOTHING,
                       bits(code, 25, 25) ? NOTHING : from);
    }
    if (bits(code, 7, 7)) { /* SMULxy and its kin */
        bool adds = group == 0 || (group == 1 && !bits(code, 5, 5));
        flow it = with_third(flow_of(MIX, first, from, bits(code, 11, 8)), adds ? second : NOTHING);
        return group == 2 ? long_product(second, first, from, bits(code, 11, 8), true) : it;
    }
    switch (bits(code, 6, 4)) {
    case 0:
        return flow_of(READ_FLAGS, second, NOTHING, NOTHING);
    case 1: /* CLZ, BX */
        return group == 3 ? flow_of(MIX, second, NOTHING, from)
                          : flow_of(JUMP, NOTHING, from, NOTHING);
    case 3:
        return flow_of(JUMP, ARM_LR, from, NOTHING);
    case 5: /* saturating */
        return flow_of(MIX, second, first, from);
    default:
        return plain_flow(UNKNOWN);
    }
}

/* Halfwords, signed bytes and pairs. */
static inline flow arm_other_transfer(uint32_t code) {
    uint32_t reg = bits(code, 15, 12);
    uint32_t form = bits(code, 6, 5);
    bool loads = bits(code, 20, 20);
    uint32_t offset = bits(code, 11, 8) << 4 | bits(code, 3, 0);
    flow it = transfer(loads, reg, bits(code, 19, 16), offset, form == 2 ? 1 : 2);
    it.is_signed = form != 1;
    if (!loads && form != 1) {
        it = with_pair(transfer(form == 2, reg, it.a, offset, 4), reg + 1);
    }
    it.b = bits(code, 22, 22) ? NOTHING : (uint8_t)bits(code, 3, 0);
    return it;
}

static inline flow arm_flow_if_taken(uint32_t code) {
    uint32_t to = bits(code, 15, 12);
    uint32_t a = bits(code, 19, 16);
    uint32_t group = bits(code, 27, 25);
    bool before = bits(code, 24, 24);
    bool up = bits(code, 23, 23);
    bool writes_back = bits(code, 21, 21);
    bool loads = bits(code, 20, 20);
    if (group == 0 && bits(code, 7, 7) && bits(code, 4, 4)) {
        return bits(code, 6, 5) != 0 ? indexed(arm_other_transfer(code), before, up, writes_back)
               : before              ? plain_flow(UNKNOWN)
                                     : arm_multiply(code);
    }
    if (group <= 1 && bits(code, 24, 23) == 2 && !loads) {
        return arm_miscellaneous(code);
    }
    if (group <= 1) {
        flow it = arm_arithmetic(bits(code, 24, 21), to, a, bits(code, 3, 0), loads);
        if (group == 1) {
            it.sets_carry = bits(code, 11, 8) != 0;
            return with_constant(it, rotate_right(bits(code, 7, 0), 2 * bits(code, 11, 8)));
        }
        return bits(code, 4, 4) ? shifted_by_register(it, bits(code, 6, 5), bits(code, 11, 8))
                                : with_encoded_shift(it, bits(code, 6, 5), bits(code, 11, 7));
    }
    if (group == 2 || (group == 3 && !bits(code, 4, 4))) {
        flow it = transfer(loads, to, a, bits(code, 11, 0), bits(code, 22, 22) ? 1 : 4);
        if (group == 3) {
            it.b = (uint8_t)bits(code, 3, 0);
            it = with_encoded_shift(it, bits(code, 6, 5), bits(code, 11, 7));
        }
        return indexed(it, before, up, writes_back);
    }
    if (group == 4 && !bits(code, 22, 22)) {
        return transfer_many(loads, a, bits(code, 15, 0), before, up, writes_back);
    }
    return group == 5 ? flow_of(JUMP, before ? ARM_LR : NOTHING, NOTHING, NOTHING)
                      : plain_flow(UNKNOWN);
}

static inline flow arm_flow(uint32_t code) {
    if (bits(code, 31, 28) > ALWAYS) { /* BLX to a label; PLD, which is an access to the cache */
        bool is_preload = (code & 0x0f70f000) == 0x0550f000;
        return bits(code, 27, 25) == 5 ? flow_of(JUMP, ARM_LR, NOTHING, NOTHING)
               : is_preload            ? transfer(true, NOTHING, bits(code, 19, 16), 0, 1)
                                       : plain_flow(UNKNOWN);
    }
    flow it = arm_flow_if_taken(code);
    it.condition = (uint8_t)bits(code, 31, 28);
    return it;
}

#endif
