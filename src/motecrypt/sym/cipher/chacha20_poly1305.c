/* The AEAD of RFC 8439, 2.8. */
#include "motecrypt/core/ct.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/sym/aead.h"
#include "motecrypt/sym/cipher/chacha20.h"
#include "motecrypt/sym/cipher/poly1305.h"

#define BLOCK MOTE_CHACHA20_BLOCK_BYTES
#define TAG_BYTES MOTE_MAC_BLOCK_BYTES

typedef struct {
    mote_chacha20 chacha;
    mote_poly1305 poly;
} chacha_work;

static void apply_stream(mote_chacha20 *chacha, uint8_t *out, const uint8_t *in, size_t length) {
    while (length > 0) {
        uint8_t part = length < BLOCK ? (uint8_t)length : BLOCK;
        mote_xor_stream(out, in, mote_chacha20_next(chacha), part);
        in += part;
        out += part;
        length -= part;
    }
}

/* As 64 little-endian bits. */
static void write_length(uint8_t *out, size_t length) {
    for (uint8_t i = 0; i < 8; i++, length >>= 8) {
        out[i] = (uint8_t)length;
    }
}

static MOTE_NOINLINE mote_status run(chacha_work *work, const mote_aead_params *params,
                                     uint8_t *out, const uint8_t *in, size_t length, bool decrypt) {
    mote_chacha20_start(&work->chacha, params->key, params->nonce);
    uint8_t *block = mote_chacha20_next(&work->chacha);
    mote_poly1305_start(&work->poly, block);
    if (!decrypt) {
        apply_stream(&work->chacha, out, in, length);
    }
    mote_absorb_padded(mote_poly1305_block, &work->poly, params->associated,
                       params->associated_length);
    mote_absorb_padded(mote_poly1305_block, &work->poly, decrypt ? in : out, length);
    write_length(block, params->associated_length);
    write_length(block + 8, length);
    mote_poly1305_block(&work->poly, block);
    mote_poly1305_finish(&work->poly, decrypt ? block : out + length);
    if (decrypt) {
        if (!mote_declassify(mote_ct_equal_bytes(block, in + length, TAG_BYTES))) {
            return MOTE_ERR_TAG;
        }
        apply_stream(&work->chacha, out, in, length);
    }
    return MOTE_OK;
}

static MOTE_NOINLINE mote_status run_and_wipe(const mote_aead_params *params, uint8_t *out,
                                              const uint8_t *in, size_t length, bool decrypt) {
    if (!mote_stream_covers(length, UINT32_MAX, BLOCK)) {
        return MOTE_ERR_LENGTH;
    }
    chacha_work work;
    mote_status status = run(&work, params, out, in, length, decrypt);
    mote_stack_wipe();
    mote_wipe(&work, sizeof work);
    return status;
}

static mote_status seal_message(const mote_block_cipher *cipher, const mote_aead_params *params,
                                uint8_t *out, const uint8_t *in, size_t length) {
    (void)cipher;
    return run_and_wipe(params, out, in, length, false);
}

static mote_status open_message(const mote_block_cipher *cipher, const mote_aead_params *params,
                                uint8_t *out, const uint8_t *in, size_t length) {
    (void)cipher;
    return run_and_wipe(params, out, in, length, true);
}

const mote_aead mote_chacha20_poly1305 MOTE_FLASH = {
    .key_bytes = 32,
    .min_nonce_bytes = 12,
    .max_nonce_bytes = 12,
    .min_tag_bytes = TAG_BYTES,
    .max_tag_bytes = TAG_BYTES,
    .seal = seal_message,
    .open = open_message,
};
