/* Which of the kernels of lattice/mlkem_poly.h a core has in assembly. Assembly includes this too.
 */
#ifndef MOTE_MLKEM_KERNELS_H
#define MOTE_MLKEM_KERNELS_H

#include "motecrypt/arch/arch.h"

#define MOTE_MLKEM_KERNEL(name) mote_mlkem_##name##_portable

#define mote_mlkem_forward_layer MOTE_MLKEM_KERNEL(forward_layer)
#define mote_mlkem_inverse_layer MOTE_MLKEM_KERNEL(inverse_layer)
#define mote_mlkem_scale MOTE_MLKEM_KERNEL(scale)
#define mote_mlkem_multiply_add MOTE_MLKEM_KERNEL(multiply_add)

#endif
