/* What the vectors need, and no public call allows. */
#include "motecrypt.h"

#include "motecrypt/core/job.h"
#include "motecrypt/core/memory.h"

/* Runs a sender's job until it has its seed, and puts these 32 bytes in the place of that. */
void probe_plant_seed(mote_hpke_setup *setup, const uint8_t *seed) {
    while (setup->kem_phase == 0 && mote_job_step(&setup->job, 1) == MOTE_PENDING) {
    }
    memcpy(setup->secret, seed, sizeof setup->secret);
}

void probe_set_sequence(mote_hpke_context *context, size_t sequence) {
    context->private_keys.sequence = (uint32_t)sequence;
}

/* An AEAD with these sizes, which HPKE may refuse. */
const mote_hpke_aead *probe_aead(size_t key_bytes, size_t nonce_bytes, size_t tag_bytes) {
    static mote_aead aead;
    static const mote_hpke_aead numbered = {&aead, 1};
    aead = (mote_aead)MOTE_GCM_OVER(&mote_aes128, 16);
    aead.key_bytes = (uint8_t)key_bytes;
    aead.min_nonce_bytes = aead.max_nonce_bytes = (uint8_t)nonce_bytes;
    aead.min_tag_bytes = aead.max_tag_bytes = (uint8_t)tag_bytes;
    return &numbered;
}

static size_t calls_left;

static mote_status tiring_encrypt(void *state, uint8_t *blocks, uint8_t count) {
    return calls_left-- == 0 ? MOTE_ERR_STATE : mote_aes128.encrypt(state, blocks, count);
}

/* GCM over an engine that fails after so many calls. */
const mote_aead *probe_tiring_gcm(size_t calls) {
    static mote_block_cipher engine;
    static const mote_aead gcm = MOTE_GCM_OVER(&engine, 16);
    engine = mote_aes128;
    engine.encrypt = tiring_encrypt;
    calls_left = calls;
    return &gcm;
}
