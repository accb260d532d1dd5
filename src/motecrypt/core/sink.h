/* Where an output goes that is too large to hold: to a buffer, or piece by piece to a callback. */
#ifndef MOTE_SINK_H
#define MOTE_SINK_H

#include "motecrypt/core/status.h"

MOTE_BEGIN_DECLS

/* The most that one call of `write` is given. */
#define MOTE_SINK_MAX_WRITE_BYTES 128

/* It lies in RAM. Make one with an initializer below. `write` gets each byte once, in order. It
 * returns MOTE_OK, or anything else to fail the call with MOTE_ERR_STORAGE. A call that fails
 * zeroes a buffer; what it gave to `write` must be thrown away. */
typedef struct {
    mote_status (*write)(void *context, size_t offset, const uint8_t *bytes, size_t length);
    void *context; /* the buffer, if there is no `write` */
    size_t size;
} mote_sink;

/* clang-format off */
#define MOTE_SINK_IN_RAM(buffer, size) {NULL, buffer, size}
#define MOTE_SINK_WRITTEN_BY(write, context) {write, context, (size_t)-1}
/* clang-format on */

MOTE_END_DECLS

#endif
