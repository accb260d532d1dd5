/* Secrets, a generator and storage, for the checks. */
#include "motecrypt/core/memory.h"
#include "taint.h"

void make_secret(void *bytes, size_t size) {
    static uint32_t state = 1;
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525U + 1013904223U;
        ((uint8_t *)bytes)[i] = (uint8_t)(state >> 24);
    }
    hide(bytes, size);
}

static mote_status fill(void *context, uint8_t *out, size_t size) {
    (void)context;
    make_secret(out, size);
    return MOTE_OK;
}

const mote_rng secret_rng = {fill, NULL};

static mote_status read_cells(void *cells, size_t offset, uint8_t *out, size_t length) {
    memcpy(out, (uint8_t *)cells + offset, length);
    return MOTE_OK;
}

static mote_status write_cells(void *cells, size_t offset, const uint8_t *bytes, size_t length) {
    memcpy((uint8_t *)cells + offset, bytes, length);
    return MOTE_OK;
}

mote_nvm storage_in(uint8_t *cells, size_t size) {
    memset(cells, 0xff, size);
    return (mote_nvm){read_cells, write_cells, cells};
}
