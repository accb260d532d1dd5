/* Encrypting and decrypting the text, in place. */
#include "motecrypt/net/edhoc/edhoc_inner.h"
#include "motecrypt/sym/cipher/aes.h"

#define NONCE_BYTES 13

/* ["Encrypt0", h'', and the head of the transcript hash (RFC 9052, 5.3). */
static const uint8_t associated_start[]
    MOTE_FLASH = {0x83, 0x68, 'E', 'n', 'c', 'r', 'y', 'p', 't', '0', 0x40, 0x58, EDHOC_WIDTH};

/* A block of the key stream a slice. */
mote_status mote_edhoc_mask(mote_edhoc_state *state, const mote_edhoc_epoch *epoch) {
    mote_edhoc_hashing *hashing = &state->scratch.hashing;
    size_t length = state->text.length;
    size_t done = (size_t)state->job.phase * EDHOC_WIDTH;
    if (done == 0) {
        mote_edhoc_set_key(hashing, epoch->key);
    }
    mote_edhoc_kdf(hashing, LABEL_KEYSTREAM_2, epoch->transcript, EDHOC_WIDTH, length,
                   ++state->job.phase);
    for (uint8_t i = 0; i < EDHOC_WIDTH && done < length; i++) {
        state->text.bytes[done++] ^= hashing->block[i];
    }
    return done == length ? MOTE_OK : MOTE_PENDING;
}

/* One slice derives the key and the nonce, and one uses them. */
static mote_status run_ccm(mote_edhoc_state *state, uint8_t label, bool decrypt) {
    mote_edhoc_hashing *hashing = &state->scratch.hashing;
    const uint8_t *transcript = state->kept.transcript;
    if (state->job.phase++ == 0) {
        mote_edhoc_derive(hashing, &state->kept, label, sizeof hashing->cipher_key);
        memcpy(hashing->cipher_key, hashing->block, sizeof hashing->cipher_key);
        mote_edhoc_kdf(hashing, (uint16_t)(label + 1), transcript, EDHOC_WIDTH, NONCE_BYTES, 1);
        mote_flash_copy(hashing->associated, associated_start, sizeof associated_start);
        memcpy(hashing->associated + sizeof associated_start, transcript, EDHOC_WIDTH);
        return MOTE_PENDING;
    }
    mote_ccm ccm = {hashing->cipher_key,  sizeof hashing->cipher_key, hashing->block,
                    NONCE_BYTES,          hashing->associated,        sizeof hashing->associated,
                    state->kind.mac_bytes};
    uint8_t *text = state->text.bytes;
    return mote_ccm_crypt(text, text, state->text.length, &ccm, decrypt) ? MOTE_OK : MOTE_ERR_TAG;
}

mote_status mote_edhoc_seal(mote_edhoc_state *state, uint8_t label) {
    mote_edhoc_close_string(state, state->text.bytes + state->text.length + state->kind.mac_bytes);
    return run_ccm(state, label, false);
}

mote_status mote_edhoc_unseal(mote_edhoc_state *state, uint8_t label) {
    return run_ccm(state, label, true);
}
