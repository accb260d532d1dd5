/* The nonce (5.2) and the associated data (5.4). */
#include "motecrypt/codec/cbor.h"
#include "motecrypt/core/flash.h"
#include "motecrypt/net/oscore/oscore_inner.h"

/* ["Encrypt0", h'', << [1, [algorithm], request's kid, request's partial IV, h''] >>], up to the
 * kid. The last string's head is yet to get its length. */
static const uint8_t associated_start[]
    MOTE_FLASH = {0x83, 0x68, 'E',  'n',  'c',  'r', 'y',  'p',
                  't',  '0',  0x40, 0x40, 0x85, 1,   0x81, OSCORE_ALGORITHM};
#define EXTERNAL_AT 12
MOTE_STATIC_ASSERT(associated_data_fits,
                   sizeof associated_start + 3 + MOTE_OSCORE_ID_ROOM + OSCORE_PIV_BYTES ==
                       OSCORE_ASSOCIATED_ROOM);

/* Returns its length. */
static MOTE_NOINLINE uint8_t put_associated(uint8_t *start, const uint8_t *kid,
                                            const mote_oscore_number *request) {
    mote_flash_copy(start, associated_start, sizeof associated_start);
    uint8_t *head = mote_oscore_put_counted(start + sizeof associated_start, kid);
    uint8_t *end = mote_oscore_put_number(head + 1, request);
    *head = (uint8_t)(MOTE_CBOR_BYTES + (end - head - 1));
    *end++ = MOTE_CBOR_BYTES;
    uint8_t length = (uint8_t)(end - start);
    start[EXTERNAL_AT - 1] = (uint8_t)(MOTE_CBOR_BYTES + length - EXTERNAL_AT);
    return length;
}

/* The id's length, the id and the number, each at the end of its field, XORed with the common IV.
 */
static MOTE_NOINLINE void put_nonce(uint8_t *nonce, const uint8_t *iv, const uint8_t *id,
                                    const mote_oscore_number *number) {
    uint8_t length = *id++;
    *nonce++ = *iv++ ^ length;
    for (uint8_t left = MOTE_OSCORE_ID_ROOM; left > 0; left--) {
        uint8_t byte = *iv++;
        if (left <= length) {
            byte ^= *id++;
        }
        *nonce++ = byte;
    }
    for (const uint8_t *byte = number->bytes + 1; byte != number->bytes + sizeof *number;) {
        *nonce++ = *iv++ ^ *byte++;
    }
}

void mote_oscore_set_cipher(mote_oscore_call *call, const mote_oscore_side *author,
                            const mote_oscore_side *reader) {
    mote_ccm *ccm = &call->ccm;
    ccm->key = author->key;
    ccm->key_length = sizeof author->key;
    ccm->nonce = call->nonce;
    ccm->nonce_length = sizeof call->nonce;
    ccm->associated = call->associated;
    ccm->tag_length = OSCORE_TAG_BYTES;
    const uint8_t *client = reader->id;
    if (call->is_request) {
        client = author->id;
        mote_oscore_copy(&call->binding->request, &call->number);
    }
    ccm->associated_length = put_associated(call->associated, client, &call->binding->request);
    put_nonce(call->nonce, call->state->record.common_iv, call->has_number ? author->id : client,
              call->has_number ? &call->number : &call->binding->request);
}
