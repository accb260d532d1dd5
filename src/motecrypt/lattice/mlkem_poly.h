/* ML-KEM's polynomials: 256 unsigned coefficients, reduced lazily. 16 bits hold up to 19 q.
 *
 * Packed, two coefficients take three bytes, as in FIPS 203's ByteEncode. A count of coefficients
 * is a multiple of 16, and on a 32-bit core their bytes are whole, aligned words. */
#ifndef MOTE_MLKEM_POLY_H
#define MOTE_MLKEM_POLY_H

#include "motecrypt/arch/mlkem_kernels.h"
#include "motecrypt/lattice/mlkem_modular.h"

#define MOTE_MLKEM_N 256U
#define MOTE_MLKEM_PACKED_BYTES 384U

/* Factors for mote_mlkem_scale. An operand of mote_mlkem_multiply_add needs one R, and since the
 * inverse transform leaves a factor of 128, it may bring the 1 / 128 for that: 3303. */
#define MOTE_MLKEM_ONE MOTE_MLKEM_FACTOR(1)
#define MOTE_MLKEM_OPERAND MOTE_MLKEM_FACTOR(MOTE_MLKEM_RADIX)
#define MOTE_MLKEM_OPERAND_OF_INVERSE MOTE_MLKEM_FACTOR(MOTE_MLKEM_RADIX * 3303 % MOTE_MLKEM_Q)
#define MOTE_MLKEM_NEGATED_OF_INVERSE MOTE_MLKEM_FACTOR(MOTE_MLKEM_RADIX * 26 % MOTE_MLKEM_Q)

/* The root of each pair of a transformed polynomial (FIPS 203, appendix A). In flash. */
extern const mote_mlkem_factor mote_mlkem_pair_roots[MOTE_MLKEM_N / 2];

/* It adds at most 7 q to the bound of the coefficients. */
void mote_mlkem_transform(uint16_t *poly);

/* From below 4 q to below 16 q. The result is 128 times the inverse. */
void mote_mlkem_transform_back(uint16_t *poly);

/* Whether all of the packed coefficients are below q. For public ones. */
bool mote_mlkem_is_reduced(const uint8_t *bytes, unsigned count);

/* What to scale by before compressing to 1, 4, 5, 10 or 11 bits. */
mote_mlkem_factor mote_mlkem_compression_factor(uint8_t bits);

/* The rest are kernels. Their `roots` are in flash. */

/* It may work in place. */
typedef void mote_mlkem_compression(uint8_t *out, const uint16_t *scaled, unsigned count,
                                    uint8_t bits);
mote_mlkem_compression mote_mlkem_compress, mote_mlkem_compress_portable;

/* Adds less than q to each coefficient. */
typedef void mote_mlkem_decompression(uint16_t *poly, const uint8_t *bytes, unsigned count,
                                      uint8_t bits);
mote_mlkem_decompression mote_mlkem_add_decompressed, mote_mlkem_add_decompressed_portable;

/* The centred binomial distribution, from eta / 4 bytes a coefficient, for eta 2 or 3. Each
 * becomes q plus its sample, plus what it was if `adds`. The bytes may be the last of `poly`. */
typedef void mote_mlkem_binomial(uint16_t *poly, const uint8_t *bytes, unsigned count, uint8_t eta,
                                 bool adds);
mote_mlkem_binomial mote_mlkem_sample_noise, mote_mlkem_sample_noise_portable;

/* Appends those of the packed coefficients that are below q, and returns the new end. For public
 * ones. There must be room for all, which need not be aligned. */
typedef uint16_t *mote_mlkem_rejection(uint16_t *out, const uint8_t *bytes, unsigned count);
mote_mlkem_rejection mote_mlkem_sample_uniform, mote_mlkem_sample_uniform_portable;

/* Of coefficients below 4096. */
typedef void mote_mlkem_packing(uint8_t *out, const uint16_t *poly, unsigned count);
mote_mlkem_packing mote_mlkem_pack, mote_mlkem_pack_portable;
typedef void mote_mlkem_unpacking(uint16_t *poly, const uint8_t *bytes, unsigned count);
mote_mlkem_unpacking mote_mlkem_unpack, mote_mlkem_unpack_portable;

/* One layer of butterflies, between coefficients that are `distance` apart, 2 to 128. Each block
 * takes the next root. It adds at most q to the bound of the coefficients. */
typedef void mote_mlkem_layer(uint16_t *poly, const mote_mlkem_factor *roots, unsigned distance);
mote_mlkem_layer mote_mlkem_forward_layer, mote_mlkem_forward_layer_portable;

/* The same backwards: each block takes the root before. From below 8 q to a sum of two in the first
 * half of each block, and to below q in the second. */
mote_mlkem_layer mote_mlkem_inverse_layer, mote_mlkem_inverse_layer_portable;

/* Multiplies any coefficients, and reduces them below q. Here 8 divides `count`. */
typedef void mote_mlkem_scaling(uint16_t *poly, unsigned count, mote_mlkem_factor factor);
mote_mlkem_scaling mote_mlkem_scale, mote_mlkem_scale_portable;

/* sum += a b / R for 1 to 128 transformed pairs, with a below 8 q and b below 4096. It adds less
 * than q to each of the sum, which must stay within 16 bits. b need not be aligned. */
typedef void mote_mlkem_products(uint16_t *sum, const uint16_t *a, const uint8_t *packed_b,
                                 const mote_mlkem_factor *roots, unsigned pairs);
mote_mlkem_products mote_mlkem_multiply_add, mote_mlkem_multiply_add_portable;

#endif
