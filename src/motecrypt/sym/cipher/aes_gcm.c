/* AES-128-GCM, over mote_aes128 or over the AES that aes_columns.h describes. */
#include "motecrypt/sym/aead.h"
#include "motecrypt/sym/cipher/aes.h"
#include "motecrypt/sym/cipher/aes_columns.h"
#include "motecrypt/sym/cipher/stream_aead.h"

#if MOTE_AES_COLUMNS

#define SCHEDULE_WORDS (4 * (MOTE_AES_ROUNDS + 1))

/* Each takes row 0 from a, row 1 from b and so on, which is ShiftRows. */
#define MIXED(a, b, c, d)                                                                          \
    (mote_aes_columns[(a) & 0xff] ^ mote_rotate_left(mote_aes_columns[(b) >> 8 & 0xff], 8) ^       \
     mote_rotate_left(mote_aes_columns[(c) >> 16 & 0xff], 16) ^                                    \
     mote_rotate_left(mote_aes_columns[(d) >> 24], 24))

/* Rows 1 and 2 of an entry are the S-box itself. */
static uint32_t substituted(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return (mote_aes_columns[a & 0xff] >> 8 & 0xff) | (mote_aes_columns[b >> 8 & 0xff] & 0xff00) |
           (mote_aes_columns[c >> 16 & 0xff] & 0xff0000) | mote_aes_columns[d >> 24] >> 8 << 24;
}

static mote_status expand_columns(void *state, const uint8_t *key) {
    uint32_t *words = state;
    uint32_t constant = 1;
    for (size_t i = 0; i < 4; i++) {
        words[i] = mote_load_le32(key + 4 * i);
    }
    for (size_t i = 4; i < SCHEDULE_WORDS; i++) {
        uint32_t last = words[i - 1];
        if (i % 4 == 0) {
            last = mote_rotate_left(substituted(last, last, last, last), 24) ^ constant;
            constant = constant == 0x80 ? 0x1b : constant << 1;
        }
        words[i] = words[i - 4] ^ last;
    }
    return MOTE_OK;
}

static mote_status encrypt_columns(void *state, uint8_t *blocks, uint8_t count) {
    for (; count > 0; count--, blocks += MOTE_AES_BLOCK_BYTES) {
        uint8_t *bytes = MOTE_WORD_ALIGNED(blocks);
        const uint32_t *key = state;
        const uint32_t *last_key = key + SCHEDULE_WORDS - 4;
        uint32_t a = mote_load_le32(bytes) ^ key[0], b = mote_load_le32(bytes + 4) ^ key[1];
        uint32_t c = mote_load_le32(bytes + 8) ^ key[2], d = mote_load_le32(bytes + 12) ^ key[3];
        for (key += 4; key != last_key; key += 4) {
            uint32_t first = MIXED(a, b, c, d) ^ key[0];
            uint32_t second = MIXED(b, c, d, a) ^ key[1];
            uint32_t third = MIXED(c, d, a, b) ^ key[2];
            d = MIXED(d, a, b, c) ^ key[3];
            a = first, b = second, c = third;
        }
        mote_store_le32(bytes, substituted(a, b, c, d) ^ key[0]);
        mote_store_le32(bytes + 4, substituted(b, c, d, a) ^ key[1]);
        mote_store_le32(bytes + 8, substituted(c, d, a, b) ^ key[2]);
        mote_store_le32(bytes + 12, substituted(d, a, b, c) ^ key[3]);
    }
    return MOTE_OK;
}

static const mote_block_cipher by_columns MOTE_FLASH = {
    .key_bytes = MOTE_CCM_KEY_BYTES,
    .state_bytes = SCHEDULE_WORDS * sizeof(uint32_t),
    .set_key = expand_columns,
    .encrypt = encrypt_columns,
};

const mote_aead mote_aes128_gcm MOTE_FLASH = MOTE_GCM_OVER(&by_columns, MOTE_CCM_KEY_BYTES);

#else

const mote_aead mote_aes128_gcm MOTE_FLASH = MOTE_GCM_OVER(&mote_aes128, MOTE_CCM_KEY_BYTES);

#endif
