/* Which AES runs under mote_aes128_gcm. */
#ifndef MOTE_AES_COLUMNS_H
#define MOTE_AES_COLUMNS_H

#include "motecrypt/core/compiler.h"
#include "motecrypt/core/config.h"

/* Looking up whole columns is quicker than slicing, on a wide core where a secret may index
 * memory. */
#if !MOTE_DATA_CACHE && MOTE_LIMB_BITS >= 32 && MOTE_UNROLL > 0
#define MOTE_AES_COLUMNS 1
#else
#define MOTE_AES_COLUMNS 0
#endif

/* MixColumns of a column that has S(i) in row 0, which is the lowest byte, and zeros below. */
extern const uint32_t mote_aes_columns[256];

#endif
