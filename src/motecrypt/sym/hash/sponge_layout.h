/* Private: the state of a Keccak sponge. */
#ifndef MOTE_SPONGE_LAYOUT_H
#define MOTE_SPONGE_LAYOUT_H

#include "motecrypt/core/compiler.h"

typedef struct {
    uint32_t state[50]; /* in the order that suits the core: only sponge.h reads it */
    uint8_t rate;
    uint8_t at; /* bytes of this block that are absorbed or squeezed */
} mote_sponge;

#endif
