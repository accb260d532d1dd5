#include "motecrypt/sym/cipher/chacha20.h"

#include "motecrypt/core/words.h"
#include "motecrypt/sym/cipher/stream_aead.h"

enum {
    KEY_AT = 4,
    COUNTER_AT = 12,
    NONCE_AT = 13
};

/* Under -Os a call for each would double the time. */
#if MOTE_BY_WORDS
#define UNROLLED __attribute__((always_inline))
#else
#define UNROLLED
#endif

static inline UNROLLED void quarter_round(uint32_t *x, uint8_t i, uint8_t j, uint8_t k, uint8_t l) {
    uint32_t a = x[i], b = x[j], c = x[k], d = x[l];
    a += b, d = mote_rotate_left(d ^ a, 16);
    c += d, b = mote_rotate_left(b ^ c, 12);
    a += b, d = mote_rotate_left(d ^ a, 8);
    c += d, b = mote_rotate_left(b ^ c, 7);
    x[i] = a, x[j] = b, x[k] = c, x[l] = d;
}

void mote_chacha20_rounds_portable(uint32_t *x) {
    for (uint8_t round = 0; round < 20; round += 2) {
        quarter_round(x, 0, 4, 8, 12);
        quarter_round(x, 1, 5, 9, 13);
        quarter_round(x, 2, 6, 10, 14);
        quarter_round(x, 3, 7, 11, 15);
        quarter_round(x, 3, 4, 9, 14);
        quarter_round(x, 2, 7, 8, 13);
        quarter_round(x, 1, 6, 11, 12);
        quarter_round(x, 0, 5, 10, 15);
    }
}

static void load_words(uint32_t *words, const uint8_t *bytes, uint8_t count) {
    for (; count > 0; count--, bytes += 4) {
        *words++ = mote_load_le32(bytes);
    }
}

void mote_chacha20_start(mote_chacha20 *chacha, const uint8_t *key, const uint8_t *nonce) {
    static const uint32_t constants[KEY_AT]
        MOTE_FLASH = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}; /* "expand 32-byte k" */
    mote_flash_copy_words(chacha->input, constants, sizeof constants);
    load_words(chacha->input + KEY_AT, key, COUNTER_AT - KEY_AT);
    chacha->input[COUNTER_AT] = 0;
    load_words(chacha->input + NONCE_AT, nonce, MOTE_CHACHA20_WORDS - NONCE_AT);
}

uint8_t *mote_chacha20_next(mote_chacha20 *chacha) {
    mote_copy_words(chacha->stream, chacha->input, sizeof chacha->stream);
    mote_chacha20_rounds(chacha->stream);
    const uint32_t *input = chacha->input;
    for (uint32_t *word = chacha->stream; word != chacha->stream + MOTE_CHACHA20_WORDS; word++) {
        mote_store_le32(MOTE_WORD_ALIGNED(word), *word + *input++);
    }
    chacha->input[COUNTER_AT]++;
    return (uint8_t *)chacha->stream;
}
