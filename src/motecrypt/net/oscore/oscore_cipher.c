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

static MOTE_NOINLINE void set_associated(mote_oscore_call *call, const mote_oscore_side *client) {
    uint8_t *start = call->associated;
    mote_flash_copy(start, associated_start, sizeof associated_start);
    uint8_t *head = mote_oscore_put_counted(start + sizeof associated_start, client->id);
    uint8_t *end = mote_oscore_put_number(head + 1, &call->binding->request);
    *head = (uint8_t)(MOTE_CBOR_BYTES + (end - head - 1));
    *end++ = MOTE_CBOR_BYTES;
    uint8_t length = (uint8_t)(end - start);
    start[EXTERNAL_AT - 1] = (uint8_t)(MOTE_CBOR_BYTES + length - EXTERNAL_AT);
    call->ccm.associated = start;
    call->ccm.associated_length = length;
    call->ccm.tag_length = OSCORE_TAG_BYTES;
}

/* The common IV, XORed with the id's length, the id and the number, each at the end of its field.
 */
static MOTE_NOINLINE void set_nonce(mote_oscore_call *call, const mote_oscore_side *side,
                                    const mote_oscore_number *number) {
    uint8_t *byte = call->nonce + sizeof call->nonce;
    const uint8_t *iv = call->state->record.common_iv + sizeof call->nonce;
    const uint8_t *from = number->bytes + sizeof *number;
    for (uint8_t i = 0; i < OSCORE_PIV_BYTES; i++) {
        *--byte = *--iv ^ *--from;
    }
    uint8_t length = side->id[0];
    from = side->id + 1 + length;
    for (uint8_t i = 0; i < MOTE_OSCORE_ID_ROOM; i++) {
        *--byte = *--iv ^ (i < length ? *--from : 0);
    }
    *--byte = *--iv ^ length;
    call->ccm.nonce = byte;
    call->ccm.nonce_length = sizeof call->nonce;
}

void mote_oscore_set_cipher(mote_oscore_call *call, const mote_oscore_side *author,
                            const mote_oscore_side *reader) {
    call->ccm.key = author->key;
    call->ccm.key_length = sizeof author->key;
    const mote_oscore_side *client = call->is_request ? author : reader;
    if (call->has_number) {
        set_nonce(call, author, &call->number);
    } else {
        set_nonce(call, client, &call->binding->request);
    }
    if (call->is_request) {
        mote_oscore_copy(&call->binding->request, &call->number);
    }
    set_associated(call, client);
}
