#include "motecrypt/sym/cipher/poly1305.h"

#include "motecrypt/core/words.h"
#include "motecrypt/mp/mp.h"

#define N MOTE_POLY1305_LIMBS

/* From 16 little-endian bytes, which are aligned for uint32_t. */
static void load_limbs(mote_limb *limbs, const uint8_t *block) {
    const uint8_t *bytes = MOTE_WORD_ALIGNED(block);
    for (size_t i = 0; i < N; i++, bytes += sizeof(mote_limb)) {
#if MOTE_LIMB_BITS == 64
        limbs[i] = mote_load_le32(bytes) | (uint64_t)mote_load_le32(bytes + 4) << 32;
#elif MOTE_LIMB_BITS == 32
        limbs[i] = mote_load_le32(bytes);
#elif MOTE_LIMB_BITS == 16
        limbs[i] = (mote_limb)(bytes[0] | (mote_limb)bytes[1] << 8);
#else
        limbs[i] = *bytes;
#endif
    }
}

void mote_poly1305_start(mote_poly1305 *poly, const uint8_t *key) {
    static const mote_limb clamp[N]
        MOTE_FLASH = {MOTE_WORDS(0x0fffffff, 0x0ffffffc), MOTE_WORDS(0x0ffffffc, 0x0ffffffc)};
    mote_flash_copy_words(poly->scratch, clamp, sizeof clamp);
    load_limbs(poly->r, key);
    for (size_t i = 0; i < N; i++) {
        poly->r[i] &= poly->scratch[i];
    }
    load_limbs(poly->s, key + MOTE_MAC_BLOCK_BYTES);
    mote_clear_words(poly->sum, sizeof poly->sum);
}

void mote_poly1305_block_portable(void *mac, const uint8_t *block) {
    mote_poly1305 *poly = mac;
    mote_limb *sum = poly->sum, *low = poly->scratch, *high = low + N;
    load_limbs(low, block);
    sum[N] = (mote_limb)(sum[N] + 1 + mote_mp_add(sum, sum, low, N));

    /* The factors are below 2^131 and 2^124, so the last row carries nothing out. */
    mote_clear_words(low, N * sizeof *low);
    for (size_t i = 0; i <= N; i++) {
        high[i] = mote_mp_add_row(low + i, poly->r, N, sum[i]);
    }

    /* 2^130 is 5. So what lies above that is added four times, and then once. */
    sum[N] = high[0] & 3U;
    high[0] ^= sum[N];
    sum[N] = (mote_limb)(sum[N] + mote_mp_add(sum, low, high, N));
    mote_mp_halve(high, N, 0);
    mote_mp_halve(high, N, 0);
    sum[N] = (mote_limb)(sum[N] + mote_mp_add(sum, sum, high, N));
}

void mote_poly1305_finish(mote_poly1305 *poly, uint8_t *tag) {
    /* The sum is below twice the modulus. If adding 5 reaches 2^130, that also reduces it. */
    mote_limb *reduced = poly->scratch;
    mote_clear_words(reduced, sizeof poly->sum);
    reduced[0] = 5;
    (void)mote_mp_add(reduced, reduced, poly->sum, N + 1);
    mote_mp_select(poly->sum, reduced, N, mote_ct_mask(reduced[N] >> 2));
    (void)mote_mp_add(poly->sum, poly->sum, poly->s, N);
    for (size_t i = 0; i < MOTE_MAC_BLOCK_BYTES; i++) {
        tag[i] = (uint8_t)(poly->sum[i / sizeof(mote_limb)] >> i % sizeof(mote_limb) * 8);
    }
}
