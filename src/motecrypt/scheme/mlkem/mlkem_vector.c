/* The short vector in its slots, and the matrix that multiplies it. */
#include "motecrypt/core/words.h"
#include "motecrypt/scheme/mlkem/mlkem_work.h"

/* The candidates that are drawn at a time: whole lanes. Seven draws are one block of SHAKE128,
 * or three. */
#define DRAW (MOTE_NATIVE_LIMB_BITS < 32 ? 16U : 48U)
#define DRAWS_IN_A_SLICE 7
#define NO_SPARE 0xffffU

MOTE_STATIC_ASSERT(noise_fits_behind_its_sponge, sizeof(mote_sponge) + 192 <= 512);

void mote_mlkem_clear(mote_mlkem_work *work) {
    mote_clear_words(work->as.poly, sizeof work->as.poly);
}

bool mote_mlkem_make_noise(mote_mlkem_work *work, const uint8_t *seed, uint8_t nonce,
                           mote_mlkem_factor factor) {
    uint8_t eta = work->rank == 2 ? 3 : 2;
    size_t length = (size_t)eta * 64;
    uint8_t *bytes = (uint8_t *)work->as.poly + sizeof work->as.poly - length;
    if (work->sampling) {
        mote_sponge_squeeze(&work->as.sponge, bytes + 128, 64);
    } else {
        mote_mlkem_start_noise(&work->as.sponge, seed, nonce);
        mote_sponge_squeeze(&work->as.sponge, bytes, 128);
    }
    work->sampling = eta == 3 && !work->sampling; /* which needs a second block */
    if (work->sampling) {
        return false;
    }
    mote_mlkem_sample_noise(work->as.poly, bytes, MOTE_MLKEM_N, eta, false);
    mote_mlkem_transform(work->as.poly);
    mote_mlkem_scale(work->as.poly, MOTE_MLKEM_N, factor);
    return true;
}

void mote_mlkem_start_noise(mote_sponge *sponge, const uint8_t *seed, uint8_t nonce) {
    mote_sponge_start(sponge, MOTE_RATE_SHAKE256);
    mote_sponge_absorb(sponge, seed, MLKEM_HASH_BYTES);
    mote_sponge_absorb(sponge, &nonce, 1);
    mote_sponge_pad(sponge, MOTE_SUFFIX_SHAKE);
}

static bool make_column(mote_mlkem_work *work, uint8_t column) {
    return mote_mlkem_make_noise(work, work->noise_seed, column,
                                 work->encrypting ? MOTE_MLKEM_OPERAND_OF_INVERSE
                                                  : MOTE_MLKEM_OPERAND);
}

void mote_mlkem_store_column(mote_mlkem_work *work) {
    uint8_t slot = work->column < work->last_slot ? work->column : work->last_slot;
    mote_mlkem_pack(mote_mlkem_slot(work, slot), work->as.poly, MOTE_MLKEM_N);
    work->shared = work->column;
}

mote_status mote_mlkem_load_vector(mote_mlkem_work *work) {
    uint8_t first_shared = work->backward ? (uint8_t)(work->rank - 1) : work->last_slot;
    if (work->column < work->last_slot || work->column == first_shared) {
        if (!make_column(work, work->column)) {
            return MOTE_PENDING;
        }
        mote_mlkem_store_column(work);
    }
    mote_status status = mote_mlkem_next_column(work);
    if (status == MOTE_OK) {
        mote_mlkem_clear(work);
    }
    return status;
}

void mote_mlkem_park(mote_mlkem_work *work) {
    if (work->sampling) {
        return; /* it is parked, and the other is half made */
    }
    mote_mlkem_scale(work->as.poly, MOTE_MLKEM_N, MOTE_MLKEM_ONE);
    mote_mlkem_pack(mote_mlkem_slot(work, work->last_slot), work->as.poly, MOTE_MLKEM_N);
    work->shared = MLKEM_NO_COLUMN;
}

static MOTE_NOINLINE void swap_with_slot(uint16_t *poly, uint8_t *slot) {
    MLKEM_BUFFER(uint8_t, parked, MLKEM_PIECE_BYTES);
    for (const uint16_t *end = poly + MOTE_MLKEM_N; poly != end; poly += MLKEM_PIECE) {
        memcpy(parked.at, slot, sizeof parked.at);
        mote_mlkem_pack(slot, poly, MLKEM_PIECE);
        mote_mlkem_unpack(poly, parked.at, MLKEM_PIECE);
        slot += sizeof parked.at;
    }
}

static uint8_t due_column(const mote_mlkem_work *work) {
    return work->backward ? (uint8_t)(work->rank - 1 - work->column) : work->column;
}

MOTE_NOINLINE const uint8_t *mote_mlkem_operand(mote_mlkem_work *work) {
    uint8_t column = due_column(work);
    if (column < work->last_slot) {
        return mote_mlkem_slot(work, column);
    }
    uint8_t *slot = mote_mlkem_slot(work, work->last_slot);
    if (column == work->shared) {
        return slot;
    }
    mote_mlkem_park(work);
    if (make_column(work, column)) {
        swap_with_slot(work->as.poly, slot);
        work->shared = column;
    }
    return NULL;
}

/* Apart from its caller, so that the coefficients take no stack during a permutation. */
static MOTE_NOINLINE void add_drawn(mote_mlkem_work *work, const uint8_t *bytes,
                                    const uint8_t *operand) {
    MLKEM_BUFFER(uint16_t, drawn, DRAW + 2);
    drawn.at[0] = work->spare;
    uint16_t *end = mote_mlkem_sample_uniform(drawn.at + (work->spare != NO_SPARE), bytes, DRAW);
    unsigned count = (unsigned)(end - drawn.at);
    work->spare = count % 2 != 0 ? end[-1] : NO_SPARE;
    unsigned wanted = MOTE_MLKEM_N / 2 - work->pair;
    unsigned pairs = count / 2 < wanted ? count / 2 : wanted;
    if (pairs > 0) {
        mote_mlkem_multiply_add(mote_mlkem_piece(work), drawn.at,
                                operand + mote_mlkem_piece_offset(work),
                                mote_mlkem_pair_roots + work->pair, pairs);
        work->pair = (uint8_t)(work->pair + pairs);
    }
}

MOTE_NOINLINE mote_status mote_mlkem_add_entry(mote_mlkem_work *work, const uint8_t *operand) {
    MLKEM_BUFFER(uint8_t, bytes, DRAW / 2 * 3);
    if (!work->sampling) {
        bytes.at[work->encrypting] = due_column(work);
        bytes.at[!work->encrypting] = work->row;
        mote_sponge_start(&work->sponge, MOTE_RATE_SHAKE128);
        mote_sponge_absorb(&work->sponge, work->matrix_seed, MLKEM_HASH_BYTES);
        mote_sponge_absorb(&work->sponge, bytes.at, 2);
        mote_sponge_pad(&work->sponge, MOTE_SUFFIX_SHAKE);
        work->spare = NO_SPARE;
        work->sampling = true;
    }
    for (uint_fast8_t draws = 0; work->pair < MOTE_MLKEM_N / 2; draws++) {
        if (draws == DRAWS_IN_A_SLICE) {
            return MOTE_PENDING;
        }
        mote_sponge_squeeze(&work->sponge, bytes.at, sizeof bytes.at);
        add_drawn(work, bytes.at, operand);
    }
    work->pair = 0;
    work->sampling = false;
    mote_status status = mote_mlkem_next_column(work);
    if (status == MOTE_OK) {
        work->backward = !work->backward;
    }
    return status;
}
