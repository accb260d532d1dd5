/* What the programs of `audit --faults` share. The host makes the library's blocking calls itself,
 * on the objects that these programs hold. Each also plays a caller who runs a job. */
#ifndef FAULTS_H
#define FAULTS_H

#include "motecrypt.h"

#define FAULTS_DATA_BYTES 32 /* of a message, or a digest */

/* The host takes 0xb4d2 there for a good signature. */
extern volatile uint16_t faults_verdict;

extern mote_firmware_slot faults_slot;
extern mote_firmware_info faults_info;

/* A key that fails to load is unset, and so verifies nothing. */
static inline void faults_ignore(mote_status status) {
    (void)status;
}

#if MOTE_HARDEN
#define FAULTS_DECIDE(job, finish) (faults_verdict = mote_verdict(job), faults_ignore(finish(job)))
#else
#define FAULTS_DECIDE(job, finish) (faults_verdict = finish(job) == MOTE_OK ? 0xb4d2 : 0)
#endif

#endif
