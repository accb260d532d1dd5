/* What X-Wing adds to ML-KEM-768. Each side expands a seed, runs ML-KEM, finds its own point,
 * agrees with the other side's, and hashes the results. A sender's seed is ephemeral. */
#include "motecrypt/core/ct.h"
#include "motecrypt/scheme/c25519/c25519_job.h"
#include "motecrypt/scheme/hpke/hpke_pq_setup.h"
#include "motecrypt/sym/hash/sponge.h"

#if MOTE_MAX_BITS >= 256

enum {
    XWING_FINDING_POINT = PQ_COMBINING,
    XWING_AGREEING,
    XWING_HASHING
};

static const uint8_t xwing_label[] MOTE_FLASH = {'\\', '.', '/', '/', '^', '\\'};

MOTE_STATIC_ASSERT(points_spare_the_curves_seed, sizeof((mote_hpke_pq *)NULL)->held.points <=
                                                     offsetof(mote_hpke_pq_seeds, curve));

mote_status mote_xwing_expand(mote_hpke_pq_seeds *seeds, mote_sponge *sponge, const uint8_t *seed) {
    mote_sponge_start(sponge, MOTE_RATE_SHAKE256);
    mote_sponge_absorb(sponge, seed, MOTE_XWING_SEED_BYTES);
    mote_sponge_pad(sponge, MOTE_SUFFIX_SHAKE);
    mote_sponge_squeeze(sponge, seeds->lattice, sizeof seeds->lattice);
    mote_sponge_squeeze(sponge, seeds->curve, sizeof seeds->curve);
    bool is_blank = mote_declassify(mote_ct_equal_bytes(seed, seed + 1, MOTE_XWING_SEED_BYTES - 1));
    return is_blank ? MOTE_ERR_RANGE : MOTE_OK;
}

MOTE_NOINLINE void mote_xwing_point_start(mote_x25519_keygen_job *job,
                                          const mote_hpke_pq_seeds *seeds) {
    mote_x25519_secret key;
    mote_25519_set_key(&key.private_key, seeds->curve);
    mote_x25519_keygen_start_from_secret(job, &key);
}

MOTE_NOINLINE mote_status mote_xwing_point_finish(mote_x25519_keygen_job *job, uint8_t *out) {
    mote_x25519_public point;
    mote_status status = mote_x25519_keygen_finish(job, NULL, &point);
    mote_25519_copy(out, point.private_key.bytes);
    mote_declassify_bytes(out, MOTE_X25519_BYTES);
    return status;
}

/* A sender's seed is in `secret` already. */
static mote_status split_seed(mote_hpke_pq *pq) {
    mote_hpke_pq_seeds *seeds = &pq->held.seeds;
    if (!pq->setup.keys.sends) {
        mote_source *key = &pq->side.key;
        if (key->length != MOTE_XWING_SEED_BYTES) {
            return MOTE_ERR_LENGTH;
        }
        if (mote_source_read(key, 0, pq->setup.secret, MOTE_XWING_SEED_BYTES) != MOTE_OK) {
            return MOTE_ERR_STORAGE;
        }
        *key = (mote_source)MOTE_SOURCE_IN_RAM(seeds->lattice, sizeof seeds->lattice);
    }
    return mote_xwing_expand(seeds, &PQ_PART(pq)->scratch.as.sponge, pq->setup.secret);
}

/* A sender's own point ends `enc`. The other side's ends the source. */
static mote_status exchange_points(mote_hpke_pq *pq) {
    uint8_t *own = pq->held.points.own;
    mote_status status = mote_xwing_point_finish(&PQ_PART(pq)->keygen, own);
    if (status == MOTE_OK && pq->setup.keys.sends) {
        status = mote_sink_write(pq->side.sender.enc, MOTE_HPKE_MLKEM768_ENC_BYTES, own,
                                 MOTE_X25519_BYTES);
    }
    return status != MOTE_OK ? status
                             : mote_source_read(pq->theirs, pq->lattice_half.length,
                                                pq->held.points.peer, MOTE_X25519_BYTES);
}

static MOTE_NOINLINE void start_xwing_agreement(mote_hpke_pq *pq) {
    mote_x25519_secret key;
    mote_x25519_public peer;
    mote_25519_set_key(&key.private_key, pq->held.seeds.curve);
    mote_25519_set_key(&peer.private_key, pq->held.points.peer);
    mote_x25519_start(&PQ_PART(pq)->agreement, &key, &peer);
}

/* SHA3-256 of ML-KEM's secret, X25519's, the sender's point, the recipient's and the label. */
static MOTE_NOINLINE mote_status hash_secrets(mote_hpke_pq *pq) {
    uint8_t label[sizeof xwing_label], *agreed = pq->held.seeds.curve;
    const uint8_t *own = pq->held.points.own, *peer = pq->held.points.peer;
    mote_sponge *sponge = &PQ_PART(pq)->scratch.as.sponge;
    mote_status status =
        mote_x25519_finish(&PQ_PART(pq)->agreement, agreed, MOTE_X25519_BYTES, NULL);
    mote_flash_copy(label, xwing_label, sizeof label);
    mote_sponge_start(sponge, MOTE_RATE_SHA3_256);
    mote_sponge_absorb(sponge, pq->setup.secret, MOTE_MLKEM_SHARED_BYTES);
    mote_sponge_absorb(sponge, agreed, MOTE_X25519_BYTES);
    mote_sponge_absorb(sponge, pq->setup.keys.sends ? own : peer, MOTE_X25519_BYTES);
    mote_sponge_absorb(sponge, pq->setup.keys.sends ? peer : own, MOTE_X25519_BYTES);
    mote_sponge_absorb(sponge, label, sizeof label);
    mote_sponge_pad(sponge, MOTE_SUFFIX_SHA3);
    mote_sponge_squeeze(sponge, pq->setup.secret, sizeof pq->setup.secret);
    return status;
}

static mote_status combine_with_x25519(mote_hpke_pq *pq) {
    mote_status status = MOTE_OK;
    if (pq->setup.kem_phase == XWING_HASHING) {
        return hash_secrets(pq);
    }
    if (pq->setup.kem_phase == XWING_FINDING_POINT) {
        mote_xwing_point_start(&PQ_PART(pq)->keygen, &pq->held.seeds);
    } else {
        status = exchange_points(pq);
        start_xwing_agreement(pq);
    }
    return mote_hpke_pq_then(pq, status);
}

const mote_hpke_pq_kem mote_hpke_xwing
    MOTE_FLASH = {split_seed, combine_with_x25519, 0x647a, MOTE_X25519_BYTES};

#endif
