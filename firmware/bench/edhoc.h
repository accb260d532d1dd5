/* One side of a handshake. All that a mote would have to keep in RAM is on the stack.
 *
 * `script` is our credential and the peer's two messages, each behind a byte with its length. `out`
 * gets our two messages and a key. `trusted` stands for flash or EEPROM: it is the peer's claims
 * behind their length, or a storage image. `room` takes our credential and a message. */
#ifndef BENCH_EDHOC_H
#define BENCH_EDHOC_H

#include "bench.h"

void bench_copy(void *to, const void *from, size_t length);

/* Sets all but the key, and what tells the two forms of credential apart. */
void bench_configure(mote_edhoc_config *config, const uint8_t *script, uint8_t *room);

mote_status bench_find(void *trusted, uint8_t *out, size_t size, size_t *length,
                       const uint8_t *key_id, size_t key_id_length);

/* Takes a started session to its end, and wipes it and the room. */
mote_status bench_converse(uint8_t *out, const uint8_t *script, mote_edhoc *session, uint8_t *room,
                           size_t room_size);

/* All of it in suite 2. */
mote_status bench_shake(uint8_t *out, const uint8_t *script, const mote_edhoc_role *role,
                        mote_edhoc_config *config, uint8_t *room, size_t room_size);

#endif
