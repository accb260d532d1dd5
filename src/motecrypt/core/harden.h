/* What MOTE_HARDEN adds to every verification, and the plain calls that stand in without it.
 *
 * One instruction may be skipped, so whatever is done twice is done right once. A job is started
 * twice, and must come out the same. Its last slice runs twice, and must accept both times. In
 * between, each scheme checks that its long computation ran whole. */
#ifndef MOTE_HARDEN_H
#define MOTE_HARDEN_H

#include "motecrypt/core/job.h"
#include "motecrypt/core/verdict.h"
#include "motecrypt/core/wipe.h"

#if MOTE_HARDEN

typedef struct {
    uint8_t starts;
    unsigned sum; /* of the job after the first */
} mote_start_count;

/* Stands before a statement that zeroes and starts `job`, which may be null. The first `size` bytes
 * are compared, and a difference gives MOTE_ERR_FAULT. */
#define MOTE_START_TWICE(job, size)                                                                \
    for (mote_start_count count = {0, 0}; mote_job_starts_again(&count, (mote_job *)(job), size);)
bool mote_job_starts_again(mote_start_count *count, mote_job *job, size_t size);

/* What a slice returns for a good signature. The slice is then run again, and must say so again. */
mote_status mote_job_accept(mote_job *job);

/* As mote_job_step; and the finish of a job of `size` bytes; and a blocking call's whole run. They
 * give MOTE_OK only for a job that has accepted twice. */
mote_status mote_verify_step(mote_job *job, unsigned budget);
mote_status mote_verify_finish(mote_job *job, size_t size);
mote_status mote_verify_run(mote_job *job);

/* For an early return, whose test may have been skipped: `status`, but never MOTE_OK. */
mote_status mote_refusal(mote_status status);

/* Counts the positions that a chain of doublings has gone down in one slice, unless it jumped. */
static inline void mote_count_walk(uint16_t *walked, uint16_t before, uint16_t after) {
    uint16_t step = (uint16_t)(before - after);
    *walked = (uint16_t)(*walked + (step <= 8 ? step : 0));
}

#else

#define MOTE_START_TWICE(job, size)
#define mote_job_accept(job) MOTE_OK
#define mote_verify_step mote_job_step
#define mote_verify_run(job) mote_job_step(job, MOTE_BUDGET_ALL)
#define mote_refusal(status) (status)

static inline mote_status mote_verify_finish(mote_job *job, size_t size) {
    mote_status status = mote_job_result(job);
    mote_wipe(job, size);
    return status;
}

#endif

#endif
