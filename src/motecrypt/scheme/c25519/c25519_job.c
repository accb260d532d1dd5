#include "motecrypt/scheme/c25519/c25519_job.h"

#include "motecrypt/core/scratch.h"

#if MOTE_MAX_BITS >= 256

mote_status mote_25519_check_bytes(const uint8_t *bytes, size_t length, uint8_t wanted) {
    if (length != wanted) {
        return MOTE_ERR_LENGTH;
    }
    return bytes == NULL ? MOTE_ERR_NULL : MOTE_OK;
}

mote_status mote_25519_check_key(const void *key) {
    if (key == NULL) {
        return MOTE_ERR_NULL;
    }
    return mote_declassify(((const mote_25519_key *)key)->is_set) ? MOTE_OK : MOTE_ERR_KEY;
}

bool mote_25519_admit(mote_25519_work *work, mote_status status) {
    if (status != MOTE_OK) {
        work->job.status = status;
    }
    return status == MOTE_OK;
}

mote_status mote_25519_then(mote_25519_work *work, mote_status status) {
    if (status != MOTE_OK) {
        return status;
    }
    work->job.phase++;
    return MOTE_PENDING;
}

/* By bytes and not inlined, so that no word of a secret stays in a register that a later call
 * saves. */
MOTE_NOINLINE void mote_25519_copy(uint8_t *to, const uint8_t *from) {
    for (const uint8_t *end = from + MOTE_25519_BYTES; from != end; from++) {
        *to++ = *from;
        MOTE_KEEP_LOOP();
    }
    MOTE_FORGET_SCRATCH();
}

void mote_25519_set_key(mote_25519_key *key, const uint8_t *bytes) {
    key->is_set = true;
    mote_25519_copy(key->bytes, bytes);
}

mote_status mote_25519_export(uint8_t *out, size_t size, size_t *length, const void *key,
                              size_t key_size) {
    if (key != NULL && mote_overlap(out, size, key, key_size)) {
        return mote_output_open(NULL, 0, length, 0, MOTE_ERR_OVERLAP);
    }
    mote_status status =
        mote_output_open(out, size, length, MOTE_25519_BYTES, mote_25519_check_key(key));
    if (status == MOTE_OK) {
        mote_25519_copy(out, ((const mote_25519_key *)key)->bytes);
    }
    return status;
}

#endif
