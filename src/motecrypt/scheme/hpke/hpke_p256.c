/* HPKE with DHKEM(P-256, HKDF-SHA256). */
#include "motecrypt/scheme/hpke/dhkem.h"

#if MOTE_MAX_BITS >= 256

#define KEM_ID 0x0010
#define ENC_BYTES MOTE_HPKE_P256_ENC_BYTES
#define CURVE &mote_secp256r1
#define PART(kem) (&((mote_hpke_p256_job *)(kem))->private_part)

static mote_status write_key(uint8_t *out, const void *public_key) {
    const mote_ec_public *key = public_key;
    return key->private_curve == CURVE
               ? mote_ec_public_export(out, ENC_BYTES, NULL, key, MOTE_POINT_UNCOMPRESSED)
               : MOTE_ERR_KEY;
}

static void start_agreement(mote_dhkem *kem, const void *key, const void *peer) {
    mote_ecdh_start(&PART(kem)->agreement, CURVE, key, peer);
}

static mote_status finish_agreement(mote_dhkem *kem) {
    return mote_ecdh_finish(&PART(kem)->agreement, kem->setup.secret, sizeof kem->setup.secret,
                            NULL);
}

/* The first candidate for the private key is the seed. One in 2^32 is too large, and the next is
 * then its hash. */
static mote_status next_candidate(void *context, uint8_t *out, size_t size) {
    mote_hpke_setup *setup = context;
    if (PART(setup)->keygen.private_work.own.tries > 0) {
        mote_hash_open(&setup->kdf.hash, &mote_sha256);
        mote_hash_feed(&setup->kdf.hash, setup->secret, sizeof setup->secret);
        (void)mote_hash_close(&setup->kdf.hash, setup->secret);
    }
    memcpy(out, setup->secret, size);
    return MOTE_OK;
}

static void make_key(mote_dhkem *kem) {
    kem->candidates.fill = next_candidate;
    kem->candidates.context = &kem->setup;
    mote_ec_keygen_start(&PART(kem)->keygen, CURVE, &kem->candidates);
}

static mote_status agree_as_sender(mote_dhkem *kem) {
    mote_ec_secret key;
    mote_ec_public public_key;
    mote_status status = mote_ec_keygen_finish(&PART(kem)->keygen, &key, &public_key);
    start_agreement(kem, &key, kem->recipient);
    return status == MOTE_OK ? write_key(kem->setup.out, &public_key) : status;
}

/* An uncompressed point needs nothing of the ops but their curve. */
static void read_enc(mote_dhkem *kem) {
    mote_ec_import_start_with(&PART(kem)->reading, MOTE_PASTE(CURVE, _ecdh),
                              MOTE_POINT_UNCOMPRESSED, kem->setup.enc, ENC_BYTES);
}

static mote_status agree_as_recipient(mote_dhkem *kem) {
    mote_ec_public peer;
    mote_status status = mote_ec_import_finish(&PART(kem)->reading, &peer);
    start_agreement(kem, kem->key, &peer);
    return status;
}

static const mote_dhkem_ops sending MOTE_FLASH = {
    .seed = mote_dhkem_seed,
    .start = make_key,
    .agree_first = agree_as_sender,
    .agree = start_agreement,
    .agreed = finish_agreement,
    .write = write_key,
    .id = KEM_ID,
    .public_bytes = ENC_BYTES,
};

static const mote_dhkem_ops receiving MOTE_FLASH = {
    .start = read_enc,
    .agree_first = agree_as_recipient,
    .agree = start_agreement,
    .agreed = finish_agreement,
    .write = write_key,
    .id = KEM_ID,
    .public_bytes = ENC_BYTES,
};

static bool is_covered(const uint8_t *out, size_t size, const mote_hpke_p256_config *config) {
    return MOTE_DHKEM_COVERED(out, size, config);
}

static void begin(mote_hpke_p256_job *job, const mote_dhkem_ops *ops,
                  const mote_hpke_p256_config *config, bool sends) {
    const mote_dhkem_config members = MOTE_DHKEM_CONFIG(config);
    mote_dhkem_begin(&job->private_kem, sizeof *job, &job->private_part, ops, &members, sends);
}

void mote_hpke_p256_sender_start(mote_hpke_p256_job *job, uint8_t *out, size_t size,
                                 const mote_hpke_p256_config *config, const mote_rng *rng) {
    if (job != NULL) {
        begin(job, &sending, config, true);
        mote_hpke_send(SETUP_OF(job), out, size, ENC_BYTES, is_covered(out, size, config), rng);
    }
}

void mote_hpke_p256_recipient_start(mote_hpke_p256_job *job, const mote_hpke_p256_config *config,
                                    const uint8_t *enc, size_t enc_length) {
    if (job != NULL) {
        begin(job, &receiving, config, false);
        mote_hpke_receive(SETUP_OF(job), enc, enc_length, ENC_BYTES);
    }
}

mote_status mote_hpke_p256_step(mote_hpke_p256_job *job, unsigned budget) {
    return mote_job_step_secret((mote_job *)job, budget);
}

mote_status mote_hpke_p256_finish(mote_hpke_p256_job *job, mote_hpke_context *context) {
    return mote_hpke_finish(SETUP_OF(job), sizeof *job, context);
}

MOTE_NOINLINE mote_status mote_hpke_p256_sender(mote_hpke_context *context, uint8_t *out,
                                                size_t size, const mote_hpke_p256_config *config,
                                                const mote_rng *rng) {
    mote_hpke_p256_job job;
    mote_hpke_p256_sender_start(&job, out, size, config, rng);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, NULL);
}

MOTE_NOINLINE mote_status mote_hpke_p256_recipient(mote_hpke_context *context,
                                                   const mote_hpke_p256_config *config,
                                                   const uint8_t *enc, size_t enc_length) {
    mote_hpke_p256_job job;
    mote_hpke_p256_recipient_start(&job, config, enc, enc_length);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, NULL);
}

static MOTE_NOINLINE mote_status send_once(mote_hpke_context *context, const void *config,
                                           uint8_t *out, const mote_hpke_text *only,
                                           const mote_rng *rng) {
    mote_hpke_p256_job job;
    mote_hpke_p256_sender_start(&job, out, ENC_BYTES, config, rng);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, only);
}

static MOTE_NOINLINE mote_status receive_once(mote_hpke_context *context, const void *config,
                                              const mote_hpke_text *only) {
    mote_hpke_p256_job job;
    mote_hpke_p256_recipient_start(&job, config, only->bytes, ENC_BYTES);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, only);
}

mote_status mote_hpke_p256_seal(uint8_t *out, size_t size, size_t *length,
                                const mote_hpke_p256_config *config, const uint8_t *associated,
                                size_t associated_length, const void *message,
                                size_t message_length, const mote_rng *rng) {
    const mote_hpke_shot shot = {{associated, associated_length, message, message_length},
                                 config,
                                 ENC_BYTES,
                                 is_covered(out, size, config)};
    return mote_hpke_seal_once(out, size, length, &shot, send_once, rng);
}

mote_status mote_hpke_p256_open(uint8_t *out, size_t size, size_t *length,
                                const mote_hpke_p256_config *config, const uint8_t *associated,
                                size_t associated_length, const uint8_t *sealed,
                                size_t sealed_length) {
    const mote_hpke_shot shot = {{associated, associated_length, sealed, sealed_length},
                                 config,
                                 ENC_BYTES,
                                 is_covered(out, size, config)};
    return mote_hpke_open_once(out, size, length, &shot, receive_once);
}

#endif
