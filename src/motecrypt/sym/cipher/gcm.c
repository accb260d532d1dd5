/* GCM (SP 800-38D) over any block cipher's descriptor. */
#include "motecrypt/core/ct.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/core/words.h"
#include "motecrypt/sym/aead.h"
#include "motecrypt/sym/cipher/ghash.h"
#include "motecrypt/sym/cipher/keyed_cipher.h"

#define BLOCK MOTE_CIPHER_BLOCK_BYTES
#define USUAL_NONCE_BYTES 12

typedef struct {
    uint32_t first_block[BLOCK / 4]; /* J0, as bytes */
    uint32_t mask[BLOCK / 4];        /* its encryption */
    mote_ghash ghash;
    mote_keyed_cipher keyed;
} gcm_work;

/* Writes a number of bytes as 64 big-endian bits. */
static void write_bit_length(uint8_t *out, size_t length) {
    out[7] = (uint8_t)(length << 3);
    length >>= 5;
    for (uint8_t i = 7; i-- > 0; length >>= 8) {
        out[i] = (uint8_t)length;
    }
}

/* Hashes two padded strings and their lengths into the cipher's first block, and clears the sum. */
static void hash_both(gcm_work *work, const uint8_t *first, size_t first_length,
                      const uint8_t *second, size_t second_length) {
    uint8_t *block = work->keyed.blocks;
    mote_absorb_padded(mote_ghash_block, &work->ghash, first, first_length);
    mote_absorb_padded(mote_ghash_block, &work->ghash, second, second_length);
    write_bit_length(block, first_length);
    write_bit_length(block + BLOCK / 2, second_length);
    mote_ghash_block(&work->ghash, block);
    for (size_t i = 0; i < 4; i++) {
        mote_store_be32(block + 4 * i, work->ghash.sum[i]);
        work->ghash.sum[i] = 0;
    }
}

/* Finds H, J0 and the mask. With the usual nonce, that is one call of the cipher. */
static void prepare(gcm_work *work, const mote_aead_params *params) {
    uint8_t *blocks = work->keyed.blocks;
    bool usual = params->nonce_length == USUAL_NONCE_BYTES;
    mote_clear_words(blocks, sizeof work->keyed.blocks);
    if (usual) {
        memcpy(blocks, params->nonce, USUAL_NONCE_BYTES);
        blocks[BLOCK - 1] = 1;
    }
    mote_copy_words(work->first_block, blocks, BLOCK);
    mote_cipher_encrypt(&work->keyed, 2);
    mote_ghash_start(&work->ghash, blocks + BLOCK);
    if (!usual) {
        hash_both(work, NULL, 0, params->nonce, params->nonce_length);
        mote_copy_words(work->first_block, blocks, BLOCK);
        mote_cipher_encrypt(&work->keyed, 1);
    }
    mote_copy_words(work->mask, blocks, BLOCK);
}

static void apply_stream(gcm_work *work, uint8_t *out, const uint8_t *in, size_t length) {
    uint8_t *blocks = work->keyed.blocks;
    uint32_t counter = mote_load_be32((const uint8_t *)work->first_block + USUAL_NONCE_BYTES);
    while (length > 0) {
        uint8_t part = length < 2 * BLOCK ? (uint8_t)length : 2 * BLOCK;
        for (uint8_t *block = blocks; block < blocks + part; block += BLOCK) {
            mote_copy_words(block, work->first_block, BLOCK);
            mote_store_be32(block + USUAL_NONCE_BYTES, ++counter);
        }
        mote_cipher_encrypt(&work->keyed, part > BLOCK ? 2 : 1);
        mote_xor_stream(out, in, blocks, part);
        in += part;
        out += part;
        length -= part;
    }
}

static MOTE_NOINLINE mote_status run(gcm_work *work, const mote_aead_params *params, uint8_t *out,
                                     const uint8_t *in, size_t length, bool decrypt) {
    uint8_t *tag = work->keyed.blocks;
    uint8_t tag_length = (uint8_t)params->tag_length;
    prepare(work, params);
    if (!decrypt) {
        apply_stream(work, out, in, length);
    }
    hash_both(work, params->associated, params->associated_length, decrypt ? in : out, length);
    mote_xor_stream(decrypt ? tag : out + length, tag, (const uint8_t *)work->mask, tag_length);
    if (decrypt) {
        if (!mote_declassify(mote_ct_equal_bytes(tag, in + length, tag_length))) {
            return MOTE_ERR_TAG;
        }
        apply_stream(work, out, in, length);
    }
    return MOTE_OK;
}

static MOTE_NOINLINE mote_status run_and_wipe(const mote_block_cipher *cipher,
                                              const mote_aead_params *params, uint8_t *out,
                                              const uint8_t *in, size_t length, bool decrypt) {
    if (!mote_stream_covers(length, UINT32_MAX - 1, BLOCK)) {
        return MOTE_ERR_LENGTH;
    }
    gcm_work work;
    if (cipher == NULL ||
        !mote_cipher_set_key(&work.keyed, cipher, params->key, params->key_length)) {
        return MOTE_ERR_DESCRIPTOR;
    }
    mote_status status = run(&work, params, out, in, length, decrypt);
    if (work.keyed.failed) {
        status = MOTE_ERR_ENGINE;
    }
    mote_stack_wipe();
    mote_wipe(&work, sizeof work);
    return status;
}

mote_status mote_gcm_seal_over(const mote_block_cipher *cipher, const mote_ccm *params,
                               uint8_t *out, const uint8_t *in, size_t length) {
    return run_and_wipe(cipher, params, out, in, length, false);
}

mote_status mote_gcm_open_over(const mote_block_cipher *cipher, const mote_ccm *params,
                               uint8_t *out, const uint8_t *in, size_t length) {
    return run_and_wipe(cipher, params, out, in, length, true);
}
