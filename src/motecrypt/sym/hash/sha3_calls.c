/* A stream is open while its sponge has a rate. */
#include "motecrypt/core/call.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/sym/hash/sponge.h"
#include "motecrypt/sym/sha3.h"

/* What the rate leaves of the state is twice a digest of SHA-3. */
#define STATE_BYTES 200

static void absorb(mote_sponge *sponge, const void *data, size_t length) {
    if (sponge->rate != 0) {
        mote_sponge_absorb(sponge, data, length);
        mote_stack_wipe();
    }
}

static mote_status open_output(const mote_sponge *sponge, uint8_t *out, size_t size, size_t *length,
                               size_t needed) {
    return mote_output_open(out, size, length, needed,
                            sponge->rate != 0 ? MOTE_OK : MOTE_ERR_STATE);
}

static bool is_known(mote_sha3_kind kind) {
    return (unsigned)kind <= MOTE_SHA3_512;
}

void mote_sha3_start(mote_sha3_stream *stream, mote_sha3_kind kind) {
    mote_wipe(stream, sizeof *stream);
    if (stream != NULL && is_known(kind)) {
        unsigned bytes = kind == MOTE_SHA3_224 ? MOTE_SHA3_224_BYTES : 16 * ((unsigned)kind + 1);
        mote_sponge_start(&stream->private_sponge, (uint8_t)(STATE_BYTES - 2 * bytes));
    }
}

void mote_sha3_update(mote_sha3_stream *stream, const void *data, size_t data_length) {
    if (mote_input_missing(data, data_length)) {
        mote_wipe(stream, sizeof *stream);
    } else if (stream != NULL) {
        absorb(&stream->private_sponge, data, data_length);
    }
}

mote_status mote_sha3_finish(mote_sha3_stream *stream, uint8_t *out, size_t size, size_t *length) {
    if (stream == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    mote_sponge *sponge = &stream->private_sponge;
    size_t bytes = (size_t)(STATE_BYTES - sponge->rate) / 2;
    mote_status status = open_output(sponge, out, size, length, bytes);
    if (status == MOTE_OK) {
        mote_sponge_pad(sponge, MOTE_SUFFIX_SHA3);
        mote_sponge_squeeze(sponge, out, bytes);
        mote_stack_wipe();
    }
    mote_wipe(stream, sizeof *stream);
    return status;
}

mote_status mote_sha3(uint8_t *out, size_t size, size_t *length, mote_sha3_kind kind,
                      const void *data, size_t data_length) {
    if (mote_input_missing(data, data_length) || !is_known(kind)) {
        return mote_output_open(out, size, length, 0,
                                is_known(kind) ? MOTE_ERR_NULL : MOTE_ERR_UNSUPPORTED);
    }
    mote_sha3_stream stream;
    mote_sha3_start(&stream, kind);
    mote_sha3_update(&stream, data, data_length);
    return mote_sha3_finish(&stream, out, size, length);
}

static void start_shake(mote_shake_stream *stream, uint8_t rate) {
    if (stream != NULL) {
        stream->private_reading = false;
        mote_sponge_start(&stream->private_sponge, rate);
    }
}

void mote_shake128_start(mote_shake_stream *stream) {
    start_shake(stream, MOTE_RATE_SHAKE128);
}

void mote_shake256_start(mote_shake_stream *stream) {
    start_shake(stream, MOTE_RATE_SHAKE256);
}

void mote_shake_update(mote_shake_stream *stream, const void *data, size_t data_length) {
    if (stream == NULL || stream->private_reading || mote_input_missing(data, data_length)) {
        mote_wipe(stream, sizeof *stream);
    } else {
        absorb(&stream->private_sponge, data, data_length);
    }
}

mote_status mote_shake_read(mote_shake_stream *stream, uint8_t *out, size_t size) {
    if (stream == NULL) {
        return mote_output_open(out, size, NULL, 0, MOTE_ERR_NULL);
    }
    mote_sponge *sponge = &stream->private_sponge;
    mote_status status = open_output(sponge, out, size, NULL, size);
    if (status == MOTE_OK) {
        if (!stream->private_reading) {
            stream->private_reading = true;
            mote_sponge_pad(sponge, MOTE_SUFFIX_SHAKE);
        }
        mote_sponge_squeeze(sponge, out, size);
        mote_stack_wipe();
    }
    return status;
}

static mote_status shake(uint8_t *out, size_t size, const void *data, size_t data_length,
                         uint8_t rate) {
    if (mote_input_missing(data, data_length)) {
        return mote_output_open(out, size, NULL, 0, MOTE_ERR_NULL);
    }
    mote_shake_stream stream;
    start_shake(&stream, rate);
    mote_shake_update(&stream, data, data_length);
    mote_status status = mote_shake_read(&stream, out, size);
    mote_wipe(&stream, sizeof stream);
    return status;
}

mote_status mote_shake128(uint8_t *out, size_t size, const void *data, size_t data_length) {
    return shake(out, size, data, data_length, MOTE_RATE_SHAKE128);
}

mote_status mote_shake256(uint8_t *out, size_t size, const void *data, size_t data_length) {
    return shake(out, size, data, data_length, MOTE_RATE_SHAKE256);
}
