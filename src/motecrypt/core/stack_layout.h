/* Private: what the constants of stack_bytes.h are made of. */
#ifndef MOTE_STACK_LAYOUT_H
#define MOTE_STACK_LAYOUT_H

#include "motecrypt/core/binary_product.h"
#include "motecrypt/core/core_layout.h"

/* What a function takes beside its objects, on average: saved registers, spills and arguments. */
#ifdef __OPTIMIZE__
#define MOTE_FRAME_WORDS 12
#else
#define MOTE_FRAME_WORDS 26
#endif

/* A call keeps `objects` in a few nested frames. Below those lies the wipe, which is as deep as any
 * slice or hash. Under MOTE_HARDEN a signer's start wipes too, a frame further down. */
#define MOTE_STACK_FOR(objects, frames)                                                            \
    ((size_t)(objects) + ((size_t)(frames) + MOTE_HARDEN) * MOTE_FRAME_WORDS * sizeof(void *) +    \
     MOTE_STACK_WIPE_BYTES)

/* Karatsuba's method for large numbers goes this much deeper than other slices. */
#define MOTE_RING_STACK (MOTE_KERNELS == MOTE_KERNELS_AVR && MOTE_UNROLL == 2 ? 80 : 0)

/* Under MOTE_HARDEN a message is hashed in the frame that holds the job. */
#define MOTE_ECDSA_HASHING_STACK                                                                   \
    (MOTE_HASH_MAX_BYTES + (MOTE_HARDEN ? sizeof(mote_hash_stream) : 0))

/* Verification's, unless its table is small. */
#define MOTE_ED25519_LARGEST_JOB                                                                   \
    (sizeof(mote_ed25519_verify_job) > sizeof(mote_ed25519_sign_job)                               \
         ? sizeof(mote_ed25519_verify_job)                                                         \
         : sizeof(mote_ed25519_sign_job))

/* A slice that reads an image holds a piece of it, a digest and a signature. */
#define MOTE_FIRMWARE_STACK(objects, frames)                                                       \
    MOTE_STACK_FOR((objects) + MOTE_FIRMWARE_PIECE_BYTES + MOTE_HASH_MAX_BYTES +                   \
                       MOTE_ECDSA_MAX_BYTES,                                                       \
                   frames)

/* A binary product keeps its table, and in portable C up to eight elements more. */
#define MOTE_STACK_ELEMENTS(count, bits) ((size_t)(count) * MOTE_LIMBS(bits) * sizeof(mote_limb))
#define MOTE_BINARY_PRODUCT_STACK(bits) MOTE_STACK_ELEMENTS(MOTE_BINARY_TABLE_ROWS + 8, bits)

#endif
