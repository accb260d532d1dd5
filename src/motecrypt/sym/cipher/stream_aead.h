/* What GCM and ChaCha20-Poly1305 share. Each XORs the message with a key stream, and authenticates
 * the associated data and the ciphertext in padded blocks. */
#ifndef MOTE_STREAM_AEAD_H
#define MOTE_STREAM_AEAD_H

#include "motecrypt/core/compiler.h"

#define MOTE_MAC_BLOCK_BYTES 16

/* Takes one block, which is aligned for uint32_t. */
typedef void mote_mac_block(void *mac, const uint8_t *block);

/* Gives the MAC some bytes, and zeros up to the end of a block. */
void mote_absorb_padded(mote_mac_block *absorb, void *mac, const uint8_t *data, size_t length);

/* out = in XOR stream, for at least one byte. `out` may be `in`. */
void mote_xor_stream(uint8_t *out, const uint8_t *in, const uint8_t *stream, uint8_t length);

/* Whether a message fits in so many blocks of a key stream. */
static inline bool mote_stream_covers(size_t length, uint32_t blocks, uint8_t block_bytes) {
    return sizeof length <= sizeof blocks || length <= (uint64_t)blocks * block_bytes;
}

/* Tells the compiler that bytes are aligned for uint32_t, so that it can read them as words. */
#ifdef __GNUC__
#define MOTE_WORD_ALIGNED(bytes) __builtin_assume_aligned(bytes, __alignof__(uint32_t))
#else
#define MOTE_WORD_ALIGNED(bytes) (bytes)
#endif

static inline uint32_t mote_load_le32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint32_t mote_load_be32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline void mote_store_le32(uint8_t *bytes, uint32_t word) {
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)(word >> 8);
    bytes[2] = (uint8_t)(word >> 16);
    bytes[3] = (uint8_t)(word >> 24);
}

static inline void mote_store_be32(uint8_t *bytes, uint32_t word) {
    bytes[0] = (uint8_t)(word >> 24);
    bytes[1] = (uint8_t)(word >> 16);
    bytes[2] = (uint8_t)(word >> 8);
    bytes[3] = (uint8_t)word;
}

/* `bits` is from 1 to 31. */
static inline uint32_t mote_rotate_left(uint32_t word, unsigned bits) {
    return word << bits | word >> (32 - bits);
}

#endif
