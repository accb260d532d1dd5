/* The portable twins of the kernels. No number here has more than 32 bits. */
#include "motecrypt/core/flash.h"
#include "motecrypt/lattice/mldsa_poly.h"

#define TWO_Q (2 * MOTE_MLDSA_Q)

/* a b / R, below 2 q, for b below q. As q is 1 modulo 256, Montgomery's factor for a byte is that
 * byte's negative. The sum stays below 512 q. */
static inline uint32_t montgomery(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (uint8_t i = 0; i < 3; i++, a >>= 8) {
        sum += (uint8_t)a * b;
        sum = (sum + (uint8_t)(0U - sum) * MOTE_MLDSA_Q) >> 8;
    }
    return sum;
}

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
                uint32_t product = montgomery(mote_mldsa_load(a + half), zeta);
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
                mote_mldsa_store(a + half, montgomery(loose(high + TWO_Q - low), zeta));
            }
        }
    }
}

void mote_mldsa_accumulate_vartime_portable(uint8_t *sum, const uint8_t *a, const uint8_t *b,
                                            uint8_t count) {
    for (; count > 0; count--, sum += 3, a += 3, b += 3) {
        uint32_t product = montgomery(mote_mldsa_load(a), mote_mldsa_load(b));
        mote_mldsa_store(sum, loose(mote_mldsa_load(sum) + product));
    }
}
