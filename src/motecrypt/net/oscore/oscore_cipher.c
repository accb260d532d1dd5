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
static MOTE_NOINLINE uint8_t put_associated(uint8_t *out, const mote_oscore_id *client,
                                            const mote_oscore_number *request) {
    mote_flash_copy(out, associated_start, sizeof associated_start);
    uint8_t width = mote_oscore_width(request);
    uint8_t *next = mote_oscore_put_id_string(out + sizeof associated_start, client);
    next = mote_oscore_put_string(next, mote_oscore_last(request, width), width);
    *next++ = MOTE_CBOR_BYTES;
    uint8_t length = (uint8_t)(next - out);
    out[EXTERNAL_AT - 1] = (uint8_t)(MOTE_CBOR_BYTES + length - EXTERNAL_AT);
    return length;
}

void mote_oscore_set_cipher(mote_oscore_call *call, bool received) {
    const mote_oscore_record *record = &call->state->record;
    const mote_oscore_side *author = received ? &record->recipient : &record->sender;
    const mote_oscore_id *id =
        received == call->is_request ? &record->recipient.id : &record->sender.id;
    const mote_oscore_number *number = &call->binding->request;
    mote_ccm *ccm = &call->ccm;
    if (call->is_request) {
        mote_oscore_copy(&call->binding->request, &call->number);
    }
    ccm->key = author->key;
    ccm->key_length = sizeof author->key;
    ccm->nonce = call->nonce;
    ccm->nonce_length = sizeof call->nonce;
    ccm->tag_length = OSCORE_TAG_BYTES;
    ccm->associated = call->associated;
    ccm->associated_length = put_associated(call->associated, id, number);

    if (call->has_number) { /* or else the nonce is the request's */
        id = &author->id;
        number = &call->number;
    }
    uint8_t *next = mote_oscore_put(call->nonce, (const uint8_t *)id, sizeof *id);
    next = mote_oscore_put(next, mote_oscore_last(number, OSCORE_PIV_BYTES), OSCORE_PIV_BYTES);
    for (const uint8_t *iv = record->common_iv + sizeof call->nonce; next != call->nonce;) {
        *--next ^= *--iv;
    }
}
