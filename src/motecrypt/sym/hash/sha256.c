/* SHA-256, from FIPS 180-4. */
#include "motecrypt/core/ct.h"
#include "motecrypt/sym/hash/hash_inner.h"
#include "motecrypt/sym/hash/hash_words.h"

/* The fractions of the cube roots of the first 64 primes. */
const uint32_t mote_sha256_rounds[64] MOTE_KERNEL_TABLE(sha256) = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static inline uint32_t rotate(uint32_t word, unsigned bits) {
    return word >> bits | word << (32 - bits);
}

mote_status mote_sha256_compress_portable(uint32_t *state, void *block) {
    uint32_t *w = block; /* the last 16 words of the schedule */
    uint32_t a = state[0];
    uint32_t b = state[1];
    uint32_t c = state[2];
    uint32_t d = state[3];
    uint32_t e = state[4];
    uint32_t f = state[5];
    uint32_t g = state[6];
    uint32_t h = state[7];
    mote_md_load_words(block);
    unsigned i = 0;
    for (; i < 64; i++) {
        if (i >= 16) {
            uint32_t early = w[(i + 1) % 16];
            uint32_t late = w[(i + 14) % 16];
            w[i % 16] += w[(i + 9) % 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                         (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
        }
        uint32_t sum = mote_flash_word(&mote_sha256_rounds[i]);
        sum += w[i % 16] + h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (g ^ (e & (f ^ g)));
        h = g;
        g = f;
        f = e;
        e = d + sum;
        sum += (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) | (c & (a | b)));
        d = c;
        c = b;
        b = a;
        a = sum;
    }
    if (MOTE_HARDEN && mote_ct_opaque((mote_limb)i) != 64) { /* 16 rounds can be steered */
        return MOTE_ERR_FAULT;
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
    state[4] += e;
    state[5] += f;
    state[6] += g;
    state[7] += h;
    return MOTE_OK;
}

const mote_hash mote_sha256 MOTE_FLASH = MOTE_SHA256_OVER(mote_sha256_compress, NULL);
