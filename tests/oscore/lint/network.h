/* Stands in for what `motecrypt provision --header` writes, so that the example can be linted. */
#include "motecrypt.h"

extern const uint8_t network_credentials_secp256r1[2 * MOTE_CWT_BYTES];
