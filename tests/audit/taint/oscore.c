/* OSCORE with a secret master secret, salt and payloads, through a restart. */
#include "taint.h"

#define PAYLOAD_BYTES 21

typedef struct {
    uint8_t bytes[96];
    size_t length;
} datagram;
#define INTO(message) (message).bytes, sizeof(message).bytes, &(message).length
#define SIZED(message) (message).bytes, (message).length

static datagram plain_with(uint8_t code) {
    datagram message = {{0x40, code, 0, 1, 0x60, 0x51, 'r', 0xff}, 8 + PAYLOAD_BYTES};
    make_secret(message.bytes + 8, PAYLOAD_BYTES);
    return message;
}

void check_oscore(void) {
    static const uint8_t ids[2] = {1, 2};
    uint8_t secret[16];
    uint8_t salt[8];
    uint8_t cells[MOTE_OSCORE_NVM_BYTES];
    const mote_nvm storage = storage_in(cells, sizeof cells);
    mote_oscore ends[2];
    mote_oscore *client = &ends[0];
    mote_oscore *server = &ends[1];
    make_secret(secret, sizeof secret);
    make_secret(salt, sizeof salt);
    for (int i = 0; i < 2; i++) {
        mote_oscore_params params = {
            secret, sizeof secret, salt, sizeof salt, &ids[i], 1, &ids[1 - i], 1, NULL, 0, true};
        OK(mote_oscore_derive(&ends[i], &params));
    }
    OK(mote_oscore_store(server, &storage, 0));
    OK(mote_oscore_store(server, &storage, 0));
    OK(mote_oscore_load(server, &storage, 0));

    const datagram request = plain_with(0x02);
    const datagram response = plain_with(0x45);
    datagram sent;
    datagram answer;
    datagram opened;
    mote_oscore_exchange asked;
    mote_oscore_exchange served;
    OK(mote_oscore_protect_request(INTO(sent), &asked, client, SIZED(request)));
    PUBLISH(sent.bytes, sent.length);
    EXPECT(MOTE_ERR_ECHO,
           mote_oscore_unprotect_request(INTO(opened), &served, server, SIZED(sent)));
    OK(mote_oscore_refuse(INTO(answer), MOTE_ERR_ECHO, server, SIZED(sent)));
    PUBLISH(answer.bytes, answer.length);
    EXPECT(MOTE_ERR_ECHO,
           mote_oscore_unprotect_response(INTO(opened), &asked, client, SIZED(answer)));

    OK(mote_oscore_protect_request(INTO(sent), &asked, client, SIZED(request)));
    PUBLISH(sent.bytes, sent.length);
    OK(mote_oscore_unprotect_request(INTO(opened), &served, server, SIZED(sent)));
    PUBLISH(opened.bytes + opened.length - PAYLOAD_BYTES, PAYLOAD_BYTES);
    OK(mote_oscore_protect_response(INTO(answer), &served, server, SIZED(response)));
    PUBLISH(answer.bytes, answer.length);
    OK(mote_oscore_unprotect_response(INTO(opened), &asked, client, SIZED(answer)));
    PUBLISH(opened.bytes + opened.length - PAYLOAD_BYTES, PAYLOAD_BYTES);
    answer.bytes[answer.length - 1] ^= 1;
    EXPECT(MOTE_ERR_TAG,
           mote_oscore_unprotect_response(INTO(opened), &asked, client, SIZED(answer)));
}
