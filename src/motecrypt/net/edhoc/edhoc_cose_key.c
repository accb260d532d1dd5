/* The key of a credential: claim 8 (cnf, RFC 8747) holds a COSE_Key (RFC 9053) under label 1. */
#include "motecrypt/net/edhoc/edhoc_inner.h"
#include "motecrypt/scheme/cose/cose_message.h"

#define CWT_TAG_BYTES 2

/* Labels, as their one byte of CBOR. */
enum {
    CONFIRMATION = 0x08,
    COSE_KEY = 0x01,
    KEY_TYPE = 0x01,
    KEY_ID = 0x02,
    KEY_CURVE = 0x20,
    KEY_X = 0x21,
    KEY_Y = 0x22
};

/* Points `value` at the label's value. It fails if the label is not there; if the map is malformed
 * or has the label twice, so does `map`. */
static void find_member(mote_cbor_reader *value, mote_cbor_reader *map, uint8_t label) {
    mote_cbor_reader reader = *map;
    mote_cbor_fail(value);
    for (uint32_t count = mote_cbor_get(&reader, MOTE_CBOR_MAP); count > 0 && !reader.failed;
         count--) {
        bool found = reader.left != 0 && *reader.next == label;
        mote_cbor_skip(&reader);
        if (found && !value->failed) {
            mote_cbor_fail(&reader);
        } else if (found) {
            *value = reader;
        }
        mote_cbor_skip(&reader);
    }
    if (reader.failed) {
        mote_cbor_fail(map);
        mote_cbor_fail(value);
    }
}

static bool is_one_item(const uint8_t *bytes, size_t length) {
    mote_cbor_reader reader = {bytes, length, false};
    mote_cbor_skip(&reader);
    return mote_cbor_done(&reader);
}

/* Moves from a COSE_Sign1 to its payload. */
static void enter_payload(mote_cbor_reader *reader) {
    mote_cose cose;
    mote_cbor_reader unprotected;
    if (mote_cose_split(&cose, &unprotected, reader->next, reader->left)) {
        reader->next = cose.payload;
        reader->left = cose.payload_length;
    } else {
        mote_cbor_fail(reader);
    }
}

static MOTE_NOINLINE bool has_number(mote_cbor_reader *key, uint8_t label, uint8_t number) {
    mote_cbor_reader value;
    find_member(&value, key, label);
    mote_cbor_expect(&value, MOTE_CBOR_UNSIGNED, number);
    return !value.failed;
}

mote_status mote_edhoc_parse_credential(mote_edhoc_credential *credential,
                                        const mote_edhoc_kind *kind, const uint8_t *bytes,
                                        size_t length, bool whole) {
    mote_cbor_reader key = {bytes, length, false};
    credential->is_cwt = mote_cbor_peek(&key) != MOTE_CBOR_MAP;
    if (credential->is_cwt) {
        enter_payload(&key);
    }
    if (!is_one_item(key.next, key.left)) {
        return MOTE_ERR_FORMAT;
    }
    /* CRED_x has no CWT tag (3.5.2). The tag of COSE_Sign1 belongs to the CWT itself. */
    if (bytes[0] == (MOTE_CBOR_TAG | 24)) {
        bytes += CWT_TAG_BYTES;
        length -= CWT_TAG_BYTES;
    }
    credential->bytes = whole ? bytes : key.next;
    credential->length = whole ? length : key.left;

    mote_cbor_reader value = key;
    find_member(&value, &key, CONFIRMATION);
    find_member(&key, &value, COSE_KEY);
    bool suits =
        has_number(&key, KEY_TYPE, kind->key_type) && has_number(&key, KEY_CURVE, kind->curve);
    find_member(&value, &key, KEY_ID);
    credential->key_id = mote_cbor_get_string(&value, MOTE_CBOR_BYTES, &credential->key_id_length);
    find_member(&value, &key, KEY_X);
    credential->x = mote_cbor_get_exact(&value, EDHOC_WIDTH);
    /* ECDH needs no y, so one that is missing or is a sign bit will be computed. */
    find_member(&value, &key, KEY_Y);
    bool has_y = mote_cbor_peek(&value) == MOTE_CBOR_BYTES;
    credential->y = mote_cbor_get_exact(&value, EDHOC_WIDTH);

    if (key.failed) {
        return MOTE_ERR_FORMAT;
    }
    if (!suits || credential->x == NULL || (has_y && credential->y == NULL)) {
        return MOTE_ERR_KEY;
    }
    return credential->key_id_length > MOTE_EDHOC_MAX_KEY_ID_BYTES ? MOTE_ERR_LENGTH : MOTE_OK;
}
