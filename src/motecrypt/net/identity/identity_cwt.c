/* The credential on secp256r1: a COSE_Sign1. It has one valid encoding, whose fields have fixed
 * widths, so the bytes between them are compared. */
#include "motecrypt/net/identity/identity_image.h"
#include "motecrypt/scheme/cose/cose_message.h"

#if MOTE_MAX_BITS >= 256

#define WIDTH 32
#define HEADER_AT 3
#define HEADER_BYTES 6
#define CLAIMS_AT 12
#define ID_AT 21
#define X_AT 28
#define Y_AT 63

/* clang-format off */
/* Runs of a count, that many fixed bytes, and the width of the field behind them. */
static const uint8_t frame[] MOTE_FLASH = {
    ID_AT,
    0xd2, 0x84,                               /* 18([ */
    0x46, 0xa2, 0x01, 0x26, 0x61, 'v', 0x01,  /* <<{alg: ES256, "v": 1}>>, */
    0xa0,                                     /* {}, */
    0x58, MOTE_CWT_CLAIMS_BYTES,              /* << */
    0xa1, 0x08, 0xa1, 0x01,                   /* {cnf: {COSE_Key: */
    0xa5, 0x01, 0x02, 0x02, 0x42, 2,          /* {kty: EC2, kid: id, */
    5, 0x20, 0x01, 0x21, 0x58, WIDTH, WIDTH,  /* crv: P-256, x: x, */
    3, 0x22, 0x58, WIDTH, WIDTH,              /* y: y}}}>>, */
    2, 0x58, 2 * WIDTH, 2 * WIDTH,            /* signature]) */
};
/* clang-format on */

static bool parse(uint8_t *point, const uint8_t *credential) {
    memcpy(point, credential + X_AT, WIDTH);
    memcpy(point + WIDTH, credential + Y_AT, WIDTH);
    for (const uint8_t *next = frame; next != frame + sizeof frame;) {
        for (uint8_t count = mote_flash_byte(next++); count > 0; count--) {
            if (*credential++ != mote_flash_byte(next++)) {
                return false;
            }
        }
        credential += mote_flash_byte(next++);
    }
    return true;
}

static void feed(mote_hash_stream *stream, const uint8_t *credential) {
    mote_cose cose;
    memset(&cose, 0, sizeof cose);
    cose.protected_header = credential + HEADER_AT;
    cose.protected_header_length = HEADER_BYTES;
    cose.payload = credential + CLAIMS_AT;
    cose.payload_length = MOTE_CWT_CLAIMS_BYTES;
    mote_cose_hash(stream, &cose);
}

#define COMMON                                                                                     \
    .curve = &mote_secp256r1, .parse = parse, .part_at = MOTE_IMAGE_SECP256R1_AT, .width = WIDTH,  \
    .credential_bytes = MOTE_CWT_BYTES, .id_at = ID_AT

const mote_identity_ops MOTE_IDENTITY_OPS(mote_secp256r1) MOTE_FLASH = {COMMON};
const mote_identity_ops MOTE_CREDENTIAL_OPS(mote_secp256r1)
    MOTE_FLASH = {COMMON, .verify = MOTE_PASTE(&mote_secp256r1, _verify), .feed = feed};

#endif
