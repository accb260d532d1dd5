/* Starts a job of each kind, on sources that need no room, for a test to step. */
#include "motecrypt.h"

union {
    mote_mlkem_keygen_job keygen;
    mote_mlkem_encapsulate_job encapsulate;
    mote_mlkem_decapsulate_job decapsulate;
} job;

/* No nibble is above 7, so every coefficient is below q. */
static mote_status read_pattern(void *context, size_t offset, uint8_t *out, size_t length) {
    (void)context;
    while (length-- > 0) {
        *out++ = (uint8_t)(offset++ & 0x77);
    }
    return MOTE_OK;
}

static mote_status fill_pattern(void *context, uint8_t *out, size_t size) {
    return read_pattern(context, 0, out, size);
}

static mote_status discard(void *context, size_t offset, const uint8_t *bytes, size_t length) {
    (void)context, (void)offset, (void)bytes, (void)length;
    return MOTE_OK;
}

/* Key generation, encapsulation, and decapsulation from an expanded key and from a seed. */
void start_job(size_t kind, size_t level) {
    static const mote_rng rng = {fill_pattern, NULL};
    static const mote_sink sink = MOTE_SINK_WRITTEN_BY(discard, NULL);
    static mote_source key = MOTE_SOURCE_READ_BY(read_pattern, NULL, 0);
    static mote_source sent = MOTE_SOURCE_READ_BY(read_pattern, NULL, 0);
    const mote_mlkem *set = level == 512   ? &mote_mlkem512
                            : level == 768 ? &mote_mlkem768
                                           : &mote_mlkem1024;
    sent.length = MOTE_MLKEM_CIPHERTEXT_BYTES(level);
    if (kind == 0) {
        mote_mlkem_keygen_start(&job.keygen, &sink, &sink, set, &rng);
    } else if (kind == 1) {
        key.length = MOTE_MLKEM_PUBLIC_BYTES(level);
        mote_mlkem_encapsulate_start(&job.encapsulate, &sink, set, &key, &rng);
    } else {
        key.length = kind == 2 ? MOTE_MLKEM_EXPANDED_BYTES(level) : MOTE_MLKEM_SEED_BYTES;
        mote_mlkem_decapsulate_start(&job.decapsulate, set, &key, &sent);
    }
}
