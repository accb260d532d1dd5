/* Decapsulation (FIPS 203, algorithms 18 and 21), which reads no byte twice.
 *
 * If one ciphertext were decrypted and another compared, the result would tell what the first
 * decrypts to, and such answers give the key away. So c is hashed into J(z, c) as it is decrypted,
 * and the comparison is with J(z, c') of the new encryption. Likewise an expanded key's ek is
 * hashed, for its check, as it is used.
 *
 * A seed gives ek once, for its hash, and there is no room to keep t. But t is A s + e, so t y is
 * s (A^T y) + e y, and the rows of A^T y are made anyway. These products are summed in a slot. */
#include "motecrypt/core/job.h"
#include "motecrypt/core/words.h"
#include "motecrypt/scheme/mlkem/mlkem_work.h"

enum {
    DECAPSULATE_OPEN,
    DECAPSULATE_SEED_VECTOR,
    DECAPSULATE_SEED_PUBLIC,
    DECAPSULATE_READY,
    DECAPSULATE_READ, /* these two for each row of u, and the first for v too */
    DECAPSULATE_DECRYPT,
    DECAPSULATE_MESSAGE,
    DECAPSULATE_DERIVE,
    DECAPSULATE_VECTOR,
    DECAPSULATE_PRODUCT, /* these three for each row of the new ciphertext */
    DECAPSULATE_KEY,
    DECAPSULATE_OUTPUT,
    DECAPSULATE_CHOOSE
};

typedef mote_mlkem_decapsulate_job decapsulation;

static bool has_seed(const decapsulation *job) {
    return job->private_work.key->length == MOTE_MLKEM_SEED_BYTES;
}

static uint8_t *packed_sum(mote_mlkem_work *work) {
    return mote_mlkem_slot(work, MOTE_MLKEM_DECAPSULATE_SLOTS - 1);
}

/* 256 bytes of the slots that are free during decryption. */
static uint8_t *beside_sum(decapsulation *job) {
    return (uint8_t *)(job->private_slots + (has_seed(job) ? 0 : MOTE_MLKEM_N));
}

static mote_status go_to_phase(mote_mlkem_work *work, uint8_t phase) {
    work->job.phase = phase;
    return MOTE_PENDING;
}

static mote_status add_to_digest(mote_mlkem_work *work, size_t offset, const uint8_t *bytes,
                                 size_t length) {
    (void)offset;
    mote_sponge_absorb(&((decapsulation *)work)->private_digest, bytes, length);
    return MOTE_OK;
}

static mote_status add_to_key_hash(mote_mlkem_work *work, size_t offset, const uint8_t *bytes,
                                   size_t length) {
    if (offset == mote_mlkem_packed(work->rank)) {
        mote_sponge_start(&work->sponge, MOTE_RATE_SHA3_256);
    }
    mote_sponge_absorb(&work->sponge, bytes, length);
    return MOTE_OK;
}

static void start_rejection(decapsulation *job) {
    mote_sponge_start(&job->private_digest, MOTE_RATE_SHAKE256);
    mote_sponge_absorb(&job->private_digest, job->private_rejection, MLKEM_HASH_BYTES);
}

/* A seed is d and z. An expanded key ends in rho, h and z. */
static MOTE_NOINLINE mote_status open_key(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    uint8_t *tail = mote_mlkem_slot(work, 0);
    size_t length = has_seed(job) ? 64 : 96;
    size_t offset = has_seed(job) ? 0 : 2 * mote_mlkem_packed(work->rank);
    if (mote_source_read(work->key, offset, tail, length) != MOTE_OK) {
        return MOTE_ERR_STORAGE;
    }
    memcpy(job->private_rejection, tail + length - MLKEM_HASH_BYTES, MLKEM_HASH_BYTES);
    if (has_seed(job)) {
        memcpy(work->message, tail, MLKEM_HASH_BYTES);
        mote_sponge_start(&job->private_digest, MOTE_RATE_SHA3_256);
        mote_mlkem_use_slots(work, MOTE_MLKEM_DECAPSULATE_SLOTS - 1);
        return mote_mlkem_open_seed(work, job->private_rejection);
    }
    memcpy(work->matrix_seed, tail, MLKEM_HASH_BYTES);
    mote_declassify_bytes(work->matrix_seed, MLKEM_HASH_BYTES); /* part of the public key */
    memcpy(work->secret, tail + MLKEM_HASH_BYTES, MLKEM_HASH_BYTES);
    mote_mlkem_use_slots(work, MOTE_MLKEM_DECAPSULATE_SLOTS);
    return go_to_phase(work, DECAPSULATE_READY);
}

static MOTE_NOINLINE mote_status get_ready(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    if (has_seed(job)) {
        mote_mlkem_digest(&job->private_digest, MOTE_SUFFIX_SHA3, work->secret);
    }
    memcpy(job->private_kept, has_seed(job) ? work->noise_seed : work->secret, MLKEM_HASH_BYTES);
    start_rejection(job);
    mote_clear_words(has_seed(job) ? packed_sum(work) : mote_mlkem_slot(work, 0),
                     has_seed(job) ? MOTE_MLKEM_PACKED_BYTES : sizeof work->as.poly);
    mote_mlkem_clear(work);
    return MOTE_OK;
}

/* Adds a row of the ciphertext to the polynomial. */
static MOTE_NOINLINE mote_status read_row(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    uint8_t *bytes = beside_sum(job);
    uint8_t bits = mote_mlkem_row_bits(work);
    size_t length = (size_t)bits * (MLKEM_QUARTER / 8);
    do {
        size_t offset = mote_mlkem_ciphertext_offset(work);
        if (mote_source_read(job->private_ciphertext, offset, bytes, length) != MOTE_OK) {
            return MOTE_ERR_STORAGE;
        }
        mote_sponge_absorb(&job->private_digest, bytes, length);
        mote_mlkem_add_decompressed(mote_mlkem_piece(work), bytes, MLKEM_QUARTER, bits);
    } while (mote_mlkem_next_piece(work, MLKEM_QUARTER));
    if (work->pair != 0) {
        return MOTE_PENDING;
    }
    if (work->row == work->rank) {
        return go_to_phase(work, DECAPSULATE_MESSAGE);
    }
    mote_mlkem_transform(work->as.poly);
    return MOTE_OK;
}

static MOTE_NOINLINE void add_parked_product(mote_mlkem_work *work) {
    MLKEM_BUFFER(uint16_t, piece, MLKEM_PIECE);
    uint8_t *sum = packed_sum(work);
    const uint8_t *parked = mote_mlkem_slot(work, work->last_slot);
    for (size_t pair = 0; pair < MOTE_MLKEM_N / 2; pair += MLKEM_PIECE / 2) {
        mote_mlkem_unpack(piece.at, sum + 3 * pair, MLKEM_PIECE);
        mote_mlkem_multiply_add(piece.at, work->as.poly + 2 * pair, parked + 3 * pair,
                                mote_mlkem_pair_roots + pair, MLKEM_PIECE / 2);
        mote_mlkem_scale(piece.at, MLKEM_PIECE, MOTE_MLKEM_ONE);
        mote_mlkem_pack(sum + 3 * pair, piece.at, MLKEM_PIECE);
    }
    mote_mlkem_unpack(work->as.poly, parked, MOTE_MLKEM_N);
}

/* Adds the polynomial, times that noise, to the packed sum, and keeps it. */
static mote_status add_to_sum(mote_mlkem_work *work, const uint8_t *seed, uint8_t nonce,
                              mote_mlkem_factor factor) {
    if (work->stage == 0) {
        mote_mlkem_park(work);
        work->stage = mote_mlkem_make_noise(work, seed, nonce, factor);
        return MOTE_PENDING;
    }
    work->stage = 0;
    add_parked_product(work);
    return MOTE_OK;
}

/* The polynomial becomes the packed sum, which starts again. */
static void take_sum(mote_mlkem_work *work) {
    mote_mlkem_unpack(work->as.poly, packed_sum(work), MOTE_MLKEM_N);
    mote_clear_words(packed_sum(work), MOTE_MLKEM_PACKED_BYTES);
}

/* With an expanded key the sum is not packed, and lies across two slots. */
static MOTE_NOINLINE mote_status subtract_key_product(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    uint8_t *bytes = beside_sum(job);
    for (size_t pair = 0; pair < MOTE_MLKEM_N / 2; pair += 32) {
        size_t offset = mote_mlkem_packed(work->row) + 3 * pair;
        if (mote_source_read(work->key, offset, bytes, 96) != MOTE_OK) {
            return MOTE_ERR_STORAGE;
        }
        mote_mlkem_multiply_add(job->private_slots + 2 * pair, work->as.poly + 2 * pair, bytes,
                                mote_mlkem_pair_roots + pair, 32);
    }
    return MOTE_OK;
}

/* After the last row of u, the polynomial is -s u. */
static MOTE_NOINLINE mote_status decrypt_row(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    mote_status status = has_seed(job) ? add_to_sum(work, job->private_kept, work->row,
                                                    MOTE_MLKEM_NEGATED_OF_INVERSE)
                                       : subtract_key_product(job);
    if (status != MOTE_OK) {
        return status;
    }
    if (++work->row < work->rank) {
        mote_mlkem_clear(work);
    } else {
        if (has_seed(job)) {
            take_sum(work);
        } else {
            mote_copy_words(work->as.poly, job->private_slots, sizeof work->as.poly);
            mote_mlkem_scale(work->as.poly, MOTE_MLKEM_N, MOTE_MLKEM_NEGATED_OF_INVERSE);
        }
        mote_mlkem_transform_back(work->as.poly);
    }
    return go_to_phase(work, DECAPSULATE_READ);
}

static MOTE_NOINLINE mote_status take_message(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    mote_mlkem_scale(work->as.poly, MOTE_MLKEM_N, mote_mlkem_compression_factor(1));
    mote_mlkem_compress(work->message, work->as.poly, MOTE_MLKEM_N, 1);
    mote_mlkem_digest(&job->private_digest, MOTE_SUFFIX_SHAKE, work->noise_seed);
    start_rejection(job);
    memcpy(job->private_rejection, work->noise_seed, MLKEM_HASH_BYTES);
    return MOTE_OK;
}

/* The last row for a seed: the sum has s (A^T y), and lacks e y. */
static MOTE_NOINLINE mote_status add_error_row(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    if (work->pair == 0) { /* here it only tells that e is made */
        uint8_t nonce = (uint8_t)(work->rank + work->column);
        work->pair = mote_mlkem_make_noise(work, job->private_kept, nonce, MOTE_MLKEM_ONE);
        return MOTE_PENDING;
    }
    if (add_to_sum(work, work->noise_seed, work->column, MOTE_MLKEM_OPERAND_OF_INVERSE) !=
        MOTE_OK) {
        return MOTE_PENDING;
    }
    work->pair = 0;
    return mote_mlkem_next_column(work);
}

/* What is left to do with the key once a row is summed. */
static MOTE_NOINLINE mote_status use_key(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    if (work->row < work->rank) {
        return has_seed(job) ? add_to_sum(work, job->private_kept, work->row, MOTE_MLKEM_OPERAND)
                             : MOTE_OK;
    }
    if (has_seed(job)) {
        take_sum(work);
        return MOTE_OK;
    }
    uint8_t *hash = mote_mlkem_slot(work, 0);
    mote_sponge_absorb(&work->sponge, work->matrix_seed, MLKEM_HASH_BYTES);
    mote_mlkem_digest(&work->sponge, MOTE_SUFFIX_SHA3, hash);
    bool holds = mote_declassify(mote_ct_equal_bytes(hash, job->private_kept, MLKEM_HASH_BYTES));
    return holds ? MOTE_OK : MOTE_ERR_KEY;
}

static MOTE_NOINLINE mote_status choose_secret(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    const uint8_t *rejection = job->private_rejection;
    mote_mlkem_digest(&job->private_digest, MOTE_SUFFIX_SHAKE, work->message);
    uint8_t accepts = (uint8_t)mote_ct_equal_bytes(work->message, rejection, MLKEM_HASH_BYTES);
    for (uint8_t i = 0; i < MOTE_MLKEM_SHARED_BYTES; i++) {
        uint8_t difference = (uint8_t)mote_ct_opaque(work->secret[i] ^ rejection[i]);
        work->secret[i] = (uint8_t)(rejection[i] ^ (difference & mote_ct_opaque(accepts)));
    }
    return MOTE_OK;
}

static mote_status sum_row(decapsulation *job) {
    mote_mlkem_work *work = &job->private_work;
    if (work->row < work->rank) {
        return mote_mlkem_add_matrix_row(work);
    }
    return has_seed(job)
               ? add_error_row(job)
               : mote_mlkem_add_key_row(work, mote_mlkem_packed(work->rank), add_to_key_hash);
}

static mote_status decapsulate_slice(mote_job *head) {
    decapsulation *job = (decapsulation *)head;
    mote_mlkem_work *work = &job->private_work;
    uint8_t phase = head->phase;
    mote_status status;
    if (phase == DECAPSULATE_PRODUCT) {
        status = sum_row(job);
    } else if (phase == DECAPSULATE_OUTPUT) {
        status = mote_mlkem_emit_row(work, add_to_digest);
        if (status == MOTE_OK && work->row <= work->rank) {
            return go_to_phase(work, DECAPSULATE_PRODUCT);
        }
    } else if (phase == DECAPSULATE_READ) {
        status = read_row(job);
    } else if (phase == DECAPSULATE_DECRYPT) {
        status = decrypt_row(job);
    } else if (phase == DECAPSULATE_KEY) {
        status = use_key(job);
    } else if (phase == DECAPSULATE_VECTOR || phase == DECAPSULATE_SEED_VECTOR) {
        status = mote_mlkem_load_vector(work);
    } else if (phase == DECAPSULATE_SEED_PUBLIC) {
        status = mote_mlkem_make_public(work, add_to_digest);
    } else if (phase == DECAPSULATE_OPEN) {
        status = open_key(job);
    } else if (phase == DECAPSULATE_READY) {
        status = get_ready(job);
    } else if (phase == DECAPSULATE_MESSAGE) {
        status = take_message(job);
    } else if (phase == DECAPSULATE_DERIVE) {
        status = mote_mlkem_open_message(work);
    } else {
        return choose_secret(job);
    }
    return mote_mlkem_then(work, status);
}

void mote_mlkem_decapsulate_start(mote_mlkem_decapsulate_job *job, const mote_mlkem *set,
                                  const mote_source *key, const mote_source *ciphertext) {
    mote_mlkem_work *work = (mote_mlkem_work *)job;
    if (job == NULL) {
        return;
    }
    mote_mlkem_begin(work, decapsulate_slice, set);
    work->key = key;
    job->private_ciphertext = ciphertext;
    if (mote_source_missing(key) || mote_source_missing(ciphertext)) {
        mote_mlkem_admit(work, MOTE_ERR_NULL);
    } else if ((!has_seed(job) && key->length != 2 * mote_mlkem_packed(work->rank) + 96) ||
               ciphertext->length != mote_mlkem_ciphertext_length(work)) {
        mote_mlkem_admit(work, MOTE_ERR_LENGTH);
    }
}

mote_status mote_mlkem_decapsulate_step(mote_mlkem_decapsulate_job *job, unsigned budget) {
    return mote_job_step_secret((mote_job *)job, budget);
}

mote_status mote_mlkem_decapsulate_finish(mote_mlkem_decapsulate_job *job, uint8_t *out,
                                          size_t size, size_t *length) {
    return mote_mlkem_finish((mote_mlkem_work *)job, sizeof *job, out, size, length);
}

MOTE_NOINLINE mote_status mote_mlkem_decapsulate(uint8_t *out, size_t size, size_t *length,
                                                 const mote_mlkem *set, const mote_source *key,
                                                 const mote_source *ciphertext) {
    mote_mlkem_decapsulate_job job;
    mote_mlkem_decapsulate_start(&job, set, key, ciphertext);
    (void)mote_job_step_secret((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_mlkem_decapsulate_finish(&job, out, size, length);
}
