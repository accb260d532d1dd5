/* Follows the secrets through one flow, before its instruction runs. */
#ifndef TAINT_FOLLOW_FLOW_H
#define TAINT_FOLLOW_FLOW_H

#include "flow.h"
#include "state.h"

typedef struct {
    sim_taint *taint;
    taint_reader *read; /* gives the PC as an operand sees it, and for FLAG_N all the flags */
    const void *processor;
    uint8_t pc, sp;     /* their numbers */
    uint8_t shift_mask; /* the bits of a register that count in a shift */
} follower;

/* Asking for a value is slow, and most words are all secret. */
static inline tainted value_in(const follower *f, uint32_t reg) {
    uint32_t secret = f->taint->registers[reg];
    return (tainted){reg < FLOAT_0 && secret != UINT32_MAX ? f->read(f->processor, reg) : 0,
                     secret};
}

static inline tainted carry_in(const follower *f) {
    uint32_t secret = f->taint->registers[FLAG_C];
    return (tainted){secret ? 0 : f->read(f->processor, FLAG_N) >> 29 & 1, secret};
}

static inline void give(const follower *f, uint32_t reg, uint32_t secret) {
    if (reg == f->pc || reg == f->sp) {
        taint_forbid(f->taint, secret, reg == f->pc ? LEAK_BRANCH : LEAK_ADDRESS);
    } else if (reg != NOTHING) {
        f->taint->registers[reg] = secret;
    }
}

/* A shift moves a mask as it moves a value. The carry is bit 32, going in and coming out. */
static inline uint64_t shifted(uint32_t word, uint32_t carry, shift_kind kind, uint32_t count) {
    if (count == 0) {
        return (uint64_t)carry << 32 | word;
    }
    if (kind == LEFT) {
        return count > 32 ? 0 : ((uint64_t)word << count & 0x1ffffffff);
    }
    uint32_t above = kind == ROTATE ? word : kind == THROUGH_CARRY ? carry : 0;
    above = kind == SIGNED_RIGHT ? 0U - (word >> 31) : above;
    count = kind == ROTATE ? (count - 1) % 32 + 1 : count > 32 ? 33 : count;
    uint64_t but_one = ((uint64_t)above << 32 | word) >> (count - 1);
    return (but_one & 1) << 32 | (count > 32 ? above : (uint32_t)(but_one >> 1));
}

/* *carry is whether the shift leaves a secret in the carry. */
static inline tainted second_of(const follower *f, const flow *it, bool *carry) {
    *carry = f->taint->registers[FLAG_C] != 0 && !it->sets_carry;
    if (it->b == NOTHING && it->shift_register == NOTHING) {
        return public_value(it->constant);
    }
    tainted count = public_value(it->shift_by);
    if (it->shift_register != NOTHING) {
        count = tainted_and(value_in(f, it->shift_register), public_value(f->shift_mask));
    }
    if (count.secret != 0) {
        *carry = true;
        return (tainted){0, UINT32_MAX};
    }
    tainted x = value_in(f, it->b);
    uint32_t carried = it->shift == THROUGH_CARRY ? carry_in(f).value : 0;
    uint64_t secret = shifted(x.secret, *carry, it->shift, count.value);
    *carry = secret >> 32 != 0;
    return (tainted){(uint32_t)shifted(x.value, carried, it->shift, count.value), (uint32_t)secret};
}

static inline uint32_t extended(uint32_t word, uint32_t width, bool is_signed) {
    word &= ones(width);
    return is_signed && word >> (width - 1) ? word | ~ones(width) : word;
}

static inline bool is_less_secret(tainted a, tainted b, bool is_signed) {
    tainted bias = public_value(is_signed ? 0x80000000 : 0);
    return tainted_add(tainted_xor(a, bias), tainted_not(tainted_xor(b, bias), 32), public_value(1),
                       32)
        .carry;
}

static inline uint32_t secret_sources(const sim_taint *taint, const flow *it) {
    const uint32_t *r = taint->registers;
    bool reads_carry = it->carry == CARRY_FLAG || it->shift == THROUGH_CARRY || it->sets_flags;
    return r[it->a] | r[it->b] | r[it->c] | r[it->also_from] | r[it->shift_register] |
           (reads_carry ? r[FLAG_C] : 0);
}

static inline void follow_computation(const follower *f, const flow *it) {
    uint32_t *r = f->taint->registers;
    tainted a = public_value(0);
    tainted b = a;
    bool carry = false;
    bool is_public = secret_sources(f->taint, it) == 0;
    bool cancels = it->a == it->b && it->a != NOTHING && it->shift_by == 0 &&
                   it->shift_register == NOTHING &&
                   (it->kind == XOR || (it->kind == ADD && it->inverts_a != it->inverts_second));
    if (!is_public) {
        b = second_of(f, it, &carry);
        b = cancels ? a : b;
        a = cancels ? a : value_in(f, it->a);
        a = it->inverts_a ? tainted_not(a, 32) : a;
        b = it->inverts_second ? tainted_not(b, 32) : b;
    }
    uint32_t any = a.secret | b.secret | r[it->c] | r[it->also_from];
    tainted result = {0, all_if_any(any)};
    if (it->kind == ADD) {
        bool takes_flag = it->carry == CARRY_FLAG && !is_public;
        tainted_sum sum =
            tainted_add(a, b, takes_flag ? carry_in(f) : public_value(it->carry == ONE), 32);
        result = sum.sum;
        carry = sum.carry;
        r[FLAG_V] = it->sets_flags ? sum.overflow : r[FLAG_V];
    } else if (it->kind == AND || it->kind == OR || it->kind == XOR) {
        result = (it->kind == AND ? tainted_and : it->kind == OR ? tainted_or : tainted_xor)(a, b);
    } else if (it->kind == LESS) {
        result.secret = is_less_secret(a, b, it->is_signed);
    } else if (it->kind == PRODUCT) {
        result.secret = product_secret(a, b);
        result.secret = it->c != NOTHING ? from_lowest_up(result.secret | r[it->c]) : result.secret;
    } else if (it->kind == FIELD) {
        b = (tainted){extended(b.value, it->size, it->is_signed),
                      extended(b.secret, it->size, it->is_signed)};
        result = tainted_add(a, b, public_value(0), 32).sum;
    } else if (it->kind == INSERT) {
        result.secret = (a.secret & ~it->constant) | (b.secret & it->constant);
    } else if (it->kind == REVERSE) {
        result.secret = __builtin_bswap32(b.secret);
    }
    if (it->sets_flags) {
        r[FLAG_N] = result.secret >> 31;
        r[FLAG_Z] = is_zero_secret(result);
        r[FLAG_C] = carry;
    }
    give(f, it->to, result.secret);
    give(f, it->also, result.secret);
}

static inline void follow_word(const follower *f, const flow *it, uint32_t reg, tainted address) {
    uint32_t size = it->size != 0 ? it->size : 4;
    if (it->kind == STORE || it->kind == STORE_MANY) {
        uint32_t kept = it->c != NOTHING ? taint_load(f->taint, address, size) : 0;
        taint_store(f->taint, address, size, f->taint->registers[reg] | kept);
    } else {
        give(f, reg, extended(taint_load(f->taint, address, size), 8 * size, it->is_signed));
    }
}

/* Here the values are the real ones, even in secret bits: they say where an access goes. */
static inline void follow_transfer(const follower *f, const flow *it) {
    const uint32_t *r = f->taint->registers;
    tainted base = {it->a == NOTHING ? 0 : f->read(f->processor, it->a), r[it->a]};
    tainted step = public_value(it->constant);
    if (it->b != NOTHING) {
        step.value = (uint32_t)shifted(f->read(f->processor, it->b), 0, it->shift, it->shift_by);
        step.secret = (uint32_t)shifted(r[it->b], r[FLAG_C], it->shift, it->shift_by);
    } else if (it->a == f->pc) {
        base.value &= ~3U;
    }
    step = it->subtracts ? tainted_not(step, 32) : step;
    tainted after = {base.value + step.value + it->subtracts,
                     tainted_add(base, step, public_value(it->subtracts), 32).sum.secret};
    bool is_many = it->kind == LOAD_MANY || it->kind == STORE_MANY;
    tainted at = is_many || it->indexes_after ? base : after;
    at.value += (uint32_t)it->offset;
    if (is_many) {
        for (uint64_t list = it->list; list != 0; list &= list - 1, at.value += 4) {
            follow_word(f, it, (uint32_t)__builtin_ctzll(list), at);
        }
    } else {
        follow_word(f, it, it->to, at);
        if (it->also != NOTHING) {
            follow_word(f, it, it->also, (tainted){at.value + 4, at.secret});
        }
        give(f, it->c, 0);
    }
    if (it->writes_back || (is_many && it->constant != 0)) {
        give(f, it->a, after.secret | r[it->a]); /* it may have been loaded too */
    }
}

static inline void follow_taken(const follower *f, const flow *it) {
    uint32_t *r = f->taint->registers;
    if (it->kind >= AND && it->kind <= REVERSE) {
        follow_computation(f, it);
    } else if (it->kind >= LOAD && it->kind <= STORE_MANY) {
        follow_transfer(f, it);
    } else if (it->kind == JUMP) {
        taint_forbid(f->taint, r[it->a], LEAK_BRANCH);
        give(f, it->to, 0);
    } else if ((it->kind == IF_EQUAL || it->kind == IF_LESS) && (r[it->a] | r[it->b]) != 0) {
        tainted a = value_in(f, it->a);
        tainted b = value_in(f, it->b);
        taint_forbid(f->taint,
                     it->kind == IF_EQUAL ? is_zero_secret(tainted_xor(a, b))
                                          : is_less_secret(a, b, it->is_signed),
                     LEAK_BRANCH);
    } else if (it->kind == COPY_PAIR) {
        give(f, it->to, r[it->a]);
        give(f, it->also, r[it->c]);
    } else if (it->kind == READ_FLAGS) {
        give(f, it->to,
             r[FLAG_N] << 31 | r[FLAG_Z] << 30 | r[FLAG_C] << 29 | r[FLAG_V] << 28 |
                 (all_if_any(r[FLAGS_GE]) & 0xf0000));
    } else if (it->kind == WRITE_FLAGS) {
        for (uint32_t flag = 0; flag < 4; flag++) {
            r[FLAG_N + flag] = r[it->b] >> (31 - flag) & 1;
        }
        give(f, it->also, r[it->b]);
    } else if (it->kind == UNKNOWN) {
        taint_report(f->taint, LEAK_UNKNOWN_INSTRUCTION);
    }
}

static inline bool is_condition_secret(const sim_taint *taint, uint32_t condition) {
    const uint32_t *flag = taint->registers;
    uint32_t signs = flag[FLAG_N] | flag[FLAG_V];
    const uint32_t secret[] = {flag[FLAG_Z],
                               flag[FLAG_C],
                               flag[FLAG_N],
                               flag[FLAG_V],
                               flag[FLAG_C] | flag[FLAG_Z],
                               signs,
                               signs | flag[FLAG_Z],
                               0};
    return secret[condition / 2] != 0;
}

static inline bool condition_holds(uint32_t flags, uint32_t condition) {
    bool n = flags >> 31 & 1;
    bool z = flags >> 30 & 1;
    bool c = flags >> 29 & 1;
    bool v = flags >> 28 & 1;
    const bool holds[] = {z, c, n, v, c && !z, n == v, n == v && !z};
    return condition >= ALWAYS || holds[condition / 2] != condition % 2;
}

/* Under a secret condition, only a computation of one cycle takes the same time either way. Its
 * results are then secret, whether it ran or not. */
static void follow_secret_choice(const follower *f, const flow *it, bool takes_one_cycle) {
    uint32_t *r = f->taint->registers;
    if (it->kind == JUMP || it->to == f->pc || (f->pc < FLOAT_0 && (it->list >> f->pc & 1))) {
        taint_report(f->taint, LEAK_BRANCH);
        return;
    }
    if (it->kind >= LOAD && it->kind <= STORE_MANY) {
        taint_report(f->taint, LEAK_ADDRESS);
        return;
    }
    taint_forbid(f->taint, !takes_one_cycle, LEAK_OPERAND);
    taint_forbid(f->taint, it->kind == UNKNOWN, LEAK_UNKNOWN_INSTRUCTION);
    give(f, it->to, UINT32_MAX);
    give(f, it->also, UINT32_MAX);
    if (it->sets_flags || it->kind == WRITE_FLAGS) {
        r[FLAG_N] = r[FLAG_Z] = r[FLAG_C] = r[FLAG_V] = 1;
    }
}

#endif
