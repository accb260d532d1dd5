#include "bench.h"

mote_status bench_cose_es256_sign(uint8_t *out, size_t size, const uint8_t *payload,
                                  size_t payload_length) {
    mote_cose cose;
    mote_wipe(&cose, sizeof cose);
    cose.payload = payload;
    cose.payload_length = payload_length;
    return mote_cose_es256_sign(out, size, NULL, &bench_secret, &cose, NULL);
}

mote_status bench_cose_es256_verify(const uint8_t *signer, size_t signer_length,
                                    const uint8_t *message, size_t message_length) {
    mote_cose cose;
    mote_status status = BENCH_IMPORT(signer, signer_length);
    if (status == MOTE_OK) {
        status = mote_cose_parse(&cose, message, message_length);
    }
    return status == MOTE_OK ? mote_cose_es256_verify(&bench_public, &cose) : status;
}
