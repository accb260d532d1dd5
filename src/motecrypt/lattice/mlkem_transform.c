/* The number-theoretic transform (FIPS 203, 4.3). */
#include "motecrypt/core/flash.h"
#include "motecrypt/lattice/mlkem_poly.h"

/* 17 to the power of each 7-bit index, with its bits reversed. */
/* clang-format off */
#define FIRST_ROOTS(F) \
    F(1), F(1729), F(2580), F(3289), F(2642), F(630), F(1897), F(848), \
    F(1062), F(1919), F(193), F(797), F(2786), F(3260), F(569), F(1746), \
    F(296), F(2447), F(1339), F(1476), F(3046), F(56), F(2240), F(1333), \
    F(1426), F(2094), F(535), F(2882), F(2393), F(2879), F(1974), F(821), \
    F(289), F(331), F(3253), F(1756), F(1197), F(2304), F(2277), F(2055), \
    F(650), F(1977), F(2513), F(632), F(2865), F(33), F(1320), F(1915), \
    F(2319), F(1435), F(807), F(452), F(1438), F(2868), F(1534), F(2402), \
    F(2647), F(2617), F(1481), F(648), F(2474), F(3110), F(1227), F(910)
#define LAST_ROOTS(F) \
    F(17), F(2761), F(583), F(2649), F(1637), F(723), F(2288), F(1100), \
    F(1409), F(2662), F(3281), F(233), F(756), F(2156), F(3015), F(3050), \
    F(1703), F(1651), F(2789), F(1789), F(1847), F(952), F(1461), F(2687), \
    F(939), F(2308), F(2437), F(2388), F(733), F(2337), F(268), F(641), \
    F(1584), F(2298), F(2037), F(3220), F(375), F(2549), F(2090), F(1645), \
    F(1063), F(319), F(2773), F(757), F(2099), F(561), F(2466), F(2594), \
    F(2804), F(1092), F(403), F(1026), F(1143), F(2150), F(2775), F(886), \
    F(1722), F(1212), F(1874), F(1029), F(2110), F(2935), F(885), F(2154)
/* clang-format on */
#define BOTH_SIGNS(root) MOTE_MLKEM_FACTOR(root), MOTE_MLKEM_FACTOR(MOTE_MLKEM_Q - (root))

static const mote_mlkem_factor layer_roots[MOTE_MLKEM_N / 2] MOTE_KERNEL_TABLE(mlkem_layers) = {
    FIRST_ROOTS(MOTE_MLKEM_FACTOR), LAST_ROOTS(MOTE_MLKEM_FACTOR)};

const mote_mlkem_factor mote_mlkem_pair_roots[] MOTE_KERNEL_TABLE(mlkem_pairs) = {
    LAST_ROOTS(BOTH_SIGNS)};

void mote_mlkem_transform(uint16_t *poly) {
    for (uint8_t layer = 0; layer < 7; layer++) {
        mote_mlkem_forward_layer(poly, layer_roots + (1U << layer), 128U >> layer);
    }
}

/* Only sums grow, so few coefficients need reducing. Two layers take the first 2 of each 8 to 16 q,
 * and the others to 2 q. Three more take the first 8 of each 64 to 16 q, and the others to 4 q. */
void mote_mlkem_transform_back(uint16_t *poly) {
    for (uint8_t layer = 0; layer < 7; layer++) {
        mote_mlkem_inverse_layer(poly, layer_roots + (128U >> layer), 2U << layer);
        for (uint16_t *at = poly; layer == 1 && at != poly + MOTE_MLKEM_N; at += 8) {
            at[0] = mote_mlkem_times(at[0], MOTE_MLKEM_ONE);
            at[1] = mote_mlkem_times(at[1], MOTE_MLKEM_ONE);
        }
        for (uint16_t *at = poly; layer == 4 && at != poly + MOTE_MLKEM_N; at += 64) {
            mote_mlkem_scale(at, 8, MOTE_MLKEM_ONE);
        }
    }
}
