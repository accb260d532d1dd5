/* What the library's own verifiers need beyond the public calls. */
#ifndef MOTE_ECDSA_CODEC_H
#define MOTE_ECDSA_CODEC_H

#include "motecrypt/scheme/ecdsa.h"

/* Writes r and s, each of `width` bytes, from the start of the *length bytes at `der`. Leaves in
 * *length how many lie behind the signature. It refuses what mote_ecdsa_from_der does. */
mote_status mote_ecdsa_read_der(uint8_t *raw, size_t width, const uint8_t *der, size_t *length);

/* For a job that has just been started on this digest: fails it unless that is so. A skip could
 * have pointed it at zeros, which anyone can sign. */
#if MOTE_HARDEN
void mote_ecdsa_expect_digest(mote_ecdsa_verify_job *job, const uint8_t *digest, size_t length);
#else
#define mote_ecdsa_expect_digest(job, digest, length) ((void)0)
#endif

#endif
