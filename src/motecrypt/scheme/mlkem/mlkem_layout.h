/* Private: what ML-KEM's jobs are made of. */
#ifndef MOTE_MLKEM_LAYOUT_H
#define MOTE_MLKEM_LAYOUT_H

#include "motecrypt/core/core_layout.h"
#include "motecrypt/core/rng.h"
#include "motecrypt/core/sink.h"
#include "motecrypt/core/source.h"
#include "motecrypt/sym/hash/sponge_layout.h"

/* A slot holds one polynomial of the short vector, transformed and packed in 384 bytes. Those that
 * find no slot of their own share the last one, and are made again for each row of the matrix. */
#if MOTE_UNROLL == 0
#define MOTE_MLKEM_SLOTS 1
#elif MOTE_NATIVE_LIMB_BITS < 32
#define MOTE_MLKEM_SLOTS 2
#elif MOTE_NATIVE_LIMB_BITS == 32
#define MOTE_MLKEM_SLOTS 3
#else
#define MOTE_MLKEM_SLOTS 4
#endif
/* Decapsulation needs two at least. */
#define MOTE_MLKEM_DECAPSULATE_SLOTS (MOTE_MLKEM_SLOTS + (MOTE_MLKEM_SLOTS == 1))

/* A program and a library that disagree on the size of a job fail to link. */
#if MOTE_HARDEN
#define MOTE_MLKEM_NAME(name) MOTE_PASTE(name##_layout_1_, MOTE_MLKEM_SLOTS)
#else
#define MOTE_MLKEM_NAME(name) MOTE_PASTE(name##_layout_, MOTE_MLKEM_SLOTS)
#endif

/* As deep as the stack of any slice. On AVR that is less than the curves need, and with Keccak
 * in C it is more. */
#if MOTE_KERNELS == MOTE_KERNELS_AVR && MOTE_STACK_WIPE_BYTES <= 248
#define MOTE_MLKEM_WIPE_BYTES 192
#elif MOTE_NATIVE_LIMB_BITS >= 32 && !(defined(MOTE_ARM_CORTEX_M) && MOTE_KERNELS)
#define MOTE_MLKEM_WIPE_BYTES (MOTE_STACK_WIPE_BYTES + 128)
#else
#define MOTE_MLKEM_WIPE_BYTES MOTE_STACK_WIPE_BYTES
#endif

/* For stack_bytes.h. */
#define MOTE_MLKEM_STACK(objects)                                                                  \
    (MOTE_STACK_FOR(objects, 4) - MOTE_STACK_WIPE_BYTES + MOTE_MLKEM_WIPE_BYTES)

/* The start of each job. Its slots follow at once. */
typedef struct {
    mote_job job;
    const mote_source *key;
    uint8_t rank; /* k */
    uint8_t last_slot;
    uint8_t shared;          /* the column that the last slot holds */
    uint8_t stage;           /* of a routine that the scheme is calling */
    uint8_t row;             /* of the matrix; row k is the public key */
    uint8_t column;          /* how many are done */
    uint8_t pair;            /* of coefficients, within a polynomial */
    bool backward;           /* rows alternate, so that each starts with what the last slot holds */
    bool encrypting;         /* the vector is y and the matrix transposed; else the vector is s */
    bool sampling;           /* a sponge is part of the way through an entry, or through noise */
    uint16_t spare;          /* a sampled coefficient that waits for its partner, or 0xffff */
    uint8_t matrix_seed[32]; /* rho */
    uint8_t noise_seed[32];  /* sigma or r */
    uint8_t message[32];     /* m, or d */
    uint8_t secret[32];      /* H(ek) and then K, or z */
    mote_sponge sponge;
    union {
        uint16_t poly[256];
        mote_sponge sponge; /* while it makes the noise that will take its place */
    } as;
} mote_mlkem_work;

#endif
