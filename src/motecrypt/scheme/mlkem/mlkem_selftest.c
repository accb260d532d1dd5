/* A round trip on ML-KEM-512, whose code the other sets share. Every key here is public.
 *
 * The two answers are digests of all outputs: the shared secret depends on the whole public key,
 * and the secret of a rejection on the whole ciphertext. */
#include "motecrypt/core/memory.h"
#include "motecrypt/core/placement.h"
#include "motecrypt/scheme/mlkem.h"
#include "motecrypt/scheme/selftest/selftest_answers.h"

/* For a seed and a message that count from 0, and then with the ciphertext's first bit changed. */
static const uint8_t mlkem_accepted[] MOTE_FLASH = {
    0x40, 0xa8, 0x32, 0xe4, 0x18, 0xf1, 0x0e, 0x10, 0x00, 0xbd, 0xa5, 0xfa, 0xef, 0x8f, 0x68, 0x2e,
    0x85, 0x03, 0x9d, 0xc6, 0x57, 0x2d, 0xad, 0x28, 0xe4, 0x36, 0xb6, 0x50, 0x21, 0x03, 0x1b, 0x6f};
static const uint8_t mlkem_rejected[] MOTE_FLASH = {
    0x23, 0x76, 0x13, 0xcd, 0x21, 0xe7, 0x78, 0xae, 0xf2, 0x15, 0xc9, 0x07, 0xc6, 0xfd, 0x1f, 0xd6,
    0xf6, 0x33, 0x33, 0x03, 0x27, 0x5e, 0x0f, 0xb1, 0x32, 0xb6, 0xec, 0x78, 0xb3, 0xf8, 0x1f, 0xa4};

typedef struct {
    union {
        mote_mlkem_keygen_job maker;
        struct {
            mote_mlkem_encapsulate_job job;
            uint8_t key[800];
        } sender;
        mote_mlkem_decapsulate_job receiver;
    } as;
    uint8_t output[800]; /* the public key, and then the ciphertext */
} round_trip;

static mote_status count_up(void *context, uint8_t *out, size_t size) {
    (void)context;
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)i;
    }
    return MOTE_OK;
}

mote_status mote_selftest_mlkem(void) {
    enum {
        BYTES = MOTE_MLKEM_SHARED_BYTES
    };
    round_trip room;
    uint8_t seed[MOTE_MLKEM_SEED_BYTES];
    uint8_t shared[BYTES];
    const mote_rng counter = {count_up, NULL};
    const mote_sink sink = MOTE_SINK_IN_RAM(room.output, sizeof room.output);
    mote_source key = MOTE_SOURCE_IN_RAM(room.as.sender.key, sizeof room.as.sender.key);
    const mote_source sent = MOTE_SOURCE_IN_RAM(room.output, MOTE_MLKEM_CIPHERTEXT_BYTES(512));

    mote_mlkem_keygen_start(&room.as.maker, &sink, NULL, &mote_mlkem512, &counter);
    bool right = mote_mlkem_keygen_step(&room.as.maker, MOTE_BUDGET_ALL) == MOTE_OK &&
                 mote_mlkem_keygen_finish(&room.as.maker, seed, sizeof seed, NULL) == MOTE_OK;
    memcpy(room.as.sender.key, room.output, sizeof room.output);

    mote_mlkem_encapsulate_start(&room.as.sender.job, &sink, &mote_mlkem512, &key, &counter);
    right = right && mote_mlkem_encapsulate_step(&room.as.sender.job, MOTE_BUDGET_ALL) == MOTE_OK &&
            mote_mlkem_encapsulate_finish(&room.as.sender.job, shared, BYTES, NULL) == MOTE_OK &&
            mote_selftest_matches(shared, mlkem_accepted, BYTES);

    key.context = seed;
    key.length = sizeof seed;
    for (uint8_t round = 0; right && round < 2; round++) {
        room.output[0] ^= round;
        mote_mlkem_decapsulate_start(&room.as.receiver, &mote_mlkem512, &key, &sent);
        right = mote_mlkem_decapsulate_step(&room.as.receiver, MOTE_BUDGET_ALL) == MOTE_OK &&
                mote_mlkem_decapsulate_finish(&room.as.receiver, shared, BYTES, NULL) == MOTE_OK &&
                mote_selftest_matches(shared, round == 0 ? mlkem_accepted : mlkem_rejected, BYTES);
    }
    return mote_selftest_verdict(right);
}
