/* The 16-bit MSP430 processor of the x1xx family, with its multiplier and the up mode of Timer_A.
 *
 * It is stricter than the chip: what the chip would silently get wrong is a crash here. That is a
 * word at an odd address, a write to flash, an access outside memory, and an indirect read of the
 * multiplier's result by the instruction right after the one that starts it. */
#include "msp430_encoding.h"
#include "simulator.h"
#include "taint/follow_msp430.h"

#include <stdlib.h>
#include <string.h>

/* clang-format off */
/* Cycles by the source's mode, as in the MSP430x1xx user's guide. */
static const uint8_t to_register[MODES] = {1, 3, 2, 2, 2};
static const uint8_t to_pc[MODES] =       {2, 3, 2, 3, 3};
static const uint8_t to_memory[MODES] =   {4, 6, 5, 5, 5};
static const uint8_t to_shift[MODES] =    {1, 4, 3, 3, 3};
static const uint8_t to_push[MODES] =     {3, 5, 4, 5, 4};
static const uint8_t to_call[MODES] =     {4, 5, 4, 5, 5};
enum { JUMP_CYCLES = 2, RETI_CYCLES = 5, INTERRUPT_CYCLES = 6 };
/* clang-format on */

struct simulator {
    uint16_t reg[16];
    uint32_t flash_start, ram_start, ram_size;
    uint16_t factor, multiplier_mode;
    uint64_t instructions, multiplied_at;
    uint32_t timer_count;
    bool timer_on, timer_pending;
    uint8_t gie_history; /* bit i: GIE as it was i instructions before the last */
    bool crashed;
    sim_taint *taint; /* of the run under way */
    uint8_t memory[MEMORY_BYTES];
};

static uint16_t peek(const simulator *sim, uint16_t address) {
    return (uint16_t)(sim->memory[address & ~1U] | sim->memory[address | 1U] << 8);
}

static void poke(simulator *sim, uint16_t address, uint32_t value) {
    sim->memory[address & ~1U] = (uint8_t)value;
    sim->memory[address | 1U] = (uint8_t)(value >> 8);
}

static void multiply(simulator *sim, uint16_t second) {
    bool is_signed = sim->multiplier_mode == MPYS || sim->multiplier_mode == MACS;
    uint64_t sum = is_signed ? (uint32_t)((int16_t)sim->factor * (int16_t)second)
                             : (uint32_t)((uint32_t)sim->factor * second);
    if (sim->multiplier_mode >= MAC) {
        sum += peek(sim, RESLO) | (uint32_t)peek(sim, RESHI) << 16;
    }
    poke(sim, RESLO, (uint32_t)sum);
    poke(sim, RESHI, (uint32_t)(sum >> 16));
    poke(sim, SUMEXT, is_signed ? 0U - (uint32_t)(sum >> 31 & 1) : (uint32_t)(sum >> 32));
    sim->multiplied_at = sim->instructions;
}

static void store_peripheral(simulator *sim, uint16_t address, uint16_t value) {
    if (address != SUMEXT) {
        poke(sim, address, value);
    }
    if (address >= MPY && address <= MACS) {
        sim->factor = value;
        sim->multiplier_mode = address;
    } else if (address == OP2) {
        multiply(sim, value);
    } else {
        sim->timer_on = (peek(sim, TACTL) & TIMER_MODE) == TIMER_UP &&
                        (peek(sim, TACCTL0) & TIMER_INTERRUPT) != 0;
    }
}

static inline bool in_ram(const simulator *sim, uint16_t address) {
    return address - sim->ram_start < sim->ram_size;
}

static inline uint16_t load(simulator *sim, uint16_t address, bool byte) {
    bool mapped = address >= sim->flash_start || in_ram(sim, address) || address < PERIPHERALS_END;
    sim->crashed |= !mapped || (!byte && (address & 1));
    return byte ? sim->memory[address] : peek(sim, address);
}

static inline void store(simulator *sim, uint16_t address, uint16_t value, bool byte) {
    if ((!byte && (address & 1)) || (!in_ram(sim, address) && address >= PERIPHERALS_END)) {
        sim->crashed = true;
    } else if (address >= PERIPHERALS_END / 2 && address < PERIPHERALS_END) {
        store_peripheral(sim, address, value);
    } else if (byte) {
        sim->memory[address] = (uint8_t)value;
    } else {
        poke(sim, address, value);
    }
}

static inline uint16_t fetch(simulator *sim) {
    sim->reg[PC] += 2;
    return peek(sim, sim->reg[PC] - 2);
}

static void push(simulator *sim, uint16_t value, bool byte) {
    sim->reg[SP] -= 2;
    store(sim, sim->reg[SP], value, byte);
}

static uint16_t pop(simulator *sim) {
    sim->reg[SP] += 2;
    return load(sim, sim->reg[SP] - 2, false);
}

static inline operand decode(simulator *sim, unsigned number, unsigned bits, bool byte) {
    static const uint16_t generated[2][4] = {{0, 0, 4, 8}, {0, 1, 2, 0xffff}};
    uint16_t mask = byte ? 0xff : 0xffff;
    if (number == CONSTANTS || (number == SR && bits >= INDIRECT)) {
        return (operand){REGISTER, CONSTANTS, generated[number - SR][bits] & mask, CONSTANTS};
    }
    uint16_t place = sim->reg[number];
    if (bits == REGISTER) {
        return (operand){REGISTER, (uint16_t)number, place & mask, CONSTANTS};
    }
    if (bits == INDEXED) {
        place = (uint16_t)((number == SR ? 0 : place) + fetch(sim));
    } else if (place >= RESLO && place <= SUMEXT && sim->instructions == sim->multiplied_at + 1) {
        sim->crashed = true;
    }
    if (bits == INCREMENT) {
        sim->reg[number] += byte && number > SP ? 1 : 2;
    }
    mode found = bits == INCREMENT && number == PC ? IMMEDIATE : (mode)bits;
    return (operand){found, place, load(sim, place, byte),
                     number == SR ? CONSTANTS : (uint16_t)number};
}

static inline void write_back(simulator *sim, operand to, uint16_t value, bool byte) {
    value &= byte ? 0xff : 0xffff;
    if (to.mode != REGISTER) {
        store(sim, to.place, value, byte);
    } else if (to.place != CONSTANTS) {
        sim->reg[to.place] = to.place <= SP ? value & ~1U : value;
    }
}

static inline void set_flags(simulator *sim, unsigned result, unsigned sign, bool carry,
                             bool overflow) {
    sim->reg[SR] = (uint16_t)((sim->reg[SR] & ~(CARRY | ZERO | NEGATIVE | OVERFLOW)) | carry |
                              ((result & (2 * sign - 1)) == 0) * ZERO |
                              ((result & sign) != 0) * NEGATIVE | overflow * OVERFLOW);
}

static inline unsigned add(simulator *sim, unsigned a, unsigned b, unsigned carry, unsigned sign) {
    unsigned sum = a + b + carry;
    set_flags(sim, sum, sign, sum >= 2 * sign, ((a ^ sum) & (b ^ sum) & sign) != 0);
    return sum;
}

static unsigned add_decimal(simulator *sim, unsigned a, unsigned b, unsigned carry, unsigned sign) {
    unsigned sum = 0;
    for (unsigned shift = 0; 1U << shift < sign; shift += 4) {
        unsigned digit = (a >> shift & 15) + (b >> shift & 15) + carry;
        carry = digit >= 10;
        sum |= (digit % 10) << shift;
    }
    set_flags(sim, sum, sign, carry != 0, false);
    return sum;
}

static inline unsigned two_operands(simulator *sim, unsigned word) {
    bool byte = (word & 0x40) != 0;
    unsigned sign = byte ? 0x80 : 0x8000;
    unsigned opcode = word >> 12;
    operand from = decode(sim, word >> 8 & 15, word >> 4 & 3, byte);
    operand to = decode(sim, word & 15, word >> 7 & 1, byte);
    unsigned carry = sim->reg[SR] & CARRY;
    unsigned result = from.value;
    if (sim->taint != NULL) {
        follow_two(sim->taint, opcode, from, to, byte, carry);
    }
    if (opcode == MOV) {
        /* the source as it is */
    } else if (opcode <= ADDC) {
        result = add(sim, to.value, from.value, opcode == ADDC ? carry : 0, sign);
    } else if (opcode <= CMP) {
        result = add(sim, to.value, from.value ^ (2 * sign - 1), opcode == SUBC ? carry : 1, sign);
    } else if (opcode == DADD) {
        result = add_decimal(sim, to.value, from.value, carry, sign);
    } else if (opcode == BIC || opcode == BIS) {
        result = opcode == BIC ? to.value & ~result : to.value | result;
    } else {
        result = opcode == XOR ? to.value ^ result : to.value & result;
        set_flags(sim, result, sign, result != 0, opcode == XOR && (from.value & to.value & sign));
    }
    if (opcode != CMP && opcode != BIT) {
        write_back(sim, to, (uint16_t)result, byte);
    }
    return (to.mode != REGISTER ? to_memory : to.place == PC ? to_pc : to_register)[from.mode];
}

static unsigned one_operand(simulator *sim, unsigned word) {
    bool byte = (word & 0x40) != 0;
    unsigned sign = byte ? 0x80 : 0x8000;
    unsigned opcode = word >> 7 & 7;
    if (word >> 10 != 4 || opcode > RETI) {
        sim->crashed = true;
        return 0;
    }
    if (opcode == RETI) {
        if (sim->taint != NULL) {
            follow_return_from_interrupt(sim->taint, sim->reg[SP]);
        }
        sim->reg[SR] = pop(sim);
        sim->reg[PC] = pop(sim);
        return RETI_CYCLES;
    }
    operand it = decode(sim, word & 15, word >> 4 & 3, byte);
    unsigned result = it.value >> 1;
    if (sim->taint != NULL) {
        follow_one(sim->taint, opcode, it, byte, sim->reg[SR], sim->reg[SP]);
    }
    switch (opcode) {
    case PUSH:
        push(sim, it.value, byte);
        return to_push[it.mode];
    case CALL:
        push(sim, sim->reg[PC], false);
        sim->reg[PC] = it.value & ~1U;
        return to_call[it.mode];
    case SWPB:
        result = (unsigned)(it.value << 8 | it.value >> 8);
        break;
    case SXT:
        result = (it.value & 0xffU) - 2 * (it.value & 0x80U);
        set_flags(sim, result, sign, result != 0, false);
        break;
    default:
        result |= opcode == RRA ? it.value & sign : (sim->reg[SR] & CARRY) * sign;
        set_flags(sim, result, sign, (it.value & 1) != 0, false);
    }
    write_back(sim, it, (uint16_t)result, byte);
    return to_shift[it.mode];
}

static unsigned jump(simulator *sim, unsigned word) {
    unsigned flags = sim->reg[SR];
    bool negative = (flags & NEGATIVE) != 0;
    bool less = negative != ((flags & OVERFLOW) != 0);
    const bool taken[] = {!(flags & ZERO),
                          flags & ZERO,
                          !(flags & CARRY),
                          flags & CARRY,
                          negative,
                          !less,
                          less,
                          true};
    if (sim->taint != NULL) {
        follow_jump(sim->taint, word >> 10 & 7);
    }
    if (taken[word >> 10 & 7]) {
        sim->reg[PC] += (uint16_t)(2 * (word & 0x1ff) - 2 * (word & 0x200));
    }
    return JUMP_CYCLES;
}

/* The instruction after EINT always runs, and the one after DINT can still be interrupted. The
 * model takes the worse case of both. Returns the cycles that entering a handler took. */
static unsigned run_timer(simulator *sim, unsigned cycles) {
    unsigned entering = 0;
    if (sim->timer_pending && (sim->gie_history & 3) != 0) {
        push(sim, sim->reg[PC], false);
        push(sim, sim->reg[SR], false);
        if (sim->taint != NULL) {
            follow_interrupt(sim->taint, sim->reg[SP]);
        }
        sim->reg[SR] = 0;
        sim->reg[PC] = peek(sim, TIMER_VECTOR);
        sim->gie_history = 0;
        sim->timer_pending = false;
        entering = INTERRUPT_CYCLES;
    }
    sim->timer_count += cycles + entering;
    if (sim->timer_count > peek(sim, TACCR0)) {
        sim->timer_count %= peek(sim, TACCR0) + 1U;
        sim->timer_pending = true;
    }
    return entering;
}

static uint32_t read_register(const void *sim, uint32_t reg) {
    return ((const simulator *)sim)->reg[reg % 16];
}

sim_stop sim_run(simulator *sim, sim_run_state *state) {
    sim_run_state run = *state;
    sim_stop stop = SIM_RUNNING;
    sim->taint = run.taint;
    while (stop == SIM_RUNNING) {
        uint16_t address = sim->reg[PC];
        uint8_t spot = sim->memory[(uint16_t)run.spot];
        unsigned cycles = 1;
        sim->instructions++;
        sim->gie_history = (uint8_t)(sim->gie_history << 1 | ((sim->reg[SR] & GIE) != 0));
        sim->crashed = address < sim->flash_start && !in_ram(sim, address);
        if ((sim->reg[SR] & CPU_OFF) == 0) {
            if (run.taint != NULL) {
                taint_arrive(run.taint, address, read_register, sim);
            }
            unsigned word = fetch(sim);
            cycles = word >= 0x4000   ? two_operands(sim, word)
                     : word >= 0x2000 ? jump(sim, word)
                                      : one_operand(sim, word);
        }
        bool stuck = sim->reg[PC] == address && !(sim->timer_on && (sim->reg[SR] & GIE));
        cycles += sim->timer_on ? run_timer(sim, cycles) : 0;
        sim_count(&run, address, cycles);
        if (run.spot != 0 && sim->memory[(uint16_t)run.spot] != spot) {
            run.spot_writer = address;
        }
        stop = sim_check(&run, sim->reg[PC], sim->reg[SP]);
        if (sim->crashed && stop != SIM_STACK) {
            sim->reg[PC] = address;
            stop = SIM_CRASHED;
        } else if (stuck && stop == SIM_RUNNING) {
            stop = SIM_HALTED;
        }
    }
    *state = run;
    return stop;
}

simulator *sim_open(const char *model, uint32_t flash_start, uint32_t flash_size,
                    uint32_t ram_start, uint32_t ram_size) {
    if (strncmp(model, "msp430", strlen("msp430")) != 0 ||
        (uint64_t)flash_start + flash_size > MEMORY_BYTES || ram_start < PERIPHERALS_END ||
        (uint64_t)ram_start + ram_size > flash_start) {
        return NULL;
    }
    simulator *sim = calloc(1, sizeof *sim);
    if (sim != NULL) {
        sim->flash_start = flash_start;
        sim->ram_start = ram_start;
        sim->ram_size = ram_size;
    }
    return sim;
}

void sim_close(simulator *sim) {
    free(sim);
}

bool sim_read(simulator *sim, uint32_t address, uint8_t *data, uint32_t size) {
    return (uint64_t)address + size <= MEMORY_BYTES && memcpy(data, sim->memory + address, size);
}

bool sim_write(simulator *sim, uint32_t address, const uint8_t *data, uint32_t size) {
    return (uint64_t)address + size <= MEMORY_BYTES && memcpy(sim->memory + address, data, size);
}

uint32_t sim_get(simulator *sim, uint32_t reg) {
    return read_register(sim, reg);
}

void sim_set(simulator *sim, uint32_t reg, uint32_t value) {
    sim->reg[reg % 16] = (uint16_t)value;
}
