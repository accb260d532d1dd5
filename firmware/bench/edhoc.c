#include "edhoc.h"

#define KEY_BYTES 16
#define KEY_LABEL 32768U

void bench_copy(void *to, const void *from, size_t length) {
    for (size_t i = 0; i < length; i++) {
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    }
}

void bench_configure(mote_edhoc_config *config, const uint8_t *script, uint8_t *room) {
    bench_copy(room, script + 1, *script);
    config->rng = &bench_rng;
    config->credential = room;
    config->credential_length = *script;
    config->connection_id = room; /* empty */
    config->message_4 = true;
}

mote_status bench_find(void *trusted, uint8_t *out, size_t size, size_t *length,
                       const uint8_t *key_id, size_t key_id_length) {
    (void)key_id, (void)key_id_length;
    *length = *(const uint8_t *)trusted;
    if (size < *length) {
        return MOTE_ERR_BUFFER;
    }
    bench_copy(out, (const uint8_t *)trusted + 1, *length);
    return MOTE_OK;
}

mote_status bench_converse(uint8_t *out, const uint8_t *script, mote_edhoc *session, uint8_t *room,
                           size_t room_size) {
    uint8_t *packet = room + *script;
    size_t packet_size = room_size - *script;
    mote_status status = MOTE_OK;
    for (uint8_t turn = 0; turn < 3 && status == MOTE_OK; turn++) {
        size_t length = 0;
        if (turn != 0) {
            script += 1 + *script;
            bench_copy(packet, script + 1, *script);
            status = mote_edhoc_read(session, packet, *script);
        }
        if (status == MOTE_OK) {
            status = mote_edhoc_write(session, packet, packet_size, &length);
        }
        bench_copy(out, packet, length);
        out += length;
    }
    if (status == MOTE_OK) {
        status = mote_edhoc_export(session, packet, KEY_BYTES, KEY_LABEL, NULL, 0);
        bench_copy(out, packet, KEY_BYTES);
    }
    mote_wipe(session, sizeof *session);
    mote_wipe(room, room_size);
    return status;
}
