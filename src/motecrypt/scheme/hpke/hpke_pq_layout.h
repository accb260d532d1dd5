/* Private: what the jobs of HPKE's post-quantum KEMs are made of. */
#ifndef MOTE_HPKE_PQ_LAYOUT_H
#define MOTE_HPKE_PQ_LAYOUT_H

#include "motecrypt/scheme/hpke.h"
#include "motecrypt/scheme/mlkem.h"

/* These jobs depend on the layouts of both the curves and ML-KEM. */
#define MOTE_HPKE_PQ_NAME(name) MOTE_PASTE(MOTE_LAYOUT_NAME(name), MOTE_PASTE(_, MOTE_MLKEM_SLOTS))

/* How much deeper than MOTE_STACK_WIPE_BYTES a slice goes. */
#define MOTE_HPKE_PQ_DEEPER_BYTES                                                                  \
    (MOTE_HPKE_DEEPER_BYTES + MOTE_MLKEM_WIPE_BYTES -                                              \
     (MOTE_MLKEM_WIPE_BYTES < MOTE_STACK_WIPE_BYTES ? MOTE_MLKEM_WIPE_BYTES                        \
                                                    : MOTE_STACK_WIPE_BYTES))

/* For stack_bytes.h. */
#define MOTE_HPKE_PQ_STACK(job)                                                                    \
    MOTE_STACK_FOR((job) + sizeof(mote_hpke_context) + MOTE_HPKE_PQ_DEEPER_BYTES, 9)

struct mote_hpke_pq;

/* Both KEMs run ML-KEM-768. A hybrid adds a step before it and some after it, which serve both
 * sides. So naming a KEM does not link the other side's half of ML-KEM. */
struct mote_hpke_pq_kem {
    mote_status (*private_split)(struct mote_hpke_pq *pq);
    mote_status (*private_combine)(struct mote_hpke_pq *pq);
    uint16_t private_id;
    uint8_t private_curve_bytes; /* that follow ML-KEM's, in a public key and in `enc` */
};

typedef struct {
    uint8_t lattice[MOTE_MLKEM_SEED_BYTES]; /* d and z; a sender's m is the first half */
    uint8_t curve[MOTE_X25519_BYTES];
} mote_hpke_pq_seeds;

/* What lies in the place of a job while none runs. */
typedef struct {
    mote_job idle;
    union {
        mote_sponge sponge;
        uint8_t piece[MOTE_SOURCE_MAX_READ_BYTES];
    } as;
} mote_hpke_pq_scratch;

/* The setup's `part`, but for decapsulation, which is larger. */
typedef union {
    mote_hpke_pq_scratch scratch;
    mote_mlkem_encapsulate_job encapsulation;
#if MOTE_MAX_BITS >= 256
    mote_x25519_keygen_job keygen;
    mote_x25519_job agreement;
#endif
} mote_hpke_pq_part;

typedef struct mote_hpke_pq {
    mote_hpke_setup setup;
    struct mote_hpke_pq_kem kem;
    const mote_source *theirs; /* a sender's recipient, or a recipient's `enc` */
    mote_source lattice_half;  /* the start of that */
    union {
        struct {
            const mote_sink *enc;
            size_t hashed; /* bytes of the recipient's key */
            mote_rng message;
        } sender;
        mote_source key; /* a recipient's private one, and then ML-KEM's part of it */
    } side;
    union {
        mote_hpke_pq_seeds seeds;
        struct {
            uint8_t own[MOTE_X25519_BYTES], peer[MOTE_X25519_BYTES];
        } points; /* once ML-KEM is done; the curve's seed stays */
    } held;
} mote_hpke_pq;

/* The job of a blocking sender. */
typedef struct {
    mote_hpke_pq kem;
    mote_hpke_pq_part part;
} mote_hpke_pq_sending;

#endif
