/* What MOTE_HARDEN adds to every verification, and the plain calls that stand in without it.
 *
 * One instruction may be skipped, so whatever is done twice is done right once. A job takes its
 * inputs twice, and they must come out the same. Its last slice runs twice, and must accept both
 * times. In between, each scheme checks that its long computation ran whole. */
#ifndef MOTE_HARDEN_H
#define MOTE_HARDEN_H

#include "motecrypt/core/audit_marks.h"
#include "motecrypt/core/job.h"
#include "motecrypt/core/verdict.h"
#include "motecrypt/core/wipe.h"

#if MOTE_HARDEN

/* Keeps a function's arguments, and keeps it small. */
#if defined(__clang__)
#define MOTE_AS_WRITTEN __attribute__((noinline, used, minsize))
#elif defined(__GNUC__)
#define MOTE_AS_WRITTEN __attribute__((noinline, noclone, cold))
#else
#error "MOTE_HARDEN needs GCC or clang"
#endif

/* For a function whose pointers must not all come from one argument, which a skip could change. */
#define MOTE_IN_CALLER inline __attribute__((always_inline))

/* A call that is skipped returns its first argument, and the low byte of a pointer may be 0. So the
 * last call of a verification takes an error there. */
#define MOTE_IF_SKIPPED MOTE_ERR_FAULT,
#define MOTE_SKIPPED_RESULT mote_status if_skipped __attribute__((unused)),

/* A return that is skipped runs on into the next function, which may give 0. This lays an endless
 * loop behind the function that it stands in, where that has a section to itself. */
#if defined(__AVR__)
#define MOTE_GUARD_RETURN() __extension__({ __asm__(".subsection 1\n1: rjmp 1b\n.previous"); })
#elif defined(__thumb__) && defined(__ELF__)
#define MOTE_GUARD_RETURN() __extension__({ __asm__(".subsection 1\n1: b 1b\n.previous"); })
#else
#define MOTE_GUARD_RETURN() ((void)0)
#endif

/* Stands before a statement that zeroes and starts `job`, which may be null. The first `size` bytes
 * are compared, and a difference gives MOTE_ERR_FAULT. */
#define MOTE_START_TWICE(job, size)                                                                \
    for (unsigned sum = 0, again = 1; again != 0;                                                  \
         again = sum = mote_compare_starts(sum, (mote_job *)(job), size))
unsigned mote_compare_starts(unsigned first_sum, mote_job *job, size_t size);

/* For a function that is that statement. Inlined, it would find its pointers once for both runs. */
#define MOTE_EACH_START MOTE_AS_WRITTEN

/* A number that a change to any one word changes. There is at least one. */
static MOTE_IN_CALLER unsigned mote_sum_words(const void *words, size_t size) {
    typedef mote_register __attribute__((may_alias)) any_word;
    unsigned sum = 0;
    const any_word *word = (const any_word *)words, *end = word + size / sizeof *word;
    do {
        sum += (sum << 1) + (unsigned)*word++;
    } while (word != end);
    return sum;
}

/* What a slice returns for a good signature. The slice is then run again, and must say so again. */
mote_status mote_job_accept(mote_job *job);

/* As mote_job_step; the finish of a job of `size` bytes; and a blocking call's whole run. They give
 * MOTE_OK only for a job that has accepted twice, and guard the return of their caller. */
#define mote_verify_step(job, budget) (MOTE_GUARD_RETURN(), mote_hardened_step(job, budget))
#define mote_verify_finish(job, size) (MOTE_GUARD_RETURN(), mote_hardened_finish(job, size))
#define mote_verify_run(job)                                                                       \
    (MOTE_GUARD_RETURN(), (void)mote_job_step(job, MOTE_BUDGET_ALL),                               \
     mote_verify_end(MOTE_IF_SKIPPED job))
mote_status mote_hardened_step(mote_job *job, unsigned budget);
mote_status mote_hardened_finish(mote_job *job, size_t size);

/* Their last call. It clears the verdict, which would serve a later call that skips its start. */
mote_status mote_verify_end(mote_status if_skipped, mote_job *job);

/* For an early return, whose test may have been skipped: `status`, but never MOTE_OK. */
mote_status mote_refusal(mote_status status);

#define MOTE_LONG_WALK 200

/* Adds the positions that a chain of doublings has gone down in one slice, unless it jumped. The
 * count stops once it is long. */
static inline void mote_count_walk(uint8_t *walked, uint16_t before, uint16_t after) {
    uint8_t step = (uint8_t)(before - after);
    if (step <= 8 && *walked < MOTE_LONG_WALK) {
        *walked = (uint8_t)(*walked + step);
    }
}

#else

#define MOTE_AS_WRITTEN
#define MOTE_IN_CALLER
#define MOTE_IF_SKIPPED
#define MOTE_SKIPPED_RESULT
#define MOTE_GUARD_RETURN() ((void)0)
#define MOTE_START_TWICE(job, size)
#define MOTE_EACH_START inline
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
