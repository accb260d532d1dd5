/* Room for a key and a signature, which the host writes. It has a file to itself so that the
 * compiler cannot assume its contents. */
#include "motecrypt/scheme/mldsa.h"

const uint8_t bench_signed_room[MOTE_MLDSA65_PUBLIC_BYTES + MOTE_MLDSA65_SIGNATURE_BYTES]
    MOTE_FLASH = {1};
