#include "motecrypt/sym/hash/sponge.h"

#include "motecrypt/core/memory.h"

static uint64_t rotate(uint64_t lane, unsigned bits) {
    return lane << (bits & 63U) | lane >> (-bits & 63U);
}

/* FIPS 202, 3.2. */
static void permute(uint32_t *state) {
    uint64_t a[25];
    uint64_t c[5];
    for (unsigned i = 0; i < 25; i++) {
        a[i] = (uint64_t)state[2 * i + 1] << 32 | state[2 * i];
    }
    uint8_t lfsr = 1;
    for (unsigned round = 0; round < 24; round++) {
        for (unsigned x = 0; x < 5; x++) {
            c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
        }
        for (unsigned i = 0; i < 25; i++) {
            a[i] ^= c[(i + 4) % 5] ^ rotate(c[(i + 1) % 5], 1);
        }
        uint64_t carried = a[1];
        for (unsigned t = 0, x = 1, y = 0; t < 24; t++) {
            unsigned row = (2 * x + 3 * y) % 5;
            x = y, y = row;
            uint64_t next = a[x + 5 * y];
            a[x + 5 * y] = rotate(carried, (t + 1) * (t + 2) / 2);
            carried = next;
        }
        for (unsigned y = 0; y < 25; y += 5) {
            memcpy(c, a + y, sizeof c);
            for (unsigned x = 0; x < 5; x++) {
                a[y + x] ^= ~c[(x + 1) % 5] & c[(x + 2) % 5];
            }
        }
        for (unsigned j = 0; j < 7; j++) {
            a[0] ^= (uint64_t)(lfsr & 1U) << ((1U << j) - 1);
            lfsr = (uint8_t)(lfsr << 1 ^ (lfsr >> 7) * 0x71);
        }
    }
    for (unsigned i = 0; i < 50; i++) {
        state[i] = (uint32_t)(a[i / 2] >> (i % 2 * 32));
    }
}

static void add_byte(mote_sponge *sponge, uint8_t at, uint8_t byte) {
    sponge->state[at / 4] ^= (uint32_t)byte << (at % 4 * 8);
}

void mote_sponge_start(mote_sponge *sponge, uint8_t rate) {
    memset(sponge, 0, sizeof *sponge);
    sponge->rate = rate;
}

void mote_sponge_absorb(mote_sponge *sponge, const uint8_t *data, size_t length) {
    for (; length > 0; length--) {
        add_byte(sponge, sponge->at++, *data++);
        if (sponge->at == sponge->rate) {
            permute(sponge->state);
            sponge->at = 0;
        }
    }
}

void mote_sponge_pad(mote_sponge *sponge, uint8_t suffix) {
    add_byte(sponge, sponge->at, suffix);
    add_byte(sponge, (uint8_t)(sponge->rate - 1), 0x80);
    sponge->at = sponge->rate;
}

void mote_sponge_squeeze(mote_sponge *sponge, uint8_t *out, size_t length) {
    for (; length > 0; length--, sponge->at++) {
        if (sponge->at == sponge->rate) {
            permute(sponge->state);
            sponge->at = 0;
        }
        *out++ = (uint8_t)(sponge->state[sponge->at / 4] >> (sponge->at % 4 * 8));
    }
}
