/* Key generation (FIPS 203, algorithms 16 and 19). The expanded key is s, ek, H(ek) and z. */
#include "motecrypt/core/call.h"
#include "motecrypt/core/job.h"
#include "motecrypt/core/sink_write.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/mlkem/mlkem_work.h"

enum {
    KEYGEN_SEED,
    KEYGEN_VECTOR,
    KEYGEN_PUBLIC,
    KEYGEN_TAIL
};

#define KEYGEN_JOB(work) ((mote_mlkem_keygen_job *)(work))

static size_t public_length(const mote_mlkem_work *work) {
    return mote_mlkem_packed(work->rank) + MLKEM_HASH_BYTES;
}

static mote_status write_expanded(mote_mlkem_work *work, size_t offset, const uint8_t *bytes,
                                  size_t length) {
    return mote_sink_write(KEYGEN_JOB(work)->private_expanded_key, offset, bytes, length);
}

static mote_status write_public(mote_mlkem_work *work, size_t offset, const uint8_t *bytes,
                                size_t length) {
    mote_mlkem_keygen_job *job = KEYGEN_JOB(work);
    mote_declassify_bytes(bytes, length);
    mote_status status = mote_sink_write(job->private_public_key, offset, bytes, length);
    if (status != MOTE_OK || job->private_expanded_key == NULL) {
        return status;
    }
    mote_sponge_absorb(&job->private_digest, bytes, length);
    return write_expanded(work, mote_mlkem_packed(work->rank) + offset, bytes, length);
}

static MOTE_NOINLINE mote_status draw_seed(mote_mlkem_keygen_job *job) {
    mote_mlkem_work *work = &job->private_work;
    if (job->private_rng != NULL) {
        uint8_t *seed = mote_mlkem_slot(work, 0);
        if (mote_rng_draw(job->private_rng, seed, MOTE_MLKEM_SEED_BYTES) != MOTE_OK) {
            return MOTE_ERR_RNG;
        }
        mote_mlkem_copy_secret(work->message, seed);
        mote_mlkem_copy_secret(work->secret, seed + MLKEM_HASH_BYTES);
    }
    mote_sponge_start(&job->private_digest, MOTE_RATE_SHA3_256);
    return mote_mlkem_open_seed(work, work->secret);
}

/* mote_mlkem_load_vector, with all of s written out on the way. */
static MOTE_NOINLINE mote_status write_vector(mote_mlkem_work *work) {
    if (work->pair == 0 &&
        !mote_mlkem_make_noise(work, work->noise_seed, work->column, MOTE_MLKEM_ONE)) {
        return MOTE_PENDING;
    }
    mote_status status = mote_mlkem_emit_packed(work, work->column, write_expanded);
    if (status != MOTE_OK) {
        return status;
    }
    mote_mlkem_scale(work->as.poly, MOTE_MLKEM_N, MOTE_MLKEM_OPERAND);
    mote_mlkem_store_column(work);
    return mote_mlkem_next_column(work);
}

static MOTE_NOINLINE mote_status write_tail(mote_mlkem_keygen_job *job) {
    mote_mlkem_work *work = &job->private_work;
    uint8_t *tail = mote_mlkem_slot(work, 0);
    mote_mlkem_digest(&job->private_digest, MOTE_SUFFIX_SHA3, tail);
    mote_mlkem_copy_secret(tail + MLKEM_HASH_BYTES, work->secret);
    return write_expanded(work, mote_mlkem_packed(work->rank) + public_length(work), tail, 64);
}

static mote_status mlkem_keygen_slice(mote_job *head) {
    mote_mlkem_keygen_job *job = KEYGEN_JOB(head);
    mote_mlkem_work *work = &job->private_work;
    bool expands = job->private_expanded_key != NULL;
    if (head->phase == KEYGEN_SEED) {
        return mote_mlkem_then(work, draw_seed(job));
    }
    if (head->phase == KEYGEN_VECTOR) {
        return mote_mlkem_then(work, expands ? write_vector(work) : mote_mlkem_load_vector(work));
    }
    if (head->phase == KEYGEN_PUBLIC) {
        return mote_mlkem_then(work, mote_mlkem_make_public(work, write_public));
    }
    return expands ? write_tail(job) : MOTE_OK;
}

static bool begin_mlkem_keygen(mote_mlkem_keygen_job *job, const mote_sink *public_key,
                               const mote_sink *expanded_key, const mote_mlkem *set) {
    mote_mlkem_work *work = (mote_mlkem_work *)job;
    if (job == NULL) {
        return false;
    }
    mote_mlkem_begin(work, mlkem_keygen_slice, set);
    job->private_public_key = public_key;
    job->private_expanded_key = expanded_key;
    job->private_rng = NULL;
    mote_mlkem_admit(work, mote_sink_check(public_key, public_length(work)));
    if (expanded_key != NULL) {
        mote_mlkem_admit(work, mote_sink_check(expanded_key, 2 * public_length(work) + 32));
        if (expanded_key->write == NULL &&
            mote_sink_overlaps(public_key, expanded_key->context, expanded_key->size)) {
            mote_mlkem_admit(work, MOTE_ERR_OVERLAP);
        }
    }
    return true;
}

void mote_mlkem_keygen_start(mote_mlkem_keygen_job *job, const mote_sink *public_key,
                             const mote_sink *expanded_key, const mote_mlkem *set,
                             const mote_rng *rng) {
    if (begin_mlkem_keygen(job, public_key, expanded_key, set)) {
        job->private_rng = rng;
        mote_mlkem_admit(&job->private_work, rng == NULL ? MOTE_ERR_RNG : MOTE_OK);
    }
}

void mote_mlkem_keygen_start_from_seed(mote_mlkem_keygen_job *job, const mote_sink *public_key,
                                       const mote_sink *expanded_key, const mote_mlkem *set,
                                       const uint8_t *seed, size_t seed_length) {
    if (!begin_mlkem_keygen(job, public_key, expanded_key, set)) {
        return;
    }
    mote_mlkem_work *work = &job->private_work;
    if (mote_input_missing(seed, seed_length)) {
        mote_mlkem_admit(work, MOTE_ERR_NULL);
    } else if (seed_length != MOTE_MLKEM_SEED_BYTES) {
        mote_mlkem_admit(work, MOTE_ERR_LENGTH);
    } else {
        mote_mlkem_copy_secret(work->message, seed);
        mote_mlkem_copy_secret(work->secret, seed + MLKEM_HASH_BYTES);
    }
}

mote_status mote_mlkem_keygen_step(mote_mlkem_keygen_job *job, unsigned budget) {
    return mote_job_step_secret((mote_job *)job, budget);
}

mote_status mote_mlkem_keygen_finish(mote_mlkem_keygen_job *job, uint8_t *out, size_t size,
                                     size_t *length) {
    if (job == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    bool gives_seed = out != NULL || job->private_rng != NULL; /* a new key must not be lost */
    mote_status status = mote_job_result((mote_job *)job);
    if (status == MOTE_OK && (mote_sink_overlaps(job->private_public_key, out, size) ||
                              mote_sink_overlaps(job->private_expanded_key, out, size))) {
        status = MOTE_ERR_OVERLAP;
    }
    status = mote_output_open(out, size, length, gives_seed ? MOTE_MLKEM_SEED_BYTES : 0, status);
    if (status != MOTE_OK) {
        mote_sink_wipe(job->private_public_key);
        mote_sink_wipe(job->private_expanded_key);
    } else if (out != NULL) {
        mote_mlkem_copy_secret(out, job->private_work.message);
        mote_mlkem_copy_secret(out + MLKEM_HASH_BYTES, job->private_work.secret);
    }
    mote_wipe(job, sizeof *job);
    return status;
}

MOTE_NOINLINE mote_status mote_mlkem_keygen(uint8_t *out, size_t size, size_t *length,
                                            const mote_sink *public_key,
                                            const mote_sink *expanded_key, const mote_mlkem *set,
                                            const mote_rng *rng) {
    mote_mlkem_keygen_job job;
    mote_mlkem_keygen_start(&job, public_key, expanded_key, set, rng);
    (void)mote_job_step_secret((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_mlkem_keygen_finish(&job, out, size, length);
}

MOTE_NOINLINE mote_status mote_mlkem_keygen_from_seed(const mote_sink *public_key,
                                                      const mote_sink *expanded_key,
                                                      const mote_mlkem *set, const uint8_t *seed,
                                                      size_t seed_length) {
    mote_mlkem_keygen_job job;
    mote_mlkem_keygen_start_from_seed(&job, public_key, expanded_key, set, seed, seed_length);
    (void)mote_job_step_secret((mote_job *)&job, MOTE_BUDGET_ALL);
    return mote_mlkem_keygen_finish(&job, NULL, 0, NULL);
}
