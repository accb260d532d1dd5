#include "motecrypt/scheme/hpke/hpke_setup.h"

#include "motecrypt/core/scratch.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/core/words.h"
#include "motecrypt/sym/cipher/aead_inner.h"

/* The two hashes come before the KEM, so that all three share the empty salt's key. */
enum {
    HASHING_PSK_ID,
    HASHING_INFO,
    ENCAPSULATING, /* or its reverse */
    EXTRACTING,
    DERIVING_KEY,
    DERIVING_NONCE,
    DERIVING_EXPORTER
};

#define MODE_BASE 0
#define MODE_AUTH 2
#define INFO_PIECE_BYTES 128
#define HEDGE_BYTES 32

static const char seed_tag[] MOTE_FLASH = "motecrypt HPKE";

MOTE_STATIC_ASSERT(key_holds_a_digest, sizeof((mote_hpke_keys *)NULL)->key == MOTE_HPKE_HASH_BYTES);

static MOTE_NOINLINE void wipe_stack(void) {
    mote_limb stack[MOTE_LIMBS(8UL * (MOTE_STACK_WIPE_BYTES + MOTE_HPKE_DEEPER_BYTES))];
    mote_wipe(stack, sizeof stack);
}

static void open_extraction(mote_hpke_setup *setup, mote_hpke_label label) {
    mote_hpke_kdf_open(&setup->kdf, &setup->keys, label, 0, NULL);
}

/* Writes a whole digest, of which the first `length` bytes count. */
static void derive(mote_hpke_setup *setup, uint8_t *out, mote_hpke_label label, uint8_t length) {
    uint8_t mode = setup->authenticated ? MODE_AUTH : MODE_BASE;
    mote_hpke_kdf_open(&setup->kdf, &setup->keys, label, length, NULL);
    mote_hash_feed(&setup->kdf.hash, &mode, 1);
    mote_hash_feed(&setup->kdf.hash, setup->hashes, sizeof setup->hashes);
    mote_hpke_expanded(&setup->kdf, out, 1);
}

static MOTE_NOINLINE mote_status schedule(mote_hpke_setup *setup) {
    mote_hpke_kdf *kdf = &setup->kdf;
    mote_hpke_keys *keys = &setup->keys;
    switch (setup->job.phase) {
    case HASHING_PSK_ID:
        mote_hpke_set_empty_salt(kdf);
        open_extraction(setup, MOTE_HPKE_PSK_ID_HASH);
        mote_hpke_extracted(kdf, setup->hashes[0]);
        open_extraction(setup, MOTE_HPKE_INFO_HASH);
        break;
    case HASHING_INFO:
        if (setup->info_length > INFO_PIECE_BYTES) {
            mote_hash_feed(&kdf->hash, setup->info, INFO_PIECE_BYTES);
            setup->info += INFO_PIECE_BYTES;
            setup->info_length -= INFO_PIECE_BYTES;
            return MOTE_PENDING;
        }
        mote_hash_feed(&kdf->hash, setup->info, setup->info_length);
        mote_hpke_extracted(kdf, setup->hashes[1]);
        break;
    case ENCAPSULATING: {
        mote_status status = setup->kem(setup);
        if (status != MOTE_OK) {
            return status;
        }
        break;
    }
    case EXTRACTING:
        mote_hpke_set_key(kdf, setup->secret);
        open_extraction(setup, MOTE_HPKE_SECRET);
        mote_hpke_extracted(kdf, setup->secret);
        mote_hpke_set_key(kdf, setup->secret);
        break;
    case DERIVING_KEY:
        derive(setup, keys->key, MOTE_HPKE_KEY, mote_flash_byte(&keys->aead->key_bytes));
        break;
    case DERIVING_NONCE:
        derive(setup, setup->secret, MOTE_HPKE_BASE_NONCE, sizeof keys->nonce);
        memcpy(keys->nonce, setup->secret, sizeof keys->nonce);
        break;
    default:
        if (setup->only == NULL) {
            derive(setup, keys->exporter, MOTE_HPKE_EXP, sizeof keys->exporter);
        }
        return MOTE_OK;
    }
    setup->job.phase++;
    return MOTE_PENDING;
}

static mote_status setup_slice(mote_job *head) {
    mote_hpke_setup *setup = SETUP_OF(head);
    mote_job *part = setup->part;
    if (part != NULL && part->status == MOTE_PENDING) {
        part->status = part->slice(part);
        return MOTE_PENDING;
    }
    return schedule(setup);
}

static bool suits(const mote_aead *aead) {
    mote_aead_params sizes;
    if (aead == NULL) {
        return false;
    }
    sizes.key_length = mote_flash_byte(&aead->key_bytes);
    sizes.nonce_length = MOTE_HPKE_NONCE_BYTES;
    sizes.tag_length = MOTE_HPKE_TAG_BYTES;
    return sizes.key_length > 0 && sizes.key_length <= MOTE_HPKE_HASH_BYTES &&
           mote_aead_allows(aead, &sizes);
}

void mote_hpke_begin(mote_hpke_setup *setup, size_t size, mote_hpke_kem *kem, uint16_t kem_id,
                     const mote_hpke_aead *aead, const uint8_t *info, size_t info_length) {
    mote_clear_words(setup, size);
    setup->job.slice = setup_slice;
    setup->job.wipe = wipe_stack;
    setup->kem = kem;
    setup->keys.kem_id = kem_id;
    setup->info = info;
    setup->info_length = info_length;
    if (aead == NULL || mote_input_missing(info, info_length)) {
        setup->job.status = MOTE_ERR_NULL;
        return;
    }
    MOTE_FLASH_LOAD(setup->keys.aead, aead->aead);
    MOTE_FLASH_LOAD(setup->keys.aead_id, aead->id);
    setup->job.status = suits(setup->keys.aead) ? MOTE_PENDING : MOTE_ERR_DESCRIPTOR;
}

bool mote_hpke_covers(const uint8_t *out, size_t size, const void *input, size_t input_size) {
    return out != NULL && input != NULL && mote_overlap(out, size, input, input_size);
}

void mote_hpke_send(mote_hpke_setup *setup, uint8_t *out, size_t size, size_t enc_bytes,
                    bool overlaps, const mote_rng *rng) {
    if (overlaps || mote_hpke_covers(out, size, setup->info, setup->info_length)) {
        setup->job.status = MOTE_ERR_OVERLAP;
        return;
    }
    setup->keys.sends = true;
    setup->enc = setup->out = out;
    setup->out_size = size;
    setup->rng = rng;
    mote_status status = mote_output_open(out, size, NULL, enc_bytes, MOTE_OK);
    if (status != MOTE_OK) {
        mote_hpke_refuse(setup, status);
    }
}

void mote_hpke_receive(mote_hpke_setup *setup, const uint8_t *enc, size_t length,
                       size_t enc_bytes) {
    setup->enc = enc;
    if (length != enc_bytes || enc == NULL) {
        mote_hpke_refuse(setup, length != enc_bytes ? MOTE_ERR_LENGTH : MOTE_ERR_NULL);
    }
}

/* So a generator that repeats its secret bytes gives two single-shot messages the same key only if
 * they are the same. The info and the mode need no place here, since the key schedule has them. */
mote_status mote_hpke_seed(mote_hpke_setup *setup, const uint8_t *recipient, uint8_t length) {
    mote_hash_core *hash = &setup->kdf.hash;
    const mote_hpke_text *only = setup->only;
    uint8_t tag[sizeof seed_tag];
    mote_status status = mote_rng_draw(setup->rng, setup->secret, HEDGE_BYTES);
    mote_flash_copy(tag, seed_tag, sizeof tag);
    mote_hash_open(hash, &mote_sha256);
    mote_hash_feed(hash, tag, sizeof tag);
    mote_hash_feed(hash, setup->secret, HEDGE_BYTES);
    mote_hash_feed(hash, recipient, length);
    if (only != NULL) {
        mote_hash_feed(hash, &only->length, sizeof only->length);
        mote_hash_feed(hash, only->bytes, only->length);
        mote_hash_feed(hash, only->associated, only->associated_length);
    }
    (void)mote_hash_close(hash, setup->secret);
    return status;
}

mote_status mote_hpke_finish(mote_hpke_setup *setup, size_t size, mote_hpke_context *context) {
    mote_status status = context == NULL ? MOTE_ERR_NULL : mote_job_result((mote_job *)setup);
    if (status == MOTE_OK) {
        mote_copy_words(&context->private_keys, &setup->keys, sizeof setup->keys);
        MOTE_FORGET_SCRATCH();
    } else {
        mote_wipe(context, sizeof *context);
        if (setup != NULL) {
            mote_wipe(setup->out, setup->out_size);
        }
    }
    mote_wipe(setup, size);
    return status;
}

mote_status mote_hpke_complete(mote_hpke_setup *setup, size_t size, mote_hpke_context *context,
                               const mote_hpke_text *only) {
    setup->only = only;
    (void)mote_job_step_secret(&setup->job, MOTE_BUDGET_ALL);
    return mote_hpke_finish(setup, size, context);
}
