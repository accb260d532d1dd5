/* All that the mote needs of its board. To move it to another board or a radio, replace micaz.c. */
#ifndef BOARD_H
#define BOARD_H

#include "motecrypt.h"

#define DATAGRAM_BYTES 96

extern const mote_nvm board_storage;

void board_start(void);
uint32_t board_ms(void);
uint16_t board_reading(void);
void board_set_led(bool on);
bool board_led(void);

void board_send(const uint8_t *datagram, size_t length);
/* Gives the length of the next datagram. If none has come, it sleeps a moment and gives 0. */
size_t board_receive(uint8_t datagram[DATAGRAM_BYTES]);

#endif
