#include "motecrypt/core/words.h"
#include "motecrypt/lattice/mldsa_poly.h"

/* For a value below 2 q. */
static inline uint32_t below_q(uint32_t value) {
    return value >= MOTE_MLDSA_Q ? value - MOTE_MLDSA_Q : value;
}

/* Any value, to below 2^23 + 2^22. The shifts are those that an 8-bit core does quickly. */
static inline uint32_t folded(uint32_t value) {
    uint16_t top = (uint16_t)(value >> 16) >> 7;
    return (value & 0x7fffff) + (uint32_t)top * 8191U;
}

void mote_mldsa_multiply_vartime(mote_mldsa_poly *a, const mote_mldsa_poly *b) {
    mote_mldsa_batch batch;
    for (size_t at = 0; at < sizeof *a; at += sizeof batch) {
        uint8_t *own = a->bytes + at;
        for (uint8_t i = 0; i != sizeof batch; i += 3) {
            mote_mldsa_store(batch.bytes + i, below_q(below_q(mote_mldsa_load(own + i))));
        }
        mote_clear_words(own, sizeof batch);
        mote_mldsa_accumulate_vartime(own, b->bytes + at, batch.bytes, MOTE_MLDSA_BATCH);
    }
}

/* Backwards, so that no coefficient lands on a number that is still to be read. With its shift,
 * each number lies within three bytes. */
bool mote_mldsa_unpack_vartime(mote_mldsa_poly *poly, uint8_t bits, uint32_t center,
                               uint32_t bound) {
    uint32_t mask = ((uint32_t)1 << bits) - 1;
    uint32_t least = MOTE_MLDSA_Q - bound + 1;
    uint32_t span = 2 * bound - 1;
    unsigned bit = (unsigned)MOTE_MLDSA_N * bits;
    center += MOTE_MLDSA_Q;
    for (uint8_t *to = poly->bytes + sizeof *poly; bit != 0;) {
        bit -= bits;
        to -= 3;
        uint32_t value = center - (mote_mldsa_load(poly->bytes + bit / 8) >> bit % 8 & mask);
        if (value - least >= span) {
            return false;
        }
        mote_mldsa_store(to, value);
    }
    return true;
}

void mote_mldsa_round_vartime(uint8_t *out, const mote_mldsa_poly *poly, uint8_t halves) {
    uint32_t gamma2 = halves == 32 ? (MOTE_MLDSA_Q - 1) / 32 : (MOTE_MLDSA_Q - 1) / 88;
    for (const uint8_t *from = poly->bytes; from != poly->bytes + sizeof *poly; from += 3) {
        uint32_t value = below_q(folded(folded(mote_mldsa_load(from) << 8) << 8));
        /* As q is just below 2^23, this is short by at most two. */
        uint8_t count = (uint8_t)((uint8_t)(value >> 16) * (unsigned)halves >> 7);
        uint32_t multiple = count * gamma2;
        *out++ = (uint8_t)(count + (value > multiple) + (value > multiple + gamma2));
    }
}
