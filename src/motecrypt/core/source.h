/* A key or a signature that is too large to copy: it is read where it lies, piece by piece. */
#ifndef MOTE_SOURCE_H
#define MOTE_SOURCE_H

#include "motecrypt/core/status.h"
#include "motecrypt/core/storage.h"

MOTE_BEGIN_DECLS

/* The most that one call of `read` is asked for. */
#define MOTE_SOURCE_MAX_READ_BYTES 128

/* It lies in RAM. Make one with an initializer below. `read` is asked for bytes within `length`, at
 * any offset. It returns MOTE_OK, or anything else to fail the call with MOTE_ERR_STORAGE. */
typedef struct {
    mote_status (*read)(void *context, size_t offset, uint8_t *out, size_t length);
    void *context; /* the bytes themselves, if there is no `read` */
    size_t length;
    mote_storage storage;
} mote_source;

/* clang-format off */
#define MOTE_SOURCE_IN_RAM(bytes, length) {NULL, (void *)(bytes), length, MOTE_IN_RAM}
#define MOTE_SOURCE_IN_FLASH(bytes, length) {NULL, (void *)(bytes), length, MOTE_IN_FLASH}
#define MOTE_SOURCE_READ_BY(read, context, length) {read, context, length, MOTE_IN_RAM}
/* clang-format on */

MOTE_END_DECLS

#endif
