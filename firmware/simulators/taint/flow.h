/* Where the data of an ARM or RISC-V instruction come from, and where they go. */
#ifndef TAINT_FLOW_H
#define TAINT_FLOW_H

#include "../instruction.h"

/* Registers, beyond the processor's 32. */
enum {
    FLOAT_0 = 32
};

enum {
    FLAG_N = 64,
    FLAG_Z,
    FLAG_C,
    FLAG_V,
    FLAGS_GE,
    FLOAT_STATUS,
    NOTHING /* reads as a public 0, and takes any result */
};

enum {
    ALWAYS = 14 /* as ARM numbers its conditions */
};

/* Below, `second` is `b` after its shift, or `constant` where `b` is NOTHING. */
typedef enum {
    UNDECODED,
    UNKNOWN,
    AND,
    OR,
    XOR,         /* with `a` as NOTHING, a move */
    ADD,         /* a + second + carry */
    LESS,        /* whether a < second */
    PRODUCT,     /* the low word of a second + c */
    MIX,         /* each bit of `to` and `also` may depend on all of a, second, c and `also_from` */
    FIELD,       /* a + the `size` lowest bits of second, extended */
    INSERT,      /* the bits of second that `constant` selects, and the others of a */
    REVERSE,     /* second, with its bytes reversed */
    COPY_PAIR,   /* a to `to`, and c to `also` */
    LOAD,        /* `size` bytes at a + second, into `to`, and the next ones into `also` */
    STORE,       /* the same the other way; with `c` it may fail, and says so there */
    LOAD_MANY,   /* the registers of `list`, upwards from a + offset; a then grows by `constant` */
    STORE_MANY,  /* the same the other way */
    IF_EQUAL,    /* a branch on whether a is second */
    IF_LESS,     /* a branch on whether a < second */
    JUMP,        /* to an address made from a; `to` gets the way back */
    READ_FLAGS,  /* into `to` */
    WRITE_FLAGS, /* from second */
    NO_FLOW
} flow_kind;

typedef enum {
    LEFT,
    RIGHT,
    SIGNED_RIGHT,
    ROTATE,
    THROUGH_CARRY
} shift_kind;

typedef enum {
    NO_CARRY,
    ONE,
    CARRY_FLAG
} carry_kind;

typedef struct {
    uint64_t list;
    uint32_t constant;
    int16_t offset;
    uint8_t kind, condition;
    uint8_t to, also, a, b, c, also_from;
    uint8_t shift, shift_by, shift_register; /* the register's value, unless it is NOTHING */
    uint8_t carry, size;
    bool inverts_a, inverts_second, is_signed;
    bool sets_flags, sets_carry; /* the second: a constant leaves its top bit in the carry */
    bool subtracts, indexes_after, writes_back;
} flow;

static inline flow flow_of(flow_kind kind, uint32_t to, uint32_t a, uint32_t b) {
    return (flow){.kind = (uint8_t)kind,
                  .condition = ALWAYS,
                  .to = (uint8_t)to,
                  .a = (uint8_t)a,
                  .b = (uint8_t)b,
                  .also = NOTHING,
                  .c = NOTHING,
                  .also_from = NOTHING,
                  .shift_register = NOTHING};
}

static inline flow plain_flow(flow_kind kind) {
    return flow_of(kind, NOTHING, NOTHING, NOTHING);
}

static inline flow with_constant(flow it, uint32_t constant) {
    it.b = NOTHING;
    it.constant = constant;
    return it;
}

static inline flow with_shift(flow it, shift_kind shift, uint32_t by) {
    it.shift = (uint8_t)shift;
    it.shift_by = (uint8_t)by;
    return it;
}

static inline flow shifted_by_register(flow it, shift_kind shift, uint32_t reg) {
    it.shift = (uint8_t)shift;
    it.shift_register = (uint8_t)reg;
    return it;
}

static inline flow with_third(flow it, uint32_t c) {
    it.c = (uint8_t)c;
    return it;
}

static inline flow with_pair(flow it, uint32_t also) {
    it.also = (uint8_t)also;
    return it;
}

static inline flow moved(uint32_t to, uint32_t from) {
    return flow_of(XOR, to, NOTHING, from);
}

static inline flow difference(uint32_t to, uint32_t a, uint32_t b) {
    flow it = flow_of(ADD, to, a, b);
    it.inverts_second = true;
    it.carry = ONE;
    return it;
}

/* Of a field in bits, and of a load or store in bytes. */
static inline flow sized(flow it, uint32_t size, bool is_signed) {
    it.size = (uint8_t)size;
    it.is_signed = is_signed;
    return it;
}

static inline flow transfer(bool loads, uint32_t reg, uint32_t base, uint32_t offset,
                            uint32_t size) {
    return sized(with_constant(flow_of(loads ? LOAD : STORE, reg, base, NOTHING), offset), size,
                 false);
}

#endif
