/* ML-KEM. All of a private key is secret here, so its matrix can be sampled only once the library
 * has declassified rho. */
#include "taint.h"

static void check_set(const mote_mlkem *set, size_t level) {
    uint8_t seed[MOTE_MLKEM_SEED_BYTES], shared[MOTE_MLKEM_SHARED_BYTES];
    uint8_t own[MOTE_MLKEM_PUBLIC_BYTES(1024)], expanded[MOTE_MLKEM_EXPANDED_BYTES(1024)];
    uint8_t sent[MOTE_MLKEM_CIPHERTEXT_BYTES(1024)];
    const mote_sink sinks[] = {MOTE_SINK_IN_RAM(own, sizeof own),
                               MOTE_SINK_IN_RAM(expanded, sizeof expanded),
                               MOTE_SINK_IN_RAM(sent, sizeof sent)};
    const mote_source keys[] = {MOTE_SOURCE_IN_RAM(seed, sizeof seed),
                                MOTE_SOURCE_IN_RAM(expanded, MOTE_MLKEM_EXPANDED_BYTES(level))};
    const mote_source public_key = MOTE_SOURCE_IN_RAM(own, MOTE_MLKEM_PUBLIC_BYTES(level));
    const mote_source ciphertext = MOTE_SOURCE_IN_RAM(sent, MOTE_MLKEM_CIPHERTEXT_BYTES(level));

    OK(mote_mlkem_keygen(seed, sizeof seed, NULL, &sinks[0], &sinks[1], set, &secret_rng));
    OK(mote_mlkem_encapsulate(shared, sizeof shared, NULL, &sinks[2], set, &public_key,
                              &secret_rng));
    PUBLISH(shared, sizeof shared);
    hide(expanded, sizeof expanded);
    hide(sent, sizeof sent); /* whether it is a right one is secret too */
    for (size_t i = 0; i < 2; i++) {
        OK(mote_mlkem_decapsulate(shared, sizeof shared, NULL, set, &keys[i], &ciphertext));
        PUBLISH(shared, sizeof shared);
    }
}

void check_mlkem(void) {
    check_set(&mote_mlkem512, 512);
    check_set(&mote_mlkem1024, 1024);
}
