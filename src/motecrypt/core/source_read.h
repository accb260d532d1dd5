/* Reading a mote_source. */
#ifndef MOTE_SOURCE_READ_H
#define MOTE_SOURCE_READ_H

#include "motecrypt/core/source.h"

static inline bool mote_source_missing(const mote_source *source) {
    return source == NULL || (source->read == NULL && source->context == NULL);
}

/* Copies 1 to MOTE_SOURCE_MAX_READ_BYTES, which lie within the source. MOTE_OK or MOTE_ERR_STORAGE.
 */
mote_status mote_source_read(const mote_source *source, size_t offset, uint8_t *out, size_t length);

#endif
