/* A verdict that one skipped instruction cannot forge. It needs MOTE_HARDEN. See
 * docs/guides/glitches.md. */
#ifndef MOTE_VERDICT_H
#define MOTE_VERDICT_H

#include "motecrypt/core/core_layout.h"

#if MOTE_HARDEN

MOTE_BEGIN_DECLS

/* MOTE_OK is zero, as much else is. This is no address and no length, and is in no register or
 * variable until two separate checks have each added half of it. */
#define MOTE_ACCEPTED 0xb4d2U

/* For a job that verifies by ECDSA, Ed25519, RSA, LMS or ML-DSA, or checks an image, before its
 * finish: MOTE_ACCEPTED if it is done and the signature is good. */
static inline unsigned mote_verdict(const void *job) {
    const volatile mote_job *head = (const volatile mote_job *)job;
    unsigned verdict; /* nesC is C89 */
    if (job == NULL) {
        return 0;
    }
    verdict = head->verdict;
    return (uint16_t)(verdict * (2U * head->status + 1)); /* neither factor is enough alone */
}

MOTE_END_DECLS

#endif

#endif
