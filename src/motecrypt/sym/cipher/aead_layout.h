/* Private: the functions that MOTE_CCM_OVER and MOTE_GCM_OVER put in a descriptor. */
#ifndef MOTE_AEAD_LAYOUT_H
#define MOTE_AEAD_LAYOUT_H

#include "motecrypt/sym/block_cipher.h"
#include "motecrypt/sym/ccm.h"

MOTE_BEGIN_DECLS

mote_status mote_ccm_seal_over(const mote_block_cipher *cipher, const mote_ccm *ccm, uint8_t *out,
                               const uint8_t *in, size_t length);
mote_status mote_ccm_open_over(const mote_block_cipher *cipher, const mote_ccm *ccm, uint8_t *out,
                               const uint8_t *in, size_t length);
mote_status mote_gcm_seal_over(const mote_block_cipher *cipher, const mote_ccm *params,
                               uint8_t *out, const uint8_t *in, size_t length);
mote_status mote_gcm_open_over(const mote_block_cipher *cipher, const mote_ccm *params,
                               uint8_t *out, const uint8_t *in, size_t length);

MOTE_END_DECLS

#endif
