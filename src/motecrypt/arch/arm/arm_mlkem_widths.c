/* Picks the kernel of arm_mlkem_bytes.S for a width. The rarer widths go to the twins. */
#include "motecrypt/lattice/mlkem_poly.h"

#ifdef MOTE_MLKEM_BY_WORDS

typedef void to_bytes(uint8_t *out, const uint16_t *poly, unsigned count);
typedef void from_bytes(uint16_t *poly, const uint8_t *bytes, unsigned count);
to_bytes MOTE_MLKEM_KERNEL(compress_1), MOTE_MLKEM_KERNEL(compress_4),
    MOTE_MLKEM_KERNEL(compress_10);
from_bytes MOTE_MLKEM_KERNEL(decompress_1), MOTE_MLKEM_KERNEL(decompress_4),
    MOTE_MLKEM_KERNEL(decompress_10), MOTE_MLKEM_KERNEL(set_noise), MOTE_MLKEM_KERNEL(add_noise);

void mote_mlkem_compress(uint8_t *out, const uint16_t *poly, unsigned count, uint8_t bits) {
    if (bits == 10) {
        MOTE_MLKEM_KERNEL(compress_10)(out, poly, count);
    } else if (bits == 4) {
        MOTE_MLKEM_KERNEL(compress_4)(out, poly, count);
    } else if (bits == 1) {
        MOTE_MLKEM_KERNEL(compress_1)(out, poly, count);
    } else {
        mote_mlkem_compress_portable(out, poly, count, bits);
    }
}

void mote_mlkem_add_decompressed(uint16_t *poly, const uint8_t *bytes, unsigned count,
                                 uint8_t bits) {
    if (bits == 10) {
        MOTE_MLKEM_KERNEL(decompress_10)(poly, bytes, count);
    } else if (bits == 4) {
        MOTE_MLKEM_KERNEL(decompress_4)(poly, bytes, count);
    } else if (bits == 1) {
        MOTE_MLKEM_KERNEL(decompress_1)(poly, bytes, count);
    } else {
        mote_mlkem_add_decompressed_portable(poly, bytes, count, bits);
    }
}

void mote_mlkem_sample_noise(uint16_t *poly, const uint8_t *bytes, unsigned count, uint8_t eta,
                             bool adds) {
    if (eta != 2) {
        mote_mlkem_sample_noise_portable(poly, bytes, count, eta, adds);
    } else if (adds) {
        MOTE_MLKEM_KERNEL(add_noise)(poly, bytes, count);
    } else {
        MOTE_MLKEM_KERNEL(set_noise)(poly, bytes, count);
    }
}

#endif
