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

/* HKDF's info is [id, ID context or null, algorithm, type, length]. These are its last three, and
 * the block's counter. */
static const uint8_t key_ending[ENDING_ROOM]
    MOTE_FLASH = {OSCORE_ALGORITHM, 0x63, 'K', 'e', 'y', 16, 1};
static const uint8_t iv_ending[ENDING_ROOM] MOTE_FLASH = {OSCORE_ALGORITHM, 0x62, 'I', 'V', 13, 1};

typedef struct {
    mote_oscore_record *record;
    uint8_t block[3 + MOTE_OSCORE_ID_ROOM + MOTE_OSCORE_ID_CONTEXT_ROOM + ENDING_ROOM];
    mote_hash_core core;
    mote_hmac_key key;
} hashing;
MOTE_STATIC_ASSERT(a_digest_fits, sizeof((hashing *)0)->block >= DIGEST_BYTES);

/* Leaves it in the block. */
static MOTE_NOINLINE void hmac(hashing *work, const uint8_t *bytes, size_t length) {
    mote_hmac_open(&work->core, &work->key);
    mote_hash_feed(&work->core, bytes, length);
    (void)mote_hmac_close(&work->core, &work->key, work->block);
}

static MOTE_NOINLINE void expand(hashing *work, const uint8_t *id, const uint8_t *ending,
                                 uint8_t ending_length) {
    work->block[0] = MOTE_CBOR_ARRAY | 5;
    uint8_t *next = mote_oscore_put_counted(work->block + 1, id);
    next = mote_oscore_put_counted(next, work->record->id_context);
    uint8_t length = (uint8_t)(next - work->block + ending_length);
    mote_flash_copy(next, ending, ENDING_ROOM);
    hmac(work, work->block, length);
}

static MOTE_NOINLINE void derive_key(hashing *work, mote_oscore_side *side) {
    expand(work, side->id, key_ending, ENDING_ROOM);
    (void)mote_oscore_put(side->key, work->block, sizeof side->key);
}

static MOTE_NOINLINE void derive_all(hashing *work, const mote_oscore_params *params) {
    mote_hmac_set_key(&work->key, &work->core, &mote_sha256, params->salt,
                      (uint8_t)params->salt_length);
    hmac(work, params->secret, params->secret_length);
    mote_hmac_change_key(&work->key, &work->core, work->block, DIGEST_BYTES);
    derive_key(work, &work->record->sender);
    derive_key(work, &work->record->recipient);
    work->block[1] = 0; /* the IV's id is empty */
    expand(work, work->block + 1, iv_ending, ENDING_ROOM - 1);
    (void)mote_oscore_put(work->record->common_iv, work->block, sizeof work->record->common_iv);
}

static MOTE_NOINLINE mote_status set_counted(uint8_t *counted, const uint8_t *bytes, size_t length,
                                             uint8_t room) {
    if (mote_input_missing(bytes, length)) {
        return MOTE_ERR_NULL;
    }
    if (length > room) {
        return MOTE_ERR_LENGTH;
    }
    *counted = (uint8_t)length;
    (void)mote_oscore_put(counted + 1, bytes, (uint8_t)length);
    return MOTE_OK;
}

static MOTE_NOINLINE mote_status set_ids(mote_oscore_record *record,
                                         const mote_oscore_params *params) {
    if (params == NULL || params->secret == NULL ||
        mote_input_missing(params->salt, params->salt_length)) {
        return MOTE_ERR_NULL;
    }
    if (params->secret_length < LEAST_SECRET_BYTES ||
        params->salt_length > MOTE_OSCORE_MAX_SALT_BYTES) {
        return MOTE_ERR_LENGTH;
    }
    mote_status status = set_counted(record->id_context, params->id_context,
                                     params->id_context_length, MOTE_OSCORE_ID_CONTEXT_ROOM);
    if (params->id_context == NULL) {
        record->id_context[0] = OSCORE_NO_ID_CONTEXT;
    }
    if (status == MOTE_OK) {
        status = set_counted(record->sender.id, params->sender_id, params->sender_id_length,
                             MOTE_OSCORE_ID_ROOM);
    }
    if (status == MOTE_OK) {
        status = set_counted(record->recipient.id, params->recipient_id,
                             params->recipient_id_length, MOTE_OSCORE_ID_ROOM);
    }
    if (status == MOTE_OK &&
        mote_oscore_matches(record->sender.id, params->recipient_id, params->recipient_id_length)) {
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
    state->stage = params->single_use ? OSCORE_READY : OSCORE_AWAITING_STORAGE;
    hashing work;
    work.record = &state->record;
    derive_all(&work, params);
    mote_stack_wipe();
    mote_wipe(&work, sizeof work);
    return MOTE_OK;
}
