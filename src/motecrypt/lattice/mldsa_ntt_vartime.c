/* The portable twins of the kernels. */
#include "motecrypt/core/flash.h"
#include "motecrypt/lattice/mldsa_poly.h"

#define TWO_Q (2 * MOTE_MLDSA_Q)

/* Both give a b / R, below 2 q, for the coefficient at `a` and a b below q. */
#if MOTE_LIMB_BITS >= 32 && MOTE_MULTIPLIER == MOTE_MULTIPLIER_FULL
static inline uint32_t montgomery(const uint8_t *a, uint32_t b) {
    const uint32_t minus_inverse = 0xfc7fdfff; /* of q, modulo 2^32 */
    uint64_t product = (uint64_t)(mote_mldsa_load(a) << 8) * b;
    uint32_t factor = (uint32_t)product * minus_inverse;
    return (uint32_t)((product + (uint64_t)factor * MOTE_MLDSA_Q) >> 32);
}
#else
/* As q is 1 modulo 256, the factor that clears a byte is its negative. No sum reaches 512 q. */
static inline uint32_t over_256(uint32_t sum) {
    return (sum + (uint8_t)(0U - sum) * MOTE_MLDSA_Q) >> 8;
}

static inline uint32_t montgomery(const uint8_t *a, uint32_t b) {
    return over_256(over_256(over_256(a[0] * b) + a[1] * b) + a[2] * b);
}
#endif

/* From below 2^24 + 2 q to below 2^24. */
static inline uint32_t loose(uint32_t value) {
    return value >= TWO_Q ? value - TWO_Q : value;
}

static uint32_t zeta_at(const uint8_t *zeta) {
    uint8_t bytes[3] = {mote_flash_byte(zeta), mote_flash_byte(zeta + 1),
                        mote_flash_byte(zeta + 2)};
    return mote_mldsa_load(bytes);
}

/* Algorithm 41. `half` counts bytes. */
void mote_mldsa_forward_vartime_portable(mote_mldsa_poly *poly, const uint8_t *zetas) {
    for (size_t half = sizeof *poly / 2; half >= 3; half /= 2) {
        for (uint8_t *a = poly->bytes; a != poly->bytes + sizeof *poly; a += half, zetas += 3) {
            uint32_t zeta = zeta_at(zetas);
            for (const uint8_t *end = a + half; a != end; a += 3) {
                uint32_t product = montgomery(a + half, zeta);
                uint32_t kept = mote_mldsa_load(a);
                mote_mldsa_store(a, loose(kept + product));
                mote_mldsa_store(a + half, loose(kept + TWO_Q - product));
            }
        }
    }
}

/* Algorithm 42. */
void mote_mldsa_inverse_vartime_portable(mote_mldsa_poly *poly, const uint8_t *zetas) {
    zetas += sizeof mote_mldsa_zetas;
    for (size_t half = 3; half < sizeof *poly; half *= 2) {
        for (uint8_t *a = poly->bytes; a != poly->bytes + sizeof *poly; a += half) {
            zetas -= 3;
            uint32_t zeta = zeta_at(zetas);
            for (const uint8_t *end = a + half; a != end; a += 3) {
                uint32_t low = loose(mote_mldsa_load(a));
                uint32_t high = mote_mldsa_load(a + half);
                mote_mldsa_store(a, loose(high + low));
                mote_mldsa_store(a + half, loose(high + TWO_Q - low));
                mote_mldsa_store(a + half, montgomery(a + half, zeta));
            }
        }
    }
}

void mote_mldsa_accumulate_vartime_portable(uint8_t *sum, const uint8_t *a, const uint8_t *b,
                                            uint8_t count) {
    for (; count > 0; count--, sum += 3, a += 3, b += 3) {
        uint32_t product = montgomery(a, mote_mldsa_load(b));
        mote_mldsa_store(sum, loose(mote_mldsa_load(sum) + product));
    }
}
