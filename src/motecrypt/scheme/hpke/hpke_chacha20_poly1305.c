#include "motecrypt/scheme/hpke.h"

const mote_hpke_aead mote_hpke_chacha20_poly1305 MOTE_FLASH = {&mote_chacha20_poly1305, 0x0003};
