/* Encapsulation (FIPS 203, algorithms 17 and 20).
 *
 * The key's t is read twice: for its hash, and for its product. Both readings get the modulus
 * check. Its rho is read once, and the copy is hashed. */
#include "motecrypt/core/call.h"
#include "motecrypt/core/job.h"
#include "motecrypt/core/sink_write.h"
#include "motecrypt/scheme/mlkem/mlkem_work.h"

enum {
    ENCAPSULATE_HASH,
    ENCAPSULATE_MESSAGE,
    ENCAPSULATE_DERIVE,
    ENCAPSULATE_VECTOR,
    ENCAPSULATE_PRODUCT,
    ENCAPSULATE_OUTPUT
};

#define ENCAPSULATE_JOB(work) ((mote_mlkem_encapsulate_job *)(work))

static mote_status check_modulus(mote_mlkem_work *work, size_t offset, const uint8_t *bytes,
                                 size_t length) {
    (void)work, (void)offset, (void)length;
    return mote_mlkem_is_reduced(bytes, MLKEM_PIECE) ? MOTE_OK : MOTE_ERR_RANGE;
}

static mote_status write_ciphertext(mote_mlkem_work *work, size_t offset, const uint8_t *bytes,
                                    size_t length) {
    mote_declassify_bytes(bytes, length);
    return mote_sink_write(ENCAPSULATE_JOB(work)->private_ciphertext, offset, bytes, length);
}

/* A quarter of a polynomial at a time, through a slot that is still empty. */
static MOTE_NOINLINE mote_status hash_key(mote_mlkem_work *work) {
    const size_t length = MOTE_MLKEM_PACKED_BYTES / 4;
    uint8_t *bytes = mote_mlkem_slot(work, 0);
    if (work->stage == 0) {
        mote_sponge_start(&work->sponge, MOTE_RATE_SHA3_256);
    }
    if (mote_source_read(work->key, work->stage * length, bytes, length) != MOTE_OK) {
        return MOTE_ERR_STORAGE;
    }
    if (!mote_mlkem_is_reduced(bytes, MLKEM_QUARTER)) {
        return MOTE_ERR_RANGE;
    }
    mote_sponge_absorb(&work->sponge, bytes, length);
    if (++work->stage < 4 * work->rank) {
        return MOTE_PENDING;
    }
    work->stage = 0;
    return mote_source_read(work->key, mote_mlkem_packed(work->rank), work->matrix_seed,
                            MLKEM_HASH_BYTES);
}

static MOTE_NOINLINE mote_status draw_message(mote_mlkem_work *work) {
    mote_sponge_absorb(&work->sponge, work->matrix_seed, MLKEM_HASH_BYTES);
    mote_mlkem_digest(&work->sponge, MOTE_SUFFIX_SHA3, work->secret);
    return mote_rng_draw(ENCAPSULATE_JOB(work)->private_rng, work->message, MLKEM_HASH_BYTES);
}

static mote_status encapsulate_slice(mote_job *head) {
    mote_mlkem_work *work = (mote_mlkem_work *)head;
    mote_status status;
    if (head->phase == ENCAPSULATE_HASH) {
        status = hash_key(work);
    } else if (head->phase == ENCAPSULATE_MESSAGE) {
        status = draw_message(work);
    } else if (head->phase == ENCAPSULATE_DERIVE) {
        status = mote_mlkem_open_message(work);
    } else if (head->phase == ENCAPSULATE_VECTOR) {
        status = mote_mlkem_load_vector(work);
    } else if (head->phase == ENCAPSULATE_PRODUCT) {
        status = work->row < work->rank ? mote_mlkem_add_matrix_row(work)
                                        : mote_mlkem_add_key_row(work, 0, check_modulus);
    } else {
        status = mote_mlkem_emit_row(work, write_ciphertext);
        if (status != MOTE_OK || work->row > work->rank) {
            return status;
        }
        head->phase = ENCAPSULATE_PRODUCT;
        return MOTE_PENDING;
    }
    return mote_mlkem_then(work, status);
}

void mote_mlkem_encapsulate_start(mote_mlkem_encapsulate_job *job, const mote_sink *ciphertext,
                                  const mote_mlkem *set, const mote_source *public_key,
                                  const mote_rng *rng) {
    mote_mlkem_work *work = (mote_mlkem_work *)job;
    if (job == NULL) {
        return;
    }
    mote_mlkem_begin(work, encapsulate_slice, set);
    work->key = public_key;
    job->private_ciphertext = ciphertext;
    job->private_rng = rng;
    if (mote_source_missing(public_key)) {
        mote_mlkem_admit(work, MOTE_ERR_NULL);
    } else if (public_key->length != mote_mlkem_packed(work->rank) + MLKEM_HASH_BYTES) {
        mote_mlkem_admit(work, MOTE_ERR_LENGTH);
    } else if (public_key->read == NULL && public_key->storage == MOTE_IN_RAM &&
               mote_sink_overlaps(ciphertext, public_key->context, public_key->length)) {
        mote_mlkem_admit(work, MOTE_ERR_OVERLAP);
    }
    mote_mlkem_admit(work, mote_sink_check(ciphertext, mote_mlkem_ciphertext_length(work)));
}

mote_status mote_mlkem_encapsulate_step(mote_mlkem_encapsulate_job *job, unsigned budget) {
    return mote_job_step_secret((mote_job *)job, budget);
}

mote_status mote_mlkem_encapsulate_finish(mote_mlkem_encapsulate_job *job, uint8_t *out,
                                          size_t size, size_t *length) {
    const mote_sink *ciphertext = job == NULL ? NULL : job->private_ciphertext;
    if (ciphertext != NULL && job->private_work.job.status == MOTE_OK &&
        mote_sink_overlaps(ciphertext, out, size)) {
        job->private_work.job.status = MOTE_ERR_OVERLAP; /* the secret would be sent */
    }
    mote_status status = mote_mlkem_finish((mote_mlkem_work *)job, sizeof *job, out, size, length);
    if (status != MOTE_OK && status != MOTE_ERR_OVERLAP) { /* the buffer may hold the key */
        mote_sink_wipe(ciphertext);
    }
    return status;
}

MOTE_NOINLINE mote_status mote_mlkem_encapsulate(uint8_t *out, size_t size, size_t *length,
                                                 const mote_sink *ciphertext, const mote_mlkem *set,
                                                 const mote_source *public_key,
                                                 const mote_rng *rng) {
    mote_mlkem_encapsulate_job job;
    mote_mlkem_encapsulate_start(&job, ciphertext, set, public_key, rng);
    (void)mote_job_step_secret((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_mlkem_encapsulate_finish(&job, out, size, length);
}
