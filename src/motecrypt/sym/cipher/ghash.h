/* GHASH (SP 800-38D, 6.4), in constant time.
 *
 * An element is the four big-endian words of its block. So the top bit of word 0 stands for 1, and
 * a shift to the right multiplies by x. The modulus is x^128 + x^7 + x^2 + x + 1. */
#ifndef MOTE_GHASH_H
#define MOTE_GHASH_H

#include "motecrypt/arch/aead_kernels.h"
#include "motecrypt/sym/cipher/stream_aead.h"

typedef struct {
    uint32_t sum[4];
#if MOTE_DATA_CACHE
    uint32_t key[4]; /* ghash_product.c: H / x */
#else
    uint32_t multiples[16][4]; /* ghash_table.c: the key times each nibble, whose top bit is 1 */
#endif
} mote_ghash;

/* Takes the 16 bytes of H, and clears the sum. */
void mote_ghash_start(mote_ghash *ghash, const uint8_t *key);

/* sum = (sum + block) H, in a mote_ghash. */
mote_mac_block mote_ghash_block_portable;
MOTE_REPLACEABLE(mote_ghash_block);

/* Reduces a word of coefficients from x^128 on into the words four and three places before it. */
static inline void mote_ghash_fold(uint32_t *first, uint32_t *second, uint32_t excess) {
    *first ^= excess ^ excess >> 1 ^ excess >> 2 ^ excess >> 7;
    *second ^= excess << 31 ^ excess << 30 ^ excess << 25;
}

#endif
