/* Version 1 of the text that `motecrypt header` writes. Files in that format must keep compiling,
 * at any limb size and under any switches, so the names here never change their meaning. They are
 * for those files alone.
 *
 * A table's points are the entries of a mote_comb and then the key: plain x and y, each as 32-bit
 * words from the least significant up, in pairs and then a last odd one. */
#ifndef MOTE_SCHEME_KEY_HEADER_V1_H
#define MOTE_SCHEME_KEY_HEADER_V1_H

#include "motecrypt/core/flash_byte.h"
#include "motecrypt/mp/limb_words.h"
#include "motecrypt/scheme/ec_table.h"

#define MOTE_V1_BYTES(name) static const uint8_t mote_bytes_of_##name[] MOTE_FLASH

/* The bytes of `name`, as a pointer into flash and a length. */
#define MOTE_V1_SPAN(name) mote_bytes_of_##name, sizeof mote_bytes_of_##name

/* Curve keys are imported from RAM. On an AVR the library reads them, since it knows their page. */
static inline void mote_v1_fetch(uint8_t *to, const uint8_t *from, size_t size) {
#ifdef __AVR__
    mote_flash_copy(to, from, size);
#else
    size_t i; /* nesC is C89 */
    for (i = 0; i < size; i++) {
        to[i] = mote_flash_byte(from + i);
    }
#endif
}

#define MOTE_V1_PAIR MOTE_WORDS
#define MOTE_V1_WORD MOTE_WORD

#define MOTE_V1_POINTS(name) static const mote_limb mote_points_of_##name[] MOTE_FLASH

/* The initialiser of the mote_ec_table over those points. */
#define MOTE_V1_TABLE(name, curve, teeth, blocks, spacing, careful)                                \
    {                                                                                              \
        &(curve), {                                                                                \
            mote_points_of_##name, teeth, blocks, spacing, careful, MOTE_COMB_IN_FLASH             \
        }                                                                                          \
    }

#endif
