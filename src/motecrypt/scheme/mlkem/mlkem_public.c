/* From a seed to its public key (FIPS 203, algorithm 13). */
#include "motecrypt/scheme/mlkem/mlkem_work.h"

enum {
    PUBLIC_ERROR,
    PUBLIC_PRODUCT,
    PUBLIC_OUTPUT
};

/* The rows of a public key are summed one call further down. */
MLKEM_STACK_WIPE(wipe_deeper_stack, MOTE_MLKEM_WIPE_BYTES + 12 * sizeof(void *))

mote_status mote_mlkem_open_seed(mote_mlkem_work *work, const uint8_t *z) {
    mote_limb is_blank = mote_ct_equal_bytes(work->message, z, MLKEM_HASH_BYTES) &
                         mote_ct_equal_bytes(z, z + 1, MLKEM_HASH_BYTES - 1);
    if (mote_declassify(is_blank)) {
        return MOTE_ERR_RANGE;
    }
    mote_mlkem_derive(work, work->matrix_seed, &work->rank, 1);
    mote_declassify_bytes(work->matrix_seed, MLKEM_HASH_BYTES); /* part of the public key */
    work->backward = true;
    work->job.wipe = wipe_deeper_stack;
    return MOTE_OK;
}

MOTE_NOINLINE mote_status mote_mlkem_emit_packed(mote_mlkem_work *work, uint8_t index,
                                                 mote_mlkem_output *output) {
    MLKEM_BUFFER(uint8_t, bytes, MLKEM_PIECE_BYTES);
    do {
        mote_mlkem_pack(bytes.at, mote_mlkem_piece(work), MLKEM_PIECE);
        size_t offset = mote_mlkem_packed(index) + mote_mlkem_piece_offset(work);
        mote_status status = output(work, offset, bytes.at, sizeof bytes.at);
        if (status != MOTE_OK) {
            return status;
        }
    } while (mote_mlkem_next_piece(work, MLKEM_PIECE));
    return work->pair == 0 ? MOTE_OK : MOTE_PENDING;
}

mote_status mote_mlkem_make_public(mote_mlkem_work *work, mote_mlkem_output *output) {
    if (work->row == work->rank) {
        work->row = 0;
        return output(work, mote_mlkem_packed(work->rank), work->matrix_seed, MLKEM_HASH_BYTES);
    }
    if (work->stage == PUBLIC_ERROR) {
        uint8_t nonce = (uint8_t)(work->rank + work->row);
        if (mote_mlkem_make_noise(work, work->noise_seed, nonce, MOTE_MLKEM_ONE)) {
            work->stage = PUBLIC_PRODUCT;
        }
    } else if (work->stage == PUBLIC_PRODUCT) {
        if (mote_mlkem_add_matrix_row(work) == MOTE_OK) {
            mote_mlkem_scale(work->as.poly, MOTE_MLKEM_N, MOTE_MLKEM_ONE);
            work->stage = PUBLIC_OUTPUT;
        }
    } else {
        mote_status status = mote_mlkem_emit_packed(work, work->row, output);
        if (status != MOTE_OK) {
            return status;
        }
        work->stage = PUBLIC_ERROR;
        work->row++;
    }
    return MOTE_PENDING;
}
