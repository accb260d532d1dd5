#include "motecrypt/scheme/hpke/dhkem.h"

enum {
    SEEDING,
    STARTING,
    AGREEING,
    AUTHENTICATING,
    ABSORBING, /* the second agreement, if there is one */
    EXTRACTING,
    EXPANDING
};

/* Feeds a key to the hash. Not inlined, so that its buffer is not above the other phases. */
static MOTE_NOINLINE mote_status feed_public(mote_dhkem *kem, const mote_dhkem_ops *ops,
                                             const void *key) {
    uint8_t bytes[MOTE_DHKEM_MAX_PUBLIC_BYTES];
    mote_status status = ops->write(bytes, key);
    mote_hash_feed(&kem->setup.kdf.hash, bytes, ops->public_bytes);
    return status;
}

static mote_status absorb(mote_dhkem *kem, const mote_dhkem_ops *ops) {
    mote_status status = ops->agreed(kem);
    mote_hash_feed(&kem->setup.kdf.hash, kem->setup.secret, sizeof kem->setup.secret);
    return status;
}

static mote_status expand_secret(mote_dhkem *kem, const mote_dhkem_ops *ops) {
    mote_hpke_setup *setup = &kem->setup;
    mote_hpke_kdf_open(&setup->kdf, &setup->keys, MOTE_HPKE_SHARED_SECRET, sizeof setup->secret,
                       NULL);
    mote_hash_feed(&setup->kdf.hash, setup->enc, ops->public_bytes);
    mote_status status = feed_public(kem, ops, kem->recipient);
    if (status == MOTE_OK && setup->authenticated) {
        status = feed_public(kem, ops, kem->sender);
    }
    mote_hpke_expanded(&setup->kdf, setup->secret, 1);
    return status;
}

static mote_status dhkem_slice(mote_hpke_setup *setup) {
    mote_dhkem *kem = (mote_dhkem *)setup;
    mote_dhkem_ops copy;
    const mote_dhkem_ops *ops = MOTE_FLASH_VIEW(copy, kem->ops);
    mote_status status = MOTE_OK;
    switch (setup->kem_phase++) {
    case SEEDING:
        if (ops->seed != NULL) {
            status = ops->seed(kem);
        }
        break;
    case STARTING:
        if (ops->start != NULL) {
            ops->start(kem);
        }
        break;
    case AGREEING:
        status = ops->agree_first(kem);
        break;
    case AUTHENTICATING:
        mote_hpke_kdf_open(&setup->kdf, &setup->keys, MOTE_HPKE_EAE_PRK, 0, NULL);
        status = absorb(kem, ops);
        if (setup->authenticated) {
            ops->agree(kem, kem->key, setup->keys.sends ? kem->recipient : kem->sender);
        }
        break;
    case ABSORBING:
        if (setup->authenticated) {
            status = absorb(kem, ops);
        }
        break;
    case EXTRACTING:
        mote_hpke_extracted(&setup->kdf, setup->secret);
        mote_hpke_set_key(&setup->kdf, setup->secret);
        break;
    default:
        return expand_secret(kem, ops);
    }
    return status == MOTE_OK ? MOTE_PENDING : status;
}

void mote_dhkem_begin(mote_dhkem *kem, size_t size, void *part, const mote_dhkem_ops *ops,
                      const mote_dhkem_config *config, bool sends) {
    uint16_t id;
    MOTE_FLASH_LOAD(id, ops->id);
    mote_hpke_begin(&kem->setup, size, dhkem_slice, id, config->aead, config->info,
                    config->info_length);
    kem->setup.part = part;
    kem->setup.authenticated = config->sender != NULL;
    kem->ops = ops;
    kem->recipient = config->recipient;
    kem->sender = config->sender;
    kem->key = config->key;

    /* A sender with one half of its key pair must not fall back on the base mode. */
    bool needs_key = !sends || config->sender != NULL;
    if (config->recipient == NULL || (config->key != NULL) != needs_key) {
        mote_hpke_refuse(&kem->setup, MOTE_ERR_NULL);
    }
}

MOTE_NOINLINE mote_status mote_dhkem_seed(mote_dhkem *kem) {
    uint8_t bytes[MOTE_DHKEM_MAX_PUBLIC_BYTES];
    mote_status (*write)(uint8_t *, const void *);
    MOTE_FLASH_LOAD(write, kem->ops->write);
    mote_status status = write(bytes, kem->recipient);
    uint8_t length = mote_flash_byte(&kem->ops->public_bytes);
    return status == MOTE_OK ? mote_hpke_seed(&kem->setup, bytes, length) : status;
}
