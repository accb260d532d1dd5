#include "motecrypt/core/sink_write.h"

#include "motecrypt/core/call.h"
#include "motecrypt/core/memory.h"
#include "motecrypt/core/wipe.h"

static bool is_buffer(const mote_sink *sink) {
    return sink != NULL && sink->write == NULL;
}

mote_status mote_sink_check(const mote_sink *sink, size_t needed) {
    if (sink == NULL || (sink->write == NULL && sink->context == NULL)) {
        return MOTE_ERR_NULL;
    }
    return sink->size < needed ? MOTE_ERR_BUFFER : MOTE_OK;
}

bool mote_sink_overlaps(const mote_sink *sink, const void *memory, size_t size) {
    return is_buffer(sink) && mote_overlap(sink->context, sink->size, memory, size);
}

mote_status mote_sink_write(const mote_sink *sink, size_t offset, const uint8_t *bytes,
                            size_t length) {
    if (sink->write != NULL) {
        bool done = sink->write(sink->context, offset, bytes, length) == MOTE_OK;
        return done ? MOTE_OK : MOTE_ERR_STORAGE;
    }
    memcpy((uint8_t *)sink->context + offset, bytes, length);
    return MOTE_OK;
}

void mote_sink_wipe(const mote_sink *sink) {
    if (is_buffer(sink)) {
        mote_wipe(sink->context, sink->size);
    }
}
