/* From a message to its ciphertext, row by row (FIPS 203, algorithm 14). */
#include "motecrypt/scheme/mlkem/mlkem_work.h"

size_t mote_mlkem_ciphertext_offset(const mote_mlkem_work *work) {
    uint8_t row_bits = work->rank == 4 ? 11 : 10;
    return (size_t)work->row * row_bits * 32 + (size_t)(work->pair / 4) * mote_mlkem_row_bits(work);
}

size_t mote_mlkem_ciphertext_length(const mote_mlkem_work *work) {
    return work->rank == 4 ? 1568 : (size_t)work->rank * 320 + 128;
}

mote_status mote_mlkem_open_message(mote_mlkem_work *work) {
    mote_mlkem_derive(work, work->secret, work->secret, MLKEM_HASH_BYTES);
    work->encrypting = true;
    work->backward = work->rank % 2 != 0; /* so that the key's row is a forward one */
    work->row = 0;
    return MOTE_OK;
}

/* Apart from its caller, so that the coefficients take no stack during a permutation. */
static MOTE_NOINLINE void add_key_piece(mote_mlkem_work *work, const uint8_t *bytes,
                                        const uint8_t *operand) {
    MLKEM_BUFFER(uint16_t, piece, MLKEM_PIECE);
    mote_mlkem_unpack(piece.at, bytes, MLKEM_PIECE);
    mote_mlkem_multiply_add(mote_mlkem_piece(work), piece.at,
                            operand + mote_mlkem_piece_offset(work),
                            mote_mlkem_pair_roots + work->pair, MLKEM_PIECE / 2);
}

MOTE_NOINLINE mote_status mote_mlkem_add_key_entry(mote_mlkem_work *work, const uint8_t *operand,
                                                   size_t offset, mote_mlkem_output *inspect) {
    MLKEM_BUFFER(uint8_t, bytes, MLKEM_PIECE_BYTES);
    offset += mote_mlkem_packed(work->column);
    do {
        size_t at = offset + mote_mlkem_piece_offset(work);
        mote_status status = mote_source_read(work->key, at, bytes.at, sizeof bytes.at);
        if (status == MOTE_OK) {
            status = inspect(work, at, bytes.at, sizeof bytes.at);
        }
        if (status != MOTE_OK) {
            return status;
        }
        add_key_piece(work, bytes.at, operand);
    } while (mote_mlkem_next_piece(work, MLKEM_PIECE));
    return work->pair == 0 ? mote_mlkem_next_column(work) : MOTE_PENDING;
}

/* The sum stays below 16 q, plus q + 2 of noise and q / 2 of message. */
static MOTE_NOINLINE void complete_row(mote_mlkem_work *work) {
    MLKEM_BUFFER(uint8_t, bytes, 2 * MLKEM_PIECE);
    uint16_t *poly = work->as.poly;
    mote_mlkem_transform_back(poly);
    mote_mlkem_start_noise(&work->sponge, work->noise_seed, (uint8_t)(work->rank + work->row));
    for (unsigned i = 0; i < MOTE_MLKEM_N; i += 2 * sizeof bytes.at) {
        mote_sponge_squeeze(&work->sponge, bytes.at, sizeof bytes.at);
        mote_mlkem_sample_noise(poly + i, bytes.at, 2 * sizeof bytes.at, 2, true);
    }
    if (work->row == work->rank) {
        mote_mlkem_add_decompressed(poly, work->message, MOTE_MLKEM_N, 1);
    }
    mote_mlkem_scale(poly, MOTE_MLKEM_N, mote_mlkem_compression_factor(mote_mlkem_row_bits(work)));
}

/* Each piece is compressed where it lies. */
static MOTE_NOINLINE mote_status emit_compressed(mote_mlkem_work *work, mote_mlkem_output *output) {
    uint8_t bits = mote_mlkem_row_bits(work);
    mote_status status;
    do {
        uint16_t *piece = mote_mlkem_piece(work);
        mote_mlkem_compress((uint8_t *)piece, piece, MLKEM_QUARTER, bits);
        size_t length = (size_t)bits * (MLKEM_QUARTER / 8);
        status = output(work, mote_mlkem_ciphertext_offset(work), (uint8_t *)piece, length);
    } while (status == MOTE_OK && mote_mlkem_next_piece(work, MLKEM_QUARTER));
    if (status != MOTE_OK || work->pair != 0) {
        return status == MOTE_OK ? MOTE_PENDING : status;
    }
    if (work->row++ < work->rank) {
        mote_mlkem_clear(work);
    }
    work->stage = 0;
    return MOTE_OK;
}

mote_status mote_mlkem_emit_row(mote_mlkem_work *work, mote_mlkem_output *output) {
    if (work->stage != 0) {
        return emit_compressed(work, output);
    }
    work->stage = 1;
    complete_row(work);
    return MOTE_PENDING;
}
