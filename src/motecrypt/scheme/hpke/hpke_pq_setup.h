/* What both sides of HPKE's post-quantum KEMs share. */
#ifndef MOTE_HPKE_PQ_SETUP_H
#define MOTE_HPKE_PQ_SETUP_H

#include "motecrypt/core/sink_write.h"
#include "motecrypt/core/source_read.h"
#include "motecrypt/scheme/hpke/hpke_setup.h"
#include "motecrypt/scheme/hpke_pq.h"

#define PQ_PART(pq) ((mote_hpke_pq_part *)(pq)->setup.part)

/* The values of `kem_phase`. A recipient starts at PQ_STARTING. */
enum {
    PQ_HASHING_KEY,
    PQ_SEEDING,
    PQ_STARTING,
    PQ_FINISHING, /* once ML-KEM has run as the setup's `part` */
    PQ_COMBINING  /* and those that follow are a hybrid's */
};

/* What a single-shot call has in the place of a config. `enc` is a sink or a source. */
typedef struct {
    const mote_hpke_pq_config *config;
    const void *enc;
} mote_hpke_pq_call;

/* mote_hpke_begin, for a job whose parts lie at `part`. The config may be null. */
void mote_hpke_pq_begin(mote_hpke_pq *pq, size_t size, void *part, mote_hpke_kem *slice,
                        const mote_hpke_pq_config *config);

/* Takes the other side's source, or fails the job unless ML-KEM's part has `lattice_bytes`. */
void mote_hpke_pq_take(mote_hpke_pq *pq, const mote_source *theirs, size_t lattice_bytes);

/* Ends a slice: goes on to the next phase if there is one, and if `status` is MOTE_OK. */
mote_status mote_hpke_pq_then(mote_hpke_pq *pq, mote_status status);

/* Whether `out` lies on a source or its bytes, and on a config or what that names. Any pointer may
 * be null. */
bool mote_hpke_covers_source(const uint8_t *out, size_t size, const mote_source *source);
bool mote_hpke_pq_covers(const uint8_t *out, size_t size, const mote_hpke_pq_config *config);

/* The `wipe` of all these jobs. */
void mote_hpke_pq_wipe_stack(void);

/* X-Wing's SHAKE256 of a seed. MOTE_ERR_RANGE if all its bytes are equal. */
mote_status mote_xwing_expand(mote_hpke_pq_seeds *seeds, mote_sponge *sponge, const uint8_t *seed);

/* The X25519 public key of those seeds. */
#if MOTE_MAX_BITS >= 256
void mote_xwing_point_start(mote_x25519_keygen_job *job, const mote_hpke_pq_seeds *seeds);
mote_status mote_xwing_point_finish(mote_x25519_keygen_job *job, uint8_t *out);
#endif

#endif
