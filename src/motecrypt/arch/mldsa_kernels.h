/* Which kernels serve lattice/mldsa_poly.h. An AVR needs its own in every build, or a transform
 * would outlast a slice. */
#ifndef MOTE_MLDSA_KERNELS_H
#define MOTE_MLDSA_KERNELS_H

#include "motecrypt/arch/arch.h"

#if defined(MOTE_ARCH_AVR)
#define MOTE_MLDSA_KERNEL(name) mote_avr_mldsa_##name
#elif defined(MOTE_ARM_THUMB2) && (MOTE_UNROLL > 0 || defined(__ASSEMBLER__))
#define MOTE_MLDSA_KERNEL(name) MOTE_ARM_NAME(mote_arm_mldsa_##name)
#else
#define MOTE_MLDSA_KERNEL(name) mote_mldsa_##name##_portable
#endif

#define mote_mldsa_forward_vartime MOTE_MLDSA_KERNEL(forward_vartime)
#define mote_mldsa_inverse_vartime MOTE_MLDSA_KERNEL(inverse_vartime)
#define mote_mldsa_accumulate_vartime MOTE_MLDSA_KERNEL(accumulate_vartime)

#endif
