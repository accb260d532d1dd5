/* Room for an image, which the host writes. It has a file to itself so that the compiler cannot
 * assume its contents. */
#include "motecrypt/core/flash.h"

#define ROOM_BYTES 5632 /* the largest has an HSS signature of two levels */

const uint8_t faults_image[ROOM_BYTES] MOTE_FLASH = {1};
