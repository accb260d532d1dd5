#include "motecrypt/core/harden.h"

#include "motecrypt/core/ct.h"

#if MOTE_HARDEN

#ifdef __GNUC__
typedef mote_register __attribute__((may_alias)) job_word;
#else
typedef uint8_t job_word;
#endif

/* The factor is odd, so a change to any one word changes the sum. */
MOTE_NOINLINE bool mote_job_starts_again(mote_start_count *count, mote_job *job, size_t size) {
    if (count->starts++ == 0) {
        return true;
    }
    if (job == NULL) {
        return false;
    }
    unsigned sum = 0;
    const job_word *word = (const job_word *)job;
    for (size_t left = size / sizeof *word; left > 0; left--) {
        sum = 3 * sum + (unsigned)*word++;
    }
    if (count->starts == 2) {
        count->sum = sum;
        return true;
    }
    if (mote_declassify(mote_ct_fold(sum ^ count->sum))) { /* a signer's job holds its key */
        job->status = MOTE_ERR_FAULT;
    }
    count->sum = 0;
    return false;
}

MOTE_NOINLINE mote_status mote_job_accept(mote_job *job) {
    job->verdict += MOTE_ACCEPTED / 2;
    return job->verdict == MOTE_ACCEPTED ? MOTE_OK : MOTE_PENDING;
}

MOTE_NOINLINE mote_status mote_refusal(mote_status status) {
    return mote_ct_opaque(status) == MOTE_OK ? MOTE_ERR_FAULT : status;
}

static MOTE_NOINLINE mote_status confirmed(mote_status status, const mote_job *job) {
    return job != NULL && job->verdict == MOTE_ACCEPTED ? status : mote_refusal(status);
}

mote_status mote_verify_step(mote_job *job, unsigned budget) {
    return confirmed(mote_job_step(job, budget), job);
}

/* Both are the same status, and each has come by instructions of its own. */
static MOTE_NOINLINE mote_status either(mote_status first, mote_status second) {
    return (mote_status)(first | second);
}

MOTE_NOINLINE mote_status mote_verify_finish(mote_job *job, size_t size) {
    volatile mote_status first = confirmed(mote_job_result(job), job);
    volatile mote_status second = confirmed(mote_job_result(job), job);
    mote_wipe(job, size);
    return either(first, second);
}

/* A verdict that stayed on the stack would serve a later call whose start was skipped. */
mote_status mote_verify_run(mote_job *job) {
    (void)mote_job_step(job, MOTE_BUDGET_ALL);
    return mote_verify_finish(job, sizeof *job);
}

#endif
