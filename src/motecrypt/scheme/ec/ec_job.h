/* What the curve schemes share: moving keys in and out of a workspace. */
#ifndef MOTE_EC_JOB_H
#define MOTE_EC_JOB_H

#include "motecrypt/core/call.h"
#include "motecrypt/core/job.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/curve/scalar.h"
#include "motecrypt/scheme/ec_keys.h"

/* Rejection sampling loses at most half of its candidates, so this many fail once in 2^128. */
#define MOTE_MAX_CANDIDATES 128

/* The workspace, and so the mote_job, of any curve job, or null for a null job. */
#define WORK_OF(job) ((mote_ec_work *)(job))
#define HEAD_OF(job) ((mote_job *)(job))

/* What a start function sets of a workspace: all up to the temporaries. */
#define STARTED_BYTES (offsetof(mote_ec_work, machine.file) + T0 * sizeof(mote_element))

/* Fails a job that is being started. Of several causes, the last is reported. */
static inline void mote_ec_refuse(mote_ec_work *work, mote_status status) {
    work->job.status = status;
}

/* Refuses the job if an input is empty or null. */
bool mote_ec_has_input(mote_ec_work *work, const uint8_t *bytes, size_t length);

/* These refuse the job if the key is null, unset or of another curve. The first puts a plain scalar
 * in [1, n) into one of the registers. */
void mote_ec_take_secret(mote_ec_work *work, mote_limb *reg, const mote_ec_secret *key);
/* A plain, valid point, into (PX, PY). With `needs_y` it also refuses a key that came without y. */
void mote_ec_take_public(mote_ec_work *work, const mote_ec_public *key, bool needs_y);

/* A digest as a plain scalar in [0, n), with the machine on the order. Refuses an empty one. */
void mote_ec_take_digest(mote_ec_work *work, mote_limb *reg, const uint8_t *digest, size_t length);

/* Zeroes *key, and sets it to plain (PX, PY) if the job is done. Returns the job's result. */
mote_status mote_ec_give_public(mote_ec_work *work, mote_ec_public *key);

/* For a slice: goes on to the job's next phase once `status` is MOTE_OK. */
mote_status mote_ec_then(mote_ec_work *work, mote_status status);

/* Sets K, in [1, n), from as many random bytes as the order has, with the machine on the order.
 * They may lie in any other register. Returns MOTE_PENDING if another candidate is needed. */
mote_status mote_ec_try_candidate(mote_ec_work *work, const uint8_t *candidate,
                                  mote_status when_exhausted);

/* One such try, on bytes from the job's generator. Destroys T0. */
static inline mote_status mote_ec_draw_scalar(mote_ec_work *work) {
    uint8_t *candidate = (uint8_t *)REG(work, T0);
    MARK(work, T0, NO_VALUE);
    if (mote_rng_draw(work->rng, candidate, work->curve.order_bytes) != MOTE_OK) {
        return MOTE_ERR_RNG;
    }
    return mote_ec_try_candidate(work, candidate, MOTE_ERR_RNG);
}

#endif
