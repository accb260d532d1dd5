#include "motecrypt/scheme/hpke.h"

const mote_hpke_aead mote_hpke_aes128_gcm MOTE_FLASH = {&mote_aes128_gcm, 0x0001};
