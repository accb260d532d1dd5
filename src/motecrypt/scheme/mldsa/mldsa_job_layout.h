/* Private: a parameter set of ML-DSA, and what a job that verifies is made of. */
#ifndef MOTE_MLDSA_JOB_LAYOUT_H
#define MOTE_MLDSA_JOB_LAYOUT_H

#include "motecrypt/core/core_layout.h"
#include "motecrypt/core/source.h"
#include "motecrypt/lattice/mldsa_layout.h"
#include "motecrypt/sym/hash/sponge_layout.h"

#define MOTE_MLDSA_SEED_BYTES 32
#define MOTE_MLDSA_MAX_CHALLENGE_BYTES 48

/* FIPS 204, table 1. */
struct mote_mldsa {
    uint8_t private_rows, private_columns;
    uint8_t private_tau, private_beta, private_omega;
    uint8_t private_challenge_bytes;
    uint8_t private_z_bits; /* gamma1 is half their range */
    uint8_t private_halves; /* (q - 1) / gamma2 */
};

typedef struct {
    mote_job job;
    struct mote_mldsa set;
    uint8_t row, column;
    uint8_t hints; /* those of the rows so far */
#if MOTE_HARDEN
    uint8_t rounded; /* rows */
#endif
    bool takes_message;  /* until the first step */
    uint16_t done, left; /* bytes that the phase has behind it, and that are still to be hashed */
    mote_source key, signature;
    uint8_t seed[MOTE_MLDSA_SEED_BYTES];               /* rho */
    uint8_t challenge[MOTE_MLDSA_MAX_CHALLENGE_BYTES]; /* c~ */
    /* Of what a callback gave in this pass, and in the first. A forger chooses both of z's, so
     * those need twice the bits. */
    uint8_t t1_digests[2][MOTE_MLDSA_MAX_CHALLENGE_BYTES / 2];
    uint8_t z_digests[2][MOTE_MLDSA_MAX_CHALLENGE_BYTES];
    mote_sponge outer; /* tr, then mu, then the commitment */
    mote_sponge inner; /* c, an entry of A, or one of those digests */
    mote_mldsa_poly sum, factor;
} mote_mldsa_work;

#endif
