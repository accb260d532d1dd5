/* Poly1305 (RFC 8439, 2.5) on whole blocks, which is all that the AEAD needs. Constant time. */
#ifndef MOTE_POLY1305_H
#define MOTE_POLY1305_H

#include "motecrypt/arch/aead_kernels.h"
#include "motecrypt/core/core_layout.h"
#include "motecrypt/sym/cipher/stream_aead.h"

#define MOTE_POLY1305_LIMBS MOTE_LIMBS(128)

/* The kernels know this order. */
typedef struct {
    mote_limb r[MOTE_POLY1305_LIMBS];       /* clamped, and so below 2^124 */
    mote_limb sum[MOTE_POLY1305_LIMBS + 1]; /* below 5 2^128, and so not fully reduced */
    mote_limb scratch[2 * MOTE_POLY1305_LIMBS + 1];
    mote_limb s[MOTE_POLY1305_LIMBS];
} mote_poly1305;

/* Takes the 32 bytes of r and s, which are aligned for uint32_t. */
void mote_poly1305_start(mote_poly1305 *poly, const uint8_t *key);

/* sum = (sum + block + 2^128) r modulo 2^130 - 5, in a mote_poly1305. */
mote_mac_block mote_poly1305_block_portable;
MOTE_REPLACEABLE(mote_poly1305_block);

/* Writes the 16 bytes of the tag. */
void mote_poly1305_finish(mote_poly1305 *poly, uint8_t *tag);

#endif
