/* Polynomials to and from bytes: packing, compression and sampling (FIPS 203, 4.2). */
#include "motecrypt/lattice/mlkem_poly.h"

static inline uint16_t first_packed(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | (bytes[1] & 15U) << 8);
}

static inline uint16_t second_packed(const uint8_t *bytes) {
    return (uint16_t)(bytes[1] >> 4 | bytes[2] << 4);
}

void mote_mlkem_pack_portable(uint8_t *out, const uint16_t *poly, unsigned count) {
    for (const uint16_t *end = poly + count; poly != end; poly += 2, out += 3) {
        uint16_t first = poly[0];
        uint16_t second = (uint16_t)(poly[1] << 4);
        out[0] = (uint8_t)first;
        out[1] = (uint8_t)(first >> 8 | second);
        out[2] = (uint8_t)(second >> 8);
    }
}

void mote_mlkem_unpack_portable(uint16_t *poly, const uint8_t *bytes, unsigned count) {
    for (const uint16_t *end = poly + count; poly != end; poly += 2, bytes += 3) {
        uint16_t first = first_packed(bytes);
        poly[1] = second_packed(bytes);
        poly[0] = first;
    }
}

bool mote_mlkem_is_reduced(const uint8_t *bytes, unsigned count) {
    for (; count > 0; count -= 2, bytes += 3) {
        if (first_packed(bytes) >= MOTE_MLKEM_Q || second_packed(bytes) >= MOTE_MLKEM_Q) {
            return false;
        }
    }
    return true;
}

uint16_t *mote_mlkem_sample_uniform_portable(uint16_t *out, const uint8_t *bytes, unsigned count) {
    for (; count > 0; count -= 2, bytes += 3) {
        uint16_t first = first_packed(bytes);
        uint16_t second = second_packed(bytes);
        if (first < MOTE_MLKEM_Q) {
            *out++ = first;
        }
        if (second < MOTE_MLKEM_Q) {
            *out++ = second;
        }
    }
    return out;
}

void mote_mlkem_sample_noise_portable(uint16_t *poly, const uint8_t *bytes, unsigned count,
                                      uint8_t eta, bool adds) {
    const uint16_t *end = poly + count;
    uint16_t kept = adds ? 0xffff : 0;
    if (eta == 2) {
        for (; poly != end; poly += 2) {
            uint8_t bits = *bytes++;
            uint8_t sums = (uint8_t)((bits & 0x55) + (bits >> 1 & 0x55));
            uint8_t samples = (uint8_t)(0x22 + (sums & 0x33) - (sums >> 2 & 0x33)); /* plus 2 */
            poly[0] = (uint16_t)((poly[0] & kept) + (samples & 15U) + (MOTE_MLKEM_Q - 2));
            poly[1] = (uint16_t)((poly[1] & kept) + (samples >> 4) + (MOTE_MLKEM_Q - 2));
        }
        return;
    }
    for (; poly != end; bytes += 3) {
        uint16_t halves[2] = {first_packed(bytes), second_packed(bytes)};
        for (uint8_t i = 0; i < 2; i++, poly += 2) {
            uint16_t bits = halves[i];
            uint16_t sums = (uint16_t)((bits & 01111) + (bits >> 1 & 01111) + (bits >> 2 & 01111));
            uint16_t samples = (uint16_t)(0303 + (sums & 0707) - (sums >> 3 & 0707)); /* plus 3 */
            poly[0] = (uint16_t)((poly[0] & kept) + (samples & 7U) + (MOTE_MLKEM_Q - 3));
            poly[1] = (uint16_t)((poly[1] & kept) + (samples >> 6) + (MOTE_MLKEM_Q - 3));
        }
    }
}

mote_mlkem_factor mote_mlkem_compression_factor(uint8_t bits) {
    return bits == 1    ? MOTE_MLKEM_FACTOR(1 << 1)
           : bits == 4  ? MOTE_MLKEM_FACTOR(1 << 4)
           : bits == 5  ? MOTE_MLKEM_FACTOR(1 << 5)
           : bits == 10 ? MOTE_MLKEM_FACTOR(1 << 10)
                        : MOTE_MLKEM_FACTOR(1 << 11);
}

/* The quotient of 2^d x by q follows from the remainder r: modulo 2^d it is -r / q, and -1 / q is
 * 3327. It is rounded up from r = 1665, where r + 383 reaches 2^11. */
void mote_mlkem_compress_portable(uint8_t *out, const uint16_t *poly, unsigned count,
                                  uint8_t bits) {
    uint16_t mask = (uint16_t)((1U << bits) - 1);
    uint32_t waiting = 0;
    uint_fast8_t held = 0;
    for (const uint16_t *end = poly + count; poly != end; poly++) {
        unsigned rounded = (unsigned)mote_mlkem_product(*poly, 3327) + ((*poly + 383U) >> 11);
        waiting |= (uint32_t)(rounded & mask) << held;
        for (held = (uint_fast8_t)(held + bits); held >= 8; held -= 8, waiting >>= 8) {
            *out++ = (uint8_t)waiting;
        }
    }
}

void mote_mlkem_add_decompressed_portable(uint16_t *poly, const uint8_t *bytes, unsigned count,
                                          uint8_t bits) {
    uint16_t mask = (uint16_t)(0xffff0000UL >> bits);
    uint32_t window = 0; /* the last 24 bits that were read, of which the top `held` are unused */
    uint_fast8_t held = 0;
    for (const uint16_t *end = poly + count; poly != end; poly++) {
        for (; held < bits; held += 8) {
            window = window >> 8 | (uint32_t)*bytes++ << 16;
        }
        held = (uint_fast8_t)(held - bits);
        uint16_t fraction = (uint16_t)((window << held) >> 8) & mask;
        *poly = (uint16_t)(*poly + ((mote_mlkem_product(fraction, MOTE_MLKEM_Q) + 0x8000U) >> 16));
    }
}
