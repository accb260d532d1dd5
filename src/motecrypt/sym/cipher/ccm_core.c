/* CCM on our AES. */
#include "motecrypt/core/wipe.h"
#include "motecrypt/sym/cipher/aes.h"
#include "motecrypt/sym/cipher/ccm_mode.h"

typedef struct {
    uint8_t blocks[MOTE_CCM_BLOCKS_BYTES];
    mote_aes_schedule schedule;
} ccm_work;

static inline void encrypt_blocks(void *blocks, uint8_t count) {
    mote_aes_encrypt(&((ccm_work *)blocks)->schedule, blocks, count);
}

static MOTE_NOINLINE bool run(uint8_t *out, const uint8_t *in, size_t length, const mote_ccm *ccm,
                              bool decrypt, ccm_work *work) {
    mote_aes_expand(&work->schedule, ccm->key);
    return mote_ccm_run(out, in, length, ccm, decrypt, work->blocks, encrypt_blocks);
}

/* Inlined, its large frame would push the caller's other work below the reach of a wipe. */
MOTE_NOINLINE bool mote_ccm_crypt(uint8_t *out, const uint8_t *in, size_t length,
                                  const mote_ccm *ccm, bool decrypt) {
    ccm_work work;
    bool good = run(out, in, length, ccm, decrypt, &work);
    mote_cipher_stack_wipe();
    mote_wipe(&work, sizeof work);
    if (!good) {
        mote_wipe(out, length);
    }
    return good;
}
