/* The kernels of GCM and ChaCha20-Poly1305, with the C twins that stand in where a core has none.
 * sym/cipher/ghash.h, chacha20.h and poly1305.h have the contracts. */
#ifndef MOTE_AEAD_KERNELS_H
#define MOTE_AEAD_KERNELS_H

#include "motecrypt/arch/arch.h"

#define mote_arm_poly1305_block MOTE_ARM_NAME(mote_arm_poly1305_block)

#if defined(MOTE_ARCH_AVR) && !MOTE_DATA_CACHE
#define mote_ghash_block mote_avr_ghash_block
#else
#define mote_ghash_block mote_ghash_block_portable
#endif

#if defined(MOTE_ARCH_AVR) && MOTE_UNROLL > 0
#define mote_chacha20_rounds mote_avr_chacha20_rounds
#else
#define mote_chacha20_rounds mote_chacha20_rounds_portable
#endif

#if defined(MOTE_ARCH_AVR) && MOTE_UNROLL > 0
#define mote_poly1305_block mote_avr_poly1305_block
#elif defined(MOTE_ARM_UMAAL)
#define mote_poly1305_block mote_arm_poly1305_block
#else
#define mote_poly1305_block mote_poly1305_block_portable
#endif

#endif
