/* Signing under MOTE_HARDEN. A job signs twice, and releases a signature only if both are the same.
 *
 * Verifying it would not do. A fault in the nonce leaves a valid signature that gives the key away.
 */
#ifndef MOTE_REPETITION_H
#define MOTE_REPETITION_H

#include "motecrypt/core/harden.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/scheme/harden/repetition_layout.h"

#if MOTE_HARDEN

/* After both starts. The second may have pushed the sum of the first, which depends on the key. */
#define MOTE_FORGET_STARTS() mote_stack_wipe()

/* For a start function. Returns the generator that the job is to use, which is null for none. */
const mote_rng *mote_repetition_open(mote_repetition *repetition, const mote_rng *rng);

/* Where the signature that has just been made is to be written. */
static inline uint8_t *mote_repetition_room(mote_repetition *repetition) {
    return repetition->signatures[repetition->made != 0];
}

/* After that: MOTE_PENDING if the job is to sign again, and else its end. By then the job holds no
 * secret, so that a stray copy can find none. */
mote_status mote_repetition_take(mote_job *job, mote_repetition *repetition, size_t length);

/* The job's finish call. `job` may be null, and its repetition lies at `offset`. */
mote_status mote_repetition_finish(mote_job *job, size_t offset, uint8_t *out, size_t size,
                                   size_t *length);

#else
#define MOTE_FORGET_STARTS() ((void)0)
#endif

#endif
