/* Polynomials modulo x^256 + 1 and q = 2^23 - 2^13 + 1 (FIPS 204), for public data alone.
 *
 * A coefficient is loose: any value of 24 bits stands for its residue. Products are Montgomery's,
 * so they come out divided by R = 2^24. */
#ifndef MOTE_MLDSA_POLY_H
#define MOTE_MLDSA_POLY_H

#include "motecrypt/arch/mldsa_kernels.h"
#include "motecrypt/lattice/mldsa_layout.h"

#define MOTE_MLDSA_Q ((uint32_t)8380417)

static inline uint32_t mote_mldsa_load(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | (unsigned)bytes[1] << 8) | (uint32_t)bytes[2] << 16;
}

static inline void mote_mldsa_store(uint8_t *bytes, uint32_t value) {
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
}

/* In flash: zetas[1] to zetas[255] of the standard, times R and below q. */
extern const uint8_t mote_mldsa_zetas[3 * (MOTE_MLDSA_N - 1)];

/* The NTT, and its inverse without the division by 256. Both are given that table. */
typedef void mote_mldsa_transform(mote_mldsa_poly *poly, const uint8_t *zetas);
mote_mldsa_transform mote_mldsa_forward_vartime, mote_mldsa_forward_vartime_portable,
    mote_mldsa_inverse_vartime, mote_mldsa_inverse_vartime_portable;

/* sum += a b / R, for a positive multiple of four coefficients. Those of b are below q. All three
 * are aligned as a polynomial is, and lie apart. */
typedef void mote_mldsa_product(uint8_t *sum, const uint8_t *a, const uint8_t *b, uint8_t count);
mote_mldsa_product mote_mldsa_accumulate_vartime, mote_mldsa_accumulate_vartime_portable;

/* How many coefficients of b are held on the stack for that call. They fill whole lanes. */
#define MOTE_MLDSA_BATCH (SIZE_MAX > 0xffff ? 16U : 8U)
typedef union {
    uint8_t bytes[3 * MOTE_MLDSA_BATCH];
    uint32_t aligned;
} mote_mldsa_batch;

/* a = a b / R, coefficient by coefficient. */
void mote_mldsa_multiply_vartime(mote_mldsa_poly *a, const mote_mldsa_poly *b);

/* The polynomial starts with 256 packed numbers of 10, 18 or 20 bits. Each coefficient becomes
 * `center` less its number. Returns false unless all of those lie below `bound` in magnitude. */
bool mote_mldsa_unpack_vartime(mote_mldsa_poly *poly, uint8_t bits, uint32_t center,
                               uint32_t bound);

/* The polynomial is an inverse NTT of such products, and so still lacks a factor of R / 256. Gives
 * a byte for each true coefficient: its quotient by gamma2 = (q - 1) / `halves`, rounded up.
 * `halves` is 32 or 88. Half of that count is the high part of Decompose, and the count is odd
 * where the low part is positive. */
void mote_mldsa_round_vartime(uint8_t *out, const mote_mldsa_poly *poly, uint8_t halves);

#endif
