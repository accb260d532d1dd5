/* The sponge of FIPS 202. Nothing here checks its arguments or wipes the stack. Whole lanes of 8
 * bytes go fastest. A call takes about 75 bytes of stack on AVR and MSP430. On 32-bit cores it
 * takes up to about 320, or 180 at unroll=0. mote_stack_wipe is deeper on all. */
#ifndef MOTE_SPONGE_H
#define MOTE_SPONGE_H

#include "motecrypt/sym/hash/sponge_layout.h"

enum {
    MOTE_RATE_SHAKE128 = 168,
    MOTE_RATE_SHAKE256 = 136,
    MOTE_RATE_SHA3_256 = 136,
    MOTE_RATE_SHA3_512 = 72
};

/* The bits that tell the functions apart, and the first bit of the padding. */
enum {
    MOTE_SUFFIX_SHA3 = 0x06,
    MOTE_SUFFIX_SHAKE = 0x1f
};

void mote_sponge_start(mote_sponge *sponge, uint8_t rate);
/* Permutes whenever a block is full. */
void mote_sponge_absorb(mote_sponge *sponge, const uint8_t *data, size_t length);
/* Ends the input, without permuting. */
void mote_sponge_pad(mote_sponge *sponge, uint8_t suffix);
/* Permutes before the first byte of each block. */
void mote_sponge_squeeze(mote_sponge *sponge, uint8_t *out, size_t length);

#endif
