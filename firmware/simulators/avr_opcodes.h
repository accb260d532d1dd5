/* The AVR's address spaces, and its common instructions: their kinds and their fields. */
#ifndef AVR_OPCODES_H
#define AVR_OPCODES_H

#include <stddef.h>
#include <stdint.h>

#include <simavr/sim_avr.h>

/* Where ELF files put them. */
enum {
    DATA_SPACE = 0x800000,
    EEPROM_SPACE = 0x810000
};

/* clang-format off */
typedef enum {
    NOT_PLAIN, ADD, ADC, SUB, SBC, CP, CPC, SUBI, SBCI, CPI, AND, OR, EOR, ANDI, ORI, COM, INC, DEC,
    LSR, ROR, SWAP, ADIW, SBIW, MUL, MOV, MOVW, LDI, INDEXED, STEPPED, PUSH, POP, LPM, RJMP, BRANCH
} plain_kind;

/* The first match counts. */
static const struct { uint16_t mask, bits; uint8_t kind; } plain_patterns[] = {
    {0xfc00, 0x0c00, ADD},  {0xfc00, 0x1c00, ADC},  {0xfc00, 0x1800, SUB},  {0xfc00, 0x0800, SBC},
    {0xfc00, 0x1400, CP},   {0xfc00, 0x0400, CPC},  {0xf000, 0x5000, SUBI}, {0xf000, 0x4000, SBCI},
    {0xf000, 0x3000, CPI},  {0xfc00, 0x2000, AND},  {0xfc00, 0x2800, OR},   {0xfc00, 0x2400, EOR},
    {0xf000, 0x7000, ANDI}, {0xf000, 0x6000, ORI},  {0xfe0f, 0x9400, COM},  {0xfe0f, 0x9403, INC},
    {0xfe0f, 0x940a, DEC},  {0xfe0f, 0x9406, LSR},  {0xfe0f, 0x9407, ROR},  {0xfe0f, 0x9402, SWAP},
    {0xff00, 0x9600, ADIW}, {0xff00, 0x9700, SBIW}, {0xfc00, 0x9c00, MUL},  {0xfc00, 0x2c00, MOV},
    {0xff00, 0x0100, MOVW}, {0xf000, 0xe000, LDI},  {0xd000, 0x8000, INDEXED},
    {0xfe0f, 0x920f, PUSH}, {0xfe0f, 0x900f, POP},  {0xfe0e, 0x9004, LPM},
    {0xfc0c, 0x900c, STEPPED}, {0xfc07, 0x9001, STEPPED}, {0xfc07, 0x9002, STEPPED},
    {0xffff, 0xcfff, NOT_PLAIN}, /* a jump to itself, which the driver looks for */
    {0xf000, 0xc000, RJMP}, {0xf800, 0xf000, BRANCH}, {0, 0, NOT_PLAIN}};
/* clang-format on */

enum {
    OPCODES = 0x10000,
    STORES = 0x200 /* the bit that makes a load a store */
};

static uint8_t plain_kinds[OPCODES];

__attribute__((constructor)) static void classify_opcodes(void) {
    for (uint32_t opcode = 0; opcode < OPCODES; opcode++) {
        size_t i = 0;
        while ((opcode & plain_patterns[i].mask) != plain_patterns[i].bits) {
            i++;
        }
        plain_kinds[opcode] = plain_patterns[i].kind;
    }
}

static inline uint32_t pair_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t source_of(uint32_t opcode) {
    return (opcode >> 5 & 16) | (opcode & 15);
}

static inline uint32_t constant_of(uint32_t opcode) {
    return (opcode >> 4 & 0xf0) | (opcode & 15);
}

static inline uint32_t indexed_pointer(uint32_t opcode) {
    return opcode & 8 ? R_YL : R_ZL;
}

static inline uint32_t offset_of(uint32_t opcode) {
    return (opcode >> 8 & 0x20) | (opcode >> 7 & 0x18) | (opcode & 7);
}

/* Bit 0 steps the pointer up afterwards, and bit 1 down beforehand. */
static inline uint32_t stepped_pointer(uint32_t opcode) {
    return opcode & 4 ? R_XL : opcode & 8 ? R_YL : R_ZL;
}

#endif
