/* HPKE with X-Wing, which runs all that it does with ML-KEM-768. */
#include "taint.h"

void check_hpke_pq(void) {
    uint8_t seed[MOTE_XWING_SEED_BYTES], own[MOTE_XWING_PUBLIC_BYTES];
    uint8_t enc[MOTE_HPKE_XWING_ENC_BYTES];
    uint8_t message[20], sealed[sizeof message + MOTE_HPKE_TAG_BYTES];
    const mote_sink to_own = MOTE_SINK_IN_RAM(own, sizeof own);
    const mote_sink to_enc = MOTE_SINK_IN_RAM(enc, sizeof enc);
    const mote_source key = MOTE_SOURCE_IN_RAM(seed, sizeof seed);
    const mote_source recipient = MOTE_SOURCE_IN_RAM(own, sizeof own);
    const mote_source from_enc = MOTE_SOURCE_IN_RAM(enc, sizeof enc);
    const mote_hpke_pq_config config = {
        &mote_hpke_xwing, &mote_hpke_chacha20_poly1305, &recipient, &key, NULL, 0};

    make_secret(message, sizeof message);
    OK(mote_xwing_keygen(seed, sizeof seed, NULL, &to_own, &secret_rng));
    OK(mote_hpke_pq_seal(sealed, sizeof sealed, NULL, &to_enc, &config, NULL, 0, message,
                         sizeof message, &secret_rng));
    PUBLISH(sealed, sizeof sealed);
    OK(mote_hpke_pq_open(message, sizeof message, NULL, &config, &from_enc, NULL, 0, sealed,
                         sizeof sealed));
    PUBLISH(message, sizeof message);
}
