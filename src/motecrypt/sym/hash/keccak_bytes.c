/* The bytes of a Keccak state that is in the plain order. */
#include "motecrypt/arch/keccak_kernels.h"
#include "motecrypt/sym/hash/hash_words.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

void mote_keccak_add_portable(uint32_t *state, size_t at, const uint8_t *data, size_t length) {
    uint8_t *to = (uint8_t *)state + at;
    const uint8_t *end = data + length;
#if MOTE_UNROLL > 0 && MOTE_NATIVE_LIMB_BITS >= 32
    for (uint32_t *word = state + at / 4; at % 4 == 0 && end - data >= 4; data += 4, to += 4) {
        *word++ ^=
            data[0] | (uint32_t)data[1] << 8 | (uint32_t)data[2] << 16 | (uint32_t)data[3] << 24;
    }
#endif
    while (data != end) {
        *to++ ^= *data++;
    }
}

void mote_keccak_read_portable(const uint32_t *state, size_t at, uint8_t *out, size_t length) {
    if (MOTE_UNROLL > 0 && MOTE_NATIVE_LIMB_BITS > 8) {
        mote_hash_copy(out, (const uint8_t *)state + at, length);
    } else {
        memcpy(out, (const uint8_t *)state + at, length);
    }
}

#else

void mote_keccak_add_portable(uint32_t *state, size_t at, const uint8_t *data, size_t length) {
    for (; length > 0; length--, at++) {
        state[at / 4] ^= (uint32_t)*data++ << (at % 4 * 8);
    }
}

void mote_keccak_read_portable(const uint32_t *state, size_t at, uint8_t *out, size_t length) {
    for (; length > 0; length--, at++) {
        *out++ = (uint8_t)(state[at / 4] >> (at % 4 * 8));
    }
}

#endif
