/* The digest of a message that is signed. */
#ifndef MOTE_SIGNED_DIGEST_H
#define MOTE_SIGNED_DIGEST_H

#include "motecrypt/core/harden.h"
#include "motecrypt/sym/hash.h"

#if MOTE_HARDEN
/* As mote_digest. A skip must leave neither an earlier digest there, which has a signature, nor
 * zeros, which anyone can sign with ECDSA. */
mote_status mote_signed_digest(uint8_t *out, size_t size, size_t *length, const mote_hash *hash,
                               const void *message, size_t message_length);

/* As mote_digest, made twice. A weakened hash might be that of a forger's message too. */
mote_status mote_digest_to_sign(uint8_t *out, size_t size, size_t *length, const mote_hash *hash,
                                const void *message, size_t message_length);
#else
#define mote_digest_to_sign mote_digest
#define mote_signed_digest mote_digest
#endif

#endif
