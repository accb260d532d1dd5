/* Follows the secrets through one AVR instruction, before it runs. */
#ifndef TAINT_FOLLOW_AVR_H
#define TAINT_FOLLOW_AVR_H

#include "../avr_opcodes.h"
#include "state.h"

#include <simavr/avr_eeprom.h>
#include <simavr/sim_avr.h>

enum {
    FLAGS = 32, /* SREG, among the registers' secrets */
    FIRST_PORT = 32,
    C_BIT = 1 << S_C,
    Z_BIT = 1 << S_Z,
    RESULT_BITS = Z_BIT | 1 << S_N | 1 << S_V | 1 << S_S
};

typedef struct {
    sim_taint *taint;
    const avr_t *avr;
    const avr_eeprom_t *eeprom;
    uint32_t carry; /* the flag's value */
} avr_follower;

static uint32_t read_pair(const void *avr, uint32_t reg) {
    return pair_at(((const avr_t *)avr)->data + reg);
}

static inline tainted avr_register(const avr_follower *f, uint32_t reg) {
    return (tainted){f->avr->data[reg], f->taint->registers[reg]};
}

static inline tainted avr_pair(const avr_follower *f, uint32_t reg) {
    const uint32_t *secret = f->taint->registers + reg;
    return (tainted){pair_at(f->avr->data + reg), secret[0] | secret[1] << 8};
}

static inline void set_pair_secret(const avr_follower *f, uint32_t reg, uint32_t secret) {
    f->taint->registers[reg] = secret & 0xff;
    f->taint->registers[reg + 1] = secret >> 8 & 0xff;
}

static inline void set_avr_flags(const avr_follower *f, uint32_t written, uint32_t secret) {
    f->taint->registers[FLAGS] = (f->taint->registers[FLAGS] & ~written) | secret;
}

static inline uint32_t result_flags(tainted result, unsigned width, bool overflow) {
    uint32_t negative = result.secret >> (width - 1);
    return is_zero_secret(result) << S_Z | negative << S_N | overflow << S_V |
           (negative | overflow) << S_S;
}

static inline uint32_t follow_logic(const avr_follower *f, tainted result) {
    set_avr_flags(f, RESULT_BITS, result_flags(result, 8, false));
    return result.secret;
}

static inline tainted avr_carry(const avr_follower *f) {
    return (tainted){f->carry, f->taint->registers[FLAGS] & C_BIT};
}

static inline tainted follow_sum(const avr_follower *f, tainted a, tainted b, tainted carry) {
    tainted_sum sum = tainted_add(a, b, carry, 8);
    bool half = ((a.secret | b.secret | carry.secret) & 0x0f) != 0;
    set_avr_flags(f, RESULT_BITS | C_BIT | 1 << S_H,
                  result_flags(sum.sum, 8, sum.overflow) | sum.carry << S_C | half << S_H);
    return sum.sum;
}

static inline uint32_t follow_difference(const avr_follower *f, tainted a, tainted b) {
    return follow_sum(f, a, tainted_not(b, 8), public_value(1)).secret;
}

/* Z also rests on the bytes before. */
static inline uint32_t follow_chained(const avr_follower *f, tainted a, tainted b) {
    uint32_t before = f->taint->registers[FLAGS] & Z_BIT;
    tainted result = follow_sum(f, a, tainted_not(b, 8), tainted_not(avr_carry(f), 1));
    f->taint->registers[FLAGS] |= least(result) == 0 ? before : 0;
    return result.secret;
}

static inline uint32_t follow_count(const avr_follower *f, tainted a, uint32_t step) {
    tainted result = tainted_offset(a, step, 8);
    set_avr_flags(f, RESULT_BITS, result_flags(result, 8, result.secret != 0));
    return result.secret;
}

/* A register that is added to itself is shifted, and no carry runs through it. */
static inline uint32_t follow_left(const avr_follower *f, tainted a, tainted bottom) {
    (void)follow_sum(f, a, a, bottom);
    return (uint8_t)(a.secret << 1 | bottom.secret);
}

static inline uint32_t follow_right(const avr_follower *f, tainted a, tainted top) {
    tainted result = {top.value << 7 | a.value >> 1, top.secret << 7 | a.secret >> 1};
    uint32_t carry = a.secret & 1;
    set_avr_flags(f, RESULT_BITS | C_BIT, result_flags(result, 8, carry | top.secret) | carry);
    return result.secret;
}

static inline void follow_step(const avr_follower *f, uint32_t opcode, bool down) {
    uint32_t reg = 24 + (opcode >> 3 & 6);
    tainted amount = public_value((opcode >> 2 & 0x30) | (opcode & 15));
    tainted_sum sum = tainted_add(avr_pair(f, reg), down ? tainted_not(amount, 16) : amount,
                                  public_value(down), 16);
    set_avr_flags(f, RESULT_BITS | C_BIT, result_flags(sum.sum, 16, sum.overflow) | sum.carry);
    set_pair_secret(f, reg, sum.sum.secret);
}

static inline void follow_product(const avr_follower *f, uint32_t secret) {
    set_avr_flags(f, Z_BIT | C_BIT, all_if_any(secret) & (Z_BIT | C_BIT));
    set_pair_secret(f, 0, secret);
}

/* The data space starts with the registers and the ports. */
static inline uint32_t *in_registers(const avr_follower *f, uint32_t address) {
    return address < 32        ? f->taint->registers + address
           : address == R_SREG ? f->taint->registers + FLAGS
                               : NULL;
}

static inline uint32_t avr_load(const avr_follower *f, tainted address) {
    const uint32_t *reg = in_registers(f, address.value);
    address.value += DATA_SPACE;
    return taint_load(f->taint, address, 1) | (reg != NULL ? *reg : 0);
}

static void follow_eeprom(const avr_follower *f, uint32_t control) {
    const avr_eeprom_t *ports = f->eeprom;
    tainted data = public_value(DATA_SPACE + ports->r_eedr);
    tainted cell = {EEPROM_SPACE + pair_at(f->avr->data + ports->r_eearl),
                    taint_load(f->taint, public_value(DATA_SPACE + ports->r_eearl), 2)};
    if (control >> ports->eepe.bit & 1) {
        taint_store(f->taint, cell, 1, taint_load(f->taint, data, 1));
    } else if (control >> ports->eere.bit & 1) {
        taint_store(f->taint, data, 1, taint_load(f->taint, cell, 1));
    }
}

static inline void avr_store(const avr_follower *f, tainted address, tainted byte) {
    uint32_t *reg = in_registers(f, address.value);
    taint_store(f->taint, (tainted){DATA_SPACE + address.value, address.secret}, 1,
                reg != NULL ? 0 : byte.secret);
    if (reg != NULL) {
        *reg = byte.secret | (all_if_any(address.secret) & 0xff);
    } else if (address.value == R_SPL || address.value == R_SPH) {
        taint_forbid(f->taint, byte.secret, LEAK_ADDRESS);
    } else if (f->eeprom != NULL && address.value == f->eeprom->r_eecr) {
        follow_eeprom(f, byte.value);
    }
}

static inline void follow_transfer(const avr_follower *f, uint32_t opcode, tainted address) {
    if (opcode & STORES) {
        avr_store(f, address, avr_register(f, opcode >> 4 & 31));
    } else {
        f->taint->registers[opcode >> 4 & 31] = avr_load(f, address);
    }
}

/* The pointer plus `offset`, whose value is the real one: it says where the access goes. */
static inline tainted avr_address(const avr_follower *f, uint32_t pointer, uint32_t offset) {
    tainted base = avr_pair(f, pointer);
    return (tainted){(uint16_t)(base.value + offset), tainted_offset(base, offset, 16).secret};
}

static inline void follow_stepped(const avr_follower *f, uint32_t opcode) {
    uint32_t pointer = stepped_pointer(opcode);
    uint32_t before = 0U - (opcode >> 1 & 1);
    uint32_t after = avr_address(f, pointer, before + (opcode & 1)).secret;
    follow_transfer(f, opcode, avr_address(f, pointer, before));
    set_pair_secret(f, pointer, after | avr_pair(f, pointer).secret); /* it may have been loaded */
}

static inline void follow_flash(const avr_follower *f, uint32_t to, bool is_far, bool steps) {
    tainted address = avr_pair(f, R_ZL);
    uint32_t after = steps ? avr_address(f, R_ZL, 1).secret : address.secret;
    if (is_far) {
        address.value |= (uint32_t)f->avr->data[f->avr->rampz] << 16;
        address.secret |= avr_load(f, public_value(f->avr->rampz));
    }
    set_pair_secret(f, R_ZL, after);
    f->taint->registers[to] = taint_load(f->taint, address, 1);
}

static inline tainted avr_stack(const avr_follower *f, uint32_t offset) {
    return public_value((uint16_t)(pair_at(f->avr->data + R_SPL) + offset));
}

static void follow_call(const avr_follower *f) {
    for (uint32_t i = 0; i < f->avr->address_size; i++) {
        avr_store(f, avr_stack(f, 0U - i), public_value(0));
    }
}

/* SBIC and SBIS, which skip; CBI and SBI. */
static void follow_port_bit(const avr_follower *f, uint32_t opcode) {
    tainted port = public_value(FIRST_PORT + (opcode >> 3 & 31));
    uint32_t bit = 1U << (opcode & 7);
    if (opcode & 0x100) {
        taint_forbid(f->taint, avr_load(f, port) & bit, LEAK_BRANCH);
    } else {
        avr_store(f, port, (tainted){opcode & 0x200 ? bit : 0, avr_load(f, port) & ~bit});
    }
}

/* BLD, BST, SBRC and SBRS. */
static void follow_register_bit(const avr_follower *f, uint32_t opcode) {
    uint32_t *d = f->taint->registers + (opcode >> 4 & 31);
    uint32_t bit = opcode & 7;
    if (opcode & 0x400) {
        taint_forbid(f->taint, *d >> bit & 1, LEAK_BRANCH);
    } else if (opcode & 0x200) {
        set_avr_flags(f, 1 << S_T, (*d >> bit & 1) << S_T);
    } else {
        *d = (*d & ~(1U << bit)) | (f->taint->registers[FLAGS] >> S_T & 1) << bit;
    }
}

static void follow_others(const avr_follower *f, uint32_t opcode, uint32_t address) {
    uint32_t *r = f->taint->registers;
    uint32_t d = opcode >> 4 & 31;
    tainted x = avr_register(f, d);
    if ((opcode & 0xf000) == 0xd000 || (opcode & 0xfe0e) == 0x940e) { /* RCALL, CALL */
        follow_call(f);
    } else if (opcode == 0x9508) { /* RET */
        for (uint32_t i = 1; i <= f->avr->address_size; i++) {
            taint_forbid(f->taint, avr_load(f, avr_stack(f, i)), LEAK_BRANCH);
        }
    } else if ((opcode & 0xfeef) == 0x9409) { /* IJMP, ICALL and their far forms */
        taint_forbid(f->taint, avr_pair(f, R_ZL).secret, LEAK_BRANCH);
        if (opcode & 0x100) {
            follow_call(f);
        }
    } else if ((opcode & 0xf000) == 0xb000) { /* IN, OUT */
        tainted port = public_value(FIRST_PORT + ((opcode >> 5 & 0x30) | (opcode & 15)));
        follow_transfer(f, (opcode & ~STORES) | (opcode & 0x800 ? STORES : 0), port);
    } else if ((opcode & 0xfc0f) == 0x9000) { /* LDS, STS */
        follow_transfer(f, opcode, public_value(pair_at(f->avr->flash + address + 2)));
    } else if (opcode >= 0xf800) {
        follow_register_bit(f, opcode);
    } else if ((opcode & 0xfc00) == 0x9800) {
        follow_port_bit(f, opcode);
    } else if ((opcode & 0xfc00) == 0x1000) { /* CPSE */
        tainted other = avr_register(f, source_of(opcode));
        taint_forbid(f->taint, d != source_of(opcode) && is_zero_secret(tainted_xor(x, other)),
                     LEAK_BRANCH);
    } else if ((opcode & 0xfe0f) == 0x9401) { /* NEG */
        r[d] = follow_difference(f, public_value(0), x);
    } else if ((opcode & 0xfe0f) == 0x9405) { /* ASR */
        r[d] = follow_right(f, x, (tainted){x.value >> 7, x.secret >> 7});
    } else if ((opcode & 0xfe00) == 0x0200) { /* the signed and fractional products */
        uint32_t last = opcode & 0x100 ? 7 : 15;
        follow_product(f, all_if_any(r[16 + (d & last)] | r[16 + (opcode & last)]));
    } else if ((opcode & 0xff0f) == 0x9408) { /* BSET, BCLR */
        set_avr_flags(f, 1U << (d & 7), 0);
    } else if ((opcode & 0xffef) == 0x95c8) { /* LPM and ELPM into r0 */
        follow_flash(f, 0, opcode & 0x10, false);
    } else if ((opcode & 0xfe0e) == 0x9006) {
        follow_flash(f, d, true, opcode & 1);
    } /* What is left moves no data: NOP, JMP, RETI, SLEEP, WDR and the like. */
}

/* A register that meets itself in a difference counts as 0. */
static inline void follow_avr(const avr_follower *f, uint32_t address) {
    taint_arrive(f->taint, address, read_pair, f->avr);
    uint32_t opcode = pair_at(f->avr->flash + address);
    uint32_t *r = f->taint->registers;
    uint32_t d = opcode >> 4 & 31;
    uint32_t s = source_of(opcode);
    uint32_t h = 16 | d;
#define AT(reg) avr_register(f, reg)
#define BOTH d == s ? public_value(0) : AT(d), d == s ? public_value(0) : AT(s)
#define HIGH AT(h), public_value(constant_of(opcode))
    /* clang-format off */
    switch ((plain_kind)plain_kinds[opcode]) {
    case ADD:  r[d] = d == s ? follow_left(f, AT(d), public_value(0))
                             : follow_sum(f, AT(d), AT(s), public_value(0)).secret; break;
    case ADC:  r[d] = d == s ? follow_left(f, AT(d), avr_carry(f))
                             : follow_sum(f, AT(d), AT(s), avr_carry(f)).secret; break;
    case SUB:  r[d] = follow_difference(f, BOTH); break;
    case SBC:  r[d] = follow_chained(f, BOTH); break;
    case CP:   (void)follow_difference(f, BOTH); break;
    case CPC:  (void)follow_chained(f, BOTH); break;
    case SUBI: r[h] = follow_difference(f, HIGH); break;
    case SBCI: r[h] = follow_chained(f, HIGH); break;
    case CPI:  (void)follow_difference(f, HIGH); break;
    case AND:  r[d] = follow_logic(f, tainted_and(AT(d), AT(s))); break;
    case OR:   r[d] = follow_logic(f, tainted_or(AT(d), AT(s))); break;
    case EOR:  r[d] = follow_logic(f, tainted_xor(BOTH)); break;
    case ANDI: r[h] = follow_logic(f, tainted_and(HIGH)); break;
    case ORI:  r[h] = follow_logic(f, tainted_or(HIGH)); break;
    case COM:  r[d] = follow_logic(f, tainted_not(AT(d), 8)); set_avr_flags(f, C_BIT, 0); break;
    case INC:  r[d] = follow_count(f, AT(d), 1); break;
    case DEC:  r[d] = follow_count(f, AT(d), 0xff); break;
    case LSR:  r[d] = follow_right(f, AT(d), public_value(0)); break;
    case ROR:  r[d] = follow_right(f, AT(d), avr_carry(f)); break;
    case SWAP: r[d] = (uint8_t)(r[d] << 4 | r[d] >> 4); break;
    case ADIW: follow_step(f, opcode, false); break;
    case SBIW: follow_step(f, opcode, true); break;
    case MUL:  follow_product(f, product_secret(AT(d), AT(s))); break;
    case MOV:  r[d] = r[s]; break;
    case MOVW: set_pair_secret(f, opcode >> 3 & 30, avr_pair(f, opcode << 1 & 30).secret); break;
    case LDI:  r[h] = 0; break;
    case INDEXED:
        follow_transfer(f, opcode, avr_address(f, indexed_pointer(opcode), offset_of(opcode)));
        break;
    case STEPPED: follow_stepped(f, opcode); break;
    case PUSH: follow_transfer(f, opcode, avr_stack(f, 0)); break;
    case POP:  follow_transfer(f, opcode, avr_stack(f, 1)); break;
    case LPM:  follow_flash(f, d, false, opcode & 1); break;
    case BRANCH: taint_forbid(f->taint, r[FLAGS] >> (opcode & 7) & 1, LEAK_BRANCH); break;
    case RJMP: break;
    default:   follow_others(f, opcode, address);
    }
    /* clang-format on */
#undef AT
#undef BOTH
#undef HIGH
}

#endif
