/* Authenticated encryption under a descriptor: one of ours, CCM or GCM over another block cipher,
 * or a chip's engine that does the whole mode. */
#ifndef MOTE_AEAD_H
#define MOTE_AEAD_H

#include "motecrypt/sym/block_cipher.h"
#include "motecrypt/sym/ccm.h"
#include "motecrypt/sym/cipher/aead_layout.h"

MOTE_BEGIN_DECLS

/* The key, the nonce, the associated data and the tag's length. A length that the AEAD lacks is
 * MOTE_ERR_LENGTH. */
typedef mote_ccm mote_aead_params;

/* Declare yours `const` and MOTE_FLASH.
 *
 * Its functions get the descriptor's `cipher`, and arguments that have been checked against its
 * sizes. `length` is that of the plaintext, and the tag follows the ciphertext. `out` is `in`, or
 * overlaps nothing. They return MOTE_OK, MOTE_ERR_TAG for a forgery, or MOTE_ERR_LENGTH for a
 * length that the sizes allow and the mode does not. Anything else fails the call with
 * MOTE_ERR_ENGINE. After any failure the library zeroes `out`. */
typedef struct mote_aead mote_aead;
struct mote_aead {
    uint8_t key_bytes;
    uint8_t min_nonce_bytes, max_nonce_bytes;
    uint8_t min_tag_bytes, max_tag_bytes;
    mote_status (*seal)(const mote_block_cipher *cipher, const mote_aead_params *params,
                        uint8_t *out, const uint8_t *in, size_t length);
    mote_status (*open)(const mote_block_cipher *cipher, const mote_aead_params *params,
                        uint8_t *out, const uint8_t *in, size_t length);
    void (*wipe_stack)(void); /* if set, runs after each of the two to erase the stack it used */
    const mote_block_cipher *cipher; /* null unless this is a mode over one */
};

extern const mote_aead mote_aes128_ccm;

/* These two write no plaintext before the tag is checked. */
extern const mote_aead mote_aes128_gcm;        /* nonces of 1 to 255 bytes, and tags of 12 to 16 */
extern const mote_aead mote_chacha20_poly1305; /* keys of 32 bytes, nonces of 12 and tags of 16 */

/* The initializers of CCM and GCM over a block cipher, whose keys have so many bytes. */
/* clang-format off */
#define MOTE_CCM_OVER(cipher, key_bytes)                                                           \
    {key_bytes, 7, 13, 4, 16, mote_ccm_seal_over, mote_ccm_open_over, NULL, cipher}
#define MOTE_GCM_OVER(cipher, key_bytes)                                                           \
    {key_bytes, 1, 255, 12, 16, mote_gcm_seal_over, mote_gcm_open_over, NULL, cipher}
/* clang-format on */

/* Writes the ciphertext and then the tag. In both calls `out` may be the input itself, and any
 * other overlap is MOTE_ERR_OVERLAP. */
MOTE_CHECKED mote_status mote_aead_seal(uint8_t *out, size_t size, size_t *length,
                                        const mote_aead *aead, const mote_aead_params *params,
                                        const uint8_t *plaintext, size_t plaintext_length);

/* `ciphertext` ends with the tag. MOTE_ERR_TAG if anything was altered. */
MOTE_CHECKED mote_status mote_aead_open(uint8_t *out, size_t size, size_t *length,
                                        const mote_aead *aead, const mote_aead_params *params,
                                        const uint8_t *ciphertext, size_t ciphertext_length);

MOTE_END_DECLS

#endif
