#include "motecrypt/core/source_read.h"

#include "motecrypt/core/flash.h"

mote_status mote_source_read(const mote_source *source, size_t offset, uint8_t *out,
                             size_t length) {
    if (source->read != NULL) {
        bool done = source->read(source->context, offset, out, length) == MOTE_OK;
        return done ? MOTE_OK : MOTE_ERR_STORAGE;
    }
    const uint8_t *bytes = (const uint8_t *)source->context + offset;
    if (source->storage == MOTE_IN_FLASH) {
        mote_flash_copy(out, bytes, length);
    } else {
        memcpy(out, bytes, length);
    }
    return MOTE_OK;
}
