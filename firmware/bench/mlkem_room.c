/* Room for a key and a ciphertext, which the host writes. It has a file to itself so that the
 * compiler cannot assume its contents. */
#include "motecrypt/core/placement.h"
#include "motecrypt/scheme/mlkem.h"

const uint8_t bench_mlkem_room[MOTE_MLKEM_EXPANDED_BYTES(1024) + MOTE_MLKEM_CIPHERTEXT_BYTES(1024)]
    MOTE_FLASH = {1};
