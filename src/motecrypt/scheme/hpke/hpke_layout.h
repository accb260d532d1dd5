/* Private: what HPKE's contexts and jobs are made of. */
#ifndef MOTE_HPKE_LAYOUT_H
#define MOTE_HPKE_LAYOUT_H

#include "motecrypt/core/core_layout.h"
#include "motecrypt/core/rng.h"
#include "motecrypt/sym/aead.h"
#include "motecrypt/sym/hash.h"

#define MOTE_HPKE_NONCE_BYTES 12

typedef struct {
    const mote_aead *aead; /* null unless the context is set up */
    uint32_t sequence;
    uint16_t kem_id, aead_id;
    uint8_t key[32];
    uint8_t nonce[MOTE_HPKE_NONCE_BYTES];
    uint8_t exporter[MOTE_SHA256_BYTES];
    bool sends;
} mote_hpke_keys;

typedef struct {
    mote_hash_core hash;
    mote_hmac_key key;
} mote_hpke_kdf;

struct mote_hpke_text;

/* The start of every KEM's job. hpke_setup.h says how a KEM uses it. */
typedef struct mote_hpke_setup {
    mote_job job;
    mote_job *part; /* a job of the KEM's, which takes each slice while it is pending */
    mote_status (*kem)(struct mote_hpke_setup *setup);
    uint8_t kem_phase;
    bool authenticated;
    const uint8_t *info; /* what is left to hash */
    size_t info_length;
    const uint8_t *enc;
    uint8_t *out; /* the sender's buffer for it */
    size_t out_size;
    const mote_rng *rng;
    const struct mote_hpke_text *only; /* the context's one message, in a single-shot call */
    mote_hpke_keys keys;
    mote_hpke_kdf kdf;
    uint8_t secret[MOTE_SHA256_BYTES];
    uint8_t hashes[2][MOTE_SHA256_BYTES]; /* of the empty psk_id, and of the info */
} mote_hpke_setup;

struct mote_dhkem_ops;

/* The keys are those of the job's curve. */
typedef struct {
    mote_hpke_setup setup;
    const struct mote_dhkem_ops *ops;
    const void *recipient, *sender, *key;
    mote_rng candidates; /* for an ephemeral key that may be refused */
} mote_dhkem;

/* A slice that starts or ends a job on the curve holds two keys above that job's calls. */
#define MOTE_HPKE_DEEPER_BYTES (100 + 12 * sizeof(void *))

#endif
