#include "edhoc.h"

#define CREDENTIAL_BYTES 48
#define MESSAGE_2_BYTES 47

static mote_x25519_secret static_key;

/* Also marks the key as set. */
uint8_t *bench_edhoc_x25519_secret(void) {
    static_key.private_key.is_set = true;
    return static_key.private_key.bytes;
}

mote_status bench_edhoc_x25519(uint8_t *out, const uint8_t *script, uint8_t *trusted,
                               const mote_edhoc_role *role) {
    uint8_t room[CREDENTIAL_BYTES + MESSAGE_2_BYTES];
    mote_edhoc session;
    mote_x25519_secret key;
    mote_edhoc_config config;
    mote_edhoc_choice choice = {&mote_edhoc_suite_0, &config};
    mote_wipe(&config, sizeof config);
    bench_copy(&key, &static_key, sizeof key);
    bench_configure(&config, script, room);
    config.x25519_key = &key;
    config.find = bench_find;
    config.context = trusted;
    mote_edhoc_start_with(&session, role, &choice, 1);
    mote_status status = bench_converse(out, script, &session, room, sizeof room);
    mote_wipe(&key, sizeof key);
    return status;
}
