/* The single-shot calls (RFC 9180, 6.1) of any KEM. Its job has left the stack before the AEAD
 * runs.
 */
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/hpke/hpke_setup.h"

/* Zeroes `out`, unless for an overlap. */
static mote_status check(uint8_t *out, size_t size, size_t *length, const mote_hpke_shot *shot,
                         bool sends) {
    const mote_hpke_text *text = &shot->text;
    size_t overhead = shot->enc_bytes + MOTE_HPKE_TAG_BYTES;
    mote_status status = MOTE_OK;
    if (mote_input_missing(text->associated, text->associated_length) ||
        mote_input_missing(text->bytes, text->length)) {
        status = MOTE_ERR_NULL;
    } else if (text->length > SIZE_MAX / 2 || (!sends && text->length < overhead)) {
        status = MOTE_ERR_LENGTH;
    }
    if (shot->overlaps || mote_hpke_covers(out, size, text->bytes, text->length) ||
        mote_hpke_covers(out, size, text->associated, text->associated_length)) {
        return mote_output_open(NULL, 0, length, 0, MOTE_ERR_OVERLAP);
    }
    size_t needed = sends ? text->length + overhead : text->length - overhead;
    return mote_output_open(out, size, length, needed, status);
}

static mote_status conclude(uint8_t *out, size_t size, size_t *length, mote_hpke_context *context,
                            mote_status status) {
    mote_wipe(context, sizeof *context);
    return status == MOTE_OK ? status : mote_output_open(out, size, length, 0, status);
}

MOTE_NOINLINE mote_status mote_hpke_seal_once(uint8_t *out, size_t size, size_t *length,
                                              const mote_hpke_shot *shot, mote_hpke_sending *send,
                                              const mote_rng *rng) {
    const mote_hpke_text *text = &shot->text;
    mote_status status = check(out, size, length, shot, true);
    if (status != MOTE_OK) {
        return status;
    }
    mote_hpke_context context;
    status = send(&context, shot->config, out, text, rng);
    if (status == MOTE_OK) {
        status =
            mote_hpke_seal(out + shot->enc_bytes, size - shot->enc_bytes, NULL, &context,
                           text->associated, text->associated_length, text->bytes, text->length);
    }
    return conclude(out, size, length, &context, status);
}

MOTE_NOINLINE mote_status mote_hpke_open_once(uint8_t *out, size_t size, size_t *length,
                                              const mote_hpke_shot *shot,
                                              mote_hpke_receiving *receive) {
    const mote_hpke_text *text = &shot->text;
    mote_status status = check(out, size, length, shot, false);
    if (status != MOTE_OK) {
        return status;
    }
    mote_hpke_context context;
    status = receive(&context, shot->config, text);
    if (status == MOTE_OK) {
        status =
            mote_hpke_open(out, size, NULL, &context, text->associated, text->associated_length,
                           text->bytes + shot->enc_bytes, text->length - shot->enc_bytes);
    }
    return conclude(out, size, length, &context, status);
}
