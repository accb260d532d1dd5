/* What a context does (RFC 9180, 5.2 and 5.3). */
#include "motecrypt/core/scratch.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/hpke/hpke_setup.h"

#define MAX_EXPORT_BYTES (255 * MOTE_HPKE_HASH_BYTES)

/* XORs the sequence number into the nonce. A second call takes it out again. */
static MOTE_NOINLINE void toggle_nonce(mote_hpke_keys *keys) {
    uint8_t *byte = keys->nonce + sizeof keys->nonce;
    for (uint32_t number = keys->sequence; number != 0; number >>= 8) {
        *--byte ^= (uint8_t)number;
    }
    MOTE_FORGET_SCRATCH();
}

static mote_status next_message(uint8_t *out, size_t size, size_t *length,
                                mote_hpke_context *context, const mote_hpke_text *text,
                                bool sends) {
    if (context == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    mote_hpke_keys *keys = &context->private_keys;
    if (mote_hpke_covers(out, size, keys, sizeof *keys)) {
        return mote_output_open(NULL, 0, length, 0, MOTE_ERR_OVERLAP);
    }
    if (keys->aead == NULL || keys->sends != sends) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_STATE);
    }
    if (keys->sequence == UINT32_MAX) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_EXHAUSTED);
    }
    const mote_aead_params params = {
        .key = keys->key,
        .key_length = mote_flash_byte(&keys->aead->key_bytes),
        .nonce = keys->nonce,
        .nonce_length = sizeof keys->nonce,
        .associated = text->associated,
        .associated_length = text->associated_length,
        .tag_length = MOTE_HPKE_TAG_BYTES,
    };
    toggle_nonce(keys);
    mote_status status = (sends ? mote_aead_seal : mote_aead_open)(
        out, size, length, keys->aead, &params, text->bytes, text->length);
    toggle_nonce(keys);
    if (status == MOTE_OK) {
        keys->sequence++;
    }
    return status;
}

mote_status mote_hpke_seal(uint8_t *out, size_t size, size_t *length, mote_hpke_context *context,
                           const uint8_t *associated, size_t associated_length, const void *message,
                           size_t message_length) {
    const mote_hpke_text text = {associated, associated_length, message, message_length};
    return next_message(out, size, length, context, &text, true);
}

mote_status mote_hpke_open(uint8_t *out, size_t size, size_t *length, mote_hpke_context *context,
                           const uint8_t *associated, size_t associated_length,
                           const uint8_t *ciphertext, size_t ciphertext_length) {
    const mote_hpke_text text = {associated, associated_length, ciphertext, ciphertext_length};
    return next_message(out, size, length, context, &text, false);
}

typedef struct {
    mote_hpke_kdf kdf;
    uint8_t block[MOTE_HPKE_HASH_BYTES];
} export_work;

static MOTE_NOINLINE void expand_export(export_work *work, uint8_t *out, uint16_t size,
                                        const mote_hpke_keys *keys, const uint8_t *label,
                                        size_t label_length) {
    mote_hpke_set_key(&work->kdf, keys->exporter);
    size_t left = size;
    for (uint8_t number = 1; left > 0; number++) {
        mote_hpke_kdf_open(&work->kdf, keys, MOTE_HPKE_SEC, size, number == 1 ? NULL : work->block);
        mote_hash_feed(&work->kdf.hash, label, label_length);
        mote_hpke_expanded(&work->kdf, work->block, number);
        size_t part = left < sizeof work->block ? left : sizeof work->block;
        memcpy(out + (size - left), work->block, part);
        left -= part;
    }
}

mote_status mote_hpke_export(uint8_t *out, size_t size, const mote_hpke_context *context,
                             const uint8_t *label, size_t label_length) {
    if (mote_hpke_covers(out, size, context, sizeof *context) ||
        mote_hpke_covers(out, size, label, label_length)) {
        return MOTE_ERR_OVERLAP;
    }
    mote_status status = MOTE_OK;
    if (context == NULL || mote_input_missing(label, label_length)) {
        status = MOTE_ERR_NULL;
    } else if (context->private_keys.aead == NULL) {
        status = MOTE_ERR_STATE;
    } else if (size > MAX_EXPORT_BYTES) {
        status = MOTE_ERR_LENGTH;
    }
    status = mote_output_open(out, size, NULL, size, status);
    if (status == MOTE_OK) {
        export_work work;
        expand_export(&work, out, (uint16_t)size, &context->private_keys, label, label_length);
        mote_stack_wipe();
        mote_wipe(&work, sizeof work);
    }
    return status;
}
