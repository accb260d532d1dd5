/* What Ed25519's jobs share. */
#ifndef MOTE_ED25519_JOB_H
#define MOTE_ED25519_JOB_H

#include "motecrypt/curve/c25519/edwards.h"
#include "motecrypt/scheme/c25519/c25519_job.h"
#include "motecrypt/scheme/ed25519.h"
#include "motecrypt/sym/hash/sha512_inner.h"

#define MOTE_ED25519_DIGEST_BYTES 64

MOTE_STATIC_ASSERT(the_hash_spares_the_point, Y == X + 1 && K < 6 && S < 6 && E < 6 && Z < 6);

/* For a job that starts with a mote_ed25519_space. */
static inline mote_sha512_core *mote_ed25519_hash(mote_25519_work *work) {
    return &((mote_ed25519_space *)work)->hash.core;
}

/* Where a job that has no point to keep takes a digest: in X and Y. */
static inline uint8_t *mote_ed25519_digest(mote_25519_work *work) {
    return (uint8_t *)&work->machine.file + X * sizeof(mote_element);
}

/* Sets that digest from the seed in S (RFC 8032, 5.1.5): the clamped scalar, and then the prefix.
 */
void mote_ed25519_expand(mote_25519_work *work);

/* For a signer whose message lies in pieces: the job's slice, and whether its next one would close
 * a reading of the message. */
mote_status mote_ed25519_sign_slice(mote_job *head);
bool mote_ed25519_has_read_all(const mote_ed25519_signing *state);

/* Opens a hash with Ed25519ph's dom2 (RFC 8032, 2). */
void mote_ed25519ph_open(mote_sha512_core *core, const uint8_t *context, uint8_t context_length);

/* MOTE_ERR_LENGTH or MOTE_ERR_NULL, unless Ed25519ph can take these. */
mote_status mote_ed25519ph_check(const uint8_t *digest, size_t digest_length,
                                 const uint8_t *context, size_t context_length);

#endif
