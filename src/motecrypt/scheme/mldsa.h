/* Verifying ML-DSA-44 and ML-DSA-65 (FIPS 204, the pure form). See
 * docs/reference/ml-dsa-and-lms.md.
 *
 * Parts of the key and of the signature are read several times. In RAM or flash they must not
 * change until the job is finished. What a callback gives is hashed each time, and compared.
 *
 * MOTE_ERR_KEY        the key has the wrong length for the set
 * MOTE_ERR_LENGTH     so has the signature, or the context is too long
 * MOTE_ERR_FORMAT     the signature's hints are malformed
 * MOTE_ERR_STORAGE    reading failed
 * MOTE_ERR_FAULT      a callback gave other bytes than it had before
 * MOTE_ERR_SIGNATURE  the signature is wrong */
#ifndef MOTE_MLDSA_H
#define MOTE_MLDSA_H

#include "motecrypt/scheme/mldsa/mldsa_job_layout.h"

MOTE_BEGIN_DECLS

typedef struct mote_mldsa mote_mldsa;
extern const mote_mldsa mote_mldsa44, mote_mldsa65;

#define MOTE_MLDSA44_PUBLIC_BYTES 1312
#define MOTE_MLDSA44_SIGNATURE_BYTES 2420
#define MOTE_MLDSA65_PUBLIC_BYTES 1952
#define MOTE_MLDSA65_SIGNATURE_BYTES 3309
#define MOTE_MLDSA_MAX_CONTEXT_BYTES 255

/* The context may be empty. */
MOTE_CHECKED mote_status mote_mldsa_verify(const mote_mldsa *set, const mote_source *key,
                                           const void *message, size_t message_length,
                                           const uint8_t *context, size_t context_length,
                                           const mote_source *signature);

#if MOTE_HARDEN
#define mote_mldsa_verify_start MOTE_JOB_LINK_NAME(mote_mldsa_verify_start)
#endif

typedef struct {
    mote_mldsa_work private_work;
} mote_mldsa_verify_job;

/* Start the job, give it the message in any number of pieces, and then step it. A piece after the
 * first step fails it with MOTE_ERR_STATE. It copies the context and the two sources, and reads
 * through those until it is finished. */
void mote_mldsa_verify_start(mote_mldsa_verify_job *job, const mote_mldsa *set,
                             const mote_source *key, const uint8_t *context, size_t context_length,
                             const mote_source *signature);
/* The whole key is hashed ahead of the message. This does that in slices, as a step would, and
 * gives MOTE_OK once it is done. Whatever it has not done falls to the first piece or the steps. */
MOTE_CHECKED mote_status mote_mldsa_verify_prepare(mote_mldsa_verify_job *job, unsigned budget);
void mote_mldsa_verify_update(mote_mldsa_verify_job *job, const void *data, size_t data_length);
MOTE_CHECKED mote_status mote_mldsa_verify_step(mote_mldsa_verify_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_mldsa_verify_finish(mote_mldsa_verify_job *job);

MOTE_END_DECLS

#endif
