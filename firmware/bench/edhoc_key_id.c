#include "edhoc.h"

#define MESSAGE_2_BYTES 47

mote_status bench_edhoc(uint8_t *out, const uint8_t *script, uint8_t *trusted,
                        const mote_edhoc_role *role) {
    uint8_t room[MOTE_CWT_CLAIMS_BYTES + MESSAGE_2_BYTES];
    mote_edhoc_config config;
    mote_wipe(&config, sizeof config);
    config.find = bench_find;
    config.context = trusted;
    return bench_shake(out, script, role, &config, room, sizeof room);
}
