/* HPKE with DHKEM(X25519, HKDF-SHA256). */
#include "motecrypt/scheme/c25519/c25519_job.h"
#include "motecrypt/scheme/hpke/dhkem.h"

#if MOTE_MAX_BITS >= 256

#define KEM_ID 0x0020
#define ENC_BYTES MOTE_HPKE_X25519_ENC_BYTES
#define PART(kem) (&((mote_hpke_x25519_job *)(kem))->private_part)

static mote_status write_key(uint8_t *out, const void *public_key) {
    return mote_x25519_public_export(out, ENC_BYTES, NULL, public_key);
}

static void start_agreement(mote_dhkem *kem, const void *key, const void *peer) {
    mote_x25519_start(&PART(kem)->agreement, key, peer);
}

static mote_status finish_agreement(mote_dhkem *kem) {
    return mote_x25519_finish(&PART(kem)->agreement, kem->setup.secret, sizeof kem->setup.secret,
                              NULL);
}

/* The seed is the private key. */
static void make_key(mote_dhkem *kem) {
    mote_x25519_secret key;
    mote_25519_set_key(&key.private_key, kem->setup.secret);
    mote_x25519_keygen_start_from_secret(&PART(kem)->keygen, &key);
}

static mote_status agree_as_sender(mote_dhkem *kem) {
    mote_x25519_secret key;
    mote_x25519_public public_key;
    mote_status status = mote_x25519_keygen_finish(&PART(kem)->keygen, &key, &public_key);
    start_agreement(kem, &key, kem->recipient);
    return status == MOTE_OK ? write_key(kem->setup.out, &public_key) : status;
}

/* Any bytes are a public key. The agreement refuses one of small order. */
static mote_status agree_as_recipient(mote_dhkem *kem) {
    mote_x25519_public peer;
    mote_25519_set_key(&peer.private_key, kem->setup.enc);
    start_agreement(kem, kem->key, &peer);
    return MOTE_OK;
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
    .agree_first = agree_as_recipient,
    .agree = start_agreement,
    .agreed = finish_agreement,
    .write = write_key,
    .id = KEM_ID,
    .public_bytes = ENC_BYTES,
};

static bool is_covered(const uint8_t *out, size_t size, const mote_hpke_x25519_config *config) {
    return MOTE_DHKEM_COVERED(out, size, config);
}

static void begin(mote_hpke_x25519_job *job, const mote_dhkem_ops *ops,
                  const mote_hpke_x25519_config *config, bool sends) {
    const mote_dhkem_config members = MOTE_DHKEM_CONFIG(config);
    mote_dhkem_begin(&job->private_kem, sizeof *job, &job->private_part, ops, &members, sends);
}

void mote_hpke_x25519_sender_start(mote_hpke_x25519_job *job, uint8_t *out, size_t size,
                                   const mote_hpke_x25519_config *config, const mote_rng *rng) {
    if (job != NULL) {
        begin(job, &sending, config, true);
        mote_hpke_send(SETUP_OF(job), out, size, ENC_BYTES, is_covered(out, size, config), rng);
    }
}

void mote_hpke_x25519_recipient_start(mote_hpke_x25519_job *job,
                                      const mote_hpke_x25519_config *config, const uint8_t *enc,
                                      size_t enc_length) {
    if (job != NULL) {
        begin(job, &receiving, config, false);
        mote_hpke_receive(SETUP_OF(job), enc, enc_length, ENC_BYTES);
    }
}

mote_status mote_hpke_x25519_step(mote_hpke_x25519_job *job, unsigned budget) {
    return mote_job_step_secret((mote_job *)job, budget);
}

mote_status mote_hpke_x25519_finish(mote_hpke_x25519_job *job, mote_hpke_context *context) {
    return mote_hpke_finish(SETUP_OF(job), sizeof *job, context);
}

MOTE_NOINLINE mote_status mote_hpke_x25519_sender(mote_hpke_context *context, uint8_t *out,
                                                  size_t size,
                                                  const mote_hpke_x25519_config *config,
                                                  const mote_rng *rng) {
    mote_hpke_x25519_job job;
    mote_hpke_x25519_sender_start(&job, out, size, config, rng);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, NULL);
}

MOTE_NOINLINE mote_status mote_hpke_x25519_recipient(mote_hpke_context *context,
                                                     const mote_hpke_x25519_config *config,
                                                     const uint8_t *enc, size_t enc_length) {
    mote_hpke_x25519_job job;
    mote_hpke_x25519_recipient_start(&job, config, enc, enc_length);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, NULL);
}

static MOTE_NOINLINE mote_status send_once(mote_hpke_context *context, const void *config,
                                           uint8_t *out, const mote_hpke_text *only,
                                           const mote_rng *rng) {
    mote_hpke_x25519_job job;
    mote_hpke_x25519_sender_start(&job, out, ENC_BYTES, config, rng);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, only);
}

static MOTE_NOINLINE mote_status receive_once(mote_hpke_context *context, const void *config,
                                              const mote_hpke_text *only) {
    mote_hpke_x25519_job job;
    mote_hpke_x25519_recipient_start(&job, config, only->bytes, ENC_BYTES);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, only);
}

mote_status mote_hpke_x25519_seal(uint8_t *out, size_t size, size_t *length,
                                  const mote_hpke_x25519_config *config, const uint8_t *associated,
                                  size_t associated_length, const void *message,
                                  size_t message_length, const mote_rng *rng) {
    const mote_hpke_shot shot = {{associated, associated_length, message, message_length},
                                 config,
                                 ENC_BYTES,
                                 is_covered(out, size, config)};
    return mote_hpke_seal_once(out, size, length, &shot, send_once, rng);
}

mote_status mote_hpke_x25519_open(uint8_t *out, size_t size, size_t *length,
                                  const mote_hpke_x25519_config *config, const uint8_t *associated,
                                  size_t associated_length, const uint8_t *sealed,
                                  size_t sealed_length) {
    const mote_hpke_shot shot = {{associated, associated_length, sealed, sealed_length},
                                 config,
                                 ENC_BYTES,
                                 is_covered(out, size, config)};
    return mote_hpke_open_once(out, size, length, &shot, receive_once);
}

#endif
