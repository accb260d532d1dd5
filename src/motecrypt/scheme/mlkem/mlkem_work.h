/* What ML-KEM's three operations share.
 *
 * All work on one polynomial, which sums a row of the matrix times the vector in the slots. The
 * matrix is sampled straight into that product. A routine that returns a status does one slice,
 * and is MOTE_PENDING until it is done. A slice has at most one permutation, or three on a 32-bit
 * core. */
#ifndef MOTE_MLKEM_WORK_H
#define MOTE_MLKEM_WORK_H

#include "motecrypt/core/source_read.h"
#include "motecrypt/lattice/mlkem_poly.h"
#include "motecrypt/scheme/mlkem.h"
#include "motecrypt/sym/hash/sponge.h"

#define MLKEM_HASH_BYTES 32U /* and of each seed */
#define MLKEM_NO_COLUMN 0xff

MOTE_STATIC_ASSERT(mlkem_message_is_aligned,
                   MOTE_NATIVE_LIMB_BITS < 32 || offsetof(mote_mlkem_work, message) % 4 == 0);

/* The coefficients that are read or written at a time: in the job, or through the stack. */
#define MLKEM_QUARTER (MOTE_MLKEM_N / 4)
#define MLKEM_PIECE (MOTE_NATIVE_LIMB_BITS < 32 ? 16U : 32U)
#define MLKEM_PIECE_BYTES (MLKEM_PIECE / 2 * 3)

/* Declares `name` for so many of a type on the stack, aligned as the kernels need. */
#define MLKEM_BUFFER(type, name, count)                                                            \
    union {                                                                                        \
        type at[count];                                                                            \
        uint32_t alignment;                                                                        \
    } name

/* Defines a job's wipe. It calls nothing, since another frame would add to the stack's peak. */
#define MLKEM_STACK_WIPE(name, bytes)                                                              \
    static MOTE_NOINLINE void name(void) {                                                         \
        volatile unsigned stack[((bytes) + sizeof(unsigned) - 1) / sizeof(unsigned)];              \
        for (volatile unsigned *at = stack; at != stack + sizeof stack / sizeof *stack; at++) {    \
            *at = 0;                                                                               \
        }                                                                                          \
    }

/* Takes a piece of a key or a ciphertext. */
typedef mote_status mote_mlkem_output(mote_mlkem_work *work, size_t offset, const uint8_t *bytes,
                                      size_t length);

static inline uint8_t *mote_mlkem_slot(mote_mlkem_work *work, uint8_t slot) {
    return (uint8_t *)work + sizeof *work + (size_t)slot * MOTE_MLKEM_PACKED_BYTES;
}

/* The size of so many packed polynomials. */
static inline size_t mote_mlkem_packed(uint8_t count) {
    return (size_t)count * MOTE_MLKEM_PACKED_BYTES;
}

/* Where work->pair is, in the polynomial and in its packed form. */
static inline uint16_t *mote_mlkem_piece(mote_mlkem_work *work) {
    return work->as.poly + (size_t)work->pair * 2;
}

static inline size_t mote_mlkem_piece_offset(const mote_mlkem_work *work) {
    return (size_t)work->pair * 3;
}

/* Moves on by so many coefficients. False once the slice has done its part of the polynomial. */
static inline bool mote_mlkem_next_piece(mote_mlkem_work *work, unsigned count) {
    work->pair = (uint8_t)((work->pair + count / 2) % (MOTE_MLKEM_N / 2));
    return work->pair % (MOTE_NATIVE_LIMB_BITS < 32 ? 32 : 64) != 0;
}

/* The bits of a coefficient in the ciphertext's row work->row, and the offset of that piece. */
static inline uint8_t mote_mlkem_row_bits(const mote_mlkem_work *work) {
    return (uint8_t)((work->row < work->rank ? 10 : 4) + (work->rank == 4));
}

size_t mote_mlkem_ciphertext_offset(const mote_mlkem_work *work);
size_t mote_mlkem_ciphertext_length(const mote_mlkem_work *work);

/* mlkem_job.c */

/* Clears the counters, and starts the job. */
void mote_mlkem_begin(mote_mlkem_work *work, mote_status (*slice)(mote_job *job),
                      const mote_mlkem *set);
/* Sets how many slots the vector may take. */
void mote_mlkem_use_slots(mote_mlkem_work *work, uint8_t slots);
/* Leaves a start call's first error in the job. */
void mote_mlkem_admit(mote_mlkem_work *work, mote_status status);
/* Goes to the next phase when a routine is done. */
mote_status mote_mlkem_then(mote_mlkem_work *work, mote_status status);
/* Counts a column. MOTE_OK after the last, and then the count starts again. */
mote_status mote_mlkem_next_column(mote_mlkem_work *work);
/* Copies 32 bytes outside the slices, and leaves none of them in a register. */
void mote_mlkem_copy_secret(uint8_t *to, const uint8_t *from);
/* Gives work->secret, and wipes the job. */
mote_status mote_mlkem_finish(mote_mlkem_work *work, size_t job_size, uint8_t *out, size_t size,
                              size_t *length);
/* Ends the input, and gives 32 bytes. */
void mote_mlkem_digest(mote_sponge *sponge, uint8_t suffix, uint8_t *out);
/* G of work->message and a tail: its first half to `out`, and its second to work->noise_seed. */
void mote_mlkem_derive(mote_mlkem_work *work, uint8_t *out, const uint8_t *tail, size_t length);

/* mlkem_vector.c */

void mote_mlkem_clear(mote_mlkem_work *work);
/* Readies a sponge to give PRF(seed, nonce). */
void mote_mlkem_start_noise(mote_sponge *sponge, const uint8_t *seed, uint8_t nonce);
/* The polynomial becomes the transform of that noise, times the factor, reduced. It leaves
 * work->sponge alone. False if it needs another slice. */
bool mote_mlkem_make_noise(mote_mlkem_work *work, const uint8_t *seed, uint8_t nonce,
                           mote_mlkem_factor factor);
/* Packs the polynomial into the slot of work->column. */
void mote_mlkem_store_column(mote_mlkem_work *work);
/* Fills the slots for the first row, and clears the polynomial. */
mote_status mote_mlkem_load_vector(mote_mlkem_work *work);
/* Packs the polynomial into the last slot, to make room for another. */
void mote_mlkem_park(mote_mlkem_work *work);
/* The polynomial of the vector that is due, or null if the slice went into making it again. */
const uint8_t *mote_mlkem_operand(mote_mlkem_work *work);
mote_status mote_mlkem_add_entry(mote_mlkem_work *work, const uint8_t *operand);

/* Adds row work->row of the matrix, times the vector. The two calls do not nest, to save stack. */
static inline mote_status mote_mlkem_add_matrix_row(mote_mlkem_work *work) {
    const uint8_t *operand = mote_mlkem_operand(work);
    return operand == NULL ? MOTE_PENDING : mote_mlkem_add_entry(work, operand);
}

/* mlkem_public.c */

/* MOTE_ERR_RANGE if d and z are one byte throughout. Else makes rho and sigma of work->message. */
mote_status mote_mlkem_open_seed(mote_mlkem_work *work, const uint8_t *z);
/* Gives out a part of the reduced polynomial, as that one of a key. */
mote_status mote_mlkem_emit_packed(mote_mlkem_work *work, uint8_t index, mote_mlkem_output *output);
/* Gives out the public key, once the vector s is loaded. */
mote_status mote_mlkem_make_public(mote_mlkem_work *work, mote_mlkem_output *output);

/* mlkem_encrypt.c */

/* Makes K and r from m and H(ek), and readies the first row. */
mote_status mote_mlkem_open_message(mote_mlkem_work *work);
mote_status mote_mlkem_add_key_entry(mote_mlkem_work *work, const uint8_t *operand, size_t offset,
                                     mote_mlkem_output *inspect);

/* Adds the key's t, which starts at `offset`, times y. `inspect` sees each piece first. */
static inline mote_status mote_mlkem_add_key_row(mote_mlkem_work *work, size_t offset,
                                                 mote_mlkem_output *inspect) {
    const uint8_t *operand = mote_mlkem_operand(work);
    return operand == NULL ? MOTE_PENDING
                           : mote_mlkem_add_key_entry(work, operand, offset, inspect);
}

/* Turns the sum into that row of the ciphertext. Then clears it, and counts the row. */
mote_status mote_mlkem_emit_row(mote_mlkem_work *work, mote_mlkem_output *output);

#endif
