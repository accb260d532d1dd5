/* Constants written once for every limb size. Key headers include this, also from nesC, which
 * cannot parse the library's own inline functions. */
#ifndef MOTE_LIMB_WORDS_H
#define MOTE_LIMB_WORDS_H

#include "motecrypt/core/config.h"

/* MOTE_WORDS(low, high) spells two 32-bit words as limbs, and MOTE_WORD a last odd one. */
#if MOTE_LIMB_BITS == 8
#define MOTE_WORD(w) (w##UL & 0xff), (w##UL >> 8 & 0xff), (w##UL >> 16 & 0xff), (w##UL >> 24)
#elif MOTE_LIMB_BITS == 16
#define MOTE_WORD(w) (w##UL & 0xffff), (w##UL >> 16)
#else
#define MOTE_WORD(w) w##UL
#endif

#if MOTE_LIMB_BITS == 64
#define MOTE_WORDS(low, high) (high##ULL << 32 | low##ULL)
#else
#define MOTE_WORDS(low, high) MOTE_WORD(low), MOTE_WORD(high)
#endif

#endif
