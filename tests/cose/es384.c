/* ES384 on a simulated board. */
#include "motecrypt.h"

mote_status sign_and_verify(uint8_t *out, size_t size, const uint8_t *secret) {
    mote_ec_secret key;
    mote_ec_public public_key;
    mote_cose cose = {.payload = secret, .payload_length = 4};
    size_t length;
    if (mote_ec_secret_import(&key, &mote_secp384r1, secret, 48) != MOTE_OK ||
        mote_ec_public_from_secret(&public_key, &mote_secp384r1, &key) != MOTE_OK ||
        mote_cose_es384_sign(out, size, &length, &key, &cose, NULL) != MOTE_OK ||
        mote_cose_parse(&cose, out, length) != MOTE_OK) {
        return MOTE_ERR_FAULT;
    }
    return mote_cose_es384_verify(&public_key, &cose);
}
