/* Which of the kernels of lattice/mlkem_poly.h a core has in assembly. Assembly includes this too.
 */
#ifndef MOTE_MLKEM_KERNELS_H
#define MOTE_MLKEM_KERNELS_H

#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARCH_AVR)
#define MOTE_MLKEM_KERNEL(name) mote_avr_mlkem_##name
#elif defined(MOTE_ARCH_MSP430)
#define MOTE_MLKEM_KERNEL(name) mote_msp430_mlkem_##name
#elif defined(MOTE_ARM_THUMB1) || defined(MOTE_ARM_THUMB2)
#define MOTE_MLKEM_KERNEL(name) MOTE_ARM_NAME(mote_arm_mlkem_##name)
#else
#define MOTE_MLKEM_KERNEL(name) mote_mlkem_##name##_portable
#endif

#define mote_mlkem_forward_layer MOTE_MLKEM_KERNEL(forward_layer)
#define mote_mlkem_inverse_layer MOTE_MLKEM_KERNEL(inverse_layer)
#define mote_mlkem_scale MOTE_MLKEM_KERNEL(scale)
#define mote_mlkem_multiply_add MOTE_MLKEM_KERNEL(multiply_add)

#if (defined(MOTE_ARM_THUMB1) || defined(MOTE_ARM_THUMB2)) && MOTE_UNROLL > 0
#define MOTE_MLKEM_BY_WORDS 1
#define mote_mlkem_pack MOTE_MLKEM_KERNEL(pack)
#define mote_mlkem_unpack MOTE_MLKEM_KERNEL(unpack)
#define mote_mlkem_sample_uniform MOTE_MLKEM_KERNEL(sample_uniform)
#define mote_mlkem_compress mote_arm_mlkem_compress
#define mote_mlkem_add_decompressed mote_arm_mlkem_add_decompressed
#define mote_mlkem_sample_noise mote_arm_mlkem_sample_noise
#else
#define mote_mlkem_pack mote_mlkem_pack_portable
#define mote_mlkem_unpack mote_mlkem_unpack_portable
#define mote_mlkem_sample_uniform mote_mlkem_sample_uniform_portable
#define mote_mlkem_compress mote_mlkem_compress_portable
#define mote_mlkem_add_decompressed mote_mlkem_add_decompressed_portable
#define mote_mlkem_sample_noise mote_mlkem_sample_noise_portable
#endif

#endif
