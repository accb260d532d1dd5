/* GHASH by Horner's rule over nibbles, for cores on which a secret may index memory. */
#include "motecrypt/core/ct.h"
#include "motecrypt/sym/cipher/ghash.h"

#if !MOTE_DATA_CACHE

void mote_ghash_start(mote_ghash *ghash, const uint8_t *key) {
    uint32_t(*rows)[4] = ghash->multiples;
    for (size_t i = 0; i < 4; i++) {
        ghash->sum[i] = rows[0][i] = 0;
        rows[8][i] = mote_load_be32(key + 4 * i);
    }
    for (size_t bit = 4; bit > 0; bit /= 2) {
        const uint32_t *last = rows[2 * bit];
        uint32_t carry = (uint32_t)(mote_ct_mask(last[3] & 1U) & 0xe1U) << 24;
        for (size_t i = 0; i < 4; i++) {
            rows[bit][i] = last[i] >> 1 ^ carry;
            carry = last[i] << 31;
        }
    }
    for (size_t row = 3; row < 16; row++) {
        size_t rest = row & (row - 1); /* without its lowest bit */
        for (size_t i = 0; i < 4; i++) {
            rows[row][i] = rows[rest][i] ^ rows[row - rest][i];
        }
    }
}

/* z = z x^4 + the multiple that the lowest nibble names. What passes x^127 enters at the top of
 * `nibbles`, which after eight steps holds only that. */
#define STEP()                                                                                     \
    (row = ghash->multiples[nibbles & 15], nibbles = nibbles >> 4 ^ z3 << 28,                      \
     z3 = z3 >> 4 ^ z2 << 28 ^ row[3], z2 = z2 >> 4 ^ z1 << 28 ^ row[2],                           \
     z1 = z1 >> 4 ^ z0 << 28 ^ row[1], z0 = z0 >> 4 ^ row[0])

void mote_ghash_block_portable(void *mac, const uint8_t *block) {
    mote_ghash *ghash = mac;
    const uint8_t *bytes = MOTE_WORD_ALIGNED(block);
    uint32_t z0 = 0, z1 = 0, z2 = 0, z3 = 0;
    for (size_t i = 4; i-- > 0;) {
        uint32_t nibbles = ghash->sum[i] ^ mote_load_be32(bytes + 4 * i);
        const uint32_t *row;
#if MOTE_UNROLL > 0 && MOTE_LIMB_BITS >= 32 && !defined(MOTE_ARM_THUMB1) /* short of registers */
        STEP(), STEP(), STEP(), STEP(), STEP(), STEP(), STEP(), STEP();
#else
        for (uint8_t left = 8; left > 0; left--) {
            STEP();
        }
#endif
        mote_ghash_fold(&z0, &z1, nibbles);
    }
    ghash->sum[0] = z0;
    ghash->sum[1] = z1;
    ghash->sum[2] = z2;
    ghash->sum[3] = z3;
}

#endif
