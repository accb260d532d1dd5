/* Which bits of a result depend on a secret. No rule looks at the value of a secret bit, so what
 * one run shows holds for every secret. A rule may call a bit secret that is not, and never the
 * reverse. */
#ifndef TAINT_BITS_H
#define TAINT_BITS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t value;  /* right in the public bits */
    uint32_t secret; /* a mask of the others */
} tainted;

static inline tainted public_value(uint32_t value) {
    return (tainted){value, 0};
}

static inline uint32_t least(tainted x) {
    return x.value & ~x.secret;
}

static inline uint32_t greatest(tainted x) {
    return x.value | x.secret;
}

static inline uint32_t ones(unsigned width) {
    return (uint32_t)(((uint64_t)1 << width) - 1);
}

static inline uint32_t all_if_any(uint32_t secret) {
    return secret != 0 ? UINT32_MAX : 0;
}

/* What a carry or a product can reach. */
static inline uint32_t from_lowest_up(uint32_t secret) {
    return secret | (0U - secret);
}

static inline tainted tainted_not(tainted x, unsigned width) {
    return (tainted){x.value ^ ones(width), x.secret};
}

static inline tainted tainted_and(tainted a, tainted b) {
    return (tainted){a.value & b.value, (a.secret | b.secret) & greatest(a) & greatest(b)};
}

static inline tainted tainted_or(tainted a, tainted b) {
    return (tainted){a.value | b.value, (a.secret | b.secret) & ~least(a) & ~least(b)};
}

static inline tainted tainted_xor(tainted a, tainted b) {
    return (tainted){a.value ^ b.value, a.secret | b.secret};
}

/* The secret bits of the low word. A factor's public zeros at either end leave some out. */
static inline uint32_t product_secret(tainted a, tainted b) {
    uint32_t x = greatest(a);
    uint32_t y = greatest(b);
    uint32_t secret = from_lowest_up(a.secret * (y & (0U - y)) | b.secret * (x & (0U - x)));
    uint64_t most = (uint64_t)x * y;
    return most >> 32 != 0 ? secret
                           : secret & ones(32 - (unsigned)__builtin_clz((uint32_t)most | 1));
}

/* One public 1 settles it. */
static inline bool is_zero_secret(tainted x) {
    return x.secret != 0 && least(x) == 0;
}

typedef struct {
    tainted sum;
    bool carry, overflow; /* whether they are secret */
} tainted_sum;

/* Each carry grows with the operands, so it is public where the extremes agree on it. */
static inline tainted_sum tainted_add(tainted a, tainted b, tainted carry, unsigned width) {
    uint64_t low = (uint64_t)least(a) + least(b) + least(carry);
    uint64_t high = (uint64_t)greatest(a) + greatest(b) + greatest(carry);
    uint64_t secret = (low ^ high) | a.secret | b.secret;
    tainted sum = {(uint32_t)low & ones(width), (uint32_t)secret & ones(width)};
    return (tainted_sum){sum, secret >> width != 0, sum.secret >> (width - 1) != 0};
}

static inline tainted tainted_offset(tainted pointer, uint32_t offset, unsigned width) {
    return tainted_add(pointer, public_value(offset & ones(width)), public_value(0), width).sum;
}

#endif
