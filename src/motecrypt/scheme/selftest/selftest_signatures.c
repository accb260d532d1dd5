/* Each accepts a signature where it lies in flash, and refuses it for another message. */
#include "motecrypt/scheme/lms.h"
#include "motecrypt/scheme/selftest/selftest_answers.h"
#include "motecrypt/scheme/selftest/signature_answers_layout.h"

/* Returns the message. */
static uint8_t open_answers(mote_source *key, mote_source *signature,
                            const mote_signature_answers *answers) {
    mote_signature_answers known;
    mote_flash_copy(&known, answers, sizeof known);
    *key = (mote_source)MOTE_SOURCE_IN_FLASH(known.bytes, known.key_length);
    *signature =
        (mote_source)MOTE_SOURCE_IN_FLASH(known.bytes + known.key_length, known.signature_length);
    return known.message;
}

mote_status mote_selftest_lms(const mote_hash *hash) {
    mote_source key, signature;
    uint8_t good = open_answers(&key, &signature, &mote_hss_answers), bad = good ^ 1;
    if (hash == NULL) {
        return MOTE_ERR_NULL;
    }
    return mote_selftest_verdict(mote_hss_verify(&key, hash, &good, 1, &signature) == MOTE_OK &&
                                 mote_hss_verify(&key, hash, &bad, 1, &signature) ==
                                     MOTE_ERR_SIGNATURE);
}

mote_status mote_answers_check_mldsa(const mote_signature_answers *answers, const mote_mldsa *set) {
    mote_source key, signature;
    uint8_t good = open_answers(&key, &signature, answers), bad = good ^ 1;
    return mote_selftest_verdict(
        mote_mldsa_verify(set, &key, &good, 1, &good, 1, &signature) == MOTE_OK &&
        mote_mldsa_verify(set, &key, &bad, 1, &good, 1, &signature) == MOTE_ERR_SIGNATURE);
}
