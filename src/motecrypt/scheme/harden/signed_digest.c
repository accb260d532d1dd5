#include "motecrypt/scheme/harden/signed_digest.h"

#include "motecrypt/core/ct.h"

#if MOTE_HARDEN

#define SHORTEST_ORDER_BYTES 16 /* ECDSA may read no more of a digest */

MOTE_NOINLINE mote_status mote_signed_digest(uint8_t *out, size_t size, size_t *length,
                                             const mote_hash *hash, const void *message,
                                             size_t message_length) {
    mote_wipe(out, size);
    mote_status status = mote_digest(out, size, length, hash, message, message_length);
    bool is_blank = mote_ct_equal_bytes(out, out + 1, SHORTEST_ORDER_BYTES - 1) != 0;
    return is_blank ? mote_refusal(status) : status;
}

#endif
