/* The keys and the common IV (3.2). */
#include "motecrypt/codec/cbor.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"
#include "motecrypt/sym/hash/hash_inner.h"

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

static void expand_all(hashing *work) {
    mote_hmac_change_key(&work->key, &work->core, work->block, DIGEST_BYTES);
    derive_key(work, &work->record->sender);
    derive_key(work, &work->record->recipient);
    work->block[1] = 0; /* the IV's id is empty */
    expand(work, work->block + 1, iv_ending, ENDING_ROOM - 1);
    (void)mote_oscore_put(work->record->common_iv, work->block, sizeof work->record->common_iv);
}

MOTE_NOINLINE mote_status mote_oscore_set_keys(mote_oscore_record *record, const uint8_t *salt,
                                               uint8_t salt_length, const uint8_t *secret,
                                               size_t secret_length) {
    if (mote_oscore_matches(record->sender.id, record->recipient.id + 1, record->recipient.id[0])) {
        return MOTE_ERR_RANGE;
    }
    hashing work;
    work.record = record;
    mote_hmac_set_key(&work.key, &work.core, &mote_sha256, salt, salt_length);
    hmac(&work, secret, secret_length);
    expand_all(&work);
    mote_stack_wipe();
    mote_wipe(&work, sizeof work);
    return MOTE_OK;
}
