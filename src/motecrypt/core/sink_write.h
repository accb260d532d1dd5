/* Writing to a mote_sink. */
#ifndef MOTE_SINK_WRITE_H
#define MOTE_SINK_WRITE_H

#include "motecrypt/core/sink.h"

/* MOTE_ERR_NULL or MOTE_ERR_BUFFER, unless `needed` bytes can be written. */
mote_status mote_sink_check(const mote_sink *sink, size_t needed);

/* Whether it is a buffer that shares a byte with that memory. */
bool mote_sink_overlaps(const mote_sink *sink, const void *memory, size_t size);

/* 1 to MOTE_SINK_MAX_WRITE_BYTES, which lie within the sink. MOTE_OK or MOTE_ERR_STORAGE. */
mote_status mote_sink_write(const mote_sink *sink, size_t offset, const uint8_t *bytes,
                            size_t length);

/* Zeroes it if it is a buffer. A null pointer is ignored. */
void mote_sink_wipe(const mote_sink *sink);

#endif
