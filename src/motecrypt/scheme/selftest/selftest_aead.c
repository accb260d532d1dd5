/* Every key here is public, so nothing is wiped. */
#include "motecrypt/scheme/selftest/selftest_answers.h"
#include "motecrypt/sym/aead.h"

enum {
    ASSOCIATED = 5,
    MESSAGE = 70, /* more than one block of either key stream */
    TAG = 16
};

/* Every input is a run of the bytes 0, 1, 2 and so on. Only the right ciphertext has the tag. */
static mote_status check_aead(const mote_aead *aead, const uint8_t *tag) {
    uint8_t run[MESSAGE], text[MESSAGE + TAG];
    for (size_t i = 0; i < sizeof run; i++) {
        run[i] = (uint8_t)i;
    }
    const mote_aead_params params = {
        run, mote_flash_byte(&aead->key_bytes), run, 12, run, ASSOCIATED, TAG};
    bool right = true;
    for (uint8_t spoilt = 0; spoilt < 2 && right; spoilt++) {
        right = mote_aead_seal(text, sizeof text, NULL, aead, &params, run, MESSAGE) == MOTE_OK &&
                mote_selftest_matches(text + MESSAGE, tag, TAG);
        text[sizeof text - 1] ^= spoilt;
        right = right && mote_aead_open(text, sizeof text, NULL, aead, &params, text,
                                        sizeof text) == (spoilt ? MOTE_ERR_TAG : MOTE_OK);
        for (size_t i = 0; i < sizeof run; i++) {
            right = right && text[i] == (spoilt ? 0 : i);
        }
    }
    return mote_selftest_verdict(right);
}

mote_status mote_selftest_gcm(void) {
    return check_aead(&mote_aes128_gcm, mote_answer_gcm);
}

mote_status mote_selftest_chacha20_poly1305(void) {
    return check_aead(&mote_chacha20_poly1305, mote_answer_chacha20_poly1305);
}
