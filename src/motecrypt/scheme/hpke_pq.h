/* HPKE with post-quantum KEMs (draft-ietf-hpke-pq), in the base mode. See docs/reference/hpke.md.
 *
 * The calls are those of hpke.h, but keys and `enc` are too large to hold. They are read from a
 * mote_source and written to a mote_sink, so the single-shot calls keep `enc` apart from the
 * ciphertext. */
#ifndef MOTE_HPKE_PQ_H
#define MOTE_HPKE_PQ_H

#include "motecrypt/scheme/hpke/hpke_pq_layout.h"

MOTE_BEGIN_DECLS

typedef struct mote_hpke_pq_kem mote_hpke_pq_kem;

/* ML-KEM-768, with the keys of mlkem.h. */
extern const mote_hpke_pq_kem mote_hpke_mlkem768;
#define MOTE_HPKE_MLKEM768_ENC_BYTES 1088

typedef struct {
    const mote_hpke_pq_kem *kem;
    const mote_hpke_aead *aead;
    const mote_source *recipient; /* its public key, which only a sender needs */
    const mote_source *key;       /* its private key, which only the recipient needs */
    const uint8_t *info;
    size_t info_length;
} mote_hpke_pq_config;

/* One message. All of `enc` is written before the ciphertext. It depends on the generator, the
 * recipient, the associated data and the message. */
MOTE_CHECKED mote_status mote_hpke_pq_seal(uint8_t *out, size_t size, size_t *length,
                                           const mote_sink *enc, const mote_hpke_pq_config *config,
                                           const uint8_t *associated, size_t associated_length,
                                           const void *message, size_t message_length,
                                           const mote_rng *rng);
/* A recipient reads each byte of `enc` once, in order. */
MOTE_CHECKED mote_status mote_hpke_pq_open(uint8_t *out, size_t size, size_t *length,
                                           const mote_hpke_pq_config *config,
                                           const mote_source *enc, const uint8_t *associated,
                                           size_t associated_length, const uint8_t *ciphertext,
                                           size_t ciphertext_length);

/* The two sides of a setup. */
MOTE_CHECKED mote_status mote_hpke_pq_sender(mote_hpke_context *context, const mote_sink *enc,
                                             const mote_hpke_pq_config *config,
                                             const mote_rng *rng);
MOTE_CHECKED mote_status mote_hpke_pq_recipient(mote_hpke_context *context,
                                                const mote_hpke_pq_config *config,
                                                const mote_source *enc);

/* The job copies the config. The sources, the sink, the info and the generator must stay untouched
 * until it is finished. */
typedef struct {
    mote_hpke_pq private_kem;
    union {
        mote_hpke_pq_part either;
        mote_mlkem_decapsulate_job decapsulation;
    } private_part;
} mote_hpke_pq_job;

#define mote_hpke_pq_sender_start MOTE_HPKE_PQ_NAME(mote_hpke_pq_sender_start)
void mote_hpke_pq_sender_start(mote_hpke_pq_job *job, const mote_sink *enc,
                               const mote_hpke_pq_config *config, const mote_rng *rng);
#define mote_hpke_pq_recipient_start MOTE_HPKE_PQ_NAME(mote_hpke_pq_recipient_start)
void mote_hpke_pq_recipient_start(mote_hpke_pq_job *job, const mote_hpke_pq_config *config,
                                  const mote_source *enc);
MOTE_CHECKED mote_status mote_hpke_pq_step(mote_hpke_pq_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_hpke_pq_finish(mote_hpke_pq_job *job, mote_hpke_context *context);

#if MOTE_MAX_BITS < 256
#define mote_hpke_xwing mote_hpke_needs_MOTE_MAX_BITS_256
#else

/* MLKEM768-X25519, which is X-Wing. Its private key is a seed. One of 32 equal bytes, as in memory
 * that was erased or never set, is MOTE_ERR_RANGE. */
extern const mote_hpke_pq_kem mote_hpke_xwing;
#define MOTE_HPKE_XWING_ENC_BYTES 1120
#define MOTE_XWING_PUBLIC_BYTES 1216
#define MOTE_XWING_SEED_BYTES 32

/* Draws a seed, which goes to `out`, and writes its public key. */
MOTE_CHECKED mote_status mote_xwing_keygen(uint8_t *out, size_t size, size_t *length,
                                           const mote_sink *public_key, const mote_rng *rng);
MOTE_CHECKED mote_status mote_xwing_keygen_from_seed(const mote_sink *public_key,
                                                     const uint8_t *seed, size_t seed_length);

typedef struct {
    mote_job private_job;
    const mote_sink *private_public_key;
    const mote_rng *private_rng;
    uint8_t private_seed[MOTE_XWING_SEED_BYTES];
    mote_hpke_pq_seeds private_seeds;
    union {
        mote_hpke_pq_scratch scratch;
        mote_mlkem_keygen_job lattice;
        mote_x25519_keygen_job curve;
    } private_part;
} mote_xwing_keygen_job;

#define mote_xwing_keygen_start MOTE_HPKE_PQ_NAME(mote_xwing_keygen_start)
void mote_xwing_keygen_start(mote_xwing_keygen_job *job, const mote_sink *public_key,
                             const mote_rng *rng);
#define mote_xwing_keygen_start_from_seed MOTE_HPKE_PQ_NAME(mote_xwing_keygen_start_from_seed)
void mote_xwing_keygen_start_from_seed(mote_xwing_keygen_job *job, const mote_sink *public_key,
                                       const uint8_t *seed, size_t seed_length);
MOTE_CHECKED mote_status mote_xwing_keygen_step(mote_xwing_keygen_job *job, unsigned budget);
/* Gives the seed. `out` may be null if the job started from one. */
MOTE_CHECKED mote_status mote_xwing_keygen_finish(mote_xwing_keygen_job *job, uint8_t *out,
                                                  size_t size, size_t *length);

#endif

MOTE_END_DECLS

#endif
