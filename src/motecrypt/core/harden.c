#include "motecrypt/core/harden.h"

#include "motecrypt/core/ct.h"

#if MOTE_HARDEN

/* An AVR compares with MOTE_OK by a register that holds 0, and a stray store can reach that. */
#if defined(__AVR__)
#define RESTORE_ZERO() __asm__ volatile("clr __zero_reg__" ::: "memory")
#else
#define RESTORE_ZERO() ((void)0)
#endif

/* Returns 0 once both have been made. A signer's job holds its key, so the sums are secret. */
MOTE_AS_WRITTEN unsigned mote_compare_starts(unsigned first_sum, mote_job *job, size_t size) {
    if (job == NULL) {
        return 0;
    }
    unsigned sum = mote_sum_words(job, size) | 1U;
    if (first_sum == 0) {
        return sum;
    }
    sum ^= first_sum;
    if (mote_declassify(sizeof sum == 2 ? (mote_limb)(sum | sum >> 8) : mote_ct_fold(sum))) {
        job->status = MOTE_ERR_FAULT;
    }
    return 0;
}

mote_status mote_job_accept(mote_job *job) {
    job->verdict += MOTE_ACCEPTED / 2;
    return job->verdict == MOTE_ACCEPTED ? MOTE_OK : MOTE_PENDING;
}

MOTE_AS_WRITTEN mote_status mote_refusal(mote_status status) {
    MOTE_GUARD_RETURN();
    RESTORE_ZERO();
    status = (mote_status)mote_ct_opaque(status); /* a skip may leave more than a byte there */
    return status == MOTE_OK ? MOTE_ERR_FAULT : status;
}

MOTE_AS_WRITTEN mote_status mote_verify_end(mote_status if_skipped, mote_job *job) {
    MOTE_GUARD_RETURN();
    RESTORE_ZERO();
    mote_status status = job->status;
    if (status == MOTE_OK && job->verdict != MOTE_ACCEPTED) {
        status = if_skipped;
    }
    job->verdict = 0;
    return status;
}

mote_status mote_hardened_step(mote_job *job, unsigned budget) {
    MOTE_GUARD_RETURN();
    mote_status status = mote_job_step(job, budget);
    /* By halves, or MOTE_ACCEPTED would be left in a register for the caller to stumble on. */
    unsigned rest = job != NULL ? job->verdict - MOTE_ACCEPTED / 2 : 0;
    __asm__("" : "+r"(rest));
    return rest == MOTE_ACCEPTED / 2 ? status : mote_refusal(status);
}

mote_status mote_hardened_finish(mote_job *job, size_t size) {
    MOTE_GUARD_RETURN();
    mote_job head = {NULL, NULL, mote_job_result(job), 0, job != NULL ? job->verdict : 0};
    mote_wipe(job, size);
    return mote_verify_end(MOTE_ERR_FAULT, &head);
}

#endif
