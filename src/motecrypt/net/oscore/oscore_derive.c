/* The keys and the common IV (3.2). */
#include "motecrypt/codec/cbor.h"
#include "motecrypt/core/call.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"
#include "motecrypt/sym/hash/hash_inner.h"

#define LEAST_SECRET_BYTES 16
#define DIGEST_BYTES 32
#define ENDING_ROOM 7
#define CBOR_NULL 0xf6

/* How HKDF's info ends: the algorithm, the type and the length. Then comes the block's counter. */
static const uint8_t key_ending[ENDING_ROOM]
    MOTE_FLASH = {OSCORE_ALGORITHM, 0x63, 'K', 'e', 'y', 16, 1};
static const uint8_t iv_ending[ENDING_ROOM] MOTE_FLASH = {OSCORE_ALGORITHM, 0x62, 'I', 'V', 13, 1};

typedef struct {
    uint8_t block[3 + MOTE_OSCORE_ID_ROOM + MOTE_OSCORE_ID_CONTEXT_ROOM +
                  ENDING_ROOM]; /* or a digest */
    mote_hash_core core;
    mote_hmac_key key;
} hashing;
MOTE_STATIC_ASSERT(a_digest_fits, offsetof(hashing, core) >= DIGEST_BYTES);

/* The info is [id, ID context or null, algorithm, type, length]. The IV has no side. */
static void expand(hashing *work, mote_oscore_record *record, mote_oscore_side *side) {
    uint8_t *next = work->block;
    *next++ = MOTE_CBOR_ARRAY | 5;
    if (side != NULL) {
        next = mote_oscore_put_id_string(next, &side->id);
    } else {
        *next++ = MOTE_CBOR_BYTES;
    }
    if (record->id_context_length != OSCORE_NO_ID_CONTEXT) {
        next = mote_oscore_put_string(next, record->id_context, record->id_context_length);
    } else {
        *next++ = CBOR_NULL;
    }
    mote_flash_copy(next, side != NULL ? key_ending : iv_ending, ENDING_ROOM);
    next += side != NULL ? ENDING_ROOM : ENDING_ROOM - 1;
    mote_hmac_open(&work->core, &work->key);
    mote_hash_feed(&work->core, work->block, (size_t)(next - work->block));
    (void)mote_hmac_close(&work->core, &work->key, work->block);
    (void)mote_oscore_put(side != NULL ? side->key : record->common_iv, work->block,
                          side != NULL ? sizeof side->key : sizeof record->common_iv);
}

static MOTE_NOINLINE void derive_keys(hashing *work, mote_oscore_record *record,
                                      const mote_oscore_params *params) {
    mote_hmac_set_key(&work->key, &work->core, &mote_sha256, params->salt,
                      (uint8_t)params->salt_length);
    mote_hmac_open(&work->core, &work->key);
    mote_hash_feed(&work->core, params->secret, params->secret_length);
    (void)mote_hmac_close(&work->core, &work->key, work->block);
    mote_hmac_change_key(&work->key, &work->core, work->block, DIGEST_BYTES);
    expand(work, record, &record->sender);
    expand(work, record, &record->recipient);
    expand(work, record, NULL);
}

static MOTE_NOINLINE mote_status set_id(mote_oscore_id *id, const uint8_t *bytes, size_t length) {
    if (mote_input_missing(bytes, length)) {
        return MOTE_ERR_NULL;
    }
    if (length > sizeof id->padded) {
        return MOTE_ERR_LENGTH;
    }
    id->length = (uint8_t)length;
    (void)mote_oscore_put(id->padded + sizeof id->padded - length, bytes, id->length);
    return MOTE_OK;
}

static MOTE_NOINLINE mote_status set_ids(mote_oscore_record *record,
                                         const mote_oscore_params *params) {
    if (params == NULL || params->secret == NULL ||
        mote_input_missing(params->salt, params->salt_length) ||
        mote_input_missing(params->id_context, params->id_context_length)) {
        return MOTE_ERR_NULL;
    }
    if (params->secret_length < LEAST_SECRET_BYTES ||
        params->salt_length > MOTE_OSCORE_MAX_SALT_BYTES ||
        params->id_context_length > sizeof record->id_context) {
        return MOTE_ERR_LENGTH;
    }
    record->id_context_length = OSCORE_NO_ID_CONTEXT;
    if (params->id_context != NULL) {
        record->id_context_length = (uint8_t)params->id_context_length;
        (void)mote_oscore_put(record->id_context, params->id_context, record->id_context_length);
    }
    mote_oscore_id *own = &record->sender.id;
    mote_oscore_id *peer = &record->recipient.id;
    mote_status status = set_id(own, params->sender_id, params->sender_id_length);
    if (status == MOTE_OK) {
        status = set_id(peer, params->recipient_id, params->recipient_id_length);
    }
    if (status == MOTE_OK &&
        mote_oscore_same((const uint8_t *)own, (const uint8_t *)peer, sizeof *peer)) {
        status = MOTE_ERR_RANGE;
    }
    return status;
}

MOTE_NOINLINE mote_status mote_oscore_derive(mote_oscore *context,
                                             const mote_oscore_params *params) {
    if (context == NULL) {
        return MOTE_ERR_NULL;
    }
    mote_oscore_state *state = &context->private_state;
    mote_wipe(context, sizeof *context);
    mote_status status = set_ids(&state->record, params);
    if (status != MOTE_OK) {
        mote_wipe(context, sizeof *context);
        return status;
    }
    hashing work;
    derive_keys(&work, &state->record, params);
    mote_stack_wipe();
    mote_wipe(&work, sizeof work);
    state->stage = params->single_use ? OSCORE_READY : OSCORE_AWAITING_STORAGE;
    return MOTE_OK;
}
