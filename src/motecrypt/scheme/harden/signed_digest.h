/* The digest of a message whose signature is to be verified. */
#ifndef MOTE_SIGNED_DIGEST_H
#define MOTE_SIGNED_DIGEST_H

#include "motecrypt/core/ct.h"
#include "motecrypt/core/harden.h"
#include "motecrypt/sym/hash.h"

#if MOTE_HARDEN

#define MOTE_SHORTEST_ORDER_BYTES 16 /* ECDSA may read no more of a digest */

/* As mote_digest. A skip must leave neither an earlier digest there, which has a signature, nor
 * zeros, which anyone can sign with ECDSA. */
static MOTE_IN_CALLER mote_status mote_signed_digest(uint8_t *out, size_t size, size_t *length,
                                                     const mote_hash *hash, const void *message,
                                                     size_t message_length) {
    mote_wipe(out, size);
    mote_status status = mote_digest(out, size, length, hash, message, message_length);
    bool is_blank = mote_ct_equal_bytes(out, out + 1, MOTE_SHORTEST_ORDER_BYTES - 1) != 0;
    return is_blank ? mote_refusal(status) : status;
}

#else
#define mote_signed_digest mote_digest
#endif

#endif
