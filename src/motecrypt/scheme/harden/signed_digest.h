/* The digest of a message whose signature is to be verified. */
#ifndef MOTE_SIGNED_DIGEST_H
#define MOTE_SIGNED_DIGEST_H

#include "motecrypt/core/harden.h"
#include "motecrypt/sym/hash.h"

#if MOTE_HARDEN

/* As mote_digest. A skip must not leave an earlier digest there, which has a signature. */
static MOTE_IN_CALLER mote_status mote_signed_digest(uint8_t *out, size_t size, size_t *length,
                                                     const mote_hash *hash, const void *message,
                                                     size_t message_length) {
    mote_wipe(out, size);
    return mote_digest(out, size, length, hash, message, message_length);
}

#else
#define mote_signed_digest mote_digest
#endif

#endif
