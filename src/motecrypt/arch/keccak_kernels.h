/* Keccak-f[1600] on the core being compiled for: a kernel, or its C twin.
 *
 * A state is 50 words. In the plain order, lane x + 5y is a low word and then a high one. A kernel
 * with an order of its own also replaces the two routines that reach the state's bytes. */
#ifndef MOTE_KECCAK_KERNELS_H
#define MOTE_KECCAK_KERNELS_H

#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARCH_AVR) && MOTE_UNROLL > 0
#define mote_keccak_permute mote_avr_keccak_unrolled
#elif defined(MOTE_ARCH_AVR)
#define mote_keccak_permute mote_avr_keccak_compact
#elif defined(MOTE_ARCH_MSP430)
#define mote_keccak_permute mote_msp430_keccak_permute
#elif (defined(MOTE_ARM_THUMB1) || defined(MOTE_ARM_THUMB2)) && MOTE_UNROLL > 0
#define MOTE_ARM_KECCAK_INTERLEAVED MOTE_ARM_NAME(mote_arm_keccak_interleaved)
#define MOTE_ARM_KECCAK_ADD_LANES MOTE_ARM_NAME(mote_arm_keccak_add_lanes)
#define MOTE_ARM_KECCAK_READ_LANES MOTE_ARM_NAME(mote_arm_keccak_read_lanes)
#define mote_keccak_permute mote_arm_keccak_permute
#define mote_keccak_add mote_arm_keccak_add
#define mote_keccak_read mote_arm_keccak_read
#elif defined(MOTE_ARM_THUMB1) || defined(MOTE_ARM_THUMB2)
#define MOTE_ARM_KECCAK_LOOPED MOTE_ARM_NAME(mote_arm_keccak_looped)
#define mote_keccak_permute mote_arm_keccak_permute
#else
#define mote_keccak_permute mote_keccak_permute_portable
#endif

#ifndef mote_keccak_add
#define mote_keccak_add mote_keccak_add_portable
#define mote_keccak_read mote_keccak_read_portable
#endif

#ifndef __ASSEMBLER__
#include "motecrypt/core/compiler.h"

/* Iota's constants, in flash and in the plain order. */
extern const uint32_t mote_keccak_rounds[48];

/* Pi moves all lanes but the first in one cycle, from lane 1. These are their offsets in bytes, in
 * flash. Along the cycle, rho rotates by the triangular numbers. */
extern const uint8_t mote_keccak_cycle[24];

typedef void mote_keccak_permutation(uint32_t *state);
mote_keccak_permutation mote_keccak_permute, mote_keccak_permute_portable;

/* XOR bytes into the state, and copy them out. 0 < length <= 168 - at. */
typedef void mote_keccak_adder(uint32_t *state, size_t at, const uint8_t *data, size_t length);
typedef void mote_keccak_reader(const uint32_t *state, size_t at, uint8_t *out, size_t length);
mote_keccak_adder mote_keccak_add, mote_keccak_add_portable;
mote_keccak_reader mote_keccak_read, mote_keccak_read_portable;
#endif

#endif
