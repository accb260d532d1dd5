/* Room for an image, which the host writes. It has a file to itself so that the compiler cannot
 * assume its contents. */
#include "motecrypt/scheme/mldsa.h"

const uint8_t faults_image[MOTE_MLDSA65_SIGNATURE_BYTES + 1536] MOTE_FLASH = {1};
