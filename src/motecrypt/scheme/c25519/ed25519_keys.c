/* Ed25519's keys: a seed and its public key (RFC 8032, 5.1.5), and a public key from its bytes
 * (5.1.3). */
#include "motecrypt/scheme/c25519/ed25519_job.h"

#if MOTE_MAX_BITS >= 256

enum {
    SEED_DRAWING,
    SEED_EXPANDING,
    SEED_MULTIPLYING,
    SEED_ENCODING
};

enum {
    SEED_BYTES = S,
    PUBLIC_BYTES = E /* with x in X */
};

void mote_ed25519_expand(mote_25519_work *work) {
    mote_sha512_open(mote_ed25519_hash(work));
    mote_sha512_feed(mote_ed25519_hash(work), BYTES_IN(work, SEED_BYTES), MOTE_ED25519_KEY_BYTES);
    mote_sha512_close(mote_ed25519_hash(work), mote_ed25519_digest(work));
    mote_25519_clamp(mote_ed25519_digest(work));
}

static mote_status seed_slice(mote_job *head) {
    mote_25519_work *work = WORK_25519(head);
    mote_status status = MOTE_OK;
    if (head->phase == SEED_DRAWING) {
        status = mote_rng_draw(work->rng, BYTES_IN(work, SEED_BYTES), MOTE_ED25519_KEY_BYTES);
    } else if (head->phase == SEED_EXPANDING) {
        mote_ed25519_expand(work);
        mote_25519_from_bytes(REG(work, K), mote_ed25519_digest(work), MOTE_25519_BYTES);
    } else if (head->phase == SEED_MULTIPLYING) {
        status = mote_edwards_multiply_base(work);
    } else {
        status = mote_edwards_normalize(work);
        if (status == MOTE_OK) {
            mote_edwards_encode(BYTES_IN(work, PUBLIC_BYTES), work);
        }
        return status;
    }
    return mote_25519_then(work, status);
}

/* Zeroes *key unless it is null, and sets it if the job is done. */
static void give_ed25519_public(mote_ed25519_public *key, mote_25519_work *work,
                                mote_status status) {
    mote_wipe(key, sizeof *key);
    if (key != NULL && status == MOTE_OK) {
        mote_25519_set_key(&key->private_key, BYTES_IN(work, PUBLIC_BYTES));
        mote_25519_to_bytes(key->private_x, REG(work, X));
    }
}

void mote_ed25519_keygen_start(mote_ed25519_keygen_job *job, const mote_rng *rng) {
    if (mote_edwards_begin(WORK_25519(job), sizeof *job, seed_slice)) {
        WORK_25519(job)->rng = rng;
    }
}

void mote_ed25519_keygen_start_from_seed(mote_ed25519_keygen_job *job, const uint8_t *bytes,
                                         size_t bytes_length) {
    mote_25519_work *work = WORK_25519(job);
    if (mote_edwards_begin(work, sizeof *job, seed_slice) &&
        mote_25519_admit(work, mote_25519_check_bytes(bytes, bytes_length, MOTE_25519_BYTES))) {
        work->job.phase = SEED_EXPANDING;
        mote_25519_copy(BYTES_IN(work, SEED_BYTES), bytes);
    }
}

mote_status mote_ed25519_keygen_step(mote_ed25519_keygen_job *job, unsigned budget) {
    return mote_job_step_secret(HEAD_25519(job), budget);
}

mote_status mote_ed25519_keygen_finish(mote_ed25519_keygen_job *job, mote_ed25519_secret *key,
                                       mote_ed25519_public *public_key) {
    mote_25519_work *work = WORK_25519(job);
    mote_status status = key == NULL ? MOTE_ERR_NULL : mote_job_result(HEAD_25519(job));
    give_ed25519_public(public_key, work, status);
    mote_wipe(key, sizeof *key);
    if (status == MOTE_OK) {
        give_ed25519_public(&key->private_public, work, status);
        mote_25519_set_key(&key->private_key, BYTES_IN(work, SEED_BYTES));
    }
    mote_wipe(job, sizeof *job);
    return status;
}

MOTE_NOINLINE mote_status mote_ed25519_keygen(mote_ed25519_secret *key,
                                              mote_ed25519_public *public_key,
                                              const mote_rng *rng) {
    mote_ed25519_keygen_job job;
    mote_ed25519_keygen_start(&job, rng);
    (void)mote_job_step_secret(HEAD_25519(&job), MOTE_BUDGET_ALL);
    return mote_ed25519_keygen_finish(&job, key, public_key);
}

MOTE_NOINLINE mote_status mote_ed25519_secret_import(mote_ed25519_secret *key, const uint8_t *bytes,
                                                     size_t bytes_length) {
    mote_ed25519_keygen_job job;
    mote_ed25519_keygen_start_from_seed(&job, bytes, bytes_length);
    (void)mote_job_step_secret(HEAD_25519(&job), MOTE_BUDGET_ALL);
    return mote_ed25519_keygen_finish(&job, key, NULL);
}

mote_status mote_ed25519_public_from_secret(mote_ed25519_public *public_key,
                                            const mote_ed25519_secret *key) {
    mote_status status = public_key == NULL ? MOTE_ERR_NULL : mote_25519_check_key(key);
    if (status == MOTE_OK) {
        *public_key = key->private_public;
    } else {
        mote_wipe(public_key, sizeof *public_key);
    }
    return status;
}

mote_status mote_ed25519_secret_export(uint8_t *out, size_t size, size_t *length,
                                       const mote_ed25519_secret *key) {
    return mote_25519_export(out, size, length, key, sizeof *key);
}

mote_status mote_ed25519_public_export(uint8_t *out, size_t size, size_t *length,
                                       const mote_ed25519_public *key) {
    return mote_25519_export(out, size, length, key, sizeof *key);
}

static mote_status lifting_slice(mote_job *head) {
    mote_25519_work *work = WORK_25519(head);
    return mote_edwards_lift_vartime(work, BYTES_IN(work, PUBLIC_BYTES)[MOTE_25519_BYTES - 1] >> 7);
}

void mote_ed25519_import_start(mote_ed25519_import_job *job, const uint8_t *bytes,
                               size_t bytes_length) {
    mote_25519_work *work = WORK_25519(job);
    if (mote_edwards_begin(work, sizeof *job, lifting_slice) &&
        mote_25519_admit(work, mote_25519_check_bytes(bytes, bytes_length, MOTE_25519_BYTES))) {
        mote_25519_copy(BYTES_IN(work, PUBLIC_BYTES), bytes);
        mote_25519_take_coordinate(work, REG(work, Y), bytes);
    }
}

mote_status mote_ed25519_import_step(mote_ed25519_import_job *job, unsigned budget) {
    return mote_job_step(HEAD_25519(job), budget);
}

mote_status mote_ed25519_import_finish(mote_ed25519_import_job *job, mote_ed25519_public *key) {
    mote_status status = key == NULL ? MOTE_ERR_NULL : mote_job_result(HEAD_25519(job));
    give_ed25519_public(key, WORK_25519(job), status);
    mote_wipe(job, sizeof *job);
    return status;
}

MOTE_NOINLINE mote_status mote_ed25519_public_import(mote_ed25519_public *key, const uint8_t *bytes,
                                                     size_t bytes_length) {
    mote_ed25519_import_job job;
    mote_ed25519_import_start(&job, bytes, bytes_length);
    (void)mote_job_step(HEAD_25519(&job), MOTE_BUDGET_ALL);
    return mote_ed25519_import_finish(&job, key);
}

#endif
