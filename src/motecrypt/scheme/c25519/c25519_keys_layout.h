/* Private: what the keys and jobs of X25519 and Ed25519 are made of. */
#ifndef MOTE_C25519_KEYS_LAYOUT_H
#define MOTE_C25519_KEYS_LAYOUT_H

#include "motecrypt/curve/c25519/c25519_layout.h"
#include "motecrypt/scheme/harden/repetition_layout.h"
#include "motecrypt/sym/hash/sha512_layout.h"

/* Every kind of key starts with its encoding. */
typedef struct {
    bool is_set;
    uint8_t bytes[32];
} mote_25519_key;

/* nesC rewrites offsetof into a form that GCC warns of in an array's size. */
enum {
    MOTE_ED25519_HASH_OFFSET = offsetof(mote_25519_work, machine.file) + 6 * sizeof(mote_element)
};

/* Nothing is hashed while points are added, so the hash borrows the registers from PX on. */
typedef union {
    mote_25519_work work;
    struct {
        uint8_t in_use[MOTE_ED25519_HASH_OFFSET];
        mote_sha512_core core;
    } hash;
} mote_ed25519_space;

typedef struct mote_ed25519_signing {
    mote_ed25519_space space;
    mote_sha512_core witness;  /* the nonce's hash again, over what the second pass reads */
    uint8_t first_reading[32]; /* the start of that hash, from the first pass */
    uint8_t public_key[32];
    const uint8_t *message;
    size_t message_length;
    size_t done; /* bytes of the message, in the pass under way */
    /* Opens each of the two hashes. A program without Ed25519ph links none of that. */
    void (*open_hash)(mote_sha512_core *core, const uint8_t *context, uint8_t context_length);
    const uint8_t *context;
    uint8_t context_length;
#if MOTE_HARDEN
    mote_repetition repetition;
#endif
} mote_ed25519_signing;

#endif
