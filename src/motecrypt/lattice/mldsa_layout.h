/* Private: a polynomial of ML-DSA. */
#ifndef MOTE_MLDSA_LAYOUT_H
#define MOTE_MLDSA_LAYOUT_H

#include "motecrypt/core/compiler.h"

#define MOTE_MLDSA_N 256

/* A coefficient is three bytes, the least significant first. */
typedef union {
    uint8_t bytes[3 * MOTE_MLDSA_N];
    uint32_t aligned;
} mote_mldsa_poly;

#endif
