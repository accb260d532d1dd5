/* GHASH with no lookups, from carry-less products of words.
 *
 * An integer product gives one where each operand keeps only every few bits: the carries then stay
 * in the gaps. */
#include "motecrypt/mp/limb.h"
#include "motecrypt/sym/cipher/ghash.h"

#if MOTE_DATA_CACHE

typedef struct {
    uint32_t high, low;
} double_word;

#if MOTE_LIMB_BITS >= 32 && MOTE_MULTIPLIER == MOTE_MULTIPLIER_FULL

/* Every fourth bit. At most 8 meet in one place. */
static double_word carryless(uint32_t a, uint32_t b) {
    const uint32_t bits = 0x11111111;
    const uint64_t wide = 0x1111111111111111;
    uint64_t a0 = a & bits, a1 = a & bits << 1, a2 = a & bits << 2, a3 = a & bits << 3;
    uint64_t b0 = b & bits, b1 = b & bits << 1, b2 = b & bits << 2, b3 = b & bits << 3;
    uint64_t product = ((a0 * b0 ^ a1 * b3 ^ a2 * b2 ^ a3 * b1) & wide) |
                       ((a0 * b1 ^ a1 * b0 ^ a2 * b3 ^ a3 * b2) & wide << 1) |
                       ((a0 * b2 ^ a1 * b1 ^ a2 * b0 ^ a3 * b3) & wide << 2) |
                       ((a0 * b3 ^ a1 * b2 ^ a2 * b1 ^ a3 * b0) & wide << 3);
    return (double_word){(uint32_t)(product >> 32), (uint32_t)product};
}

#else

/* For a and b below 2^16. */
static uint32_t carryless_halves(uint32_t a, uint32_t b) {
#if MOTE_MULTIPLIER == MOTE_MULTIPLIER_SHORT
    /* Every third bit. At most 6 meet in one place. */
    const uint32_t bits = 0x49249249;
    uint32_t a0 = a & bits, a1 = a & bits << 1, a2 = a & bits << 2;
    uint32_t b0 = b & bits, b1 = b & bits << 1, b2 = b & bits << 2;
    return ((a0 * b0 ^ a1 * b2 ^ a2 * b1) & bits) | ((a0 * b1 ^ a1 * b0 ^ a2 * b2) & bits << 1) |
           ((a0 * b2 ^ a1 * b1 ^ a2 * b0) & bits << 2);
#else
    uint32_t product = 0;
    for (uint8_t i = 0; i < 16; i++, a <<= 1, b >>= 1) {
        product ^= a & (0U - (uint32_t)mote_ct_opaque(b & 1U));
    }
    return product;
#endif
}

static double_word carryless(uint32_t a, uint32_t b) {
    uint32_t high = carryless_halves(a >> 16, b >> 16);
    uint32_t low = carryless_halves(a & 0xffff, b & 0xffff);
    uint32_t middle = carryless_halves((a ^ a >> 16) & 0xffff, (b ^ b >> 16) & 0xffff) ^ high ^ low;
    return (double_word){high ^ middle >> 16, low ^ middle << 16};
}

#endif

/* Karatsuba's product of two words by two, the most significant first. */
static void multiply_pairs(uint32_t *product, const uint32_t *a, const uint32_t *b) {
    double_word first = carryless(a[0], b[0]);
    double_word last = carryless(a[1], b[1]);
    double_word middle = carryless(a[0] ^ a[1], b[0] ^ b[1]);
    product[0] = first.high;
    product[1] = first.low ^ middle.high ^ first.high ^ last.high;
    product[2] = last.high ^ middle.low ^ first.low ^ last.low;
    product[3] = last.low;
}

/* A product of 255 bits lies one place to the right in eight words, which multiplies it by x. So
 * the key is H / x, where 1 / x is x^127 + x^6 + x + 1. The shift goes by bytes, since avr-gcc
 * branches on a word's top bit. */
void mote_ghash_start(mote_ghash *ghash, const uint8_t *key) {
    uint8_t shifted[MOTE_MAC_BLOCK_BYTES];
    for (size_t i = 0; i < sizeof shifted; i++) {
        shifted[i] = (uint8_t)(key[i] << 1 | key[(i + 1) % sizeof shifted] >> 7);
    }
    shifted[0] ^= (uint8_t)(mote_ct_mask(key[0] >> 7) & 0xc2U);
    for (size_t i = 0; i < 4; i++) {
        ghash->sum[i] = 0;
        ghash->key[i] = mote_load_be32(shifted + 4 * i);
    }
}

void mote_ghash_block_portable(void *mac, const uint8_t *block) {
    mote_ghash *ghash = mac;
    const uint8_t *bytes = MOTE_WORD_ALIGNED(block);
    uint32_t *sum = ghash->sum;
    const uint32_t *key = ghash->key;
    for (size_t i = 0; i < 4; i++) {
        sum[i] ^= mote_load_be32(bytes + 4 * i);
    }
    uint32_t product[8], middle[4];
    const uint32_t halves[2][2] = {{sum[0] ^ sum[2], sum[1] ^ sum[3]},
                                   {key[0] ^ key[2], key[1] ^ key[3]}};
    multiply_pairs(product, sum, key);
    multiply_pairs(product + 4, sum + 2, key + 2);
    multiply_pairs(middle, halves[0], halves[1]);
    for (size_t i = 0; i < 2; i++) {
        uint32_t inner = product[i + 2] ^ product[i + 4];
        product[i + 2] = inner ^ middle[i] ^ product[i];
        product[i + 4] = inner ^ middle[i + 2] ^ product[i + 6];
    }
    for (size_t i = 4; i-- > 0;) {
        mote_ghash_fold(&product[i], &product[i + 1], product[i + 4]);
    }
    for (size_t i = 0; i < 4; i++) {
        sum[i] = product[i];
    }
}

#endif
