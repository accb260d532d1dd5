/* ML-KEM (FIPS 203). See docs/reference/ml-kem.md.
 *
 * Keys and ciphertexts are read from a mote_source and written to a mote_sink. Every call checks
 * its key. Jobs behave as ec_keys.h describes, and copy only a seed: the sources, the sinks, the
 * generator and what they point to must last until the job is finished. */
#ifndef MOTE_MLKEM_H
#define MOTE_MLKEM_H

#include "motecrypt/scheme/mlkem/mlkem_layout.h"

MOTE_BEGIN_DECLS

#define MOTE_MLKEM_SEED_BYTES 64   /* a private key as its seed: d, then z */
#define MOTE_MLKEM_SHARED_BYTES 32 /* a shared secret */

/* `level` is 512, 768 or 1024. */
#define MOTE_MLKEM_PUBLIC_BYTES(level) ((size_t)(level) / 2 * 3 + 32)
#define MOTE_MLKEM_EXPANDED_BYTES(level) ((size_t)(level) * 3 + 96)
#define MOTE_MLKEM_CIPHERTEXT_BYTES(level) ((size_t)(level) / 4 * 5 + ((level) == 1024 ? 288 : 128))

typedef struct {
    uint8_t private_rank;
} mote_mlkem;

extern const mote_mlkem mote_mlkem512, mote_mlkem768, mote_mlkem1024;

/* Draws a seed, which goes to `out`, and writes its public key. `expanded_key` gets the private key
 * in its expanded form, and may be null. */
MOTE_CHECKED mote_status mote_mlkem_keygen(uint8_t *out, size_t size, size_t *length,
                                           const mote_sink *public_key,
                                           const mote_sink *expanded_key, const mote_mlkem *set,
                                           const mote_rng *rng);

/* A seed of 64 equal bytes, as in memory that was erased or never set, is MOTE_ERR_RANGE. */
MOTE_CHECKED mote_status mote_mlkem_keygen_from_seed(const mote_sink *public_key,
                                                     const mote_sink *expanded_key,
                                                     const mote_mlkem *set, const uint8_t *seed,
                                                     size_t seed_length);

typedef struct {
    mote_mlkem_work private_work;
    uint16_t private_slots[MOTE_MLKEM_SLOTS * 192];
    const mote_sink *private_public_key, *private_expanded_key;
    const mote_rng *private_rng;
    mote_sponge private_digest;
} mote_mlkem_keygen_job;

#define mote_mlkem_keygen_start MOTE_MLKEM_NAME(mote_mlkem_keygen_start)
void mote_mlkem_keygen_start(mote_mlkem_keygen_job *job, const mote_sink *public_key,
                             const mote_sink *expanded_key, const mote_mlkem *set,
                             const mote_rng *rng);
#define mote_mlkem_keygen_start_from_seed MOTE_MLKEM_NAME(mote_mlkem_keygen_start_from_seed)
void mote_mlkem_keygen_start_from_seed(mote_mlkem_keygen_job *job, const mote_sink *public_key,
                                       const mote_sink *expanded_key, const mote_mlkem *set,
                                       const uint8_t *seed, size_t seed_length);
MOTE_CHECKED mote_status mote_mlkem_keygen_step(mote_mlkem_keygen_job *job, unsigned budget);
/* Gives the seed. `out` may be null if the job started from one. */
MOTE_CHECKED mote_status mote_mlkem_keygen_finish(mote_mlkem_keygen_job *job, uint8_t *out,
                                                  size_t size, size_t *length);

/* The shared secret goes to `out`. It draws 32 bytes, which are FIPS 203's m. A key with a
 * coefficient of 3329 or more is MOTE_ERR_RANGE, before any ciphertext is written. */
MOTE_CHECKED mote_status mote_mlkem_encapsulate(uint8_t *out, size_t size, size_t *length,
                                                const mote_sink *ciphertext, const mote_mlkem *set,
                                                const mote_source *public_key, const mote_rng *rng);

typedef struct {
    mote_mlkem_work private_work;
    uint16_t private_slots[MOTE_MLKEM_SLOTS * 192];
    const mote_sink *private_ciphertext;
    const mote_rng *private_rng;
} mote_mlkem_encapsulate_job;

#define mote_mlkem_encapsulate_start MOTE_MLKEM_NAME(mote_mlkem_encapsulate_start)
void mote_mlkem_encapsulate_start(mote_mlkem_encapsulate_job *job, const mote_sink *ciphertext,
                                  const mote_mlkem *set, const mote_source *public_key,
                                  const mote_rng *rng);
MOTE_CHECKED mote_status mote_mlkem_encapsulate_step(mote_mlkem_encapsulate_job *job,
                                                     unsigned budget);
MOTE_CHECKED mote_status mote_mlkem_encapsulate_finish(mote_mlkem_encapsulate_job *job,
                                                       uint8_t *out, size_t size, size_t *length);

/* `key` is a seed or an expanded key, as its length tells. One that fails its hash check is
 * MOTE_ERR_KEY. A wrong ciphertext of the right length gives MOTE_OK and an unrelated secret.
 * No byte of either source is read twice, and the ciphertext is read in order. */
MOTE_CHECKED mote_status mote_mlkem_decapsulate(uint8_t *out, size_t size, size_t *length,
                                                const mote_mlkem *set, const mote_source *key,
                                                const mote_source *ciphertext);

typedef struct {
    mote_mlkem_work private_work;
    uint16_t private_slots[MOTE_MLKEM_DECAPSULATE_SLOTS * 192];
    const mote_source *private_ciphertext;
    uint8_t private_rejection[32]; /* z, and then J(z, c) */
    uint8_t private_kept[32];      /* an expanded key's h, or a seed's sigma */
    mote_sponge private_digest;
} mote_mlkem_decapsulate_job;

#define mote_mlkem_decapsulate_start MOTE_MLKEM_NAME(mote_mlkem_decapsulate_start)
void mote_mlkem_decapsulate_start(mote_mlkem_decapsulate_job *job, const mote_mlkem *set,
                                  const mote_source *key, const mote_source *ciphertext);
MOTE_CHECKED mote_status mote_mlkem_decapsulate_step(mote_mlkem_decapsulate_job *job,
                                                     unsigned budget);
MOTE_CHECKED mote_status mote_mlkem_decapsulate_finish(mote_mlkem_decapsulate_job *job,
                                                       uint8_t *out, size_t size, size_t *length);

/* A known-answer test of the three operations, as selftest.h describes. */
MOTE_CHECKED mote_status mote_selftest_mlkem(void);

MOTE_END_DECLS

#endif
