// Agrees a secret with a gateway by ML-KEM-768. The gateway's key stays in flash, and the
// ciphertext is printed as it is made. The next line is an HMAC under the secret, by which the
// gateway can tell that it has the same one. Before you upload it:
//
//   - on an Uno, install a library that was exported with --preset small
//   - list the 1,184 bytes of the gateway's public key:  xxd -i < gateway.bin > gateway_key.h
//   - give the board's EEPROM an image of its own, with the LoadIdentity example
#include <motecrypt.h>

#if defined(RAMEND) && RAMEND < 0x1000 && MOTE_UNROLL > 0
#error "in 2 KB of RAM this needs a library that was exported with --preset small"
#endif

static const uint8_t gateway_key[] MOTE_FLASH = {
#include "gateway_key.h"
};

// Stops at a failure. docs/reference/c-api.md lists the statuses by number.
static void check(mote_status status) {
    if (status != MOTE_OK) {
        Serial.print(F("error "));
        Serial.println(status);
        Serial.flush();
        abort();
    }
}

static mote_status print_piece(void *, size_t, const uint8_t *bytes, size_t length) {
    while (length-- > 0) {
        Serial.print(*bytes >> 4, HEX);
        Serial.print(*bytes++ & 15, HEX);
    }
    return MOTE_OK;
}

// The generator and ML-KEM do not both fit the stack, so the random bytes are drawn beforehand.
static uint8_t drawn[32];
static bool is_fresh;

__attribute__((noinline)) static void draw() {
    const mote_nvm eeprom = {mote_avr_eeprom_read, mote_avr_eeprom_write, NULL};
    mote_stored_rng generator;
    check(mote_stored_rng_start(&generator, &eeprom, NULL, 0));
    check(mote_stored_rng_fill(&generator, drawn, sizeof drawn));
    mote_wipe(&generator, sizeof generator);
    is_fresh = true;
}

// Gives them once.
static mote_status take_drawn(void *, uint8_t *out, size_t size) {
    if (!is_fresh || size != sizeof drawn) {
        return MOTE_ERR_RNG;
    }
    memcpy(out, drawn, size);
    mote_wipe(drawn, size);
    is_fresh = false;
    return MOTE_OK;
}

static uint8_t secret[MOTE_MLKEM_SHARED_BYTES];

__attribute__((noinline)) static void encapsulate() {
    const mote_source key = MOTE_SOURCE_IN_FLASH(gateway_key, sizeof gateway_key);
    const mote_sink serial = MOTE_SINK_WRITTEN_BY(print_piece, NULL);
    const mote_rng rng = {take_drawn, NULL};
    check(mote_mlkem_encapsulate(secret, sizeof secret, NULL, &serial, &mote_mlkem768, &key, &rng));
    Serial.println();
}

__attribute__((noinline)) static void confirm() {
    uint8_t tag[MOTE_SHA256_BYTES];
    check(mote_hmac(tag, sizeof tag, NULL, &mote_sha256, secret, sizeof secret, "confirm", 7));
    print_piece(NULL, 0, tag, sizeof tag);
    Serial.println();
}

void setup() {
    Serial.begin(115200);
    draw();
    encapsulate();
    confirm();
}

void loop() {
}
