/* The two headers of a message (RFC 9052, 3). */
#include "motecrypt/core/call.h"
#include "motecrypt/core/memory.h"
#include "motecrypt/scheme/cose/cose_message.h"

#define MAX_PARAMETERS 16

typedef struct {
    const uint8_t *labels[MAX_PARAMETERS]; /* those met so far, in both headers */
    uint8_t count;
    uint8_t present, critical; /* a bit for each label up to the key id */
    mote_status status;
    mote_cose *cose;
} header_walk;

/* Each label has one encoding, and none is the start of another's. */
static bool is_known_label(const header_walk *walk, const uint8_t *label, size_t length) {
    for (uint8_t i = 0; i < walk->count; i++) {
        size_t same = 0;
        while (same < length && walk->labels[i][same] == label[same]) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

/* Returns the label's first byte, which is all of a small one. */
static uint8_t skip_label(mote_cbor_reader *reader) {
    uint8_t type = mote_cbor_peek(reader);
    if (type != MOTE_CBOR_UNSIGNED && type != MOTE_CBOR_NEGATIVE && type != MOTE_CBOR_TEXT) {
        mote_cbor_fail(reader);
        return 0;
    }
    uint8_t first = *reader->next;
    mote_cbor_skip(reader);
    return first;
}

/* The parameters up to the key id are the ones that every implementation knows. */
static void read_critical(header_walk *walk, mote_cbor_reader *map, bool is_protected) {
    uint32_t count = mote_cbor_get(map, MOTE_CBOR_ARRAY);
    if (count == 0 || !is_protected) {
        mote_cbor_fail(map);
    }
    for (; count > 0 && !map->failed; count--) {
        uint8_t label = skip_label(map);
        if (label < MOTE_COSE_ALGORITHM || label > MOTE_COSE_KEY_ID) {
            walk->status = MOTE_ERR_UNSUPPORTED;
        } else {
            walk->critical |= (uint8_t)(1U << label);
        }
    }
}

/* Reads a map that is all of the reader. */
static void read_header(header_walk *walk, mote_cbor_reader *map, bool is_protected) {
    mote_cose *cose = walk->cose;
    uint32_t count = mote_cbor_get(map, MOTE_CBOR_MAP);
    if (count > (uint32_t)(MAX_PARAMETERS - walk->count)) {
        walk->status = MOTE_ERR_LENGTH;
        return;
    }
    for (; count > 0; count--) {
        const uint8_t *start = map->next;
        uint8_t label = skip_label(map);
        if (map->failed || is_known_label(walk, start, (size_t)(map->next - start))) {
            break;
        }
        walk->labels[walk->count++] = start;
        if (label <= MOTE_COSE_KEY_ID) {
            walk->present |= (uint8_t)(1U << label);
        }
        if (label == MOTE_COSE_ALGORITHM && mote_cbor_peek(map) != MOTE_CBOR_TEXT) {
            cose->algorithm = mote_cbor_get_int(map);
        } else if (label == MOTE_COSE_KEY_ID) {
            cose->key_id = mote_cbor_get_string(map, MOTE_CBOR_BYTES, &cose->key_id_length);
        } else if (label == MOTE_COSE_CRITICAL) {
            read_critical(walk, map, is_protected);
        } else {
            mote_cbor_skip(map);
        }
    }
    /* The protected header comes first, so what is critical must be in that one. */
    if (count != 0 || !mote_cbor_done(map) || (walk->critical & ~walk->present) != 0) {
        walk->status = MOTE_ERR_FORMAT;
    }
}

/* Sets the algorithm and the key id, which start as zero. `unprotected` may be null. */
static mote_status read_headers(mote_cose *cose, mote_cbor_reader *unprotected) {
    header_walk walk;
    walk.count = walk.present = walk.critical = 0;
    walk.status = MOTE_OK;
    walk.cose = cose;
    mote_cbor_reader map = {cose->protected_header, cose->protected_header_length, false};
    if (map.left != 0) {
        read_header(&walk, &map, true);
    }
    if (walk.count == 0) {
        cose->protected_header_length = 0; /* an empty map is signed as no bytes (4.4) */
    }
    if (walk.status == MOTE_OK && unprotected != NULL) {
        read_header(&walk, unprotected, false);
    }
    return walk.status == MOTE_OK && cose->algorithm == 0 ? MOTE_ERR_UNSUPPORTED : walk.status;
}

mote_status mote_cose_parse(mote_cose *cose, const uint8_t *message, size_t message_length) {
    if (cose == NULL) {
        return MOTE_ERR_NULL;
    }
    if (mote_overlap(cose, sizeof *cose, message, message_length)) {
        return MOTE_ERR_OVERLAP;
    }
    mote_cbor_reader unprotected;
    mote_status status = MOTE_ERR_NULL;
    if (!mote_input_missing(message, message_length)) {
        status = mote_cose_split(cose, &unprotected, message, message_length)
                     ? read_headers(cose, &unprotected)
                     : MOTE_ERR_FORMAT;
    }
    if (status != MOTE_OK) {
        memset(cose, 0, sizeof *cose);
    }
    return status;
}

mote_status mote_cose_admit(mote_cose *copy, const mote_cose *cose, int algorithm) {
    if (cose == NULL || mote_input_missing(cose->key_id, cose->key_id_length)) {
        return MOTE_ERR_NULL;
    }
    memcpy(copy, cose, sizeof *copy);
    copy->algorithm = algorithm;
    if (cose->protected_header != NULL) {
        copy->algorithm = 0;
        copy->key_id = NULL;
        mote_status status = read_headers(copy, NULL);
        if (status != MOTE_OK || (copy->key_id != NULL && cose->key_id != NULL)) {
            return status != MOTE_OK ? status : MOTE_ERR_FORMAT;
        }
        copy->key_id = cose->key_id;
        copy->key_id_length = cose->key_id_length;
    }
    return mote_cose_check(copy, algorithm);
}
