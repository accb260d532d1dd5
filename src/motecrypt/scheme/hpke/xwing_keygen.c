/* X-Wing's public key: that of ML-KEM-768, and then that of X25519. */
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/hpke/hpke_pq_setup.h"
#include "motecrypt/scheme/mlkem/mlkem_work.h"

#if MOTE_MAX_BITS >= 256

enum {
    XWING_EXPANDING,
    XWING_AFTER_LATTICE,
    XWING_AFTER_CURVE
};

static mote_status start_lattice_key(mote_xwing_keygen_job *job) {
    mote_hpke_pq_seeds *seeds = &job->private_seeds;
    if (job->private_rng != NULL &&
        mote_rng_draw(job->private_rng, job->private_seed, sizeof job->private_seed) != MOTE_OK) {
        return MOTE_ERR_RNG;
    }
    mote_status status =
        mote_xwing_expand(seeds, &job->private_part.scratch.as.sponge, job->private_seed);
    mote_mlkem_keygen_start_from_seed(&job->private_part.lattice, job->private_public_key, NULL,
                                      &mote_mlkem768, seeds->lattice, sizeof seeds->lattice);
    return status;
}

static MOTE_NOINLINE mote_status next_key_part(mote_xwing_keygen_job *job) {
    uint8_t *point = job->private_seeds.lattice; /* which is spent by then */
    mote_status status;
    switch (job->private_job.phase++) {
    case XWING_EXPANDING:
        status = start_lattice_key(job);
        break;
    case XWING_AFTER_LATTICE:
        status = mote_mlkem_keygen_finish(&job->private_part.lattice, NULL, 0, NULL);
        mote_xwing_point_start(&job->private_part.curve, &job->private_seeds);
        break;
    default:
        status = mote_xwing_point_finish(&job->private_part.curve, point);
        return status != MOTE_OK
                   ? status
                   : mote_sink_write(job->private_public_key, MOTE_MLKEM_PUBLIC_BYTES(768), point,
                                     MOTE_X25519_BYTES);
    }
    return status == MOTE_OK ? MOTE_PENDING : status;
}

static mote_status xwing_keygen_slice(mote_job *head) {
    mote_xwing_keygen_job *job = (mote_xwing_keygen_job *)head;
    mote_job *part = (mote_job *)&job->private_part;
    if (part->status != MOTE_PENDING) {
        return next_key_part(job);
    }
    part->status = part->slice(part);
    return MOTE_PENDING;
}

/* `status` is the verdict on the generator or the seed. */
static void begin_xwing_keygen(mote_xwing_keygen_job *job, const mote_sink *public_key,
                               mote_status status) {
    mote_wipe(job, sizeof *job);
    job->private_job.slice = xwing_keygen_slice;
    job->private_job.wipe = mote_hpke_pq_wipe_stack;
    job->private_public_key = public_key;
    if (status == MOTE_OK) {
        status = mote_sink_check(public_key, MOTE_XWING_PUBLIC_BYTES);
    }
    job->private_job.status = status == MOTE_OK ? MOTE_PENDING : status;
}

void mote_xwing_keygen_start(mote_xwing_keygen_job *job, const mote_sink *public_key,
                             const mote_rng *rng) {
    if (job != NULL) {
        begin_xwing_keygen(job, public_key, rng == NULL ? MOTE_ERR_RNG : MOTE_OK);
        job->private_rng = rng;
    }
}

void mote_xwing_keygen_start_from_seed(mote_xwing_keygen_job *job, const mote_sink *public_key,
                                       const uint8_t *seed, size_t seed_length) {
    if (job == NULL) {
        return;
    }
    if (seed_length != MOTE_XWING_SEED_BYTES || seed == NULL) {
        bool is_missing = mote_input_missing(seed, seed_length);
        begin_xwing_keygen(job, public_key, is_missing ? MOTE_ERR_NULL : MOTE_ERR_LENGTH);
        return;
    }
    begin_xwing_keygen(job, public_key, MOTE_OK);
    mote_mlkem_copy_secret(job->private_seed, seed);
}

mote_status mote_xwing_keygen_step(mote_xwing_keygen_job *job, unsigned budget) {
    return mote_job_step_secret((mote_job *)job, budget);
}

mote_status mote_xwing_keygen_finish(mote_xwing_keygen_job *job, uint8_t *out, size_t size,
                                     size_t *length) {
    if (job == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    bool gives_seed = out != NULL || job->private_rng != NULL; /* a new key must not be lost */
    mote_status status = mote_job_result(&job->private_job);
    if (status == MOTE_OK && mote_sink_overlaps(job->private_public_key, out, size)) {
        status = MOTE_ERR_OVERLAP; /* the seed would be published */
    }
    status = mote_output_open(out, size, length, gives_seed ? MOTE_XWING_SEED_BYTES : 0, status);
    if (status != MOTE_OK) {
        mote_sink_wipe(job->private_public_key);
    } else if (out != NULL) {
        mote_mlkem_copy_secret(out, job->private_seed);
    }
    mote_wipe(job, sizeof *job);
    return status;
}

MOTE_NOINLINE mote_status mote_xwing_keygen(uint8_t *out, size_t size, size_t *length,
                                            const mote_sink *public_key, const mote_rng *rng) {
    mote_xwing_keygen_job job;
    mote_xwing_keygen_start(&job, public_key, rng);
    (void)mote_job_step_secret(&job.private_job, MOTE_BUDGET_ALL);
    return mote_xwing_keygen_finish(&job, out, size, length);
}

MOTE_NOINLINE mote_status mote_xwing_keygen_from_seed(const mote_sink *public_key,
                                                      const uint8_t *seed, size_t seed_length) {
    mote_xwing_keygen_job job;
    mote_xwing_keygen_start_from_seed(&job, public_key, seed, seed_length);
    (void)mote_job_step_secret(&job.private_job, MOTE_BUDGET_ALL);
    return mote_xwing_keygen_finish(&job, NULL, 0, NULL);
}

#endif
