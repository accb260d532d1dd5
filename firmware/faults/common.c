#include "faults.h"

#include "motecrypt/core/flash.h"

extern const uint8_t faults_image[];

volatile uint16_t faults_verdict;
#ifdef BENCH_RSA_BITS
uint8_t faults_out[MOTE_RSA_BYTES(BENCH_RSA_BITS)];
#else
uint8_t faults_out[2 * MOTE_LARGER(MOTE_EC_MAX_SECRET_BYTES, MOTE_SHA256_BYTES)];
#endif
mote_firmware_info faults_info;
mote_firmware_slot faults_slot;

static mote_status read_image(void *context, uint32_t offset, uint8_t *out, size_t length) {
    (void)context;
    mote_flash_copy(out, faults_image + offset, length);
    return MOTE_OK;
}

void faults_open_slot(size_t size) {
    faults_slot.read = read_image;
    faults_slot.size = (uint32_t)size;
}

/* Where the host's calls return. `main` would not do, as a board that resets comes there too. */
void faults_landing(void) {
    for (;;) {
    }
}
