/* ChaCha20 (RFC 8439, 2.3). */
#ifndef MOTE_CHACHA20_H
#define MOTE_CHACHA20_H

#include "motecrypt/arch/aead_kernels.h"
#include "motecrypt/core/compiler.h"

#define MOTE_CHACHA20_WORDS 16
#define MOTE_CHACHA20_BLOCK_BYTES 64

typedef struct {
    uint32_t input[MOTE_CHACHA20_WORDS];
    uint32_t stream[MOTE_CHACHA20_WORDS];
} mote_chacha20;

/* Takes a key of 32 bytes and a nonce of 12, and sets the counter to 0. */
void mote_chacha20_start(mote_chacha20 *chacha, const uint8_t *key, const uint8_t *nonce);

/* Returns the next block of the key stream, which lies in `stream`. */
uint8_t *mote_chacha20_next(mote_chacha20 *chacha);

/* The twenty rounds, in place. */
void mote_chacha20_rounds_portable(uint32_t *x);
MOTE_REPLACEABLE(mote_chacha20_rounds);

#endif
