/* Which of the kernels of lattice/mlkem_poly.h a core has in assembly. Assembly includes this too.
 */
#ifndef MOTE_MLKEM_KERNELS_H
#define MOTE_MLKEM_KERNELS_H

#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARCH_AVR)
#define MOTE_MLKEM_KERNEL(name) mote_avr_mlkem_##name
#elif defined(MOTE_ARM_THUMB1) || defined(MOTE_ARM_THUMB2)
#define MOTE_MLKEM_KERNEL(name) MOTE_ARM_NAME(mote_arm_mlkem_##name)
#else
#define MOTE_MLKEM_KERNEL(name) mote_mlkem_##name##_portable
#endif

#define mote_mlkem_forward_layer MOTE_MLKEM_KERNEL(forward_layer)
#define mote_mlkem_inverse_layer MOTE_MLKEM_KERNEL(inverse_layer)
#define mote_mlkem_scale MOTE_MLKEM_KERNEL(scale)
#define mote_mlkem_multiply_add MOTE_MLKEM_KERNEL(multiply_add)

#endif
