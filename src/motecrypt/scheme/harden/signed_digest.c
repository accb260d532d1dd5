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

MOTE_NOINLINE mote_status mote_digest_to_sign(uint8_t *out, size_t size, size_t *length,
                                              const mote_hash *hash, const void *message,
                                              size_t message_length) {
    uint8_t again[MOTE_HASH_MAX_BYTES];
    mote_status status = mote_digest(again, sizeof again, length, hash, message, message_length);
    if (status == MOTE_OK) {
        status = mote_digest(out, size, length, hash, message, message_length);
    }
    bool differs = status == MOTE_OK && !mote_declassify(mote_ct_equal_bytes(out, again, *length));
    return differs ? MOTE_ERR_FAULT : status;
}

#endif
