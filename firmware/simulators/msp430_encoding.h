/* The MSP430's registers, the peripherals that are simulated, and its instructions' fields. */
#ifndef MSP430_ENCODING_H
#define MSP430_ENCODING_H

#include <stdint.h>

enum {
    PC,
    SP,
    SR,
    CONSTANTS
};

enum {
    CARRY = 1,
    ZERO = 2,
    NEGATIVE = 4,
    GIE = 8,
    CPU_OFF = 0x10,
    OVERFLOW = 0x100
};

enum {
    MPY = 0x130,
    MPYS = 0x132,
    MAC = 0x134,
    MACS = 0x136,
    OP2 = 0x138,
    RESLO = 0x13a,
    RESHI = 0x13c,
    SUMEXT = 0x13e,
    TACTL = 0x160,
    TACCTL0 = 0x162,
    TACCR0 = 0x172,
    PERIPHERALS_END = 0x200,
    TIMER_VECTOR = 0xffec,
    TIMER_MODE = 0x30,
    TIMER_UP = 0x10,
    TIMER_INTERRUPT = 0x10,
    MEMORY_BYTES = 0x10000
};

/* clang-format off */
enum { RRC, SWPB, RRA, SXT, PUSH, CALL, RETI };
enum { MOV = 4, ADD, ADDC, SUBC, SUB, CMP, DADD, BIT, BIC, BIS, XOR, AND };

/* A generated constant counts as a register, and symbolic and absolute operands as indexed. */
typedef enum { REGISTER, INDEXED, INDIRECT, INCREMENT, IMMEDIATE, MODES } mode;
/* clang-format on */

typedef struct {
    mode mode;
    uint16_t place; /* a register's number, or an address */
    uint16_t value;
    uint16_t base; /* the register that the address was made from, or CONSTANTS */
} operand;

#endif
