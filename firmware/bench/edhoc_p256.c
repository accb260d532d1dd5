#include "edhoc.h"

mote_status bench_shake(uint8_t *out, const uint8_t *script, const mote_edhoc_role *role,
                        mote_edhoc_config *config, uint8_t *room, size_t room_size) {
    mote_edhoc session;
    mote_ec_secret key;
    bench_copy(&key, &bench_secret, sizeof key);
    bench_configure(config, script, room);
    config->key = &key;
    mote_edhoc_start(&session, role, config);
    mote_status status = bench_converse(out, script, &session, room, room_size);
    config->key = NULL;
    mote_wipe(&key, sizeof key);
    return status;
}
