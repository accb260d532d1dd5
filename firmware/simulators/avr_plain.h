/* Runs the AVR's plain instructions several times as fast as simavr does, on simavr's own state.
 *
 * Plain are the common ones that touch only registers, flags, RAM and flash. simavr runs all
 * others, and stays the authority: tests/lab/avr_plain_check.c holds every opcode here to it. */
#ifndef AVR_PLAIN_H
#define AVR_PLAIN_H

#include "avr_opcodes.h"
#include "simulator.h"
#include "taint/follow_avr.h"

/* Few flags are ever read, so each is kept in the form that costs least to write. */
typedef struct {
    uint32_t carry;    /* C */
    uint32_t nonzero;  /* Z is set where this is 0 */
    uint32_t top;      /* N is bit 7 */
    uint32_t half;     /* H is bit 4 */
    uint32_t overflow; /* V is set where bits 7 and 8 differ */
    uint8_t *data;
    const avr_t *avr;
    uint32_t pc;
    uint32_t lowest_stack; /* a push below it is left to the driver, which notes it */
} plain_state;

static inline void set_pair(uint8_t *bytes, uint32_t value) {
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static inline uint32_t flag_of(const plain_state *s, uint32_t flag) {
    uint32_t n = s->top >> 7 & 1;
    uint32_t v = (s->overflow >> 7 ^ s->overflow >> 8) & 1;
    const uint32_t flags[] = {s->carry, s->nonzero == 0, n, v, n ^ v, s->half >> 4 & 1};
    return flag <= S_H ? flags[flag] : s->avr->sreg[flag] != 0;
}

/* Sets Z, N, V and S. */
static inline uint8_t judged(plain_state *s, uint32_t result, uint32_t overflow) {
    s->nonzero = s->top = (uint8_t)result;
    s->overflow = overflow;
    return (uint8_t)result;
}

/* `result` is a sum or difference of a and b, so a ^ b ^ result has the carry into each bit. */
static inline uint8_t arithmetic(plain_state *s, uint32_t a, uint32_t b, uint32_t result) {
    s->carry = result >> 8 & 1;
    s->half = a ^ b ^ result;
    return judged(s, result, s->half);
}

static inline uint8_t difference(plain_state *s, uint32_t a, uint32_t b) {
    return arithmetic(s, a, b, a - b);
}

static inline uint8_t chained_difference(plain_state *s, uint32_t a, uint32_t b) {
    uint32_t so_far = s->nonzero;
    uint8_t result = arithmetic(s, a, b, a - b - s->carry);
    s->nonzero |= so_far;
    return result;
}

static inline uint8_t counted(plain_state *s, uint32_t before, uint32_t result) {
    return judged(s, result, before ^ result);
}

static inline uint8_t shifted_right(plain_state *s, uint32_t a, uint32_t top) {
    s->carry = a & 1;
    return judged(s, top << 7 | a >> 1, (top ^ s->carry) << 7);
}

static inline void step_pair(plain_state *s, uint32_t opcode, bool down) {
    uint8_t *pair = s->data + 24 + (opcode >> 3 & 6);
    uint32_t amount = (opcode >> 2 & 0x30) | (opcode & 15);
    uint32_t result = down ? pair_at(pair) - amount : pair_at(pair) + amount;
    (void)judged(s, result >> 8, (pair_at(pair) ^ result) >> 8);
    set_pair(pair, result);
    s->nonzero = pair_at(pair);
    s->carry = result >> 16 & 1;
}

/* Loads or stores at `address` and leaves `after` in the pointer. Takes no cycles outside RAM. */
static inline uint32_t transfer(plain_state *s, uint32_t opcode, uint32_t pointer, uint32_t address,
                                uint32_t after) {
    uint8_t *reg = s->data + (opcode >> 4 & 31);
    if (address <= s->avr->ioend || address > s->avr->ramend) {
        return 0;
    }
    uint8_t value = opcode & STORES ? *reg : s->data[address];
    set_pair(s->data + pointer, after);
    *(opcode & STORES ? s->data + address : reg) = value;
    return 2;
}

static inline uint32_t transfer_indexed(plain_state *s, uint32_t opcode) {
    uint32_t base = pair_at(s->data + indexed_pointer(opcode));
    return transfer(s, opcode, indexed_pointer(opcode), base + offset_of(opcode), base);
}

static inline uint32_t transfer_stepped(plain_state *s, uint32_t opcode) {
    uint32_t pointer = stepped_pointer(opcode);
    uint32_t address = pair_at(s->data + pointer) - (opcode >> 1 & 1);
    return transfer(s, opcode, pointer, address, address + (opcode & 1));
}

/* `field` holds a signed count of words. */
static inline void jump(plain_state *s, uint32_t field, uint32_t sign) {
    s->pc += 2 * ((field & (sign - 1)) - (field & sign));
}

/* Returns the cycles, or 0 with nothing changed. The caller steps over the instruction. */
static inline __attribute__((always_inline)) uint32_t run_one_plain(plain_state *s,
                                                                    uint32_t opcode) {
    uint8_t *r = s->data;
    uint8_t *d = r + (opcode >> 4 & 31);
    uint8_t *high = r + 16 + (opcode >> 4 & 15);
#define SOURCE r[source_of(opcode)]
#define CONSTANT constant_of(opcode)
#define SP pair_at(r + R_SPL)
    /* clang-format off */
    switch ((plain_kind)plain_kinds[opcode]) {
    case ADD:  *d = arithmetic(s, *d, SOURCE, (uint32_t)*d + SOURCE); return 1;
    case ADC:  *d = arithmetic(s, *d, SOURCE, (uint32_t)*d + SOURCE + s->carry); return 1;
    case SUB:  *d = difference(s, *d, SOURCE); return 1;
    case SBC:  *d = chained_difference(s, *d, SOURCE); return 1;
    case CP:   (void)difference(s, *d, SOURCE); return 1;
    case CPC:  (void)chained_difference(s, *d, SOURCE); return 1;
    case SUBI: *high = difference(s, *high, CONSTANT); return 1;
    case SBCI: *high = chained_difference(s, *high, CONSTANT); return 1;
    case CPI:  (void)difference(s, *high, CONSTANT); return 1;
    case AND:  *d = judged(s, *d & SOURCE, 0); return 1;
    case OR:   *d = judged(s, *d | SOURCE, 0); return 1;
    case EOR:  *d = judged(s, *d ^ SOURCE, 0); return 1;
    case ANDI: *high = judged(s, *high & CONSTANT, 0); return 1;
    case ORI:  *high = judged(s, *high | CONSTANT, 0); return 1;
    case COM:  *d = judged(s, *d ^ 0xffU, 0); s->carry = 1; return 1;
    case INC:  *d = counted(s, *d, *d + 1U); return 1;
    case DEC:  *d = counted(s, *d, *d - 1U); return 1;
    case LSR:  *d = shifted_right(s, *d, 0); return 1;
    case ROR:  *d = shifted_right(s, *d, s->carry); return 1;
    case SWAP: *d = (uint8_t)(*d << 4 | *d >> 4); return 1;
    case ADIW: step_pair(s, opcode, false); return 2;
    case SBIW: step_pair(s, opcode, true); return 2;
    case MOV:  *d = SOURCE; return 1;
    case MOVW: set_pair(r + (opcode >> 3 & 30), pair_at(r + (opcode << 1 & 30))); return 1;
    case LDI:  *high = (uint8_t)CONSTANT; return 1;
    case INDEXED: return transfer_indexed(s, opcode);
    case STEPPED: return transfer_stepped(s, opcode);
    case PUSH: return SP < s->lowest_stack ? 0 : transfer(s, opcode, R_SPL, SP, SP - 1);
    case POP:  return transfer(s, opcode, R_SPL, SP + 1, SP + 1);
    case RJMP: jump(s, opcode, 0x800); return 2;
    /* clang-format on */
    case MUL:
        s->nonzero = (uint32_t)*d * SOURCE;
        s->carry = s->nonzero >> 15;
        set_pair(r, s->nonzero);
        return 2;
    case LPM: {
        uint32_t address = pair_at(r + R_ZL);
        *d = s->avr->flash[address];
        if (opcode & 1) {
            set_pair(r + R_ZL, address + 1);
        }
        return 3;
    }
    case BRANCH:
        if (flag_of(s, opcode & 7) != (opcode >> 10 & 1)) {
            jump(s, opcode >> 3, 0x40);
            return 2;
        }
        return 1;
    default:
        return 0;
    }
#undef SOURCE
#undef CONSTANT
#undef SP
}

/* Runs up to the first instruction that is not plain, or that might end the run. With a follower,
 * says whether that instruction has been followed already. */
static inline __attribute__((always_inline)) bool run_plain(avr_t *avr, sim_run_state *state,
                                                            avr_follower *follower) {
    bool is_followed = false;
    const uint8_t *was = avr->sreg;
    plain_state s = {.carry = was[S_C] != 0,
                     .nonzero = !was[S_Z],
                     .top = was[S_N] ? 0x80 : 0,
                     .half = was[S_H] ? 0x10 : 0,
                     .overflow = was[S_V] ? 0x80 : 0,
                     .data = avr->data,
                     .avr = avr,
                     .pc = avr->pc,
                     .lowest_stack = (uint16_t)state->lowest_stack};
    if (flag_of(&s, S_S) != (was[S_S] != 0) || state->instructions >= state->limit) {
        return false;
    }
    /* The driver runs the last instruction before the stop, the end of flash or the limit. */
    const uint32_t start = s.pc >= state->stop ? state->stop + 2 : 0;
    const uint32_t length = (s.pc >= state->stop ? avr->flashend : state->stop) - start;
    const uint8_t *flash = avr->flash;
    uint64_t left = state->limit - state->instructions;
    uint64_t hash = state->trace_hash;
    uint64_t cycles = 0;
    for (; left > 1 && s.pc + 2 - start < length; left--) {
        uint32_t address = s.pc;
        if (follower != NULL) {
            follower->carry = s.carry;
            follow_avr(follower, address);
        }
        uint32_t taken = run_one_plain(&s, pair_at(flash + address));
        s.pc += 2;
        if (taken == 0 || s.pc - start >= length) {
            s.pc = address; /* undoes a jump */
            is_followed = true;
            break;
        }
        hash = sim_hash(hash, address);
        cycles += taken;
    }
    for (uint32_t flag = 0; flag <= S_H; flag++) {
        avr->sreg[flag] = (uint8_t)flag_of(&s, flag);
    }
    avr->pc = s.pc;
    avr->cycle += cycles;
    state->cycles += cycles;
    state->instructions = state->limit - left;
    state->trace_hash = hash;
    return is_followed;
}

#endif
