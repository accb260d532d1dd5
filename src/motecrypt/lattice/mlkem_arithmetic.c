/* The twins of the kernels that multiply. */
#include "motecrypt/core/flash.h"
#include "motecrypt/lattice/mlkem_poly.h"

static mote_mlkem_factor root_at(const mote_mlkem_factor *address) {
    mote_mlkem_factor root;
    MOTE_FLASH_LOAD(root, *address);
    return root;
}

void mote_mlkem_forward_layer_portable(uint16_t *poly, const mote_mlkem_factor *roots,
                                       unsigned distance) {
    for (const uint16_t *end = poly + MOTE_MLKEM_N; poly != end; poly += distance) {
        mote_mlkem_factor root = root_at(roots++);
        for (const uint16_t *middle = poly + distance; poly != middle; poly++) {
            uint16_t a = poly[0];
            uint16_t product = mote_mlkem_times(poly[distance], root);
            poly[0] = (uint16_t)(a + product);
            poly[distance] = (uint16_t)(a + MOTE_MLKEM_Q - product);
        }
    }
}

void mote_mlkem_inverse_layer_portable(uint16_t *poly, const mote_mlkem_factor *roots,
                                       unsigned distance) {
    for (const uint16_t *end = poly + MOTE_MLKEM_N; poly != end; poly += distance) {
        mote_mlkem_factor root = root_at(--roots);
        for (const uint16_t *middle = poly + distance; poly != middle; poly++) {
            uint16_t a = poly[0];
            uint16_t b = poly[distance];
            poly[0] = (uint16_t)(a + b);
            poly[distance] = mote_mlkem_times((uint16_t)(b + 8 * MOTE_MLKEM_Q - a), root);
        }
    }
}

void mote_mlkem_scale_portable(uint16_t *poly, unsigned count, mote_mlkem_factor factor) {
    for (const uint16_t *end = poly + count; poly != end; poly++) {
        *poly = mote_mlkem_times(*poly, factor);
    }
}

void mote_mlkem_multiply_add_portable(uint16_t *sum, const uint16_t *a, const uint8_t *packed_b,
                                      const mote_mlkem_factor *roots, unsigned pairs) {
    for (; pairs > 0; pairs--, sum += 2, a += 2, packed_b += 3) {
        uint16_t b0 = (uint16_t)(packed_b[0] | (packed_b[1] & 15U) << 8);
        uint16_t b1 = (uint16_t)(packed_b[1] >> 4 | packed_b[2] << 4);
        uint16_t turned = mote_mlkem_times(a[1], root_at(roots++));
        uint32_t even = mote_mlkem_product(a[0], b0) + mote_mlkem_product(turned, b1);
        uint32_t odd = mote_mlkem_product(a[0], b1) + mote_mlkem_product(a[1], b0);
        sum[0] = (uint16_t)(sum[0] + mote_mlkem_reduce(even));
        sum[1] = (uint16_t)(sum[1] + mote_mlkem_reduce(odd));
    }
}
