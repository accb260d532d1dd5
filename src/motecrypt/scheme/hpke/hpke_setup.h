/* The key schedule (RFC 9180, 5.1), which turns any KEM's shared secret into a context.
 *
 * A KEM's job starts with a mote_hpke_setup. Its start calls are mote_hpke_begin, and then
 * mote_hpke_send or mote_hpke_receive. The job calls `kem` for each slice until that returns
 * MOTE_OK, with the shared secret in `secret`. Meanwhile `kem_phase`, `part` and `kdf` are the
 * KEM's. At first `kem_phase` is 0, and the KDF is keyed with the empty salt. */
#ifndef MOTE_HPKE_SETUP_H
#define MOTE_HPKE_SETUP_H

#include "motecrypt/core/call.h"
#include "motecrypt/core/job.h"
#include "motecrypt/scheme/hpke/hpke_kdf.h"

/* A single-shot call's plaintext, or for opening its `enc` and ciphertext. */
typedef struct mote_hpke_text {
    const uint8_t *associated;
    size_t associated_length;
    const uint8_t *bytes;
    size_t length;
} mote_hpke_text;

/* The setup of any KEM's job, or null for a null job. */
#define SETUP_OF(job) ((mote_hpke_setup *)(job))

typedef mote_status mote_hpke_kem(mote_hpke_setup *setup);

/* Fails a job that is being started, unless it has failed already. */
static inline void mote_hpke_refuse(mote_hpke_setup *setup, mote_status status) {
    if (setup->job.status == MOTE_PENDING) {
        setup->job.status = status;
    }
}

/* Zeroes a job of `size` bytes that is not null, and sets it pending. */
void mote_hpke_begin(mote_hpke_setup *setup, size_t size, mote_hpke_kem *kem, uint16_t kem_id,
                     const mote_hpke_aead *aead, const uint8_t *info, size_t info_length);

/* The KEM is to write `enc_bytes` to `out`, which this zeroes. `overlaps` says whether `out` lies
 * on any of its keys. */
void mote_hpke_send(mote_hpke_setup *setup, uint8_t *out, size_t size, size_t enc_bytes,
                    bool overlaps, const mote_rng *rng);
void mote_hpke_receive(mote_hpke_setup *setup, const uint8_t *enc, size_t length, size_t enc_bytes);

/* For a sender's KEM: sets `secret` to a hash of a tag, the generator's bytes, the recipient's key
 * or its digest, and any single-shot message. It keeps the KDF's key. */
mote_status mote_hpke_seed(mote_hpke_setup *setup, const uint8_t *recipient, uint8_t length);

/* The finish call of a job of `size` bytes. Either pointer may be null. */
mote_status mote_hpke_finish(mote_hpke_setup *setup, size_t size, mote_hpke_context *context);

/* Runs a job that has been started, and finishes it. */
mote_status mote_hpke_complete(mote_hpke_setup *setup, size_t size, mote_hpke_context *context,
                               const mote_hpke_text *only);

/* The arguments of a single-shot call. */
typedef struct {
    mote_hpke_text text;
    const void *config;
    size_t enc_bytes;
    bool overlaps; /* whether the output lies on the config, or on what that names */
} mote_hpke_shot;

/* A KEM's part in those calls: it starts a job on its stack, and completes it for `only`. A sender
 * writes `enc` to `out`, and a recipient finds it at the start of the text. */
typedef mote_status mote_hpke_sending(mote_hpke_context *context, const void *config, uint8_t *out,
                                      const mote_hpke_text *only, const mote_rng *rng);
typedef mote_status mote_hpke_receiving(mote_hpke_context *context, const void *config,
                                        const mote_hpke_text *only);

mote_status mote_hpke_seal_once(uint8_t *out, size_t size, size_t *length,
                                const mote_hpke_shot *shot, mote_hpke_sending *send,
                                const mote_rng *rng);
mote_status mote_hpke_open_once(uint8_t *out, size_t size, size_t *length,
                                const mote_hpke_shot *shot, mote_hpke_receiving *receive);

/* mote_overlap, for an input that may be null. */
bool mote_hpke_covers(const uint8_t *out, size_t size, const void *input, size_t input_size);

#endif
