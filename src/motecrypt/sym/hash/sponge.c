#include "motecrypt/sym/hash/sponge.h"

#include "motecrypt/arch/keccak_kernels.h"
#include "motecrypt/core/scratch.h"
#include "motecrypt/core/words.h"

void mote_sponge_start(mote_sponge *sponge, uint8_t rate) {
    mote_clear_words(sponge->state, sizeof sponge->state);
    sponge->rate = rate;
    sponge->at = 0;
}

/* The next three stay functions, so that a stack wipe in their caller reaches all that they used.
 */
MOTE_NOINLINE void mote_sponge_absorb(mote_sponge *sponge, const uint8_t *data, size_t length) {
    size_t at = sponge->at;
    for (size_t left; length >= (left = sponge->rate - at); at = 0) {
        mote_keccak_add(sponge->state, at, data, left);
        data += left;
        length -= left;
        mote_keccak_permute(sponge->state);
    }
    sponge->at = (uint8_t)(at + length);
    if (length > 0) {
        mote_keccak_add(sponge->state, at, data, length);
    }
    MOTE_FORGET_SCRATCH();
}

MOTE_NOINLINE void mote_sponge_pad(mote_sponge *sponge, uint8_t suffix) {
    mote_keccak_add(sponge->state, sponge->at, &suffix, 1);
    suffix = 0x80;
    mote_keccak_add(sponge->state, sponge->rate - 1U, &suffix, 1);
    sponge->at = sponge->rate;
    MOTE_FORGET_SCRATCH();
}

MOTE_NOINLINE void mote_sponge_squeeze(mote_sponge *sponge, uint8_t *out, size_t length) {
    size_t at = sponge->at;
    for (size_t left; length > (left = sponge->rate - at); at = 0) {
        if (left > 0) {
            mote_keccak_read(sponge->state, at, out, left);
            out += left;
            length -= left;
        }
        mote_keccak_permute(sponge->state);
    }
    if (length > 0) {
        sponge->at = (uint8_t)(at + length);
        mote_keccak_read(sponge->state, at, out, length);
    }
    MOTE_FORGET_SCRATCH();
}
