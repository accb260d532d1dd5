#include "motecrypt/sym/hash/sponge.h"

#include "motecrypt/arch/keccak_kernels.h"
#include "motecrypt/core/words.h"

void mote_sponge_start(mote_sponge *sponge, uint8_t rate) {
    mote_clear_words(sponge->state, sizeof sponge->state);
    sponge->rate = rate;
    sponge->at = 0;
}

/* As much of `length` as the block has left. */
static size_t part_of(const mote_sponge *sponge, size_t length) {
    uint8_t left = (uint8_t)(sponge->rate - sponge->at);
    return length < left ? length : left;
}

static void permute_if_full(mote_sponge *sponge) {
    if (sponge->at == sponge->rate) {
        sponge->at = 0;
        mote_keccak_permute(sponge->state);
    }
}

MOTE_NOINLINE void mote_sponge_absorb(mote_sponge *sponge, const uint8_t *data, size_t length) {
    while (length > 0) {
        size_t part = part_of(sponge, length);
        mote_keccak_add(sponge->state, sponge->at, data, part);
        sponge->at = (uint8_t)(sponge->at + part);
        data += part;
        length -= part;
        permute_if_full(sponge);
    }
}

MOTE_NOINLINE void mote_sponge_pad(mote_sponge *sponge, uint8_t suffix) {
    mote_keccak_add(sponge->state, sponge->at, &suffix, 1);
    suffix = 0x80;
    mote_keccak_add(sponge->state, sponge->rate - 1U, &suffix, 1);
    sponge->at = sponge->rate;
}

MOTE_NOINLINE void mote_sponge_squeeze(mote_sponge *sponge, uint8_t *out, size_t length) {
    while (length > 0) {
        permute_if_full(sponge);
        size_t part = part_of(sponge, length);
        mote_keccak_read(sponge->state, sponge->at, out, part);
        sponge->at = (uint8_t)(sponge->at + part);
        out += part;
        length -= part;
    }
}
